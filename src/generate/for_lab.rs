//! Mazes that keep the promises of a lab file.
//!
//! Each is built inside an outer wall. If the lab has none, that wall is cut off at the end. A
//! side whose floor is all goals keeps its wall, and the goals are gaps in it.

use anyhow::{Context, Result, bail};

use super::algorithm::Algorithm;
use super::ends::StartAndGoal;
use super::lattice::Lattice;
use super::random::Random;
use super::unsolvable::distances_from_start;
use super::{stretch, strict_rat};
use crate::grid::{Cell, Direction, Maze, Position, Size};
use crate::lab::{EndPlace, Lab, MazeForm};
use crate::strategies::{self, StrategyName};

/// For each texture. The last gets eight times as many.
const TRIES: usize = 100;
/// The goal is the farthest of this many tries: mostly far from the start, but not always.
const GOAL_TRIES: usize = 3;
/// With more goals than this, one would always be near the start.
const MOST_GOALS: usize = 10;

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
    /// A wall on about one cell in three. A tiny maze of any shape can come of this.
    CrowdedRoom,
}

impl Texture {
    /// Enough for routes of several lengths, if the lab allows loops. There are only a few, since
    /// a student's program may try every route, and each loop may double their number.
    pub fn with_a_few_loops(algorithm: Algorithm, size: Size, form: &MazeForm) -> Self {
        let loops = if form.may_have_loops { (size.longer_side() / 3).min(6) } else { 0 };
        Texture::Corridors { algorithm, loops }
    }

    /// Opens this percentage of the inner doors that a maze without loops has shut.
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
    /// A maze that the lab's rule finishes.
    pub fn generate(&self, random: &mut Random) -> Result<Maze> {
        Lattice::require_memory(self.size)?;
        for tries in 0..10 * TRIES {
            // Every rule finishes a maze with no loops. In a tiny one, the cells that the lab names
            // for its ends may fit no corridors.
            let tree = Texture::Corridors { algorithm: Algorithm::Kruskal, loops: 0 };
            let texture = [self.texture, tree, Texture::CrowdedRoom][(tries / TRIES).min(2)];
            // A very short route is a poor test of a program, but a tiny maze may have no other.
            let least_steps = if tries < TRIES / 2 { 4 } else { 2 };
            if let Some(maze) = (LabRequest { texture, ..*self }).try_once(least_steps, random)? {
                return Ok(maze);
            }
        }
        bail!("found no {} maze that the lab's rule finishes", self.size)
    }

    /// Gives `None` if the maze that came out is of no use.
    pub fn try_once(&self, least_steps: usize, random: &mut Random) -> Result<Option<Maze>> {
        let walled = match self.texture {
            Texture::Corridors { algorithm, loops } => self.corridors(algorithm, loops, random)?,
            Texture::OpenRoom => self.room(6, random)?,
            Texture::CrowdedRoom => self.room(3, random)?,
        };
        let maze = self.add_goals(self.finish(&walled, random)?, random)?;
        let is_a_room = !matches!(self.texture, Texture::Corridors { .. });
        let is_good = strategies::shortest(&maze)? >= Some(least_steps)
            && !(is_a_room && !self.lab.maze.may_have_loops && has_a_loop(&maze))
            && strategies::solve(&maze, self.lab.rule.strategy())?.has_reached_a_goal();
        Ok(is_good.then_some(maze))
    }

    /// How many lines are cut off this side at the end.
    fn margin(&self, side: Direction) -> usize {
        usize::from(!self.lab.maze.is_walled(side))
    }

    fn walled_size(&self) -> Size {
        let both = |side: Direction| self.margin(side) + self.margin(side.opposite());
        let Size { rows, columns } = self.size;
        Size { rows: rows + both(Direction::North), columns: columns + both(Direction::West) }
    }

    fn corridors(&self, algorithm: Algorithm, loops: usize, random: &mut Random) -> Result<Maze> {
        let mut lattice = Lattice::within(self.walled_size());
        algorithm.carve(&mut lattice, random);
        let ends = choose_ends(&self.lab.maze, lattice.size, 2, random)?;
        lattice.set(ends.start.position, Cell::Open);
        lattice.set(ends.goal, Cell::Open);

        let rule = self.lab.rule.strategy();
        if rule.name == StrategyName::StrictRat {
            strict_rat::rebuild(&mut lattice, ends, rule.order, random)?;
        }
        let doors = lattice.shuffled_walls(random);
        doors.into_iter().take(loops).for_each(|door| lattice.open(door));
        stretch::to(self.walled_size(), &lattice, ends, random)
    }

    /// About one cell in `cells_per_wall` is a wall.
    fn room(&self, cells_per_wall: usize, random: &mut Random) -> Result<Maze> {
        let size = self.walled_size();
        let StartAndGoal { start, goal } = choose_ends(&self.lab.maze, size, 1, random)?;
        let is_wall: Vec<bool> = size
            .positions()
            .map(|at| size.is_on_border(at) || random.below(cells_per_wall) == 0)
            .collect();
        let cell_at = |at| {
            if is_wall[size.index(at)] && at != start.position { Cell::Wall } else { Cell::Open }
        };
        Ok(Maze::from_fn(size, start, vec![goal], cell_at)?)
    }

