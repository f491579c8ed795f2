//! A teacher's regular expression, for finding an answer in a program's output.

use regex::{Regex, RegexBuilder};

/// In it, `^` and `$` are the ends of a line.
pub struct Pattern {
    pub exact: Regex,
    any_case: Regex,
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, regex::Error> {
        let mut builder = RegexBuilder::new(text);
        let exact = builder.multi_line(true).build()?;
        Ok(Pattern { exact, any_case: builder.case_insensitive(true).build()? })
    }

    /// Letter case counts only if something matches as it is written. So `Length: (\d+)` also
    /// finds `length: 7`, but `[NESW]+` does not find the `e` of "Done" after a route.
    pub fn for_output(&self, output: &str) -> &Regex {
        if self.exact.is_match(output) { &self.exact } else { &self.any_case }
    }
}
