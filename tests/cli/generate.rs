//! `maze-runner generate`

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::grid::{At, Grid, cells};
use crate::support::{Folder, golden, piped, seeded};

const ALGORITHMS: [&str; 4] = ["backtracker", "prim", "kruskal", "wilson"];
const FORMATS: [&str; 3] = ["rat", "mouse", "text"];
const STRATEGIES: [&str; 6] = ["strict-rat", "rat", "right-wall", "left-wall", "bfs", "astar"];

#[derive(Clone, Debug)]
struct Request {
    rows: i32,
    columns: i32,
    format: &'static str,
    algorithm: &'static str,
    loops: u8,
    solvable_by: Option<&'static str>,
    seed: u64,
}

impl Request {
    fn generate(&self) -> String {
        let Request { rows, columns, format, algorithm, loops, seed, .. } = self;
        let solver = self.solvable_by.map_or(String::new(), |name| format!("--solvable-by {name}"));
        let options =
            format!("--to {format} --algorithm {algorithm} --loops {loops} --seed {seed}");
        piped(&format!("generate --size {rows}x{columns} {options} {solver}"), "")
            .exits(0)
            .warns_of_nothing()
            .stdout
    }

    fn strategy(&self) -> &str {
        self.solvable_by.unwrap_or(match self.format {
            "rat" => "strict-rat",
            "mouse" => "right-wall",
            _ => "bfs",
        })
    }
}

fn any_request() -> impl Strategy<Value = Request> {
    let side = || prop_oneof![3..=9, 3..=60];
    let loops = prop_oneof![Just(0), 1..=100u8];
    let kind =
        (select(&FORMATS[..]), select(&ALGORITHMS[..]), prop::option::of(select(&STRATEGIES[..])));
    (side(), side(), kind, loops, any::<u64>()).prop_map(|(rows, columns, kind, loops, seed)| {
        let (format, algorithm, solvable_by) = kind;
        let columns = if format == "rat" { rows } else { columns };
        Request { rows, columns, format, algorithm, loops, solvable_by, seed }
    })
}

fn passages(grid: &Grid) -> usize {
    grid.floor.iter().map(|&at| grid.neighbours(at).len()).sum::<usize>() / 2
}

#[track_caller]
fn assert_keeps_its_promises(request: &Request) {
    let text = request.generate();
    let grid = Grid::parse(&text, request.format);
    assert_eq!([grid.rows, grid.columns], [request.rows, request.columns]);
    let reached = pathfinding::prelude::bfs_reach(grid.start, |&at| grid.neighbours(at));
    assert_eq!(reached.count(), grid.floor.len(), "some floor is cut off:\n{text}");
    if request.loops == 0 {
        assert_eq!(passages(&grid), grid.floor.len() - 1, "not a tree:\n{text}");
    }

    let is_on_rim = |at: &&At| {
        [0, grid.rows - 1].contains(&at.row) || [0, grid.columns - 1].contains(&at.column)
    };
    let openings: Vec<At> = grid.floor.iter().filter(is_on_rim).copied().collect();
    let goal = *grid.goals.first().unwrap();
    match request.format {
        "rat" => assert_eq!(openings, [At { row: grid.rows - 1, ..grid.start }]),
        "mouse" => assert!(openings == [goal] && grid.start != goal, "{text}"),
        _ => assert_eq!(openings, [grid.start, goal]),
    }

    let trace = piped(&format!("- -q --trace -s {}", request.strategy()), &text).exits(0).stdout;
    let shorter_side = grid.rows.min(grid.columns);
    if shorter_side >= 7 {
        let route: BTreeSet<At> = trace.lines().filter_map(position_traced).collect();
        let beside: BTreeSet<At> = route.iter().flat_map(|&at| grid.neighbours(at)).collect();
        assert!(beside.difference(&route).count() >= 2, "no side branches:\n{text}");
        assert!(grid.shortest().unwrap().len() > shorter_side as usize, "a short route:\n{text}");
    }

    let is_block = |at: At| {
        cells(5, 5).all(|by| {
            !grid.floor.contains(&At { row: at.row + by.row, column: at.column + by.column })
        })
    };
    assert!(!cells(grid.rows - 4, grid.columns - 4).any(is_block), "a filled block:\n{text}");
}

fn position_traced(line: &str) -> Option<At> {
    let mut numbers = line.split(' ').filter_map(|word| word.parse().ok());
    line.starts_with("Current")
        .then(|| At { row: numbers.next().unwrap(), column: numbers.next().unwrap() })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_maze_keeps_its_promises(request in any_request()) {
        assert_keeps_its_promises(&request);
    }
}

