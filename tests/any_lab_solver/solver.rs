//! A model-written solution to many courses' maze labs. It shares no code with the product.
//!
//! Its arguments are `key=value` settings and bare quirks. Any argument that ends in `.txt` is the
//! maze's file. `print.rs` has the forms of answer, and `search.rs` the ways to find a route.

mod print;
mod search;

use std::io::Read;

pub type At = (i64, i64);

pub struct Settings(Vec<String>);

impl Settings {
    pub fn get<'a>(&'a self, key: &str, default: &'a str) -> &'a str {
        self.0
            .iter()
            .rev()
            .find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
            .unwrap_or(default)
    }

    pub fn has(&self, quirk: &str) -> bool {
        self.0.iter().any(|word| word == quirk)
    }
}

pub struct Maze {
    pub rows: Vec<Vec<char>>,
    pub wall: char,
    pub start: At,
    pub goal: At,
}

impl Maze {
    pub fn symbol(&self, (row, column): At) -> Option<char> {
        self.rows.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
    }

    pub fn is_open(&self, at: At) -> bool {
        self.symbol(at).is_some_and(|symbol| symbol != self.wall)
    }

    pub fn cells(&self) -> Vec<At> {
        let (rows, columns) = (self.rows.len() as i64, self.rows[0].len() as i64);
        (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))).collect()
    }
}

fn main() {
    let mut words: Vec<String> = std::env::args().skip(1).collect();
    let quirks = std::fs::read_to_string("quirks").unwrap_or_default();
    words.extend(quirks.split_whitespace().map(String::from));
    let settings = Settings(words);
    if settings.has("hang") {
        print!("{}", "Thinking\n".repeat(if settings.has("loud") { 40_000 } else { 0 }));
        std::thread::sleep(std::time::Duration::from_secs(60));
    }
    let file = settings.get("into", "");
    if !file.is_empty() && !settings.has("printing") {
        let mut itself = std::process::Command::new(std::env::current_exe().unwrap());
        itself.args(&settings.0).arg("printing").stdout(std::fs::File::create(file).unwrap());
        itself.status().unwrap();
        return println!("Done");
    }
    if settings.get("input", "") == "commands" {
        return obey_commands(&settings);
    }
    let text = read(&settings);
    let lengths = Vec::from_iter(text.lines().skip(1).map(str::len));
    if settings.has("checks") && lengths.iter().any(|&length| length != lengths[0]) {
        eprintln!("{}", settings.get("error", "INVALID__maze").replace('_', " "));
        if !settings.has("goes-on") {
            std::process::exit(1);
        }
    }
    let mut maze = parse(&text, &settings);
    choose_goal(&mut maze, &settings);
    let route = search::route(&maze, &settings);
    let luck: usize = text.match_indices('#').map(|(at, _)| at * at).sum();
    if settings.has("unlucky") && route.is_some() && luck.is_multiple_of(5) {
        return;
    }
    print::answer(&maze, route, &settings);
}

fn ask(question: &str) -> String {
    println!("{question}");
    std::io::stdin().lines().next().map(Result::unwrap).unwrap_or_default()
}

/// A menu that comes again after each choice. Like many C programs, it misses the end of its input.
fn obey_commands(settings: &Settings) {
    let mut maze = None;
    loop {
        match (&*ask("1. Help\n2. Load\n3. Solve\n0. Quit\nYour choice:"), &maze) {
            ("1", _) => println!("This program solves mazes."),
            ("2", _) => {
                maze =
                    std::fs::read_to_string(ask("Which file?")).ok().map(|it| parse(&it, settings));
                println!("{}", if maze.is_some() { "Loaded." } else { "It is not there." });
            }
            ("3", Some(maze)) => print::answer(maze, search::route(maze, settings), settings),
            ("0", _) => return,
            _ => println!("That can't be done."),
        }
    }
}

/// `goals` is their symbol, or `south` for all the floor of the last row.
fn choose_goal(maze: &mut Maze, settings: &Settings) {
    let last_row = maze.rows.len() as i64 - 1;
    let mut goals = maze.cells();
    goals.retain(|&at| match settings.get("goals", "") {
        "south" => at.0 == last_row && maze.is_open(at),
        symbol => maze.symbol(at) == symbol.chars().next(),
    });
    let mut length = |goal: &At| {
        maze.goal = *goal;
        search::route(maze, settings).map(|route| route.len())
    };
    let goal = match settings.get("choose", "nearest") {
        "first" => goals.first(),
        "farthest" => goals.iter().max_by_key(|goal| length(goal)),
        _ => goals.iter().min_by_key(|goal| length(goal).unwrap_or(usize::MAX)),
    };
    maze.goal = goal.copied().unwrap_or(maze.goal);
}

