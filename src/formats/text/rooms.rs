//! The `rooms` format: a drawing with thin walls. Positions count rooms.
//!
//! ```text
//! +---+---+      o---o---o      ┌───┬───┐
//! | S     |      | G     |      │ S │ E │
//! +---+   +      o---o   o      │   ╵   │
//! | G     |      | S     |      │       │
//! +---+---+      o---o---o      └───────┘
//! ```
//!
//! Its lines take turns: a *wall line*, then a *room line*. Walls meet at *posts*.

use super::grid::{SymbolCount, SymbolCounts, SymbolGrid, name, names};
use super::layout;
use super::roles::{self, Markers};
use super::sections::Sections;
use super::separator::Separator;
use crate::formats::ends::outer_rooms;
use crate::formats::error::{Note, ParseError, ReadError, Survey};
use crate::formats::lines::FileLine;
use crate::formats::maze_file::{Drawing, MazeFile, Style};
use crate::formats::options::{Format, Overrides};
use crate::formats::symbols::{self, MARKER_PAIRS, PLAYER_AND_GOAL, SPACE};
use crate::formats::symbols::{is_horizontal_line, is_line_drawing, is_vertical_line};
use crate::grid::{Direction, Pose, Position, Size, ThinWalls};
use crate::support::memory;
use crate::support::text::quoted;

const WIDEST_ROOM: usize = 4;
const DRAW_EVENLY: &str = "draw the rooms evenly, one line high and one to four characters wide; \
                    or give --wall '+-|' to take each character for a cell";
const NAME_THE_ENDS: &str = "give --start and --goal, each a symbol or ROW,COLUMN in rooms from 0";
const MICROMOUSE: Size = Size { rows: 16, columns: 16 };

/// Whether the first rows have both horizontal and vertical lines, and more of those than of the
/// usual walls.
pub fn has_thin_walls(rows: &[FileLine]) -> bool {
    let sample = || rows.iter().take(40).flat_map(|row| row.text.chars().take(400));
    let count = |is_wanted: fn(char) -> bool| sample().filter(|&c| is_wanted(c)).count();
    // In a grid of numbers, `-` begins `-1`.
    let minus_signs: usize = rows.iter().take(40).map(|row| row.text.matches("-1").count()).sum();
    let horizontal = count(is_horizontal_line).saturating_sub(minus_signs);
    let has_space = count(|c| c == ' ') > 0 || rows.iter().any(FileLine::is_blank);
    let posts = if has_space { count(|c| c == '+') } else { 0 };
    let vertical = count(is_vertical_line).max(posts.min(horizontal));
    let walls = count(|c| symbols::is_wall(c.encode_utf8(&mut [0; 4])));
    vertical > 0 && horizontal > 0 && vertical + horizontal > walls
}

pub fn read(sections: &mut Sections, given: &Overrides) -> Result<MazeFile, ReadError> {
    if !given.walls.is_empty() {
        let hint = "leave out --wall, or read the file with --format text";
        return Err(ParseError::new("the walls of a rooms maze are its lines", hint).into());
    }
    sections.refuse_rows_after_remark()?;
    let rooms @ RoomGrid { grid, size, pitch } = find_rooms(sections, given)?;
    let walls = rooms.walls()?;
    let counts = SymbolCounts::of(grid)?;
    let file = add_ends(rooms, walls, &counts, notes_on_layout(sections, rooms), given);
    if given.ask {
        let mut survey = Survey::of(size, grid.rows().map(str::chars));
        (survey.pitch, survey.listed_symbols) = (Some(pitch), Some(counts.listed()));
        if let Ok(file) = file {
            survey.propose(&file.maze);
        }
        return Err(ReadError::Questions(Box::new(survey)));
    }
    let (file, layout) = (file?, grid.layout);
    let (lines, start) = (layout.take_rows(&mut sections.lines)?, file.maze.start().position);
    Ok(MazeFile { style: Style::Rooms(Drawing { lines, pitch, start }), ..file })
}

