//! Finding the `while` loop that a line of code is in.

use super::files::{Language, Source};
use super::words::tokens;

impl Source {
    /// The number of the line where the innermost such loop begins. Lines count from 1.
    pub fn while_loop_round(&self, line: usize) -> Option<usize> {
        let before: Vec<&str> = self.text.lines().take(line.checked_sub(1)?).collect();
        match self.language {
            Language::Python => by_indents(&before, self.text.lines().nth(line - 1)?),
            _ => by_braces(&before.join("\n")),
        }
    }
}

fn by_indents(before: &[&str], line: &str) -> Option<usize> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut depth = indent(line);
    for (index, line) in before.iter().enumerate().rev() {
        let code = line.trim();
        if code.is_empty() || code.starts_with('#') || indent(line) >= depth {
            continue;
        } else if code.starts_with("while ") || code.starts_with("while(") {
            return Some(index + 1);
        }
        depth = indent(line);
    }
    None
}

fn by_braces(before: &str) -> Option<usize> {
    // For each `{` that is open, the `while` whose body it begins.
    let (mut open, mut last_while) = (Vec::new(), None);
    for token in tokens(before) {
        match token {
            "while" => last_while = Some(token),
            "{" => open.push(last_while.take()),
            "}" => _ = open.pop(),
            ";" => last_while = None,
            _ => {}
        }
    }
    // Each token is a part of `before`, so its address gives its place.
    let offset = open.into_iter().flatten().last()?.as_ptr().addr() - before.as_ptr().addr();
    Some(before[..offset].matches('\n').count() + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loops(language: Language, text: &str) -> Vec<usize> {
        let source = Source { path: "a".into(), language, text: text.into() };
        let lines = 1..=text.lines().count();
        lines.map(|line| source.while_loop_round(line).unwrap_or(0)).collect()
    }

    #[test]
    fn a_line_is_in_a_loop_until_its_body_ends() {
        let java = "while (a)\n{ // while {\nif (b) {\nc(); }}\nwhile (d); {\ne();";
        assert_eq!(loops(Language::Java, java), [0, 0, 1, 1, 0, 0]);
        let python = "while a:\n  if b:\n# note\n    c()\nif d:\n  e()";
        assert_eq!(loops(Language::Python, python), [0, 1, 0, 1, 0, 0]);
    }
}
