//! Arbitrary input for the grader. No output can break the judge or the diagnosis, a right answer
//! passes whatever ordinary text stands round it, and the suite of any lab file keeps its promises.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::attempt::Attempt;
use super::case::{Case, write_answer_key};
use super::diagnose::{Failure, diagnose};
use super::judge::{ProgramOutput, cross_check, judge};
use super::printed::distances_along;
use super::run::trace::{self, Trace};
use super::run::{Captured, Exit};
use super::source::{Language, Source};
use super::suite::{standard_suite, tells_the_rule_apart};
use crate::grid::{Cell, Direction, Maze, Position};
use crate::lab::{self, AnswerForm, EndPlace, Lab, LabName, Rule};
use crate::strategies;
use crate::support::arbitrary::{mangled, seeded};

const RAT_ANSWER: &str = include_str!("../../tests/golden/maze1.out");
const MOUSE_ANSWER: &str = include_str!("../../tests/golden/mouse-small.out");

const HUGE_CELLS: &str = "(0, 1) (-1, 2) 18446744073709551615,9223372036854775807";
const MOVES_LAB: &str = include_str!("../../docs/labs/moves.toml");
const LENGTH_LAB: &str = include_str!("../../docs/labs/length.toml");

const JAVA: &str = include_str!("../../tests/java/rat/Maze.java");
const PYTHON: &str = include_str!("../../tests/python/maze.py");
const C: &str = include_str!("../../tests/c/maze.c");
const JAVA_TRACE: &str = "Exception in thread \"main\" java.lang.Error: é\n\tat Maze.main(Maze.java:23)\n\
                          Caused by: Bad\n\tat Maze.read(Maze.java:38)\n\t... 1 more\n";
const PYTHON_TRACE: &str =
    "Traceback (most recent call last):\n  File \"maze.py\", line 19, in main\n    a\nError: é\n";

/// The mazes that those answers are for.
static HANDOUT_CASES: LazyLock<[Case; 2]> =
    LazyLock::new(|| [LabName::Rat, LabName::Mouse].map(|it| four_mazes(it.lab()).swap_remove(1)));

fn attempt(case: &Case, stdout: Vec<u8>, exit: Exit) -> Attempt<'_> {
    let captured = Captured { exit, stderr: stdout.clone(), stdout, ..Captured::default() };
    Attempt::new(case, &captured, || &[])
}

