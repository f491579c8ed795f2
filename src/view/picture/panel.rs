//! One maze in a picture, and what stands on it. SVG, PNG and GIF all draw what this gives them.

use super::palette::{Colour, Ground, TINTS};
use super::scale::{Area, Scale};
use super::shapes::{self, Figure, Font, Layer, Marker, TextLine, digits};
use crate::grid::{Cell, Costs, Maze, Pose, Position};
use crate::strategies::numbers::CellNumber;
use crate::support::text::count;
use crate::view::replay::{Exploration, Replay, RunCounts, Scene};
use crate::walk::RunSummary;

/// More goals than this are drawn no larger than their cells, or they would hide the maze.
const MOST_ENLARGED_GOALS: usize = 8;
/// How much larger the current cell's ring is than a start or a goal inside it.
const RING_TO_END: f64 = 1.55;
const OUTLINE_WIDTH: usize = 2;

pub struct Panel<'a> {
    pub scale: Scale,
    /// Its two lines, or none for the maze alone.
    pub caption: Vec<TextLine>,
    /// It lies over walls that fill a cell, and under thin ones.
    pub grid: Vec<Figure>,
    /// Kept free round the maze, for markers that are larger than their cells.
    pub padding: usize,
    labels: Option<CellNumber>,
    maze: &'a Maze,
    highest_cost: u8,
    /// In a picture that may be read back as a maze, no marker may hide a wall.
    pub is_unsolved: bool,
    /// Most of the rim is floor, so nothing shows where the maze ends and the margin begins.
    needs_an_outline: bool,
    /// The cell that each arrow on the route leaves, in reading order.
    arrows: Vec<Pose>,
    /// A search's current cell. With labels, it is the walker's cell once there is a walker.
    current: Option<Position>,
    /// The walker, or where it stopped.
    walker: Option<Marker>,
}

impl<'a> Panel<'a> {
    pub fn new(maze: &'a Maze, scale: Scale, labels: Option<CellNumber>) -> Self {
        let rim = || maze.size().border();
        let open = rim().filter(|cell| maze[cell.position] != Cell::Wall);
        Panel {
            scale,
            caption: Vec::new(),
            grid: Vec::new(),
            padding: 0,
            labels,
            maze,
            highest_cost: maze.costs().map_or(1, Costs::highest),
            is_unsolved: false,
            needs_an_outline: maze.thin_walls().is_none() && 2 * open.count() > rim().count(),
            arrows: Vec::new(),
            current: None,
            walker: None,
        }
    }

    /// Makes the caption and the markers show what the replay now does.
    pub fn update(&mut self, replay: &Replay) {
        [self.caption[0].text, self.caption[1].text] = caption_so_far(replay);
        let (scene, Pose { position, heading }) = (&replay.scene, replay.scene.walker);
        let has_arrived = replay.is_at_end() && replay.summary.has_reached_a_goal();
        let frames_walker = self.labels.is_some() && scene.shows_walker();
        // Once a search has arrived, its current cell is the goal, which has a marker already.
        self.current = frames_walker.then_some(position).or(scene.current).filter(|_| !has_arrived);
        self.walker = if replay.is_at_end() {
            self.arrows = self.arrows_along_route(scene);
            // On the start the cross is smaller, so that the start's marker still shows.
            let stop = self.marker(shapes::STOP, position);
            let size = stop.size * if position == self.maze.start().position { 1.0 } else { 1.3 };
            (!has_arrived).then_some(Marker { size, ..stop })
        } else {
            let walker = Marker { heading, ..self.marker(shapes::WALKER, position) };
            scene.shows_walker().then_some(walker)
        };
        // At the cell's top right corner, it lies between two rows of labels.
        if self.labels.is_some() {
            let cell = self.marker(shapes::WALKER, position);
            let (centre, size) = (cell.place([0.36, -0.47]), 0.56 * cell.size);
            self.walker = self.walker.map(|walker| Marker { centre, size, ..walker });
        }
    }

    /// The maze, and all that its markers may cover.
    pub fn area(&self) -> Area {
        self.scale.whole().grown(self.padding)
    }

    /// The height of its font, if there is a label.
    pub fn smallest_label(&self, scene: &Scene) -> Option<usize> {
        let cells = self.labels.map(|_| self.scale.size.positions())?;
        cells.filter_map(|cell| Some(self.label_text(scene, cell)?.font.height)).min()
    }

