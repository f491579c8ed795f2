//! A recorded run that can be shown up to any of its events.

use super::scene::Scene;
use crate::grid::{Maze, Pose};
use crate::support::memory::OutOfMemory;
use crate::walk::{Event, Recording, RunSummary};

pub struct Replay<'a> {
    pub scene: Scene<'a>,
    pub summary: RunSummary,
    /// How many events the scene shows.
    pub shown: usize,
    pub last_event: Option<Event>,
    /// The walker's, before the last event.
    pub pose_before: Pose,
    pub recording: &'a Recording,
    remaining: Box<dyn Iterator<Item = Event> + 'a>,
}

impl<'a> Replay<'a> {
    pub fn new(
        maze: &'a Maze,
        recording: &'a Recording,
        summary: RunSummary,
    ) -> Result<Self, OutOfMemory> {
        Ok(Replay {
            scene: Scene::new(maze, recording.visit_count())?,
            summary,
            shown: 0,
            last_event: None,
            pose_before: maze.start(),
            recording,
            remaining: Box::new(recording.events()),
        })
    }

    pub fn length(&self) -> usize {
        self.recording.event_count()
    }

    pub fn is_at_end(&self) -> bool {
        self.shown == self.length()
    }

    /// Shows one more event, if there is one.
    pub fn advance(&mut self) -> Option<Event> {
        let event = self.remaining.next()?;
        self.pose_before = self.scene.walker;
        self.scene.show(event);
        self.shown += 1;
        self.last_event = Some(event);
        Some(event)
    }

    /// Shows that many events. A scene can't undo one, so going back starts from the beginning.
    pub fn seek(&mut self, events: usize) {
        if events < self.shown {
            self.scene.clear();
            self.remaining = Box::new(self.recording.events());
            (self.shown, self.last_event) = (0, None);
        }
        while self.shown < events && self.advance().is_some() {}
    }
}
