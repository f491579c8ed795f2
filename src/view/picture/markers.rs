//! What stands on top of the maze: start, goals, arrowheads, and the walker or where it stopped.
//! Each has a shape of its own, so none depends on its colour. Every kind of picture draws these.

use std::ops::Range;

use super::Scale;
use super::palette::Colour;
use crate::grid::{Direction, Maze, Pose, Position};
use crate::support::memory::{self, OutOfMemory, TryPush};
use crate::view::scene::Scene;
use crate::walk::RunSummary;

/// More goals than this are drawn no larger than their cells, or they would hide the maze.
const MOST_ENLARGED_GOALS: usize = 8;

/// In pixels.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// In a marker's own units: its centre is the origin, and it is one unit across.
pub enum Shape {
    Disc {
        radius: f64,
    },
    /// Convex, and clockwise on the page.
    Polygon(&'static [[f64; 2]]),
}

pub struct Layer {
    pub shape: Shape,
    pub colour: Colour,
}

const fn polygon(colour: Colour, corners: &'static [[f64; 2]]) -> Layer {
    Layer { shape: Shape::Polygon(corners), colour }
}

const fn disc(colour: Colour, radius: f64) -> Layer {
    Layer { shape: Shape::Disc { radius }, colour }
}

const START: &[Layer] = &[
    polygon(Colour::Floor, &[[-0.42, -0.42], [0.42, -0.42], [0.42, 0.42], [-0.42, 0.42]]),
    polygon(Colour::Start, &[[-0.35, -0.35], [0.35, -0.35], [0.35, 0.35], [-0.35, 0.35]]),
];
const GOAL: &[Layer] = &[
    polygon(Colour::Walker, &[[0.0, -0.48], [0.48, 0.0], [0.0, 0.48], [-0.48, 0.0]]),
    polygon(Colour::Goal, &[[0.0, -0.39], [0.39, 0.0], [0.0, 0.39], [-0.39, 0.0]]),
];
const STOP: &[Layer] = &[
    disc(Colour::Floor, 0.34),
    disc(Colour::Walker, 0.29),
    polygon(Colour::Floor, &[[-0.18, -0.12], [-0.12, -0.18], [0.18, 0.12], [0.12, 0.18]]),
    polygon(Colour::Floor, &[[0.12, -0.18], [0.18, -0.12], [-0.12, 0.18], [-0.18, 0.12]]),
];
const WALKER: &[Layer] = &[
    polygon(Colour::Floor, &[[0.0, -0.44], [0.36, 0.3], [-0.36, 0.3]]),
    polygon(Colour::Walker, &[[0.0, -0.32], [0.27, 0.24], [-0.27, 0.24]]),
];
const ARROWHEAD: &[Layer] = &[polygon(Colour::Route, &[[0.0, -0.25], [0.27, 0.19], [-0.27, 0.19]])];

#[derive(Clone, Copy)]
pub struct Marker {
    /// Drawn as if it faced north.
    pub layers: &'static [Layer],
    pub heading: Direction,
    pub centre: Point,
    /// Pixels to a unit.
    pub size: f64,
}

impl Marker {
    /// Where a point of one of its layers falls in the picture.
    pub fn place(&self, [x, y]: [f64; 2]) -> Point {
        let [x, y] = (0..self.heading as usize).fold([x, y], |[x, y], _| [-y, x]);
        Point { x: self.centre.x + x * self.size, y: self.centre.y + y * self.size }
    }
}

pub struct Markers<'a> {
    pub scale: Scale,
    maze: &'a Maze,
    /// The cell that each arrowhead leaves, in reading order.
    arrows: Vec<Pose>,
    /// The walker, or where it stopped.
    pub topmost: Option<Marker>,
}

impl<'a> Markers<'a> {
    pub fn of_maze(maze: &'a Maze, scale: Scale) -> Self {
        Markers { scale, maze, arrows: Vec::new(), topmost: None }
    }

