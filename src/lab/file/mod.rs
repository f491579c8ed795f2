//! A lab that a teacher describes in TOML. `docs/labs.md` lists the keys.

mod answer;
mod maze;
mod setting;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

pub use setting::LabFileError;

use super::{AnswerForm, Field, FixedTest, Lab, MazeForm, Mistake};
use super::{RunForm, StartMark, Symbols, TeachersFile};
use crate::grid::Direction;
use crate::route::Notation;
use crate::support::text::{self, quoted};
use answer::{AnswerTables, Answers};
use maze::MazeKeys;
use setting::Setting;

/// The file of a fixed test is kept in memory, and typed whole where a lab asks for that.
const LARGEST_TEST_FILE: u64 = 16 << 20;
const PATH_HINT: &str = "give its path from the lab file's folder";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LabKeys {
    #[serde(default)]
    maze: MazeKeys,
    #[serde(default)]
    run: RunKeys,
    answer: Option<toml::Spanned<AnswerTables>>,
    #[serde(default)]
    test: Vec<toml::Spanned<TestKeys>>,
}

/// `name` is how the user named the file.
pub fn parse(name: &str, text: &str) -> Result<Lab, LabFileError> {
    let keys: LabKeys = toml::from_str(text)?;
    let mut maze = keys.maze.to_form()?;
    let answers = keys.answer.as_ref().map(|tables| Answers::read(tables, &maze));
    let answers = answers.transpose()?.unwrap_or_default();
    let folder = Path::new(name).parent().unwrap_or(Path::new(""));
    let run = keys.run.to_form(folder, answers.file)?;
    if !answers.wanted.is_empty() {
        keys.maze.settle_ends(&mut maze, &run)?;
    } else if keys.test.is_empty() {
        let hint = "add an [answer] with its `form`, or at least one [[test]]";
        return Err(LabFileError::new(None, "missing key `answer`", hint));
    }
    let mut tests = Vec::new();
    for test in &keys.test {
        tests.push(test.get_ref().to_test(test.span().start, &run, folder, &tests)?);
    }

    let main = answers.wanted.first().map_or(&AnswerForm::None, |answer| &answer.form);
    let says_north =
        matches!(main, AnswerForm::Moves { notation: Notation::Compass | Notation::Turns, .. });
    Ok(Lab {
        name: name.to_owned(),
        walker: "program",
        direction_name: if says_north { Direction::compass_name } else { Direction::page_name },
        format: None,
        symbols: symbols_for_reports(&maze, main),
        rule: answers.rule,
        allows_backwards: answers.allows_backwards,
        no_route: answers.no_route,
        message: answers.message,
        maze,
        run,
        answers: answers.wanted,
        tests,
        main_classes: ["MazeSolver", "Maze"],
        start_mark: StartMark::Optional,
        mistakes: &[Mistake::NoMessage, Mistake::MessageTypo, Mistake::Endless],
        probes: &[],
        samples: &[],
        generated: Vec::new(),
    })
}

/// A report draws one character a cell: the lab's own, where it can.
fn symbols_for_reports(maze: &MazeForm, answer: &AnswerForm) -> Symbols {
    let single = |text: &str| text.parse::<char>().ok().filter(|c| c.is_ascii() && !c.is_control());
    let (wall, floor) = single(&maze.wall).zip(single(&maze.floor)).unwrap_or(('#', ' '));
    let own_mark = match answer {
        AnswerForm::Marks(marks) => marks.route.first().copied().filter(char::is_ascii_graphic),
        _ => None,
    };
    let marks =
        own_mark.into_iter().chain(['*', '+', '@']).filter(|mark| ![wall, floor].contains(mark));
    let separator = (!maze.separator.is_empty()).then_some(' ');
    Symbols { wall, floor, goal: None, marks: marks.take(1).collect(), walker: None, separator }
}

#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct RunKeys {
    arguments: Setting<Vec<String>>,
    stdin: Setting<String>,
    file: Setting<String>,
    files: Setting<Vec<toml::Spanned<PathBuf>>>,
}

