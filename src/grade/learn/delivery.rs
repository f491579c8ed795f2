//! The ways in which a solution may expect its maze: the `[run]` part of a draft.

use std::ffi::OsString;
use std::path::Path;

use regex::regex;

use super::sample::SampleMaze;
use crate::grade::build::UsersCommand;
use crate::grade::run::Console;
use crate::grade::source::Source;
use crate::support::{text, unique};

const ARGUMENT_FIELDS: [&str; 3] = [
    "{start.row} {start.column} {goal.row} {goal.column}",
    "{start.column} {start.row} {goal.column} {goal.row}",
    "{rows} {columns}",
];
const ANSWER_FILE: &str = "answer.txt";
pub const MOST_FILE_NAMES: usize = 10;
/// The options of `java` that take the next word as their value.
const JAVA_OPTIONS: [&str; 6] =
    ["-cp", "-classpath", "--class-path", "-p", "--module-path", "--add-modules"];

/// How a program gets its maze, and where it puts its answer.
#[derive(Clone, Default, PartialEq)]
pub struct Delivery {
    pub arguments: Vec<String>,
    pub stdin: Option<String>,
    pub file: Option<String>,
    pub answer_file: Option<String>,
    /// `None` for pipes. This is no key of a lab file: the grader finds it for each program.
    pub terminal: Option<Console>,
}

impl Delivery {
    /// The ways in which a solution may expect its maze, the likeliest first.
    pub fn all(
        sample: &SampleMaze,
        sources: &[Source],
        arguments: Option<&[String]>,
    ) -> Vec<Delivery> {
        let given = |words: &[&str]| Delivery {
            arguments: words.iter().map(|&it| it.into()).collect(),
            ..Delivery::default()
        };
        let typed = |text: &str| Delivery { stdin: Some(text.to_owned()), ..Delivery::default() };
        let fixed = |name: String| Delivery { file: Some(name), ..Delivery::default() };
        let named = match arguments {
            Some(words) => Delivery::with_arguments(words),
            None => vec![given(&["{}"]), typed("{}")],
        };
        let mut all = named.clone();
        let path = &sample.path;
        if arguments.is_none() {
            all.push(typed("{maze}"));
            let own = [path.clone(), sample.name().to_owned()];
            let names = unique(own.into_iter().chain(quoted_files(sources).take(100)));
            all.extend(names.into_iter().take(MOST_FILE_NAMES).map(fixed));
            let with_answer = given(&["{}", "{answer}"]);
            all.push(Delivery { answer_file: Some(ANSWER_FILE.to_owned()), ..with_answer });
        }
        for part in sample.names() {
            let with_part = |text: &String| text.replace("{}", &part);
            all.extend(named.iter().map(|delivery| Delivery {
                arguments: delivery.arguments.iter().map(with_part).collect(),
                stdin: delivery.stdin.as_ref().map(with_part),
                ..fixed(path.clone())
            }));
        }
        all
    }

    /// Two or four numbers among the teacher's arguments may stand for `ARGUMENT_FIELDS`.
    fn with_arguments(words: &[String]) -> Vec<Delivery> {
        let is_a_number = |word: &str| word.parse::<usize>().is_ok();
        let with = |fields: &str| {
            let mut fields = fields.split(' ');
            let field = |word| is_a_number(word).then(|| fields.next()).flatten().unwrap_or(word);
            Vec::from_iter(words.iter().map(String::as_str).map(field).map(str::to_owned))
        };
        let may_be_fields = [2, 4].contains(&words.iter().filter(|it| is_a_number(it)).count());
        let all = ARGUMENT_FIELDS.into_iter().filter(|_| may_be_fields).map(with);
        all.chain([words.to_vec()])
            .map(|arguments| Delivery { arguments, ..Delivery::default() })
            .collect()
    }

    pub fn at(&self, terminal: Console) -> Delivery {
        Delivery { terminal: Some(terminal), ..self.clone() }
    }

    /// The same with one more line typed. Gives `None` if that would tell something twice.
    pub fn with_reply(&self, reply: &str) -> Option<Delivery> {
        let given = self.arguments.concat() + self.stdin.as_deref().unwrap_or("");
        let gives_the_maze = |text: &str| text.contains("{}") || text.contains("{maze}");
        let is_repeated = |field: &&str| reply.contains(field) && given.contains(field);
        let is_told_twice = ["{answer}", "{rows}", "{start."].iter().any(is_repeated)
            || gives_the_maze(reply) && gives_the_maze(&given);
        let answer_file = (reply == "{answer}").then(|| ANSWER_FILE.to_owned());
        (!is_told_twice).then(|| Delivery {
            stdin: Some(self.stdin.as_ref().map_or(reply.into(), |own| format!("{own}\n{reply}"))),
            file: self.file.clone().filter(|_| !gives_the_maze(reply)),
            answer_file: self.answer_file.clone().or(answer_file),
            ..self.clone()
        })
    }

