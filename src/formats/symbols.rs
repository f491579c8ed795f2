//! The symbols that courses usually use for wall, floor, start and goal.

use crate::grid::parse::{CHEESE, OPEN, WALL};

pub const SPACE: &str = " ";
/// `0` and `1` can be walls too, but only in a file that has none of these.
const WALLS: [&str; 7] = ["#", "%", "█", "X", "x", "*", "-1"];
const FLOORS: [&str; 7] = [SPACE, ".", "-", "_", "o", "0", "1"];
pub const MARKER_PAIRS: [MarkerPair; 9] = [
    MarkerPair { start: "S", goal: "E" },
    MarkerPair { start: "S", goal: "G" },
    MarkerPair { start: "S", goal: "F" },
    MarkerPair { start: "A", goal: "B" },
    MarkerPair { start: "R", goal: "C" },
    MarkerPair { start: "M", goal: "C" },
    MarkerPair { start: "P", goal: "." },
    MarkerPair { start: "2", goal: "3" },
    IN_AND_OUT,
];
pub const IN_AND_OUT: MarkerPair = MarkerPair { start: "I", goal: "O" };
/// Only in a drawing of rooms. In a grid, `G` beside `P` is one of Pacman's ghosts.
pub const PLAYER_AND_GOAL: MarkerPair = MarkerPair { start: "P", goal: "G" };

/// The mouse lab's symbols.
pub mod mouse {
    pub const WALL: char = '#';
    pub const FLOOR: char = ' ';
    pub const CRUMB: char = '.';
}

/// A start and a goal that go together, in upper or lower case.
#[derive(Clone, Copy, PartialEq)]
pub struct MarkerPair {
    pub start: &'static str,
    pub goal: &'static str,
}

impl MarkerPair {
    pub fn contains(self, symbol: &str) -> bool {
        self.start.eq_ignore_ascii_case(symbol) || self.goal.eq_ignore_ascii_case(symbol)
    }
}

pub fn is_wall(symbol: &str) -> bool {
    WALLS.contains(&symbol)
}

/// A wall symbol that can't be part of a word or a number.
pub fn is_wall_sign(character: char) -> bool {
    !character.is_alphanumeric() && is_wall(character.encode_utf8(&mut [0; 4]))
}

pub fn is_zero_or_one(symbol: &str) -> bool {
    matches!(symbol, "0" | "1")
}

pub fn is_floor(symbol: &str) -> bool {
    FLOORS.contains(&symbol)
}

pub fn is_start(symbol: &str) -> bool {
    MARKER_PAIRS.iter().any(|pair| pair.start.eq_ignore_ascii_case(symbol))
}

pub fn is_goal(symbol: &str) -> bool {
    MARKER_PAIRS.iter().any(|pair| pair.goal.eq_ignore_ascii_case(symbol))
}

pub fn is_marker(symbol: &str) -> bool {
    is_start(symbol) || is_goal(symbol)
}

/// Unlike `.` and `o`, which may be floor too.
pub fn is_only_a_marker(symbol: &str) -> bool {
    is_marker(symbol) && !is_floor(symbol)
}

pub fn is_rat_cell(character: char) -> bool {
    matches!(character.to_ascii_uppercase(), WALL | OPEN | CHEESE)
}

pub fn is_horizontal_line(character: char) -> bool {
    matches!(character, '-' | '_' | '─' | '━' | '═')
}

pub fn is_vertical_line(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║')
}

/// Part of a thin wall: `+`, `|` or a box-drawing character.
pub fn is_line_drawing(character: char) -> bool {
    matches!(character, '+' | '|' | '\u{2500}'..='\u{257f}')
}

/// A usual wall or floor of a text maze, or a separator between its cells.
pub fn is_usual_in_a_grid(character: char) -> bool {
    let mut bytes = [0; 4];
    let symbol = &*character.encode_utf8(&mut bytes);
    is_wall(symbol)
        || is_floor(symbol)
        || is_line_drawing(character)
        || matches!(character, ',' | ';' | '\t' | '"')
}
