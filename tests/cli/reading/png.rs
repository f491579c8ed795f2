//! Reading PNG pictures.

use std::fs;

use png::{BitDepth, ColorType};
use proptest::prelude::*;

use super::rooms::any_grid_of_rooms;
use super::takes;
use crate::support::grid::any_grid;
use crate::support::{Folder, piped, seeded};

/// Two by three rooms. From gap to gap it is 12 steps as cells, and 5 as rooms.
const MAZE: [&str; 5] = ["# #####", "# #   #", "# # # #", "#   # #", "##### #"];

/// Each row and column of `MAZE` is `wall` or `passage` pixels wide in turn. `true` is dark.
fn draw(wall: usize, passage: usize, margin: usize) -> Vec<Vec<bool>> {
    let cell_of_each_pixel = |cells: usize| -> Vec<Option<usize>> {
        let inside =
            (0..cells).flat_map(|i| vec![Some(i); if i % 2 == 0 { wall } else { passage }]);
        [vec![None; margin], inside.collect(), vec![None; margin]].concat()
    };
    let is_wall = |(row, column): (usize, usize)| MAZE[row].as_bytes()[column] == b'#';
    let row = |row: Option<usize>| {
        cell_of_each_pixel(7)
            .into_iter()
            .map(|column| row.zip(column).is_some_and(is_wall))
            .collect()
    };
    cell_of_each_pixel(5).into_iter().map(row).collect()
}

fn encode(width: usize, colour: ColorType, depth: BitDepth, rows: &[Vec<u8>]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, rows.len() as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[250, 240, 200, 0, 0, 90][..]);
    }
    encoder.write_header().unwrap().write_image_data(&rows.concat()).unwrap();
    file
}

fn grey(rows: &[Vec<u8>]) -> Vec<u8> {
    encode(rows[0].len(), ColorType::Grayscale, BitDepth::Eight, rows)
}

fn shades(picture: &[Vec<bool>]) -> Vec<Vec<u8>> {
    picture.iter().map(|row| row.iter().map(|&dark| if dark { 0 } else { 255 }).collect()).collect()
}

#[test]
fn even_widths_are_cells_and_thin_walls_are_rooms() {
    for margin in [0, 1, 13] {
        for width in [1, 2, 7] {
            let ran = takes(12, "", grey(&shades(&draw(width, width, margin)))).warns_of_nothing();
            assert_eq!(ran.json()["format"], "png");
        }
        for (wall, passage) in [(1, 2), (1, 20), (2, 14), (5, 6)] {
            takes(5, "", grey(&shades(&draw(wall, passage, margin))));
        }
    }
}

#[test]
fn every_colour_type() {
    let picture = draw(3, 3, 2);
    let kinds: [(ColorType, BitDepth, [&[u8]; 2]); 6] = [
        (ColorType::Grayscale, BitDepth::Sixteen, [&[255, 255], &[120, 0]]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, [&[0, 0], &[0, 255]]),
        (ColorType::Rgb, BitDepth::Eight, [&[200, 255, 200], &[90, 20, 20]]),
        (ColorType::Rgb, BitDepth::Sixteen, [&[255; 6], &[0; 6]]),
        (ColorType::Rgba, BitDepth::Eight, [&[0, 0, 0, 0], &[0, 0, 0, 255]]),
        (ColorType::Indexed, BitDepth::Eight, [&[0], &[1]]),
    ];
    for (colour, depth, pixels) in kinds {
        let bytes = |row: &Vec<bool>| {
            row.iter().flat_map(|&dark| pixels[usize::from(dark)]).copied().collect()
        };
        takes(12, "", encode(25, colour, depth, &picture.iter().map(bytes).collect::<Vec<_>>()));
    }
    let bits =
        |row: &Vec<bool>| vec![row.iter().fold(0, |byte, &dark| byte << 1 | u8::from(!dark)) << 1];
    let rows: Vec<Vec<u8>> = draw(1, 1, 0).iter().map(bits).collect();
    takes(12, "", encode(7, ColorType::Grayscale, BitDepth::One, &rows));
}

