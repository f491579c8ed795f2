//! What the numbers above and below a sample's grid may mean.

use std::sync::LazyLock;

use regex::Regex;

use crate::grid::Maze;
use crate::lab::Field;

/// Equal numbers can be read in several ways, and each way costs a run of the solution.
const MOST_TEMPLATES: usize = 24;

static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b([0-9]+|north|east|south|west)\b").expect("the pattern is valid")
});

/// Each way to turn the values in `text` into fields, the likeliest first. A field is used once,
/// and a value that fits no field stays as it is.
pub fn templates(text: &str, maze: &Maze, count_from: usize) -> Vec<String> {
    let (start, goal) = (maze.start().position, maze.goals()[0]);
    let counted = |index: usize| (index + count_from).to_string();
    let fields = [
        (Field::Rows, maze.size().rows.to_string()),
        (Field::Columns, maze.size().columns.to_string()),
        (Field::StartRow, counted(start.row)),
        (Field::StartColumn, counted(start.column)),
        (Field::Heading, maze.start().heading.to_string()),
        (Field::GoalRow, counted(goal.row)),
        (Field::GoalColumn, counted(goal.column)),
    ];
    let mut templates = vec![String::new()];
    let mut end = 0;
    for value in VALUE.find_iter(text) {
        let fitting = fields.iter().filter(|(_, own)| own == value.as_str());
        let fitting: Vec<String> = fitting.map(|(field, _)| format!("{{{field}}}")).collect();
        let extended = templates.iter().flat_map(|template| {
            let mut unused: Vec<&str> = fitting.iter().map(String::as_str).collect();
            unused.retain(|field| !template.contains(field));
            if unused.is_empty() {
                unused.push(value.as_str());
            }
            unused
                .into_iter()
                .map(move |field| [template, &text[end..value.start()], field].concat())
        });
        templates = extended.take(MOST_TEMPLATES).collect();
        end = value.end();
    }
    templates.into_iter().map(|template| template + &text[end..]).collect()
}

/// How many values a template has left as they were.
pub fn unexplained(template: &str) -> usize {
    VALUE.find_iter(template).count()
}
