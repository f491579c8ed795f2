//! The grids of other courses and puzzles. Nothing about them is fixed, so the reader first
//! guesses how the file is written, and then parses it. `docs/formats.md` lists the rules.
//!
//! ```text
//! sections.rs    which lines are titles, header and rows    ┐
//! layout.rs      how the rows split into cells              │ a Guess ── parse.rs ── a Maze
//! roles.rs       which symbols are wall and floor           │
//! ends.rs        where the start and the goals are          ┘
//! ```
//!
//! If the rules can't make a guess, `offer.rs` looks for options to offer the user.

mod counts;
mod drawing;
mod ends;
mod guess;
mod header;
mod layout;
pub mod legend;
mod offer;
mod parse;
mod roles;
mod sections;
mod separator;
mod symbol_grid;

use super::error::ReadError;
use super::lines::Lines;
use super::maze_file::MazeFile;
use super::overrides::Overrides;
use super::style::Style;
use guess::Contents;
use legend::Legend;
use sections::Sections;

pub fn read(lines: &mut Lines, overrides: &Overrides) -> Result<MazeFile, ReadError> {
    let sections = Sections::read(lines, overrides)?;
    let contents = Contents::of(&sections)?;
    let (maze, roles) = match contents.guess_and_parse(overrides) {
        Err(ReadError::Parse(error)) => {
            return Err(offer::add_to(*error, &contents, overrides)?.into());
        }
        result => result?,
    };
    let notes = contents.notes();
    let legend = Legend::new(contents.grid, &contents.counts, roles, &maze);
    let legend = legend.with_text_of(sections.lines);
    Ok(MazeFile { maze, style: Style::Text(Box::new(legend)), notes })
}