#[test]
fn the_report_is_text() {
    piped("-", grey(&shades(&draw(2, 2, 0))))
        .shows("#S#####\n#*#***#\n#*#*#*#\n#***#*#\n#####E#\n");
    piped("-", grey(&shades(&draw(1, 9, 0))))
        .shows("| S | *   * |\n+   +   +   +\n| *   * | E |\n");
}

#[test]
fn options_name_the_ends_in_cells() {
    let picture = grey(&shades(&draw(4, 4, 3)));
    takes(2, "--start 1,1 --goal 3,1", &picture);
    piped("- --start 0,0", &picture).refuses("in a wall");
    piped("- --wall X", &picture).refuses("no lines or symbols");
}

#[test]
fn what_is_no_clean_maze_is_refused_by_name() {
    let picture = |shade: fn(usize, usize) -> usize| {
        grey(&(0..90).map(|y| (0..90).map(|x| shade(x, y) as u8).collect()).collect::<Vec<_>>())
    };
    piped("-", picture(|x, y| x * 2 + y / 2)).refuses("photograph");
    piped("-", picture(|_, _| 255)).refuses("all one shade");
    let rings = picture(|x, y| {
        if (x.abs_diff(45).pow(2) + y.abs_diff(45).pow(2)).isqrt() % 9 < 2 { 0 } else { 255 }
    });
    piped("-", rings).refuses("no regular grid");

    // The start's colour, but none of the walls': a run that is drawn with pale walls.
    let start_and_goal =
        [vec![0x00, 0x72, 0xb2, 0x9a, 0x9f, 0xa8], vec![0xf0, 0xe4, 0x42, 255, 255, 255]];
    piped("-", encode(2, ColorType::Rgb, BitDepth::Eight, &start_and_goal))
        .refuses("no regular grid");

    let mut marked = shades(&draw(1, 1, 0));
    marked[3][2] = 80;
    piped("-", grey(&marked)).refuses("at row 3 column 2 the picture has a dark colour");
    let whole = grey(&shades(&draw(5, 5, 0)));
    piped("-", &whole[..whole.len() / 2]).refuses("damaged or cut short");
}

/// As a program that repeats or drops pixels would resize it.
fn resized<T: Copy>(picture: &[Vec<T>], percent: usize) -> Vec<Vec<T>> {
    let sources = |length: usize| (0..length * percent / 100).map(move |i| i * 100 / percent);
    let row = |row: &Vec<T>| sources(row.len()).map(|column| row[column]).collect();
    sources(picture.len()).map(|index| row(&picture[index])).collect()
}

fn coloured(picture: &[Vec<[u8; 3]>]) -> Vec<u8> {
    let rows: Vec<Vec<u8>> = picture.iter().map(|row| row.concat()).collect();
    encode(picture[0].len(), ColorType::Rgb, BitDepth::Eight, &rows)
}

/// Each character is a square of that many pixels, whose first `line` rows and columns are black.
fn tiles(rows: &[&str], side: usize, line: usize) -> Vec<Vec<[u8; 3]>> {
    let colour = |y: usize, x: usize| match rows[y / side].as_bytes()[x / side] {
        _ if y % side < line || x % side < line => [0; 3],
        b'#' => [40; 3],
        b'R' => [255, 0, 0],
        b'G' => [0, 171, 28],
        b'o' => [212, 97, 85],
        b'b' => [0, 0, 255],
        _ => [237, 240, 252],
    };
    let row = |y| (0..rows[0].len() * side).map(|x| colour(y, x)).collect();
    (0..rows.len() * side).map(row).collect()
}

#[test]
fn red_and_green_are_the_ends_and_lines_between_tiles_are_no_walls() {
    let maze = ["##G# ", "#  # ", "# ## ", "#oo  ", "##R##"];
    for (side, line, percent) in [(1, 0, 100), (9, 0, 100), (20, 2, 100), (20, 3, 137)] {
        let ran = takes(6, "", coloured(&resized(&tiles(&maze, side, line), percent)));
        assert_eq!(ran.warns("took red for the start").json()["start"]["row"], 4);
    }
    takes(7, "", coloured(&tiles(&["R    ", " ### ", "   # ", "    G"], 5, 0)));
    let with_blue_route = maze.map(|row| row.replace('o', "b"));
    let with_blue_route: Vec<&str> = with_blue_route.iter().map(String::as_str).collect();
    piped("-", coloured(&tiles(&with_blue_route, 9, 0))).refuses("not the walls'");
}

