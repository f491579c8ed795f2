//! A picture in pixels, for PNG and GIF.

use super::canvas::Canvas;
use super::key::Item;
use super::palette::{Colour, Ground};
use super::panel::Panel;
use super::scale::Scale;
use crate::grid::{Cell, Direction, Position, Sides, ThinWalls};
use crate::view::scene::Scene;
use crate::view::traces::Traces;

/// Paints as much of a panel as falls on the canvas.
pub fn paint_panel(scene: &Scene, panel: &Panel, canvas: &mut Canvas) {
    let (scale, area) = (panel.scale, canvas.area.clone());
    let cells = scale.cells_in(&area);
    for cell in cells.clone() {
        let ground = panel.ground(scene, cell);
        if ground != Ground::default() {
            canvas.fill(&scale.square(cell), ground.index());
        }
    }
    panel.outline().for_each(|side| canvas.fill(&side, Colour::Edge.index()));
    for (area, colour) in panel.highlights() {
        canvas.fill(&area, colour.index());
    }
    for cell in cells.clone() {
        if scene.maze[cell] == Cell::Wall {
            canvas.fill(&scale.square(cell), Colour::Wall.index());
        } else if let Some(walls) = scene.maze.thin_walls() {
            paint_thin_walls(walls, cell, scale, canvas);
        }
    }
    if scene.counts.frontier > 0 {
        panel.frontier(scene, &area).for_each(|dot| canvas.draw(&dot));
    }
    paint_lines(scene, scale, Traces::retraced, scale.dead_end_width(), Colour::DeadEnd, canvas);
    paint_lines(scene, scale, Traces::route, scale.route_width(), Colour::Route, canvas);
    if scene.maze.costs().is_some() {
        cells.filter_map(|cell| panel.cost_label(cell)).for_each(|label| canvas.write(&label));
    }
    panel.markers(&area).for_each(|marker| canvas.draw(&marker));
    panel.caption.iter().for_each(|label| canvas.write(label));
}

pub fn paint_key(items: &[Item], canvas: &mut Canvas) {
    for item in items {
        match item {
            Item::Ground(area, ground) => canvas.fill(area, ground.index()),
            Item::Line(area, colour) => canvas.fill(area, colour.index()),
            Item::Marker(marker) => canvas.draw(marker),
            Item::Label(label) => canvas.write(label),
        }
    }
}

/// A gap in the outer wall keeps its posts, so that the maze's edge can be seen.
fn paint_thin_walls(walls: &ThinWalls, room: Position, scale: Scale, canvas: &mut Canvas) {
    for side in Direction::ALL {
        if walls.has(room, side) {
            canvas.fill(&scale.thin_wall(room, side), Colour::Wall.index());
        } else if !scale.size.contains(room.toward(side)) {
            scale.posts(room, side).iter().for_each(|post| canvas.fill(post, Colour::Wall.index()));
        }
    }
}

/// Joins the middle of each cell to its neighbours on those sides.
fn paint_lines(
    scene: &Scene,
    scale: Scale,
    sides: fn(Traces) -> Sides,
    width: usize,
    colour: Colour,
    canvas: &mut Canvas,
) {
    if width == 0 || scene.counts.steps == 0 {
        return;
    }
    for cell in scale.cells_in(&canvas.area.grown(scale.overhang())) {
        for side in sides(scene.traces(cell)).iter() {
            canvas.fill(&scale.line(cell, cell.toward(side), width), colour.index());
        }
    }
}
