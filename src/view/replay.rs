//! A recorded run that can be shown up to any of its events.
//!
//! A `Replay` feeds the events to a `Scene`, which is what there is to see so far: the walker, and
//! the `Traces` that the run has left on each cell.

use crate::grid::{Direction, Maze, Pose, Position, Sides};
use crate::strategies::numbers::RunNumbers;
use crate::strategies::{Run, StrategyConfig};
use crate::support::memory::{self, OutOfMemory};
use crate::walk::{Event, Recording, RunSummary, Step, Visit};

/// Visited cells are shaded in this many steps, from the first visit to the last.
pub const SHADES: u8 = 12;

pub struct Replay<'a> {
    pub scene: Scene<'a>,
    pub config: StrategyConfig,
    pub summary: RunSummary,
    /// How many events the scene shows.
    pub shown: usize,
    pub last_event: Option<Event>,
    /// The walker's pose before the last event.
    pub pose_before: Pose,
    pub recording: &'a Recording,
    remaining: Box<dyn Iterator<Item = Event> + 'a>,
}

impl<'a> Replay<'a> {
    pub fn new(maze: &'a Maze, run: &'a Run) -> Result<Self, OutOfMemory> {
        let Run { config, summary, ref recording, .. } = *run;
        Ok(Replay {
            scene: Scene::new(maze, recording.visit_count())?,
            config,
            summary,
            shown: 0,
            last_event: None,
            pose_before: maze.start(),
            recording,
            remaining: Box::new(recording.events()),
        })
    }

    /// A replay whose scene works out its `numbers`.
    pub fn with_numbers(maze: &'a Maze, run: &'a Run) -> Result<Self, OutOfMemory> {
        let mut replay = Replay::new(maze, run)?;
        replay.scene.numbers = Some(RunNumbers::new(maze, run.config)?);
        Ok(replay)
    }

    /// A replay that `explain` can put into words. The run must have been made with `Keep::Reasons`.
    pub fn explained(maze: &'a Maze, run: &'a Run) -> Result<Self, OutOfMemory> {
        if run.config.name.is_search() {
            Replay::with_numbers(maze, run)
        } else {
            Replay::new(maze, run)
        }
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

pub struct Scene<'a> {
    pub maze: &'a Maze,
    pub walker: Pose,
    /// The cell that a search visited last.
    pub current: Option<Position>,
    pub counts: RunCounts,
    pub numbers: Option<RunNumbers<'a>>,
    /// How many visits the whole run makes. It is 0 for a walker's rule.
    all_visits: usize,
    traces: Vec<Traces>,
}

/// How far a run has come.
#[derive(Clone, Copy, Default)]
pub struct RunCounts {
    pub steps: usize,
    pub cost: u64,
    /// The cells that a search has visited, or else that the walker has stood on.
    pub visited: usize,
    pub frontier: usize,
}

impl<'a> Scene<'a> {
    pub fn new(maze: &'a Maze, all_visits: usize) -> Result<Self, OutOfMemory> {
        let traces = memory::filled(maze.size().cells(), Traces::default())?;
        let (walker, counts) = (maze.start(), RunCounts::default());
        let mut scene =
            Scene { maze, walker, current: None, counts, numbers: None, all_visits, traces };
        scene.clear();
        Ok(scene)
    }

    /// Goes back to before the first event.
    fn clear(&mut self) {
        self.walker = self.maze.start();
        self.current = None;
        self.counts = RunCounts { visited: usize::from(!self.is_search()), ..RunCounts::default() };
        self.traces.fill(Traces::default());
        self.numbers.iter_mut().for_each(RunNumbers::clear);
    }

    pub fn is_search(&self) -> bool {
        self.all_visits > 0
    }

    /// A search has no walker until it has found a route.
    pub fn shows_walker(&self) -> bool {
        !self.is_search() || self.counts.steps > 0
    }

    pub fn traces(&self, position: Position) -> Traces {
        self.traces[self.maze.size().index(position)]
    }

