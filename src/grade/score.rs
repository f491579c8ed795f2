//! Turning results into points. Every maze is worth the same.

use super::attempt::Verdict;
use super::results::{Graded, MazeResult};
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
    /// To two decimals. `None` if her files could not be opened, which is not a zero.
    pub fn score(&self, graded: &Graded) -> Option<f64> {
        (!graded.is_unopened).then(|| to_two_decimals(self.exact_score(graded)))
    }

    pub fn exact_score(&self, graded: &Graded) -> f64 {
        let percents: u32 = graded.mazes.iter().map(|maze| self.percent(graded, maze)).sum();
        self.points * (f64::from(percents) / (100.0 * graded.mazes.len() as f64))
    }

    /// How much of one maze's points she earns.
    pub fn percent(&self, graded: &Graded, maze: &MazeResult) -> u32 {
        if !self.is_partial {
            return if maze.verdict == Verdict::Pass { 100 } else { 0 };
        }
        // The mazes that a wrong rule passed were luck.
        let has_wrong_rule = graded.mistakes.iter().any(is_wrong_rule);
        maze.credit.marks + maze.credit.message + if has_wrong_rule { 0 } else { maze.credit.route }
    }

    /// Such as `Score: 17.5 of 20.`, if scores were asked for.
    pub fn sentence(&self, graded: &Graded) -> Option<String> {
        let score = self.score(graded).filter(|_| self.is_asked_for)?;
        Some(format!("Score: {score} of {}.", self.points))
    }
}

pub fn to_two_decimals(number: f64) -> f64 {
    // 1.005 is stored as a little less, and must still round up.
    let hundredths = (number * 100.0 + 1e-7).round();
    if hundredths.is_finite() { hundredths / 100.0 } else { number }
}

fn is_wrong_rule(mistake: &Mistake) -> bool {
    use Mistake::*;
    matches!(mistake, Order | Shortest | EarlyCheese | LeftWall | TurnOnly | SwappedStart)
}
