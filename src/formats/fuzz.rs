//! Arbitrary and mutated input for everything that reads: no panic, and no maze that changes when
//! it is written and read back.

use clap::ValueEnum;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::options::{CellWidth, Cost, LineRange, Where};
use super::png::pixels::{GOAL_COLOUR, START_COLOUR, WALL_COLOUR};
use super::{Format, MazeFile, Overrides, ReadError, Unfit, convert};
use crate::grid::{Cell, Maze, Position, parse, rooms};
use crate::support::arbitrary::{mangled, seeded};

const SAMPLES: [&str; 5] = [
    include_str!("../../mazes/maze1.txt"),
    include_str!("../../mazes/maze2.txt"),
    include_str!("../../mazes/maze3.txt"),
    include_str!("../../mazes/mouse-small.txt"),
    include_str!("../../mazes/mouse-large.txt"),
];

const TEXT_MAZES: [&str; 23] = [
    "#####\n#S  #\n# #E#\n#####\n",
    "3 5\n#####\n\n#####\n",
    "1,1,1,1\n2,0,0,1\n1,1,3,1\n",
    "-1 -1 -1\n S  0 -1\n-1  E -1\n",
    "Title here\n  ████████\n  S     ██\n  ████ E██\nThe end\n",
    "# # # #\n\nA     #\n\n# # B #\n",
    "+--+  +\n|  |  |\n+  +  +\n      |\n+--+--+\n",
    "┌───┬───┐\n│ S │ E │\n│   ╵   │\n│       │\n└───────┘\n",
    "type octile\nheight 3\nwidth 5\nmap\n..T..\n.@T@.\n.....\n",
    ",,,,\n,#,#,#,#\n,S,,,E\n,#,#,#,#\n",
    "WWWWW\n  S=k=E\n  Wk=WW\n  WWWWW\n",
    "2 0 1\n1 0 0\n0 1 3\n",
    "S1937\n2#4#1\n5511E\n",
    "2 3 0 0 east 1 2\n XX\n\n",
    "+--+--+\n|S   G|\n+--+--+\n",
    "3 4\n1 1\n1 2\n%%%%\n%  %\n%%%%\n",
    "XOXXX\nX   X\nXXXCX\n",
    "3x5* o12\n*1***\n*   *\n***2*\n",
    "2\n####\n#SX#\n####\n\n#####\n#X.S#\n#####\n",
    "3 4\n..*.\n*...\n*.*.\n",
    "     \n ### \n # S \n     \n",
    "S,25,inf\n1,12,0.5\n1,1,E\n",
    "0 0 1 0 0 1\n0 1 0 0 1 1\n0 2 1 0 1 1\n1 0 1 1 0 0\n1 1 0 1 1 0\n1 2 1 0 1 0\n2 0 1 1 0 1\n",
];

pub fn any_file() -> impl Strategy<Value = Vec<u8>> {
    mangled(SAMPLES.into_iter().chain(TEXT_MAZES).collect())
}

fn any_symbol() -> impl Strategy<Value = String> {
    select(&["#", "1", "0", "S", "E", "D", "X", ".", " ", "█"][..]).prop_map(String::from)
}

fn any_end() -> impl Strategy<Value = Where> {
    let at = (0..6usize, 0..6usize).prop_map(|(row, column)| Where::At(Position { row, column }));
    prop_oneof![at, any_symbol().prop_map(Where::Symbol)]
}

fn any_cost() -> impl Strategy<Value = Cost> {
    let named = (any_symbol(), 1..=99_u8).prop_map(|(symbol, cost)| Cost::Symbol { symbol, cost });
    prop_oneof![2 => select(&[9, 99][..]).prop_map(|greatest| Cost::OwnValue { greatest }), 1 => named]
}

prop_compose! {
    /// Half of them have the usual options, and a quarter the rare ones.
    fn any_overrides()(
        (has_usual, has_rare) in (any::<bool>(), prop::bool::weighted(0.25)),
        format in option::of(select(Format::value_variants())),
        (walls, costs) in (vec(any_symbol(), 0..2), vec(any_cost(), 0..2)),
        (start, goals) in (option::of(any_end()), vec(any_end(), 0..3)),
        cell_width in option::of(select(CellWidth::value_variants())),
        lines in option::of((1..4_usize, 0..6_usize)),
    ) -> Overrides {
        let lines = lines.map(|(first, more)| LineRange { first, last: first + more });
        let none = Overrides::default();
        let some = if has_usual { Overrides { format, walls, start, goals, ..none } } else { none };
        if has_rare { Overrides { costs, cell_width, lines, ..some } } else { some }
    }
}