/// A failure, and only a failure, gets sentences, and they are fit to print.
fn check_sentences(mut attempt: Attempt) {
    let (lab, passes) = (&attempt.case.lab, attempt.passes());
    let diagnosis = diagnose(lab, std::slice::from_mut(&mut attempt)).unwrap();
    let of_maze = Failure::of(attempt, &diagnosis.findings).map(|failure| failure.sentence);
    for sentence in [diagnosis.sentence, of_maze] {
        assert_eq!(sentence.is_none(), passes);
        assert!(sentence.is_none_or(|text| text.len() > 1 && !text.contains(char::is_control)));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_output_passes_or_gets_a_printable_sentence(
        stdout in mangled(vec![RAT_ANSWER, MOUSE_ANSWER]),
        exit in select(vec![Exit::default(), Exit::Flooded]),
    ) {
        for case in &*HANDOUT_CASES {
            check_sentences(attempt(case, stdout.clone(), exit));
        }
    }

    #[test]
    fn any_trace_quotes_the_sources_own_lines(
        code in mangled(vec![JAVA, PYTHON, C]),
        stderr in mangled(vec![JAVA_TRACE, PYTHON_TRACE]),
    ) {
        let (text, stderr) = (String::from_utf8_lossy(&code), String::from_utf8_lossy(&stderr));
        let sources = [("Maze.java", Language::Java), ("maze.py", Language::Python), ("m.c", Language::C)]
            .map(|(path, language)| Source { path: path.into(), language, text: text.to_string() });
        prop_assert!(!trace::without_traces(&stderr).contains(&"\tat Maze.main(Maze.java:23)"));
        if let Some(trace) = Trace::of_error(&stderr) {
            for line in trace.own_lines(&sources).into_iter().chain(trace.own_loop(&sources)) {
                prop_assert!(line.number <= text.lines().count() && !line.code.contains(char::is_control));
            }
        }
    }

    #[test]
    fn nothing_printed_before_a_right_answer_spoils_it(
        noise in mangled(vec![RAT_ANSWER, MOUSE_ANSWER]),
    ) {
        for (case, answer) in HANDOUT_CASES.iter().zip([RAT_ANSWER, MOUSE_ANSWER]) {
            let stdout = [&noise, "\n".as_bytes(), answer.as_bytes()].concat();
            prop_assert!(attempt(case, stdout, Exit::default()).passes());
        }
    }
}

const PLACES: &str = "inside north south east west any-side top-left bottom-right 1,0 -2,-2 0,-1";
const TEMPLATES: [&str; 6] = [
    "{grid}",
    "{rows}\\n{grid}",
    "{columns} {rows}\\n{start.column}\\n{grid}\\nend",
    "{grid}\\n{start.row} {start.column}\\n{goal.row} {goal.column}",
    "{rows} {columns} {start.row} {start.column} {heading} {goal.row} {goal.column}\\n{grid}",
    "{rows},{columns}\\n{walls}",
];
const SYMBOLS: [&str; 8] = [
    "",
    "goals = 2",
    "start = 'S'\ngoal = 'E'\ngoals = 3",
    "start = 'S'\ngoal = 'E'",
    "floor = '.'\nstart = 'o'\ngoal = 'o'",
    "goal = 'G'\nseparator = ' '",
    "wall = '█'\nfloor = '░'\nstart = 'A'",
    "wall = '-1'\nfloor = '1'\nstart = '10'\ngoal = '11'\nseparator = ', '",
];
const ANSWERS: [&str; 7] = [
    "form = 'marks'",
    "form = 'marks'\nmark = '+*'\nstart_mark = '*'\ngoal_mark = '&'",
    "form = 'moves'",
    "form = 'moves'\nnotation = 'udlr'\npattern = '^(.*)$'",
    "form = 'moves'\nnotation = 'turns'",
    "form = 'cells'\npattern = '(?<row>-?\\d+), ?(?<column>-?\\d+)'",
    "form = 'length'\npattern = '(-?\\d+)'",
];
/// A further `[[answer]]`, or a `file` for the first.
const MORE_KEYS: [&str; 5] = [
    "",
    "",
    "file = 'out.txt'",
    "[[answer]]\nform = 'length'\npattern = '^(\\d+)$'",
    "[[answer]]\nform = 'length'\npattern = '^(\\d+)$'\nfile = '{}.out'\n[[test]]\nname = 'a'\narguments = []\nexpect = ['A b', '12']",
];
const RULES: [&str; 7] = [
    "'any'",
    "'shortest'",
    "'right-wall'",
    "'rat'",
    "'strict-rat'\norder = 'left,down,up,right'",
    "'dfs'",
    "'astar'",
];

prop_compose! {
    fn any_lab_file()(
        (template, symbols) in (select(&TEMPLATES[..]), select(&SYMBOLS[..])),
        [start, goal] in [(); 2].map(|()| select(Vec::from_iter(PLACES.split(' ')))),
        [square, loops, no_route, is_open, line_end] in any::<[bool; 5]>(),
        (size, columns, from) in (3..14usize, prop::option::weighted(0.2, 3..14), 0..2usize),
        (answer, more) in (select(&ANSWERS[..]), select(&MORE_KEYS[..])),
        rule in select(&RULES[..]),
    ) -> String {
        let no_route = if no_route { "no_route = 'No way'" } else { "" };
        let outer_wall = if is_open { "outer_wall = false" } else { "" };
        let size = match columns {
            Some(columns) => format!("size = '{size}x{columns}'"),
            None => format!("square = {square}\nmax_size = {size}"),
        };
        format!(
            "[maze]\ntemplate = \"{template}\"\n{symbols}\nstart_at = '{start}'\ngoal_at = '{goal}'
             {size}\nloops = {loops}\ncount_from = {from}
             {outer_wall}\nlast_line_end = {line_end}
             [[answer]]\n{answer}\nrule = {rule}\n{no_route}\n{more}"
        )
    }
}

fn is_in_place(end: Position, place: EndPlace, lab: &Lab, maze: &Maze) -> bool {
    let size = maze.size();
    match place {
        EndPlace::Inside => !lab.maze.has_outer_wall || !size.is_on_border(end),
        EndPlace::Cell { row, column } => {
            end.row as isize == row.rem_euclid(size.rows as isize)
                && end.column as isize == column.rem_euclid(size.columns as isize)
        }
        EndPlace::North => end.row == 0,
        EndPlace::South => end.row == size.rows - 1,
        EndPlace::West => end.column == 0,
        EndPlace::East => end.column == size.columns - 1,
        EndPlace::AnySide => size.is_on_border(end),
    }
}

/// Whether there are fewer passages than cells, in the part that can be reached from the start.
fn has_no_loop(maze: &Maze) -> bool {
    let cells = distances_along(maze.start().position, |at| maze[at] != Cell::Wall);
    let sides = cells.keys().flat_map(|&at| Direction::ALL.map(|way| at.toward(way)));
    sides.filter(|at| cells.contains_key(at)).count() / 2 < cells.len()
}

fn check_promises(case: &Case) {
    let (lab, maze, form) = (&case.lab, &case.maze, &case.lab.maze);
    let size = maze.size();
    assert!(size.longer_side() <= form.max_size && (!form.is_square || size.rows == size.columns));
    assert!(form.size.is_none_or(|only| only == size));
    assert!(is_in_place(case.start(), form.start_at, lab, maze));
    assert!(maze.goals().iter().all(|&goal| is_in_place(goal, form.goal_at, lab, maze)));
    assert!(maze.goals().len() <= form.most_goals);
    let is_closed = |at| maze[at] == Cell::Wall || case.is_an_end(at);
    assert!(!form.has_outer_wall || size.border().all(|pose| is_closed(pose.position)));
    assert!(form.may_have_loops || has_no_loop(maze));
    assert_eq!(strategies::has_route(maze).unwrap(), case.has_route());
    assert_eq!(lab::read_own_form(lab, str::from_utf8(&case.text).unwrap()).as_ref(), Some(maze));
}

fn printing(stdout: &[u8]) -> ProgramOutput<'_> {
    ProgramOutput { stdout, ..ProgramOutput::default() }
}

