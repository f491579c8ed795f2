//! A judgement, and its parts: the answer that was found, and the problem with it.

use std::collections::BTreeSet;

use crate::grade::case::Case;
use crate::grade::printed::{PrintedMaze, RouteCells, in_words, route_through};
use crate::grade::run::Captured;
use crate::grade::run::output::ends_of;
use crate::grade::run::trace::Trace;
use crate::grid::Position;
use crate::lab::{Counts, Mistake};
use crate::support::text::clipped;

/// All that a program printed on one maze.
#[derive(Clone, Copy, Default)]
pub struct ProgramOutput<'a> {
    pub stdout: &'a [u8],
    pub stderr: &'a [u8],
    pub answer_file: Option<&'a [u8]>,
    pub end: OutputEnd,
}

impl<'a> ProgramOutput<'a> {
    pub fn of(captured: &'a Captured) -> Self {
        let Captured { exit, stdout, stderr, answer_file, .. } = captured;
        let end = if exit.was_stopped() { OutputEnd::CutOff } else { OutputEnd::Exited };
        ProgramOutput { stdout, stderr, answer_file: answer_file.as_deref(), end }
    }

    /// The program was not stopped and printed no stack trace, so its last maze is finished.
    pub(super) fn is_complete(self) -> bool {
        let has_trace = |bytes| Trace::of_error(&ends_of(bytes)).is_some();
        self.end == OutputEnd::Exited && !has_trace(self.stderr) && !has_trace(self.stdout)
    }

    /// Where the lab's message may stand.
    pub(super) fn stdout_and_file(self) -> Vec<u8> {
        [self.stdout, b"\n", self.answer_file.unwrap_or_default()].concat()
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum OutputEnd {
    #[default]
    Exited,
    /// An exception ended an inspector's copy of the program, which prints no stack trace.
    Crashed,
    /// We stopped the program, perhaps half way through a maze.
    CutOff,
}

/// What is right and wrong in one output.
pub struct Judgement<'a> {
    pub case: &'a Case,
    /// `None` if the answer is right. The message is judged apart from it.
    pub problem: Option<Problem>,
    /// It printed the lab's message, such as "Munch! Munch! Munch!".
    pub has_message: bool,
    /// The maze to show beside the right one. For a lab file, we draw the answer's route on it.
    pub printed: Printed,
    /// The cells of the route in `printed`.
    pub route: Option<RouteCells>,
    /// The marks are the lab's, and make one trail from the start to the goal, right or wrong.
    pub is_well_marked: bool,
    /// Which of the lab's answers has the problem. Those before it are right.
    pub(super) part: usize,
    /// How many of the lab's answers are right, whatever their marks.
    pub right_parts: usize,
    /// What the program gave for that part.
    pub answer: Option<Answer>,
    /// Equal for two outputs that are the same. `None` if the output holds nothing like a route.
    pub output_hash: Option<u64>,
    /// A hash of each line that has the lab's words for "no route".
    pub(super) said_no: Vec<u64>,
}

impl<'a> Judgement<'a> {
    pub(super) fn new(case: &'a Case, printed: Printed) -> Self {
        Judgement {
            case,
            problem: None,
            has_message: false,
            route: printed.maze().map(|maze| route_in(maze, case)),
            printed,
            is_well_marked: false,
            part: 0,
            right_parts: 0,
            answer: None,
            output_hash: None,
            said_no: Vec::new(),
        }
    }

    /// How the program ended does not count, once the right answer is printed.
    pub fn passes(&self) -> bool {
        self.problem.is_none() && !self.lacks_message()
    }

    /// It gave a route, right or wrong, or said that there is none.
    pub fn has_answer(&self) -> bool {
        !self.problem.as_ref().is_some_and(Problem::is_a_missing_answer)
    }

    pub fn has_right_route(&self) -> bool {
        let is_another_route = matches!(self.answer, Some(Answer::Moves(_) | Answer::Cells(_)));
        self.part > 0 && !is_another_route
            || self.problem.as_ref().is_none_or(Problem::is_only_in_the_marks)
    }

    /// It marked a cell that the handout's rule never enters.
    pub fn has_left_the_route(&self) -> bool {
        self.problem == Some(Problem::OtherCells)
            && self.route.as_ref().is_some_and(|route| !route.is_subset(&self.case.route))
    }

    pub fn marked_cells(&self) -> usize {
        self.route.as_ref().map_or(0, RouteCells::len)
    }

