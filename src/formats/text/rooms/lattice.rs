//! Finding the rooms in a drawing, and the walls between them.

use crate::formats::error::{ParseError, ReadError};
use crate::formats::line::Line;
use crate::formats::symbols::{self, is_horizontal_line, is_line_drawing, is_vertical_line};
use crate::formats::text::symbol_grid::SymbolGrid;
use crate::grid::{Direction, Position, Size, ThinWalls};
use crate::support::text::quoted;

const WIDEST_ROOM: usize = 4;
const HINT: &str = "draw the rooms evenly, one line high and one to four characters wide; \
                    or give --wall '+-|' to take each character for a cell";

/// Its first rows have lines both ways, and more of them than of any usual wall.
pub fn has_thin_walls(rows: &[Line]) -> bool {
    let sample = || rows.iter().take(40).flat_map(|row| row.text.chars().take(400));
    let count = |is_wanted: fn(char) -> bool| sample().filter(|&c| is_wanted(c)).count();
    // In a grid of numbers, `-` begins `-1`.
    let minus_signs: usize = rows.iter().take(40).map(|row| row.text.matches("-1").count()).sum();
    let horizontal = count(is_horizontal_line).saturating_sub(minus_signs);
    let has_space = count(|c| c == ' ') > 0 || rows.iter().any(Line::is_blank);
    let posts = if has_space { count(|c| c == '+') } else { 0 };
    let vertical = count(is_vertical_line).max(posts.min(horizontal));
    let walls = count(|c| symbols::is_wall(c.encode_utf8(&mut [0; 4])));
    vertical > 0 && horizontal > 0 && vertical + horizontal > walls
}

/// Whether a character can be part of a drawing's walls.
pub fn is_wall_part(character: char) -> bool {
    is_horizontal_line(character) || is_post(character)
}

fn is_post(character: char) -> bool {
    (is_line_drawing(character) || character == 'o') && !is_horizontal_line(character)
}

#[derive(Clone, Copy)]
pub struct Lattice {
    /// In rooms.
    pub size: Size,
    /// The characters from one post to the next.
    pub pitch: usize,
}

impl Lattice {
    /// The pitch is the largest that puts every post and every vertical wall on its multiples.
    pub fn of(grid: SymbolGrid) -> Result<Self, ParseError> {
        let Size { rows: lines, columns: width } = grid.layout.size;
        let mut pitch = width - 1;
        // With no post at its corner, a drawing has none at all, and each wall begins after one.
        let has_posts = grid.rows().next().is_some_and(|top| !top.starts_with(' '));
        for (row, text) in grid.rows().enumerate() {
            let is_on_lattice = if row % 2 == 0 { is_post } else { is_vertical_line };
            let mut previous = '+';
            for (column, character) in text.chars().enumerate() {
                if !has_posts && previous == ' ' && is_horizontal_line(character) {
                    pitch = greatest_common_divisor(pitch, column - 1);
                }
                previous = character;
                if is_on_lattice(character) && !column.is_multiple_of(pitch) {
                    pitch = greatest_common_divisor(pitch, column);
                }
                let is_misplaced = row % 2 == 1
                    && is_wall_part(character)
                    && character != 'o'
                    && !is_vertical_line(character);
                if is_misplaced || pitch == 1 {
                    return Err(uneven(character, Position { row, column }, grid));
                }
            }
        }
        if lines < 3 || lines.is_multiple_of(2) {
            let last = grid.row_line(lines - 1).beginning();
            return Err(ParseError::new("the drawing does not end with a wall line", HINT).at(last));
        }
        if !(2..=WIDEST_ROOM + 1).contains(&pitch) {
            return Err(
                grid.error("the rooms of this drawing are too wide, or have no posts", HINT)
            );
        }
        Ok(Lattice { size: Size { rows: lines / 2, columns: (width - 1) / pitch }, pitch })
    }

    /// The room that a character is in. For one on a wall, the room above it or to its left, if
    /// there is one.
    pub fn room_at(self, Position { row, column }: Position) -> Position {
        Position { row: row.saturating_sub(1) / 2, column: column.saturating_sub(1) / self.pitch }
    }

    pub fn walls(self, grid: SymbolGrid) -> Result<ThinWalls, ReadError> {
        let mut walls = ThinWalls::none(self.size)?;
        let mut line = Vec::new();
        for (row, text) in grid.rows().enumerate() {
            line.clear();
            line.extend(text.chars());
            line.resize(grid.layout.size.columns, ' ');
            for (index, part) in line.chunks(self.pitch).enumerate() {
                let at = Position { row, column: index * self.pitch };
                let is_there = match row % 2 {
                    1 => is_vertical_line(part[0]),
                    _ => is_wall(&part[1..]).ok_or_else(|| broken(at, grid))?,
                };
                // Past the last room this is off the grid, and only the room inside gets the wall.
                if is_there {
                    let side = if row % 2 == 1 { Direction::West } else { Direction::North };
                    walls.add(Position { row: row / 2, column: index }, side);
                }
            }
        }
        Ok(walls)
    }
}

/// What stands between two posts. `None` if it is partly a wall, except that ` - ` is a wall and
/// `- -` is a door.
fn is_wall(between: &[char]) -> Option<bool> {
    match (between, between.iter().filter(|&&c| is_horizontal_line(c)).count()) {
        (_, 0) => Some(false),
        (_, lines) if lines == between.len() => Some(true),
        (&[left, middle, right], _) if left == right && [left, middle].contains(&' ') => {
            Some(left == ' ')
        }
        _ => None,
    }
}

fn uneven(character: char, at: Position, grid: SymbolGrid) -> ParseError {
    let character = quoted(&character.to_string());
    let cause =
        format!("this is a drawing with thin walls, but {character} is out of line with its rooms");
    ParseError::new(cause, HINT).at(grid.location(at))
}

fn broken(at: Position, grid: SymbolGrid) -> ParseError {
    ParseError::new("only part of this wall is drawn", HINT).at(grid.location(at))
}

pub fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
