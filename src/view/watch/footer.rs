//! The lines under the maze: the status, the reason for the last step, the key and the controls.

use anstyle::Style;

use super::board::Tile;
use super::player::{Playback, Player};
use super::tiles::{self, Line};
use crate::formats::Format;
use crate::view::colour::{ColourMode, FAINT, TRAIL};
use crate::view::explain::{self, Explanation};
use crate::view::replay::Replay;
use crate::view::report;
use crate::view::traces::SHADES;
use crate::walk::Event;

pub const FEWEST_LINES: usize = 3;

const CONTROLS: &str = "space pause · ←/→ step · +/- speed · Enter end · q quit";
const LAST_CONTROLS: &str = "← step back · any other key quits";

pub struct Footer<'a> {
    pub player: &'a Player<'a>,
    pub format: Format,
    pub colours: ColourMode,
    pub width: usize,
    pub is_in_half_blocks: bool,
    pub is_current_cell_in_view: bool,
}

impl Footer<'_> {
    /// With five lines a long reason may take two. With three, the key and the controls take turns.
    pub fn lines(&self, room: usize) -> Vec<String> {
        let replay = &self.player.replay;
        let mut lines = vec![self.fit(&self.status())];
        lines.extend(self.reason(if room >= 5 { 2 } else { 1 }));
        if room > FEWEST_LINES {
            lines.extend([self.key(), self.controls()]);
        } else if replay.shown < 3 || replay.is_at_end() {
            lines.push(self.controls());
        } else {
            lines.push(self.key());
        }
        lines
    }

    fn fit(&self, text: &str) -> String {
        text.chars().take(self.width).collect()
    }

    fn status(&self) -> String {
        let Player { replay, speed, playback, .. } = self.player;
        let place = match replay.last_event {
            Some(Event::Visit(visit)) if self.is_current_cell_in_view => {
                format!("visiting {}", visit.position)
            }
            Some(Event::Visit(visit)) => format!("{}, out of view", visit.position),
            _ => replay.scene.walker.to_string(),
        };
        let speed = format!("{speed:.*} steps/s", usize::from(*speed < 2.0));
        let state = match playback {
            _ if replay.is_at_end() => "done".to_owned(),
            Playback::Paused => format!("paused · {speed}"),
            Playback::Playing => speed,
        };
        let name = &replay.recording.name;
        format!("{name} · step {}/{} · {place} · {state}", replay.shown, replay.length())
    }

    fn reason(&self, room: usize) -> Vec<String> {
        let replay = &self.player.replay;
        let mut lines = match explain::giving_up(replay).or_else(|| explain::last_event(replay)) {
            Some(Explanation { place, reason }) => {
                let whole = format!("{place}: {reason}");
                match whole.rsplit_once(", ").filter(|_| whole.len() > self.width) {
                    None => vec![whole],
                    Some((facts, action)) if room > 1 && facts.len() < self.width => {
                        vec![format!("{facts},"), action.to_owned()]
                    }
                    Some(_) if room > 1 => vec![format!("{place}:"), shortened(reason, self.width)],
                    Some(_) => vec![shortened(reason, self.width)],
                }
            }
            None if replay.shown > 0 => vec!["walking the route that the search found".to_owned()],
            None => Vec::new(),
        };
        lines.resize(room, String::new());
        lines.iter().map(|line| self.fit(line)).collect()
    }

    /// As many entries as fit.
    fn key(&self) -> String {
        let mut line = Line::new(self.colours);
        let mut width = 0;
        for KeyEntry { samples, meaning } in self.key_entries() {
            width += samples.len() + 1 + meaning.len();
            if width > self.width {
                break;
            }
            samples.iter().for_each(|&(symbol, style)| line.add(&symbol.to_string(), style));
            let gap = if width + 2 <= self.width { "  " } else { "" };
            line.add(&format!(" {meaning}{gap}"), Style::new());
            width += 2;
        }
        line.finish()
    }

    fn key_entries(&self) -> Vec<KeyEntry> {
        let replay: &Replay = &self.player.replay;
        let sample = |&tile: &Tile| match self.is_in_half_blocks {
            true => ('█', Style::new().fg_color(tiles::block_colour(tile))),
            false => (tiles::symbol(tile), tiles::style(tile, TRAIL)),
        };
        let entry = |tiles: &[Tile], meaning| KeyEntry {
            samples: tiles.iter().map(sample).collect(),
            meaning,
        };
        let mut entries = vec![entry(&[Tile::Start], "start"), entry(&[Tile::Goal], "goal")];
        if replay.scene.is_search() {
            let shades = [0, SHADES / 2, SHADES - 1].map(|shade| Tile::Visited { shade });
            entries.push(entry(&[Tile::Current], "current"));
            entries.push(entry(&[Tile::Frontier], "frontier"));
            entries.push(entry(&shades, "visited"));
        } else {
            entries.push(entry(&[Tile::Walker(replay.scene.walker.heading)], "walker"));
            entries.push(entry(&[Tile::DeadEnd], "dead end"));
        }
        entries.push(entry(&[Tile::Route], "route"));
        if replay.scene.maze.costs().is_some() {
            let (symbol, meaning) =
                if self.is_in_half_blocks { ('█', "costly") } else { ('5', "cost") };
            entries.push(KeyEntry { samples: vec![(symbol, tiles::cost_style())], meaning });
        }
        entries
    }

    fn controls(&self) -> String {
        let replay = &self.player.replay;
        if replay.is_at_end() {
            let headline = report::headline(self.format, &replay.summary);
            return self.fit(&format!("{headline} · {LAST_CONTROLS}"));
        }
        let faint = self.colours.style(FAINT);
        format!("{faint}{}{faint:#}", self.fit(CONTROLS))
    }
}

struct KeyEntry {
    samples: Vec<(char, Style)>,
    meaning: &'static str,
}

/// Drops the small words if the reason is too long, so that its end still shows.
fn shortened(reason: String, width: usize) -> String {
    if reason.len() <= width { reason } else { reason.replace(" is a ", " ").replace(" is ", " ") }
}