    pub fn of_ending(
        scene: &Scene<'a>,
        summary: &RunSummary,
        scale: Scale,
    ) -> Result<Self, OutOfMemory> {
        let mut markers = Markers::of_maze(scene.maze, scale);
        markers.arrows = markers.choose_arrows(scene)?;
        if !summary.has_reached_a_goal() {
            let stop = markers.enlarged(STOP, summary.end.position.headed(Direction::North));
            // On the start it leaves the start's corners showing; elsewhere it can fill its cell.
            let is_on_start = summary.end.position == scene.maze.start().position;
            markers.topmost =
                Some(Marker { size: stop.size * if is_on_start { 1.0 } else { 1.3 }, ..stop });
        }
        Ok(markers)
    }

    pub fn show_walker(&mut self, pose: Pose) {
        self.topmost = Some(self.enlarged(WALKER, pose));
    }

    /// Every marker that may touch these rows of cells, the lowest layer first.
    pub fn near(&self, rows: Range<usize>) -> impl Iterator<Item = Marker> {
        let reach = self.enlarged_size() as usize / self.scale.cell + 1;
        let rows = rows.start.saturating_sub(reach)..rows.end + reach;
        let arrows = within(&self.arrows, &rows, |arrow| arrow.position.row);
        let goals = within(self.maze.goals(), &rows, |goal| goal.row);
        let start = self.enlarged(START, self.maze.start());
        let arrows = arrows.iter().map(|&pose| self.arrowhead(pose));
        arrows.chain([start]).chain(goals.iter().map(|&goal| self.goal(goal))).chain(self.topmost)
    }

    /// A marker in a small cell outgrows it, so that it can still be found.
    fn enlarged_size(&self) -> f64 {
        let findable = (self.scale.side / 36).min(56);
        (if findable >= 2 * self.scale.cell { findable } else { self.scale.cell }) as f64
    }

    fn enlarged(&self, layers: &'static [Layer], Pose { position, heading }: Pose) -> Marker {
        let middle = |index: usize| (index as f64 + 0.5) * self.scale.cell as f64;
        let centre = Point { x: middle(position.column), y: middle(position.row) };
        Marker { layers, heading, centre, size: self.enlarged_size() }
    }

    fn goal(&self, position: Position) -> Marker {
        let marker = self.enlarged(GOAL, position.headed(Direction::North));
        let is_crowded = self.maze.goals().len() > MOST_ENLARGED_GOALS;
        if is_crowded { Marker { size: self.scale.cell as f64, ..marker } } else { marker }
    }

    /// On the border between two cells, where the route is always straight.
    fn arrowhead(&self, pose: Pose) -> Marker {
        let size = (0.7 * self.enlarged_size()).max(self.scale.cell as f64);
        let marker = Marker { size, ..self.enlarged(ARROWHEAD, pose) };
        let centre = marker.place([0.0, -0.5 * self.scale.cell as f64 / marker.size]);
        Marker { centre, ..marker }
    }

    /// Every second step where cells are large; else one in each block of cells.
    fn choose_arrows(&self, scene: &Scene) -> Result<Vec<Pose>, OutOfMemory> {
        let size = self.maze.size();
        let block = match self.enlarged_size() as usize {
            marker if marker > self.scale.cell => 2 * marker / self.scale.cell,
            _ => 1,
        };
        let mut last_block_row = memory::filled(size.columns.div_ceil(block), None)?;
        let mut arrows = Vec::new();
        for position in size.positions() {
            let ways_on = scene.traces(position).ways_on();
            if !ways_on.is_empty()
                && position.manhattan_distance(self.maze.start().position) % 2 == 1
                && let this_block_row = Some(position.row / block)
                && std::mem::replace(&mut last_block_row[position.column / block], this_block_row)
                    != this_block_row
            {
                ways_on.iter().try_for_each(|way| arrows.try_push(position.headed(way)))?;
            }
        }
        Ok(arrows)
    }
}

fn within<'a, T>(sorted: &'a [T], rows: &Range<usize>, row: impl Fn(&T) -> usize) -> &'a [T] {
    let first_from = |bound| sorted.partition_point(|item| row(item) < bound);
    &sorted[first_from(rows.start)..first_from(rows.end)]
}
