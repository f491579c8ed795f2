//! Mazes that keep the promises of a lab file.
//!
//! Each is built inside an outer wall. If the lab has none, that wall is cut off at the end.

use anyhow::{Result, bail};

use super::algorithm::Algorithm;
use super::ends::Ends;
use super::lattice::Lattice;
use super::random::Random;
use super::request::DRAFT_BYTES_PER_CELL;
use super::{lab_ends, stretch, strict_rat};
use crate::grid::{Cell, Maze, Position, Size};
use crate::lab::{Lab, MazeForm};
use crate::strategies::{self, StrategyName};
use crate::support::memory;

const MOST_TRIES: usize = 200;

#[derive(Clone, Copy)]
pub struct LabRequest<'a> {
    pub lab: &'a Lab,
    /// Neither side is less than the lab's `min_size`.
    pub size: Size,
    pub texture: Texture,
}

#[derive(Clone, Copy)]
pub enum Texture {
    /// `loops` is how many doors to open, beyond those that join all the rooms.
    Corridors { algorithm: Algorithm, loops: usize },
    /// Floor, with a wall on about one cell in six.
    OpenRoom,
}

impl Texture {
    /// Enough for routes of several lengths, if the lab allows loops. A backtracker that unmarks
    /// its cells tries every route, and each loop may double their number, so there are few.
    pub fn with_a_few_loops(algorithm: Algorithm, size: Size, form: &MazeForm) -> Self {
        let loops = if form.may_have_loops { (size.longer_side() / 3).min(6) } else { 0 };
        Texture::Corridors { algorithm, loops }
    }

    pub fn with_share_of_loops(
        algorithm: Algorithm,
        percent: f64,
        size: Size,
        form: &MazeForm,
    ) -> Self {
        let walls_across = |side: usize| (side + if form.has_outer_wall { 0 } else { 2 } - 3) / 2;
        let closed_doors = walls_across(size.rows) * walls_across(size.columns);
        Texture::Corridors {
            algorithm,
            loops: (closed_doors as f64 * percent / 100.0).round() as usize,
        }
    }
}

impl LabRequest<'_> {
    /// The lab's rule finishes it.
    pub fn generate(&self, random: &mut Random) -> Result<Maze> {
        memory::require_room(DRAFT_BYTES_PER_CELL * self.size.cells())?;
        for tries in 0..MOST_TRIES {
            let walled = match self.texture {
                // Every rule finishes a maze with no loops, so that is the last resort.
                _ if tries >= MOST_TRIES / 2 => self.corridors(Algorithm::Kruskal, 0, random)?,
                Texture::Corridors { algorithm, loops } => {
                    self.corridors(algorithm, loops, random)?
                }
                Texture::OpenRoom => self.open_room(random)?,
            };
            let maze = self.finish(&walled, random)?;
            // A very short route tells little, but a tiny maze may have no other.
            let least_steps = if tries < MOST_TRIES / 4 { 4 } else { 2 };
            let is_long_enough = strategies::shortest(&maze)? >= Some(least_steps);
            if is_long_enough
                && strategies::solve(&maze, self.lab.rule.strategy())?.has_reached_a_goal()
            {
                return Ok(maze);
            }
        }
        bail!("found no {} maze that the lab's rule finishes", self.size)
    }

    /// How many lines are cut off each side at the end.
    fn margin(&self) -> usize {
        usize::from(!self.lab.maze.has_outer_wall)
    }

    fn walled_size(&self) -> Size {
        let extra = 2 * self.margin();
        Size { rows: self.size.rows + extra, columns: self.size.columns + extra }
    }

    fn corridors(&self, algorithm: Algorithm, loops: usize, random: &mut Random) -> Result<Maze> {
        let mut lattice = Lattice::within(self.walled_size());
        algorithm.carve(&mut lattice, random);
        let ends = lab_ends::choose(&self.lab.maze, lattice.size, 2, random)?;
        lattice.set(ends.start.position, Cell::Open);
        lattice.set(ends.goal, Cell::Open);

        let rule = self.lab.rule.strategy();
        let forbidden = match rule.name {
            StrategyName::StrictRat => {
                Some(strict_rat::rebuild(&mut lattice, ends, rule.order, random)?)
            }
            _ => None,
        };
        let is_allowed =
            |door| forbidden.as_ref().is_none_or(|forbidden| !forbidden.contains(door));
        let mut doors = lattice
            .inner_door_list(|&door| lattice.is_wall_between_rooms(door) && is_allowed(door));
        random.shuffle(&mut doors);
        doors.into_iter().take(loops).for_each(|door| lattice.open(door));
        stretch::to(self.walled_size(), &lattice, ends, random)
    }

    fn open_room(&self, random: &mut Random) -> Result<Maze> {
        let size = self.walled_size();
        let Ends { start, goal } = lab_ends::choose(&self.lab.maze, size, 1, random)?;
        let is_wall: Vec<bool> =
            size.positions().map(|at| size.is_on_border(at) || random.below(6) == 0).collect();
        let cell_at = |at| {
            if is_wall[size.index(at)] && at != start.position { Cell::Wall } else { Cell::Open }
        };
        Ok(Maze::from_fn(size, start, vec![goal], cell_at)?)
    }

    /// Cuts off the outer wall if the lab has none, and turns the start the lab's way.
    fn finish(&self, walled: &Maze, random: &mut Random) -> Result<Maze> {
        let margin = self.margin();
        let inward = |at: Position| Position { row: at.row - margin, column: at.column - margin };
        let outward = |at: Position| Position { row: at.row + margin, column: at.column + margin };
        let start = inward(walled.start().position);
        let heading = lab_ends::heading(self.lab, start, self.size, random);
        let goals = walled.goals().iter().copied().map(inward).collect();
        Ok(Maze::from_fn(self.size, start.headed(heading), goals, |at| walled[outward(at)])?)
    }
}