fn right_answer(case: &Case) -> Vec<u8> {
    let mut answer = Vec::new();
    write_answer_key(case, &mut answer).unwrap();
    answer
}

/// For each form, a maze with a route and one without.
static LAB_FILE_CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let yes_no = "form = 'yes-no'\npattern = 'H'";
    let maze = "[maze]\nstart = 'S'\ngoal_at = 'bottom-right'\nmax_size = 5";
    let cases = |(answer, rule)| {
        let text = format!("{maze}\n[answer]\n{answer}\nno_route = '-1'\nrule = {rule}");
        four_mazes(lab::file::parse("", &text).unwrap()).split_off(2)
    };
    ANSWERS.into_iter().chain([yes_no]).zip(RULES.into_iter().cycle()).flat_map(cases).collect()
});

/// Of the last two, one has no route if the lab allows that.
fn four_mazes(lab: Lab) -> Vec<Case> {
    standard_suite(&lab.into(), 0).unwrap().drain(2..6).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 40, max_global_rejects: u32::MAX, ..seeded() })]

    #[test]
    fn a_suite_keeps_its_labs_promises_and_its_own_answers_pass(text in any_lab_file(), seed: u64) {
        let lab = lab::file::parse("lab.toml", &text);
        prop_assume!(lab.is_ok());
        let lab = Arc::new(lab.unwrap());
        let suite = standard_suite(&lab, seed).unwrap();
        prop_assert_eq!(suite.iter().any(|case| !case.has_route()), lab.no_route.is_some());
        suite.iter().for_each(check_promises);
        for case in suite.iter().chain(&Case::of_tests(&lab).unwrap()) {
            let answer = right_answer(case);
            let output = ProgramOutput { answer_file: Some(&answer), ..printing(&answer) };
            prop_assert_eq!(judge(case, output).problem, None, "{}", String::from_utf8_lossy(&answer));
        }
    }
}

const MAZE_KEYS: &str = "[maze]\nfloor = '.'\nstart = 'S'\ngoal = 'E'\nmax_size = 9\n[answer]\n";
const ANSWER_KEYS: [&str; 13] = [
    "form = 'marks'\nno_route = 'No path'\ndead_ends = true",
    "form = 'cells'\nbackwards = true\npattern = '(?<row>\\d+), (?<column>\\d+)'",
    "form = 'marks'\nno_route = 'No path'",
    "form = 'moves'\nno_route = 'No path'",
    "form = 'moves'\nno_route = 'none'\npattern = 'Path: (.*)'",
    "form = 'moves'\nno_route = '-1'\nnotation = 'udlr'",
    "form = 'moves'\nno_route = 'impossible'\nnotation = 'turns'",
    "form = 'cells'\nno_route = 'No path'\npattern = '(?<row>\\d+), ?(?<column>\\d+)'",
    "form = 'length'\nno_route = 'No path'\npattern = 'Path: (\\d+)'",
    "form = 'length'\nno_route = '-1'\npattern = '(\\d+)'",
    "form = 'yes-no'\nno_route = 'No'\npattern = 'Yes'",
    "form = 'yes-no'\nno_route = 'false'\npattern = 'true'",
    "form = 'yes-no'\nno_route = 'No path'\npattern = 'path found'",
];
/// `START` and `GOAL` stand for those cells.
const ORDINARY_LINES: [&str; 31] = [
    "dist -1 0 -1 -1",
    "Time: 0s",
    "Solved in 12 s",
    "took 0.004s",
    "Elapsed: 1834 ns",
    "3 ms",
    "Visited 41 cells",
    "Cells with no path: 2",
    "Queue size = 0",
    "N S E W",
    "Moves: U, D, L, R",
    "Key: F = forward, L = left, R = right",
    "north, south, east, west",
    "Key: # wall, * route, S start, E end",
    "From S to E",
    "Start: START",
    "Goal: GOAL",
    "From START to GOAL.",
    "No. of rows: 9",
    "Maze No. 3",
    "Finished with no errors",
    "Run again (yes/no)?",
    "Type yes to go on",
    "DEBUG: parent=-1, seen=false, done=true",
    "DEBUG: last move was E",
    "It's done, as we see. All right!",
    "Status: new",
    "Reading maze12.txt at 12:30:05",
    "\x1b]31mHello",
    "==========",
    "",
];
const BEFORE: [&str; 6] = ["", "Name of the file: ", "> ", "The answer is ", "[0s] ", "\x1b]32m"];
const AFTER: [&str; 6] = ["", "!", " (0s)", "   Time: 2 s", " (41 cells visited)", ", from S to E"];

