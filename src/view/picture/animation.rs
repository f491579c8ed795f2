//! The frames of a GIF: one run, or a race of several.

use std::io::{self, Write};

use super::area::Area;
use super::gif::GifWriter;
use super::label::Label;
use super::page::Page;
use super::painter;
use super::panel::Panel;
use crate::support::memory::{OutOfMemory, TryPush};
use crate::view::replay::Replay;
use crate::walk::Event;

/// A longer run has its steps grouped.
const MOST_FRAMES: usize = 300;
/// A very large picture gets fewer frames, down to the fewest, so that all hold about this much.
const MOST_PIXELS: usize = 700_000_000;
const FEWEST_FRAMES: usize = 30;
/// In hundredths of a second.
const FIRST_DELAY: u16 = 70;
const LAST_DELAY: u16 = 400;
const WHOLE_RUN_TIME: usize = 1500;

/// What counts as one tick of time.
#[derive(Clone, Copy)]
enum Clock {
    /// A visit or a step. One run alone shows each.
    Events,
    /// A new cell. In a race, the run that visits least has to finish first.
    Cells,
}

impl Clock {
    fn now(self, replay: &Replay) -> usize {
        match self {
            Clock::Events => replay.shown,
            Clock::Cells => replay.scene.counts.visited,
        }
    }

    fn end(self, replay: &Replay) -> usize {
        match self {
            Clock::Events => replay.length(),
            Clock::Cells => replay.summary.visited,
        }
    }
}

/// There is a replay for each of the page's panels.
pub fn write(mut page: Page, replays: &mut [Replay], out: &mut dyn Write) -> io::Result<()> {
    let clock = if replays.len() > 1 { Clock::Cells } else { Clock::Events };
    let ticks = replays.iter().map(|replay| clock.end(replay)).max().unwrap_or(0);
    let frames = ticks.min((MOST_PIXELS / page.area.pixels()).clamp(FEWEST_FRAMES, MOST_FRAMES));
    let delay = (WHOLE_RUN_TIME / frames.max(1)).min(25) as u16;

    let mut gif = GifWriter::new(page.area.clone(), page.palette, out)?;
    replays.iter().enumerate().for_each(|(index, replay)| page.update(index, replay));
    gif.repaint(&page.area, |canvas| {
        for (replay, panel) in replays.iter().zip(&page.panels) {
            painter::paint_panel(&replay.scene, panel, canvas);
        }
        painter::paint_key(&page.key, canvas);
    });
    for frame in 1..=frames {
        gif.write_frame(if frame == 1 { FIRST_DELAY } else { delay })?;
        let tick = (ticks as u64 * frame as u64 / frames as u64) as usize;
        for (index, replay) in replays.iter_mut().enumerate() {
            for area in advance(&mut page, index, replay, clock, tick)? {
                let panel = &page.panels[index];
                gif.repaint(&area, |canvas| painter::paint_panel(&replay.scene, panel, canvas));
            }
        }
    }
    gif.write_frame(LAST_DELAY)?;
    gif.finish()
}

/// Brings one panel up to that tick, and gives the areas that may have changed.
fn advance(
    page: &mut Page,
    index: usize,
    replay: &mut Replay,
    clock: Clock,
    tick: usize,
) -> Result<Vec<Area>, OutOfMemory> {
    if replay.is_at_end() {
        return Ok(Vec::new());
    }
    let scale = page.panels[index].scale;
    let mut changed = moving_parts(&page.panels[index]);
    if tick >= clock.end(replay) {
        replay.seek(replay.length());
        changed.push(page.area_of_maze(index));
    }
    while clock.now(replay) < tick
        && let Some(event) = replay.advance()
    {
        let cells = match event {
            Event::Visit(visit) => scale.square(visit.position).grown(scale.cell),
            Event::Step(step) => {
                let from = scale.square(replay.pose_before.position);
                from.joined(&scale.square(step.pose().position))
            }
        };
        changed.try_push(cells.grown(scale.overhang()))?;
    }
    page.update(index, replay);
    moving_parts(&page.panels[index]).into_iter().try_for_each(|area| changed.try_push(area))?;
    Ok(changed)
}

fn moving_parts(panel: &Panel) -> Vec<Area> {
    let markers = panel.moving_markers().map(|marker| marker.area());
    markers.chain(panel.caption.iter().map(Label::area)).collect()
}
