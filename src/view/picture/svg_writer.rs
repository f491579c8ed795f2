//! SVG's elements, in the picture's pixels.

use std::io::{self, Write};

use super::area::{Area, Point};
use super::key::Item;
use super::label::Label;
use super::page::Page;
use super::palette::{self, Colour, Ground, Palette};
use super::shapes::{Layer, Marker, Shape};
use crate::support::text::printable;

/// CSS has 96 pixels to an inch.
const CSS_PIXELS_A_METRE: f64 = 96.0 / 0.0254;
const FONTS: &str = "'Noto Sans Mono', 'DejaVu Sans Mono', Menlo, Consolas, monospace";

pub struct SvgWriter<'a> {
    palette: Palette,
    out: &'a mut dyn Write,
}

impl<'a> SvgWriter<'a> {
    pub fn begin(page: &Page, title: &str, out: &'a mut dyn Write) -> io::Result<Self> {
        let (right, bottom) = (page.area.x.end, page.area.y.end);
        let zoom = page.printed_density().map_or(1.0, |density| CSS_PIXELS_A_METRE / density);
        let [width, height] = [right, bottom].map(|pixels| (pixels as f64 * zoom).ceil());
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" font-family="{FONTS}" "#
        )?;
        writeln!(out, r#"width="{width}" height="{height}" viewBox="0 0 {right} {bottom}">"#)?;
        writeln!(out, "<title>{}</title>", as_xml_text(title))?;
        let mut svg = SvgWriter { palette: page.palette, out };
        svg.rectangle(&page.area, Colour::White)?;
        Ok(svg)
    }

    pub fn end(self) -> io::Result<()> {
        writeln!(self.out, "</svg>")
    }

    pub fn hex(&self, colour: Colour) -> String {
        palette::hex(self.palette.colour(colour))
    }

    pub fn hex_of_ground(&self, ground: Ground) -> String {
        palette::hex(self.palette.ground(ground))
    }

    pub fn item(&mut self, item: &Item) -> io::Result<()> {
        match item {
            Item::Ground(area, ground) => self.fill(area, &self.hex_of_ground(*ground)),
            Item::Line(area, colour) => self.rectangle(area, *colour),
            Item::Marker(marker) => self.marker(marker),
            Item::Label(label) => self.label(label),
        }
    }

    pub fn rectangle(&mut self, area: &Area, colour: Colour) -> io::Result<()> {
        self.fill(area, &self.hex(colour))
    }

    fn fill(&mut self, Area { x, y }: &Area, fill: &str) -> io::Result<()> {
        let place =
            format!(r#"x="{}" y="{}" width="{}" height="{}""#, x.start, y.start, x.len(), y.len());
        writeln!(self.out, r#"<rect {place} fill="{fill}" shape-rendering="crispEdges"/>"#)
    }

    /// A group, unless there are no pieces. They go into several paths, as XML readers limit an
    /// attribute's length.
    pub fn paths(
        &mut self,
        attributes: &str,
        pieces: impl Iterator<Item = String>,
    ) -> io::Result<()> {
        let mut pieces = pieces.peekable();
        if pieces.peek().is_none() {
            return Ok(());
        }
        writeln!(self.out, "<g {attributes}>")?;
        while pieces.peek().is_some() {
            let path: String = pieces.by_ref().take(5000).collect();
            writeln!(self.out, r#"<path d="{path}"/>"#)?;
        }
        writeln!(self.out, "</g>")
    }

    pub fn marker(&mut self, marker: &Marker) -> io::Result<()> {
        for Layer { shape, colour } in marker.layers {
            let element = match shape {
                Shape::Disc { radius } => {
                    let Point { x, y } = marker.centre;
                    format!(r#"circle cx="{x}" cy="{y}" r="{:.1}""#, radius * marker.size)
                }
                Shape::Polygon(corners) => {
                    let points = corners.iter().map(|&corner| marker.place(corner));
                    let points = points.map(|Point { x, y }| format!("{x:.1},{y:.1}"));
                    format!(r#"polygon points="{}""#, points.collect::<Vec<_>>().join(" "))
                }
            };
            writeln!(self.out, r#"<{element} fill="{}"/>"#, self.hex(*colour))?;
        }
        Ok(())
    }

    pub fn label(&mut self, label: &Label) -> io::Result<()> {
        // In the usual fonts of one width, a letter is 0.6 of the font's size.
        let size = label.font.letter_width() as f64 / 0.6;
        let baseline = label.y + 3 * label.font.height / 4;
        let weight = if label.is_bold() { r#" font-weight="bold""# } else { "" };
        let style = format!(r#"font-size="{size:.1}" fill="{}"{weight}"#, self.hex(label.colour));
        let text = as_xml_text(&label.text);
        writeln!(self.out, r#"<text x="{}" y="{baseline}" {style}>{text}</text>"#, label.x)
    }
}

fn as_xml_text(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
