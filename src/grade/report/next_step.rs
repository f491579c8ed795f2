//! The one command that a student should try after reading the report.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::grade::case::Case;
use crate::grade::diagnose::{Failure, Finding};
use crate::grade::judge::Problem;
use crate::grade::results::Graded;
use crate::lab::Mistake;
use crate::support::{shell, text};

/// A file with more lines is too long for a report.
const MAX_FILE_LINES: usize = 24;
/// Python finds these only when the program is run.
const SYNTAX_ERRORS: [&str; 3] = ["SyntaxError", "IndentationError", "TabError"];
const SAVED_MAZES: &str = "saved-mazes";

/// The command that is doing this grading. Its options have their values, ready to paste.
#[derive(Default)]
pub struct GradeCommand {
    pub lab: Vec<String>,
    /// `--seed` and `--mazes`.
    pub mazes: Vec<String>,
    /// It ends with the program's command, if there is one.
    pub program: Vec<String>,
    /// The files and folders of `--mazes`.
    pub maze_paths: Vec<PathBuf>,
    /// The report is for someone else, who must not learn the seed, and lacks the teacher's files.
    pub is_teachers: bool,
    /// The time allowed for each maze.
    pub timeout: Duration,
}

/// The last line of a report. `None` if there is nothing to mend.
pub fn next_step(graded: &Graded, command: &GradeCommand) -> Option<String> {
    let again =
        |first: &str| Some(step(&format!("{first}, then grade it again"), command.grade("")));
    if graded.build_failure().is_some() {
        return again("Mend the first error");
    }
    let Failure { attempt, details, .. } = graded.most_telling_failure()?;
    let has = |mistake| graded.mistakes().contains(&mistake);
    let error = attempt.behaviour.error.as_ref().filter(|_| !details.is_empty());
    // To a student who has misread the rule, seeing it move helps more than running the program.
    let has_another_rule = graded.diagnosis.findings.iter().any(Finding::is_another_rule);
    if has(Mistake::Slow) {
        let longer = format!("--timeout {}", (6.0 * command.timeout.as_secs_f64()).ceil());
        Some(step("Shorten its pauses, or give it more time", command.grade(&longer)))
    } else if matches!(attempt.cause, Some(Problem::WrongPath(_))) || has(Mistake::FixedFile) {
        again("Open exactly the name that is given")
    } else if attempt.cause == Some(Problem::WaitsForInput) {
        again("Make it read only what the lab gives")
    } else if error.is_some_and(|error| SYNTAX_ERRORS.contains(&error.kind())) {
        again("Mend that line")
    } else if let Some(case) = command.maze_to_show(graded) {
        Some(format!("Save that file, and try your program on it{}.", arguments(case, &case.name)))
    } else if (graded.inspection.has_a_clue() || attempt.has_ended_badly()) && !has_another_rule {
        Some(command.try_on(attempt.case))
    } else {
        let ended_without_maze = !attempt.judgement.printed.has_marks()
            && details.is_empty()
            && !attempt.exit.was_stopped();
        Some(command.open(attempt.case, attempt.has_right_route() || ended_without_maze))
    }
}

/// There is no command if the student lacks something that it would need.
fn step(purpose: &str, command: Option<String>) -> String {
    match command {
        Some(command) => format!("{purpose}:  {command}"),
        None => format!("{purpose}."),
    }
}

/// How to give a program that maze, if there is more to it than the file's name.
fn arguments(case: &Case, path: &str) -> String {
    let given = case.input(path, false).arguments;
    match (&case.lab.run.file, &given[..]) {
        (Some(file), _) => format!(", under the name {}", text::name(file)),
        (None, [] | [_]) => String::new(),
        (None, _) => {
            let words = Vec::from_iter(given.iter().map(shell::quote));
            format!(", with the arguments `{}`", text::printable(&words.join(" ")))
        }
    }
}

