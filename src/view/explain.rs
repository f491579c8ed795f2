//! Why a strategy moved, in words. What a walker's rule looked at was noted while it ran, and a
//! search's numbers are worked out from its visits. The replay must come from `Replay::explained`.

use std::io::{self, Write};

use super::replay::Replay;
use crate::grid::{Direction, Pose, Position};
use crate::strategies::StrategyName;
use crate::strategies::numbers::CellNumber;
use crate::walk::{Event, Look, Outcome, Step};

/// Where one pass of a rule was made, and why it did what it did.
pub struct Explanation {
    pub place: String,
    pub reason: String,
}

/// A line for each pass of the rule, then an empty line. With `lists_frontier`, each of a search's
/// visits is followed by a line that lists the frontier.
pub fn write(mut replay: Replay, lists_frontier: bool, out: &mut dyn Write) -> io::Result<()> {
    let priority = CellNumber::priority_of(replay.config.name);
    while let Some(event) = replay.advance() {
        if let Some(Explanation { place, reason }) = last_event(&replay) {
            writeln!(out, "{place}: {reason}")?;
        }
        if lists_frontier && let (Event::Visit(_), Some(numbers)) = (event, &replay.scene.numbers) {
            write!(out, "  frontier:")?;
            for cell in numbers.frontier() {
                write!(out, " {},{}", cell.row, cell.column)?;
                if let Some(name) = priority
                    && let Some(value) = numbers.at(cell, name)
                {
                    write!(out, " ({name} {value})")?;
                }
            }
            writeln!(out)?;
        }
    }
    if let Some(Explanation { place, reason }) = giving_up(&replay) {
        writeln!(out, "{place}: {reason}")?;
    }
    writeln!(out)
}

/// `None` for a step along the route that a search has found, since no rule chooses that.
pub fn last_event(replay: &Replay) -> Option<Explanation> {
    match replay.last_event? {
        Event::Visit(visit) => explain_visit(replay, visit.position),
        Event::Step(step) => {
            let pass = Pass { replay, from: replay.pose_before };
            pass.explain(replay.shown - 1, &pass.action(step))
        }
    }
}

/// The pass in which a walker's rule gave up, once the replay has come to it.
pub fn giving_up(replay: &Replay) -> Option<Explanation> {
    let action = match replay.summary.outcome {
        _ if !replay.is_at_end() => return None,
        Outcome::Looping => "the first move again: looping",
        Outcome::Unreachable => "no way, since this is the start",
        Outcome::Stuck | Outcome::Reached => "stuck",
    };
    Pass { replay, from: replay.scene.walker }.explain(replay.length(), action)
}

/// Why a search took this cell from its frontier before the others.
fn explain_visit(replay: &Replay, cell: Position) -> Option<Explanation> {
    use CellNumber::{F, G, H};
    let (name, numbers) = (replay.config.name, replay.scene.numbers.as_ref()?);
    let value = |number| numbers.at(cell, number);
    let priority = match CellNumber::priority_of(name) {
        Some(F) => format!("g {}, h {}, f {}", value(G)?, value(H)?, value(F)?),
        Some(number) => format!("{number} {}", value(number)?),
        None if name == StrategyName::Dfs => format!("newest, depth {}", numbers.depth(cell)?),
        None => format!("oldest, depth {}", numbers.depth(cell)?),
    };
    let reason = format!("{priority}; {} in the frontier", replay.scene.counts.frontier);
    Some(Explanation { place: cell.to_string(), reason })
}

/// One pass of a walker's rule.
struct Pass<'a> {
    replay: &'a Replay<'a>,
    from: Pose,
}

impl Pass<'_> {
    /// Passes are numbered from 0.
    fn explain(&self, number: usize, action: &str) -> Option<Explanation> {
        let looks = self.replay.recording.looks.get(number)?;
        let mut facts: Vec<String> = looks.iter().map(|look| self.fact(look)).collect();
        if facts.is_empty() {
            // A wall follower that is boxed in gives up before its rule has looked at anything.
            facts.push("every side is wall".to_owned());
        }
        let from = self.from;
        let place =
            if self.follows_a_wall() { from.to_string() } else { from.position.to_string() };
        Some(Explanation { place, reason: format!("{}, so {action}", facts.join(", ")) })
    }

    fn fact(&self, Look { direction, cell }: Look) -> String {
        let is_dropping = cell.is_marked() && !self.follows_a_wall();
        let floor = if is_dropping { "a dropping" } else { "open" };
        format!("{} is {}", self.name(direction), if cell.is_wall() { "wall" } else { floor })
    }

    fn action(&self, step: Step) -> String {
        let name = self.name(step.pose().heading);
        match step {
            Step::Back(_) => format!("back {name}"),
            Step::Turn(_) => format!("turn {name}"),
            Step::Move(_) if !self.follows_a_wall() => name.to_owned(),
            Step::Move(to) if to.heading == self.from.heading => "forward".to_owned(),
            Step::Move(_) => format!("turn {name} and go forward"),
        }
    }

    fn name(&self, direction: Direction) -> &'static str {
        match self.from.heading {
            _ if !self.follows_a_wall() => direction.page_name(),
            heading if direction == heading => "ahead",
            heading if direction == heading.left() => "left",
            heading if direction == heading.right() => "right",
            _ => "behind",
        }
    }

    fn follows_a_wall(&self) -> bool {
        self.replay.config.name.follows_a_wall()
    }
}
