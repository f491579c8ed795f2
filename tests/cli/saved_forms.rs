//! However a lab's file was saved, it gives the clean file's result.

use crate::support::{golden, piped, project_file};

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

/// The forms that hold for every format, by name.
pub fn saved_forms(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = clean.replace('\n', "\r\n");
    let latin_spaces = clean.bytes().map(|byte| if byte == b' ' { 0xa0 } else { byte });
    vec![
        ("CRLF", crlf.clone().into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("mixed line ends", clean.replacen('\n', "\r\n", 2).into()),
        ("no final newline", clean.trim_end_matches('\n').into()),
        ("byte-order mark", format!("\u{feff}{clean}").into()),
        ("UTF-16LE", utf16(&crlf, u16::to_le_bytes)),
        ("UTF-16BE", utf16(clean, u16::to_be_bytes)),
        ("no-break spaces", clean.replace(' ', "\u{a0}").into()),
        ("Latin-1 no-break spaces", latin_spaces.collect()),
        ("empty lines", format!("\n \n\n{clean}\n\t\n\n").into()),
        ("trailing spaces", clean.replace('\n', "   \n").into()),
        ("Ctrl-Z", format!("{crlf}\x1a").into()),
        ("Ctrl-Z on the last row", format!("{}\x1a", clean.trim_end_matches('\n')).into()),
        ("title", format!("Lab 3: the hard maze\n\n{clean}").into()),
        ("title that opens with a number", format!("2024 exam, maze two\n{clean}").into()),
        ("title that is mostly digits", format!("# Made 2001-10-01 at 10-10\n{clean}").into()),
        ("remark", format!("{clean}\nDue on Friday.\nHave fun!\n").into()),
        ("code fence", format!("```text\n{clean}```\n").into()),
    ]
}

#[track_caller]
fn assert_all_give(answer: &str, forms: Vec<(&str, Vec<u8>)>) {
    for (name, bytes) in forms {
        let ran = piped("-", bytes);
        assert_eq!(ran.stdout, answer, "{name}: {}", ran.stderr);
    }
}

fn wrapped(words: &[&str], per_line: usize) -> Vec<u8> {
    words.chunks(per_line).map(|line| line.join(" ") + "\n").collect::<String>().into()
}

#[test]
fn every_text_file() {
    assert_all_give(&golden("maze1.out"), saved_forms(&project_file("mazes/maze1.txt")));
    assert_all_give(
        &golden("mouse-small.out"),
        saved_forms(&project_file("mazes/mouse-small.txt")),
    );
}

#[test]
fn a_skipped_title_or_remark_gets_a_note() {
    for maze in ["mazes/maze1.txt", "mazes/mouse-small.txt"] {
        let ran = piped("-", format!("Week four\n{}Good luck\n", project_file(maze))).exits(0);
        let ran = ran.warns("note: <stdin>:1: skipped a title above the maze: `Week four`");
        ran.warns("skipped a remark below the maze: `Good luck`");
    }
}

#[test]
fn rat_files() {
    let clean = project_file("mazes/maze1.txt");
    let rows = clean.strip_prefix("8\n").unwrap();
    let words: Vec<&str> = clean.split_whitespace().collect();
    let forms = vec![
        ("lower case", clean.to_lowercase().into()),
        ("tabs", clean.replace(' ', "\t").into()),
        ("commas", clean.replace(' ', ", ").replace('\n', ",\n").into()),
        ("quoted", format!("\"{}\"", clean.replace(' ', "\",\"").replace('\n', "\"\n\"")).into()),
        ("semicolons", clean.replace(' ', ";").into()),
        ("nothing between cells", clean.replace(' ', "").into()),
        ("indented", clean.replace('\n', "\n    ").into()),
        ("double spaced", clean.replace('\n', "\n\n").into()),
        ("one line", wrapped(&words, 100)),
        ("one word", words.concat().into()),
        ("a cell a line", wrapped(&words, 1)),
        ("wrapped", wrapped(&words, 23)),
        ("wrapped onto eight lines", [b"8\n".to_vec(), wrapped(&words[1..], 9)].concat()),
        ("wrapped with the size onto eight lines", wrapped(&words, 9)),
        ("no size", rows.into()),
        ("no size, one line", wrapped(&words[1..], 100)),
        ("no size, wrapped", wrapped(&words[1..], 23)),
        ("no size, wrapped evenly", wrapped(&words[1..], 16)),
        ("no size, wrapped narrowly", wrapped(&words[1..], 4)),
        ("two numbers", format!("8 8\n{rows}").into()),
        ("the answer pasted below", format!("{clean}\n{}", golden("maze1.out")).into()),
    ];
    assert_all_give(&golden("maze1.out"), forms);
}

#[test]
fn rat_rectangles() {
    let rows = "H H H H H\nH X X D H\nH X H H H\n";
    let forms = vec![
        ("rows first", format!("3 5\n{rows}").into()),
        ("columns first", format!("5 3\n{rows}").into()),
        ("one line", format!("3 5 {}", rows.replace('\n', " ")).into()),
        ("no size", rows.into()),
    ];
    assert_all_give("Munch! Munch! Munch!\n\nMaze:\nH H H H H\nH * * & H\nH * H H H\n", forms);
}

#[test]
fn a_rat_maze_on_one_very_long_line() {
    // Cells padded with no-break spaces, so that the line is read in pieces that split a character.
    let padding = "\u{a0}".repeat(70_000);
    let maze = project_file("mazes/maze1.txt").replace(['\n', ' '], &padding);
    piped("-", maze).exits(0).prints(&golden("maze1.out"));
}

#[test]
fn mouse_files() {
    let clean = project_file("mazes/mouse-small.txt");
    let (header, rows) = clean.split_once('\n').unwrap();
    let forms = vec![
        ("header over lines", format!("5 7\n3 3\n\neast\n0 1\n{rows}").into()),
        ("heading in capitals", clean.replace("east", "EAST").into()),
        ("anything else is floor", format!("{header}\n{}", rows.replace(' ', "é")).into()),
        ("a banner", format!("#### Mouse maze ####\n{clean}").into()),
    ];
    assert_all_give(&golden("mouse-small.out"), forms);
}

#[test]
fn short_and_empty_mouse_rows_are_padded() {
    piped("- -s bfs", "3 4 0 3 south 2 3\n#\n\n##\n").exits(0).shows("Maze:\n#  .\n   .\n## .\n");
}
