//! SVG, PNG and GIF, decoded again and checked at known cells.

use std::fs::File;
use std::io::BufReader;

use crate::support::{Folder, golden, project_file};

type Rgb = [u8; 3];
const FLOOR: Rgb = [0xff, 0xff, 0xff];
const WALL: Rgb = [0x2b, 0x30, 0x3b];
const EXPLORED: Rgb = [0xb4, 0xde, 0xf7];
const DEAD_END: Rgb = [0x56, 0xb4, 0xe9];
const ROUTE: Rgb = [0xd5, 0x5e, 0x00];
const START: Rgb = [0x00, 0x72, 0xb2];
const GOAL: Rgb = [0xf0, 0xe4, 0x42];
const WALKER: Rgb = [0x00, 0x00, 0x00];

#[derive(Clone)]
struct Image {
    width: usize,
    /// Pixels to a cell.
    cell: usize,
    pixels: Vec<Rgb>,
}

impl Image {
    fn middle(&self, row: usize, column: usize) -> Rgb {
        self.at(row, column, 0.5, 0.5)
    }

    fn at(&self, row: usize, column: usize, down: f64, right: f64) -> Rgb {
        let pixel = |index: usize, share: f64| ((index as f64 + share) * self.cell as f64) as usize;
        self.pixels[pixel(row, down) * self.width + pixel(column, right)]
    }
}

fn png(folder: &Folder, name: &str, columns: usize) -> Image {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(folder.path(name)).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    Image { width, cell: width / columns, pixels: bytes.as_chunks().0.to_vec() }
}

struct Frame {
    /// What a viewer shows once this frame is laid over the earlier ones.
    shown: Image,
    opaque_pixels: usize,
    delay: u16,
}

fn gif(folder: &Folder, name: &str, columns: usize) -> impl Iterator<Item = Frame> + use<> {
    let mut decoder = gif::Decoder::new(File::open(folder.path(name)).unwrap()).unwrap();
    let palette: Vec<Rgb> = decoder.global_palette().unwrap().as_chunks().0.to_vec();
    let width = usize::from(decoder.width());
    let pixels = vec![[1, 2, 3]; width * usize::from(decoder.height())];
    let mut shown = Image { width, cell: width / columns, pixels };
    std::iter::from_fn(move || {
        let frame = decoder.read_next_frame().unwrap()?;
        let [left, top, frame_width] = [frame.left, frame.top, frame.width].map(usize::from);
        let opaque =
            frame.buffer.iter().enumerate().filter(|&(_, &pixel)| Some(pixel) != frame.transparent);
        for (index, &pixel) in opaque.clone() {
            let (y, x) = (top + index / frame_width, left + index % frame_width);
            shown.pixels[y * width + x] = palette[usize::from(pixel)];
        }
        Some(Frame { shown: shown.clone(), opaque_pixels: opaque.count(), delay: frame.delay })
    })
}

fn with_dead_end() -> Folder {
    Folder::new().with("maze.txt", golden("dead-end.txt"))
}

#[track_caller]
fn assert_shows_the_rat_backing_out(image: &Image) {
    assert_eq!([image.middle(0, 0), image.middle(4, 5)], [WALL, FLOOR]);
    assert_eq!([image.middle(6, 3), image.middle(1, 5)], [START, GOAL]);
    assert_eq!([image.middle(4, 1), image.middle(3, 2), image.middle(1, 3)], [ROUTE; 3]);
    assert_eq!([image.middle(1, 1), image.at(1, 1, 0.1, 0.1)], [DEAD_END, EXPLORED]);
    // An arrowhead on the way up from row 5 is wide below the border of the cells, not above it.
    assert_eq!([image.at(5, 1, 0.15, 0.3), image.at(4, 1, 0.85, 0.3)], [ROUTE, FLOOR]);
}

#[test]
fn a_png_shows_the_route_its_direction_and_the_dead_ends() {
    let folder = with_dead_end();
    folder.run("maze.txt -o run.PNG").exits(0).prints("Munch! Munch! Munch!\n");
    assert_shows_the_rat_backing_out(&png(&folder, "run.PNG", 7));
}

