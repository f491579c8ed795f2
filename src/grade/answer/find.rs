//! Finding a program's answer among all that it printed: the last maze that has a mark.
//!
//! A maze is recognised by its walls, so prompts, echoes and other text need no rules of their own.

use std::collections::VecDeque;

use super::rows;
use crate::grade::case::Case;
use crate::grade::printed_maze::{PrintedMaze, Row, Symbol};
use crate::grade::program::output::without_colours;
use crate::grid::{Cell, Position};
use crate::lab::Mistake;

/// Fewer rows than this, of some other maze, are taken for decoration.
const MIN_OTHER_ROWS: usize = 3;
const MAX_OTHER_ROWS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Printed {
    Nothing,
    /// The maze it was given, and never with anything written on it.
    Unmarked,
    Answer(PrintedMaze),
    /// It has been turned the right way round again.
    TransposedAnswer(PrintedMaze),
    /// A marked maze with other walls.
    OtherMaze(PrintedMaze),
}

impl Printed {
    pub fn has_marks(&self) -> bool {
        !matches!(self, Printed::Nothing | Printed::Unmarked)
    }
}

/// Whether the output ended by itself or was cut off, perhaps half way through a maze.
#[derive(Clone, Copy, PartialEq)]
pub enum OutputEnd {
    Complete,
    CutOff,
}

pub fn find(output: &[u8], end: OutputEnd, case: &Case) -> Printed {
    let mut finder = Finder {
        case,
        has_row_without_wall: case.maze.rows().any(|row| !row.contains(&Cell::Wall)),
        window: VecDeque::new(),
        block: VecDeque::new(),
        found: Printed::Nothing,
        has_found_marks: false,
    };
    // Room for a prompt and the whole maze with quotes and commas. The rest of a line is ignored.
    let longest_line = 4096 + 8 * case.text.len();
    let lines =
        output.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    for line in lines.flat_map(|line| line.split(|&byte| byte == b'\r')) {
        finder.read_line(&line[..line.len().min(longest_line)]);
    }
    if end == OutputEnd::Complete || !finder.has_found_marks {
        finder.close_block();
    }
    finder.found
}

struct Finder<'a> {
    case: &'a Case,
    /// Some row of the maze has no wall, so a line needs none to be a row.
    has_row_without_wall: bool,
    /// The latest rows of the maze's own width.
    window: VecDeque<Row>,
    /// The latest adjoining rows of any width.
    block: VecDeque<Row>,
    found: Printed,
    has_found_marks: bool,
}

