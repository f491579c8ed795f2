//! Where everything goes in a picture: a panel for each run, their captions, the key and the margin.

use super::palette::{Colour, Ground, Palette, TINTS};
use super::panel::{Panel, last_caption, tint};
use super::scale::{Area, Point, Scale};
use super::shapes::{self, Figure, Font, Layer, Marker, digits};
use crate::grid::Maze;
use crate::strategies::numbers::CellNumber;
use crate::view::replay::{Exploration, Replay, SHADES, Scene};

/// A label whose font is fewer pixels high than this is too small to read.
const LEAST_LABEL_HEIGHT: usize = 18;
/// The same for the back of a room, when the picture fills a screen of 1920×1080.
const LEAST_HEIGHT_ON_SCREEN: f64 = 28.0;
/// In pixels. Smaller cells get no grid lines, which would hide them.
const LEAST_CELL_FOR_LINES: usize = 6;

#[derive(Clone, Copy, Default, clap::Args)]
pub struct PictureOptions {
    /// In a picture: draw lines between the cells, and number the rows and columns
    #[arg(long)]
    pub grid: bool,

    /// In a picture: write this number in each cell that has one
    #[arg(long, value_name = "NUMBER", ignore_case = true)]
    pub labels: Option<CellNumber>,

    /// In an SVG or PNG: show the run after N visits or steps
    #[arg(long, value_name = "N")]
    pub step: Option<usize>,

    /// In an animation: visits or steps a second
    #[arg(long, value_name = "N", value_parser = parse_speed)]
    pub speed: Option<f64>,
}

fn parse_speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.parse().ok().filter(|speed| (0.1..=1e6).contains(speed));
    speed.ok_or("give a number from 0.1 to 1000000, such as 2 or 0.5")
}

pub struct Page<'a> {
    pub area: Area,
    pub palette: Palette,
    pub panels: Vec<Panel<'a>>,
    pub key: Vec<Figure>,
}

impl<'a> Page<'a> {
    /// The maze alone. It fills the picture, unless thin walls or the grid's numbers need a margin.
    pub fn of_maze(scene: &Scene<'a>, has_grid: bool) -> Self {
        let maze = scene.maze;
        let scale = PageSizes::STILL.scale_alone(maze).for_route_of(scene.counts.steps);
        let side = scale.width().max(scale.height());
        let grid = has_grid.then(|| GridLines::new(scale, side));
        let for_walls = if scale.wall > 0 { (side / 40).clamp(24, 48) } else { 0 };
        // The same on every side, as the reader of PNG files expects.
        let margin = grid.map_or(0, GridLines::margin).max(for_walls);
        let mut panel = Panel::new(maze, scale.at(margin, margin), None);
        panel.is_unsolved = true;
        panel.grid = grid.map_or(Vec::new(), |grid| grid.figures(panel.scale));
        let area = panel.scale.whole().grown(margin);
        Page { area, palette: Palette::Bold, panels: vec![panel], key: Vec::new() }
    }

