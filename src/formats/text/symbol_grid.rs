//! A file's lines, seen as a grid of symbols.

use std::fmt::Display;
use std::iter::repeat;

use super::separator::Separator;
use crate::formats::error::{Note, ParseError, SourceLocation, check_size};
use crate::formats::line::Line;
use crate::formats::symbols::SPACE;
use crate::grid::{Pose, Position, Size};

/// Where a grid's cells are among the lines of its file.
#[derive(Clone, Copy)]
pub struct Layout {
    /// Indexes of lines.
    pub first_row: usize,
    pub last_row: usize,
    /// 2 if the file is double spaced, else 1.
    pub lines_per_row: usize,
    /// If not, an empty line is a row of floor.
    pub skips_empty_lines: bool,
    /// The spaces and tabs before each row, and then a spreadsheet's empty cells.
    pub indent: usize,
    pub empty_columns: usize,
    pub separator: Separator,
    /// A row may have fewer cells than there are columns.
    pub size: Size,
}

impl Layout {
    pub fn is_row(&self, index: usize, line: &Line) -> bool {
        (self.first_row..=self.last_row).contains(&index)
            && (index - self.first_row).is_multiple_of(self.lines_per_row)
            && !(line.text.is_empty() && self.skips_empty_lines)
    }

    pub fn keep_only_rows(&self, lines: &mut Vec<Line>) {
        let mut indexes = 0..;
        lines.retain(|line| indexes.next().is_some_and(|index| self.is_row(index, line)));
    }

    /// A line from its first cell on.
    pub fn cells_of<'a>(&self, line: &'a str) -> &'a str {
        let indent =
            line.bytes().take(self.indent).take_while(|byte| b" \t".contains(byte)).count();
        match self.separator {
            Separator::Delimiter(delimiter) => {
                line[indent..].splitn(self.empty_columns + 1, delimiter).last().unwrap_or("")
            }
            _ => &line[indent..],
        }
    }
}

#[derive(Clone, Copy)]
pub struct SymbolGrid<'a> {
    pub lines: &'a [Line],
    pub layout: Layout,
}

impl<'a> SymbolGrid<'a> {
    fn row_lines(self) -> impl Iterator<Item = &'a Line> + Clone {
        let lines = self.lines.iter().enumerate();
        lines.filter(move |(index, line)| self.layout.is_row(*index, line)).map(|(_, line)| line)
    }

    pub fn rows(self) -> impl Iterator<Item = &'a str> + Clone {
        self.row_lines().map(move |line| self.layout.cells_of(&line.text))
    }

    /// The cells that are written, in reading order.
    pub fn cells(self) -> impl Iterator<Item = (Position, &'a str)> {
        self.rows().enumerate().flat_map(move |(row, text)| {
            let symbols = self.layout.separator.symbols(text).enumerate();
            symbols.map(move |(column, symbol)| (Position { row, column }, symbol))
        })
    }

    pub fn cells_holding(self, symbols: Vec<String>) -> impl Iterator<Item = Position> {
        let separator = self.layout.separator;
        self.rows().enumerate().flat_map(move |(row, text)| {
            // Looking for the text first is much faster than splitting every row into cells.
            let is_written = |symbol: &String| symbol == SPACE || text.contains(symbol.as_str());
            let is_worth_splitting = separator.is_written() || symbols.iter().any(is_written);
            let cells = separator.symbols(if is_worth_splitting { text } else { "" }).enumerate();
            let found = cells.filter(|(_, symbol)| symbols.iter().any(|wanted| wanted == symbol));
            found.map(|(column, _)| Position { row, column }).collect::<Vec<_>>()
        })
    }

    /// Not one of double spacing, and not one with a space for each cell.
    pub fn first_empty_line(self) -> Option<&'a Line> {
        let Layout { first_row, last_row, lines_per_row, size, .. } = self.layout;
        let mut lines = self.lines[first_row..=last_row].iter().step_by(lines_per_row);
        lines.find(|line| line.text.is_empty() && (line.trimmed as usize) < size.columns)
    }

    /// The rows that have fewer cells than there are columns, even with their trailing spaces.
    pub fn short_rows(self) -> impl Iterator<Item = &'a Line> {
        let Layout { separator, size, .. } = self.layout;
        self.row_lines().filter(move |line| {
            let text = self.layout.cells_of(&line.text);
            let written = match separator {
                Separator::Delimiter(delimiter) => text.split(delimiter).count(),
                Separator::Spaces => separator.count(text),
                _ => separator.count(text) + line.trimmed as usize,
            };
            written < size.columns
        })
    }

    /// With its size filled in. A grid is as wide as its widest row.
    pub fn measured(mut self) -> Result<Self, ParseError> {
        let widths = self.rows().map(|text| self.layout.separator.count(text));
        let size = Size { rows: self.rows().count(), columns: widths.fold(1, usize::max) };
        self.layout.size = check_size(size, || self.row_line(size.rows - 1).beginning())?;
        Ok(self)
    }

    pub fn refuse_tabs(self) -> Result<(), ParseError> {
        let Some(row) = self.rows().position(|text| text.contains('\t')) else { return Ok(()) };
        let line = self.row_line(row);
        line.refuse_tab_before(line.text.len())
    }

    /// `None` past the end of a short row.
    pub fn symbol_at(self, Position { row, column }: Position) -> Option<&'a str> {
        self.layout.separator.symbol_at(self.rows().nth(row)?, column)
    }

    /// The cells of `Size::border`, each with its symbol if it is written.
    pub fn border(self) -> impl Iterator<Item = (Pose, Option<&'a str>)> {
        let Layout { separator, size, .. } = self.layout;
        let whole_row = move |text: Option<&'a str>| {
            separator.symbols(text.unwrap_or("")).map(Some).chain(repeat(None)).take(size.columns)
        };
        let side = |column| self.rows().skip(1).map(move |row| separator.symbol_at(row, column));
        let symbols = whole_row(self.rows().next())
            .chain(side(0))
            .chain(whole_row(self.rows().last()).skip(1))
            .chain(side(size.columns - 1));
        size.border().zip(symbols)
    }

    /// A row as an error shows it.
    pub fn row_line(self, row: usize) -> Line {
        let Some(line) = self.row_lines().nth(row) else { return Line::default() };
        let text = self.layout.cells_of(&line.text).to_owned();
        Line { offset: line.offset + line.text.len() - text.len(), text, ..*line }
    }

    pub fn location(self, position: Position) -> SourceLocation {
        let line = self.row_line(position.row);
        let field = self.layout.separator.fields(&line.text).nth(position.column);
        field.map_or_else(|| line.end(), |field| line.location_of(field.trim_start()))
    }

    pub fn note(self, text: impl Display) -> Note {
        Note::new(self.lines[self.layout.first_row].number, text)
    }

    /// An error about the grid as a whole.
    pub fn error(self, cause: impl Display, hint: impl Display) -> ParseError {
        ParseError::new(cause, hint).at(self.row_line(0).beginning())
    }
}
