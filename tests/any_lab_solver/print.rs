//! The forms of answer, with the harmless and the harmful quirks of each.

use crate::search::CLOCKWISE;
use crate::{At, Maze, Settings};

pub fn answer(maze: &Maze, route: Option<Vec<At>>, settings: &Settings) {
    let no_route = settings.get("no", "No path could be found").replace('_', " ");
    if settings.has("silent") {
        return;
    }
    if settings.has("heading") {
        println!("Maze:");
    }
    if settings.has("chatty") {
        println!(
            "Welcome! I print \"{no_route}\" if I must. From {:?} to {:?}:",
            maze.start, maze.goal
        );
    }
    if settings.has("echo") || settings.has("chatty") {
        marked(maze, &[], settings);
    }
    match route {
        _ if settings.has("echo") => {}
        _ if settings.has("mark-all") => marked(
            maze,
            &Vec::from_iter(maze.cells().into_iter().filter(|&at| maze.is_open(at))),
            settings,
        ),
        Some(route) => {
            println!("{}", settings.get("say", "").replace('_', " "));
            found(maze, &route, settings);
            match settings.get("count", "") {
                "" => {}
                "steps" => println!("Solved in {} steps", route.len() - 1),
                "cells" => println!("Solved in {} steps", route.len()),
                fixed => println!("Solved in {fixed} steps"),
            }
            if settings.has("hedge") {
                println!("{no_route}");
            }
        }
        None if settings.has("mute") => {}
        None if settings.has("raise") => {
            let kind = settings.get("kind", "Exception");
            eprintln!("Traceback (most recent call last):\n  File \"maze.py\", line 9");
            eprintln!("    say(\"{no_route}\")\n{kind}: stuck");
            std::process::exit(1);
        }
        None if settings.has("caught") => {
            println!("java.util.EmptyStackException\n\tat Maze.main(Maze.java:19)")
        }
        None if settings.has("stderr") => eprintln!("{}", no_route.to_uppercase()),
        None => println!("{no_route}"),
    }
    if settings.has("chatty") {
        println!("Done. Goodbye!");
    }
}

fn found(maze: &Maze, route: &[At], settings: &Settings) {
    let extra: i64 = settings.get("plus", "0").parse().unwrap();
    let swap = |at: At| if settings.has("swap") { (at.1, at.0) } else { at };
    let ways = route.windows(2).map(|pair| swap((pair[1].0 - pair[0].0, pair[1].1 - pair[0].1)));
    let ways: Vec<usize> =
        ways.map(|way| CLOCKWISE.iter().position(|&own| own == way).unwrap()).collect();
    match settings.get("print", "marks") {
        "marks" if settings.has("flood") => {
            let mut cells = vec![maze.start];
            for index in 0.. {
                let Some(&(row, column)) = cells.get(index) else { break };
                let beside = CLOCKWISE.map(|way| (row + way.0, column + way.1));
                let is_new = |at: &At| maze.is_open(*at) && !cells.contains(at);
                cells.extend(Vec::from_iter(beside.into_iter().filter(is_new)));
            }
            marked(maze, &cells, settings);
        }
        "marks" => marked(maze, route, settings),
        "cells" => {
            let cells = route
                .iter()
                .skip(usize::from(settings.has("no-start")))
                .map(|at| swap((at.0 + extra, at.1 + extra)));
            let mut cells: Vec<At> = cells.collect();
            if settings.has("backwards") {
                cells.reverse();
            }
            println!("{cells:?}");
        }
        "length" => println!(
            "{} {} steps",
            settings.get("label", "Shortest_path:").replace('_', " "),
            ways.len() as i64 + extra
        ),
        "yes" => println!("Path found!"),
        "turns" => {
            let headings = [1].into_iter().chain(ways.iter().copied());
            let about = if settings.has("2R") { "2R F" } else { "2L F" };
            let turns = headings
                .zip(&ways)
                .map(|(from, to)| ["F", "R F", about, "L F"][(4 + to - from) % 4]);
            println!("{}", Vec::from_iter(turns).join(" "));
        }
        names => moves(&ways, &Vec::from_iter(names.split(',')), settings),
    }
}

/// `names` are for up, right, down and left.
fn moves(ways: &[usize], names: &[&str], settings: &Settings) {
    let words: Vec<&str> = ways.iter().map(|&way| names[way]).collect();
    let counted = ways
        .chunk_by(|one, other| one == other)
        .map(|run| format!("{}{}", run.len(), names[run[0]]));
    match settings.get("style", "") {
        "list" => println!("{words:?}"),
        "lines" => println!("{}", words.join("\n")),
        "counts" => println!("{}", Vec::from_iter(counted).join(" ")),
        "label" => println!("The way: {}.", words.join(" -> ")),
        _ => println!("{}", words.concat()),
    }
}

fn marked(maze: &Maze, route: &[At], settings: &Settings) {
    let style = settings.get("style", "");
    let symbol = |at: At| {
        let own = maze.symbol(at).unwrap();
        let key = if at == maze.start {
            "start"
        } else if at == maze.goal {
            "goal"
        } else {
            "mark"
        };
        match (route.contains(&at), style) {
            (true, _) => {
                settings.get(key, if key == "mark" { "*" } else { "" }).parse().unwrap_or(own)
            }
            (false, "blocks") if own == maze.wall => '█',
            (false, "blocks") => ' ',
            (false, _) => own,
        }
    };
    let (rows, columns) = (maze.rows.len() as i64, maze.rows[0].len() as i64);
    let (rows, columns) = if settings.has("swap") { (columns, rows) } else { (rows, columns) };
    for row in 0..rows {
        let cells = (0..columns)
            .map(|column| symbol(if settings.has("swap") { (column, row) } else { (row, column) }));
        match style {
            "list" => println!("{:?}", Vec::from_iter(cells)),
            "numbered" => {
                println!("{row:3} | {}|", String::from_iter(cells.flat_map(|cell| [cell, ' '])))
            }
            "colour" => println!(
                "{}\r",
                String::from_iter(cells.map(|cell| format!("\x1b[32m{cell}{cell}\x1b[0m")))
            ),
            _ if settings.has("spaced") => {
                println!("{}", String::from_iter(cells.flat_map(|cell| [cell, ' '])))
            }
            _ => println!("{}", String::from_iter(cells)),
        }
    }
}
