//! What one program did on one maze.

use std::time::Duration;

use super::answer::{self, Crop, OutputEnd, Printed};
use super::behaviour::Behaviour;
use super::case::Case;
use super::judge::Judgement;
use super::printed_maze::{PrintedMaze, RouteCells};
use super::program::{Captured, Exit, output, trace};
use crate::support::text::Printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Pass,
    Wrong,
    /// Wrong, and it exited with a failure.
    Crash,
    Timeout,
    Flood,
    Build,
    Skipped,
}

/// Why a program gave no answer, as a second try showed.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    WaitsForInput,
    /// It looks there, where `{}` stands for the name that it was given.
    WrongPath(String),
    /// It waited for more input, but perhaps only because something else had gone wrong.
    ReadsOnWithNoAnswer,
}

/// Keeps what matters of the output, and not the output, which may be megabytes.
pub struct Attempt<'a> {
    pub case: &'a Case,
    pub exit: Exit,
    pub printed: Printed,
    /// For a lab file. `printed` then only draws the route that it gave.
    pub judgement: Option<Judgement>,
    /// `None` if it printed no answer.
    pub route: Option<RouteCells>,
    pub has_message: bool,
    /// The line of its stderr that best says what went wrong.
    pub error_line: Option<Printable>,
    /// What it printed, if that is nearly the message.
    pub near_message: Option<String>,
    /// Set if `printed` is the maze without some of its edges.
    pub crop: Option<Crop>,
    /// If time ran out, how many cells it had marked half way through that time.
    pub marks_at_half_time: usize,
    pub behaviour: Behaviour,
    pub cause: Option<Cause>,
}

impl<'a> Attempt<'a> {
    #[cfg(test)]
    pub fn new(case: &'a Case, captured: &Captured) -> Self {
        Attempt::with_behaviour(case, captured, Behaviour::of(captured, || &[]))
    }

    pub fn with_behaviour(case: &'a Case, captured: &Captured, behaviour: Behaviour) -> Self {
        let Captured { exit, stdout, .. } = captured;
        let end = if exit.was_stopped() { OutputEnd::CutOff } else { OutputEnd::Complete };
        let (printed, judgement) = read(case, stdout, &captured.stderr, end);
        let message = case.lab.message.as_deref();
        let has_message = message.is_some_and(|message| answer::has_message(stdout, message));
        let mut attempt = Attempt {
            case,
            exit: *exit,
            route: None,
            has_message,
            error_line: error_line(captured, &behaviour),
            near_message: message
                .filter(|_| !has_message)
                .and_then(|it| answer::near_message(stdout, it)),
            crop: match &printed {
                Printed::OtherMaze(other) if !exit.was_stopped() && behaviour.error.is_none() => {
                    Crop::of(other, case)
                }
                _ => None,
            },
            marks_at_half_time: marks_at_half_time(case, captured),
            printed,
            judgement,
            behaviour,
            cause: None,
        };
        attempt.route = attempt.answer().map(|printed| route_in(printed, case));
        attempt
    }

    /// The whole maze, the right way round, however it was printed.
    pub fn answer(&self) -> Option<&PrintedMaze> {
        match &self.printed {
            Printed::Answer(printed) | Printed::TransposedAnswer(printed) => Some(printed),
            Printed::OtherMaze(_) => self.crop.as_ref().map(|crop| &crop.restored),
            Printed::Nothing | Printed::Unmarked => None,
        }
    }

    /// It gave some answer, right or wrong.
    pub fn has_answer(&self) -> bool {
        self.judgement.as_ref().map_or(self.printed.has_marks(), Judgement::has_answer)
    }

    /// It ended well, at the goal and with the message. Running it in another way would add nothing.
    pub fn is_complete(&self) -> bool {
        self.exit.is_success()
            && self.judgement.is_none()
            && self.answer().is_some_and(|printed| printed[self.case.goal()].is_written_over())
            && !self.lacks_message()
    }

