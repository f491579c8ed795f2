//! What stands on top of the maze: start, goals, arrowheads, and the walker or where it stopped.
//! Each has a shape of its own, so none depends on its colour. Every kind of picture draws these.

use std::ops::Range;

use super::palette::Colour;
use super::scale::Scale;
use crate::grid::{Direction, Maze, Pose, Position};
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

    pub fn at_end(scene: &Scene<'a>, summary: &RunSummary, scale: Scale) -> Self {
        let mut markers = Markers::of_maze(scene.maze, scale);
        markers.arrows = markers.choose_arrows(scene);
        if !summary.has_reached_a_goal() {
            let stop = markers.enlarged(STOP, summary.end.position.headed(Direction::North));
            // On the start it leaves the start's corners showing; elsewhere it can fill its cell.
            let is_on_start = summary.end.position == scene.maze.start().position;
            markers.topmost =
                Some(Marker { size: stop.size * if is_on_start { 1.0 } else { 1.3 }, ..stop });
        }
        markers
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

    /// Where cells are small, a marker is larger than its cell, so that it can still be seen.
    fn enlarged_size(&self) -> f64 {
        let visible = (self.scale.side / 36).min(56);
        (if visible >= 2 * self.scale.cell { visible } else { self.scale.cell }) as f64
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
    fn choose_arrows(&self, scene: &Scene) -> Vec<Pose> {
        let size = self.maze.size();
        let block = match self.enlarged_size() as usize {
            marker if marker > self.scale.cell => 2 * marker / self.scale.cell,
            _ => 1,
        };
        // For each column of blocks, the last row of blocks that got an arrow.
        let mut last_block_row = vec![None; size.columns.div_ceil(block)];
        let mut arrows = Vec::new();
        for position in size.positions() {
            let exits = scene.traces(position).exits();
            let is_odd_step = position.manhattan_distance(self.maze.start().position) % 2 == 1;
            if exits.is_empty() || !is_odd_step {
                continue;
            }
            let block_row = position.row / block;
            if last_block_row[position.column / block].replace(block_row) != Some(block_row) {
                arrows.extend(exits.iter().map(|side| position.headed(side)));
            }
        }
        arrows
    }
}

fn within<'a, T>(sorted: &'a [T], rows: &Range<usize>, row: impl Fn(&T) -> usize) -> &'a [T] {
    let first_from = |bound| sorted.partition_point(|item| row(item) < bound);
    &sorted[first_from(rows.start)..first_from(rows.end)]
}
