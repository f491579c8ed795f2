//! SVG, PNG and GIF, decoded again and checked at known cells.

mod image;
mod race;
mod slides;
mod teaching;
mod terrain;

#[cfg(unix)]
use crate::support::project_file;
use crate::support::{Folder, golden};
use image::*;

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
    assert_eq!(image.middle(4, 1), ROUTE);
    let lightness = |row, column| image.at(row, column, 0.1, 0.1)[0];
    assert!(FLOOR[0] > lightness(5, 3) && lightness(5, 3) > lightness(4, 1));
    assert!(lightness(4, 1) > lightness(1, 3), "a later visit is darker");
}

#[test]
fn a_png_shows_the_frontier_and_the_current_cell() {
    let folder = Folder::new().with("maze.txt", "#######\n#..S.E#\n#######\n");
    folder.run("maze.txt -s astar -o run.png").exits(0);
    let image = png(&folder, "run.png", 7);
    assert_eq!([image.middle(1, 1), image.middle(1, 2)], [FLOOR, FRONTIER]);
    assert_eq!([image.middle(1, 5), image.at(0, 5, 0.87, 0.5)], [GOAL, WALL], "no ring on a goal");

    let folder = Folder::new().with("maze.txt", "#######\n#S..#E#\n#######\n");
    folder.run("maze.txt -s astar -o run.png").exits(1);
    assert_eq!(png(&folder, "run.png", 7).at(1, 3, 0.5, 0.1), WALKER, "the last cell's ring");
}

#[test]
fn a_run_has_a_caption_and_a_margin_and_an_unsolved_maze_has_no_caption() {
    // The start and the goal are in corners, and their markers are far larger than their cells.
    let folder = Folder::new().with("maze.txt", "1 300 0 0 east 0 299\n\n");
    folder.run("maze.txt -s bfs -o run.png").exits(0);
    let image = png(&folder, "run.png", 300);
    assert!(image.has_a_white_edge() && image.count(START) > 400 && image.count(GOAL) > 200);
    folder.run("maze.txt -s bfs -o run.svg").exits(0);
    assert_eq!(
        texts(&folder, "run.svg")[..2],
        ["Breadth-first: reached", "299 steps, 300 visited"]
    );
    folder.run("convert maze.txt -o maze.svg").exits(0);
    assert!(texts(&folder, "maze.svg").is_empty());
}

#[test]
fn no_marker_hides_a_wall_of_an_unsolved_maze() {
    let folder = Folder::new();
    folder.run("generate --size 101 --to text --seed 1 -o maze.txt").exits(0);
    folder.run("convert maze.txt -o maze.png").exits(0);
    let image = png(&folder, "maze.png", 101);
    let walls = folder.read("maze.txt").matches('#').count();
    assert_eq!(image.count(WALL), walls * image.cell.pow(2));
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
    // Two cells, and the counts in the caption.
    let most = 4 * first.shown.cell.pow(2);
    assert!(
        between.iter().all(|frame| frame.opaque_pixels <= most && 10 * frame.delay < last.delay)
    );
}

#[test]
fn a_gif_shows_a_search_as_it_spreads() {
    let folder = Folder::new().with("maze.txt", "#######\n#..S.E#\n#######\n");
    folder.run("maze.txt -s bfs -o run.gif").exits(0);
    let image = gif(&folder, "run.gif", 7).nth(2).unwrap().shown;
    assert_eq!([image.middle(1, 1), image.middle(1, 4)], [FRONTIER; 2]);
    assert_eq!(image.at(1, 2, 0.5, 0.1), WALKER, "the current cell's ring");
}

#[test]
fn many_goals_are_each_drawn_inside_their_cells() {
    let folder = Folder::new().with("maze.txt", "############\n#SEEEEEEEEE#\n############\n");
    folder.run("maze.txt -o run.gif").exits(0);
    let image = gif(&folder, "run.gif", 12).last().unwrap().shown;
    assert!((2..11).all(|column| image.middle(1, column) == GOAL));
}

#[test]
fn a_long_gif_groups_its_steps() {
    let folder = Folder::new().with("strip.txt", "1 400 0 0 east 0 399\n\n");
    folder.run("strip.txt -o run.gif").exits(0);
    assert_eq!(frame_count(&folder, "run.gif"), 1 + 300);
}

#[test]
fn a_maze_too_wide_for_a_gif_is_refused_and_fits_a_png() {
    let folder = Folder::new().with("strip.txt", "1 70000 0 0 east 0 69999\n\n");
    folder.run("strip.txt -o run.gif").refuses("65,535").warns(".png");
    assert_eq!(folder.names(""), ["strip.txt"]);
    folder.run("convert strip.txt -o maze.png").exits(0);
    assert_eq!(png(&folder, "maze.png", 70_000).width, 70_000);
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