    pub fn show(&mut self, event: Event) {
        self.numbers.iter_mut().for_each(|numbers| numbers.follow(event));
        match event {
            Event::Visit(visit) => self.visit(visit),
            Event::Step(Step::Turn(pose)) => self.walker = pose,
            Event::Step(Step::Move(pose) | Step::Back(pose)) => self.walk(pose),
        }
    }

    fn visit(&mut self, Visit { position, added }: Visit) {
        // The first visit gets the first shade, and the last visit the last.
        let share = self.counts.visited as f64 / (self.all_visits - 1).max(1) as f64;
        let shade = ((share * f64::from(SHADES)) as u8).min(SHADES - 1);
        // A cell may be added from several sides, and the start was never in the frontier.
        let is_waiting = |traces: Traces| traces.exploration() == Exploration::Frontier;
        self.counts.frontier -= usize::from(is_waiting(self.traces(position)));
        self.traces_mut(position).searched = Exploration::Visited { shade }.code();
        for neighbour in added.iter().map(|side| position.toward(side)) {
            self.counts.frontier += usize::from(!is_waiting(self.traces(neighbour)));
            self.traces_mut(neighbour).searched = Exploration::Frontier.code();
        }
        self.current = Some(position);
        self.counts.visited += 1;
    }

    /// A wall follower never says that it is backing up, so a side that is crossed both ways
    /// is taken to lead to a dead end.
    fn walk(&mut self, to: Pose) {
        self.counts.steps += 1;
        self.counts.cost += u64::from(self.maze.cost_to_enter(to.position));
        self.counts.visited += usize::from(self.traces(to.position) == Traces::default());
        let from = std::mem::replace(&mut self.walker, to).position;
        let (ahead, behind) = (to.heading, to.heading.opposite());
        if self.traces(from).entries.has(ahead) {
            self.traces_mut(from).retrace(ahead);
            self.traces_mut(to.position).retrace(behind);
        } else {
            self.traces_mut(from).exits = self.traces(from).exits.with(ahead);
            self.traces_mut(to.position).entries = self.traces(to.position).entries.with(behind);
        }
    }

    fn traces_mut(&mut self, position: Position) -> &mut Traces {
        &mut self.traces[self.maze.size().index(position)]
    }
}

/// What a run has left on one cell.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Traces {
    /// The sides by which the route enters, and those by which it leaves.
    entries: Sides,
    pub exits: Sides,
    /// The sides that lead into a dead end that the walker has come back out of.
    pub retraced: Sides,
    /// The code of a search's `Exploration`, which is half its size.
    searched: u8,
}

impl Traces {
    /// The sides that the route crosses, dead ends aside.
    pub fn route(self) -> Sides {
        self.exits.union(self.entries)
    }

    pub fn exploration(self) -> Exploration {
        let is_dead_end = self.route().is_empty() && !self.retraced.is_empty();
        if is_dead_end { Exploration::DeadEnd } else { Exploration::from_code(self.searched) }
    }

    fn retrace(&mut self, side: Direction) {
        (self.entries, self.exits) = (self.entries.without(side), self.exits.without(side));
        self.retraced = self.retraced.with(side);
    }
}

/// How far a walker or a search has explored a cell. The route is drawn over this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exploration {
    #[default]
    Untouched,
    DeadEnd,
    Frontier,
    Visited {
        shade: u8,
    },
}

impl Exploration {
    /// How many values there are. Each has a `code` below this.
    pub const CODES: u8 = 3 + SHADES;

    pub fn code(self) -> u8 {
        match self {
            Self::Untouched => 0,
            Self::DeadEnd => 1,
            Self::Frontier => 2,
            Self::Visited { shade } => 3 + shade,
        }
    }

    pub fn from_code(code: u8) -> Self {
        match code {
            0 => Self::Untouched,
            1 => Self::DeadEnd,
            2 => Self::Frontier,
            _ => Self::Visited { shade: code - 3 },
        }
    }
}