    pub fn lacks_message(&self) -> bool {
        self.case.needs_the_message() && !self.has_message
    }

    /// A handout's walker leaves a mark on the goal. A lab file's need not, so there this is false.
    pub fn has_marked_the_goal(&self) -> bool {
        self.case.lab.is_built_in()
            && self.printed.maze().is_some_and(|maze| maze[self.case.goal()].is_written_over())
    }
}

/// A `&` that stands apart from the right route is not a part of the route.
fn route_in(printed: &PrintedMaze, case: &Case) -> RouteCells {
    let marked = printed.size().positions().filter(|&at| printed[at].is_written_over());
    let mut route = route_through(&case.maze, marked);
    if let Some(walker) = printed.lone_walker()
        && route.iter().filter(|&&cell| cell != walker).eq(&case.route)
    {
        route.remove(&walker);
    }
    route
}

/// The last maze that a program printed.
#[derive(Clone, Debug, PartialEq)]
pub enum Printed {
    Nothing,
    /// The maze it was given, and never with anything written on it.
    Unmarked,
    Answer(PrintedMaze),
    /// Printed with its rows as columns. This one has been turned back.
    Transposed(PrintedMaze),
    /// Printed without some of its edges.
    Cropped {
        as_printed: PrintedMaze,
        /// With the missing edges taken from the right answer.
        restored: PrintedMaze,
        /// Such as "last row".
        missing: Vec<&'static str>,
    },
    /// A marked maze with other walls.
    OtherMaze(PrintedMaze),
}

impl Printed {
    /// The whole of the maze that was given, the right way round, however it was printed.
    pub fn maze(&self) -> Option<&PrintedMaze> {
        match self {
            Printed::Answer(maze) | Printed::Transposed(maze) => Some(maze),
            Printed::Cropped { restored, .. } => Some(restored),
            Printed::Nothing | Printed::Unmarked | Printed::OtherMaze(_) => None,
        }
    }

    pub fn has_marks(&self) -> bool {
        !matches!(self, Printed::Nothing | Printed::Unmarked)
    }
}

/// A route, as a program gave it for a lab file.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Marks(MarkedMaze),
    /// The cells that some moves visit, from the start on. The last may be off the grid.
    Moves(Vec<Position>),
    /// Each row and column as it was printed, before the lab's `count_from` is taken off.
    Cells(Vec<Position>),
    Length(i64, Counts),
    Yes,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MarkedMaze {
    /// Without the start and the goal.
    pub marks: BTreeSet<Position>,
    pub on_start: char,
    pub on_goal: char,
    /// The symbol that marks the route, if it is not one of the lab's.
    pub other_mark: Option<char>,
    /// It was printed with its rows as columns, and has been turned back.
    pub is_transposed: bool,
}

/// The last answer in an output.
pub struct LastAnswer {
    /// The ways in which it can be read, the likeliest first. It is right if any of them is.
    pub readings: Vec<Answer>,
    /// Where it ends in the output, in bytes.
    pub end: usize,
    /// It may well be other text, so it does not contradict the words for "no route".
    pub is_doubtful: bool,
}

impl LastAnswer {
    pub fn new(readings: Vec<Answer>, end: usize, is_doubtful: bool) -> Option<Self> {
        (!readings.is_empty()).then_some(LastAnswer { readings, end, is_doubtful })
    }
}

impl Answer {
    /// The cells from first to last, if the answer has them in order.
    pub fn path(&self, case: &Case) -> Option<Vec<Position>> {
        match self {
            Answer::Moves(path) => Some(path.clone()),
            Answer::Cells(cells) => Some(path_from(cells, case.lab.maze.count_from, case.start())),
            Answer::Marks(_) | Answer::Length(..) | Answer::Yes => None,
        }
    }

    /// The cells to draw, if the answer has any.
    pub fn route(&self, case: &Case) -> Option<RouteCells> {
        let cells = match self {
            Answer::Marks(maze) => Vec::from_iter(maze.marks.iter().copied()),
            _ => self.path(case)?,
        };
        let on_the_grid = cells.into_iter().filter(|&at| case.maze.size().contains(at));
        Some(route_through(&case.maze, on_the_grid))
    }

