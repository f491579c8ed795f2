//! Finding the last marked maze in an output, whatever symbols and spacing it is printed with.
//!
//! A maze is known by its walls: some symbol stands wherever the maze has a wall, and nowhere else.

use super::answer::{Answer, Found, MarkedMaze};
use super::find_text::lines_from_last;
use super::layout::{Layout, Line};
use super::marks::joins_the_ends;
use crate::grade::case::Case;
use crate::grid::{Cell, Position, Size};
use crate::lab::Marks;

/// A program may use a few symbols for floor, such as one for the dead ends that it tried.
const MOST_SYMBOLS: usize = 3;
/// The answer is sought only this near the end of the output.
const MOST_LINES: usize = 20_000;

pub fn find(output: &str, marks: &Marks, case: &Case) -> Option<Found> {
    let side = case.maze.size().longer_side();
    let lines = lines_from_last(output).take(MOST_LINES + 2 * side);
    let mut lines: Vec<Line> = lines.map(|line| Line::new(line.text, line.end, side)).collect();
    lines.reverse();
    let all: Vec<&Line> = lines.iter().collect();
    let not_blank: Vec<&Line> = lines.iter().filter(|line| !line.is_blank()).collect();

    let finder = Finder { case, marks, is_transposed: false };
    // A blank line is a row only if the maze has a row without a wall.
    let has_open_row = case.maze.rows().any(|row| !row.contains(&Cell::Wall));
    let with_blank_rows = has_open_row.then(|| finder.last_in(&all)).flatten();
    match better_of(finder.last_in(&not_blank), with_blank_rows) {
        Some(found) if is_marked(&found) => Some(found),
        unmarked => Finder { is_transposed: true, ..finder }
            .last_in(&not_blank)
            .filter(is_marked)
            .or(unmarked),
    }
}

fn is_marked(found: &Found) -> bool {
    found
        .readings
        .iter()
        .any(|answer| matches!(answer, Answer::Marks(maze) if !maze.marks.is_empty()))
}

fn better_of(one: Option<Found>, other: Option<Found>) -> Option<Found> {
    match (one, other) {
        (Some(mut one), Some(other)) if is_marked(&one) == is_marked(&other) => {
            one.readings.extend(other.readings);
            Some(one)
        }
        (one, other) => one.into_iter().chain(other).max_by_key(is_marked),
    }
}

/// The symbols seen so far on the maze's walls and on its floor, marks aside.
#[derive(Clone, Default)]
struct Seen {
    walls: Vec<char>,
    floors: Vec<char>,
}

impl Seen {
    /// Gives `None` if the symbol can't stand on such a cell.
    fn add(&mut self, symbol: char, cell: Cell) -> Option<()> {
        let (own, other) = match cell {
            Cell::Wall if symbol == ' ' => return None,
            Cell::Wall => (&mut self.walls, &self.floors),
            Cell::Open | Cell::Goal => (&mut self.floors, &self.walls),
        };
        if !own.contains(&symbol) {
            own.push(symbol);
        }
        let fits = !other.contains(&symbol) && own.len() <= MOST_SYMBOLS;
        // Walls may be drawn with several lines, as in `+-|`, but several letters are just text.
        let is_text = self.walls.len() > 1 && self.walls.iter().any(char::is_ascii_alphanumeric);
        (fits && !is_text).then_some(())
    }
}

#[derive(Clone, Copy)]
struct Finder<'a> {
    case: &'a Case,
    marks: &'a Marks,
    is_transposed: bool,
}

