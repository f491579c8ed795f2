//! An SVG. Inside a maze the unit is the cell, and elsewhere the pixel. Neighbouring cells of one
//! colour, and straight stretches of a line, are merged to keep the file small.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;

use super::page::Page;
use super::palette::{self, Colour, Ground, Palette};
use super::panel::Panel;
use super::scale::{Area, Point, Scale};
use super::shapes::{Figure, Layer};
use crate::grid::{Cell, Direction, Position, Size, ThinWalls};
use crate::support::text::printable;
use crate::view::replay::Scene;

/// CSS has 96 pixels to an inch.
const CSS_PIXELS_A_METRE: f64 = 96.0 / 0.0254;
const FONTS: &str = "'Noto Sans Mono', 'DejaVu Sans Mono', Menlo, Consolas, monospace";

/// There is a scene for each of the page's panels.
pub fn write(page: &Page, scenes: &[&Scene], title: &str, out: &mut dyn Write) -> io::Result<()> {
    let (right, bottom) = (page.area.x.end, page.area.y.end);
    let zoom = page.printed_density().map_or(1.0, |density| CSS_PIXELS_A_METRE / density);
    let [width, height] = [right, bottom].map(|pixels| (pixels as f64 * zoom).ceil());
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" font-family="{FONTS}" "#)?;
    writeln!(out, r#"width="{width}" height="{height}" viewBox="0 0 {right} {bottom}">"#)?;
    writeln!(out, "<title>{}</title>", as_xml_text(title))?;

    write_figure(&Figure::Rectangle(page.area.clone(), Colour::White), page.palette, out)?;
    for (index, (scene, panel)) in scenes.iter().zip(&page.panels).enumerate() {
        let id_suffix = if index == 0 { String::new() } else { format!("-{}", index + 1) };
        PanelSvg { scale: panel.scale, palette: page.palette, id_suffix, out }
            .write(scene, panel)?;
    }
    page.key.iter().try_for_each(|figure| write_figure(figure, page.palette, out))?;
    writeln!(out, "</svg>")
}

/// Pieces of a path's data.
type Pieces<'a> = &'a mut dyn Iterator<Item = String>;

struct PanelSvg<'a> {
    scale: Scale,
    palette: Palette,
    /// It keeps the ids of several panels apart.
    id_suffix: String,
    out: &'a mut dyn Write,
}

