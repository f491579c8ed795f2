//! Text with places in braces, such as `{rows} {columns}\n{grid}`.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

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
    /// Written as `{}`.
    #[strum(serialize = "")]
    FileName,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template(Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Text(String),
    Field(Field),
}

/// What stands in each field of a text that fits a template.
pub type Values<'a> = HashMap<Field, &'a str>;

#[derive(Debug, thiserror::Error)]
#[error("`{{{0}}}` is not a known field")]
pub struct UnknownField(String);

/// Other braces, as in `{1, 0, 1}`, are ordinary text.
static FIELD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{([A-Za-z_.-]*)\}").expect("valid"));

impl Template {
    pub fn parse(text: &str) -> Result<Self, UnknownField> {
        let mut parts = Vec::new();
        let mut end = 0;
        for found in FIELD.captures_iter(text) {
            let field = found[1].parse().map_err(|_| UnknownField(found[1].to_owned()))?;
            parts.push(Part::Text(text[end..found.get_match().start()].to_owned()));
            parts.push(Part::Field(field));
            end = found.get_match().end();
        }
        parts.push(Part::Text(text[end..].to_owned()));
        parts.retain(|part| *part != Part::Text(String::new()));
        Ok(Template(parts))
    }

    /// For a template that is written in this program.
    pub fn fixed(text: &'static str) -> Self {
        Template::parse(text).expect("its fields are known")
    }

    pub fn has(&self, field: Field) -> bool {
        self.0.contains(&Part::Field(field))
    }

    /// Whether two fields stand with nothing between them, so that nobody could read them.
    pub fn has_touching_fields(&self) -> bool {
        self.0.windows(2).any(|pair| matches!(pair, [Part::Field(_), Part::Field(_)]))
    }

    pub fn fill(&self, value_of: impl Fn(Field) -> String) -> String {
        let filled = self.0.iter().map(|part| match part {
            Part::Text(text) => text.clone(),
            Part::Field(field) => value_of(*field),
        });
        filled.collect()
    }

    /// The opposite of `fill`. Spaces at the ends of lines, and line ends at the end, don't count.
    pub fn read<'a>(&self, text: &'a str) -> Option<Values<'a>> {
        let mut pattern = String::from(r"\A");
        let mut fields = Vec::new();
        for (index, part) in self.0.iter().enumerate() {
            match part {
                Part::Text(text) if index + 1 == self.0.len() => {
                    pattern += &text_pattern(text.trim_end())
                }
                Part::Text(text) => pattern += &text_pattern(text),
                Part::Field(field) => {
                    pattern += field_pattern(*field);
                    fields.push(*field);
                }
            }
        }
        let found = Regex::new(&format!(r"{pattern}(?:[ \t]*\n)*?[ \t]*\z")).ok()?;
        let found = found.captures(text)?;
        let mut values = Values::new();
        for (field, value) in fields.into_iter().zip(found.iter().skip(1)) {
            let value = value?.as_str();
            if *values.entry(field).or_insert(value) != value {
                return None;
            }
        }
        Some(values)
    }
}

fn text_pattern(text: &str) -> String {
    regex::escape(text).replace('\n', "[ \\t]*?\n")
}

fn field_pattern(field: Field) -> &'static str {
    match field {
        Field::Heading => "([A-Za-z]+)",
        Field::Walls => r"((?:[0-9]+ [0-9]+(?: *\n[0-9]+ [0-9]+)*)?)",
        // Whole lines, since a space at the end of a row may be floor.
        Field::Grid => r"([^\n]+(?:\n[^\n]+)*)",
        Field::Maze | Field::FileName => "((?s:.*?))",
        _ => "([0-9]+)",
    }
}