impl RunKeys {
    /// `folder` holds the lab file.
    fn to_form(&self, folder: &Path, answer_file: Option<String>) -> Result<RunForm, LabFileError> {
        let is_by_argument = !self.stdin.is_given() && !self.file.is_given();
        let usual = if is_by_argument { vec!["{}".to_owned()] } else { Vec::new() };
        let arguments = self.arguments.value().unwrap_or(usual);
        let arguments = arguments.iter().map(|text| self.arguments.template(text));
        let stdin = self.stdin.value().map(|text| self.stdin.template(&text));
        let form = RunForm {
            arguments: arguments.collect::<Result<_, _>>()?,
            stdin: stdin.transpose()?,
            file: self.file.path_from_the_program("maze.txt")?,
            answer_file,
            files: self.teachers_files(folder)?,
        };

        let fields = [Field::FileName, Field::Maze, Field::Grid, Field::Walls];
        let is_told = fields.into_iter().any(|field| form.has(field));
        let offset = self.stdin.offset().or(self.arguments.offset());
        if form.file.is_none() && !is_told {
            let hint = "put {} in `arguments` or `stdin`, put {maze} in `stdin`, or give `file`";
            return Err(LabFileError::new(offset, "a program would never get the maze", hint));
        } else if form.file.as_ref().is_some_and(|name| name.contains("{}")) {
            let cause = "`file` is a fixed name, so it can't hold {}";
            return Err(self.file.error(cause, "remove the {}"));
        }
        let in_arguments = form.arguments.iter().any(|it| it.has(Field::Answer));
        require_answer_file(&form, if in_arguments { self.arguments.offset() } else { offset })?;
        Ok(form)
    }

    fn teachers_files(&self, folder: &Path) -> Result<Vec<TeachersFile>, LabFileError> {
        let mut files: Vec<TeachersFile> = Vec::new();
        for listed in self.files.value().unwrap_or_default() {
            let error = |cause: &str, hint| {
                let cause = format!("{} {cause}", quoted(&listed.get_ref().to_string_lossy()));
                LabFileError::new(Some(listed.span().start), cause, hint)
            };
            let unreadable = |why: io::Error| error(&format!("can't be read: {why}"), PATH_HINT);
            let relative = PathBuf::from(listed.get_ref().to_string_lossy().replace('\\', "/"));
            let top = std::path::absolute(folder.join(".").join(&relative)).map_err(unreadable)?;
            let Some(last) = relative.file_name() else {
                return Err(error("would hand out the whole folder", "name each file or folder"));
            };
            // What lies outside the lab file's folder goes to the top of the submission.
            let is_outside = relative.has_root() || relative.iter().any(|part| part == "..");
            let without_dot = relative.strip_prefix(".").unwrap_or(&relative);
            let place = if is_outside { Path::new(last) } else { without_dot };
            let is_shown = |it: &DirEntry| {
                it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".")
            };
            for entry in WalkDir::new(&top).follow_links(true).into_iter().filter_entry(is_shown) {
                let entry = entry.map_err(|it| {
                    unreadable(it.into_io_error().unwrap_or(io::ErrorKind::InvalidInput.into()))
                })?;
                let below = entry.path().strip_prefix(&top).into_iter().flatten();
                let name: PathBuf = place.iter().chain(below).collect();
                if self.file.value().is_some_and(|maze| name == Path::new(&maze)) {
                    let cause = "is also `file`, so each maze would replace it";
                    return Err(error(cause, "remove it from `files`"));
                } else if files.iter().any(|file| file.name == name && file.path != entry.path()) {
                    let cause = "has the name of an earlier file";
                    return Err(error(cause, "rename one, or remove it"));
                } else if entry.file_type().is_file() {
                    File::open(entry.path()).map_err(unreadable)?;
                } else if !entry.file_type().is_dir() {
                    return Err(error("is neither a file nor a folder", "remove it from `files`"));
                }
                if files.iter().all(|file| file.name != name) {
                    let is_listed = entry.depth() == 0;
                    files.push(TeachersFile { name, is_listed, path: entry.into_path() });
                }
            }
        }
        Ok(files)
    }
}

