//! Tiles as text: two characters to a tile, or else two tiles to a character, in half blocks.

use std::fmt::Write;
use std::ops::Range;

use anstyle::{Ansi256Color, AnsiColor, Color, Style};

use super::board::{Board, Tile};
use crate::grid::{Position, Sides};
use crate::view::colour::{ColourMode, FAINT, GOOD, TRAIL};
use crate::view::traces::SHADES;

/// From the first visit to the last: turquoise to violet, which show on light and dark themes.
const SHADE_COLOURS: [u8; 6] = [80, 38, 32, 26, 62, 98];
const COSTLY: Color = Color::Ansi256(Ansi256Color(137));

/// One line of the screen, which changes style only where it has to.
pub struct Line {
    text: String,
    style: Style,
    colours: ColourMode,
}

impl Line {
    pub fn new(colours: ColourMode) -> Self {
        Line { text: String::new(), style: Style::new(), colours }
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

/// Every kind of tile has a character of its own, so the animation also reads without colour.
pub fn symbol(tile: Tile) -> char {
    match tile {
        Tile::Wall => '█',
        Tile::ThinWall(sides) => box_drawing(sides),
        Tile::Floor => ' ',
        Tile::Start => 'S',
        Tile::Goal => '◆',
        Tile::Walker(heading) => ['▲', '▶', '▼', '◀'][heading as usize],
        Tile::Route => '●',
        Tile::DeadEnd => '·',
        Tile::Visited { shade } => ['░', '▒', '▓'][usize::from(3 * shade / SHADES)],
        Tile::Frontier => '○',
        Tile::Current => '@',
    }
}

fn box_drawing(sides: Sides) -> char {
    let index: usize = sides.iter().map(|side| 1 << side as usize).sum();
    " ╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().nth(index).unwrap_or(' ')
}

/// `walker` is the walker's style, which at the end tells whether it arrived.
pub fn style(tile: Tile, walker: Style) -> Style {
    match tile {
        Tile::Wall | Tile::Floor | Tile::DeadEnd => FAINT,
        Tile::ThinWall(_) => Style::new(),
        Tile::Start | Tile::Route => TRAIL,
        Tile::Goal => GOOD,
        Tile::Walker(_) => walker.invert(),
        Tile::Visited { .. } => Style::new().fg_color(block_colour(tile)),
        Tile::Frontier => Ansi256Color(16).on_default().bg_color(block_colour(tile)),
        Tile::Current => Style::new().fg_color(block_colour(tile)).bold().invert(),
    }
}

/// In half blocks a tile has only a colour. `None` is the terminal's background.
pub fn block_colour(tile: Tile) -> Option<Color> {
    Some(match tile {
        Tile::Floor => return None,
        Tile::ThinWall(sides) if sides.is_empty() => return None,
        Tile::Wall | Tile::ThinWall(_) => Ansi256Color(242).into(),
        Tile::Start => Ansi256Color(208).into(),
        Tile::Goal => AnsiColor::BrightGreen.into(),
        Tile::Walker(_) | Tile::Current => AnsiColor::BrightRed.into(),
        Tile::Route => Ansi256Color(213).into(),
        Tile::DeadEnd => Ansi256Color(SHADE_COLOURS[1]).into(),
        Tile::Visited { shade } => {
            let index = usize::from(shade) * SHADE_COLOURS.len() / usize::from(SHADES);
            Ansi256Color(SHADE_COLOURS[index]).into()
        }
        Tile::Frontier => Ansi256Color(220).into(),
    })
}

pub fn cost_style() -> Style {
    COSTLY.on_default()
}

/// A character is about half as wide as it is tall, so a cell takes two. Thin walls take one, and
/// the rooms between them three.
pub fn add_full_size(line: &mut Line, board: Board, place: Position, walker: Style) {
    let tile = board.tile(place);
    let (symbol, style) = (symbol(tile), style(tile, walker));
    let is_filling = matches!(tile, Tile::Wall | Tile::ThinWall(_) | Tile::Visited { .. });
    let filler = if is_filling { symbol } else { ' ' };
    match (board.cost(place), tile) {
        (Some(cost), Tile::Floor) => line.add(&format!("{cost:<2}"), cost_style()),
        (Some(cost @ ..10), Tile::Visited { .. }) => line.add(&format!("{cost}{symbol}"), style),
        (Some(cost), Tile::Visited { .. }) => line.add(&cost.to_string(), style.invert()),
        _ if !board.has_thin_walls() => line.add(&format!("{symbol}{filler}"), style),
        _ if place.column.is_multiple_of(2) => line.add(&symbol.to_string(), style),
        _ => line.add(&format!("{filler}{symbol}{filler}"), style),
    }
}

/// One line of the screen for the board's rows `top` and `top + 1`.
pub fn half_blocks(board: Board, top: usize, columns: Range<usize>) -> String {
    let colour = |place: Position| {
        let tile = board.size().contains(place).then(|| board.tile(place))?;
        block_colour(tile).or(board.cost(place).map(|_| COSTLY))
    };
    let mut line = Line::new(ColourMode::Colour);
    for column in columns {
        match [top, top + 1].map(|row| colour(Position { row, column })) {
            [None, None] => line.add(" ", Style::new()),
            [None, Some(lower)] => line.add("▄", lower.on_default()),
            [upper, lower] => line.add("▀", Style::new().fg_color(upper).bg_color(lower)),
        }
    }
    line.finish()
}
