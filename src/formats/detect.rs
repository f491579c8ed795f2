//! Telling a file's format from its first 64 KiB, not counting titles.

use std::collections::HashMap;

use super::error::ReadError;
use super::filler::FillerCount;
use super::format::Format;
use super::line::Line;
use super::lines::Lines;
use super::overrides::Overrides;
use super::symbols::{is_rat_cell, is_wall_sign};
use super::titles::{Rows, is_title};
use super::{mouse, rat};
use crate::grid::parse::WALL;

const SAMPLE_BYTES: usize = 64 << 10;

pub fn format(lines: &mut Lines, overrides: &Overrides) -> Result<Format, ReadError> {
    let mut filler = FillerCount::default();
    let mut bytes = 0;
    while bytes < SAMPLE_BYTES
        && let Some(line) = lines.look_ahead()?
    {
        if bytes == 0 && (line.is_blank() || is_title(&line.text, Rows::OfUnknownFormat)) {
            filler.add_line(line)?;
        } else {
            bytes += line.text.len() + 1;
        }
    }
    let sample = lines.ahead();
    Ok(if mouse::begins_with_header(sample, overrides) {
        Format::Mouse
    } else if is_rat(sample, overrides) {
        Format::Rat
    } else {
        Format::Text
    })
}

/// `H` is one of the two commonest symbols. But the file is text if `H` is only a marker among
/// another course's walls, or if the user names walls or costs in a maze with other symbols.
fn is_rat(sample: &[Line], overrides: &Overrides) -> bool {
    let counts = count_symbols(sample);
    let Some(&walls) = counts.get(&WALL) else { return false };
    let commoner: Vec<char> = counts.keys().copied().filter(|c| counts[c] > walls).collect();
    let is_only_rat_cells = counts.keys().copied().all(is_rat_cell);
    let agrees_with_user = overrides.walls.is_empty() && overrides.costs.is_empty()
        || rat::allows_walls(overrides) && is_only_rat_cells;
    commoner.len() < 2 && !commoner.into_iter().any(is_wall_sign) && agrees_with_user
}

/// In capitals, leaving out titles, separators and the size.
fn count_symbols(sample: &[Line]) -> HashMap<char, usize> {
    let rows = sample.iter().filter(|line| !is_title(&line.text, Rows::OfUnknownFormat));
    let symbols = rows
        .flat_map(Line::words)
        .enumerate()
        .filter(|(index, word)| *index >= 2 || !word.bytes().all(|byte| byte.is_ascii_digit()))
        .flat_map(|(_, word)| word.chars());
    let mut counts = HashMap::new();
    for symbol in symbols.take(SAMPLE_BYTES) {
        *counts.entry(symbol.to_ascii_uppercase()).or_default() += 1;
    }
    counts
}
