//! What there is to see part of the way through a run.

use crate::grid::{Direction, Maze, Pose, Position};
use crate::support::memory::{self, OutOfMemory};
use crate::walk::{Event, Step};

/// Some of a cell's four sides.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Sides(u8);

impl Sides {
    fn of(side: Direction) -> Self {
        Sides(1 << side as u8)
    }

    pub fn has(self, side: Direction) -> bool {
        self.0 & Sides::of(side).0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&side| self.has(side))
    }
}

/// What a run has left on one cell: three sets of sides, and whether a search visited it.
#[derive(Clone, Copy, Default)]
pub struct Traces(u16);

#[derive(Clone, Copy)]
enum Crossing {
    Leaving = 0,
    Entering = 4,
    /// Crossed and then crossed back.
    Retraced = 8,
}

impl Traces {
    const VISITED: u16 = 1 << 12;

    fn sides(self, crossing: Crossing) -> Sides {
        Sides((self.0 >> crossing as u16) as u8 & 0b1111)
    }

    fn set(&mut self, side: Direction, crossing: Crossing) {
        let bit = |crossing| u16::from(Sides::of(side).0) << crossing as u16;
        self.0 &= !(bit(Crossing::Leaving) | bit(Crossing::Entering));
        self.0 |= bit(crossing);
    }

    /// The sides by which the route leaves.
    pub fn exits(self) -> Sides {
        self.sides(Crossing::Leaving)
    }

    /// The sides that the route crosses, dead ends aside.
    pub fn route(self) -> Sides {
        Sides(self.exits().0 | self.sides(Crossing::Entering).0)
    }

    /// The sides that lead into a dead end that the walker has come back out of.
    pub fn retraced(self) -> Sides {
        self.sides(Crossing::Retraced)
    }

    pub fn is_visited(self) -> bool {
        self.0 & Self::VISITED != 0
    }

    /// A search visited it, or a walker tried it and came back.
    pub fn is_explored(self) -> bool {
        self.is_visited() || self.route().is_empty() && !self.retraced().is_empty()
    }
}

pub struct Scene<'a> {
    pub maze: &'a Maze,
    pub walker: Pose,
    traces: Vec<Traces>,
}

impl<'a> Scene<'a> {
    pub fn new(maze: &'a Maze) -> Result<Self, OutOfMemory> {
        let traces = memory::filled(maze.size().cells(), Traces::default())?;
        Ok(Scene { maze, walker: maze.start(), traces })
    }

    pub fn traces(&self, position: Position) -> Traces {
        self.traces[self.maze.size().index(position)]
    }

    pub fn clear(&mut self) {
        self.walker = self.maze.start();
        self.traces.fill(Traces::default());
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Visit(position) => self.traces_mut(position).0 |= Traces::VISITED,
            Event::Step(Step::Turn(pose)) => self.walker = pose,
            Event::Step(Step::Move(pose) | Step::Back(pose)) => self.walk(pose),
        }
    }

    /// A wall follower never says that it is backing up, so a side that is crossed both ways
    /// is taken to lead to a dead end.
    fn walk(&mut self, to: Pose) {
        let from = std::mem::replace(&mut self.walker, to).position;
        let [here, there] = match self.traces(from).sides(Crossing::Entering).has(to.heading) {
            true => [Crossing::Retraced; 2],
            false => [Crossing::Leaving, Crossing::Entering],
        };
        self.traces_mut(from).set(to.heading, here);
        self.traces_mut(to.position).set(to.heading.opposite(), there);
    }

    fn traces_mut(&mut self, position: Position) -> &mut Traces {
        &mut self.traces[self.maze.size().index(position)]
    }
}
