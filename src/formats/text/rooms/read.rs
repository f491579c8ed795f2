//! Reading a drawing of rooms.

use super::drawing::Drawing;
use super::lattice::{self, Lattice};
use crate::formats::ends::{self, Ends, KnownEnds};
use crate::formats::error::{Note, ParseError, ReadError};
use crate::formats::maze_file::MazeFile;
use crate::formats::overrides::Overrides;
use crate::formats::style::Style;
use crate::formats::symbols::{self, MARKER_PAIRS, PLAYER_AND_GOAL, SPACE};
use crate::formats::text::counts::{SymbolCount, SymbolCounts, name, names};
use crate::formats::text::markers::{self, Markers};
use crate::formats::text::sections::Sections;
use crate::formats::text::separator::Separator;
use crate::formats::text::symbol_grid::SymbolGrid;
use crate::formats::text::{layout, marked_ends};
use crate::formats::titles::rows_after_remark;
use crate::grid::{Position, Size, ThinWalls};

const NAME_THE_ENDS: &str = "give --start and --goal, each a symbol or ROW,COLUMN in rooms from 0";
const MICROMOUSE: Size = Size { rows: 16, columns: 16 };

pub fn read(sections: Sections, given: &Overrides) -> Result<MazeFile, ReadError> {
    if !given.walls.is_empty() {
        let hint = "leave out --wall, or read the file with --format text";
        return Err(ParseError::new("the walls of a rooms maze are its lines", hint).into());
    }
    if let Some(row) = sections.row_after_remark() {
        return Err(rows_after_remark(row).into());
    }
    let (grid, lattice) = find_lattice(&sections, given)?;
    let walls = lattice.walls(grid)?;
    let counts = SymbolCounts::of(grid)?;
    let markers = find_markers(grid, &counts, given)?;
    let mut notes = sections.notes();
    notes.extend(notes_on_guesses(&sections, grid, lattice.size, &markers, given));

    let mut known = marked_ends::find(grid, &counts, &markers, given, |at| lattice.room_at(at))?;
    let has_gaps = ends::gaps_in(&walls, lattice.size).next().is_some();
    let lacks_an_end = known.start.is_none() || known.goals.is_empty();
    if lattice.size == MICROMOUSE && markers.is_empty() && !has_gaps && lacks_an_end {
        add_micromouse_ends(&mut known);
        notes.push(grid.note(
            "took this for a micromouse maze, from the bottom left to the four central rooms; \
             --start and --goal name other ends",
        ));
    }
    let ends = complete(known, &walls, lattice.size, grid, given)?;
    let maze = ends.into_rooms(walls, lattice.size)?;
    let description = describe(lattice, &markers);
    let layout = grid.layout;
    let drawing = Drawing::of_file(sections.lines, layout, lattice.pitch, &maze, description);
    Ok(MazeFile { maze, style: Style::Rooms(drawing), notes })
}

/// An empty line is a room line with no walls if the drawing needs one there. Else it is skipped.
fn find_lattice<'a>(
    sections: &'a Sections,
    given: &Overrides,
) -> Result<(SymbolGrid<'a>, Lattice), ParseError> {
    let mut grid = layout::guess(sections, given, |_| Separator::None)?;
    if sections.row_lines().len() == 3 {
        grid.layout.lines_per_row = 1;
    }
    let attempt = |skips_empty_lines| {
        let mut grid = grid;
        grid.layout.skips_empty_lines = skips_empty_lines;
        let grid = grid.measured()?;
        Ok((grid, Lattice::of(grid)?))
    };
    attempt(false)
        .or_else(|error| if grid.first_empty_line().is_some() { attempt(true) } else { Err(error) })
}

fn find_markers(
    grid: SymbolGrid,
    counts: &SymbolCounts,
    given: &Overrides,
) -> Result<Markers, ParseError> {
    let has_role = |symbol: &str| {
        symbol == SPACE
            || symbol.contains(lattice::is_wall_part)
            || given.markers().any(|m| m == symbol)
    };
    let left: Vec<&SymbolCount> = counts.iter().filter(|found| !has_role(&found.symbol)).collect();
    let pairs: Vec<_> = MARKER_PAIRS.into_iter().chain([PLAYER_AND_GOAL]).collect();
    // A usual wall may fill a room, and a symbol on the border may be an unusual line.
    let may_be_floor = |found: &SymbolCount| {
        [".", "*"].contains(&found.symbol.as_str())
            || !symbols::is_wall(&found.symbol) && found.on_border == 0
    };
    markers::guess(&left, &pairs, given, may_be_floor).map_err(|unknown| {
        let cause = format!("can't tell what {} stands for", name(&unknown.symbol));
        let hint = format!(
            "{NAME_THE_ENDS}; or name every wall with --wall, to take each character for a cell"
        );
        ParseError::new(cause, hint).at(grid.location(unknown.first))
    })
}

fn notes_on_guesses(
    sections: &Sections,
    grid: SymbolGrid,
    size: Size,
    markers: &Markers,
    given: &Overrides,
) -> Vec<Note> {
    let mut notes = Vec::new();
    let numbers: Vec<&str> = sections.header().flat_map(|line| line.words()).take(3).collect();
    let is_side = |number: &&str| [Ok(size.rows), Ok(size.columns)].contains(&number.parse());
    if let Some(line) =
        sections.header().next().filter(|_| numbers.len() > 2 || !numbers.iter().all(is_side))
    {
        notes.push(Note::new(
            line.number,
            "passed over these numbers; --start and --goal name the ends",
        ));
    }
    if let Some(line) = grid.first_empty_line().filter(|_| grid.layout.skips_empty_lines) {
        notes.push(Note::new(
            line.number,
            "skipped an empty line; --lines says which lines to read",
        ));
    }
    if !markers.extra_floors.is_empty() && !given.names_both_ends() {
        notes.push(
            grid.note(format!(
                "took {} for floor; --goal may name it",
                names(&markers.extra_floors)
            )),
        );
    }
    if let Some(symbol) = &markers.both_ends {
        notes.push(
            grid.note(format!(
                "took the first {} for the start; --start names another",
                name(symbol)
            )),
        );
    }
    notes
}

fn add_micromouse_ends(known: &mut KnownEnds) {
    let at = |row, column| Position { row, column };
    known.start.get_or_insert(at(15, 0));
    if known.goals.is_empty() {
        known.goals = vec![at(7, 7), at(7, 8), at(8, 7), at(8, 8)];
    }
}

fn complete(
    known: KnownEnds,
    walls: &ThinWalls,
    size: Size,
    grid: SymbolGrid,
    given: &Overrides,
) -> Result<Ends, ParseError> {
    if given.start.is_none()
        && given.goals.is_empty()
        && known.goals.iter().any(|&goal| Some(goal) == known.start)
    {
        let hint = "give --wall '+-|' to take each character for a cell";
        return Err(grid.error("the start and the goal are in the same room", hint));
    }
    known
        .complete(ends::gaps_in(walls, size), given)
        .map_err(|cause| grid.error(cause, NAME_THE_ENDS))
}

fn describe(lattice: Lattice, markers: &Markers) -> String {
    let mut description = format!("thin walls, rooms {} wide", lattice.pitch - 1);
    for (end, symbols) in [("start", &markers.starts), ("goal", &markers.goals)] {
        if !symbols.is_empty() {
            description += &format!(", {end} {}", names(symbols));
        }
    }
    description
}