/// Makes the maze, once its start and goals are found.
fn add_ends(
    rooms: RoomGrid,
    walls: ThinWalls,
    counts: &SymbolCounts,
    mut notes: Vec<Note>,
    given: &Overrides,
) -> Result<MazeFile, ReadError> {
    let RoomGrid { grid, size, pitch } = rooms;
    let markers = find_markers(counts, given)?;
    notes.extend(notes_on_markers(&markers, given).into_iter().map(|text| grid.note(text)));
    let mut known = markers.ends(counts, given, &|at| rooms.room_at(at))?;
    let is_gap = |room: &Pose| !walls.has(room.position, room.heading.opposite());
    let gaps = memory::collect(outer_rooms(size).filter(is_gap))?;
    if size == MICROMOUSE && markers.is_empty() && gaps.is_empty() && !given.names_both_ends() {
        let at = |row, column| Position { row, column };
        known.start.get_or_insert(at(15, 0));
        if known.goals.is_empty() {
            known.goals = vec![at(7, 7), at(7, 8), at(8, 7), at(8, 8)];
        }
        let ends =
            "from the bottom left to the four central rooms; --start and --goal name other ends";
        notes.push(grid.note(format!("took this for a micromouse maze, {ends}")));
    }
    let shares_a_room = known.start.is_some_and(|start| known.goals.contains(&start));
    if shares_a_room && !given.names_an_end() {
        let hint = "give --wall '+-|' to take each character for a cell";
        return Err(grid.error("the start and the goal are in the same room", hint).into());
    }
    let ends = known.complete(&gaps, given);
    let ends = ends.map_err(|cause| grid.error(cause, NAME_THE_ENDS).askable())?;
    let maze = ends.into_rooms(walls, size)?;
    Ok(MazeFile::new(maze, Format::Rooms, describe(pitch, &markers), notes))
}

/// An empty line is a room line with no walls if the drawing needs one there. Else it is skipped.
fn find_rooms<'a>(sections: &'a Sections, given: &Overrides) -> Result<RoomGrid<'a>, ParseError> {
    let mut grid = layout::guess(sections, given, Some(Separator::None))?;
    if sections.row_lines().len() == 3 {
        grid.layout.lines_per_row = 1;
    }
    let attempt = |skips_empty_lines| {
        let mut grid = grid;
        grid.layout.skips_empty_lines = skips_empty_lines;
        RoomGrid::of(grid.measured()?)
    };
    attempt(false)
        .or_else(|error| if grid.first_empty_line().is_some() { attempt(true) } else { Err(error) })
}

fn find_markers<'a>(
    counts: &SymbolCounts<'a>,
    given: &Overrides,
) -> Result<Markers<'a>, ParseError> {
    let has_role = |symbol: &str| {
        symbol == SPACE || symbol.contains(is_wall_part) || given.names_as_marker(symbol)
    };
    let left: Vec<SymbolCount> = counts.iter().filter(|found| !has_role(found.symbol)).collect();
    let pairs: Vec<_> = MARKER_PAIRS.into_iter().chain([PLAYER_AND_GOAL]).collect();
    // A usual wall may fill a room, and a symbol on the border may be an unusual line.
    let may_be_floor = |found: &SymbolCount| {
        [".", "*"].contains(&found.symbol)
            || !symbols::is_wall(found.symbol) && found.on_border == 0
    };
    roles::guess_markers(&left, &pairs, given, &may_be_floor).map_err(|unknown| {
        let hint = format!(
            "{NAME_THE_ENDS}; or name every wall with --wall, to take each character for a cell"
        );
        roles::unexplained(counts.grid, unknown.first, unknown.symbol, &hint).askable()
    })
}

fn notes_on_layout(sections: &Sections, RoomGrid { grid, size, .. }: RoomGrid) -> Vec<Note> {
    let mut notes = sections.notes();
    let numbers: Vec<&str> = sections.header().flat_map(|line| line.words()).take(3).collect();
    let is_side = |number: &&str| [Ok(size.rows), Ok(size.columns)].contains(&number.parse());
    let is_size = numbers.len() <= 2 && numbers.iter().all(is_side);
    if let Some(line) = sections.header().next().filter(|_| !is_size) {
        let text = "passed over these numbers; --start and --goal name the ends";
        notes.push(Note::new(line.number, text));
    }
    if let Some(line) = grid.first_empty_line().filter(|_| grid.layout.skips_empty_lines) {
        let text = "skipped an empty line; --lines says which lines to read";
        notes.push(Note::new(line.number, text));
    }
    notes
}