#[test]
fn a_png_shows_where_a_failed_run_ended() {
    let folder = with_dead_end();
    folder.run("maze.txt -s strict-rat -o run.png").exits(1);
    let image = png(&folder, "run.png", 7);
    assert_eq!([image.at(1, 1, 0.5, 0.25), image.middle(1, 3)], [WALKER, FLOOR]);
}

#[test]
fn a_png_shows_what_a_search_visited() {
    let folder = with_dead_end();
    folder.run("maze.txt -s bfs -o run.png --json").shows(r#""steps":11"#);
    let image = png(&folder, "run.png", 7);
    assert_eq!([image.middle(4, 5), image.middle(4, 1)], [EXPLORED, ROUTE]);
}

#[test]
fn convert_draws_the_maze_unsolved() {
    let folder = with_dead_end();
    folder.run("convert maze.txt -o maze.png").exits(0).prints("");
    let image = png(&folder, "maze.png", 7);
    assert_eq!([image.middle(6, 3), image.middle(1, 5), image.middle(4, 1)], [START, GOAL, FLOOR]);
    folder.run("convert maze.txt -o maze.svg").exits(0);
    assert!(
        folder.read("maze.svg").contains(r#"id="walls""#)
            && !folder.read("maze.svg").contains("route")
    );
    folder.run("convert maze.txt -o maze.gif").refuses("name a .svg or .png file");
}

#[test]
fn a_small_gif_has_a_frame_for_each_step_with_only_what_changed() {
    let folder = with_dead_end();
    folder.run("maze.txt -o run.gif").exits(0);
    let frames: Vec<Frame> = gif(&folder, "run.gif", 7).collect();
    let [first, between @ .., last] = &frames[..] else { panic!("too few frames") };
    assert_eq!(frames.len(), 1 + 15);
    assert_eq!([first.shown.middle(6, 3), first.shown.middle(5, 3)], [WALKER, FLOOR]);
    assert_eq!([frames[7].shown.middle(1, 1), frames[7].shown.middle(2, 1)], [WALKER, ROUTE]);
    assert_shows_the_rat_backing_out(&last.shown);
    let two_cells = 2 * first.shown.cell.pow(2);
    assert!(
        between
            .iter()
            .all(|frame| frame.opaque_pixels <= two_cells && 10 * frame.delay < last.delay)
    );
}

#[test]
fn a_long_gif_groups_its_steps() {
    let folder = Folder::new().with("strip.txt", "1 2000 0 0 east 0 1999\n\n");
    folder.run("strip.txt -o run.gif").exits(0);
    assert_eq!(gif(&folder, "run.gif", 2000).count(), 1 + 300);
}

#[test]
fn a_maze_too_wide_for_a_gif_is_refused_and_fits_a_png() {
    let folder = Folder::new().with("strip.txt", "1 70000 0 0 east 0 69999\n\n");
    folder.run("strip.txt -o run.gif").refuses("65,535").warns(".png");
    assert_eq!(folder.names(""), ["strip.txt"]);
    folder.run("strip.txt -o run.png").exits(0);
    assert_eq!(png(&folder, "run.png", 70_000).width, 70_000);
}

#[cfg(unix)]
#[test]
fn an_svg_merges_runs_and_keeps_the_files_name_as_text() {
    let folder = Folder::new().with("a<b&c.txt", project_file("mazes/maze3.txt"));
    folder.run("'a<b&c.txt' -o run.svg").exits(0);
    let text = folder.read("run.svg");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let title = svg.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), Some("a<b&c.txt, by rat: Munch! Munch! Munch!"));
    let path = |id| {
        let group = svg.descendants().find(|node| node.attribute("id") == Some(id)).unwrap();
        group.first_element_child().unwrap().attribute("d").unwrap()
    };
    assert!(path("walls").starts_with("M0 0h7v1h-7zM0 1h1v1h-1zM6 1h1v1h-1z"));
    assert_eq!(path("route"), "M1.5 1.5h4M1.5 3.5h2M1.5 1.5v2M3.5 3.5v3M5.5 1.5v3");
}