    /// `None` if no cost is written.
    pub fn cost_font(&self) -> Option<Font> {
        let is_for_a_screen = self.labels.is_some() || !self.grid.is_empty() && !self.is_unsolved;
        let eighths = if is_for_a_screen { 5 } else { 4 };
        let font = Font { height: (eighths * self.scale.inside() / 8).max(16) };
        (self.highest_cost > 1 && self.scale.has_room_for_costs()).then_some(font)
    }

    /// Where the things are that `update` changes at each step.
    pub fn moving_parts(&self) -> impl Iterator<Item = Area> {
        let markers = self.ring().into_iter().chain(self.walker).map(|marker| marker.area());
        markers.chain(self.caption.iter().map(TextLine::area))
    }

    pub fn ground(&self, scene: &Scene, position: Position) -> Ground {
        let state = scene.traces(position).exploration();
        // Where a cost is written on its own patch of tint, the rest shows the state alone.
        let is_tinted = state == Exploration::Untouched || !self.scale.has_room_for_costs();
        Ground { state, tint: if is_tinted { self.tint_of(position) } else { 0 } }
    }

    /// What lies on the ground, under the walls.
    pub fn under_walls(&self) -> Vec<Figure> {
        let (scale, inner) = (self.scale, self.scale.whole());
        let mut figures = Vec::new();
        if self.needs_an_outline && !self.is_unsolved {
            let Area { x, y } = inner.grown(OUTLINE_WIDTH);
            let sides = [
                Area { x: x.clone(), y: y.start..inner.y.start },
                Area { x: x.clone(), y: inner.y.end..y.end },
                Area { x: x.start..inner.x.start, y: y.clone() },
                Area { x: inner.x.end..x.end, y },
            ];
            figures.extend(sides.map(|side| Figure::Rectangle(side, Colour::Edge)));
        }
        // The floor round the start and the goals is tinted if their markers are too small to find.
        if self.is_unsolved && scale.marker_size() > scale.cell {
            let reach = scale.marker_size().next_multiple_of(scale.cell);
            let near = |end, colour| {
                Figure::Rectangle(scale.square(end).grown(reach).within(&inner), colour)
            };
            figures.extend(self.few_goals().iter().map(|&goal| near(goal, Colour::NearGoal)));
            figures.push(near(self.maze.start().position, Colour::NearStart));
        }
        figures
    }

    /// The frontier's dots that may touch the area. They lie under the route.
    pub fn frontier(&self, scene: &Scene, area: &Area) -> impl Iterator<Item = Marker> {
        let cells = self.scale.cells_in(&area.grown(self.scale.overhang()));
        let cells = cells.filter(|&cell| scene.traces(cell).exploration() == Exploration::Frontier);
        cells.map(|cell| {
            let dot = self.fitted(cell, shapes::FRONTIER, shapes::TINY_FRONTIER);
            let size = self.scale.frontier_size() as f64;
            // It makes way for a label in the middle, or for a cost at the top left.
            let (centre, size) = match (self.label_text(scene, cell), self.cost_text(cell)) {
                (Some(_), _) => (dot.place([0.38, -0.39]), 0.5 * size),
                (None, Some(_)) => (dot.place([0.15, 0.15]), size),
                (None, None) => (dot.centre, size),
            };
            Marker { centre, size, ..dot }
        })
    }

    /// All that lies on top of the route and may touch the area, the lowest first.
    pub fn figures(&self, scene: &Scene, area: &Area) -> impl Iterator<Item = Figure> {
        let (mut under, mut over) =
            (Vec::from_iter(self.arrowheads(area).map(Figure::Marker)), Vec::new());
        if self.cost_font().is_some() {
            self.scale.cells_in(area).for_each(|cell| self.add_cost(cell, &mut under));
        }
        if self.labels.is_some() {
            self.scale.cells_in(area).for_each(|cell| self.add_label(scene, cell, &mut over));
            over.extend(self.ring().map(Figure::Marker));
        }
        over.extend(self.walker.map(Figure::Marker));
        over.extend(self.caption.iter().cloned().map(Figure::Text));
        // There may be a million goals, so they are not put in a list.
        under.into_iter().chain(self.markers(area).map(Figure::Marker)).chain(over)
    }

    fn tint_of(&self, position: Position) -> u8 {
        tint(self.maze.cost_to_enter(position), self.highest_cost)
    }

    fn add_cost(&self, position: Position, figures: &mut Vec<Figure>) {
        let Some(text) = self.cost_text(position) else { return };
        let (Area { x, y }, line) = (self.scale.interior(position), text.area());
        let (right, bottom) = (line.x.end + x.len() / 16, line.y.end - line.y.len() / 8);
        let corner = Area { x: x.start..right, y: y.start..bottom };
        let ground = Ground { tint: self.tint_of(position), ..Ground::default() };
        figures.extend([Figure::Ground(corner, ground), Figure::Text(text)]);
    }

