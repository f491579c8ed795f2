//! Whether a picture can be read from the back of a room, and the notes that say what it shows.

use super::image::{WALKER, png};
use crate::support::{Folder, project_file};

const TOO_SMALL: &str = "too small to read from the back of a room";

fn with_corridor() -> Folder {
    Folder::new().with("maze.txt", "#######\n#..S.E#\n#######\n")
}

#[test]
fn a_note_says_which_step_of_how_many_the_picture_shows() {
    // Breadth-first search visits all five cells, and then walks two steps. A* visits three, and the
    // rat goes to the left and back before it goes to the right.
    let folder = with_corridor();
    let ran = folder.run("maze.txt -s bfs --step 2 -o run.svg");
    ran.prints("Reached the goal in 2 steps.\n").warns("note: the picture shows step 2 of 7;");
    folder.run("maze.txt -s bfs --step 99 -o run.svg").warns("step 7 of 7;");
    folder.run("maze.txt -s bfs -o run.svg").warns_of_nothing();
    folder
        .run("compare maze.txt -s bfs,astar,rat --step 4 -o race.svg")
        .warns("step 4 of 5 for bfs, step 3 of 3 for astar and step 4 of 6 for rat;");
}

#[test]
fn a_note_lists_the_panels_if_the_table_has_more_rows() {
    let folder = with_corridor();
    folder.run("compare maze.txt -o race.svg").warns("only dfs, bfs, greedy and astar").warns("-s");
    folder.run("compare maze.txt -s bfs,rat -o race.svg").warns_of_nothing();
    folder.run("compare maze.txt -o table.txt").warns_of_nothing();
}

#[test]
fn a_note_warns_of_small_numbers_and_its_cure_works() {
    let room = project_file("docs/race.txt");
    let folder =
        Folder::new().with("swamp.txt", room.replace("#....", "#.~~.")).with("room.txt", room);
    for maze in ["room.txt", "swamp.txt --cost '~=5'"] {
        let command = format!("compare {maze} --labels g -o race.svg");
        folder.run(&command).exits(0).warns(TOO_SMALL).warns("fewer panels");
        folder.run(&format!("{command} -s astar")).exits(0).warns_of_nothing();
    }
    let folder = folder.with("tall.txt", format!("#S#\n{}#E#\n", "#~#\n".repeat(24)));
    let command = "tall.txt --wall '#' --labels g -o run.svg";
    folder.run(&format!("{command} --cost '~=2'")).warns(TOO_SMALL).warns("one number");
    assert!(!folder.run(command).exits(0).stderr.contains(TOO_SMALL));
}

#[test]
fn labelled_panels_are_arranged_for_a_wide_screen() {
    // Four square panels have larger cells in one row than in two, since each row needs captions.
    let folder = Folder::new();
    let shape = |panels: &str| {
        folder.run(&format!("compare maze1.txt -s {panels} --labels g -o race.svg")).exits(0);
        let text = folder.read("race.svg");
        let svg = roxmltree::Document::parse(&text).unwrap();
        let side = |name| svg.root_element().attribute(name).unwrap().parse::<f64>().unwrap();
        (side("width") / side("height")).round()
    };
    assert_eq!(shape("dfs,bfs,greedy,astar"), 3.0);
    assert_eq!(shape("rat,dfs,bfs,greedy,dijkstra,astar"), 1.0);
}

#[test]
fn neither_the_walker_nor_its_cross_hides_a_label() {
    let folder = with_corridor();
    // The rat's third cell is the last on the left, and the strict rat is stuck there.
    for options in ["-s rat --step 2", "-s strict-rat"] {
        folder.run(&format!("maze.txt {options} --labels order -o run.png"));
        let image = png(&folder, "run.png", 7);
        let points = (25..75).flat_map(|down| (25..70).map(move |right| (down, right)));
        let mut middle = points.map(|(y, x)| image.at(1, 1, y as f64 / 100.0, x as f64 / 100.0));
        assert!(!middle.any(|pixel| pixel == WALKER), "{options}");
        assert_eq!(image.at(1, 1, 0.5, 0.0), WALKER, "the frame");
    }
}
