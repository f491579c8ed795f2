//! Turning results into points. Every maze is worth the same.

use super::attempt::Verdict;
use super::diagnose::Finding;
use super::results::{Credit, Graded, MazeResult};
use crate::lab::Mistake;

#[derive(Clone, Copy)]
pub struct Scoring {
    pub points: f64,
    /// Whether a failed maze earns the parts of it that were right.
    pub is_partial: bool,
    /// The teacher asked for scores, so the reports in words give them too.
    pub is_asked_for: bool,
}

impl Scoring {
    /// To two decimals. `None` if the files could not be opened, which is not a zero.
    pub fn score(&self, graded: &Graded) -> Option<f64> {
        graded.has_score().then(|| to_two_decimals(self.exact_score(graded)))
    }

    pub fn exact_score(&self, graded: &Graded) -> f64 {
        self.share_of_points(graded.mazes.iter().map(|maze| self.percent(graded, maze)))
    }

    /// How much of one maze's points was earned.
    pub fn percent(&self, graded: &Graded, maze: &MazeResult) -> u32 {
        if !self.is_partial {
            return if maze.verdict == Verdict::Pass { 100 } else { 0 };
        }
        let Credit { route, marks, message, test } = partial_credit(graded, maze);
        route + marks + message + test
    }

    /// Such as `Score: 17.5 of 20.`, if scores were asked for.
    pub fn sentence(&self, graded: &Graded) -> Option<String> {
        if !self.is_asked_for {
            return None;
        }
        let Some(score) = self.score(graded) else { return Some("Score: none yet.".to_owned()) };
        let parts = self.parts(graded).map_or(String::new(), |parts| format!(" ({parts})"));
        Some(format!("Score: {score} of {}{parts}.", self.points))
    }

    /// Such as `route 14 of 14, marks 4 of 4, message 0 of 2`, if there is partial credit.
    pub fn parts(&self, graded: &Graded) -> Option<String> {
        let describe = |name: &str, part: fn(Credit) -> u32| {
            let points = |credit: &dyn Fn(&MazeResult) -> Credit| {
                let percents = graded.mazes.iter().map(|maze| part(credit(maze)));
                to_two_decimals(self.share_of_points(percents))
            };
            let earned = points(&|maze| partial_credit(graded, maze));
            let possible = points(&|maze| Credit::full(maze.case));
            (possible > 0.0).then(|| format!("{name} {earned} of {possible}"))
        };
        let reason = if has_wrong_rule(graded) { " for a wrong rule" } else { "" };
        let parts = [
            describe("route", |credit| credit.route).map(|route| route + reason),
            describe("marks", |credit| credit.marks),
            describe("message", |credit| credit.message),
            describe("tests", |credit| credit.test),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        let has_partial_credit =
            self.is_partial && !graded.passes() && self.score(graded) > Some(0.0);
        (has_partial_credit && parts.len() > 1).then(|| parts.join(", "))
    }

    /// There is one percent for each maze.
    fn share_of_points(&self, percents: impl ExactSizeIterator<Item = u32>) -> f64 {
        let possible = 100.0 * percents.len() as f64;
        self.points * (percents.map(f64::from).sum::<f64>() / possible)
    }
}

/// A wrong rule loses every route, since the mazes that it passed were luck.
fn partial_credit(graded: &Graded, maze: &MazeResult) -> Credit {
    if has_wrong_rule(graded) { Credit { route: 0, ..maze.credit } } else { maze.credit }
}

pub fn to_two_decimals(number: f64) -> f64 {
    // 1.005 is stored as a little less, and must still round up.
    let hundredths = (number * 100.0 + 1e-7).round();
    if hundredths.is_finite() { hundredths / 100.0 } else { number }
}

fn has_wrong_rule(graded: &Graded) -> bool {
    let is_wrong_rule = |it: &Finding| {
        it.is_another_rule() || matches!(it.mistake, Mistake::NotShortest | Mistake::SwappedStart)
    };
    graded.diagnosis.findings.iter().any(is_wrong_rule)
}