impl GradeCommand {
    /// A student can't get the teacher's mazes, so feedback has the file of a small one that
    /// failed, unless it draws that maze already and the student has the lab.
    pub fn maze_to_show<'a>(&self, graded: &Graded<'a>) -> Option<&'a Case> {
        let example = &graded.most_telling_failure().filter(|_| self.is_teachers)?.attempt;
        if example.judgement.printed.has_marks() && example.case.lab.is_built_in() {
            return None;
        }
        let failed = graded.failures().map(|failure| failure.attempt.case);
        let is_small =
            |case: &&Case| case.text.split(|&byte| byte == b'\n').count() <= MAX_FILE_LINES;
        [example.case].into_iter().chain(failed.min_by_key(|case| case.text.len())).find(is_small)
    }

    /// `None` if it would name one of the teacher's files.
    fn grade(&self, extra: &str) -> Option<String> {
        let is_teachers_file = |option: &String| {
            let is_path = |word: &str| Path::new(word).is_absolute() || word.starts_with("..");
            let is_lab_file = option.starts_with("--lab")
                && !["--lab rat", "--lab mouse"].contains(&option.as_str());
            is_lab_file
                || option.starts_with("--classpath")
                || option.split([' ', '\'', '"']).any(is_path)
        };
        if self.is_teachers && self.lab.iter().chain(&self.program).any(is_teachers_file) {
            return None;
        }
        let mazes = if self.is_teachers { &[][..] } else { &self.mazes };
        let before = self.lab.iter().chain(mazes).map(String::as_str);
        let options = before.chain([extra]).chain(self.program.iter().map(String::as_str));
        let words = ["maze-runner grade"].into_iter().chain(options.filter(|it| !it.is_empty()));
        Some(words.collect::<Vec<_>>().join(" "))
    }

    /// How to run the program on one maze.
    fn try_on(&self, case: &Case) -> String {
        let get = |path: &str, command| {
            let how = arguments(case, path);
            step(&format!("To get {path}, and try your program on it{how}"), command)
        };
        let Case { name, lab, .. } = case;
        let save = self.grade(&format!("--save-mazes {SAVED_MAZES}"));
        // A student's own `grade` would make other mazes than the teacher's.
        let is_out_of_reach =
            self.is_teachers && !self.mazes.is_empty() && !case.is_in_the_binary();
        // A file of that name in this folder would hide the built-in maze.
        let is_hidden = !self.is_teachers && Path::new(name).exists();
        if let Some(path) = self.path_of(case) {
            let (path, how) = (text::name(&path), arguments(case, &path.to_string_lossy()));
            let purpose =
                format!("Try your program on {path}{how}. When it is mended, grade it again");
            step(&purpose, self.grade(""))
        } else if lab.is_built_in() && case.is_in_the_binary() && !is_hidden {
            get(name, Some(format!("maze-runner convert {name} --to {} -o {name}", lab.name)))
        } else if save.is_none() || is_out_of_reach {
            step("Try your program on a small maze of your own, and mend it", self.grade(""))
        } else {
            get(&format!("{SAVED_MAZES}/{name}"), save)
        }
    }

    /// The command that shows a maze's right output, or else the steps that lead to it.
    fn open(&self, case: &Case, only_output: bool) -> String {
        let file = match self.path_of(case) {
            _ if !case.lab.is_built_in() => return self.try_on(case),
            _ if case.is_in_the_binary() => case.name.clone(),
            Some(path) => format!("{} -s {}", shell::quote(path), case.lab.rule.strategy().name),
            None => return self.try_on(case),
        };
        let (what, option) = match only_output {
            true => ("the right output", ""),
            false => ("what the rule does on that maze", " --paused"),
        };
        format!("To see {what}:  maze-runner {file}{option}")
    }

    /// The student's own file of that maze: one that `--mazes` gave, or a copy in this folder.
    fn path_of(&self, case: &Case) -> Option<PathBuf> {
        let in_folder = |it: &PathBuf| if it.is_dir() { it.join(&case.name) } else { it.clone() };
        let mut given = self.maze_paths.iter().map(in_folder);
        let is_a_copy =
            |file: &PathBuf| file.is_file() && fs::read(file).is_ok_and(|it| it == case.text);
        let copy = || case.is_in_the_binary().then(|| PathBuf::from(&case.name)).filter(is_a_copy);
        let path = given.find(|file| file.ends_with(&case.name) && file.is_file());
        path.or_else(copy).filter(|_| !self.is_teachers)
    }
}