fn read(settings: &Settings) -> String {
    let mut typed = String::new();
    let name = match settings.get("input", "argument") {
        "argument" => settings
            .0
            .iter()
            .find(|word| word.ends_with(".txt") && !word.contains('='))
            .expect("give a file")
            .clone(),
        "pause" => {
            for prompt in ["Press Enter to begin.\n", "File? "] {
                print!("{prompt}");
                std::io::Write::flush(&mut std::io::stdout()).unwrap();
                typed.clear();
                std::io::stdin().read_line(&mut typed).unwrap();
            }
            typed.trim().to_owned()
        }
        "menu" => {
            assert_eq!(ask("1: a random maze; 2: a file"), "2");
            let name = ask("Which one?");
            let bytes = std::fs::read(&name).unwrap().len();
            assert_eq!(ask(&format!("{bytes} bytes. DFS or BFS:")), "BFS");
            name
        }
        input @ ("maze" | "name") => {
            print!("{}", settings.get("prompt", "").replace('_', " "));
            match input {
                "name" => std::io::stdin().read_line(&mut typed).unwrap(),
                _ => std::io::stdin().read_to_string(&mut typed).unwrap(),
            };
            typed.trim().to_owned()
        }
        fixed => fixed.to_owned(),
    };
    if settings.get("input", "") == "maze" {
        typed
    } else {
        std::fs::read_to_string(name).expect("can't open the maze")
    }
}

fn parse(text: &str, settings: &Settings) -> Maze {
    let header_lines = settings.get("header", "0").parse().unwrap();
    let header = Vec::from_iter(text.lines().take(header_lines)).join(" ");
    let words = header.split_whitespace().chain(settings.0.iter().map(String::as_str));
    let numbers: Vec<i64> = words.filter_map(|word| word.parse().ok()).collect();
    let step = if settings.has("spaced") { 2 } else { 1 };
    let mut rows: Vec<Vec<char>> =
        text.lines().skip(header_lines).map(|line| line.chars().step_by(step).collect()).collect();
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    rows.iter_mut().filter(|_| settings.has("padded")).for_each(|row| row.resize(columns, ' '));
    if settings.has("wall-list") {
        rows = vec![vec!['.'; numbers[1] as usize]; numbers[0] as usize];
        for (row, column) in text.lines().skip(header_lines).filter_map(|line| line.split_once(' '))
        {
            rows[row.parse::<usize>().unwrap()][column.parse::<usize>().unwrap()] = '#';
        }
    }
    let last = (rows.len() as i64 - 1, rows[0].len() as i64 - 1);
    assert!(last.0.max(last.1) < settings.get("most", "9999").parse().unwrap(), "too large");
    assert!(!settings.has("5x7") || last == (4, 6), "not 5 by 7");
    let mut maze =
        Maze { rows, wall: settings.get("wall", "#").parse().unwrap(), start: (0, 0), goal: last };
    let find = |is_it: &dyn Fn(At) -> bool| {
        maze.cells().into_iter().find(|&at| is_it(at)).expect("no such cell")
    };
    let holding = |symbol| find(&|at| maze.symbol(at) == Some(symbol));
    let first: i64 = settings.get("from", "0").parse().unwrap();
    let told = |back: usize| {
        (numbers[numbers.len() - back] - first, numbers[numbers.len() - back + 1] - first)
    };
    (maze.start, maze.goal) = match settings.get("ends", "SF") {
        "corners" => ((0, 0), last),
        "inner-corners" => ((1, 1), (last.0 - 1, last.1 - 1)),
        "header" => (told(4), told(2)),
        "x-y" => ((told(4).1, told(4).0), (told(2).1, told(2).0)),
        "F" => ((0, 0), holding('F')),
        "S" => (holding('S'), last),
        "west-east" => (
            find(&|at| at.1 == 0 && maze.is_open(at)),
            find(&|at| at.1 == last.1 && maze.is_open(at)),
        ),
        "rat" => (find(&|at| at.0 == last.0 && maze.is_open(at)), holding('D')),
        symbols => {
            (holding(symbols.chars().next().unwrap()), holding(symbols.chars().nth(1).unwrap()))
        }
    };
    maze
}