    /// A panel for each replay, which must be at the last event that the picture shows. `None` if
    /// the labels would be too small to read.
    pub fn of_runs(replays: &[Replay<'a>], options: PictureOptions, is_gif: bool) -> Option<Self> {
        let maze = replays[0].scene.maze;
        let page = |columns| Page::in_columns(columns, replays, options, is_gif);
        if !options.grid && options.labels.is_none() {
            return page(PageSizes::of(options, is_gif).race_columns(maze, replays.len()));
        }
        let cell_on_screen = |page: &Page| page.on_screen(page.panels[0].scale.cell);
        let pages = (1..=replays.len()).filter_map(page);
        pages.max_by(|a, b| cell_on_screen(a).total_cmp(&cell_on_screen(b)))
    }

    fn in_columns(
        columns: usize,
        replays: &[Replay<'a>],
        options: PictureOptions,
        is_gif: bool,
    ) -> Option<Self> {
        let (maze, sizes) = (replays[0].scene.maze, PageSizes::of(options, is_gif));
        let mut scale = match replays.len() {
            1 => sizes.scale_alone(maze),
            panels => Scale::new(maze, sizes.cell_in_race(maze, panels, columns) as usize),
        };
        scale.has_labels = options.labels.is_some();
        // A caption is longest at the end, but for one letter: `1 step` is shorter than `0 steps`.
        let letters_in = |[title, counts]: [String; 2]| title.len().max(counts.len() + 1);
        let letters = replays.iter().map(last_caption).map(letters_in).max()?;
        let rows = replays.len().div_ceil(columns);
        let (all_across, all_down) = (columns * scale.width(), rows * scale.height());
        let side = all_across.max(all_down);
        // A picture with numbers is for a screen. Its captions suit the screen's height, and it has
        // little white space, so that its cells are large.
        let has_numbers = options.grid || scale.has_labels;
        let wanted = if has_numbers { all_down.max(9 * all_across / 16) / 28 } else { side / 38 };
        let widest = Font::fitting(letters, scale.width()).height;
        let font = Font::up_to(wanted.clamp(24, 64).min(widest));
        let space = if has_numbers { font.height / 4 } else { font.height };
        let padding = (space / 2).max(4 * scale.marker_size() / 5 - scale.inside() / 2 + 2);
        let grid = options.grid.then(|| GridLines::new(scale, side));
        let indent = grid.map_or(0, GridLines::left_margin);
        let caption_height = 2 * font.height + padding + grid.map_or(0, |grid| grid.font.height);

        let entries = key_entries(replays, scale, options.labels, is_gif);
        let key_font = Font::up_to(4 * font.height / 5);
        let widest_entry = entries.iter().map(|entry| entry.width(key_font)).max()?;
        let width = scale.width().max(letters * font.letter_width()).max(widest_entry / columns);
        let gap = (2 * padding).max(3 * space / 2);
        let (across, down) = (indent + width + gap, caption_height + scale.height() + gap);
        let margin = padding + space / 2;
        let mut panels = Vec::new();
        for (index, replay) in replays.iter().enumerate() {
            let left = margin + index % columns * across + indent;
            let top = margin + index / columns * down;
            let scale = scale.for_route_of(replay.summary.steps).at(left, top + caption_height);
            let mut panel = Panel::new(maze, scale, options.labels);
            panel.caption =
                vec![font.line("", left, top).bold(), font.line("", left, top + font.height)];
            panel.grid = grid.map_or(Vec::new(), |grid| grid.figures(scale));
            panel.padding = padding;
            if panel.smallest_label(&replay.scene).is_some_and(|height| height < LEAST_LABEL_HEIGHT)
            {
                return None;
            }
            panels.push(panel);
        }

        let key_top = margin + rows * down - gap + padding + space / 4;
        let mut key_area = Area::new(margin, key_top, columns * across - gap, 0);
        let key = place_key(&entries, key_font, &mut key_area);
        let area = Area { x: 0..key_area.x.end + margin, y: 0..key_area.y.end + margin };
        Some(Page { area, palette: scale.palette(), panels, key })
    }

    /// Makes each panel's caption and markers show what its replay now does.
    pub fn update(&mut self, replays: &[Replay]) {
        self.panels.iter_mut().zip(replays).for_each(|(panel, replay)| panel.update(replay));
    }

    pub fn has_small_numbers(&self, replays: &[Replay]) -> bool {
        let heights = self.panels.iter().zip(replays).flat_map(|(panel, replay)| {
            [panel.smallest_label(&replay.scene), panel.cost_font().map(|font| font.height)]
        });
        heights.flatten().any(|height| self.on_screen(height) < LEAST_HEIGHT_ON_SCREEN)
    }

    /// What a length in the picture comes to when the picture fills a screen of 1920×1080.
    fn on_screen(&self, pixels: usize) -> f64 {
        pixels as f64 * (1920.0 / self.area.x.end as f64).min(1080.0 / self.area.y.end as f64)
    }

    /// For a maze with thin walls, which is made to be printed: the pixels per metre at which the
    /// picture fits inside the margins of an A4 sheet, with rooms of at most 2 cm.
    pub fn printed_density(&self) -> Option<f64> {
        let [panel] = &self.panels[..] else { return None };
        let fit = (self.area.x.end as f64 / 0.18).max(self.area.y.end as f64 / 0.25);
        (panel.scale.wall > 0).then(|| fit.max(panel.scale.cell as f64 / 0.02))
    }
}

/// The sizes, in pixels, that a kind of picture aims at. A large maze may need more.
struct PageSizes {
    /// For the longer side of one maze alone.
    side: usize,
    /// For several panels, in the shape of a slide.
    race_width: usize,
    race_height: usize,
    largest_cell: usize,
}

impl PageSizes {
    const STILL: PageSizes =
        PageSizes { side: 2048, race_width: 2900, race_height: 1400, largest_cell: 64 };
    /// Smaller, since there are hundreds of frames. A GIF with labels needs the larger sizes.
    const GIF: PageSizes =
        PageSizes { side: 1280, race_width: 1700, race_height: 800, largest_cell: 40 };

    fn of(options: PictureOptions, is_gif: bool) -> Self {
        if is_gif && options.labels.is_none() { PageSizes::GIF } else { PageSizes::STILL }
    }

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
        let compare = |a, b| merit(a).partial_cmp(&merit(b)).unwrap_or(std::cmp::Ordering::Equal);
        (1..=panels).max_by(|&a, &b| compare(a, b)).unwrap_or(1)
    }
}

/// Lines between the cells, and the numbers of the rows and the columns.
#[derive(Clone, Copy)]
struct GridLines {
    font: Font,
    /// The widths of the longest numbers.
    row_width: usize,
    column_width: usize,
}

impl GridLines {
    /// The font is small enough to number every column, unless it could then not be read in a
    /// picture with that longer side.
    fn new(scale: Scale, side: usize) -> Self {
        let [rows, columns] = [scale.size.rows, scale.size.columns].map(|count| digits(count - 1));
        let fitting = Font::fitting(columns, 3 * scale.cell / 4).height.min(3 * scale.cell / 4);
        let font = Font { height: fitting.max(side / 90).clamp(20, 44) };
        let [row_width, column_width] = [rows, columns].map(|digits| digits * font.letter_width());
        GridLines { font, row_width, column_width }
    }

