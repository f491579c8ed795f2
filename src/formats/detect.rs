//! Telling a file's format from its first 64 KiB, titles aside.

use std::collections::HashMap;

use super::asides::{Gap, is_prose};
use super::lines::{Line, Lines};
use super::{Format, Overrides, ReadError, mouse, rat, text};
use crate::support::memory::TryPush;

const SAMPLE_BYTES: usize = 64 << 10;

pub fn format(lines: &mut Lines, overrides: &Overrides) -> Result<Format, ReadError> {
    let sample = sample(lines)?;
    let format = if mouse::opens(&sample) {
        Format::Mouse
    } else if is_rat(&sample, overrides) {
        Format::Rat
    } else {
        Format::Text
    };
    lines.rewind(sample);
    Ok(format)
}

fn sample(lines: &mut Lines) -> Result<Vec<Line>, ReadError> {
    let mut sample = Vec::new();
    let mut titles = Gap::default();
    let mut bytes = 0;
    while bytes < SAMPLE_BYTES
        && let Some(line) = lines.next()?
    {
        if bytes == 0 && (line.is_blank() || is_aside(&line)) {
            titles.pass(&line)?;
        } else {
            bytes += line.text.len() + 1;
        }
        sample.try_push(line)?;
    }
    Ok(sample)
}

/// Prose in every format's eyes.
fn is_aside(line: &Line) -> bool {
    is_prose(line, |c| rat::is_cell(c) || c.is_ascii_digit() || text::is_drawn_with(c))
}

/// `H` is one of the two commonest symbols. It may also be a marker among another course's walls,
/// or, if the user names a wall, that course's wall: such files are text.
fn is_rat(sample: &[Line], overrides: &Overrides) -> bool {
    let counts = count_symbols(sample);
    let count = |symbol| counts.get(&symbol).copied().unwrap_or(0);
    let commoner: Vec<char> = counts.keys().copied().filter(|&c| count(c) > count('H')).collect();
    let is_among_two_commonest = count('H') > 0 && commoner.len() < 2;
    let has_other_walls = commoner.iter().any(|&symbol| "#%█*".contains(symbol));
    let agrees_with_user = overrides.walls.is_empty()
        || rat::allows_walls(overrides) && counts.keys().all(|&symbol| rat::is_cell(symbol));
    is_among_two_commonest && !has_other_walls && agrees_with_user
}

/// In capitals, leaving out asides, separators and the size.
fn count_symbols(sample: &[Line]) -> HashMap<char, usize> {
    let words = sample.iter().filter(|line| !is_aside(line)).flat_map(Line::words);
    let symbols = words
        .enumerate()
        .filter(|(index, word)| *index >= 2 || !word.bytes().all(|byte| byte.is_ascii_digit()))
        .flat_map(|(_, word)| word.chars());
    let mut counts = HashMap::new();
    for symbol in symbols.take(SAMPLE_BYTES) {
        *counts.entry(symbol.to_ascii_uppercase()).or_default() += 1;
    }
    counts
}
