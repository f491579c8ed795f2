//! A scene in pixels, for PNG and GIF.

use std::ops::Range;

use super::canvas::{Area, Canvas};
use super::markers::Markers;
use super::palette::Colour;
use super::scale::Scale;
use crate::grid::{Cell, Direction, Position, Size};
use crate::view::scene::{Scene, Sides};

impl Scale {
    pub fn whole(self, size: Size) -> Area {
        Area { x: 0..size.columns * self.cell, y: 0..size.rows * self.cell }
    }

    pub fn square(self, Position { row, column }: Position) -> Area {
        let span = |index: usize| index * self.cell..(index + 1) * self.cell;
        Area { x: span(column), y: span(row) }
    }
}

/// Makes the canvas show one area, which lies within the picture.
pub fn paint(scene: &Scene, markers: &Markers, area: Area, canvas: &mut Canvas) {
    let scale = markers.scale;
    let cells = |pixels: &Range<usize>| pixels.start / scale.cell..pixels.end.div_ceil(scale.cell);
    let (rows, columns) = (cells(&area.y), cells(&area.x));
    canvas.reset(area);
    for row in rows.clone() {
        for column in columns.clone() {
            paint_cell(scene, Position { row, column }, scale, canvas);
        }
    }
    markers.near(rows).for_each(|marker| canvas.draw(&marker));
}

fn paint_cell(scene: &Scene, position: Position, scale: Scale, canvas: &mut Canvas) {
    let square = scale.square(position);
    if scene.maze[position] == Cell::Wall {
        return canvas.fill(&square, Colour::Wall);
    }
    let traces = scene.traces(position);
    if traces.is_explored() {
        canvas.fill(&square, Colour::Explored);
    }
    paint_lines(&square, traces.retraced(), scale.dead_end_width(), Colour::DeadEnd, canvas);
    paint_lines(&square, traces.route(), scale.route_width(), Colour::Route, canvas);
}

/// A line from the middle of the square to each of those sides.
fn paint_lines(square: &Area, sides: Sides, width: usize, colour: Colour, canvas: &mut Canvas) {
    let margin = (square.x.len() - width) / 2;
    for side in sides.iter() {
        let inset = |edge: Direction| if edge == side { 0 } else { margin };
        let x = square.x.start + inset(Direction::West)..square.x.end - inset(Direction::East);
        let y = square.y.start + inset(Direction::North)..square.y.end - inset(Direction::South);
        if width > 0 {
            canvas.fill(&Area { x, y }, colour);
        }
    }
}