#[test]
fn so_do_the_smallest_of_every_kind() {
    for (format, algorithm) in
        FORMATS.into_iter().flat_map(|format| ALGORITHMS.map(|name| (format, name)))
    {
        for side in 3..=8 {
            for loops in [0, 100] {
                let request = Request {
                    rows: side,
                    columns: side,
                    format,
                    algorithm,
                    loops,
                    solvable_by: None,
                    seed: 1,
                };
                assert_keeps_its_promises(&request);
            }
        }
    }
}

#[test]
fn loops_open_that_share_of_the_walls() {
    // Ten rooms each way have 180 walls between them, and a tree opens 99.
    for (share, opened) in [("0", 0), ("33.3%", 27), ("100", 81)] {
        let text =
            piped(&format!("generate --to text --size 21 --seed 1 --loops {share}"), "").stdout;
        let grid = Grid::parse(&text, "text");
        assert_eq!(passages(&grid) - (grid.floor.len() - 1), opened);
    }
}

/// Seeds are a promise to users: if this fails, mend the code, not the files.
#[test]
fn a_seed_gives_the_same_maze_for_ever() {
    for algorithm in ALGORITHMS {
        let generate = |options| {
            piped(&format!("generate --algorithm {algorithm} --seed 2026 {options}"), "").stdout
        };
        let kinds = [
            "",
            "--to mouse --size 10x16 --loops 20",
            "--to text --size 7x12",
            "--size 8 --loops 50",
        ];
        assert_eq!(kinds.map(generate).join("\n"), golden(&format!("seed-{algorithm}.out")));
    }
}

#[test]
fn a_random_seed_is_told() {
    let first = piped("generate", "").exits(0).warns("note: --seed ");
    let seed = first.stderr.split(' ').nth(2).unwrap();
    piped(&format!("generate --seed {seed}"), "").prints(&first.stdout);
}

#[test]
fn a_long_thin_maze_is_carved_in_sections_and_is_still_a_tree() {
    for (rows, columns) in [(7, 900), (900, 5)] {
        let request = Request {
            rows,
            columns,
            format: "text",
            algorithm: "wilson",
            loops: 0,
            solvable_by: None,
            seed: 1,
        };
        assert_keeps_its_promises(&request);
    }
}

#[test]
fn a_set_holds_different_mazes_each_with_the_output_of_running_it() {
    for format in FORMATS {
        let folder = Folder::new();
        folder
            .run(&format!("generate --to {format} --size 7 --count 12 --dir new/set --seed 1"))
            .exits(0);
        assert_eq!(folder.names("new/set").len(), 24);
        let mut mazes = BTreeSet::new();
        for number in 1..=12 {
            let key = folder.read(&format!("new/set/maze{number:02}.out"));
            folder.run(&format!("new/set/maze{number:02}.txt")).exits(0).prints(&key);
            assert!(mazes.insert(folder.read(&format!("new/set/maze{number:02}.txt"))));
        }
    }
}

#[test]
fn pictures_go_beside_the_mazes() {
    let folder = Folder::new();
    folder.run("generate --count 1 --dir set --pictures svg").exits(0);
    assert_eq!(
        folder.names("set"),
        ["maze01-solved.svg", "maze01.out", "maze01.svg", "maze01.txt"]
    );
    assert!(
        folder.read("set/maze01-solved.svg").contains("route")
            && !folder.read("set/maze01.svg").contains("route")
    );
    folder.run("generate -o one.svg").exits(0).prints("");
    assert!(folder.read("one.svg").starts_with("<svg"));
}

#[test]
fn a_request_that_cannot_be_met_writes_nothing() {
    let folder = Folder::new().with("set/maze02.out", "mine").with("mine.txt", "mine");
    let refusals = [
        ("--size 9x11 -o new.txt", "are square"),
        ("--size 2 -o new.txt", "3 or more"),
        ("--size 20001 --dir new", "too large"),
        ("--size 99999999999999999999 --dir new", "too large"),
        ("--size 3 --count 2 --dir new", "only 1 different maze"),
        ("--count 3 --dir set", "maze02.out exists"),
        ("-o mine.txt", "mine.txt exists"),
        ("--dir mine.txt/set", "can't make the folder"),
        ("--count 3", "--dir"),
        ("--loops 101", "from 0 to 100"),
    ];
    for (options, reason) in refusals {
        folder.run(&format!("generate {options}")).refuses(reason);
    }
    assert_eq!([folder.names(""), folder.names("set")].concat(), ["mine.txt", "set", "maze02.out"]);
    assert_eq!(folder.read("mine.txt"), "mine");
}
