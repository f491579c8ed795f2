//! What one program did on one maze.

use std::fmt;
use std::time::Duration;

use regex::regex;

use super::case::Case;
use super::judge::{Judgement, OutputEnd, Printed, Problem, ProgramOutput, judge, near_message};
use super::run::trace::{self, QuotedLine, Trace};
use super::run::{Activity, Captured, Enters, Exit, output};
use super::source::Source;
use crate::grid::Position;
use crate::lab::Mistake;
use crate::support::text::Printable;

const LAST_LINES_KEPT: usize = 8;

/// It keeps what matters of the output, and not the output, which may be megabytes.
pub struct Attempt<'a> {
    pub case: &'a Case,
    pub exit: Exit,
    pub judgement: Judgement<'a>,
    pub behaviour: Behaviour,
    /// Why it gave no answer, if a second try showed that.
    pub cause: Option<Problem>,
    /// The line that it printed in place of the lab's message, if that is nearly the message.
    pub near_message: Option<String>,
    /// The known wrong rule that takes exactly this wrong route, if `diagnose` found one.
    pub wrong_rule: Option<Mistake>,
    /// If time ran out, how many cells it had marked half way through that time.
    marks_at_half_time: usize,
}

/// How a maze is counted in the reports.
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

impl<'a> Attempt<'a> {
    /// It calls `sources` only if there is a line of the program to quote.
    pub fn new<'s>(
        case: &'a Case,
        captured: &Captured,
        sources: impl Fn() -> &'s [Source],
    ) -> Self {
        let output = ProgramOutput::of(captured);
        let judgement = judge(case, output);
        let lacking = case.lab.message.as_ref().filter(|_| judgement.lacks_message());
        Attempt {
            case,
            exit: captured.exit,
            judgement,
            behaviour: Behaviour::of(captured, &sources),
            cause: None,
            near_message: lacking.and_then(|message| near_message(output, message)),
            wrong_rule: None,
            marks_at_half_time: marks_at_half_time(case, captured),
        }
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

    pub fn passes(&self) -> bool {
        self.judgement.passes()
    }

    pub fn has_answer(&self) -> bool {
        self.judgement.has_answer()
    }

    pub fn has_right_route(&self) -> bool {
        self.judgement.has_right_route()
    }

    /// It ended well, at the goal and with the message. Another try would add nothing.
    pub fn is_complete(&self) -> bool {
        self.exit.is_success()
            && self.judgement.has_marked_the_goal()
            && !self.judgement.lacks_message()
    }

    /// It finished its answer, so its last marks and its message can be judged.
    pub fn has_arrived(&self) -> bool {
        let (judgement, goal) = (&self.judgement, self.case.goal());
        if !self.case.lab.is_built_in() {
            return self.has_right_route() || self.has_answer() && !self.has_ended_badly();
        }
        // Every wrong rule but one walks all the way to the goal.
        let has_whole_route =
            self.has_right_route() || self.wrong_rule.is_some_and(|it| it != Mistake::StopsEarly);
        let is_beside_goal = |cell: &Position| cell.manhattan_distance(goal) == 1;
        // A program that is cut short may have marked the whole route, and never reached the goal.
        self.passes()
            || judgement.has_marked_the_goal()
            || has_whole_route && !self.has_ended_badly()
            || judgement.has_message && judgement.route.iter().flatten().any(is_beside_goal)
    }

    /// A crash or a time-out kept it from finishing its answer.
    pub fn was_cut_short(&self) -> bool {
        self.has_ended_badly()
            && (!self.has_arrived() || self.has_right_route() && self.judgement.lacks_message())
    }

    /// Its answer was cut short, and was right as far as it went.
    pub fn was_stopped_on_the_route(&self) -> bool {
        self.was_cut_short() && !self.judgement.has_left_the_route()
    }

    /// How far it got, to compare two runs on one maze.
    pub fn progress(&self) -> impl Ord + use<> {
        let has_printed_a_maze = self.judgement.printed != Printed::Nothing;
        (self.has_answer(), self.is_complete(), self.judgement.marked_cells(), has_printed_a_maze)
    }

    /// When time ran out, it was still printing mazes with more and more marks.
    pub fn was_advancing(&self) -> bool {
        self.timed_out_after().is_some()
            && self.behaviour.last_output > self.behaviour.time * 3 / 5
            && self.judgement.marked_cells() > self.marks_at_half_time
    }

    /// This may be less than the time limit: see `retry.rs`.
    pub fn timed_out_after(&self) -> Option<Duration> {
        if let Exit::TimedOut(time) = self.exit { Some(time) } else { None }
    }

    /// It crashed or was stopped.
    pub fn has_ended_badly(&self) -> bool {
        self.exit.was_stopped() || self.has_crashed()
    }

    /// An exit code alone is no crash, since the program chose it.
    pub fn has_crashed(&self) -> bool {
        let Behaviour { error, error_line, .. } = &self.behaviour;
        let has_panicked = error_line.as_ref().is_some_and(|line| line.starts_with("panicked"));
        let Exit::Ended(status) = self.exit else { return false };
        match status.code() {
            Some(0) => false,
            // Windows gives a crash a negative code, far from any that a program would choose.
            Some(code) => code < -255 || error.is_some() || has_panicked,
            None => true,
        }
    }
}