impl PanelSvg<'_> {
    fn write(&mut self, scene: &Scene, panel: &Panel) -> io::Result<()> {
        let (scale, size, whole) = (self.scale, self.scale.size, self.scale.whole());
        let mut grounds = BTreeSet::new();
        grounds.extend(size.positions().map(|cell| panel.ground(scene, cell)));
        grounds.remove(&Ground::default());
        for ground in grounds {
            let fill = palette::hex(self.palette.ground(ground));
            let id = format!("floor-{}", &fill[1..]);
            self.fill(&id, &fill, &mut cells(size, |cell| panel.ground(scene, cell) == ground))?;
        }
        panel.under_walls().iter().try_for_each(|figure| self.figure(figure))?;
        let fill = palette::hex(self.palette.colour(Colour::Wall));
        self.fill("walls", &fill, &mut cells(size, |cell| scene.maze[cell] == Cell::Wall))?;
        panel.grid.iter().try_for_each(|figure| self.figure(figure))?;
        if let Some(walls) = scene.maze.thin_walls() {
            self.stroke("thin-walls", Colour::Wall, scale.wall, &mut thin_walls(size, walls))?;
        }
        panel.frontier(scene, &whole).try_for_each(|dot| self.figure(&Figure::Marker(dot)))?;
        let mut dead_ends = lines(size, ".5", |cell, side| scene.traces(cell).retraced.has(side));
        self.stroke("dead-ends", Colour::DeadEnd, scale.dead_end_width(), &mut dead_ends)?;
        let mut route = lines(size, ".5", |cell, side| scene.traces(cell).route().has(side));
        self.stroke("route", Colour::Route, scale.route_width(), &mut route)?;
        panel.figures(scene, &whole).try_for_each(|figure| self.figure(&figure))
    }

    fn figure(&mut self, figure: &Figure) -> io::Result<()> {
        write_figure(figure, self.palette, self.out)
    }

    fn fill(&mut self, id: &str, fill: &str, pieces: Pieces) -> io::Result<()> {
        self.group(id, &format!(r#"fill="{fill}" shape-rendering="crispEdges""#), pieces)
    }

    fn stroke(&mut self, id: &str, colour: Colour, width: usize, pieces: Pieces) -> io::Result<()> {
        let colour = palette::hex(self.palette.colour(colour));
        let width = width as f64 / self.scale.cell as f64;
        let stroke = format!(r#"stroke="{colour}" stroke-width="{width:.3}""#);
        self.group(id, &format!(r#"fill="none" {stroke} stroke-linecap="square""#), pieces)
    }

    /// Writes nothing if there are no pieces. They go into several paths, as XML readers limit an
    /// attribute's length.
    fn group(&mut self, id: &str, style: &str, pieces: Pieces) -> io::Result<()> {
        let mut pieces = pieces.peekable();
        if pieces.peek().is_none() {
            return Ok(());
        }
        let PanelSvg { scale, id_suffix, out, .. } = self;
        let [x, y] = [scale.left, scale.top].map(|edge| edge as f64 + scale.wall as f64 / 2.0);
        let transform = format!("translate({x} {y}) scale({})", scale.cell);
        writeln!(out, r#"<g id="{id}{id_suffix}" transform="{transform}" {style}>"#)?;
        while pieces.peek().is_some() {
            let path: String = pieces.by_ref().take(5000).collect();
            writeln!(out, r#"<path d="{path}"/>"#)?;
        }
        writeln!(out, "</g>")
    }
}

/// Path data for the cells that are filled.
pub fn cells(
    size: Size,
    is_filled: impl Fn(Position) -> bool + Copy,
) -> impl Iterator<Item = String> {
    (0..size.rows).flat_map(move |row| {
        let runs = runs(size.columns, move |column| is_filled(Position { row, column }));
        runs.map(move |run| {
            format!("M{} {row}h{length}v1h-{length}z", run.start, length = run.len())
        })
    })
}

/// Path data for lines between the points of a grid. `is_joined` says whether a line leads east or
/// south from a point. `fraction` follows each coordinate: `.5` is the middle of a cell.
fn lines(
    Size { rows, columns }: Size,
    fraction: &str,
    is_joined: impl Fn(Position, Direction) -> bool + Copy,
) -> impl Iterator<Item = String> {
    let across = (0..rows).flat_map(move |row| {
        let runs =
            runs(columns, move |column| is_joined(Position { row, column }, Direction::East));
        runs.map(move |run| format!("M{}{fraction} {row}{fraction}h{}", run.start, run.len()))
    });
    let down = (0..columns).flat_map(move |column| {
        let runs = runs(rows, move |row| is_joined(Position { row, column }, Direction::South));
        runs.map(move |run| format!("M{column}{fraction} {}{fraction}v{}", run.start, run.len()))
    });
    across.chain(down)
}

/// Path data for the walls between rooms. Each post on the rim is a line with no length.
fn thin_walls(size: Size, walls: &ThinWalls) -> impl Iterator<Item = String> {
    let posts = Size { rows: size.rows + 1, columns: size.columns + 1 };
    // A post has the position of the room at whose top left corner it stands.
    let is_joined = |room: Position, way| {
        let side = if way == Direction::East { Direction::North } else { Direction::West };
        walls.has(room, side) || walls.has(room.toward(side), side.opposite())
    };
    let rim = posts.border().map(|post| post.position);
    lines(posts, "", is_joined).chain(rim.map(|post| format!("M{} {}h0", post.column, post.row)))
}

/// The longest stretches of `0..length` on which `is_wanted` is true.
fn runs(length: usize, is_wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut rest = 0..length;
    std::iter::from_fn(move || {
        let start = rest.find(|&index| is_wanted(index))?;
        Some(start..rest.find(|&index| !is_wanted(index)).unwrap_or(length))
    })
}

fn write_figure(figure: &Figure, palette: Palette, out: &mut dyn Write) -> io::Result<()> {
    let hex = |colour| palette::hex(palette.colour(colour));
    let mut rectangle = |Area { x, y }: &Area, fill: String| {
        write!(out, r#"<rect x="{}" y="{}" width="{}" "#, x.start, y.start, x.len())?;
        writeln!(out, r#"height="{}" fill="{fill}" shape-rendering="crispEdges"/>"#, y.len())
    };
    match figure {
        Figure::Ground(area, ground) => rectangle(area, palette::hex(palette.ground(*ground))),
        Figure::Rectangle(area, colour) => rectangle(area, hex(*colour)),
        Figure::Marker(marker) => marker.layers.iter().try_for_each(|layer| match *layer {
            Layer::Disc(colour, radius) => {
                let (Point { x, y }, r) = (marker.centre, radius * marker.size);
                writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{r:.1}" fill="{}"/>"#, hex(colour))
            }
            Layer::Polygon(colour, corners) => {
                let points = corners.iter().map(|&corner| marker.place(corner));
                let points = Vec::from_iter(points.map(|Point { x, y }| format!("{x:.1},{y:.1}")));
                writeln!(out, r#"<polygon points="{}" fill="{}"/>"#, points.join(" "), hex(colour))
            }
        }),
        Figure::Text(line) => {
            // In the usual fonts of one width, a letter is 0.6 of the font's size.
            let size = line.font.letter_width() as f64 / 0.6;
            let baseline = line.y + 3 * line.font.height / 4;
            let weight = if line.is_bold { r#" font-weight="bold""# } else { "" };
            let style = format!(r#"font-size="{size:.1}" fill="{}"{weight}"#, hex(line.colour));
            let text = as_xml_text(&line.text);
            writeln!(out, r#"<text x="{}" y="{baseline}" {style}>{text}</text>"#, line.x)
        }
    }
}

fn as_xml_text(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
