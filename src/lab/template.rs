//! Text with fields in braces, such as `{rows} {columns}\n{grid}`.

use std::collections::HashMap;
use std::sync::OnceLock;

use regex::{Regex, regex};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Field {
    Rows,
    Columns,
    #[strum(serialize = "start.row")]
    StartRow,
    #[strum(serialize = "start.column")]
    StartColumn,
    #[strum(serialize = "goal.row")]
    GoalRow,
    #[strum(serialize = "goal.column")]
    GoalColumn,
    Heading,
    Grid,
    /// A `row column` line for each wall.
    Walls,
    /// The whole text of the maze's file.
    Maze,
    /// The name of the file in which the program writes its answer.
    Answer,
    /// Written as `{}`.
    #[strum(serialize = "")]
    FileName,
}

impl Field {
    /// Those that hold one number or one word.
    pub const OF_HEADER: [Field; 7] = [
        Field::Rows,
        Field::Columns,
        Field::StartRow,
        Field::StartColumn,
        Field::Heading,
        Field::GoalRow,
        Field::GoalColumn,
    ];

    fn pattern(self) -> &'static str {
        match self {
            Field::Heading => "([A-Za-z]+)",
            Field::Walls => r"((?:[0-9]+ [0-9]+(?: *\n[0-9]+ [0-9]+)*)?)",
            // Whole lines, since a space at the end of a row may be floor.
            Field::Grid => r"([^\n]+(?:\n[^\n]+)*)",
            Field::Maze | Field::Answer | Field::FileName => "((?s:.*?))",
            _ => "([0-9]+)",
        }
    }
}

#[derive(Clone)]
pub struct Template {
    text: String,
    parts: Vec<TemplatePart>,
    /// It is compiled by the first `read`. It is `None` if the template is too long to compile.
    pattern: OnceLock<Option<Regex>>,
}

#[derive(Clone, PartialEq)]
enum TemplatePart {
    Text(String),
    Field(Field),
}

/// What stands in each field of a text that fits a template.
pub type Values<'a> = HashMap<Field, &'a str>;

#[derive(Debug, thiserror::Error)]
#[error("`{{{0}}}` is not a known field")]
pub struct UnknownField(String);

impl Template {
    pub fn parse(text: &str) -> Result<Self, UnknownField> {
        let mut parts = Vec::new();
        let mut end = 0;
        // Other braces, as in `{1, 0, 1}`, are ordinary text.
        for found in regex!(r"\{([A-Za-z_.-]*)\}").captures_iter(text) {
            let field = found[1].parse().map_err(|_| UnknownField(found[1].to_owned()))?;
            parts.push(TemplatePart::Text(text[end..found.get_match().start()].to_owned()));
            parts.push(TemplatePart::Field(field));
            end = found.get_match().end();
        }
        parts.push(TemplatePart::Text(text[end..].to_owned()));
        parts.retain(|part| *part != TemplatePart::Text(String::new()));
        Ok(Template { text: text.to_owned(), parts, pattern: OnceLock::new() })
    }

    /// For a template that is written in this program.
    pub fn fixed(text: &'static str) -> Self {
        Template::parse(text).expect("its fields are known")
    }

    /// As it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has(&self, field: Field) -> bool {
        self.parts.contains(&TemplatePart::Field(field))
    }

    /// Whether two fields stand with nothing between them, so that nobody could read them.
    pub fn has_touching_fields(&self) -> bool {
        let is_a_field = |part: &TemplatePart| matches!(part, TemplatePart::Field(_));
        self.parts.windows(2).any(|pair| pair.iter().all(is_a_field))
    }

    pub fn fill(&self, value_of: impl Fn(Field) -> String) -> String {
        let filled = self.parts.iter().map(|part| match part {
            TemplatePart::Text(text) => text.clone(),
            TemplatePart::Field(field) => value_of(*field),
        });
        filled.collect()
    }

    /// The opposite of `fill`. Spaces at the ends of lines, and line ends at the end, don't count.
    pub fn read<'a>(&self, text: &'a str) -> Option<Values<'a>> {
        let found = self.pattern.get_or_init(|| self.compile()).as_ref()?.captures(text)?;
        let fields = self.parts.iter().filter_map(|part| match part {
            TemplatePart::Text(_) => None,
            TemplatePart::Field(field) => Some(*field),
        });
        let mut values = Values::new();
        for (field, value) in fields.zip(found.iter().skip(1)) {
            let value = value?.as_str();
            if *values.entry(field).or_insert(value) != value {
                return None;
            }
        }
        Some(values)
    }

    fn compile(&self) -> Option<Regex> {
        let literal = |text: &str| regex::escape(text).replace('\n', "[ \\t]*?\n");
        let parts = self.parts.iter().enumerate().map(|(index, part)| match part {
            TemplatePart::Text(text) if index + 1 == self.parts.len() => literal(text.trim_end()),
            TemplatePart::Text(text) => literal(text),
            TemplatePart::Field(field) => field.pattern().to_owned(),
        });
        Regex::new(&format!(r"\A{}(?:[ \t]*\n)*?[ \t]*\z", String::from_iter(parts))).ok()
    }
}
