//! Finding a program's answer among all that it printed: the last maze that bears a mark.
//!
//! A maze is known by its walls, so prompts, echoes and chatter need no rules of their own.

mod rows;

use std::collections::VecDeque;

use super::sheet::{Glyph, Row, Sheet};
use super::{Case, Lab};
use crate::grid::{Cell, Position};

/// Fewer rows than this, of some other maze, are taken for decoration.
const LEAST_FOREIGN_ROWS: usize = 3;
const MOST_FOREIGN_ROWS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Printed {
    Nothing,
    /// The maze it was given, and never with anything written on it.
    Unmarked,
    Answer(Sheet),
    /// The sheet is turned the right way round again.
    TransposedAnswer(Sheet),
    /// A marked maze with other walls.
    Foreign(Sheet),
}

impl Printed {
    pub fn has_marks(&self) -> bool {
        !matches!(self, Printed::Nothing | Printed::Unmarked)
    }
}

/// Whether the output ended by itself or was cut off, perhaps half way through a maze.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Whole,
    Cut,
}

pub fn find(output: &[u8], ending: Ending, case: &Case) -> Printed {
    let mut finder = Finder {
        case,
        has_bare_row: case.maze.rows().any(|row| !row.contains(&Cell::Wall)),
        window: VecDeque::new(),
        block: Vec::new(),
        found: Printed::Nothing,
        has_found_marks: false,
    };
    // Room for a prompt and the whole maze with quotes and commas. The rest of a line is a flood.
    let longest_line = 4096 + 8 * case.text.len();
    let lines =
        output.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    for line in lines.flat_map(|line| line.split(|&byte| byte == b'\r')) {
        finder.take(&line[..line.len().min(longest_line)]);
    }
    if ending == Ending::Whole || !finder.has_found_marks {
        finder.close_block();
    }
    finder.found
}

/// The rat lab's message: "munch" three times, in any case.
pub fn has_message(output: &[u8]) -> bool {
    let is_munch = |&start: &usize| {
        output.get(start..start + 5).is_some_and(|word| word.eq_ignore_ascii_case(b"munch"))
    };
    memchr::memchr2_iter(b'M', b'm', output).filter(is_munch).nth(2).is_some()
}

struct Finder<'a> {
    case: &'a Case,
    /// Some row of the maze has no wall, so a line needs none to be a row.
    has_bare_row: bool,
    /// The latest rows of the maze's own width.
    window: VecDeque<Row>,
    /// The latest adjoining rows of any width.
    block: Vec<Row>,
    found: Printed,
    has_found_marks: bool,
}

impl Finder<'_> {
    fn take(&mut self, line: &[u8]) {
        let lab = self.case.lab;
        let has_wall = line.iter().any(|&byte| Glyph::read(lab, byte.into()) == Glyph::Wall);
        if !has_wall && !self.has_bare_row {
            if !line.trim_ascii().is_empty() {
                self.close_block();
            }
            return;
        }
        let line = anstream::adapter::strip_str(&String::from_utf8_lossy(line)).to_string();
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
                self.examine_window();
            }
        }
    }

    fn examine_window(&mut self) {
        let window = &self.window;
        let is_upright = self.has_the_walls(|at| window[at.row][at.column]);
        let is_transposed = !is_upright
            && self.case.lab == Lab::Rat
            && self.has_the_walls(|at| window[at.column][at.row]);
        if !is_upright && !is_transposed {
            return;
        }
        self.block.clear();
        let sheet = Sheet { rows: self.window.iter().cloned().collect() };
        // With a wall written over, the last row may really be the first of the next maze.
        let walls = self.case.maze.rows().flatten().filter(|&&cell| cell == Cell::Wall).count();
        if sheet.rows.iter().flatten().filter(|&&glyph| glyph == Glyph::Wall).count() == walls {
            self.window.clear();
        }
        let is_marked = sheet.holds(Glyph::is_mark);
        if is_marked || !self.has_found_marks && sheet.holds(Glyph::is_written_over) {
            self.has_found_marks |= is_marked;
            self.found = if is_upright {
                Printed::Answer(sheet)
            } else {
                Printed::TransposedAnswer(sheet.transposed())
            };
        } else if self.found == Printed::Nothing {
            self.found = Printed::Unmarked;
        }
    }

    /// A wrong program may write over a wall, though not over most of them.
    fn has_the_walls(&self, glyph_at: impl Fn(Position) -> Glyph) -> bool {
        let maze = &self.case.maze;
        let (mut kept, mut overwritten) = (0, 0);
        for position in maze.size().positions() {
            match (maze[position] == Cell::Wall, glyph_at(position)) {
                (true, Glyph::Wall) => kept += 1,
                (true, glyph) if glyph.is_written_over() => overwritten += 1,
                (true, _) | (false, Glyph::Wall) => return false,
                (false, _) => {}
            }
        }
        2 * overwritten <= kept
    }

    fn add_to_block(&mut self, row: Row) {
        // A mouse's rows lose their trailing spaces, so only a rat's are all of one width.
        if self.case.lab == Lab::Rat
            && self.block.last().is_some_and(|last| last.len() != row.len())
        {
            self.close_block();
        }
        if self.block.len() < MOST_FOREIGN_ROWS {
            self.block.push(row);
        }
    }

    fn close_block(&mut self) {
        let sheet = Sheet { rows: std::mem::take(&mut self.block) };
        if sheet.rows.len() >= LEAST_FOREIGN_ROWS && sheet.holds(Glyph::is_mark) {
            self.found = Printed::Foreign(sheet);
            self.has_found_marks = true;
        }
    }
}
