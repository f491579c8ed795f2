//! Splitting a teacher's command into what starts her program, and what every program is given.

use std::ffi::OsString;
use std::path::Path;

use crate::grade::program::UsersCommand;

/// Each takes the next word as its value.
const JAVA_OPTIONS: [&str; 6] =
    ["-cp", "-classpath", "--class-path", "-p", "--module-path", "--add-modules"];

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

/// They end with a main class, a module, a file, or the `--` of a tool such as `cargo run`.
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
