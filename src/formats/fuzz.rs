//! Arbitrary and mutated input for everything that reads: no panic, and no maze that changes when
//! it is written and read back.

use clap::ValueEnum;
use proptest::prelude::*;
use proptest::sample::select;

use crate::formats::{self, Format, MazeFile, Overrides, ReadError, Where};
use crate::grid::Position;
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
    let place = || {
        let position = (0..6usize, 0..6usize).prop_map(|(row, column)| Position { row, column });
        prop_oneof![position.prop_map(Where::At), symbol().prop_map(Where::Symbol)]
    };
    let format = prop::option::of(select(Format::value_variants()));
    let some = (
        format,
        prop::collection::vec(symbol(), 0..2),
        prop::option::of(place()),
        prop::collection::vec(place(), 0..3),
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
    formats::read(&mut bytes, overrides)
}

fn check_accepted(file: &MazeFile) {
    let maze = &file.maze;
    for &target in Format::value_variants() {
        if let Ok(text) = formats::convert(maze, target) {
            let back = read(&text, &Overrides::default()).unwrap().maze;
            assert!(back.rows().eq(maze.rows()));
            assert_eq!(
                (back.start().position, back.goals()),
                (maze.start().position, maze.goals())
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_file_is_read_soundly_or_refused_with_advice_that_works(
        bytes in any_file(),
        overrides in any_overrides(),
    ) {
        match read(&bytes, &overrides) {
            // A mutated header may claim a maze that is valid, empty and slow to walk.
            Ok(file) if file.maze.size().cells() > 10_000 => {}
            Ok(file) => check_accepted(&file),
            Err(ReadError::Parse(fault)) => {
                let message = format!("{}{}", fault.cause, fault.hint);
                prop_assert!(!fault.hint.is_empty() && !message.contains(char::is_control), "{:?}", message);
                if let Some(addition) = fault.suggestion {
                    prop_assert!(read(&bytes, &overrides.and(&addition)).is_ok());
                }
            }
            Err(other) => panic!("{other}"),
        }
    }
}
