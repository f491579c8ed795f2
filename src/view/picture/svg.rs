//! An SVG. Inside a maze the unit is the cell. Runs of wall, and straight stretches of a line, are
//! merged.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;

use super::page::Page;
use super::palette::{Colour, Ground};
use super::panel::Panel;
use super::svg_writer::SvgWriter;
use crate::grid::{Cell, Direction, Position, Sides, Size, ThinWalls};
use crate::view::scene::Scene;
use crate::view::traces::Traces;

/// There is a scene for each of the page's panels.
pub fn write(page: &Page, scenes: &[&Scene], title: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut svg = SvgWriter::begin(page, title, out)?;
    for (index, (scene, panel)) in scenes.iter().zip(&page.panels).enumerate() {
        let id_suffix = if index == 0 { String::new() } else { format!("-{}", index + 1) };
        PanelSvg { svg: &mut svg, scene, panel, id_suffix }.write()?;
    }
    page.key.iter().try_for_each(|item| svg.item(item))?;
    svg.end()
}

struct PanelSvg<'a, 'out> {
    svg: &'a mut SvgWriter<'out>,
    scene: &'a Scene<'a>,
    panel: &'a Panel<'a>,
    /// It keeps the ids of several panels apart.
    id_suffix: String,
}

impl PanelSvg<'_, '_> {
    fn write(&mut self) -> io::Result<()> {
        let (scene, panel, scale) = (self.scene, self.panel, self.panel.scale);
        self.grounds()?;
        panel.outline().try_for_each(|side| self.svg.rectangle(&side, Colour::Edge))?;
        panel.highlights().try_for_each(|(area, colour)| self.svg.rectangle(&area, colour))?;
        let walls =
            format!(r#"fill="{}" shape-rendering="crispEdges""#, self.svg.hex(Colour::Wall));
        self.group("walls", &walls, cells(scale.size, |cell| scene.maze[cell] == Cell::Wall))?;
        if let Some(walls) = scene.maze.thin_walls() {
            self.stroke("thin-walls", Colour::Wall, scale.wall, thin_walls(scale.size, walls))?;
        }
        let whole = scale.whole();
        panel.frontier(scene, &whole).try_for_each(|dot| self.svg.marker(&dot))?;
        let dead_ends = lines(scene, Traces::retraced);
        self.stroke("dead-ends", Colour::DeadEnd, scale.dead_end_width(), dead_ends)?;
        self.stroke("route", Colour::Route, scale.route_width(), lines(scene, Traces::route))?;
        let mut costs = scale.size.positions().filter_map(|cell| panel.cost_label(cell));
        costs.try_for_each(|label| self.svg.label(&label))?;
        panel.markers(&whole).try_for_each(|marker| self.svg.marker(&marker))?;
        panel.caption.iter().try_for_each(|label| self.svg.label(label))
    }

    fn grounds(&mut self) -> io::Result<()> {
        let (scene, panel, size) = (self.scene, self.panel, self.panel.scale.size);
        let mut used = BTreeSet::new();
        used.extend(size.positions().map(|cell| panel.ground(scene, cell)));
        used.remove(&Ground::default());
        for ground in used {
            let fill = self.svg.hex_of_ground(ground);
            self.group(
                &format!("floor-{}", &fill[1..]),
                &format!(r#"fill="{fill}" shape-rendering="crispEdges""#),
                cells(size, |cell| panel.ground(scene, cell) == ground),
            )?;
        }
        Ok(())
    }

    fn stroke(
        &mut self,
        id: &str,
        colour: Colour,
        pixels: usize,
        pieces: impl Iterator<Item = String>,
    ) -> io::Result<()> {
        let (colour, width) = (self.svg.hex(colour), pixels as f64 / self.panel.scale.cell as f64);
        let stroke = format!(r#"stroke="{colour}" stroke-width="{width:.3}""#);
        self.group(id, &format!(r#"fill="none" {stroke} stroke-linecap="square""#), pieces)
    }

    fn group(
        &mut self,
        id: &str,
        style: &str,
        pieces: impl Iterator<Item = String>,
    ) -> io::Result<()> {
        let scale = self.panel.scale;
        let [x, y] = [scale.left, scale.top].map(|edge| edge as f64 + scale.wall as f64 / 2.0);
        let transform = format!("translate({x} {y}) scale({})", scale.cell);
        let attributes = format!(r#"id="{id}{}" transform="{transform}" {style}"#, self.id_suffix);
        self.svg.paths(&attributes, pieces)
    }
}

fn cells(size: Size, is_filled: impl Fn(Position) -> bool + Copy) -> impl Iterator<Item = String> {
    (0..size.rows).flat_map(move |row| {
        let runs = runs(size.columns, move |column| is_filled(Position { row, column }));
        runs.map(move |run| {
            format!("M{} {row}h{length}v1h-{length}z", run.start, length = run.len())
        })
    })
}

/// From the middle of each cell to its neighbours on those sides.
fn lines(scene: &Scene, sides: fn(Traces) -> Sides) -> impl Iterator<Item = String> {
    let Size { rows, columns } = scene.maze.size();
    let crosses = move |row, column, side| sides(scene.traces(Position { row, column })).has(side);
    let horizontal = (0..rows).flat_map(move |row| {
        let runs = runs(columns, move |column| crosses(row, column, Direction::East));
        runs.map(move |run| format!("M{}.5 {row}.5h{}", run.start, run.len()))
    });
    let vertical = (0..columns).flat_map(move |column| {
        let runs = runs(rows, move |row| crosses(row, column, Direction::South));
        runs.map(move |run| format!("M{column}.5 {}.5v{}", run.start, run.len()))
    });
    horizontal.chain(vertical)
}

/// Along the borders between rooms. Each post on the rim is there too, as a line with no length.
fn thin_walls(size: Size, walls: &ThinWalls) -> impl Iterator<Item = String> {
    let Size { rows, columns } = size;
    let has = move |row, column, side: Direction| {
        let room = Position { row, column };
        walls.has(room, side) || walls.has(room.toward(side), side.opposite())
    };
    let horizontal = (0..=rows).flat_map(move |row| {
        let runs = runs(columns, move |column| has(row, column, Direction::North));
        runs.map(move |run| format!("M{} {row}h{}", run.start, run.len()))
    });
    let vertical = (0..=columns).flat_map(move |column| {
        let runs = runs(rows, move |row| has(row, column, Direction::West));
        runs.map(move |run| format!("M{column} {}v{}", run.start, run.len()))
    });
    let rim = Size { rows: rows + 1, columns: columns + 1 }.border().map(|post| post.position);
    horizontal.chain(vertical).chain(rim.map(|post| format!("M{} {}h0", post.column, post.row)))
}

/// The longest stretches of `0..length` on which `is_wanted` is true.
fn runs(length: usize, is_wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut rest = 0..length;
    std::iter::from_fn(move || {
        let start = rest.find(|&index| is_wanted(index))?;
        Some(start..rest.find(|&index| !is_wanted(index)).unwrap_or(length))
    })
}