fn read(mut bytes: &[u8], given: &Overrides) -> Result<MazeFile, ReadError> {
    super::read(&mut bytes, given)
}

/// The file is read, or refused with a hint that works. `--ask` must then have a row to show.
fn check_reading(bytes: &[u8], given: &Overrides) {
    let error = match read(bytes, given) {
        // A mutated header may claim a maze that is valid, empty and slow to walk.
        Ok(file) if file.maze.size().cells() > 10_000 => return,
        Ok(file) => return check_round_trip(&file.maze),
        Err(ReadError::Parse(error)) => error,
        Err(other) => panic!("{other}"),
    };
    let message = format!("{}{}", error.cause, error.hint);
    assert!(!error.hint.is_empty() && !message.contains(char::is_control), "{message:?}");
    let asking = Overrides { ask: true, ..given.clone() };
    if let Err(ReadError::Questions(survey)) = read(bytes, &asking) {
        let wall_lines = usize::from(survey.pitch.is_some());
        assert!(survey.corner.len() > wall_lines && survey.size.cells() > 0);
    }
    if let Some(addition) = error.suggestion {
        assert!(read(bytes, &given.and(&addition)).is_ok());
    }
}

fn check_round_trip(maze: &Maze) {
    for &target in Format::value_variants() {
        match convert(maze, target) {
            Ok(converted) => {
                let back = read(&converted.text, &Overrides::default()).unwrap().maze;
                let maze = match (maze.thin_walls().is_some(), target == Format::Rooms) {
                    (true, false) => &rooms::to_grid(maze).unwrap(),
                    (false, true) => &rooms::from_grid(maze).unwrap(),
                    _ => maze,
                };
                assert!(back.rows().eq(maze.rows()));
                assert_eq!(back.thin_walls(), maze.thin_walls());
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

/// Black, white, this program's own, dark red, red and green.
const COLOURS: [[u8; 3]; 8] = [
    [0; 3],
    [255; 3],
    WALL_COLOUR,
    START_COLOUR,
    GOAL_COLOUR,
    [90, 0, 0],
    [255, 0, 0],
    [0, 171, 28],
];

prop_compose! {
    /// Blocks of a few colours, of which one may be a pixel larger, and then a few changed bytes.
    fn any_png()(
        (rows, columns, even, odd) in (1..8_usize, 1..8_usize, 1..4_usize, 1..8_usize),
        larger in 0..14_usize,
        blocks in vec(prop_oneof![8 => select(&COLOURS[..2]), 1 => select(&COLOURS[2..])], 49),
        comment in "cell=[0-5] wall=[0-2] margin=[0-2]",
        damage in vec(any::<(Index, u8)>(), 0..2),
    ) -> Vec<u8> {
        let width = |block: usize| [even, odd][block % 2] + usize::from(block == larger);
        let pixels = |blocks| (0..blocks).flat_map(|i| vec![i; width(i)]).collect::<Vec<_>>();
        let (rows, columns) = (pixels(rows), pixels(columns));
        let mut data = Vec::new();
        for row in &rows {
            data.extend(columns.iter().flat_map(|column| blocks[7 * row + column]));
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, columns.len() as u32, rows.len() as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.add_text_chunk("maze-runner".to_owned(), comment).unwrap();
        encoder.write_header().unwrap().write_image_data(&data).unwrap();
        for (index, byte) in damage {
            *index.get_mut(&mut file) = byte;
        }
        file
    }
}

/// In the handout's form, but with any number of starts and cheeses.
fn any_handout_file() -> impl Strategy<Value = String> {
    let cell = select(&["H", "H", "H", "H", "X", "X", "D"][..]);
    (1..6usize).prop_flat_map(move |side| {
        vec(cell.clone(), side * side).prop_map(move |cells| {
            let rows: Vec<String> = cells.chunks(side).map(|row| row.join(" ")).collect();
            format!("{side}\n{}\n", rows.join("\n"))
        })
    })
}

/// With `--format`, the reader does not look ahead, and so never calls the plain parser.
fn read_tolerantly(text: &str) -> Option<Maze> {
    let given = Overrides { format: Some(Format::Rat), ..Overrides::default() };
    read(text.as_bytes(), &given).ok().map(|file| file.maze)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_picture_is_read_or_refused_with_a_hint(bytes in any_png(), names_ends: bool) {
        let corner = names_ends.then_some(Where::At(Position { row: 0, column: 0 }));
        let given = Overrides { goals: Vec::from_iter(corner.clone()), start: corner, ..Overrides::default() };
        check_reading(&bytes, &given);
    }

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
    fn a_file_is_read_or_refused_with_a_hint(bytes in any_file(), given in any_overrides()) {
        check_reading(&bytes, &given);
    }
}
