//! A program that crashed, hung or waited for input: what to say, and which mistake that shows.
//!
//! | function | is about | gives, for a crash |
//! |---|---|---|
//! | `group_clause` | all the mazes where it ended in this way | `crashed` |
//! | `maze_clause` | one maze | `crashed: IndexError: list index out of range, at maze.py:8` |
//! | `details` | one maze, below either clause | the error, the student's lines, and its meaning |

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::finding::{Detail, Finding};
use crate::grade::attempt::Attempt;
use crate::grade::judge::Problem;
use crate::grade::run::trace::Trace;
use crate::grade::run::{Activity, Exit};
use crate::lab::Mistake;

const BAD_MEMORY: &str =
    "It used memory that is not its own, as with an index outside an array, or a NULL pointer.";

pub fn details(attempt: &Attempt) -> Vec<Detail> {
    let behaviour = &attempt.behaviour;
    let code = |label, line| Detail::Code { label, line, values: String::new() };
    let own_lines = |first_label| {
        let labels = [first_label, "called from "].into_iter();
        labels.zip(behaviour.own_lines.clone()).map(|(label, line)| code(label, line))
    };
    let mut details = Vec::new();
    if attempt.exit.was_stopped() {
        details.extend(own_lines("stopped at "));
        let own_loop = behaviour.own_loop.clone().filter(|it| !behaviour.own_lines.contains(it));
        details.extend(own_loop.map(|line| code("in the loop at ", line)));
    } else if attempt.cause.is_some() && behaviour.ran_out_of_input() {
        details.extend(own_lines("the input ran out at "));
    } else if attempt.cause == Some(Problem::WaitsForInput) {
        // It crashed on input that was not meant for it, so the crash tells nothing.
    } else if let Some(error) = &behaviour.error {
        // The meaning is about the line that crashed, so it comes before that line's caller.
        let mut lines = own_lines("");
        details.push(Detail::Note(error.short_error()));
        details.extend(lines.next());
        details.extend(meaning(error).map(|meaning| Detail::Note(meaning.to_owned())));
        details.extend(lines);
    } else if attempt.has_crashed() {
        details.extend(behaviour.error_line.iter().map(|line| Detail::Note(line.to_string())));
        details.push(Detail::Note(format!("It {}.", attempt.exit)));
        details.extend(has_used_bad_memory(attempt.exit).then(|| Detail::Note(BAD_MEMORY.into())));
    }
    details
}

/// What the commonest errors mean, whatever the program.
fn meaning(error: &Trace) -> Option<&'static str> {
    const EMPTY: &str = "The stack, queue or list had no item left to give.";
    Some(match error.kind() {
        // Python's lists throw what a bad index does, and Java's collections what its Scanner does.
        _ if error.error.contains("pop from") && error.error.contains("empty") => EMPTY,
        "NoSuchElementException" if error.is_end_of_input() => "There was nothing left to read.",
        "NoSuchElementException" | "EmptyStackException" => EMPTY,
        "ArrayIndexOutOfBoundsException" => {
            "An index was below 0, or was not less than the array's length."
        }
        "StringIndexOutOfBoundsException" => {
            "An index was below 0, or was beyond the end of the string."
        }
        "IndexOutOfBoundsException" => "An index was below 0, or was beyond the end.",
        "IndexError" => "An index was beyond the end.",
        "NullPointerException" => "Something that this line uses was null.",
        "InputMismatchException" => {
            "The Scanner's next word was not of the kind that was asked for."
        }
        "NumberFormatException" => "That text is not a number. Even a space in it is too much.",
        "EOFError" => "There was no input left to read.",
        "FileNotFoundException" => "No file with that name could be opened.",
        "NoSuchFileException" | "FileNotFoundError" => "There is no file with that name.",
        "StackOverflowError" | "RecursionError" => {
            "Too many calls were unfinished at once, as when a recursion never ends."
        }
        "OutOfMemoryError" => "It used up its memory, as when a list grows without end.",
        _ => return None,
    })
}

fn has_used_bad_memory(exit: Exit) -> bool {
    const ACCESS_VIOLATION_ON_WINDOWS: i32 = 0xC000_0005_u32 as i32;
    let Exit::Ended(status) = exit else { return false };
    // Signals have other numbers on other systems, but the same names.
    status.code() == Some(ACCESS_VIOLATION_ON_WINDOWS)
        || ["SIGSEGV", "SIGBUS"].iter().any(|signal| status.to_string().contains(signal))
}

/// To follow "the program".
pub fn group_clause(attempt: &Attempt) -> String {
    match attempt.exit {
        Exit::Ended(_) => "crashed".to_owned(),
        Exit::TimedOut(_) => match activity(attempt) {
            Some(activity) => format!("ran out of time while it was {activity}"),
            None => "ran out of time".to_owned(),
        },
        exit => exit.to_string(),
    }
}

