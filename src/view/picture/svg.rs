//! An SVG whose unit is the cell. Runs of wall, and straight stretches of a line, are merged.

use std::io::{self, Write};
use std::ops::Range;

use super::markers::{Layer, Marker, Markers, Shape};
use super::palette::Colour;
use super::scale::Scale;
use crate::grid::{Cell, Direction, Position, Size};
use crate::support::text::printable;
use crate::view::scene::{Scene, Sides, Traces};

pub fn write(scene: &Scene, markers: &Markers, title: &str, out: &mut dyn Write) -> io::Result<()> {
    let Size { rows, columns } = scene.maze.size();
    let scale = markers.scale;
    let (width, height) = (columns * scale.cell, rows * scale.cell);
    let floor = scale.palette.hex(Colour::Floor);
    let mut svg = Svg { scene, scale, out };
    write!(svg.out, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" "#)?;
    writeln!(svg.out, r#"width="{width}" height="{height}" viewBox="0 0 {columns} {rows}">"#)?;
    writeln!(svg.out, "<title>{}</title>", as_xml_text(title))?;
    writeln!(svg.out, r#"<rect width="{columns}" height="{rows}" fill="{floor}"/>"#)?;
    svg.cells("explored", Colour::Explored, |position| scene.traces(position).is_explored())?;
    svg.cells("walls", Colour::Wall, |position| scene.maze[position] == Cell::Wall)?;
    svg.line("dead-ends", Colour::DeadEnd, scale.dead_end_width(), Traces::retraced)?;
    svg.line("route", Colour::Route, scale.route_width(), Traces::route)?;
    markers.near(0..rows).try_for_each(|marker| svg.marker(&marker))?;
    writeln!(svg.out, "</svg>")
}

fn as_xml_text(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

struct Svg<'a> {
    scene: &'a Scene<'a>,
    scale: Scale,
    out: &'a mut dyn Write,
}

impl Svg<'_> {
    fn cells(
        &mut self,
        id: &str,
        colour: Colour,
        is_filled: impl Fn(Position) -> bool,
    ) -> io::Result<()> {
        let Size { rows, columns } = self.scene.maze.size();
        let (colour, is_filled) = (self.scale.palette.hex(colour), &is_filled);
        let rectangles = (0..rows).flat_map(|row| {
            let runs = runs(columns, move |column| is_filled(Position { row, column }));
            runs.map(move |run| {
                format!("M{} {row}h{length}v1h-{length}z", run.start, length = run.len())
            })
        });
        self.group(
            &format!(r#"id="{id}" fill="{colour}" shape-rendering="crispEdges""#),
            rectangles,
        )
    }

    fn line(
        &mut self,
        id: &str,
        colour: Colour,
        pixels: usize,
        sides: fn(Traces) -> Sides,
    ) -> io::Result<()> {
        let scene = self.scene;
        let Size { rows, columns } = scene.maze.size();
        let crosses =
            move |row, column, side| sides(scene.traces(Position { row, column })).has(side);
        let horizontal = (0..rows).flat_map(|row| {
            let runs = runs(columns, move |column| crosses(row, column, Direction::East));
            runs.map(move |run| format!("M{}.5 {row}.5h{}", run.start, run.len()))
        });
        let vertical = (0..columns).flat_map(|column| {
            let runs = runs(rows, move |row| crosses(row, column, Direction::South));
            runs.map(move |run| format!("M{column}.5 {}.5v{}", run.start, run.len()))
        });
        let (colour, width) = (self.scale.palette.hex(colour), self.in_cells(pixels as f64));
        let stroke = format!(r#"stroke="{colour}" stroke-width="{width}" stroke-linecap="square""#);
        self.group(&format!(r#"id="{id}" fill="none" {stroke}"#), horizontal.chain(vertical))
    }

    /// Nothing if there are no pieces. They go into several paths, as XML readers limit an
    /// attribute's length.
    fn group(&mut self, attributes: &str, pieces: impl Iterator<Item = String>) -> io::Result<()> {
        let mut pieces = pieces.peekable();
        if pieces.peek().is_none() {
            return Ok(());
        }
        writeln!(self.out, "<g {attributes}>")?;
        while pieces.peek().is_some() {
            writeln!(
                self.out,
                r#"<path d="{}"/>"#,
                pieces.by_ref().take(5000).collect::<String>()
            )?;
        }
        writeln!(self.out, "</g>")
    }

    fn marker(&mut self, marker: &Marker) -> io::Result<()> {
        for Layer { shape, colour } in marker.layers {
            let element = match shape {
                Shape::Disc { radius } => {
                    let [x, y, r] = [marker.centre.x, marker.centre.y, radius * marker.size]
                        .map(|pixels| self.in_cells(pixels));
                    format!(r#"circle cx="{x}" cy="{y}" r="{r}""#)
                }
                Shape::Polygon(corners) => {
                    let points = corners.iter().map(|&corner| marker.place(corner));
                    let points =
                        points.map(|p| format!("{},{}", self.in_cells(p.x), self.in_cells(p.y)));
                    format!(r#"polygon points="{}""#, points.collect::<Vec<_>>().join(" "))
                }
            };
            writeln!(self.out, r#"<{element} fill="{}"/>"#, self.scale.palette.hex(*colour))?;
        }
        Ok(())
    }

    /// To two decimal places.
    fn in_cells(&self, pixels: f64) -> f64 {
        (pixels / self.scale.cell as f64 * 100.0).round() / 100.0
    }
}

/// The longest stretches of `0..length` on which `is_wanted` is true.
fn runs(length: usize, is_wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut rest = 0..length;
    std::iter::from_fn(move || {
        let start = rest.find(|&index| is_wanted(index))?;
        Some(start..rest.find(|&index| !is_wanted(index)).unwrap_or(length))
    })
}