    /// How far it got, to compare two runs on one maze.
    pub fn progress(&self) -> impl Ord + use<> {
        let marks = self.route.as_ref().map_or(0, RouteCells::len);
        (self.has_answer(), self.is_complete(), marks, self.printed != Printed::Nothing)
    }

    /// When time ran out, it was still printing mazes with more and more marks.
    pub fn was_advancing(&self) -> bool {
        matches!(self.exit, Exit::TimedOut(_))
            && self.behaviour.last_output > self.behaviour.time * 3 / 5
            && self.route.as_ref().is_some_and(|route| route.len() > self.marks_at_half_time)
    }

    /// Its time ran out after this long. A quick look at a maze gets less than the time limit.
    pub fn timed_out_after(&self) -> Option<Duration> {
        if let Exit::TimedOut(time) = self.exit { Some(time) } else { None }
    }

    pub fn has_left_the_route(&self) -> bool {
        self.judgement.is_none()
            && self.route.as_ref().is_some_and(|route| !route.is_subset(&self.case.route))
    }

    pub fn has_right_route(&self) -> bool {
        match &self.judgement {
            Some(judgement) => judgement.has_right_route(),
            None => self.route.as_ref() == Some(&self.case.route),
        }
    }

    /// How the program ended does not count, once the right answer is printed.
    pub fn passes(&self) -> bool {
        let is_right = match (&self.judgement, &self.printed) {
            (Some(judgement), _) => judgement.problem.is_none(),
            (None, Printed::Answer(printed)) => self.case.differences(printed).next().is_none(),
            (None, _) => false,
        };
        is_right && !self.lacks_message()
    }

    pub fn lacks_message(&self) -> bool {
        self.case.needs_the_message() && !self.has_message
    }

    pub fn verdict(&self) -> Verdict {
        match self.exit {
            _ if self.passes() => Verdict::Pass,
            Exit::TimedOut(_) | Exit::WaitedForInput => Verdict::Timeout,
            Exit::Flooded => Verdict::Flood,
            exit if exit.is_success() => Verdict::Wrong,
            Exit::Ended(_) => Verdict::Crash,
        }
    }
}

fn error_line(captured: &Captured, behaviour: &Behaviour) -> Option<Printable> {
    let in_output = |output| trace::error_line(&output::ends_of(output));
    // At a terminal, errors come in the same output as everything else.
    let in_stdout = || {
        let is_error =
            |line: &Printable| output::names_an_error(line) || line.starts_with("panicked");
        in_output(&captured.stdout).filter(|line| !captured.exit.is_success() && is_error(line))
    };
    let in_trace = behaviour.error.as_ref().map(trace::Trace::summary);
    in_trace.or_else(|| in_output(&captured.stderr)).or_else(in_stdout)
}

fn read(case: &Case, stdout: &[u8], stderr: &[u8], end: OutputEnd) -> (Printed, Option<Judgement>) {
    let judgement = Judgement::of(case, stdout, stderr);
    let printed = match &judgement {
        None => answer::find(stdout, end, case),
        Some(judgement) => judgement.drawn(case).map_or(Printed::Nothing, Printed::Answer),
    };
    (printed, judgement)
}

/// A `&` that stands apart from the right route is not a part of the route.
fn route_in(printed: &PrintedMaze, case: &Case) -> RouteCells {
    let mut route = printed.route(&case.maze);
    if let Some(walker) = printed.lone_walker()
        && route.iter().filter(|&&cell| cell != walker).eq(&case.route)
    {
        route.remove(&walker);
    }
    route
}

fn marks_at_half_time(case: &Case, captured: &Captured) -> usize {
    let Exit::TimedOut(_) = captured.exit else { return 0 };
    match read(case, &captured.stdout[..captured.bytes_at_half_time], &[], OutputEnd::CutOff).0 {
        Printed::Answer(printed) | Printed::TransposedAnswer(printed) => {
            printed.route(&case.maze).len()
        }
        _ => 0,
    }
}