    fn left_margin(self) -> usize {
        self.row_width + self.font.letter_width() / 2
    }

    /// Enough for any side of the maze.
    fn margin(self) -> usize {
        self.left_margin().max(self.font.height).max(self.column_width / 2)
            + self.font.letter_width() / 2
    }

    fn figures(self, scale: Scale) -> Vec<Figure> {
        let (font, whole, size) = (self.font, scale.whole(), scale.size);
        // Where numbers would touch, only every 2nd, 5th, 10th, 20th and so on is written.
        let interval = |pixels: usize| {
            let mut round = (0..7).flat_map(|zeros| [1, 2, 5].map(|n| n * 10usize.pow(zeros)));
            round.find(|cells| cells * scale.cell >= pixels).unwrap_or(1)
        };
        let border = |origin: usize, index: usize| origin + index * scale.cell + scale.wall / 2;
        let middle = |origin, index| border(origin, index) as f64 + scale.cell as f64 / 2.0;
        let mut figures = Vec::new();
        for row in (0..size.rows).step_by(interval(4 * font.height / 5)) {
            let x = scale.left - (font.letter_width() + digits(row) * font.letter_width()) / 2;
            let centre = Point { x: x as f64, y: middle(scale.top, row) };
            figures.push(Figure::Text(font.centred(row.to_string(), centre)));
        }
        let room = self.column_width + font.letter_width() / 2;
        for column in (0..size.columns).step_by(interval(room)) {
            let y = (scale.top - font.height / 2) as f64;
            let centre = Point { x: middle(scale.left, column), y };
            figures.push(Figure::Text(font.centred(column.to_string(), centre)));
        }
        if scale.cell >= LEAST_CELL_FOR_LINES {
            let across = (1..size.rows)
                .map(|row| Area::new(scale.left, border(scale.top, row), whole.x.len(), 1));
            let down = (1..size.columns)
                .map(|column| Area::new(border(scale.left, column), scale.top, 1, whole.y.len()));
            figures.extend(across.chain(down).map(|line| Figure::Rectangle(line, Colour::Edge)));
        }
        figures
    }
}

/// Fills lines from the top left of the area, as words fill a paragraph, and makes the area as
/// tall as they are.
fn place_key(entries: &[KeyEntry], font: Font, area: &mut Area) -> Vec<Figure> {
    let (mut x, mut y) = (area.x.start, area.y.start);
    let mut parts = Vec::new();
    for entry in entries {
        if x > area.x.start && x + entry.width(font) > area.x.end {
            (x, y) = (area.x.start, y + 4 * font.height / 3);
        }
        parts.extend(entry.parts(font, x, y));
        x += entry.width(font) + 2 * font.letter_width();
    }
    area.y.end = y + font.height;
    parts
}

/// The key has one of these for each mark that the picture uses.
struct KeyEntry {
    swatch: Swatch,
    meaning: String,
}

enum Swatch {
    Marker(&'static [Layer]),
    Route,
    DeadEnd,
    Frontier,
    Number,
    /// Several grounds, side by side.
    Grounds(Vec<Ground>),
}

fn key_entries(
    replays: &[Replay],
    scale: Scale,
    labels: Option<CellNumber>,
    is_gif: bool,
) -> Vec<KeyEntry> {
    let any = |test: &dyn Fn(&Replay) -> bool| replays.iter().any(test);
    let has_failed = |replay: &Replay| replay.is_at_end() && !replay.summary.has_reached_a_goal();
    let is_under_way = |replay: &Replay| is_gif || !replay.is_at_end();
    let (has_search, has_dead_end) = (any(&|replay| replay.scene.is_search()), any(&turns_back));
    let has_current =
        any(&|replay| replay.scene.is_search() && (is_under_way(replay) || has_failed(replay)));
    // In a race, a search's route appears all at once.
    let walks = |scene: &Scene| scene.shows_walker() && (replays.len() == 1 || !scene.is_search());
    let has_walker = any(&|replay| walks(&replay.scene) && is_under_way(replay));
    let current = if labels.is_some() { shapes::CURRENT_FRAME } else { shapes::CURRENT };
    let shades = |tint| {
        let shade = |shade| Ground { state: Exploration::Visited { shade }, tint };
        Swatch::Grounds((0..SHADES).map(shade).collect())
    };

    let mut entries = Vec::new();
    let mut add_if = |is_used: bool, swatch, meaning: &str| {
        entries.extend(is_used.then(|| KeyEntry { swatch, meaning: meaning.to_owned() }));
    };
    add_if(true, Swatch::Marker(shapes::START), "start");
    add_if(true, Swatch::Marker(shapes::GOAL), "goal");
    add_if(any(&|replay| replay.scene.counts.steps > 0), Swatch::Route, "route");
    add_if(has_dead_end, Swatch::DeadEnd, "dead end");
    add_if(any(&has_failed), Swatch::Marker(shapes::STOP), "stopped");
    add_if(has_walker, Swatch::Marker(shapes::WALKER), "walker");
    add_if(has_search, shades(0), "visited, first to last");
    add_if(has_search, Swatch::Frontier, "frontier");
    add_if(has_current, Swatch::Marker(current), "current");
    if let Some(costs) = replays[0].scene.maze.costs()
        && let Some(lowest) = costs.lowest_above_one()
    {
        let highest = costs.highest();
        let tints =
            (tint(lowest, highest)..=TINTS).map(|tint| Ground { tint, ..Ground::default() });
        let from = if lowest < highest { format!("{lowest} to ") } else { String::new() };
        add_if(true, Swatch::Grounds(tints.collect()), &format!("cost {from}{highest}"));
        let mixes = !scale.has_room_for_costs();
        let costly = |state| Swatch::Grounds(vec![Ground { state, tint: TINTS }]);
        add_if(mixes && has_search, shades(TINTS), "costly and visited");
        add_if(mixes && has_search, costly(Exploration::Frontier), "costly frontier");
        add_if(mixes && has_dead_end, costly(Exploration::DeadEnd), "costly dead end");
    }
    let weight = replays.iter().map(|replay| replay.config.weight).find(|&weight| weight != 1);
    let times = weight.map_or(String::new(), |weight| format!("{weight} × "));
    add_if(labels == Some(CellNumber::Order), Swatch::Number, "order of visit");
    add_if(labels == Some(CellNumber::G), Swatch::Number, "g, the cost from the start");
    add_if(labels == Some(CellNumber::H), Swatch::Number, "h, the distance to the goal");
    add_if(labels == Some(CellNumber::F), Swatch::Number, &format!("f = g + {times}h"));
    entries
}

fn turns_back(replay: &Replay) -> bool {
    let moves = || replay.recording.moves();
    moves().zip(moves().skip(1)).any(|(one, next)| next.heading == one.heading.opposite())
}

impl KeyEntry {
    fn width(&self, font: Font) -> usize {
        self.swatch_width(font) + font.letter_width() / 2 + font.width_of(&self.meaning)
    }

