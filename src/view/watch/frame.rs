//! One frame on the screen: as much of the maze as fits the window, then a footer of a few lines.

use anstyle::Style;

use super::board::{self, Board, BoardTile, COSTLY, StyledLine};
use crate::grid::{Position, Size};
use crate::view::colour::{ColourMode, FAINT, TRAIL};
use crate::view::explain::Explanation;
use crate::view::replay::SHADES;

const FEWEST_FOOTER_LINES: usize = 3;

pub struct ScreenFrame<'a> {
    board: Board<'a>,
    colours: ColourMode,
    window: Size,
    /// The characters that a line may have. Writing in the window's last column would leave the
    /// cursor there, and clearing the rest of the line would then erase that character.
    width: usize,
    is_in_half_blocks: bool,
    /// The tiles that are on the screen, since the maze may be larger than the window: the top left
    /// one, and how many there are.
    pub corner: Position,
    view: Size,
}

/// The text under the maze, apart from the key to its symbols.
pub struct Footer {
    pub status: String,
    pub message: Message,
    pub controls: String,
    /// How many steps have been shown or made.
    pub steps: usize,
    pub is_over: bool,
}

pub enum Message {
    Reason(Explanation),
    Plain(String),
}

impl<'a> ScreenFrame<'a> {
    /// The view begins at `corner`, or as near to it as keeps the view on the board.
    pub fn new(board: Board<'a>, window: Size, corner: Position, colours: ColourMode) -> Self {
        let size = board.size();
        let width = window.columns - 1;
        let height = window.rows.saturating_sub(FEWEST_FOOTER_LINES);
        // A view of thin walls may begin and end with a room, which is three characters wide.
        let columns = width.saturating_sub(usize::from(board.has_thin_walls())) / 2;
        let fits = size.rows <= height && size.columns <= columns;
        // Half blocks differ only in their colours.
        let is_in_half_blocks = !fits
            && size.rows <= 2 * height
            && size.columns <= width
            && colours == ColourMode::Colour;
        // A maze that has to scroll up and down anyway leaves one more line to the footer.
        let rows = if size.rows <= height { size.rows } else { height - usize::from(height > 8) };
        let view = if is_in_half_blocks {
            size
        } else {
            Size { rows, columns: size.columns.min(columns) }
        };
        let row = corner.row.min(size.rows - view.rows);
        let corner = Position { row, column: corner.column.min(size.columns - view.columns) };
        ScreenFrame { board, colours, window, width, is_in_half_blocks, corner, view }
    }

    pub fn shows(&self, cell: Position) -> bool {
        let Position { row, column } = self.board.place_of(cell);
        let row = row.wrapping_sub(self.corner.row);
        self.view.contains(Position { row, column: column.wrapping_sub(self.corner.column) })
    }

    /// If the cell is out of view, this scrolls it to the middle, so that scrolling is rare.
    pub fn scroll_to(&mut self, cell: Position) {
        let scroll = |first: &mut usize, length: usize, all: usize, wanted: usize| {
            if !(*first..*first + length).contains(&wanted) {
                *first = wanted.saturating_sub(length / 2).min(all - length);
            }
        };
        let (size, tile) = (self.board.size(), self.board.place_of(cell));
        scroll(&mut self.corner.row, self.view.rows, size.rows, tile.row);
        scroll(&mut self.corner.column, self.view.columns, size.columns, tile.column);
    }

    /// Exactly one line for each row of the window.
    pub fn lines(&self, footer: Footer) -> Vec<String> {
        let rows = self.corner.row..self.corner.row + self.view.rows;
        let mut lines: Vec<String> = match self.is_in_half_blocks {
            true => rows.step_by(2).map(|top| self.board.half_blocks(top)).collect(),
            false => rows.map(|row| self.row(row)).collect(),
        };
        let room = self.window.rows - lines.len();
        lines.push(self.fit(&footer.status));
        lines.extend(self.message(footer.message, if room >= 5 { 2 } else { 1 }));
        // If there is room for only one of the key and the controls, the controls get it at the
        // start and at the end.
        if room > FEWEST_FOOTER_LINES || footer.steps >= 3 && !footer.is_over {
            lines.push(self.key());
        }
        let style = self.colours.style(if footer.is_over { Style::new() } else { FAINT });
        lines.push(format!("{style}{}{style:#}", self.fit(&footer.controls)));
        // This drops the controls if the key took the last line.
        lines.resize(self.window.rows, String::new());
        lines
    }

    fn row(&self, row: usize) -> String {
        let mut line = StyledLine::new(self.colours);
        for column in self.corner.column..self.corner.column + self.view.columns {
            self.board.add_full_size(&mut line, Position { row, column });
        }
        line.finish()
    }

    fn fit(&self, text: &str) -> String {
        text.chars().take(self.width).collect()
    }

    /// Exactly `room` lines, which is 1 or 2.
    fn message(&self, message: Message, room: usize) -> Vec<String> {
        let mut lines = match message {
            Message::Reason(Explanation { place, reason }) => {
                let whole = format!("{place}: {reason}");
                match whole.rsplit_once(", ").filter(|_| whole.len() > self.width) {
                    None => vec![whole],
                    Some((facts, action)) if room > 1 && facts.len() < self.width => {
                        vec![format!("{facts},"), action.to_owned()]
                    }
                    Some(_) if room > 1 => vec![format!("{place}:"), shortened(reason, self.width)],
                    Some(_) => vec![shortened(reason, self.width)],
                }
            }
            Message::Plain(text) => vec![text],
        };
        lines.resize(room, String::new());
        lines.iter().map(|line| self.fit(line)).collect()
    }

    /// What the symbols mean, for as many of them as fit.
    fn key(&self) -> String {
        let mut line = StyledLine::new(self.colours);
        let (scene, mut width) = (self.board.scene, 0);
        let mut add = |samples: &[(char, Style)], meaning: &str| {
            width += samples.len() + 1 + meaning.len();
            if width <= self.width {
                samples.iter().for_each(|&(symbol, style)| line.add(&symbol.to_string(), style));
                let gap = if width + 2 <= self.width { "  " } else { "" };
                line.add(&format!(" {meaning}{gap}"), Style::new());
            }
            width += 2;
        };
        let sample = |tile: BoardTile| match self.is_in_half_blocks {
            true => ('█', Style::new().fg_color(tile.block)),
            false => (tile.symbol, tile.style),
        };
        add(&[sample(board::START)], "start");
        add(&[sample(board::GOAL)], "goal");
        if scene.is_search() {
            let shades = [0, SHADES / 2, SHADES - 1].map(board::visited);
            add(&[sample(board::CURRENT)], "current");
            add(&[sample(board::FRONTIER)], "frontier");
            add(&shades.map(sample), "visited");
        } else {
            add(&[sample(board::walker(scene.walker.heading, TRAIL))], "walker");
            add(&[sample(board::DEAD_END)], "dead end");
        }
        add(&[sample(board::ROUTE)], "route");
        if scene.maze.costs().is_some() {
            let (symbol, meaning) =
                if self.is_in_half_blocks { ('█', "costly") } else { ('5', "cost") };
            add(&[(symbol, COSTLY.on_default())], meaning);
        }
        line.finish()
    }
}

/// Drops the small words if the reason is too long, so that its end still shows.
fn shortened(reason: String, width: usize) -> String {
    if reason.len() <= width { reason } else { reason.replace(" is a ", " ").replace(" is ", " ") }
}