impl Finder<'_> {
    fn read_line(&mut self, line: &[u8]) {
        let lab = &*self.case.lab;
        let has_wall = line.iter().any(|&byte| Symbol::read(lab, byte.into()) == Symbol::Wall);
        if !has_wall && !self.has_row_without_wall {
            if !line.trim_ascii().is_empty() {
                self.close_block();
            }
            return;
        }
        let line = without_colours(line);
        match rows::of_any_width(lab, &line) {
            Some(row) => self.add_to_block(row),
            None => self.close_block(),
        }
        let size = self.case.maze.size();
        for row in rows::of_width(lab, size.columns, &line) {
            if self.window.len() == size.rows {
                self.window.pop_front();
            }
            self.window.push_back(row);
            if self.window.len() == size.rows {
                self.check_window();
            }
        }
    }

    fn check_window(&mut self) {
        let window = &self.window;
        let is_as_given = self.has_the_walls(|at| window[at.row][at.column]);
        let is_transposed = !is_as_given
            && self.case.lab.mistakes.contains(&Mistake::Transposed)
            && self.has_the_walls(|at| window[at.column][at.row]);
        // A maze printed again and again without its first row has its last row in that place.
        let lacks_a_wall = |row: &Row| {
            let mut cells = row.iter().zip(&self.case.expected.rows[0]);
            cells.any(|(&found, &right)| right == Symbol::Wall && found != Symbol::Wall)
        };
        let repeats_last_row =
            window.front() == window.back() && window.front().is_some_and(lacks_a_wall);
        if !is_as_given && !is_transposed || repeats_last_row {
            return;
        }
        self.block.clear();
        let printed = PrintedMaze { rows: self.window.iter().cloned().collect() };
        // With a wall written over, the last row may really be the first of the next maze.
        let walls = self.case.maze.rows().flatten().filter(|&&cell| cell == Cell::Wall).count();
        if printed.rows.iter().flatten().filter(|&&symbol| symbol == Symbol::Wall).count() == walls
        {
            self.window.clear();
        }
        let is_marked = printed.contains(Symbol::is_mark);
        if is_marked || !self.has_found_marks && printed.contains(Symbol::is_written_over) {
            self.has_found_marks |= is_marked;
            self.found = if is_as_given {
                Printed::Answer(printed)
            } else {
                Printed::TransposedAnswer(printed.transposed())
            };
        } else if self.found == Printed::Nothing {
            self.found = Printed::Unmarked;
        }
    }

    /// A wrong program may write over a wall, though not over most of them.
    fn has_the_walls(&self, symbol_at: impl Fn(Position) -> Symbol) -> bool {
        let maze = &self.case.maze;
        let (mut kept, mut overwritten) = (0, 0);
        for position in maze.size().positions() {
            match (maze[position] == Cell::Wall, symbol_at(position)) {
                (true, Symbol::Wall) => kept += 1,
                (true, symbol) if symbol.is_written_over() => overwritten += 1,
                (true, _) | (false, Symbol::Wall) => return false,
                (false, _) => {}
            }
        }
        2 * overwritten <= kept
    }

    fn add_to_block(&mut self, row: Row) {
        // Where floor is a space, rows lose their trailing cells, and so differ in width.
        if self.case.lab.symbols.floor != ' '
            && self.block.back().is_some_and(|last| last.len() != row.len())
        {
            self.close_block();
        }
        if self.block.len() == MAX_OTHER_ROWS.max(self.case.maze.size().rows) {
            self.block.pop_front();
        }
        self.block.push_back(row);
    }

    fn close_block(&mut self) {
        let printed = PrintedMaze { rows: std::mem::take(&mut self.block).into() };
        if printed.rows.len() >= MIN_OTHER_ROWS
            && printed.contains(Symbol::is_mark)
            && !self.is_decoration(&printed)
        {
            self.found = Printed::OtherMaze(printed);
            self.has_found_marks = true;
        }
    }

    /// A banner may be drawn with the same symbols as a maze, such as `#` and dots.
    fn is_decoration(&self, block: &PrintedMaze) -> bool {
        let (size, given) = (block.size(), self.case.maze.size());
        let is_about_as_wide = size.columns.abs_diff(given.columns) <= 1;
        let follows_right_answer = matches!(&self.found, Printed::Answer(answer)
            if self.case.differences(answer).next().is_none());
        if self.case.lab.symbols.wall.is_alphanumeric() {
            return false;
        } else if follows_right_answer {
            return true;
        } else if is_about_as_wide && size.rows + 2 >= given.rows {
            return false;
        }
        // A maze has a wall all round it, but for an exit, and some walls inside.
        let is_on_edge = |at: &Position| {
            [0, size.rows - 1].contains(&at.row) || [0, size.columns - 1].contains(&at.column)
        };
        let gaps = size.positions().filter(is_on_edge).filter(|&at| block[at] != Symbol::Wall);
        let mut inside = size.positions().filter(|at| !is_on_edge(at));
        let follows_an_answer =
            self.has_found_marks && !matches!(self.found, Printed::OtherMaze(_));
        follows_an_answer
            || !(1..=2).contains(&gaps.count())
            || !inside.any(|at| block[at] == Symbol::Wall)
    }
}
