//! A file's lines, seen as a grid of symbols.

use std::fmt::Display;
use std::iter::repeat;

use super::separator::Separator;
use crate::formats::error::{ParseError, SourceLocation};
use crate::formats::lines::Line;
use crate::grid::{Pose, Position, Size};

/// Where a grid's cells are among the lines of its file.
#[derive(Clone, Copy)]
pub struct Layout {
    /// Indexes of lines.
    pub first_row: usize,
    pub last_row: usize,
    /// 2 if the file is double spaced, else 1.
    pub lines_per_row: usize,
    /// The bytes before each row's first cell.
    pub indent: usize,
    pub separator: Separator,
    /// A row may have fewer cells than there are columns.
    pub size: Size,
}

impl Layout {
    pub fn is_row(&self, index: usize, line: &Line) -> bool {
        (self.first_row..=self.last_row).contains(&index)
            && (index - self.first_row).is_multiple_of(self.lines_per_row)
            && !(line.text.is_empty() && self.separator.skips_empty_lines())
    }

    pub fn without_indent<'a>(&self, row: &'a str) -> &'a str {
        row.get(self.indent..).unwrap_or("")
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
        self.row_lines().map(move |line| self.layout.without_indent(&line.text))
    }

    /// The cells that are written, in reading order.
    pub fn cells(self) -> impl Iterator<Item = (Position, &'a str)> {
        self.rows().enumerate().flat_map(move |(row, text)| {
            let symbols = self.layout.separator.symbols(text).enumerate();
            symbols.map(move |(column, symbol)| (Position { row, column }, symbol))
        })
    }

    /// `None` past the end of a short row.
    pub fn symbol_at(self, Position { row, column }: Position) -> Option<&'a str> {
        self.layout.separator.symbols(self.rows().nth(row)?).nth(column)
    }

    /// The cells of `Size::border`, each with its symbol if it is written.
    pub fn border(self) -> impl Iterator<Item = (Pose, Option<&'a str>)> {
        let Layout { separator, size, .. } = self.layout;
        let whole_row = move |text: Option<&'a str>| {
            separator.symbols(text.unwrap_or("")).map(Some).chain(repeat(None)).take(size.columns)
        };
        let side = |column| self.rows().skip(1).map(move |row| separator.symbols(row).nth(column));
        let symbols = whole_row(self.rows().next())
            .chain(side(0))
            .chain(whole_row(self.rows().last()).skip(1))
            .chain(side(size.columns - 1));
        size.border().zip(symbols)
    }

    /// A row as an error shows it.
    pub fn row_line(self, row: usize) -> Line {
        let Some(line) = self.row_lines().nth(row) else { return Line::default() };
        let text = self.layout.without_indent(&line.text).to_owned();
        Line { offset: line.offset + line.text.len() - text.len(), text, ..*line }
    }

    pub fn location(self, position: Position) -> SourceLocation {
        let line = self.row_line(position.row);
        let field = self.layout.separator.fields(&line.text).nth(position.column);
        field.map_or_else(|| line.end(), |field| line.location_of(field.trim_start()))
    }

    /// An error about the grid as a whole.
    pub fn error(self, cause: impl Display, hint: impl Display) -> ParseError {
        ParseError::new(cause, hint).at(self.row_line(0).beginning())
    }
}
