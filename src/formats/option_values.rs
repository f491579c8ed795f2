//! The values that the reading options take.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Costs, Position};

/// The value of `--start` or `--goal`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Where {
    At(Position),
    Symbol(String),
}

impl FromStr for Where {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let form =
            "give ROW,COLUMN counted from 0, such as 3,5, or a symbol in the file, such as S";
        let number = |digits: &str| digits.trim().parse().map_err(|_| form);
        match text.split_once(',') {
            Some((row, column)) if text != "," => {
                Ok(Where::At(Position { row: number(row)?, column: number(column)? }))
            }
            _ if text.is_empty() => Err(form),
            _ => Ok(Where::Symbol(text.to_owned())),
        }
    }
}

impl fmt::Display for Where {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Where::At(Position { row, column }) => write!(f, "{row},{column}"),
            Where::Symbol(symbol) => f.write_str(symbol),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Cost {
    /// `1` to `9` cost their own value.
    Digits,
    Symbol {
        symbol: String,
        cost: u8,
    },
}

impl FromStr for Cost {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("digits") {
            return Ok(Cost::Digits);
        }
        match text.rsplit_once('=').map(|(symbol, cost)| (symbol, cost.trim().parse())) {
            Some((symbol, Ok(cost @ 1..=Costs::MOST))) if !symbol.is_empty() => {
                Ok(Cost::Symbol { symbol: symbol.to_owned(), cost })
            }
            _ => Err("give a symbol and a cost from 1 to 99, such as '~=5', or the word digits"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum CellWidth {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
}

/// Both are counted from 1, and both are included.
#[derive(Clone, Copy, Debug)]
pub struct LineRange {
    pub first: usize,
    pub last: usize,
}

impl FromStr for LineRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or(("", ""));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if 0 < first && first <= last => Ok(LineRange { first, last }),
            _ => Err("give the first and the last line, counted from 1, such as 2-11"),
        }
    }
}
