//! One maze of a suite with its right answer, or one fixed test.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::printed::{PrintedMaze, RouteCells, Symbol, route_through};
use crate::formats::{self, Overrides};
use crate::grid::{Cell, Direction, Maze, Pose, Position, rooms};
use crate::lab::{
    self, AnswerForm, Field, FixedTest, Lab, Marks, ProgramInput, Rule, StartMark, samples,
};
use crate::route;
use crate::strategies::{self, StrategyName};
use crate::support::{memory, text};
use crate::view::colour::ColourMode;
use crate::view::report;
use crate::walk::Keep;

/// Grading holds several copies of a maze, as text and as symbols, and of its route as a set.
const BYTES_PER_CELL: usize = 64;
const BYTES_PER_MOVE: usize = 128;

pub struct Case {
    pub name: String,
    pub lab: Arc<Lab>,
    pub maze: Maze,
    /// The file that a program is given.
    pub text: Vec<u8>,
    /// The maze with a right route drawn in.
    pub expected: PrintedMaze,
    /// The pose after each move of a right route. It is empty if there is no route.
    pub moves: Vec<Pose>,
    pub route: RouteCells,
    /// Which of the lab's fixed tests it is. `maze` is then a placeholder, which has no route.
    test: Option<usize>,
}

/// Why a right solution would fail on a maze.
#[derive(Debug, thiserror::Error)]
pub enum Unsuitable {
    #[error("the lab's rule, {0}, can't finish it")]
    RuleFails(StrategyName),
    #[error("it has no route, and the lab has no words for that")]
    NoRoute,
    #[error("written in the lab's form, it would lose its shape, its start or a goal")]
    DoesNotFit,
}

impl Case {
    /// Writes the maze in the lab's form. Fails with `Unsuitable`, or with a format's `Unfit`.
    pub fn new(name: String, lab: &Arc<Lab>, maze: Maze) -> Result<Self> {
        let maze = as_cells(maze)?;
        Case::require_room(&maze)?;
        let (text, maze) = match lab.format {
            Some(format) => (formats::convert(&maze, format)?.text, maze),
            None => {
                let maze = lab::as_read_back(lab, &maze).ok_or(Unsuitable::DoesNotFit)?;
                (lab.maze.write(&maze).into_bytes(), maze)
            }
        };
        Case::with_text(name, lab, maze, text)
    }

    /// For a file that has the lab's form already.
    pub fn with_text(name: String, lab: &Arc<Lab>, maze: Maze, text: Vec<u8>) -> Result<Self> {
        Case::require_room(&maze)?;
        let run = strategies::run(&maze, lab.rule.strategy(), Keep::Steps)?;
        if !run.summary.has_reached_a_goal() {
            match lab.rule {
                _ if lab.no_route.is_some() && !strategies::has_route(&maze)? => {}
                Rule::Strategy(rule) => return Err(Unsuitable::RuleFails(rule.name).into()),
                Rule::Any | Rule::Shortest => return Err(Unsuitable::NoRoute.into()),
            }
        }
        let bytes = BYTES_PER_CELL * maze.size().cells() + BYTES_PER_MOVE * run.summary.steps;
        memory::require_room(bytes)?;
        let moves: Vec<Pose> =
            run.recording.moves().filter(|_| run.summary.has_reached_a_goal()).collect();
        let route = route_through(&maze, moves.iter().map(|pose| pose.position));
        let expected = draw(lab, &maze, &route);
        Ok(Case { name, lab: Arc::clone(lab), maze, text, expected, moves, route, test: None })
    }

    pub fn of_tests(lab: &Arc<Lab>) -> Result<Vec<Self>> {
        let of_test = |(index, test): (usize, &FixedTest)| {
            let [start, goal] = [0, 2].map(|column| Position { row: 0, column });
            let cells = vec![vec![Cell::Open, Cell::Wall, Cell::Open]];
            let maze = Maze::new(cells, start.headed(Direction::East), vec![goal])?;
            Ok(Case {
                name: test.name.clone(),
                lab: Arc::clone(lab),
                maze,
                text: test.maze.clone().unwrap_or_default(),
                expected: PrintedMaze::default(),
                moves: Vec::new(),
                route: RouteCells::new(),
                test: Some(index),
            })
        };
        lab.tests.iter().enumerate().map(of_test).collect()
    }

    pub fn test(&self) -> Option<&FixedTest> {
        self.lab.tests.get(self.test?)
    }