/// To follow "the program".
pub fn maze_clause(attempt: &Attempt) -> String {
    let line = attempt.behaviour.own_lines.first();
    let place = line.map_or(String::new(), |line| format!(" at {}", line.place()));
    match (attempt.exit, &attempt.behaviour.error_line) {
        (Exit::Ended(status), Some(error)) if status.code().is_some() => {
            format!("crashed: {error}")
        }
        (Exit::Ended(_), Some(error)) => format!("crashed: it {}, and said: {error}", attempt.exit),
        (Exit::Ended(_), None) => format!("crashed: it {}", attempt.exit),
        (Exit::TimedOut(_), _) => match activity(attempt) {
            Some(activity) => format!("{}, and was {activity}{place}", attempt.exit),
            None => format!("{}{place}", attempt.exit),
        },
        (exit, _) => format!("{exit}{place}"),
    }
}

fn activity(attempt: &Attempt) -> Option<&'static str> {
    let behaviour = &attempt.behaviour;
    let is_in = |method| behaviour.stopped_at.as_ref().is_some_and(|it| it.passes_through(method));
    let line = behaviour.own_lines.first();
    let is_on_a_sleep = line.is_some_and(|line| line.code.contains("sleep("));
    Some(match behaviour.activity {
        Some(Activity::Busy) => "busy",
        _ if is_in("Thread.sleep") || is_on_a_sleep => "sleeping",
        _ if is_in("javax.swing.") || is_in("java.awt.") => "waiting in a window",
        Some(Activity::Idle) => "idle (not reading its input)",
        // Only Java on Windows gets here with a stack.
        None if is_in("FileInputStream.read") => "waiting for input",
        None if is_in("Object.wait") || is_in("Unsafe.park") => "idle",
        None if line.is_some() => "busy",
        None => return None,
    })
}

/// The cause that a second try found, if no maze got an answer.
pub fn input_mistake(attempts: &[Attempt]) -> Option<Finding> {
    let cause = attempts.iter().find_map(|attempt| attempt.cause.as_ref())?;
    Finding::of(cause).filter(|_| !attempts.iter().any(Attempt::has_answer))
}

/// `slow` or `endless`, if every maze that the program did not finish had to be stopped.
pub fn time_mistake(attempts: &[Attempt]) -> Option<Finding> {
    let (mut finished, unfinished): (Vec<_>, Vec<_>) =
        attempts.iter().partition(|attempt| attempt.has_arrived());
    if unfinished.is_empty()
        || finished.iter().any(|attempt| !attempt.has_right_route())
        || unfinished.iter().any(|attempt| !attempt.exit.was_stopped() || attempt.cause.is_some())
    {
        return None;
    }
    finished.retain(|attempt| !attempt.exit.was_stopped());
    let too_slow = |sign: &str| {
        let clause = format!("the program is too slow: {sign} (--timeout gives it longer)");
        Some(Finding::new(Mistake::Slow, clause))
    };
    let was_advancing = unfinished.iter().any(|attempt| attempt.was_advancing());
    if was_advancing && unfinished.iter().all(|attempt| is_on_its_way(attempt)) {
        return too_slow("it was on the right route when time ran out");
    } else if unfinished.iter().all(|attempt| needs_longer(attempt, &finished)) {
        return too_slow("it was right on the shorter routes, and time ran out on the longer ones");
    }
    let stuck = unfinished.iter().filter(|attempt| !may_only_be_slow(attempt));
    let smallest =
        stuck.min_by_key(|it| (Reverse(it.timed_out_after()), it.case.maze.size().cells()))?;
    let (maze, how) = (&smallest.case.name, maze_clause(smallest));
    Some(Finding::new(Mistake::Endless, format!("the program does not finish {maze}: it {how}")))
}

/// Its last picture shows the start of the right route, and it was not standing still.
fn is_on_its_way(attempt: &Attempt) -> bool {
    let (Exit::TimedOut(_), Some(route)) = (attempt.exit, &attempt.judgement.route) else {
        return false;
    };
    let (case, mut walked) = (attempt.case, BTreeSet::new());
    let mut ahead = case.path().into_iter().filter(|at| case.route.contains(at)).peekable();
    while walked.len() < route.len()
        && let Some(cell) = ahead.next()
    {
        walked.insert(cell);
    }
    // Walking back out of a dead end adds no marks.
    let is_going_back = ahead.peek().is_some_and(|next| walked.contains(next));
    walked == *route
        && (attempt.was_advancing() || is_going_back && attempt.behaviour.kept_printing())
}

/// Even at its best speed on the mazes that it finished, this route would take longer than the limit.
fn needs_longer(attempt: &Attempt, finished: &[&Attempt]) -> bool {
    let Exit::TimedOut(limit) = attempt.exit else { return false };
    let steps = |attempt: &Attempt| attempt.case.moves.len().max(1) as f64;
    let seconds_a_step = finished.iter().map(|one| one.behaviour.time.as_secs_f64() / steps(one));
    let best = seconds_a_step.reduce(f64::min);
    finished.iter().any(|one| one.behaviour.time > limit / 3)
        && best.is_some_and(|best| best * steps(attempt) > 0.9 * limit.as_secs_f64())
}

/// It was still adding marks, or printing between pauses, so it might have finished.
fn may_only_be_slow(attempt: &Attempt) -> bool {
    let is_pausing =
        attempt.behaviour.kept_printing() && attempt.behaviour.activity != Some(Activity::Busy);
    matches!(attempt.exit, Exit::TimedOut(_))
        && (attempt.was_advancing() || is_pausing && !attempt.has_answer())
}