    pub fn tells_an_end(&self) -> bool {
        self.stdin.iter().chain(&self.arguments).any(|text| text.contains("{start."))
    }

    /// Such as "with the maze itself typed".
    pub fn describe(&self) -> String {
        let way = match (&self.file, self.stdin.as_deref()) {
            (Some(name), _) => format!("with the maze in {}", text::name(name)),
            (_, Some("{maze}")) => "with the maze itself typed".to_owned(),
            (_, Some("{}")) => "with the file's name typed".to_owned(),
            (_, Some(typed)) => format!("with stdin = {typed:?}"),
            _ if self.arguments == ["{}"] => "with the file's name as an argument".to_owned(),
            _ => format!("with the arguments `{}`", text::clipped(&self.arguments.join(" "), 100)),
        };
        let sought = |name| format!(" and the answer sought in {}", text::name(name));
        let terminal = if self.terminal.is_none() { "" } else { ", at a terminal" };
        way + &self.answer_file.as_ref().map(sought).unwrap_or_default() + terminal
    }
}

/// The files that the sources name in quotes, such as `"./mazes/small.txt"`.
pub fn quoted_files(sources: &[Source]) -> impl Iterator<Item = String> {
    let quoted = regex!(
        r#"["'](?:\./)?((?:\.\./)*(?:\w[\w .-]*/)*\w[\w .-]*\.(?i:txt|dat|in|out|csv|ma[a-z]+|mz|lay|text|sol))["']"#
    );
    let lines = sources.iter().flat_map(|source| source.text.lines());
    let lines = lines.filter(|line| !line.trim_start().starts_with(['#', '/', '*']));
    lines.flat_map(|line| quoted.captures_iter(line)).map(|found| found[1].to_owned())
}

/// Removes the lab's arguments from a command that has a `{}`. In `python3 -u solve.py -i {} -v`
/// they begin at `-i`: the first option after the words that name the program.
pub fn take_lab_arguments(command: &mut UsersCommand) -> Option<Vec<String>> {
    let words = &command.arguments;
    let name = words.iter().position(|word| word.to_string_lossy().contains("{}"))?;
    let own = words_naming_the_program(&command.program, &words[..name]);
    let option = words[own..name].iter().position(is_an_option);
    let taken = command.arguments.split_off(option.map_or(name, |at| own + at));
    Some(taken.iter().map(|word| word.to_string_lossy().into_owned()).collect())
}

/// Counts them. The last is a main class, a module, a file, or the `--` of `cargo run --`.
fn words_naming_the_program(program: &OsString, words: &[OsString]) -> usize {
    let launcher = Path::new(program).file_stem().unwrap_or_default().to_string_lossy();
    let follows = |at: usize, options: &[&str]| {
        words[..at].last().is_some_and(|before| options.iter().any(|option| before == option))
    };
    let mut indexes = 0..words.len();
    let last = if launcher == "java" {
        indexes.find(|&at| !is_an_option(&words[at]) && !follows(at, &JAVA_OPTIONS))
    } else {
        let is_a_module = |at| launcher.starts_with("py") && follows(at, &["-m"]);
        indexes.rfind(|&at| words[at] == "--" || is_a_module(at) || Path::new(&words[at]).exists())
    };
    last.map_or(0, |at| at + 1)
}

fn is_an_option(word: &OsString) -> bool {
    word.as_encoded_bytes().starts_with(b"-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_launchers_own_options_stay_with_the_command() {
        for own in [
            "java -Xmx1g -cp lib/a.jar:classes edu.maze.Main",
            "java -jar maze.jar",
            "python3 -u -m maze",
            "python3 -u Cargo.toml",
            "cargo run --release --",
            "./maze solve",
        ] {
            let mut words = own.split(' ').chain(["-i", "{}", "-v"]).map(OsString::from);
            let program = words.next().unwrap();
            let mut command = UsersCommand { build: None, program, arguments: words.collect() };
            assert_eq!(take_lab_arguments(&mut command).unwrap(), ["-i", "{}", "-v"], "{own}");
        }
    }
}