fn notes_on_markers(markers: &Markers, given: &Overrides) -> Vec<String> {
    let mut texts = Vec::new();
    if !markers.extra_floors.is_empty() && !given.names_both_ends() {
        texts.push(format!("took {} for floor; --goal may name it", names(&markers.extra_floors)));
    }
    texts.extend(markers.note_on_unusual_pair());
    if let Some(symbol) = markers.both_ends {
        texts.push(format!("took the first {} for the start; --start names another", name(symbol)));
    }
    texts
}

fn describe(pitch: usize, markers: &Markers) -> String {
    let mut description = format!("thin walls, rooms {} wide", pitch - 1);
    for (end, symbols) in [("start", &markers.starts), ("goal", &markers.goals)] {
        if !symbols.is_empty() {
            description += &format!(", {end} {}", names(symbols));
        }
    }
    description
}

/// How a drawing is divided into rooms.
#[derive(Clone, Copy)]
struct RoomGrid<'a> {
    /// The drawing, a character to a cell.
    grid: SymbolGrid<'a>,
    /// In rooms.
    size: Size,
    /// The characters from one post to the next.
    pitch: usize,
}

impl<'a> RoomGrid<'a> {
    /// The pitch is the largest that puts every post and every vertical wall on its multiples.
    fn of(grid: SymbolGrid<'a>) -> Result<Self, ParseError> {
        let Size { rows: lines, columns: width } = grid.layout.size;
        let mut pitch = width - 1;
        // With no post at its corner, a drawing has none at all, and each wall begins after one.
        let has_posts = grid.rows().next().is_some_and(|top| !top.starts_with(' '));
        for (row, text) in grid.rows().enumerate() {
            let is_post_or_side = if row % 2 == 0 { is_post } else { is_vertical_line };
            let mut previous = '+';
            for (column, character) in text.chars().enumerate() {
                if !has_posts && previous == ' ' && is_horizontal_line(character) {
                    pitch = greatest_common_divisor(pitch, column - 1);
                }
                previous = character;
                if is_post_or_side(character) && !column.is_multiple_of(pitch) {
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
            let cause = "the drawing does not end with a wall line";
            let last = grid.row_line(lines - 1).beginning();
            return Err(ParseError::new(cause, DRAW_EVENLY).at(last));
        }
        if !(2..=WIDEST_ROOM + 1).contains(&pitch) {
            let cause = "the rooms of this drawing are too wide, or have no posts";
            return Err(grid.error(cause, DRAW_EVENLY));
        }
        Ok(RoomGrid { grid, size: Size { rows: lines / 2, columns: (width - 1) / pitch }, pitch })
    }

    /// The room that a character is in. For one on a wall, the room above it or to its left, if
    /// there is one.
    fn room_at(self, Position { row, column }: Position) -> Position {
        Position { row: row.saturating_sub(1) / 2, column: column.saturating_sub(1) / self.pitch }
    }

    fn walls(self) -> Result<ThinWalls, ReadError> {
        let grid = self.grid;
        let broken = |at| grid.error_at(at, "only part of this wall is drawn", DRAW_EVENLY);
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
                    _ => is_wall(&part[1..]).ok_or_else(|| broken(at))?,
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

/// Whether a character can be part of a drawing's walls.
fn is_wall_part(character: char) -> bool {
    is_horizontal_line(character) || is_post(character)
}

fn is_post(character: char) -> bool {
    (is_line_drawing(character) || character == 'o') && !is_horizontal_line(character)
}

/// Whether a wall stands between two posts. `None` if it is partly a wall, except that ` - ` is a
/// wall and `- -` is a door.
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
    grid.error_at(at, cause, DRAW_EVENLY)
}

pub fn greatest_common_divisor(mut a: usize, mut b: usize) -> usize {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