impl Finder<'_> {
    fn printed_size(&self) -> Size {
        let size = self.case.maze.size();
        if self.is_transposed { size.transposed() } else { size }
    }

    /// From a cell of the maze to where it is printed, or back.
    fn turned(&self, at: Position) -> Position {
        if self.is_transposed { Position { row: at.column, column: at.row } } else { at }
    }

    /// The last marked maze, or else the last unmarked one.
    fn last_in(&self, lines: &[&Line]) -> Option<Found> {
        let rows = self.printed_size().rows;
        let mut unmarked = None;
        let mut windows = lines.windows(rows).rev();
        while let Some(window) = windows.next() {
            let Some(mut found) = self.found_in(window) else { continue };
            if is_marked(&found) {
                // A tiny maze may also seem to fit a line or two lower than it stands.
                let overlapping = windows.take(rows - 1).filter_map(|window| self.found_in(window));
                found.readings.extend(overlapping.flat_map(|other| other.readings));
                return Some(found);
            }
            unmarked.get_or_insert(found);
        }
        unmarked
    }

    fn found_in(&self, window: &[&Line]) -> Option<Found> {
        let mut mazes: Vec<MarkedMaze> =
            Layout::all().filter_map(|layout| self.read(window, layout)).collect();
        mazes.sort_by_key(|maze| maze.marks.is_empty());
        mazes.dedup();
        let end = window.last()?.end;
        (!mazes.is_empty())
            .then(|| Found { readings: mazes.into_iter().map(Answer::Marks).collect(), end })
    }

    fn read(&self, window: &[&Line], layout: Layout) -> Option<MarkedMaze> {
        let Size { rows, columns } = self.printed_size();
        let mut seen = Seen::default();
        for (row, line) in window.iter().enumerate().skip(1) {
            // A message may follow the last row.
            if row + 1 < rows && !layout.ends_after(line, columns) {
                return None;
            }
            self.check_row(line, row, layout, &mut seen)?;
        }
        // A prompt may stand before the first row.
        let fits =
            |first: &Layout| self.check_row(window[0], 0, *first, &mut seen.clone()).is_some();
        let first = layout.with_any_indent(window[0]).find(fits)?;
        self.marked_maze(&seen, |at| {
            let Position { row, column } = self.turned(at);
            if row == 0 { first } else { layout }.symbol(window[row], column)
        })
    }

    fn check_row(&self, line: &Line, row: usize, layout: Layout, seen: &mut Seen) -> Option<()> {
        for column in 0..self.printed_size().columns {
            let (at, symbol) = (self.turned(Position { row, column }), layout.symbol(line, column));
            if !self.case.is_an_end(at) && !self.is_mark(symbol) {
                seen.add(symbol, self.case.maze[at])?;
            }
        }
        Some(())
    }

    /// A mark may be in the other case, unless the maze itself uses that letter.
    fn is_mark(&self, symbol: char) -> bool {
        let form = &self.case.lab.maze;
        let is_the_mazes = || [&form.wall, &form.floor].iter().any(|own| own.chars().eq([symbol]));
        self.marks
            .route
            .iter()
            .any(|mark| *mark == symbol || mark.eq_ignore_ascii_case(&symbol) && !is_the_mazes())
    }

    fn marked_maze(&self, seen: &Seen, symbol_at: impl Fn(Position) -> char) -> Option<MarkedMaze> {
        let case = self.case;
        let marked_with = |is_mark: &dyn Fn(char) -> bool, other_mark| MarkedMaze {
            marks: case
                .maze
                .size()
                .positions()
                .filter(|&at| !case.is_an_end(at) && is_mark(symbol_at(at)))
                .collect(),
            on_start: symbol_at(case.start()),
            on_goal: symbol_at(case.goal()),
            other_mark,
            is_transposed: self.is_transposed,
        };
        let maze = marked_with(&|symbol| self.is_mark(symbol), None);
        // A wrong route may cross a wall or two, but lines of `*` are no maze.
        let walls = case.maze.rows().flatten().filter(|&&cell| cell == Cell::Wall).count();
        if 2 * maze.marks.iter().filter(|&&at| case.maze[at] == Cell::Wall).count() > walls {
            return None;
        }
        let has_another_mark = maze.marks.is_empty() && seen.floors.len() > 1;
        let is_the_floor = |symbol: char| case.lab.maze.floor.chars().eq([symbol]);
        let others = seen.floors.iter().filter(|symbol| {
            has_another_mark && symbol.is_ascii_graphic() && !is_the_floor(**symbol)
        });
        let others = others.map(|&mark| marked_with(&|symbol| symbol == mark, Some(mark)));
        Some(
            others
                .filter(|other| joins_the_ends(other, case))
                .min_by_key(|other| other.marks.len())
                .unwrap_or(maze),
        )
    }
}
