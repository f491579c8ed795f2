//! A scene as a grid of tiles, and tiles as text.
//!
//! A *tile* is a cell, but a maze with thin walls also has tiles for its walls, doorways and posts,
//! as in `grid/rooms.rs`. At full size a tile takes two characters. In *half blocks* one character
//! shows two tiles, one above the other.

use std::fmt::Write;

use anstyle::{Ansi256Color, AnsiColor, Color, Style};

use crate::grid::rooms::{self, Part};
use crate::grid::{Cell, Direction, Position, Size};
use crate::view::colour::{ColourMode, FAINT, GOOD, TRAIL};
use crate::view::replay::{Exploration, SHADES, Scene};

/// From the first visit to the last: turquoise to violet, which show on light and dark themes.
const SHADE_COLOURS: [u8; 6] = [80, 38, 32, 26, 62, 98];
const RED: Color = Color::Ansi(AnsiColor::BrightRed);
const YELLOW: Color = numbered(220);
pub const COSTLY: Color = numbered(137);

/// How a tile looks. Each kind has a character of its own, so the animation also reads without colour.
#[derive(Clone, Copy, PartialEq)]
pub struct BoardTile {
    pub symbol: char,
    pub style: Style,
    /// In half blocks a tile has only a colour. `None` is the terminal's background.
    pub block: Option<Color>,
    /// The symbol is repeated to fill the tile's width.
    is_solid: bool,
}

const FLOOR: BoardTile = BoardTile { symbol: ' ', style: FAINT, block: None, is_solid: false };
const WALL: BoardTile = BoardTile { is_solid: true, ..tile('█', FAINT, numbered(242)) };
pub const START: BoardTile = tile('S', TRAIL, numbered(208));
pub const GOAL: BoardTile = tile('◆', GOOD, Color::Ansi(AnsiColor::BrightGreen));
pub const ROUTE: BoardTile = tile('●', TRAIL, numbered(213));
pub const DEAD_END: BoardTile = tile('·', FAINT, numbered(SHADE_COLOURS[1]));
pub const FRONTIER: BoardTile = tile('○', numbered(16).on_default().bg_color(Some(YELLOW)), YELLOW);
pub const CURRENT: BoardTile = tile('@', RED.on_default().bold().invert(), RED);

const fn tile(symbol: char, style: Style, block: Color) -> BoardTile {
    BoardTile { symbol, style, block: Some(block), is_solid: false }
}

/// One of the 256 colours that terminals number.
const fn numbered(number: u8) -> Color {
    Color::Ansi256(Ansi256Color(number))
}

pub fn walker(heading: Direction, style: Style) -> BoardTile {
    tile(['▲', '▶', '▼', '◀'][heading as usize], style.invert(), RED)
}

pub fn visited(shade: u8) -> BoardTile {
    let index = usize::from(shade) * SHADE_COLOURS.len() / usize::from(SHADES);
    let colour = numbered(SHADE_COLOURS[index]);
    let symbol = ['░', '▒', '▓'][usize::from(3 * shade / SHADES)];
    BoardTile { is_solid: true, ..tile(symbol, colour.on_default(), colour) }
}

/// A piece of thin wall, which goes on to those sides.
fn thin_wall(sides: impl Iterator<Item = Direction>) -> BoardTile {
    let index: usize = sides.map(|side| 1 << side as usize).sum();
    let symbol = " ╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().nth(index).unwrap_or(' ');
    BoardTile { symbol, style: Style::new(), block: WALL.block.filter(|_| index > 0), ..WALL }
}

#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub scene: &'a Scene<'a>,
    /// The walker's style, which at the end tells whether it arrived.
    pub walker: Style,
}