fn marks_at_half_time(case: &Case, captured: &Captured) -> usize {
    let Exit::TimedOut(_) = captured.exit else { return 0 };
    let stdout = &captured.stdout[..captured.bytes_at_half_time];
    let output = ProgramOutput { stdout, end: OutputEnd::CutOff, ..ProgramOutput::default() };
    judge(case, output).marked_cells()
}

/// How a program behaved on one maze, apart from its answer.
pub struct Behaviour {
    pub time: Duration,
    /// When it last printed anything.
    pub last_output: Duration,
    pub activity: Option<Activity>,
    pub enters: Enters,
    /// Its time ran out, and other programs may have kept it from running.
    pub was_crowded_out: bool,
    /// The line of its output that best says what went wrong.
    pub error_line: Option<Printable>,
    /// The exception that it printed.
    pub error: Option<Trace>,
    /// Where it was when we stopped it.
    pub stopped_at: Option<Trace>,
    /// The student's own lines in the trace that says how it ended.
    pub own_lines: Vec<QuotedLine>,
    /// The student's loop that it was in when we stopped it.
    pub own_loop: Option<QuotedLine>,
    /// The end of what it printed, without stack traces.
    pub last_lines: Vec<RepeatedLine>,
    pub has_earlier_lines: bool,
    /// How much it printed, without spaces and line ends.
    pub visible_bytes: usize,
    /// How often it said something like "Press Enter".
    pub enter_prompts: usize,
}

impl Behaviour {
    fn of<'a>(captured: &Captured, sources: &dyn Fn() -> &'a [Source]) -> Self {
        let [stdout, stderr, stack] =
            [&captured.stdout, &captured.stderr, &captured.stack].map(|it| output::ends_of(it));
        let error = Trace::of_error(&stderr).or_else(|| Trace::of_error(&stdout));
        let stopped_at = Trace::of_stopped(&stack);
        let last_trace = if captured.exit.was_stopped() { &stopped_at } else { &error };
        let mut lines = trace::without_traces(&stdout);
        lines.extend(trace::without_traces(&stderr));
        let visible = |text: &str| text.bytes().filter(|byte| !byte.is_ascii_whitespace()).count();
        let without_a_trace = || trace::error_line(&stderr, &stdout, captured.exit);
        Behaviour {
            time: captured.time,
            last_output: captured.last_output,
            activity: captured.activity,
            enters: captured.enters,
            was_crowded_out: captured.was_crowded_out,
            own_lines: last_trace.as_ref().map_or(Vec::new(), |trace| trace.own_lines(sources())),
            own_loop: stopped_at.as_ref().and_then(|trace| trace.own_loop(sources())),
            error_line: error.as_ref().map(Trace::summary).or_else(without_a_trace),
            error,
            stopped_at,
            visible_bytes: visible(&stdout) + visible(&stderr),
            enter_prompts: lines.iter().map(|line| count_enter_prompts(line)).sum(),
            last_lines: last_lines(&lines),
            has_earlier_lines: lines.len() > LAST_LINES_KEPT,
        }
    }

    /// It was still printing shortly before the end.
    pub fn kept_printing(&self) -> bool {
        self.last_output > self.time / 2
    }

    /// It crashed because it read beyond the end of its input, or of some file.
    pub fn ran_out_of_input(&self) -> bool {
        self.error.as_ref().is_some_and(Trace::is_end_of_input)
    }

    /// It crashed on an empty name or number, which is what a bare Enter gives it.
    pub fn refused_empty_input(&self) -> bool {
        // As in `For input string: ""`, `No such file or directory: ''` and
        // `FileNotFoundException:  (No such file or directory)`.
        let signs = [": \"\"", ": ''", "Exception:  ("];
        self.error.as_ref().is_some_and(|trace| signs.iter().any(|it| trace.error.contains(it)))
    }

    /// Two runs with the same value crashed in the same way, or neither crashed.
    pub fn crash_site(&self) -> Option<(&str, Option<&QuotedLine>)> {
        self.error.as_ref().map(|error| (error.kind(), self.own_lines.first()))
    }
}

/// Such as "Press Enter to go on".
pub fn count_enter_prompts(line: &str) -> usize {
    let line = line.to_ascii_lowercase();
    // Most programs say only "Enter the name", and for those the pattern is never compiled.
    let signs =
        ["press", "hit", "push", "tap", "enter to", "return to", "<enter", "[enter", "(enter"];
    if !signs.iter().any(|sign| line.contains(sign)) {
        return 0;
    }
    let prompt = regex!(
        r"(?x-u) \b (press|hit|push|tap) \b [\x20-~]{0,20}? (enter|return|key) \b
        |  \b (enter|return) \x20 to \x20 \w  |  [<\[(] enter [>\])]"
    );
    prompt.find_iter(&line).count()
}

/// A line of output, and how many times in a row it was printed.
pub struct RepeatedLine {
    pub text: String,
    pub times: usize,
}

impl fmt::Display for RepeatedLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.times {
            1 => write!(f, "{}", self.text),
            times @ ..100 => write!(f, "{}   ({times} times)", self.text),
            _ => write!(f, "{}   (many times)", self.text),
        }
    }
}

fn last_lines(lines: &[&str]) -> Vec<RepeatedLine> {
    let repeats = lines.chunk_by(|one, next| one == next).rev().take(LAST_LINES_KEPT);
    let line = |same: &[&str]| RepeatedLine { text: output::tidy(same[0]), times: same.len() };
    Vec::from_iter(repeats).into_iter().rev().map(line).collect()
}
