//! A second try at a terminal, for a program that failed on pipes.
//!
//! A program may need a terminal to be right: it uses `System.console()`, or waits for Enter, or
//! is C, which holds back what it prints to a pipe. If it fails there too, what it did there often
//! shows why.

use super::runner::Runner;
use super::wrong_path;
use crate::grade::attempt::{Attempt, Cause};
use crate::grade::error::GradeError;
use crate::grade::program::{Activity, Console, Enters, Exit, ProgramError};

const TERMINAL: Console = Console::Terminal { enters_first: 0 };
/// How many times a program may say "Press Enter" before it asks for the maze.
const MAX_ENTERS_FIRST: usize = 3;
const COMPLAINTS: [&str; 10] = [
    "not found",
    "again",
    "invalid",
    "error",
    "could not",
    "couldn't",
    "cannot",
    "can't",
    "exist",
    "unable",
];

/// The attempt that counts, and the console to use for the other mazes.
pub fn after<'a>(
    first: Attempt<'a>,
    runner: &Runner,
) -> Result<(Attempt<'a>, Console), ProgramError> {
    let (mut second, console) = match at_terminal(&first, runner) {
        Err(ProgramError::Fatal(GradeError::NoTerminal)) => return Ok((first, Console::Pipe)),
        result => result?,
    };
    if second.passes() {
        return Ok((second, console));
    }
    let mut cause = None;
    if !first.has_answer() && !second.has_answer() {
        cause = wrong_path::find(&second, console, runner)?.map(Cause::WrongPath);
        if cause.is_none() && second.behaviour.enters != Enters::None {
            cause = why_it_read_more(&first, &second, runner)?;
        }
    }
    // If it wants more input, its run on pipes shows the question, and often the line that asks.
    let wants_input =
        cause.is_some() && (first.behaviour.ran_out_of_input() || second.exit.was_stopped());
    let hid_its_question =
        cause.is_some() && first.behaviour.visible_bytes == 0 && second.behaviour.visible_bytes > 0;
    if !hid_its_question && (wants_input || !tells_more(&second, &first)) {
        return Ok((Attempt { cause, ..first }, Console::Pipe));
    }
    if let (Exit::TimedOut(_), Exit::TimedOut(_)) = (first.exit, second.exit) {
        second.exit = first.exit;
    }
    Ok((Attempt { cause, ..second }, console))
}

/// Tries each way to type the input that may suit this program.
fn at_terminal<'a>(
    first: &Attempt<'a>,
    runner: &Runner,
) -> Result<(Attempt<'a>, Console), ProgramError> {
    let run = |console| {
        let attempt = runner.run(first.case, console, runner.time_after(first))?;
        let behaviour = &attempt.behaviour;
        let got_further = attempt.was_advancing() && !first.has_answer()
            || behaviour.enters != Enters::None
                && (attempt.was_advancing() || behaviour.activity != Some(Activity::Busy));
        let was_cut_short =
            matches!(attempt.exit, Exit::TimedOut(time) if time < runner.limit.time);
        match was_cut_short && got_further && !attempt.passes() {
            true => runner.run(first.case, console, runner.limit.time),
            false => Ok(attempt),
        }
    };
    let plain = run(TERMINAL)?;
    if plain.has_answer() {
        return Ok((plain, TERMINAL));
    }
    let enters_first = 1..=plain.behaviour.enter_prompts.min(MAX_ENTERS_FIRST);
    let mut consoles: Vec<_> =
        enters_first.map(|enters_first| Console::Terminal { enters_first }).collect();
    consoles.extend((plain.behaviour.enters == Enters::All).then_some(Console::TerminalThenEnd));
    for console in consoles {
        let other = run(console)?;
        let got_the_name =
            plain.behaviour.refused_empty_input() && !other.behaviour.refused_empty_input();
        if other.has_answer() || got_the_name && console != Console::TerminalThenEnd {
            return Ok((other, console));
        }
    }
    Ok((plain, TERMINAL))
}

/// For a program that printed no answer, and read on after the lab's input.
fn why_it_read_more(
    first: &Attempt,
    second: &Attempt,
    runner: &Runner,
) -> Result<Option<Cause>, ProgramError> {
    let (on_pipes, at_terminal) = (&first.behaviour, &second.behaviour);
    let wants_more_than_enter =
        at_terminal.enters == Enters::All || at_terminal.refused_empty_input();
    if at_terminal.enter_prompts > MAX_ENTERS_FIRST
        || at_terminal.enter_prompts > 0 && !wants_more_than_enter
    {
        return Ok(None);
    }
    if runner.run(first.case, Console::TerminalTwice, runner.time_after(first))?.has_answer() {
        return Ok(Some(Cause::WaitsForInput));
    }
    let asks = |lines: &[String]| lines.last().is_some_and(|line| line.ends_with([':', '?', '>']));
    let complains = on_pipes
        .last_lines
        .iter()
        .any(|line| COMPLAINTS.iter().any(|complaint| line.to_lowercase().contains(complaint)));
    let was_left_waiting = on_pipes.ran_out_of_input()
        || first.exit.was_stopped() && !matches!(second.exit, Exit::TimedOut(_));
    Ok(match was_left_waiting {
        true if !complains && (wants_more_than_enter || asks(&on_pipes.last_lines)) => {
            Some(Cause::WaitsForInput)
        }
        true => Some(Cause::ReadsOnWithNoAnswer),
        // C carries on when its input ends. A first question may be one that reads to the end.
        false => {
            let questions = at_terminal.last_lines.concat().matches([':', '?']).count();
            let asks_again = asks(&at_terminal.last_lines) && questions > 1;
            (second.exit == Exit::WaitedForInput && asks_again).then_some(Cause::WaitsForInput)
        }
    })
}

/// The run at the terminal is what the student sees, so it counts wherever it is different.
fn tells_more(second: &Attempt, first: &Attempt) -> bool {
    let (at_terminal, on_pipes) = (&second.behaviour, &first.behaviour);
    let is_same_ending =
        second.exit == first.exit && at_terminal.crash_site() == on_pipes.crash_site();
    // For such a program our Enters are a part of its input, and may have caused a new error.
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
