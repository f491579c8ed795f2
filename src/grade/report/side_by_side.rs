//! The right answer beside a program's, with the differences marked.

use std::collections::BTreeSet;
use std::io::{self, Write};

use crate::grade::answer::Printed;
use crate::grade::printed_maze::PrintedMaze;
use crate::grade::results::MazeResult;
use crate::grid::Position;
use crate::lab::Lab;
use crate::view::colour::{BAD, ColourMode};

const GAP: &str = "    ";

pub fn write(maze: &MazeResult, colours: ColourMode, out: &mut dyn Write) -> io::Result<()> {
    let case = maze.case;
    let none = PrintedMaze { rows: Vec::new() };
    let (title, actual) = match &maze.printed {
        Printed::Answer(printed) => ("actual", printed),
        Printed::TransposedAnswer(printed) => ("actual", &printed.transposed()),
        Printed::OtherMaze(printed) => ("actual (another maze)", printed),
        Printed::Nothing | Printed::Unmarked => ("actual (no marked maze)", &none),
    };
    let is_comparable = actual.size() == case.expected.size();
    let differences: BTreeSet<Position> =
        case.differences(actual).filter(|_| is_comparable).collect();
    let text_of = |printed, row| row_text(&case.lab, printed, row, &differences, colours);

    let cell_width = 1 + usize::from(case.lab.symbols.separator.is_some());
    let maze_width = cell_width * (case.expected.size().columns - 1) + 1;
    let padding = |width: usize| " ".repeat(maze_width.max("expected".len()) - width);
    writeln!(out, "  expected{}{GAP}{title}", padding("expected".len()))?;
    for row in 0..case.expected.rows.len().max(actual.rows.len()) {
        let left_width = if row < case.expected.rows.len() { maze_width } else { 0 };
        let (left, right) = (text_of(&case.expected, row), text_of(actual, row));
        let line = format!(
            "  {left}{}{GAP}{right}{}",
            padding(left_width),
            margin_note(row, &differences)
        );
        writeln!(out, "{}", line.trim_end())?;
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
