//! One frame of the animation as lines of text: the part of the maze in view, and the footer.

use anstyle::Style;

use super::board::Board;
use super::camera::{Camera, View};
use super::footer::{self, Footer};
use super::player::Player;
use super::tiles::{self, Line};
use crate::formats::Format;
use crate::grid::{Position, Size};
use crate::view::colour::{BAD, ColourMode, GOOD, TRAIL};

/// Exactly one line for each row of the window.
pub fn compose(
    player: &Player,
    format: Format,
    window: Size,
    camera: &mut Camera,
    colours: ColourMode,
) -> Vec<String> {
    let board = Board { scene: &player.replay.scene };
    let size = board.size();
    // Writing in the last column would leave the cursor on it, to be cleared with the line's end.
    let width = window.columns - 1;
    let height = window.rows.saturating_sub(footer::FEWEST_LINES);
    // A view of thin walls may begin and end with a room, which is three characters wide.
    let columns = width.saturating_sub(usize::from(board.has_thin_walls())) / 2;
    let fits = size.rows <= height && size.columns <= columns;
    // Half blocks differ only in their colours.
    let is_in_half_blocks =
        !fits && size.rows <= 2 * height && size.columns <= width && colours == ColourMode::Colour;

    let mut is_current_cell_in_view = true;
    let mut lines: Vec<String> = if is_in_half_blocks {
        let tops = (0..size.rows).step_by(2);
        tops.map(|top| tiles::half_blocks(board, top, 0..size.columns)).collect()
    } else {
        // A maze that has to scroll up and down anyway leaves one more line to the footer.
        let rows = if size.rows <= height { size.rows } else { height - usize::from(height > 8) };
        let view = camera.follow(player, Size { rows, columns: size.columns.min(columns) });
        is_current_cell_in_view =
            board.scene.current.is_none_or(|cell| view.contains(board.place_of(cell)));
        full_size(board, view, walker_style(player), colours)
    };

    let footer =
        Footer { player, format, colours, width, is_in_half_blocks, is_current_cell_in_view };
    lines.extend(footer.lines(window.rows - lines.len()));
    lines.resize(window.rows, String::new());
    lines
}

fn full_size(board: Board, view: View, walker: Style, colours: ColourMode) -> Vec<String> {
    let View { corner, size } = view;
    let line = |row| {
        let mut line = Line::new(colours);
        for column in corner.column..corner.column + size.columns {
            tiles::add_full_size(&mut line, board, Position { row, column }, walker);
        }
        line.finish()
    };
    (corner.row..corner.row + size.rows).map(line).collect()
}

fn walker_style(Player { replay, .. }: &Player) -> Style {
    match replay.is_at_end() {
        false => TRAIL,
        true if replay.summary.has_reached_a_goal() => GOOD,
        true => BAD,
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;
    use proptest::prelude::*;

    use super::*;
    use crate::grid::{Maze, rooms};
    use crate::strategies::{self, StrategyName};
    use crate::support::arbitrary::seeded;
    use crate::view::replay::Replay;
    use crate::view::watch::player::Playback;
    use crate::walk::Keep;

    fn any_maze() -> impl Strategy<Value = Maze> {
        let drawn = |cells: String| {
            Maze::drawn(&Vec::from_iter((0..cells.len()).step_by(7).map(|at| &cells[at..][..7])))
        };
        let with_costs = "[.#7]{10}S[.#7]{23}E".prop_map(drawn);
        let with_rooms = "[#]{8}S[.#]\\.[.#]\\.##[.#]#[.#]#[.#]##\\.[.#]\\.[.#]E[#]{8}"
            .prop_map(move |cells| rooms::from_grid(&drawn(cells)).unwrap());
        prop_oneof![with_costs, with_rooms]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 500, ..seeded() })]

        #[test]
        fn a_frame_fits_any_window(
            maze in any_maze(),
            name in prop::sample::select(StrategyName::value_variants()),
            (rows, columns, events) in (1..12usize, prop_oneof![1..20usize, 60..90usize], 0..30usize),
        ) {
            let run = strategies::run(&maze, name, Keep::Reasons).unwrap();
            let mut replay = Replay::new(&maze, &run.recording, run.summary).unwrap();
            replay.seek(events);
            let (player, window) = (Player::new(replay, Playback::Paused), Size { rows, columns });
            let lines = compose(&player, Format::Text, window, &mut Camera::default(), ColourMode::Colour);
            prop_assert_eq!(lines.len(), rows);
            for line in lines {
                let shown = anstream::adapter::strip_str(&line).to_string();
                prop_assert!(shown.chars().count() < columns, "{}", shown);
            }
        }
    }
}
