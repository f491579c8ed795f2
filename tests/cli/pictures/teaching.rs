//! `--grid`, `--labels`, `--step` and `--speed`, and the answer key for a pencil. `rules.rs` checks
//! the labels' values on random mazes.

use super::image::{FLOOR, FRONTIER, ROUTE, WALKER, frame_count, gif, png, texts};
use crate::support::Folder;

const GRID_LINE: [u8; 3] = [0x8a, 0x8f, 0x99];

fn with_corridor() -> Folder {
    Folder::new().with("maze.txt", "#######\n#..S.E#\n#######\n")
}

#[test]
fn the_grid_has_lines_and_numbers_and_its_maze_can_be_read_back() {
    let folder = with_corridor();
    let numbers = ["0", "1", "2", "0", "1", "2", "3", "4", "5", "6"];
    for command in ["convert maze.txt", "run maze.txt", "compare maze.txt"] {
        folder.run(&format!("{command} --grid -o grid.svg")).exits(0);
        assert_eq!(texts(&folder, "grid.svg")[..10], numbers);
    }
    folder.run("convert maze.txt --grid -o grid.png").exits(0);
    let image = png(&folder, "grid.png", 7);
    assert_eq!([image.at(1, 2, 0.5, 0.0), image.at(1, 2, 0.5, 0.1)], [GRID_LINE, FLOOR]);
    folder.run("convert grid.png --to text").prints("#######\n#  S E#\n#######\n");

    let rooms = folder.run("generate --to rooms --size 3 --seed 1").stdout;
    folder.run("generate --to rooms --size 3 --seed 1 --grid -o rooms.png").exits(0);
    folder.run("convert rooms.png --to rooms").prints(&rooms);
}

#[test]
fn small_cells_are_numbered_at_round_intervals() {
    let folder = Folder::new().with("maze.txt", "1 300 0 0 east 0 299\n\n");
    folder.run("convert maze.txt --grid -o grid.svg").exits(0);
    assert_eq!(texts(&folder, "grid.svg")[..4], ["0", "0", "10", "20"]);
}

#[test]
fn a_walker_is_labelled_in_the_order_in_which_it_first_entered_each_cell() {
    let folder = with_corridor();
    folder.run("maze.txt -s rat --labels order -o run.svg").exits(0);
    assert_eq!(texts(&folder, "run.svg")[..6], ["3", "2", "1", "4", "5", "Rat: reached"]);
}

#[test]
fn in_a_race_only_the_searches_that_have_the_number_are_labelled() {
    let folder = with_corridor();
    folder.run("compare maze.txt -s bfs,astar --labels f -o race.svg").exits(0);
    let texts = texts(&folder, "race.svg");
    assert_eq!(texts[0], "Breadth-first: reached");
    assert_eq!(texts[2..7], ["4", "2", "2", "2", "A*: reached"]);
    assert_eq!(texts.last().unwrap(), "f = g + h");
}

#[test]
fn a_step_shows_the_frontier_as_it_then_was() {
    let folder = with_corridor();
    folder.run("maze.txt -s bfs --step 2 -o run.png").exits(0);
    let image = png(&folder, "run.png", 7);
    assert_eq!([image.middle(1, 1), image.middle(1, 4)], [FRONTIER; 2]);
    assert_eq!(image.at(1, 2, 0.5, 0.1), WALKER, "the current cell's ring");
    assert_eq!(image.count(ROUTE), 0);

    folder.run("compare maze.txt -s bfs,astar,rat --step 3 -o race.svg").exits(0);
    let texts = texts(&folder, "race.svg");
    assert_eq!(texts[..3], ["Breadth-first", "3 visited", "A*: reached"]);
    assert_eq!(texts[4..6], ["Rat", "3 steps, 3 visited"]);
    assert!(texts.contains(&"current".into()) && texts.contains(&"walker".into()));
}

#[test]
fn a_labelled_gif_has_in_each_frame_the_maze_of_that_step() {
    let folder = Folder::new().with("maze.txt", "#####\n#S5E#\n#...#\n#####\n");
    let command = "maze.txt --cost digits --labels g";
    folder.run(&format!("{command} -o run.gif")).exits(0);
    for (step, frame) in gif(&folder, "run.gif", 5).enumerate().step_by(3) {
        folder.run(&format!("{command} --step {step} -o run.png")).exits(0);
        let still = png(&folder, "run.png", 5);
        let height = still.top + 4 * still.cell;
        assert!(still.rows().take(height).eq(frame.shown.rows().take(height)), "step {step}");
    }
}

