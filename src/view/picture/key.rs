//! The key under a picture of a run: a sample of each mark that the picture uses, and its meaning.

use super::area::Area;
use super::label::{Font, Label};
use super::palette::{Colour, Ground, State, TINTS};
use super::panel::tint;
use super::shapes::{self, Layer, Marker};
use crate::grid::Costs;
use crate::view::replay::Replay;
use crate::view::traces::SHADES;
use crate::walk::Step;

/// One thing to draw.
pub enum Item {
    Ground(Area, Ground),
    Line(Area, Colour),
    Marker(Marker),
    Label(Label),
}

enum Sample {
    Marker(&'static [Layer]),
    Route,
    DeadEnd,
    Frontier,
    /// Side by side.
    Grounds(Vec<Ground>),
}

pub struct Entry {
    sample: Sample,
    meaning: String,
}

/// The replays are of one maze.
pub fn entries(replays: &[Replay], is_animated: bool) -> Vec<Entry> {
    let any = |test: fn(&Replay) -> bool| replays.iter().any(test);
    let has_search = any(|replay| replay.scene.is_search());
    let has_failed = any(|replay| !replay.summary.has_reached_a_goal());
    let has_failed_search =
        any(|replay| replay.scene.is_search() && !replay.summary.has_reached_a_goal());
    let shades = (0..SHADES).map(|shade| Ground { state: State::Visited { shade }, tint: 0 });
    let entries = [
        (true, Sample::Marker(shapes::START), "start"),
        (true, Sample::Marker(shapes::GOAL), "goal"),
        (any(|replay| replay.summary.steps > 0), Sample::Route, "route"),
        (any(turns_back), Sample::DeadEnd, "dead end"),
        (has_failed, Sample::Marker(shapes::STOP), "stopped"),
        (has_search, Sample::Grounds(shades.collect()), "visited, first to last"),
        (has_search, Sample::Frontier, "frontier"),
        (
            has_search && is_animated || has_failed_search,
            Sample::Marker(shapes::CURRENT),
            "current",
        ),
    ];
    let used = entries.into_iter().filter(|(is_used, ..)| *is_used);
    let costs = replays.first().and_then(|replay| replay.scene.maze.costs());
    used.map(|(_, sample, meaning)| Entry { sample, meaning: meaning.to_owned() })
        .chain(costs.and_then(cost_entry))
        .collect()
}

fn turns_back(replay: &Replay) -> bool {
    let moves = || replay.recording.steps().filter(|step| step.is_a_move()).map(Step::pose);
    moves().zip(moves().skip(1)).any(|(one, next)| next.heading == one.heading.opposite())
}

fn cost_entry(costs: &Costs) -> Option<Entry> {
    let (lowest, highest) = (costs.lowest_above_one()?, costs.highest());
    let tints = (tint(lowest, highest)..=TINTS).map(|tint| Ground { tint, ..Ground::default() });
    let range = if lowest < highest { format!("{lowest} to ") } else { String::new() };
    Some(Entry {
        sample: Sample::Grounds(tints.collect()),
        meaning: format!("cost {range}{highest}"),
    })
}

impl Entry {
    pub fn width(&self, font: Font) -> usize {
        self.sample_width(font) + font.letter_width() / 2 + font.width_of(&self.meaning)
    }

    fn sample_width(&self, font: Font) -> usize {
        match &self.sample {
            Sample::Grounds(grounds) if grounds.len() > 1 => 5 * font.height / 2,
            _ => font.height,
        }
    }

    fn items(&self, font: Font, x: usize, y: usize) -> Vec<Item> {
        let (width, side) = (self.sample_width(font), font.height);
        let patch = |from: usize, to: usize| Area { x: x + from..x + to, y: y..y + side };
        let ground = |state| Item::Ground(patch(0, side), Ground { state, tint: 0 });
        let marker = |layers| Item::Marker(Marker::new(layers, patch(0, side).centre(), side));
        let line = |thickness, colour| {
            Item::Line(Area::new(x, y + (side - thickness) / 2, side, thickness), colour)
        };
        let mut items = match &self.sample {
            Sample::Marker(layers) => vec![marker(layers)],
            Sample::Route => vec![line(side / 4, Colour::Route)],
            Sample::DeadEnd => vec![ground(State::DeadEnd), line(side / 8, Colour::DeadEnd)],
            Sample::Frontier => vec![ground(State::Frontier), marker(shapes::FRONTIER)],
            Sample::Grounds(grounds) => {
                let edge = |index: usize| index * width / grounds.len();
                let numbered = grounds.iter().enumerate();
                numbered
                    .map(|(n, &ground)| Item::Ground(patch(edge(n), edge(n + 1)), ground))
                    .collect()
            }
        };
        items.push(Item::Label(font.label(&self.meaning, x + width + font.letter_width() / 2, y)));
        items
    }
}

pub struct Key {
    pub items: Vec<Item>,
    /// The pixel row below its last line.
    pub bottom: usize,
}

impl Key {
    /// Fills lines from the top left of the area, as words fill a paragraph.
    pub fn new(entries: &[Entry], font: Font, area: &Area) -> Self {
        let (mut x, mut y) = (area.x.start, area.y.start);
        let mut items = Vec::new();
        for entry in entries {
            if x > area.x.start && x + entry.width(font) > area.x.end {
                (x, y) = (area.x.start, y + 4 * font.height / 3);
            }
            items.extend(entry.items(font, x, y));
            x += entry.width(font) + 2 * font.letter_width();
        }
        Key { items, bottom: y + font.height }
    }
}
