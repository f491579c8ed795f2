//! Arbitrary and mutated input for everything that reads: no panic, and no maze that changes when
//! it is written and read back.

use clap::ValueEnum;
use proptest::prelude::*;
use proptest::sample::select;

use super::error::ReadError;
use super::format::Format;
use super::maze_file::MazeFile;
use super::overrides::{Overrides, Where};
use super::write::{Unfit, convert};
use crate::grid::{Cell, Maze, Position, parse};
use crate::support::arbitrary::{mangled, seeded};

const SAMPLES: [&str; 5] = [
    include_str!("../../mazes/maze1.txt"),
    include_str!("../../mazes/maze2.txt"),
    include_str!("../../mazes/maze3.txt"),
    include_str!("../../mazes/mouse-small.txt"),
    include_str!("../../mazes/mouse-large.txt"),
];

const TEXT_MAZES: [&str; 8] = [
    "#####\n#S  #\n# #E#\n#####\n",
    "3 5\n#####\n\n#####\n",
    "1,1,1,1\n2,0,0,1\n1,1,3,1\n",
    "-1 -1 -1\n S  0 -1\n-1  E -1\n",
    "Title here\n  ████████\n  S     ██\n  ████ E██\nThe end\n",
    "# # # #\n\nA     #\n\n# # B #\n",
    "+--+--+\n|S   G|\n+--+--+\n",
    "3 4\n1 1\n1 2\n%%%%\n%  %\n%%%%\n",
];

pub fn any_file() -> impl Strategy<Value = Vec<u8>> {
    mangled(SAMPLES.into_iter().chain(TEXT_MAZES).collect())
}

fn any_overrides() -> impl Strategy<Value = Overrides> {
    let symbol =
        || select(&["#", "1", "0", "S", "E", "D", "X", ".", " ", "█"][..]).prop_map(String::from);
    let end = || {
        let position = (0..6usize, 0..6usize).prop_map(|(row, column)| Position { row, column });
        prop_oneof![position.prop_map(Where::At), symbol().prop_map(Where::Symbol)]
    };
    let format = prop::option::of(select(Format::value_variants()));
    let some = (
        format,
        prop::collection::vec(symbol(), 0..2),
        prop::option::of(end()),
        prop::collection::vec(end(), 0..3),
    );
    let some = some.prop_map(|(format, walls, start, goals)| Overrides {
        format,
        walls,
        start,
        goals,
        heading: None,
    });
    prop_oneof![Just(Overrides::default()), some]
}

fn read(mut bytes: &[u8], overrides: &Overrides) -> Result<MazeFile, ReadError> {
    super::read::read(&mut bytes, overrides)
}

fn check_round_trip(maze: &Maze) {
    for &target in Format::value_variants() {
        match convert(maze, target) {
            Ok(text) => {
                let back = read(&text, &Overrides::default()).unwrap().maze;
                assert!(back.rows().eq(maze.rows()));
                assert_eq!(back.start().position, maze.start().position);
                assert_eq!(back.goals(), maze.goals());
            }
            // A text file with no `#` in it does not show what its wall would be.
            Err(Unfit::ReadsBackChanged) => {
                let has_wall = maze.rows().flatten().any(|&cell| cell == Cell::Wall);
                assert!(target == Format::Text && !has_wall, "{target} changed {maze:?}");
            }
            Err(_) => {}
        }
    }
}

/// In the handout's form, but with any number of starts and cheeses.
fn any_handout_file() -> impl Strategy<Value = String> {
    let cell = select(&["H", "H", "H", "H", "X", "X", "D"][..]);
    (1..6usize).prop_flat_map(move |side| {
        prop::collection::vec(cell.clone(), side * side).prop_map(move |cells| {
            let rows: Vec<String> = cells.chunks(side).map(|row| row.join(" ")).collect();
            format!("{side}\n{}\n", rows.join("\n"))
        })
    })
}

/// With `--format`, the reader does not look ahead, and so never calls the plain parser.
fn read_tolerantly(text: &str) -> Option<Maze> {
    let overrides = Overrides { format: Some(Format::Rat), ..Overrides::default() };
    read(text.as_bytes(), &overrides).ok().map(|file| file.maze)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn both_rat_parsers_agree_on_the_handouts_form(text in any_handout_file()) {
        prop_assert_eq!(parse::parse(&text), read_tolerantly(&text));
    }

    #[test]
    fn what_the_plain_parser_accepts_the_tolerant_one_reads_the_same(
        bytes in mangled(SAMPLES[..3].to_vec()),
    ) {
        let text = String::from_utf8_lossy(&bytes);
        if let Some(maze) = parse::parse(&text) {
            prop_assert_eq!(Some(maze), read_tolerantly(&text));
        }
    }

    #[test]
    fn a_file_is_read_or_refused_with_a_hint_that_works(
        bytes in any_file(),
        overrides in any_overrides(),
    ) {
        match read(&bytes, &overrides) {
            // A mutated header may claim a maze that is valid, empty and slow to walk.
            Ok(file) if file.maze.size().cells() > 10_000 => {}
            Ok(file) => check_round_trip(&file.maze),
            Err(ReadError::Parse(error)) => {
                let message = format!("{}{}", error.cause, error.hint);
                prop_assert!(!error.hint.is_empty() && !message.contains(char::is_control), "{:?}", message);
                if let Some(addition) = error.suggestion {
                    prop_assert!(read(&bytes, &overrides.and(&addition)).is_ok());
                }
            }
            Err(other) => panic!("{other}"),
        }
    }
}
