//! Where everything goes in a picture: a panel for each run, their captions, the key and the margin.

use super::area::Area;
use super::caption::Caption;
use super::key::{self, Item, Key};
use super::label::Font;
use super::palette::Palette;
use super::panel::Panel;
use super::scale::Scale;
use crate::grid::Maze;
use crate::view::replay::Replay;

/// The sizes, in pixels, that a kind of picture aims at. A large maze may need more.
pub struct Target {
    /// For the longer side of one maze alone.
    side: usize,
    /// For several panels, in the shape of a slide.
    race_width: usize,
    race_height: usize,
    largest_cell: usize,
    is_animated: bool,
}

impl Target {
    pub const STILL: Target = Target {
        side: 2048,
        race_width: 2900,
        race_height: 1400,
        largest_cell: 64,
        is_animated: false,
    };
    /// Smaller, since there are hundreds of frames.
    pub const GIF: Target = Target {
        side: 1280,
        race_width: 1700,
        race_height: 800,
        largest_cell: 40,
        is_animated: true,
    };

    fn scale_alone(&self, maze: &Maze) -> Scale {
        Scale::new(maze, (self.side / maze.size().longer_side()).min(self.largest_cell))
    }

    /// How large a cell can be if the panels stand in that many columns. It may be less than 1.
    fn cell_in_race(&self, maze: &Maze, panels: usize, columns: usize) -> f64 {
        let across = self.race_width as f64 / (columns * maze.size().columns) as f64;
        let down = self.race_height as f64 / (panels.div_ceil(columns) * maze.size().rows) as f64;
        across.min(down).min(self.largest_cell as f64)
    }

    /// The number of columns that gives the largest cells, and then the fewest empty places.
    fn race_columns(&self, maze: &Maze, panels: usize) -> usize {
        let merit = |columns: usize| {
            let rows = panels.div_ceil(columns);
            let shape = (columns * maze.size().columns) as f64 / (rows * maze.size().rows) as f64;
            let unlike_a_slide = (shape / 1.5).ln().abs();
            let empty = (rows * columns - panels) as f64;
            [self.cell_in_race(maze, panels, columns), -empty, -unlike_a_slide]
        };
        let better = |&a: &usize, &b: &usize| merit(a).partial_cmp(&merit(b));
        (1..=panels).max_by(|a, b| better(a, b).unwrap_or(std::cmp::Ordering::Equal)).unwrap_or(1)
    }
}

pub struct Page<'a> {
    pub area: Area,
    pub palette: Palette,
    pub panels: Vec<Panel<'a>>,
    pub key: Vec<Item>,
    font: Font,
    /// Kept free round each maze, for markers that are larger than their cells.
    padding: usize,
}

impl<'a> Page<'a> {
    /// A grid of cells fills its picture. Thin walls get a margin.
    pub fn unsolved(maze: &'a Maze) -> Self {
        let scale = Target::STILL.scale_alone(maze);
        let margin =
            if scale.wall > 0 { (scale.width().max(scale.height()) / 40).clamp(24, 48) } else { 0 };
        let scale = scale.at(margin, margin);
        let (area, panels) = (scale.whole().grown(margin), vec![Panel::unsolved(maze, scale)]);
        Page {
            area,
            palette: Palette::Bold,
            panels,
            key: Vec::new(),
            font: Font::up_to(0),
            padding: 0,
        }
    }

    /// A panel for each replay of a run through the maze.
    pub fn of_runs(maze: &'a Maze, replays: &[Replay], target: &Target) -> Self {
        let columns = target.race_columns(maze, replays.len());
        let scale = match replays.len() {
            1 => target.scale_alone(maze),
            panels => Scale::new(maze, target.cell_in_race(maze, panels, columns) as usize),
        };
        let letters = replays.iter().map(|replay| Caption::at_end(replay).letters()).max();
        let letters = letters.unwrap_or(1);
        let rows = replays.len().div_ceil(columns);
        let side = (columns * scale.width()).max(rows * scale.height());
        let font = Font::up_to((side / 38).clamp(24, 64).min(16 * scale.width() / (7 * letters)));
        let padding = (font.height / 2).max(4 * scale.marker_size() / 5 - scale.inside() / 2 + 2);

        let entries = key::entries(replays, target.is_animated);
        let key_font = Font::up_to(4 * font.height / 5);
        let widest_entry = entries.iter().map(|entry| entry.width(key_font)).max().unwrap_or(0);
        let width = scale.width().max(letters * font.letter_width()).max(widest_entry / columns);
        let gap = (2 * padding).max(3 * font.height / 2);
        let (across, down) = (width + gap, 2 * font.height + padding + scale.height() + gap);
        let margin = padding + font.height / 2;
        let panel = |index: usize| {
            let (left, top) = (margin + index % columns * across, margin + index / columns * down);
            let scale = scale.for_route_of(replays[index].summary.steps);
            Panel::of_run(maze, scale.at(left, top + 2 * font.height + padding))
        };
        let panels = (0..replays.len()).map(panel).collect();

        let key_top = margin + rows * down - gap + padding + font.height / 4;
        let key_area = Area::new(margin, key_top, columns * across - gap, 0);
        let key = Key::new(&entries, key_font, &key_area);
        let area = Area { x: 0..key_area.x.end + margin, y: 0..key.bottom + margin };
        Page { area, palette: scale.palette(), panels, key: key.items, font, padding }
    }

    /// Makes one panel's caption and markers show what its replay now does.
    pub fn update(&mut self, index: usize, replay: &Replay) {
        let (panel, font) = (&mut self.panels[index], self.font);
        let Caption { title, counts } = Caption::so_far(replay);
        let (left, top) = (panel.scale.left, panel.scale.top - self.padding - 2 * font.height);
        panel.caption =
            vec![font.label(title, left, top).bold(), font.label(counts, left, top + font.height)];
        panel.move_markers(replay);
    }

    /// A panel's maze, and all that its markers may cover.
    pub fn area_of_maze(&self, index: usize) -> Area {
        self.panels[index].scale.whole().grown(self.padding)
    }

    /// For a maze with thin walls, which is made to be printed: the pixels to a metre at which the
    /// picture fits inside the margins of an A4 sheet, with rooms of at most 2 cm.
    pub fn printed_density(&self) -> Option<f64> {
        let [panel] = &self.panels[..] else { return None };
        let fit = (self.area.x.end as f64 / 0.18).max(self.area.y.end as f64 / 0.25);
        (panel.scale.wall > 0).then(|| fit.max(panel.scale.cell as f64 / 0.02))
    }
}