    /// What its file is called in a report. A test's own name is words, and no file's name.
    pub fn file_name(&self) -> String {
        let Some(test) = self.test() else { return self.name.clone() };
        test.path.as_deref().and_then(Path::file_name).map_or("missing.txt".into(), text::name)
    }

    pub fn has_file(&self) -> bool {
        self.test().is_none_or(|test| test.maze.is_some())
    }

    /// Where a program that was given the maze in `file_name` writes its answer.
    pub fn answer_file(&self, file_name: &str) -> Option<String> {
        self.lab.run.answer_file.as_ref().map(|path| path.replace("{}", file_name))
    }

    fn require_room(maze: &Maze) -> Result<()> {
        Ok(memory::require_room(BYTES_PER_CELL * maze.size().cells())?)
    }

    /// The arguments and the typed input for a program that finds the maze in `file_name`.
    pub fn input(&self, file_name: &str, command_names_file: bool) -> ProgramInput {
        let run = self.test().map_or(&self.lab.run, |test| &test.run);
        let mut input = run.input(command_names_file, |field| match field {
            Field::FileName => file_name.to_owned(),
            Field::Answer => self.answer_file(file_name).unwrap_or_default(),
            Field::Maze => String::from_utf8_lossy(&self.text).into_owned(),
            _ => self.lab.maze.value(field, &self.maze),
        });
        // As with `program < maze.txt`, a file that has no last line end gets none.
        let is_piped_as_it_is = self.test.is_some() || !self.lab.maze.has_last_line_end;
        if is_piped_as_it_is && input.stdin.strip_suffix(b"\n") == Some(&self.text) {
            input.stdin.pop();
        }
        input
    }

    /// The maze with this route drawn in, as `expected` has the right one.
    pub fn drawn_with(&self, route: &RouteCells) -> PrintedMaze {
        draw(&self.lab, &self.maze, route)
    }

    pub fn has_route(&self) -> bool {
        !self.moves.is_empty() || self.is_a_goal(self.start())
    }

    /// The cells of the right route in order, from the start to the goal.
    pub fn path(&self) -> Vec<Position> {
        [self.start()].into_iter().chain(self.moves.iter().map(|pose| pose.position)).collect()
    }

    pub fn walls(&self) -> usize {
        self.maze.rows().flatten().filter(|&&cell| cell == Cell::Wall).count()
    }

    pub fn has_row_without_wall(&self) -> bool {
        self.maze.rows().any(|row| !row.contains(&Cell::Wall))
    }

    /// For a sentence.
    pub fn no_route_words(&self) -> String {
        self.lab.no_route.as_ref().map_or(String::new(), |words| text::quoted(&words.text))
    }

    /// The lab names a strategy, so any other route is wrong.
    pub fn has_one_right_route(&self) -> bool {
        matches!(self.lab.rule, Rule::Strategy(_)) && self.has_route()
    }

    /// A lab's message is for reaching the goal.
    pub fn needs_the_message(&self) -> bool {
        self.lab.message.is_some() && self.has_route()
    }

    pub fn is_an_end(&self, position: Position) -> bool {
        position == self.start() || self.is_a_goal(position)
    }

    /// Safe for any position, however far off the grid.
    pub fn is_a_goal(&self, position: Position) -> bool {
        self.maze[position] == Cell::Goal
    }

    /// The maze is in the binary, so its name opens it in every command.
    pub fn is_in_the_binary(&self) -> bool {
        samples::all().any(|sample| sample.name == self.name && sample.text.as_bytes() == self.text)
    }

    pub fn start(&self) -> Position {
        self.maze.start().position
    }

    /// Of several goals, it is the one where the right route ends.
    pub fn goal(&self) -> Position {
        let reached = self.moves.last().map(|pose| pose.position);
        reached.or(self.maze.goals().first().copied()).unwrap_or(self.start())
    }

    /// It is one of the handout's mazes, under whatever name.
    pub fn is_sample(&self) -> bool {
        self.lab.samples.iter().any(|sample| sample.text.as_bytes() == self.text)
    }

    /// The cells where a printed maze is wrong.
    pub fn differences(&self, printed: &PrintedMaze) -> impl Iterator<Item = Position> {
        self.maze.size().positions().filter(move |&at| {
            let is_bare_start = self.lab.start_mark == StartMark::Optional
                && at == self.start()
                && printed[at] == Symbol::Floor;
            printed[at] != self.expected[at] && !is_bare_start
        })
    }
}

