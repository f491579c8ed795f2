//! Running a program on each maze of a suite. Every extra try that a program gets is in this file:
//!
//! - **A short look.** A program that hung on every maze so far is not waited for in full again.
//! - **A second try, at a terminal.** A right program may need one: it uses `System.console()`, or
//!   waits for Enter, or is C, which holds back what it prints to a pipe.
//! - **Tries that look for a cause,** if it still gives no answer: with the input typed twice, or
//!   with a copy of the maze at another path. These never change a mark.

use std::io;
use std::time::Duration;

use regex::regex;

use super::attempt::{Attempt, RepeatedLine, Verdict};
use super::case::Case;
use super::error::{BuildFailure, GradeError};
use super::judge::Problem;
use super::run::{Activity, Console, Enters, Exit, Program, Setup, Timing};
use crate::support::unique;

const MAX_TIMEOUTS: usize = 3;
/// How long a short look lasts. The longer one is for a machine so slow that the program had not
/// started within the shorter.
const QUICK_LOOKS: [Duration; 2] = [Duration::from_millis(500), Duration::from_millis(1500)];
/// A program gets a second try on the first maze where it fails in each new way, up to this many.
const MAX_SECOND_TRIES: usize = 3;
/// Time enough to see whether a program that hung does any better in another way.
const AFTER_A_HANG: Duration = Duration::from_secs(1);
pub const TERMINAL: Console = Console::Terminal { enters_first: 0 };
/// How many times a program may say "Press Enter" before it asks for the maze.
const MAX_ENTERS_FIRST: usize = 3;
/// In a guessed path, this stands for the name that the program is given.
const NAME: &str = "{}";
const MAX_GUESSES: usize = 6;
const USUAL_FOLDERS: [&str; 6] = ["mazes", "src", "data", "resources", "input", "files"];

/// The time allowed for each maze.
#[derive(Clone, Copy)]
pub struct TimeLimit {
    pub time: Duration,
    /// The user gave it, so every maze gets all of it.
    pub is_chosen: bool,
}

/// An attempt on each maze in turn, until the third time-out. `on_maze` is called after each.
pub fn run_suite<'a>(
    program: &Program,
    suite: &'a [Case],
    limit: TimeLimit,
    timing: Timing,
    on_maze: &dyn Fn(),
) -> Result<Vec<Attempt<'a>>, GradeError> {
    let (attempts, retried) = (Vec::new(), Vec::new());
    let (console, has_passed_on_pipes) = (Console::Pipe, false);
    let mut runner =
        Runner { program, limit, timing, console, has_passed_on_pipes, retried, attempts };
    for case in suite {
        match runner.first_try(case).and_then(|first| runner.after_second_try(first)) {
            Ok(attempt) => runner.attempts.push(attempt),
            Err(error) => return Err(runner.blame(error)),
        }
        on_maze();
        // A time-out after the right answer is a pass, and is not held against the program.
        let timeouts = runner.attempts.iter().filter(|one| one.verdict() == Verdict::Timeout);
        if timeouts.count() == MAX_TIMEOUTS {
            break;
        }
    }
    Ok(runner.attempts)
}

/// One program's way through the suite. It remembers what has worked so far.
struct Runner<'a, 'p> {
    program: &'p Program<'p>,
    limit: TimeLimit,
    timing: Timing,
    console: Console,
    has_passed_on_pipes: bool,
    /// The indices of the attempts that had a second try.
    retried: Vec<usize>,
    attempts: Vec<Attempt<'a>>,
}

