//! What a lab is: how its maze is written, how a program gets it, and what counts as right.
//!
//! The rat and mouse labs are *built in*. Any other is described by a *lab file*, in TOML. A maze's
//! *ends* are its start and its goal. A lab's *promises* are what a program may assume of every
//! maze, such as an outer wall.

mod answer;
mod built_in;
pub mod file;
mod maze;
pub mod samples;
mod template;

pub use answer::{AnswerForm, Counts, Marks, Pattern, Phrase, Rule, WantedAnswer};
pub use maze::{EndPlace, MazeForm};
pub use template::{Field, Template};

use std::path::PathBuf;

use crate::formats::Format;
use crate::grid::{Direction, Maze, Size};
use samples::BuiltInMaze;

pub struct Lab {
    /// As it is typed after `--lab`.
    pub name: String,
    pub maze: MazeForm,
    pub run: RunForm,

    /// All must be right. The main one comes first: a route, if there is one.
    pub answers: Vec<WantedAnswer>,
    pub rule: Rule,
    /// A list of cells may also run from the goal to the start.
    pub allows_backwards: bool,
    /// The words that say that there is no route, if the lab has such mazes.
    pub no_route: Option<Phrase>,
    /// What a program has to print besides its route.
    pub message: Option<String>,
    pub tests: Vec<FixedTest>,

    /// The format of its files, for a lab that is built in.
    pub format: Option<Format>,
    pub symbols: Symbols,
    pub start_mark: StartMark,
    /// Who goes through the maze, such as "rat".
    pub walker: &'static str,
    /// The handout's word for a direction.
    pub direction_name: fn(Direction) -> &'static str,
    /// The Java classes that most likely hold `main`, the likeliest first.
    pub main_classes: [&'static str; 2],
    /// The mistakes that the diagnosis looks for.
    pub mistakes: &'static [Mistake],

    /// Open rooms in which each known mistake gives a different route, as it would not in a
    /// corridor. They run first, because the later mazes are skipped after three time-outs.
    pub probes: &'static [BuiltInMaze],
    /// The handout's own mazes.
    pub samples: &'static [BuiltInMaze],
    pub generated: Vec<GeneratedMaze>,
}

impl Lab {
    /// The form of the main answer.
    pub fn answer(&self) -> &AnswerForm {
        self.answers.first().map_or(&AnswerForm::None, |answer| &answer.form)
    }

    pub fn is_built_in(&self) -> bool {
        self.format.is_some()
    }

    /// Whether a program is told which way the start faces.
    pub fn tells_the_heading(&self) -> bool {
        self.maze.template.has(Field::Heading) || self.run.has(Field::Heading)
    }
}

/// Gives `None` unless the text has the lab's form. Line ends and trailing spaces don't count.
pub fn read_own_form(lab: &Lab, text: &str) -> Option<Maze> {
    lab.maze.read(&text.replace("\r\n", "\n"), &[])
}

/// The maze as a program would understand it from all that the lab gives it. That is the same
/// maze, but perhaps with another heading. `None` means that the lab's form can't hold it.
pub fn as_read_back(lab: &Lab, maze: &Maze) -> Option<Maze> {
    let told = Field::OF_HEADER.into_iter().filter(|&field| lab.run.has(field));
    let told = Vec::from_iter(told.map(|field| (field, lab.maze.value(field, maze))));
    let back = lab.maze.read(&lab.maze.write(maze), &told)?;
    (back.rows().eq(maze.rows()) && back.start().position == maze.start().position).then_some(back)
}

/// The labs that are built in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum LabName {
    Rat,
    Mouse,
}

/// How a program gets its maze: the `[run]` part of a lab file.
#[derive(Default)]
pub struct RunForm {
    /// They are added to the program's command.
    pub arguments: Vec<Template>,
    /// What is typed.
    pub stdin: Option<Template>,
    /// The fixed name that programs open. Without one, each maze gets a fresh name.
    pub file: Option<String>,
    /// Where programs write their answer. A `{}` in it stands for the maze's name.
    pub answer_file: Option<String>,
    /// They are put into a copy of each submission.
    pub files: Vec<TeachersFile>,
}

