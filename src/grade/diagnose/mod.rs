//! Saying why a program fails.
//!
//! Three types say what went wrong. A `Problem` is what the judge or a second try saw on one maze.
//! A `Failure` is all that a report says of that maze: `failure.rs` puts it into words, with
//! `ending.rs` for a crash or a hang and `route.rs` for a wrong answer. A `Finding` is about the
//! whole suite, and names a `Mistake` such as `left-wall`. A wrong name is worse than none, so a
//! mistake is named only if some maze shows it and no maze contradicts it.
//!
//! For the route, we first replay each known wrong rule (`rules.rs`). If none fits, we look for a
//! pattern among the mazes (`patterns.rs`). The marks and the message are judged apart from the
//! route (`marks.rs`).

mod ending;
mod failure;
mod finding;
mod marks;
mod patterns;
mod route;
mod rules;

use std::cmp::Reverse;

use anyhow::Result;

use super::attempt::Attempt;
use super::judge::Problem;
use super::source::{Language, Source};
use crate::formats::Format;
use crate::lab::{Lab, Mistake};
use crate::support::text::Printable;
pub use ending::details;
pub use failure::Failure;
pub use finding::{Detail, Finding, sentence};

/// What is wrong with a program on the whole suite.
#[derive(Default)]
pub struct Diagnosis {
    pub findings: Vec<Finding>,
    /// `None` if all is right.
    pub sentence: Option<Printable>,
    /// The index of the attempt whose failure tells most, which the reports show.
    pub example: Option<usize>,
}

/// It notes in each attempt the wrong rule that takes its route, if there is one.
pub fn diagnose(lab: &Lab, attempts: &mut [Attempt]) -> Result<Diagnosis> {
    let of_route = rules::replay_known_rules(lab, attempts)?
        .or_else(|| ending::input_mistake(attempts))
        .or_else(|| patterns::in_mazes_passed(lab, attempts))
        .or_else(|| ending::time_mistake(attempts));
    let mut of_answers = patterns::in_answers(attempts);
    if lab.is_built_in() && of_route.is_some() {
        // A mouse that starts in the wrong place may start in a wall, and that is one mistake.
        of_answers.retain(|finding| finding.mistake != Mistake::ThroughWall);
    }
    let mut findings = Vec::from_iter(of_route.into_iter().chain(of_answers));
    let is_route_explained = !findings.is_empty();
    findings.extend(marks::in_all(attempts));

    let unnamed = if is_route_explained { None } else { describe_unnamed(attempts, &findings) };
    let clauses = unnamed.into_iter().chain(findings.iter().map(|it| it.clause.clone()));
    let example = most_telling(attempts, &|_| true);
    Ok(Diagnosis { sentence: sentence(clauses), example, findings })
}

/// The rat handout forbids `ArrayList` for the maze. Only the teacher can judge what one is for.
pub fn forbidden_list(lab: &Lab, sources: &[Source]) -> Option<Printable> {
    let is_a_use = |line: &str| {
        let code = line.split("//").next().unwrap_or("").trim_start();
        code.contains("new ArrayList") && !code.starts_with(['*', '/'])
    };
    let is_rat_lab = lab.format == Some(Format::Rat);
    let mut files = sources.iter().filter(|it| is_rat_lab && it.language == Language::Java);
    let (file, index) = files.find_map(|it| Some((it, it.text.lines().position(is_a_use)?)))?;
    let (line, file) = (index + 1, file.name());
    Some(Printable::new(format!(
        "Line {line} of {file} makes an ArrayList. \
         The handout forbids one for the maze, but we took no marks for it."
    )))
}

/// A wrong route tells more than a crash, and a crash more than a time-out. Then the smallest maze.
fn most_telling(attempts: &[Attempt], is_wanted: &dyn Fn(&Attempt) -> bool) -> Option<usize> {
    let failures = attempts.iter().enumerate().filter(|(_, it)| !it.passes() && is_wanted(it));
    let best = failures.min_by_key(|(_, attempt)| {
        let is_for_this_maze = attempt.judgement.route.is_some()
            || attempt.has_answer() && attempt.judgement.problem != Some(Problem::OtherMaze);
        let shows_wrong_route =
            is_for_this_maze && !attempt.has_right_route() && !attempt.was_stopped_on_the_route();
        let was_stopped = attempt.was_cut_short() && attempt.exit.was_stopped();
        (
            attempt.case.test().is_some(),
            // The answer here was right. The fault shows on another maze.
            matches!(attempt.judgement.problem, Some(Problem::AlsoSaidElsewhere(_))),
            !shows_wrong_route,
            attempt.wrong_rule.is_none(),
            was_stopped,
            attempt.was_cut_short() || !attempt.has_answer(),
            Reverse(attempt.timed_out_after().filter(|_| was_stopped)),
            attempt.case.maze.size().cells(),
        )
    });
    best.map(|(index, _)| index)
}

/// With no name for what is wrong, the failure that tells most describes the submission.
fn describe_unnamed(attempts: &[Attempt], findings: &[Finding]) -> Option<String> {
    let clause = |attempt: &Attempt| failure::clauses(attempt, findings).into_iter().next();
    let is_named = |own: &Finding| findings.iter().any(|finding| finding.mistake == own.mistake);
    let is_unexplained = |attempt: &Attempt| {
        !attempt.has_right_route() || !marks::in_one(attempt, findings).iter().any(is_named)
    };
    let example = &attempts[most_telling(attempts, &is_unexplained)?];
    let words = clause(example)?;
    let is_true_of_all = attempts.iter().all(|attempt| clause(attempt).as_ref() == Some(&words));
    Some(match is_true_of_all && !example.has_answer() {
        true => words,
        false => format!("on {}, {words}", example.case.name),
    })
}