    /// Cuts off the outer wall if the lab has none, puts an end on its cell if the lab names one,
    /// and gives the start its heading.
    fn finish(&self, walled: &Maze, random: &mut Random) -> Result<Maze> {
        let (top, left) = (self.margin(Direction::North), self.margin(Direction::West));
        let inward = |at: Position| Position { row: at.row - top, column: at.column - left };
        let outward = |at: Position| Position { row: at.row + top, column: at.column + left };
        let form = &self.lab.maze;
        let start = form.start_at.cell(self.size).unwrap_or(inward(walled.start().position));
        let goal = form.goal_at.cell(self.size).unwrap_or(inward(walled.goals()[0]));
        // A start inside the maze may face any way, if the lab tells programs which.
        let heading = if self.lab.tells_the_heading() && form.start_at.sides().is_empty() {
            Direction::ALL[random.below(4)]
        } else {
            form.usual_heading(start, self.size)
        };
        // An end that opens a wall would make a loop, so it gets only one way out.
        let was_wall = |at| !self.size.contains(at) || walled[outward(at)] == Cell::Wall;
        let opened = [start, goal].into_iter().filter(|&end| was_wall(end) && !form.may_have_loops);
        let ways_out = |end: Position| Direction::ALL.map(|way| end.toward(way)).into_iter();
        let shut = Vec::from_iter(
            opened.flat_map(|end| ways_out(end).filter(|&at| !was_wall(at)).skip(1)),
        );
        let is_wall = |at| at != start && (was_wall(at) || shut.contains(&at));
        let cell_at = |at| if is_wall(at) { Cell::Wall } else { Cell::Open };
        Ok(Maze::from_fn(self.size, start.headed(heading), vec![goal], cell_at)?)
    }

    /// If the lab allows several goals, most mazes get several. No two are side by side.
    fn add_goals(&self, maze: Maze, random: &mut Random) -> Result<Maze> {
        let (form, size) = (&self.lab.maze, self.size);
        if form.most_goals == 1 {
            return Ok(maze);
        }
        let most = form.most_goals.min(MOST_GOALS).min(size.longer_side() / 2 + 1);
        let wanted = 1 + random.below(most).max(random.below(most));
        let fits_side = |at: Position, side: Direction| {
            let ways_out = Direction::ALL.into_iter().filter(|&way| maze.can_move(at, way));
            let could_be_a_gap = ways_out.eq([side.opposite()]);
            !size.contains(at.toward(side))
                && if form.is_walled(side) { could_be_a_gap } else { maze[at] == Cell::Open }
        };
        let fits = |&at: &Position| match form.goal_at.sides() {
            _ if at.manhattan_distance(maze.start().position) < 2 => false,
            [] => maze[at] == Cell::Open,
            sides => sides.iter().any(|&side| fits_side(at, side)),
        };
        let mut places = Vec::from_iter(size.positions().filter(fits));
        random.shuffle(&mut places);
        let mut goals = maze.goals().to_vec();
        for at in places {
            if goals.len() < wanted && goals.iter().all(|goal| goal.manhattan_distance(at) > 1) {
                goals.push(at);
            }
        }
        Ok(Maze::from_fn(size, maze.start(), goals, |at| maze[at])?)
    }
}

/// On a grid, a loop always has a cell with two neighbours that are nearer to the start.
fn has_a_loop(maze: &Maze) -> bool {
    let (size, distances) = (maze.size(), distances_from_start(maze));
    size.positions().filter(|&at| maze[at] != Cell::Wall).any(|at| {
        let is_nearer = |next: &Position| {
            size.contains(*next) && distances[size.index(*next)] < distances[size.index(at)]
        };
        Direction::ALL.map(|way| at.toward(way)).into_iter().filter(is_nearer).count() > 1
    })
}

/// `size` includes an outer wall. With a `spacing` of 1 an end may be any cell inside it, and with
/// 2 only a room. An end that the lab wants at a side is the gap in the wall beside such a cell.
fn choose_ends(
    form: &MazeForm,
    size: Size,
    spacing: usize,
    random: &mut Random,
) -> Result<StartAndGoal> {
    let mut starts = places_for_end(form, form.start_at, size, spacing);
    let mut goals = places_for_end(form, form.goal_at, size, spacing);
    if let ([only_goal], [_, _, ..]) = (&goals[..], &starts[..]) {
        starts.retain(|start| start != only_goal);
    }
    let start = random.choose(starts.into_iter()).context("no cell can hold the start")?;
    if goals.len() > 1 {
        goals.retain(|&goal| goal != start);
    }
    let tries = (0..GOAL_TRIES).filter_map(|_| random.choose(goals.iter().copied()));
    let goal = tries
        .max_by_key(|goal| goal.manhattan_distance(start))
        .context("no cell can hold the goal")?;
    Ok(StartAndGoal { start: start.headed(Direction::North), goal })
}

fn places_for_end(form: &MazeForm, place: EndPlace, size: Size, spacing: usize) -> Vec<Position> {
    let is_spaced = |at: &Position| {
        (at.row - 1).is_multiple_of(spacing) && (at.column - 1).is_multiple_of(spacing)
    };
    let inner = size.positions().filter(|&at| !size.is_on_border(at)).filter(is_spaced);
    let at_side = |at: Position, side: Direction| {
        let gap = at.toward(side);
        size.is_on_border(gap).then_some(if form.is_walled(side) { gap } else { at })
    };
    match place {
        EndPlace::Inside => inner.collect(),
        // Its own cell may be no room. The nearest stands in for it until the maze is finished.
        EndPlace::Cell { .. } => {
            let cell = place.cell(size);
            Vec::from_iter(inner.min_by_key(|at| cell.map(|cell| at.manhattan_distance(cell))))
        }
        _ => inner
            .flat_map(|at| place.sides().iter().filter_map(move |&side| at_side(at, side)))
            .collect(),
    }
}