#[test]
fn the_side_of_the_picture_may_be_the_outer_wall() {
    let colour = |&dark: &bool| if dark { [0; 3] } else { [255; 3] };
    let inside = |row: &Vec<bool>| row[4..row.len() - 4].iter().map(colour).collect();
    let picture = draw(4, 16, 0);
    let mut picture: Vec<Vec<[u8; 3]>> = picture[4..picture.len() - 4].iter().map(inside).collect();
    (picture[5][5], picture[30][50]) = ([255, 0, 0], [0, 255, 0]);
    takes(5, "", coloured(&picture));
}

#[test]
fn a_picture_may_have_been_resized() {
    for percent in [73, 118, 137, 191] {
        takes(12, "", grey(&shades(&resized(&draw(9, 9, 4), percent))));
        takes(5, "", grey(&shades(&resized(&draw(3, 17, 4), percent))));
    }
}

#[test]
fn a_wall_that_resizing_has_faded_is_not_taken_for_an_opening() {
    let mut picture = shades(&resized(&draw(2, 18, 0), 118));
    for row in &mut picture[3..22] {
        row[20..30].iter_mut().for_each(|value| *value = (*value).max(150));
    }
    piped("-", grey(&picture)).refuses("no regular grid");
}

#[test]
fn neighbouring_gaps_are_one() {
    takes(4, "", coloured(&tiles(&["#   ###", "#     #", "###   #"], 4, 0))).warns("a wide gap");
}

#[test]
fn light_walls_are_read_with_a_note_or_refused() {
    let negative = |picture: Vec<Vec<bool>>| {
        let rows = shades(&picture).into_iter();
        grey(&rows.map(|row| row.into_iter().map(|value| !value).collect()).collect::<Vec<_>>())
    };
    for margin in [0, 7] {
        takes(5, "", negative(draw(2, 18, margin))).warns("took the light colour for wall");
        takes(12, "", negative(draw(5, 5, margin))).warns("took the light colour for wall");
    }
    let closed = ["       ", " ##### ", "     # ", " ##### ", "       "];
    piped("-", coloured(&tiles(&closed, 5, 0))).exits(2);
}

#[test]
fn too_many_pixels_are_refused_before_any_is_decoded() {
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 20_001, 20_000).write_header().unwrap());
    piped("-", header).refuses("400,000,000");
}

/// The file and its picture have the same walls, start and goals.
#[track_caller]
fn assert_reads_back(file: &str, options: &str) {
    let folder = Folder::new().with("maze.txt", file);
    folder.run(&format!("convert maze.txt -o maze.png {options}")).exits(0);
    let picture = fs::read(folder.path("maze.png")).unwrap();
    let [of_text, of_picture] =
        [(file.as_bytes(), options), (&picture, "")].map(|(bytes, options)| {
            let checked = piped(&format!("check - --json {options}"), bytes).json();
            let first_goal =
                format!("--goal {},{}", checked["goals"][0]["row"], checked["goals"][0]["column"]);
            let walls = piped(&format!("convert - --to mouse --heading north {first_goal}"), bytes);
            (checked["goals"].clone(), walls.exits(0).stdout)
        });
    assert_eq!(of_text, of_picture);
}

#[test]
fn our_own_large_pictures_read_back() {
    for (format, size) in [
        ("text", "5x101"),
        ("mouse", "7x300"),
        ("text", "682x5"),
        ("rooms", "3x150"),
        ("rooms", "700x2"),
    ] {
        assert_reads_back(
            &piped(&format!("generate --to {format} --size {size} --seed 1"), "").stdout,
            "",
        );
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn our_own_grids_read_back(grid in any_grid(3)) {
        assert_reads_back(&grid.mouse_file(), &grid.goal_options());
    }

    #[test]
    fn our_own_rooms_read_back(grid in any_grid_of_rooms()) {
        assert_reads_back(&piped("convert - --to rooms", grid.mouse_file()).stdout, "");
    }
}