impl<'a> Runner<'a, '_> {
    fn run(&self, case: &'a Case, setup: Setup) -> Result<Attempt<'a>, GradeError> {
        let captured = self.program.run(case, setup)?;
        Ok(Attempt::new(case, &captured, || self.program.sources()))
    }

    fn setup(&self, console: Console, time: Duration) -> Setup<'static> {
        Setup { console, time, timing: self.timing, path: None }
    }

    /// For another try on a maze. We don't wait the whole time for a hang twice.
    fn setup_after(&self, first: &Attempt, console: Console) -> Setup<'static> {
        let short = AFTER_A_HANG.min(self.limit.time);
        self.setup(console, if first.exit.was_stopped() { short } else { self.limit.time })
    }

    /// If the program ran before, and nobody else is running, it has damaged its own folder.
    fn blame(&self, error: GradeError) -> GradeError {
        let error = match error {
            GradeError::NoTerminal => io::Error::other(error),
            GradeError::Io(error) => error,
            other => return other,
        };
        if self.attempts.is_empty() && self.retried.is_empty() || self.timing == Timing::Shared {
            return error.into();
        }
        GradeError::NotBuilt(BuildFailure::new(&format!("it can no longer be run: {error}")))
    }

    /// If an earlier maze took the whole time, a quick look may show that this one goes the same way.
    fn first_try(&self, case: &'a Case) -> Result<Attempt<'a>, GradeError> {
        if let Some(earlier) = self.likely_to_repeat() {
            let times = QUICK_LOOKS.into_iter().map(|look| time_to_print(earlier) + look);
            for time in times.filter(|&time| time < self.limit.time) {
                let quick = self.run(case, self.setup(self.console, time))?;
                if quick.timed_out_after().is_none() || repeats(&quick, earlier) {
                    return Ok(quick);
                }
            }
        }
        self.run(case, self.setup(self.console, self.limit.time))
    }

    /// An attempt that printed the right answer and then never ended; or the first attempt of a
    /// program that has been stuck on every maze so far.
    fn likely_to_repeat(&self) -> Option<&Attempt<'a>> {
        let timed_out = |attempt: &&Attempt| attempt.timed_out_after().is_some();
        let is_stuck = |attempt: &Attempt| timed_out(&attempt) && !attempt.was_advancing();
        let is_always_stuck = !self.limit.is_chosen && self.attempts.iter().all(is_stuck);
        let passed = self.attempts.iter().filter(timed_out).find(|attempt| attempt.passes());
        passed.or(self.attempts.first().filter(|_| is_always_stuck))
    }

    fn after_second_try(&mut self, mut attempt: Attempt<'a>) -> Result<Attempt<'a>, GradeError> {
        if attempt.passes() {
            self.has_passed_on_pipes |= self.console == Console::Pipe;
            return Ok(attempt);
        } else if self.console != Console::Pipe && self.has_passed_on_pipes {
            // Moving to the terminal must not cost it a maze.
            let on_pipes = self.run(attempt.case, self.setup_after(&attempt, Console::Pipe))?;
            return Ok(if on_pipes.passes() { on_pipes } else { attempt });
        } else if attempt.is_complete() {
            return Ok(attempt);
        }
        let mut retried = self.retried.iter().map(|&index| &self.attempts[index]);
        if let Some(earlier) = retried.find(|earlier| fail_alike(earlier, &attempt)) {
            attempt.cause = earlier.cause.clone();
        } else if self.console == Console::Pipe && self.retried.len() < MAX_SECOND_TRIES {
            self.retried.push(self.attempts.len());
            return self.second_try(attempt);
        }
        Ok(attempt)
    }

    /// Runs a program that failed on pipes again, at a terminal. Gives the attempt that counts.
    /// If that is the new one, the other mazes use its console too.
    fn second_try(&mut self, mut first: Attempt<'a>) -> Result<Attempt<'a>, GradeError> {
        let (mut second, console) = match self.at_terminal(&first) {
            Err(GradeError::NoTerminal) => return Ok(first),
            result => result?,
        };
        if second.passes() {
            self.console = console;
            return Ok(second);
        }
        let mut cause = None;
        // A fixed test may be meant to give a file that can't be opened.
        if !first.has_answer() && !second.has_answer() && first.case.test().is_none() {
            cause = find_wrong_path(&second, console, self)?.map(Problem::WrongPath);
            if cause.is_none() && second.behaviour.enters != Enters::None {
                cause = why_it_read_more(&first, &second, self)?;
            }
        }
        // If it wants more input, its run on pipes shows the question, and often the line that asks.
        let wants_input =
            cause.is_some() && (first.behaviour.ran_out_of_input() || second.exit.was_stopped());
        let hid_its_question = cause.is_some()
            && first.behaviour.visible_bytes == 0
            && second.behaviour.visible_bytes > 0;
        if !hid_its_question && (wants_input || !tells_more(&second, &first)) {
            first.cause = cause;
            return Ok(first);
        }
        if let (Exit::TimedOut(_), Exit::TimedOut(_)) = (first.exit, second.exit) {
            second.exit = first.exit;
        }
        (second.cause, self.console) = (cause, console);
        Ok(second)
    }

    /// Tries each way to type the input that may suit this program.
    fn at_terminal(&self, first: &Attempt<'a>) -> Result<(Attempt<'a>, Console), GradeError> {
        let run = |console| {
            let attempt = self.run(first.case, self.setup_after(first, console))?;
            let behaviour = &attempt.behaviour;
            let got_further = attempt.was_advancing() && !first.has_answer()
                || behaviour.enters != Enters::None
                    && (attempt.was_advancing() || behaviour.activity != Some(Activity::Busy));
            let was_cut_short =
                matches!(attempt.exit, Exit::TimedOut(time) if time < self.limit.time);
            match was_cut_short && got_further && !attempt.passes() {
                true => self.run(first.case, self.setup(console, self.limit.time)),
                false => Ok(attempt),
            }
        };
        let plain = run(TERMINAL)?;
        if plain.has_answer() {
            return Ok((plain, TERMINAL));
        }
        for console in other_consoles(&plain) {
            let other = run(console)?;
            let got_the_name =
                plain.behaviour.refused_empty_input() && !other.behaviour.refused_empty_input();
            if other.has_answer() || got_the_name && console != Console::TerminalThenEnd {
                return Ok((other, console));
            }
        }
        Ok((plain, TERMINAL))
    }
}

/// How long the earlier attempt printed before it fell silent, in whole tenths of a second.
fn time_to_print(earlier: &Attempt) -> Duration {
    let behaviour = &earlier.behaviour;
    let printing = if behaviour.kept_printing() { Duration::ZERO } else { behaviour.last_output };
    Duration::from_millis(printing.as_millis() as u64 / 100 * 100)
}

fn repeats(quick: &Attempt, earlier: &Attempt) -> bool {
    let state =
        |attempt: &Attempt| (attempt.behaviour.activity, attempt.behaviour.own_lines.is_empty());
    quick.passes() || !earlier.passes() && !quick.was_advancing() && state(quick) == state(earlier)
}

fn fail_alike(one: &Attempt, other: &Attempt) -> bool {
    one.verdict() == other.verdict()
        && one.has_answer() == other.has_answer()
        && (one.exit.was_stopped() || one.behaviour.crash_site() == other.behaviour.crash_site())
}

/// The other ways of typing that may suit a program which did this at a plain terminal.
pub fn other_consoles(plain: &Attempt) -> Vec<Console> {
    let enters_first = 1..=plain.behaviour.enter_prompts.min(MAX_ENTERS_FIRST);
    let consoles = enters_first.map(|enters_first| Console::Terminal { enters_first });
    let reads_to_the_end = plain.behaviour.enters == Enters::All;
    consoles.chain(reads_to_the_end.then_some(Console::TerminalThenEnd)).collect()
}

/// For a program that printed no answer, and read on after the lab's input.
fn why_it_read_more(
    first: &Attempt,
    second: &Attempt,
    runner: &Runner,
) -> Result<Option<Problem>, GradeError> {
    let (on_pipes, at_terminal) = (&first.behaviour, &second.behaviour);
    let wants_more_than_enter =
        at_terminal.enters == Enters::All || at_terminal.refused_empty_input();
    if at_terminal.enter_prompts > MAX_ENTERS_FIRST
        || at_terminal.enter_prompts > 0 && !wants_more_than_enter
    {
        return Ok(None);
    }
    if runner.run(first.case, runner.setup_after(first, Console::TerminalTwice))?.has_answer() {
        return Ok(Some(Problem::WaitsForInput));
    }
    let asks = |lines: &[RepeatedLine]| {
        lines.last().is_some_and(|line| line.text.ends_with([':', '?', '>']))
    };
    // A program that says one of these asks again because it did not like our input.
    let complaint =
        regex!("(?i)not found|again|invalid|error|could( not|n't)|can(no|')t|exist|unable");
    let complains = on_pipes.last_lines.iter().any(|line| complaint.is_match(&line.text));
    let was_left_waiting = on_pipes.ran_out_of_input()
        || first.exit.was_stopped() && !matches!(second.exit, Exit::TimedOut(_));
    Ok(match was_left_waiting {
        true if !complains && (wants_more_than_enter || asks(&on_pipes.last_lines)) => {
            Some(Problem::WaitsForInput)
        }
        true => Some(Problem::ReadsOnWithNoAnswer),
        // C does not crash when its input ends, so only the terminal shows it waiting. One question
        // proves nothing: `Maze:` may be answered by reading up to the end of the input.
        false => {
            let questions =
                |line: &RepeatedLine| line.times * line.text.matches([':', '?']).count();
            let lines = &at_terminal.last_lines;
            let asks_again = asks(lines) && lines.iter().map(questions).sum::<usize>() > 1;
            (second.exit == Exit::WaitedForInput && asks_again).then_some(Problem::WaitsForInput)
        }
    })
}

/// The run at the terminal is what the student sees, so it counts wherever it is different.
fn tells_more(second: &Attempt, first: &Attempt) -> bool {
    let (at_terminal, on_pipes) = (&second.behaviour, &first.behaviour);
    let is_same_ending =
        second.exit == first.exit && at_terminal.crash_site() == on_pipes.crash_site();
    // If it reads until its input ends, our Enters became a part of its maze, and may have caused
    // an error that the student would never see.
    let may_read_to_the_end = at_terminal.enter_prompts == 0
        && match at_terminal.enters {
            Enters::None => false,
            Enters::Some => {
                !is_same_ending && !on_pipes.ran_out_of_input() && !first.exit.was_stopped()
            }
            Enters::All => true,
        };
    match second.progress().cmp(&first.progress()) {
        std::cmp::Ordering::Less => false,
        std::cmp::Ordering::Greater => true,
        _ if may_read_to_the_end => false,
        _ if first.exit.was_stopped() => {
            !second.exit.was_stopped()
                || second.exit == Exit::WaitedForInput
                || on_pipes.visible_bytes == 0 && at_terminal.visible_bytes > 0
        }
        _ => !is_same_ending || at_terminal.visible_bytes > on_pipes.visible_bytes,
    }
}

/// The path where a program looks for the maze, if that is not the name that it was given. Either
/// its own error says so, or it does better with a copy of the maze put there.
fn find_wrong_path(
    failed: &Attempt,
    console: Console,
    runner: &Runner,
) -> Result<Option<String>, GradeError> {
    let behaviour = &failed.behaviour;
    let name = failed.case.lab.run.file.as_ref().unwrap_or(&failed.case.name);
    let errors =
        behaviour.error.iter().map(|trace| &*trace.error).chain(behaviour.error_line.as_deref());
    let mut lines = errors.chain(behaviour.last_lines.iter().map(|line| &*line.text));
    if let Some(path) = lines.find_map(|line| path_in_error(line, name)) {
        return Ok(Some(path));
    } else if matches!(failed.exit, Exit::TimedOut(_)) {
        return Ok(None);
    }
    for path in guess_paths(runner.program) {
        let setup = Setup { path: Some(&path), ..runner.setup_after(failed, console) };
        let other = match runner.run(failed.case, setup) {
            // The guess may be a path that can't be made.
            Err(GradeError::Io(_)) => continue,
            result => result?,
        };
        if other.has_answer() || other.behaviour.crash_site() != behaviour.crash_site() {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

/// Such as `mazes/{}`, from `Can't open mazes/maze1.txt`.
fn path_in_error(line: &str, name: &str) -> Option<String> {
    let (before, after) = line.split_once(name)?;
    regex!("(?i)not ?found|nosuchfile|no such|can(no|')t|could( not|n't)|unable")
        .find(&format!("{before} {after}"))?;
    // A path from the top of the disk may hold spaces.
    let start = regex!(r#"(?:^|[\s'"`(\[])((?:[A-Za-z]:[/\\]|/)[^'":]*|[^\s'"`(\[:]*[/\\])$"#);
    let folder = start.captures(before).map_or(String::new(), |it| it[1].replace("\\\\", "\\"));
    let folder = folder.trim_start_matches("./").trim_start_matches(".\\");
    let extension = after.strip_prefix('.').unwrap_or("");
    let extension: String = extension.chars().take_while(char::is_ascii_alphanumeric).collect();
    let dot = if extension.is_empty() { "" } else { "." };
    Some(format!("{folder}{NAME}{dot}{extension}")).filter(|path| path != NAME)
}

/// Paths such as `mazes/{}.txt`, made from the short texts in quotes in the program's sources.
fn guess_paths(program: &Program) -> Vec<String> {
    let quoted = regex!(r#"["']((?:[A-Za-z0-9_./\\-]|%s|\{[A-Za-z_]*\})+)["']"#);
    let found = program.sources().iter().flat_map(|source| quoted.captures_iter(&source.text));
    let mut texts: Vec<String> = found.map(|found| found[1].replace("\\\\", "\\")).collect();
    if program.sources().is_empty() {
        texts.extend([".txt", "mazes/", "src/"].map(String::from));
    }
    let has_extension =
        |text: &String| text == ".txt" || ["}.txt", "%s.txt"].iter().any(|it| text.ends_with(it));
    let extensions = if texts.iter().any(has_extension) { &["", ".txt"][..] } else { &[""] };

    let named = texts.iter().filter_map(|text| folder_in(text, program));
    let folders = unique([String::new()].into_iter().chain(named));
    let paths =
        folders.iter().flat_map(|it| extensions.iter().map(move |end| format!("{it}{NAME}{end}")));
    paths.filter(|path| path != NAME).take(MAX_GUESSES).collect()
}

/// The folder that a quoted text may name, with its closing slash. It is always below the program's.
fn folder_in(text: &str, program: &Program) -> Option<String> {
    let text =
        text.split(['{', '%']).next()?.trim_start_matches("./").trim_start_matches(['/', '\\']);
    if text.is_empty() || text.contains("..") || text == "." {
        None
    } else if text.ends_with(['/', '\\']) {
        Some(text.to_owned())
    } else {
        (USUAL_FOLDERS.contains(&text) || program.has_folder(text)).then(|| format!("{text}/"))
    }
}