    /// In the cell's top left corner, where it hides little of the route.
    fn cost_text(&self, position: Position) -> Option<TextLine> {
        let cost = self.maze.cost_to_enter(position);
        let font = self.cost_font().filter(|_| cost > 1)?;
        let Area { x, y } = self.scale.interior(position);
        let (left, top) = (x.start + x.len() / 16, y.start.saturating_sub(font.height / 8));
        Some(TextLine { colour: Colour::Cost, ..font.line(cost.to_string(), left, top).bold() })
    }

    /// As large as the cell can hold, under its cost if it has one. A digit is only about half as
    /// high as its font's line, so the line may be higher than the cell.
    fn label_text(&self, scene: &Scene, position: Position) -> Option<TextLine> {
        let value = scene.numbers.as_ref()?.at(position, self.labels?)?;
        let (side, mut centre) = (self.scale.inside(), self.scale.interior(position).centre());
        let mut tallest = 11 * side / 10;
        if self.cost_text(position).is_some() {
            centre.y += 0.22 * side as f64;
            tallest = 8 * side / 10;
        }
        // A third of a digit's width is left free, to keep neighbouring labels apart.
        let height = Font::fitting(3 * digits(value) + 1, 3 * side).height.min(tallest);
        Some(Font { height }.centred(value.to_string(), centre).bold())
    }

    /// A number, and a plate behind it if it lies on a marker or a line. The plate has the colour of
    /// what it hides.
    fn add_label(&self, scene: &Scene, position: Position, figures: &mut Vec<Figure>) {
        let Some(text) = self.label_text(scene, position) else { return };
        let (inside, traces) = (self.scale.interior(position), scene.traces(position));
        // It is a little larger than the digits, which don't fill a line's height.
        let (Area { x, y }, height) = (text.area(), text.font.height);
        let digits = Area { x, y: y.start + height / 5..y.end - height / 5 };
        let area = digits.grown(height / 20).within(&inside);
        let (plate, colour) = if self.maze[position] == Cell::Goal {
            (Some(Figure::Rectangle(area, Colour::Goal)), Colour::Black)
        } else if position == self.maze.start().position {
            (Some(Figure::Rectangle(inside, Colour::Start)), Colour::White)
        } else if !traces.route().is_empty() {
            (Some(Figure::Rectangle(area, Colour::Route)), Colour::White)
        } else {
            let ground = Figure::Ground(area, self.ground(scene, position));
            ((!traces.retraced.is_empty()).then_some(ground), Colour::Black)
        };
        figures.extend(plate.into_iter().chain([Figure::Text(TextLine { colour, ..text })]));
    }

    /// The start, the goals that may touch the area, and the ring under them.
    fn markers(&self, area: &Area) -> impl Iterator<Item = Marker> {
        let start = self.end(self.maze.start().position, shapes::START, shapes::TINY_START);
        // A GIF asks for many small areas, so a long list of goals is not read each time.
        let cells = self.few_goals().is_empty().then(|| self.scale.cells_in(area));
        let many_goals = cells.into_iter().flatten().filter(|&cell| self.maze[cell] == Cell::Goal);
        let goals = self.few_goals().iter().copied().chain(many_goals).map(|goal| self.goal(goal));
        let ring = self.ring().filter(|_| self.labels.is_none());
        ring.into_iter().chain([start]).chain(goals)
    }