impl Board<'_> {
    pub fn has_thin_walls(self) -> bool {
        self.scene.maze.thin_walls().is_some()
    }

    pub fn size(self) -> Size {
        let size = self.scene.maze.size();
        if self.has_thin_walls() { rooms::grid_size(size) } else { size }
    }

    /// Where a cell's own tile is.
    pub fn place_of(self, cell: Position) -> Position {
        if self.has_thin_walls() { rooms::cell_of(cell) } else { cell }
    }

    /// A character is about half as wide as it is tall, so a cell takes two. Thin walls take one, and
    /// the rooms between them three.
    pub fn add_full_size(self, line: &mut StyledLine, place: Position) {
        let tile @ BoardTile { symbol, style, is_solid, .. } = self.tile(place);
        let filler = if is_solid { symbol } else { ' ' };
        // The only solid tile that has a cost is a visited cell.
        match self.cost(place) {
            Some(cost) if tile == FLOOR => line.add(&format!("{cost:<2}"), COSTLY.on_default()),
            Some(cost @ ..10) if is_solid => line.add(&format!("{cost}{symbol}"), style),
            Some(cost) if is_solid => line.add(&cost.to_string(), style.invert()),
            _ if !self.has_thin_walls() => line.add(&format!("{symbol}{filler}"), style),
            _ if place.column.is_multiple_of(2) => line.add(&symbol.to_string(), style),
            _ => line.add(&format!("{filler}{symbol}{filler}"), style),
        }
    }

    /// One line of the screen for the board's rows `top` and `top + 1`.
    pub fn half_blocks(self, top: usize) -> String {
        let colour = |place: Position| {
            let tile = self.size().contains(place).then(|| self.tile(place))?;
            tile.block.or(self.cost(place).map(|_| COSTLY))
        };
        let mut line = StyledLine::new(ColourMode::Colour);
        for column in 0..self.size().columns {
            match [top, top + 1].map(|row| colour(Position { row, column })) {
                [None, None] => line.add(" ", Style::new()),
                [None, Some(lower)] => line.add("▄", lower.on_default()),
                [upper, lower] => line.add("▀", Style::new().fg_color(upper).bg_color(lower)),
            }
        }
        line.finish()
    }

    /// The most important thing there.
    fn tile(self, place: Position) -> BoardTile {
        let Some(walls) = self.scene.maze.thin_walls() else { return self.cell(place) };
        // `place` may be just above the board or to its left.
        let is_wall = |place: Position| {
            place.row.max(place.column) != usize::MAX
                && matches!(rooms::part_at(place), Part::Side(room, side) if walls.has(room, side))
        };
        match rooms::part_at(place) {
            Part::Room(room) => self.cell(room),
            Part::Side(_, side) if is_wall(place) => {
                thin_wall([side.left(), side.right()].into_iter())
            }
            Part::Side(room, side) => self.doorway(room, side),
            Part::Post => {
                thin_wall(Direction::ALL.into_iter().filter(|&way| is_wall(place.toward(way))))
            }
        }
    }

    /// `None` if the tile costs 1 to enter, or is not floor.
    fn cost(self, place: Position) -> Option<u8> {
        let is_floor = !self.has_thin_walls() && self.scene.maze[place] != Cell::Wall;
        is_floor.then(|| self.scene.maze.cost_to_enter(place)).filter(|&cost| cost > 1)
    }

    fn cell(self, cell: Position) -> BoardTile {
        let scene = self.scene;
        let traces = scene.traces(cell);
        match (scene.maze[cell], traces.exploration()) {
            (Cell::Wall, _) => WALL,
            _ if scene.shows_walker() && cell == scene.walker.position => {
                walker(scene.walker.heading, self.walker)
            }
            _ if !scene.shows_walker() && Some(cell) == scene.current => CURRENT,
            (Cell::Goal, _) => GOAL,
            _ if cell == scene.maze.start().position => START,
            _ if !traces.route().is_empty() => ROUTE,
            (_, Exploration::DeadEnd) => DEAD_END,
            (_, Exploration::Visited { shade }) => visited(shade),
            (_, Exploration::Frontier) => FRONTIER,
            (_, Exploration::Untouched) => FLOOR,
        }
    }

    fn doorway(self, room: Position, side: Direction) -> BoardTile {
        if !self.scene.maze.can_move(room, side) {
            return FLOOR;
        }
        let [here, there] = [room, room.toward(side)].map(|room| self.scene.traces(room));
        match (here.exploration(), there.exploration()) {
            _ if here.route().has(side) => ROUTE,
            _ if here.retraced.has(side) => DEAD_END,
            (Exploration::Visited { shade }, Exploration::Visited { .. }) => visited(shade),
            _ => FLOOR,
        }
    }
}

/// One line of the screen, which changes style only where it has to.
pub struct StyledLine {
    text: String,
    style: Style,
    colours: ColourMode,
}

impl StyledLine {
    pub fn new(colours: ColourMode) -> Self {
        StyledLine { text: String::new(), style: Style::new(), colours }
    }

    pub fn add(&mut self, text: &str, style: Style) {
        let style = self.colours.style(style);
        if style != self.style {
            let _ = write!(self.text, "{:#}{style}", self.style);
            self.style = style;
        }
        self.text += text;
    }

    pub fn finish(self) -> String {
        format!("{}{:#}", self.text, self.style)
    }
}