    /// Whether a program that walked through these cells would give this answer.
    pub fn describes(&self, path: &[Position], case: &Case) -> bool {
        match self {
            Answer::Marks(maze) => maze.marks == route_through(&case.maze, path.iter().copied()),
            Answer::Moves(_) | Answer::Cells(_) => self.path(case).as_deref() == Some(path),
            Answer::Length(length, counts) => {
                *length == counts.length_of(path.len().saturating_sub(1)) as i64
            }
            Answer::Yes => true,
        }
    }
}

/// A list of cells may leave out the start.
pub fn path_from(printed: &[Position], count_from: usize, start: Position) -> Vec<Position> {
    let less = |number: usize| number.wrapping_sub(count_from);
    let from_zero = |at: &Position| Position { row: less(at.row), column: less(at.column) };
    let mut path: Vec<Position> = printed.iter().map(from_zero).collect();
    if path.first().is_some_and(|&first| are_neighbours(first, start)) {
        path.insert(0, start);
    }
    path
}

/// Safe for any two positions, however far off the grid.
pub fn are_neighbours(one: Position, other: Position) -> bool {
    one.row.abs_diff(other.row).saturating_add(one.column.abs_diff(other.column)) == 1
}

/// What is wrong with the answer on one maze. It is shown as a clause about that maze. A field of
/// text holds the words that the lab file asks for, in backticks.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error("the program printed no {0}")]
    NoAnswer(String),
    #[error("its answer file, {file}, holds no {wanted}")]
    NoAnswerInFile { file: String, wanted: String },
    #[error("the program did not write its answer file, {0}")]
    NoAnswerFile(String),
    #[error("the program printed the maze with no marks")]
    NoMarks,

    // For a handout's maze, which is compared cell for cell.
    #[error("the program printed no maze")]
    NoMaze,
    #[error("the last maze printed is not the one that was given")]
    OtherMaze,
    #[error("the route differs from the rule's")]
    OtherCells,
    #[error("the route is right, but some cell shows the wrong symbol")]
    WrongPrintout,

    // Special cases of those, which only `diagnose` looks for.
    #[error("the program printed only the first {printed} of the maze's {all} columns")]
    FirstColumnsOnly { printed: usize, all: usize },
    #[error("the program printed no maze, but {address}: that is how {cause}")]
    ObjectAddress { address: String, cause: &'static str },
    #[error("the program printed no maze, but only one cell on each line")]
    OneCellALine,
    #[error("the wall at {wall} has a mark, as when the {walker} starts there or walks into it")]
    MarkedWall { wall: Position, walker: &'static str },

    // Why there is no answer, which only a second try can show. In the path, `{}` is the name.
    #[error("the program waits for input that the lab does not give")]
    WaitsForInput,
    #[error(
        "the program adds to the maze's name: given NAME, it looks for `{}`",
        clipped(&.0.replace("{}", "NAME"), 100)
    )]
    WrongPath(String),
    #[error("the program printed no answer, and then waited for more input")]
    ReadsOnWithNoAnswer,

    // For a fixed test.
    #[error("the program did not print {0}")]
    Lacks(String),
    #[error("the program did not print {text} after {before}")]
    LacksAfter { text: String, before: String },
    #[error("the program printed {0}, which is wrong here")]
    Rejected(String),
    #[error("the program did not end cleanly")]
    Unfinished,

    // Each of these holds the lab's words for "no route".
    #[error("the program said {0}, but the maze has a route")]
    MissedRoute(String),
    #[error("the program gave a route, but the maze has none: the answer is {0}")]
    FalseRoute(String),
    #[error("the program said {0}, and also that there is a route")]
    SaysBoth(String),
    #[error("the maze has no route, but the program did not say {0}")]
    NeverSaysNo(String),
    #[error(
        "{0} is right here, but it does not count, \
         since the program also says it on a maze that has a route"
    )]
    AlsoSaidElsewhere(String),

    #[error("the route goes through the wall at {0}")]
    ThroughWall(Position),
    #[error("the route goes off the edge of the maze")]
    OffTheEdge,
    #[error("the route stops at {end}, but the goal is at {goal}")]
    StopsShort { end: Position, goal: Position },
    #[error("the route goes on past the goal at {0}")]
    PassesGoal(Position),
    #[error("the list of cells does not begin at the start, {0}")]
    WrongFirstCell(Position),
    #[error("the route jumps from {from} to {to}")]
    Jumps { from: Position, to: Position },
    #[error("the mark at {0} is not part of a trail from the start to the goal")]
    LooseMark(Position),
    #[error("the route takes {steps} steps, but a shortest takes {shortest}")]
    NotShortest { steps: usize, shortest: usize },
    #[error("the route differs from the rule's")]
    OtherRoute,

    #[error("the program gave {said}, but the right length is {right}")]
    WrongLength { said: i64, right: usize },
    #[error("the program gave {said}, but the right length is {right}: the lab counts {counted}")]
    LengthOffByOne { said: i64, right: usize, counted: &'static str },
    #[error("the program gave {said}, but a shortest route has {right} {counts}")]
    LongerLength { said: i64, right: usize, counts: Counts },
    #[error("the program gave the length {said}, but its own route's is {right}")]
    OtherLength { said: i64, right: usize },

    #[error("the cells are listed from the goal back to the start")]
    Backwards,
    #[error("rows and columns are counted from {first}, but the lab counts from {right}")]
    CountedFrom { first: usize, right: usize },
    #[error("rows and columns are swapped")]
    Transposed,

    #[error("the route is right, but it is marked with {}, not {wanted}", in_words(*found))]
    OtherMark { found: char, wanted: String },
    #[error("the start shows {}, not {}", in_words(*found), in_words(*wanted))]
    StartMark { found: char, wanted: char },
    #[error("the goal shows {}, not {}", in_words(*found), in_words(*wanted))]
    GoalMark { found: char, wanted: char },
}