    /// Every second step where cells are large; else one in each block of cells.
    fn arrows_along_route(&self, scene: &Scene) -> Vec<Pose> {
        let scale = self.scale;
        let (size, start) = (scene.maze.size(), scene.maze.start().position);
        let is_small = size.longer_side() <= 24;
        let block = if is_small { 1 } else { (3 * scale.marker_size() / scale.cell).max(4) };
        // For each column of blocks, the last row of blocks that got an arrow.
        let mut last_block_row = vec![None; size.columns.div_ceil(block)];
        let mut arrows = Vec::new();
        for position in size.positions() {
            let exits = scene.traces(position).exits;
            let is_odd_step = position.manhattan_distance(start) % 2 == 1;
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

    /// The arrowheads that may touch the area. Each lies on the border between two cells, where the
    /// route is always straight.
    fn arrowheads(&self, area: &Area) -> impl Iterator<Item = Marker> {
        let scale = self.scale;
        let rows = scale.rows_in(&area.grown(scale.marker_size() + 2 * scale.cell));
        let first_from = |row| self.arrows.partition_point(|pose| pose.position.row < row);
        let near = &self.arrows[first_from(rows.start)..first_from(rows.end.max(rows.start))];
        let size = scale.inside().max(4 * scale.route_width()).max(7 * scale.marker_size() / 10);
        near.iter().map(move |&Pose { position, heading }| {
            let centre = scale.line(position, position.toward(heading), scale.inside()).centre();
            Marker { heading, ..Marker::new(shapes::ARROWHEAD, centre, size) }
        })
    }

    /// All the goals, or none if there are too many to enlarge.
    fn few_goals(&self) -> &[Position] {
        Some(self.maze.goals()).filter(|goals| goals.len() <= MOST_ENLARGED_GOALS).unwrap_or(&[])
    }

    fn marker(&self, layers: &'static [Layer], position: Position) -> Marker {
        Marker::new(layers, self.scale.interior(position).centre(), self.scale.marker_size())
    }

    /// A marker that is no larger than its cell.
    fn fitted(&self, at: Position, usual: &'static [Layer], tiny: &'static [Layer]) -> Marker {
        let layers = if self.scale.has_room_for_shapes() { usual } else { tiny };
        Marker::new(layers, self.scale.interior(at).centre(), self.scale.inside())
    }

    /// The marker of the start or a goal.
    fn end(&self, at: Position, usual: &'static [Layer], tiny: &'static [Layer]) -> Marker {
        if self.is_unsolved {
            return self.fitted(at, usual, tiny);
        }
        let marker = self.marker(usual, at);
        let ring = self.ring().filter(|_| self.current == Some(at) && self.labels.is_none());
        Marker { size: ring.map_or(marker.size, |ring| ring.size / RING_TO_END), ..marker }
    }

    /// The ring on a search's current cell. On the start or a goal it grows to surround that
    /// marker, unless it would hide a room's walls: then `end` shrinks the marker instead.
    fn ring(&self) -> Option<Marker> {
        let cell = self.current?;
        let ring = self.marker(shapes::CURRENT, cell);
        if self.labels.is_some() {
            return Some(Marker { layers: shapes::CURRENT_FRAME, size: 1.12 * ring.size, ..ring });
        }
        let is_on_an_end = self.maze[cell] == Cell::Goal || cell == self.maze.start().position;
        let grows = is_on_an_end && (self.scale.wall == 0 || ring.size > self.scale.cell as f64);
        Some(Marker { size: ring.size * if grows { RING_TO_END } else { 1.0 }, ..ring })
    }

    fn goal(&self, at: Position) -> Marker {
        let is_on_start = at == self.maze.start().position;
        let tiny = if is_on_start { shapes::TINY_GOAL_ON_START } else { shapes::TINY_GOAL };
        match self.few_goals() {
            [] => self.fitted(at, shapes::GOAL, tiny),
            _ => self.end(at, shapes::GOAL, tiny),
        }
    }
}

/// The two lines above a panel at the end of its run: the strategy and its outcome, then the counts.
pub fn last_caption(replay: &Replay) -> [String; 2] {
    let RunSummary { outcome, steps, visited, cost, .. } = replay.summary;
    [format!("{}: {outcome}", replay.config.title()), counts(steps, visited, cost)]
}

fn caption_so_far(replay: &Replay) -> [String; 2] {
    let RunCounts { steps, cost, visited, .. } = replay.scene.counts;
    match replay.scene.shows_walker() {
        _ if replay.is_at_end() => last_caption(replay),
        true => {
            [replay.config.title(), counts(steps, visited, replay.summary.cost.and(Some(cost)))]
        }
        false => [replay.config.title(), format!("{visited} visited")],
    }
}

fn counts(steps: usize, visited: usize, cost: Option<u64>) -> String {
    let cost = cost.map(|cost| format!(", cost {cost}")).unwrap_or_default();
    format!("{}, {visited} visited{cost}", count(steps, "step"))
}

/// Any cost above 1 gets some tint, and the highest gets the darkest.
pub fn tint(cost: u8, highest: u8) -> u8 {
    (u16::from(cost - 1) * u16::from(TINTS)).div_ceil(u16::from(highest - 1).max(1)) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A GIF repaints a small area for each step, so this keeps its time from being quadratic.
    #[test]
    fn a_small_area_has_few_markers_however_many_goals_share_its_row() {
        let maze = Maze::drawn(&[&format!("S{}", "E".repeat(10_000))]);
        let scale = Scale::new(&maze, 1);
        let area = scale.square(Position { row: 0, column: 5000 });
        let panel = Panel::new(&maze, scale, None);
        assert_eq!(panel.markers(&area).count(), 2, "the start, and the goal that is there");
    }
}