/// No lab has thin walls, so each becomes a wall cell.
fn as_cells(maze: Maze) -> Result<Maze> {
    if maze.thin_walls().is_none() {
        return Ok(maze);
    }
    rooms::grid_size(maze.size()).within_limits()?;
    Ok(rooms::to_grid(&maze)?)
}

/// A handout's maze has marks on its ends. For a lab file, they are shown as `S` and `G`.
fn draw(lab: &Lab, maze: &Maze, route: &RouteCells) -> PrintedMaze {
    let [start, goal] = match lab.answer() {
        AnswerForm::ExactMaze if lab.symbols.walker.is_some() => [Symbol::Mark, Symbol::Walker],
        AnswerForm::ExactMaze => [Symbol::Mark; 2],
        _ => [end_symbol(lab, &lab.maze.start, 'S'), end_symbol(lab, &lab.maze.goal, 'G')],
    };
    PrintedMaze::from_fn(maze.size(), |position| match maze[position] {
        _ if route.contains(&position) => Symbol::Mark,
        Cell::Wall => Symbol::Wall,
        Cell::Goal => goal,
        Cell::Open if position == maze.start().position => start,
        Cell::Open => Symbol::Floor,
    })
}

/// The lab's own symbol for an end, if it is one character that a report uses for nothing else.
fn end_symbol(lab: &Lab, own: &str, usual: char) -> Symbol {
    let is_free = |&own: &char| own.is_ascii_graphic() && !Symbol::read(lab, own).is_known();
    Symbol::Other(own.parse().ok().filter(is_free).unwrap_or(usual))
}

/// What a right program could print. Where the lab finds its answer by a pattern, this gives the
/// answer without the pattern's words.
pub fn write_answer_key(case: &Case, out: &mut dyn Write) -> io::Result<()> {
    let lab = &case.lab;
    if let Some(test) = case.test() {
        return test.expect.iter().try_for_each(|words| writeln!(out, "{words}"));
    } else if let Some(words) = lab.no_route.as_ref().filter(|_| !case.has_route()) {
        return writeln!(out, "{}", words.text);
    }
    // A handout's printout has the message in it.
    if let Some(message) = lab.message.as_ref().filter(|_| !lab.is_built_in()) {
        writeln!(out, "{message}")?;
    }
    lab.answers.iter().try_for_each(|answer| write_in_form(&answer.form, case, out))
}

fn write_in_form(form: &AnswerForm, case: &Case, out: &mut dyn Write) -> io::Result<()> {
    let lab = &case.lab;
    match form {
        AnswerForm::None => Ok(()),
        AnswerForm::ExactMaze => write_handouts_form(case, out),
        AnswerForm::Marks(marks) => writeln!(out, "{}", marked_maze(case, marks)),
        AnswerForm::Moves { notation, .. } => {
            let moves = case.moves.iter().copied();
            route::write(&case.maze, lab.rule.strategy().name, moves, *notation, out)?;
            writeln!(out)
        }
        AnswerForm::Cells(_) => {
            let first = lab.maze.count_from;
            let write =
                |at: &Position| writeln!(out, "({}, {})", at.row + first, at.column + first);
            case.path().iter().try_for_each(write)
        }
        AnswerForm::Length { counts, .. } => {
            writeln!(out, "{}", counts.length_of(case.moves.len()))
        }
        AnswerForm::YesNo(_) => writeln!(out, "There is a route."),
    }
}

fn write_handouts_form(case: &Case, out: &mut dyn Write) -> io::Result<()> {
    let overrides = Overrides { format: case.lab.format, ..Overrides::default() };
    let file = formats::read(&mut &case.text[..], &overrides).map_err(io::Error::other)?;
    let run = strategies::run(&file.maze, case.lab.rule.strategy(), Keep::Nothing)?;
    report::write(&file, &run, ColourMode::Plain, out)
}

fn marked_maze(case: &Case, marks: &Marks) -> String {
    let form = &case.lab.maze;
    let [route, start, goal] =
        [marks.route.first().copied(), marks.start, marks.goal].map(|mark| mark.map(String::from));
    let symbol_at = |at: Position| {
        let mark = match case.maze[at] {
            Cell::Goal => &goal,
            _ if at == case.start() => &start,
            _ if case.route.contains(&at) => &route,
            _ => &None,
        };
        mark.as_deref().unwrap_or(form.symbol(&case.maze, at))
    };
    form.grid(case.maze.size(), symbol_at)
}