    fn swatch_width(&self, font: Font) -> usize {
        match &self.swatch {
            Swatch::Grounds(grounds) if grounds.len() > 1 => 5 * font.height / 2,
            _ => font.height,
        }
    }

    fn parts(&self, font: Font, x: usize, y: usize) -> Vec<Figure> {
        let (width, side) = (self.swatch_width(font), font.height);
        let patch = |from: usize, to: usize| Area { x: x + from..x + to, y: y..y + side };
        let ground = |state| Figure::Ground(patch(0, side), Ground { state, tint: 0 });
        let marker = |layers| Figure::Marker(Marker::new(layers, patch(0, side).centre(), side));
        let line = |thickness, colour| {
            Figure::Rectangle(Area::new(x, y + (side - thickness) / 2, side, thickness), colour)
        };
        let mut parts = match &self.swatch {
            Swatch::Marker(layers) => vec![marker(layers)],
            Swatch::Route => vec![line(side / 4, Colour::Route)],
            Swatch::DeadEnd => vec![ground(Exploration::DeadEnd), line(side / 8, Colour::DeadEnd)],
            Swatch::Frontier => vec![ground(Exploration::Frontier), marker(shapes::FRONTIER)],
            Swatch::Number => {
                let number = font.centred("7".to_owned(), patch(0, side).centre());
                vec![ground(Exploration::Visited { shade: 0 }), Figure::Text(number.bold())]
            }
            Swatch::Grounds(grounds) => {
                let edge = |index: usize| index * width / grounds.len();
                let stripe = |n: usize| Figure::Ground(patch(edge(n), edge(n + 1)), grounds[n]);
                (0..grounds.len()).map(stripe).collect()
            }
        };
        let meaning = font.line(&self.meaning, x + width + font.letter_width() / 2, y);
        parts.push(Figure::Text(meaning));
        parts
    }
}
