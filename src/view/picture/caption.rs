//! The two lines above a picture of a run: the strategy and its outcome, then the counts.

use crate::support::text::count;
use crate::view::replay::Replay;
use crate::walk::RunSummary;

pub struct Caption {
    pub title: String,
    pub counts: String,
}

impl Caption {
    pub fn at_end(replay: &Replay) -> Self {
        let RunSummary { outcome, steps, visited, cost, .. } = replay.summary;
        let title = match replay.recording.name.as_str() {
            "" => outcome.to_string(),
            name => format!("{name}: {outcome}"),
        };
        Caption { title, counts: counts(steps, visited, cost) }
    }

    /// It is never longer than the caption at the end.
    pub fn so_far(replay: &Replay) -> Self {
        if replay.is_at_end() {
            return Caption::at_end(replay);
        }
        let now = replay.scene.counts;
        let counts = match replay.scene.shows_walker() {
            true => counts(now.steps, now.visited, replay.summary.cost.map(|_| now.cost)),
            false => format!("{} visited", now.visited),
        };
        Caption { title: replay.recording.name.clone(), counts }
    }

    pub fn letters(&self) -> usize {
        // One more, since `1 step` at the end is shorter than `0 steps` at the start.
        self.title.chars().count().max(self.counts.chars().count() + 1)
    }
}

fn counts(steps: usize, visited: usize, cost: Option<u64>) -> String {
    let cost = cost.map(|cost| format!(", cost {cost}")).unwrap_or_default();
    format!("{}, {visited} visited{cost}", count(steps, "step"))
}