/// So many digits use up the codes of the GIF's compression, which then has to start again.
#[test]
fn a_gif_full_of_labels_ends_with_the_still_picture() {
    let folder = Folder::new().with("maze.txt", format!("12 12 0 0 east 11 11{}", "\n".repeat(13)));
    for name in ["run.gif --speed 1000000", "run.png"] {
        folder.run(&format!("maze.txt -s bfs --labels order -o {name}")).exits(0);
    }
    let (last, still) =
        (gif(&folder, "run.gif", 12).last().unwrap().shown, png(&folder, "run.png", 12));
    // Below these rows the keys differ, since only the GIF has a current cell and a walker.
    assert!(last.rows().take(800).eq(still.rows().take(800)));
}

#[test]
fn a_visit_to_the_bottom_row_leaves_the_key_whole() {
    let folder = Folder::new().with("maze.txt", "######\n#S..E#\n");
    folder.run("maze.txt --labels g -o run.gif").exits(0);
    let frames = Vec::from_iter(gif(&folder, "run.gif", 6).map(|frame| frame.shown));
    let [first, .., last] = &frames[..] else { panic!("too few frames") };
    let bottom = first.top + 2 * first.cell;
    assert!(first.rows().skip(bottom).eq(last.rows().skip(bottom)));
}

#[test]
fn a_gif_goes_at_the_chosen_speed() {
    let folder = with_corridor().with("strip.txt", "1 310 0 0 east 0 309\n\n");
    let delays = |speed| {
        folder.run(&format!("maze.txt -s rat --speed {speed} -o run.gif")).exits(0);
        Vec::from_iter(gif(&folder, "run.gif", 7).map(|frame| frame.delay))
    };
    assert_eq!(delays("0.5"), [200, 200, 200, 200, 200, 200, 400]);
    assert_eq!(delays("3"), [70, 34, 33, 33, 34, 33, 400]);
    assert_eq!(delays("100"), [70, 2, 2, 400], "two steps to a frame");
    folder.run("strip.txt --speed 5 -o run.gif").exits(0);
    assert_eq!(frame_count(&folder, "run.gif"), 1 + 309, "more than a GIF usually has");
}

#[test]
fn an_option_that_would_do_nothing_is_refused() {
    let folder = with_corridor().with("strip.txt", "1 300 0 0 east 0 299\n\n");
    let folder = folder.with("shorter.txt", "1 100 0 0 east 0 99\n\n");
    let refusals = [
        ("maze.txt --grid", "--grid is for a picture"),
        ("convert maze.txt --to text --grid", "--grid is for a picture"),
        ("generate --grid", "--grid is for a picture"),
        ("generate --grid --dir set", "--pictures svg"),
        ("compare maze.txt --labels g -o table.txt", "--labels is for a picture"),
        ("maze.txt --step 1 -o run.gif", "a still picture"),
        ("maze.txt --speed 2 -o run.png", "--speed is for an animation"),
        ("maze.txt --speed nan -o run.gif", "from 0.1"),
        ("maze.txt --labels h -o run.png", "--labels h means nothing to bfs"),
        ("maze.txt -s rat --frontier", "--frontier means nothing to rat"),
        ("maze.txt --weight 2", "--strategy astar"),
        ("maze.txt -s astar --weight 10", "0..=9"),
        ("compare maze.txt -s greedy,astar --order up,down,left,right", "greedy and astar"),
        ("shorter.txt --labels order -o run.png", "too small"),
        ("strip.txt --labels order -o run.png", "too small"),
    ];
    for (command, cause) in refusals {
        folder.run(command).refuses(cause);
    }
    assert_eq!(folder.names(""), ["maze.txt", "shorter.txt", "strip.txt"]);
}

#[test]
fn the_answer_key_for_a_pencil_is_the_maze_and_the_line() {
    let folder = Folder::new();
    folder.run("generate --to rooms --size 6 --seed 1 --dir set --pictures svg").exits(0);
    let (maze, key) = (folder.read("set/maze01.svg"), folder.read("set/maze01-solved.svg"));
    let added: Vec<&str> = key.lines().filter(|line| !maze.contains(line)).collect();
    let [title, group, path] = added[..] else { panic!("{added:?}") };
    assert!(title.starts_with("<title>") && group.contains(r#"id="route""#));
    assert!(path.starts_with("<path"));
}