static SUITES: LazyLock<Vec<Vec<Case>>> = LazyLock::new(|| {
    let labs = ANSWER_KEYS.map(|keys| lab::file::parse("", &format!("{MAZE_KEYS}{keys}")).unwrap());
    let built_in = [LabName::Rat, LabName::Mouse].map(LabName::lab);
    labs.into_iter().chain(built_in).map(four_mazes).collect()
});

/// With the words that those labs' patterns ask for.
fn right_answer_in_words(case: &Case) -> String {
    let key = String::from_utf8(right_answer(case)).unwrap().trim_end().to_owned();
    match case.lab.answer() {
        _ if !case.has_route() => key,
        _ if case.lab.allows_backwards => Vec::from_iter(key.lines().rev()).join("\n"),
        AnswerForm::YesNo(pattern) => pattern.exact.to_string(),
        AnswerForm::Moves { pattern: Some(_), .. } | AnswerForm::Length { .. } => {
            format!("Path: {key}")
        }
        _ => key,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 4, ..seeded() })]

    #[test]
    fn a_right_answer_passes_in_any_ordinary_text(
        index in 0..SUITES.len(),
        lines in subsequence(&ORDINARY_LINES[..], 0..6).prop_shuffle(),
        lines_above in 0..6usize,
        before in select(&BEFORE[..]),
        after in select(&AFTER[..]),
    ) {
        let (above, below) = lines.split_at(lines_above.min(lines.len()));
        let output = |case: &Case| {
            let cell = |at: Position| format!("({}, {})", at.row, at.column);
            let answer = format!("{before}{}{after}", right_answer_in_words(case));
            let text = format!("{}\n{answer}\n{}\n", above.join("\n"), below.join("\n"));
            text.replace("START", &cell(case.start())).replace("GOAL", &cell(case.goal()))
        };
        let judged = |case| judge(case, printing(output(case).as_bytes()));
        let mut judgements = Vec::from_iter(SUITES[index].iter().map(judged));
        cross_check(&mut judgements);
        for it in judgements {
            prop_assert!(it.passes(), "{:?} in:\n{}", it.problem, output(it.case));
        }
    }

    #[test]
    fn any_output_is_judged_and_described(
        index in 0..16usize,
        noise in mangled(vec!["N 3E 2S 99999999999W", HUGE_CELLS, "F 2L -1 F"]),
        edits in any::<[(u8, u8); 2]>(),
        is_near_the_answer: bool,
    ) {
        let case = &LAB_FILE_CASES[index];
        let mut output = if is_near_the_answer { right_answer(case) } else { noise };
        for (place, byte) in edits {
            output.insert(usize::from(place) % (output.len() + 1), byte);
        }
        let stderr = output[..output.len() / 2].to_vec();
        let captured = Captured { stdout: output, stderr, ..Captured::default() };
        check_sentences(Attempt::new(case, &captured, || &[]));
    }

    #[test]
    fn any_text_is_a_lab_or_an_error_within_it(bytes in mangled(vec![MOVES_LAB, LENGTH_LAB])) {
        let text = String::from_utf8_lossy(&bytes);
        if let Err(error) = lab::file::parse("lab.toml", &text) {
            prop_assert!(error.offset <= text.len() && !error.hint.is_empty());
        }
    }
}

#[test]
fn where_a_shortest_route_is_asked_for_most_mazes_have_longer_ones() {
    let lab = Arc::new(lab::file::parse("", include_str!("../../docs/labs/marks.toml")).unwrap());
    assert!(matches!((lab.answer(), lab.rule), (AnswerForm::Marks(_), Rule::Shortest)));
    for seed in 0..5 {
        let suite = standard_suite(&lab, seed).unwrap();
        let telling = suite.iter().filter(|case| tells_the_rule_apart(case).unwrap());
        assert!(telling.count() > suite.len() / 2, "seed {seed}");
    }
}