impl Problem {
    /// A clause that is true of every maze with this kind of problem.
    pub fn group_clause(&self) -> String {
        String::from(match self {
            Self::FirstColumnsOnly { .. } => "the maze is printed without its last columns",
            Self::ObjectAddress { .. } => "the program printed an object's address, and no maze",
            Self::MarkedWall { .. } => "a wall has a mark",
            Self::ThroughWall(_) | Self::OffTheEdge => {
                "the route goes through a wall, or off the edge"
            }
            Self::StopsShort { .. } => "the route stops before the goal",
            Self::PassesGoal(_) => "the route goes on past the goal",
            Self::WrongFirstCell(_) => "the list of cells does not begin at the start",
            Self::Jumps { .. } => "the route jumps",
            Self::LooseMark(_) => "some mark is not part of a trail from the start to the goal",
            Self::NotShortest { .. } | Self::LongerLength { .. } => {
                "the answer is longer than a shortest route"
            }
            Self::WrongLength { .. } | Self::OtherLength { .. } | Self::LengthOffByOne { .. } => {
                "the length is wrong"
            }
            _ => return self.to_string(),
        })
    }

    /// Its name, if it has one.
    pub fn mistake(&self) -> Option<Mistake> {
        Some(match self {
            // Without its last column alone, it is `missing-rows`.
            Self::FirstColumnsOnly { printed, all } if all - printed > 1 => Mistake::MissingColumns,
            Self::ObjectAddress { .. } => Mistake::PrintsObject,
            Self::WaitsForInput => Mistake::WaitsForInput,
            Self::WrongPath(_) => Mistake::WrongPath,
            Self::MissedRoute(_) => Mistake::MissedRoute,
            Self::FalseRoute(_) => Mistake::FalseRoute,
            Self::ThroughWall(_) | Self::OffTheEdge => Mistake::ThroughWall,
            Self::MarkedWall { .. } => Mistake::ThroughWall,
            Self::StopsShort { .. } => Mistake::StopsShort,
            Self::NotShortest { .. } | Self::LongerLength { .. } => Mistake::NotShortest,
            Self::LengthOffByOne { .. } | Self::CountedFrom { .. } => Mistake::OffByOne,
            Self::OtherLength { .. } => Mistake::WrongLength,
            Self::Transposed => Mistake::Transposed,
            Self::StartMark { .. } => Mistake::NoStart,
            Self::GoalMark { wanted: '&', .. } => Mistake::NoAmpersand,
            _ => return None,
        })
    }

    fn is_a_missing_answer(&self) -> bool {
        use Problem::{Lacks, LacksAfter, NeverSaysNo, Unfinished};
        use Problem::{NoAnswer, NoAnswerFile, NoAnswerInFile, NoMarks, NoMaze};
        matches!(self, NoAnswer(_) | NoAnswerInFile { .. } | NoAnswerFile(_) | NoMarks | NoMaze)
            || matches!(self, NeverSaysNo(_) | Lacks(_) | LacksAfter { .. } | Unfinished)
    }

    /// The route itself is right.
    pub(super) fn is_only_in_the_marks(&self) -> bool {
        use Problem::{GoalMark, OtherMark, StartMark, WrongPrintout};
        matches!(self, WrongPrintout | OtherMark { .. } | StartMark { .. } | GoalMark { .. })
    }
}
