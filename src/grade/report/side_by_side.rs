//! The right answer beside a program's, with the differences marked.

use std::collections::BTreeSet;
use std::io::{self, Write};

use crate::grade::answer::Printed;
use crate::grade::printed_maze::PrintedMaze;
use crate::grade::results::MazeResult;
use crate::grid::Position;
use crate::lab::{Lab, Rule};
use crate::view::colour::{BAD, ColourMode};

const EXPECTED: &str = "expected";
const GAP: &str = "    ";
/// A taller maze is shown only round its first difference.
const MAX_ROWS: usize = 31;

/// False if the maze that it printed is right, and something else is wrong.
pub fn differs(maze: &MazeResult) -> bool {
    match &maze.printed {
        _ if !maze.case.lab.is_built_in() => !maze.has_right_route,
        Printed::Answer(printed) => maze.case.differences(printed).next().is_some(),
        _ => true,
    }
}

pub fn write(maze: &MazeResult, colours: ColourMode, out: &mut dyn Write) -> io::Result<()> {
    let case = maze.case;
    let none = PrintedMaze { rows: Vec::new() };
    let (title, actual) = match &maze.printed {
        Printed::Answer(printed) => ("actual", printed),
        Printed::TransposedAnswer(printed) => ("actual", &printed.transposed()),
        Printed::OtherMaze(printed) => ("actual", printed),
        Printed::Nothing | Printed::Unmarked if case.lab.is_built_in() => {
            ("actual (no marked maze)", &none)
        }
        Printed::Nothing | Printed::Unmarked => ("", &none),
    };
    let expected = match case.lab.rule {
        _ if !case.has_route() => "no route",
        Rule::Strategy(_) => EXPECTED,
        Rule::Any | Rule::Shortest => "one right route",
    };
    let is_comparable = expected == EXPECTED && actual.size() == case.expected.size();
    let differences: BTreeSet<Position> =
        case.differences(actual).filter(|_| is_comparable).collect();
    let text_of = |printed, row| row_text(&case.lab, printed, row, &differences, colours);

    let cell_width = 1 + usize::from(case.lab.symbols.separator.is_some());
    let maze_width = cell_width * (case.expected.size().columns - 1) + 1;
    let padding = |width: usize| " ".repeat(maze_width.max(expected.len()) - width);
    let titles = format!("  {expected}{}{GAP}{title}", padding(expected.len()));
    writeln!(out, "{}", titles.trim_end())?;
    let rows = case.expected.rows.len().max(actual.rows.len());
    let first_difference = differences.first().map_or(0, |at| at.row);
    let first = first_difference.saturating_sub(MAX_ROWS / 2).min(rows.saturating_sub(MAX_ROWS));
    for row in first..rows.min(first + MAX_ROWS) {
        let left_width = if row < case.expected.rows.len() { maze_width } else { 0 };
        let (left, right) = (text_of(&case.expected, row), text_of(actual, row));
        let line = format!(
            "  {left}{}{GAP}{right}{}",
            padding(left_width),
            margin_note(row, &differences)
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    if rows > MAX_ROWS {
        writeln!(out, "  (rows {first} to {} of {rows})", first + MAX_ROWS - 1)?;
    }
    Ok(())
}

fn row_text(
    lab: &Lab,
    printed: &PrintedMaze,
    row: usize,
    differences: &BTreeSet<Position>,
    colours: ColourMode,
) -> String {
    let symbols = printed.rows.get(row).into_iter().flatten();
    let cells = symbols.enumerate().map(|(column, symbol)| {
        let differs = differences.contains(&Position { row, column });
        let style = if differs { colours.style(BAD.invert()) } else { anstyle::Style::new() };
        format!("{style}{}{style:#}", symbol.character(lab))
    });
    cells.collect::<Vec<_>>().join(&String::from_iter(lab.symbols.separator))
}

/// Such as `< row 3, columns 1-4, 7`, so that the differences show without colour too.
fn margin_note(row: usize, differences: &BTreeSet<Position>) -> String {
    let in_row =
        differences.range(Position { row, column: 0 }..Position { row: row + 1, column: 0 });
    let columns: Vec<usize> = in_row.map(|position| position.column).collect();
    let spans = columns.chunk_by(|left, right| left + 1 == *right).map(|span| match span {
        [first, .., last] => format!("{first}-{last}"),
        _ => span[0].to_string(),
    });
    match columns.len() {
        0 => String::new(),
        1 => format!("  < row {row}, column {}", columns[0]),
        _ => format!("  < row {row}, columns {}", spans.collect::<Vec<_>>().join(", ")),
    }
}