fn require_answer_file(run: &RunForm, offset: Option<usize>) -> Result<(), LabFileError> {
    if run.has(Field::Answer) && run.answer_file.is_none() {
        let cause = "`{answer}` is the name of the answer's file, and there is none";
        return Err(LabFileError::new(offset, cause, "add file = \"out.txt\" to [answer]"));
    }
    Ok(())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TestKeys {
    name: Setting<String>,
    maze: Setting<String>,
    arguments: Setting<Vec<String>>,
    stdin: Setting<String>,
    expect: Setting<Vec<String>>,
    reject: Setting<Vec<String>>,
}

impl TestKeys {
    /// `offset` is where this `[[test]]` begins in the file, and `folder` holds that file.
    fn to_test(
        &self,
        offset: usize,
        run: &RunForm,
        folder: &Path,
        earlier: &[FixedTest],
    ) -> Result<FixedTest, LabFileError> {
        let error = |cause: &str, hint| LabFileError::new(Some(offset), cause, hint);
        let name = self.name.value().or(self.maze.value()).filter(|name| !name.trim().is_empty());
        let name =
            name.map(text::name).ok_or_else(|| error("the test has no name", "add `name`"))?;
        if earlier.iter().any(|test| test.name == name) {
            let cause = "an earlier test has the same name";
            return Err(error(cause, "give each a `name` of its own"));
        }
        let [expect, reject] = [&self.expect, &self.reject].map(|key| {
            let texts = key.value().unwrap_or_default();
            match texts.iter().any(|text| text.trim().is_empty()) {
                true => Err(key.error("an empty text is found in every output", "remove it")),
                false => Ok(texts),
            }
        });
        let (expect, reject) = (expect?, reject?);
        if expect.is_empty() && reject.is_empty() {
            let hint = "add the words that must be printed, such as expect = [\"Invalid maze\"]";
            return Err(error("the test checks nothing", hint));
        }

        let parse =
            |all: Vec<String>| all.iter().map(|text| self.arguments.template(text)).collect();
        let stdin = self.stdin.value().map(|text| self.stdin.template(&text)).transpose()?;
        let run = RunForm {
            arguments: self.arguments.value().map_or(Ok(run.arguments.clone()), parse)?,
            stdin: stdin.or(run.stdin.clone()),
            answer_file: run.answer_file.clone(),
            ..RunForm::default()
        };
        let mut parsed = Field::OF_HEADER.into_iter().chain([Field::Grid, Field::Walls]);
        if let Some(field) = parsed.find(|&field| run.has(field)) {
            let cause = format!("a test's maze is never read, so `{{{field}}}` is not known");
            let hint = "give this test its own `arguments` or `stdin`, with the value written out";
            return Err(error(&cause, hint));
        }
        require_answer_file(&run, Some(offset))?;
        let path = self.maze.value().map(|path| folder.join(path.replace('\\', "/")));
        let maze = path.as_ref().map(|path| self.read_maze(path)).transpose()?;
        let has_own_arguments = self.arguments.is_given();
        Ok(FixedTest { name, path, maze, run, has_own_arguments, expect, reject })
    }

    fn read_maze(&self, path: &Path) -> Result<Vec<u8>, LabFileError> {
        let mut bytes = Vec::new();
        let error =
            |cause: &str, hint| self.maze.error(format!("{} {cause}", text::name(path)), hint);
        match File::open(path).and_then(|file| file.take(LARGEST_TEST_FILE).read_to_end(&mut bytes))
        {
            Ok(length) if (length as u64) < LARGEST_TEST_FILE => Ok(bytes),
            Ok(_) => Err(error("is too large for a test", "give a file of less than 16 MiB")),
            Err(why) => Err(error(&format!("can't be read: {why}"), PATH_HINT)),
        }
    }
}