/// A file or folder that `[run] files` names, or one inside such a folder.
pub struct TeachersFile {
    /// Where it goes, below the submission's folder.
    pub name: PathBuf,
    pub path: PathBuf,
    /// The lab file names this very file.
    pub is_listed: bool,
}

/// A `[[test]]`: a fixed input, and the words that the program must and must not print for it.
pub struct FixedTest {
    pub name: String,
    /// Of the teacher's file. Without one, the program is given the name of a file that is not there.
    pub path: Option<PathBuf>,
    /// That file's bytes, which are never parsed.
    pub maze: Option<Vec<u8>>,
    pub run: RunForm,
    pub has_own_arguments: bool,
    /// In this order.
    pub expect: Vec<String>,
    pub reject: Vec<String>,
}

/// What one run of a program is given, besides the file.
#[derive(PartialEq)]
pub struct ProgramInput {
    pub arguments: Vec<String>,
    pub stdin: Vec<u8>,
}

impl RunForm {
    /// How many times a path may say `../`.
    pub const LEVELS_ABOVE: usize = 2;

    /// Whether the maze or the answer lies above the program's folder.
    pub fn has_file_above(&self) -> bool {
        self.file.iter().chain(&self.answer_file).any(|path| path.starts_with("../"))
    }

    /// Whether an argument, or what is typed, holds this field.
    fn has(&self, field: Field) -> bool {
        self.arguments.iter().chain(&self.stdin).any(|template| template.has(field))
    }

    /// `command_names_file` means that the user's own command has a `{}`. That replaces the lab's
    /// arguments, and the typing of the name if nothing else is typed.
    pub fn input(
        &self,
        command_names_file: bool,
        value_of: impl Fn(Field) -> String,
    ) -> ProgramInput {
        let arguments = self.arguments.iter().filter(|_| !command_names_file);
        let is_replaced = |stdin: &Template| command_names_file && stdin.text() == "{}";
        let mut stdin = String::new();
        if let Some(template) = self.stdin.as_ref().filter(|stdin| !is_replaced(stdin)) {
            stdin = template.fill(&value_of);
            if !stdin.ends_with('\n') {
                stdin.push('\n');
            }
        }
        let arguments = arguments.map(|argument| argument.fill(&value_of)).collect();
        ProgramInput { arguments, stdin: stdin.into_bytes() }
    }
}

/// How a printed maze is spelled. A letter may be in either case.
pub struct Symbols {
    pub wall: char,
    pub floor: char,
    /// `None` if the goal looks like floor.
    pub goal: Option<char>,
    /// Any of these marks the route. The first is the handout's.
    pub marks: Vec<char>,
    /// What stands on the goal at the end, if not a mark.
    pub walker: Option<char>,
    /// What stands between cells.
    pub separator: Option<char>,
}

/// Whether a printed maze must have a mark on the start.
#[derive(Clone, Copy, PartialEq)]
pub enum StartMark {
    Required,
    Optional,
}

/// A maze that the suite generates from its seed.
pub struct GeneratedMaze {
    pub size: Size,
    /// `None` if it may start anywhere.
    pub start_column: Option<usize>,
}

/// The mistakes that have names. Reports and JSON show these names, in kebab case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    Order,
    Shortest,
    EarlyCheese,
    NoStart,
    NoAmpersand,
    NoMessage,
    Transposed,
    FixedSize,
    FixedStart,
    SamplesOnly,
    LeftWall,
    TurnOnly,
    SwappedStart,
    OldCell,
    Endless,
    FixedFile,
    NotShortest,
    ThroughWall,
    StopsShort,
    OffByOne,
    MissedRoute,
    FalseRoute,
    RightWall,
    Slow,
    WaitsForInput,
    WrongPath,
    MessageTypo,
    MisplacedAmpersand,
    MissingRows,
    StopsEarly,
    MissingColumns,
    PrintsObject,
    WrongLength,
}
