//! Bytes to lines. Encodings and line ends are handled here, once, for all the formats.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{ParseError, ReadError};
use super::line::Line;
use super::option_values::LineRange;
use crate::support::memory::{OutOfMemory, TryPush};

/// No row within the limits is longer, in bytes. Only a rat maze that stands on one line is.
const LONGEST_PIECE: usize = 8 << 20;
const FEW_BYTES: usize = 72;
const CTRL_Z: char = '\u{1a}';

/// Adds a line to those that a reader holds in memory.
pub fn keep(lines: &mut Vec<Line>, line: Line) -> Result<(), ReadError> {
    Ok(lines.try_push(line)?)
}

pub struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    wanted: LineRange,
    /// Lines that `look_ahead` has read, and `next` has not yet given.
    ahead: VecDeque<Line>,
    /// The first bytes of a character that the last piece ended in.
    split_character: Vec<u8>,
    /// Memory for the next line.
    spare: Vec<u8>,
    number: usize,
    offset: usize,
    follows_carriage_return: bool,
    has_ended: bool,
}

impl<'a> Lines<'a> {
    /// Lines outside the `wanted` range are left out.
    pub fn new(input: &'a mut dyn Read, wanted: Option<LineRange>) -> Self {
        // Turns UTF-16 into UTF-8 when a byte-order mark says so, and drops the mark.
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Lines {
            wanted: wanted.unwrap_or(LineRange { first: 1, last: usize::MAX }),
            input: BufReader::with_capacity(64 << 10, Box::new(decoded)),
            ahead: VecDeque::new(),
            split_character: Vec::new(),
            spare: Vec::new(),
            number: 1,
            offset: 0,
            follows_carriage_return: false,
            has_ended: false,
        }
    }

    pub fn next(&mut self) -> Result<Option<Line>, ReadError> {
        match self.ahead.pop_front() {
            Some(line) => Ok(Some(line)),
            None => self.read(),
        }
    }

    /// Reads one more line, but leaves it for `next`.
    pub fn look_ahead(&mut self) -> Result<Option<&Line>, ReadError> {
        let Some(line) = self.read()? else { return Ok(None) };
        self.ahead.try_reserve(1).map_err(OutOfMemory::from)?;
        self.ahead.push_back(line);
        Ok(self.ahead.back())
    }

    pub fn ahead(&mut self) -> &[Line] {
        self.ahead.make_contiguous()
    }

    /// The file, if it was so short that `look_ahead` reached its end.
    pub fn whole_text(&self) -> Option<String> {
        let lines = self.ahead.iter().map(|line| line.text.as_str());
        self.has_ended.then(|| lines.collect::<Vec<_>>().join("\n"))
    }

    /// Lets the next line use this one's memory. Freeing it would leave a hole between the maze's
    /// rows that no row can use.
    pub fn recycle(&mut self, line: Line) {
        self.spare = line.text.into_bytes();
    }

    fn read(&mut self) -> Result<Option<Line>, ReadError> {
        while self.number < self.wanted.first {
            let line = self.read_any()?;
            if line.is_none_or(|line| line.is_cut) {
                let cause = format!("the file has no line {}", self.wanted.first);
                return Err(ParseError::new(cause, "give --lines the lines of the maze").into());
            }
        }
        if self.number > self.wanted.last { Ok(None) } else { self.read_any() }
    }

    fn read_any(&mut self) -> Result<Option<Line>, ReadError> {
        let mut bytes = std::mem::take(&mut self.spare);
        bytes.clear();
        bytes.append(&mut self.split_character);
        let end = self.read_piece(&mut bytes)?;
        if end == PieceEnd::EndOfInput && bytes.is_empty() && self.offset == 0 {
            self.has_ended = true;
            return Ok(None);
        }
        let is_cut = end == PieceEnd::Cut;
        if is_cut {
            let unfinished = bytes.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
            self.split_character = bytes.split_off(bytes.len() - unfinished);
        }
        let Lines { number, offset, .. } = *self;
        let line = Line { text: decode(bytes)?, number, offset, is_cut, trimmed: 0 };
        if end == PieceEnd::Nul {
            let cause = "this is not a text file: it holds a NUL character";
            let hint = "give a maze saved as plain text, in UTF-8";
            return Err(ParseError::new(cause, hint).at(line.location(line.text.len())).into());
        }
        if is_cut {
            self.offset += line.width();
        } else {
            self.number += 1;
            self.offset = 0;
        }
        Ok(Some(line))
    }

    fn read_piece(&mut self, bytes: &mut Vec<u8>) -> Result<PieceEnd, ReadError> {
        while bytes.len() < LONGEST_PIECE {
            let available = self.input.fill_buf()?;
            let Some(&first) = available.first() else { return Ok(PieceEnd::EndOfInput) };
            if std::mem::take(&mut self.follows_carriage_return) && first == b'\n' {
                self.input.consume(1);
                continue;
            }
            let stop = memchr::memchr3(b'\n', b'\r', 0, available);
            let length = stop.unwrap_or(available.len());
            bytes.try_reserve(length).map_err(OutOfMemory::from)?;
            bytes.extend_from_slice(&available[..length]);
            let terminator = stop.map(|stop| available[stop]);
            self.input.consume(length + usize::from(stop.is_some()));
            if let Some(terminator) = terminator {
                self.follows_carriage_return = terminator == b'\r';
                return Ok(if terminator == 0 { PieceEnd::Nul } else { PieceEnd::LineEnd });
            }
        }
        Ok(PieceEnd::Cut)
    }
}

#[derive(PartialEq)]
enum PieceEnd {
    LineEnd,
    EndOfInput,
    Cut,
    Nul,
}

fn decode(bytes: Vec<u8>) -> Result<String, OutOfMemory> {
    let mut text = match String::from_utf8(bytes) {
        Ok(text) if text.is_ascii() => text,
        Ok(text) => decode_slowly(text.as_bytes())?,
        Err(error) => decode_slowly(error.as_bytes())?,
    };
    if text.ends_with(CTRL_Z) {
        text.pop();
    }
    Ok(text)
}

/// A byte that is not UTF-8 is taken for Latin-1, in which old editors save a no-break space.
fn decode_slowly(bytes: &[u8]) -> Result<String, OutOfMemory> {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.try_reserve(chunk.valid().len() + 2 * chunk.invalid().len())?;
        let latin = chunk.invalid().iter().map(|&byte| char::from(byte));
        text.extend(chunk.valid().chars().chain(latin).filter_map(visible_form));
    }
    // A line that is mostly invisible characters must still count toward the limits.
    if bytes.len() > 4 * text.len() + FEW_BYTES {
        text.try_reserve(bytes.len())?;
        text.extend(std::iter::repeat_n(' ', bytes.len() / 3));
    }
    Ok(text)
}

/// A no-break space looks like a space, and a character of no width like nothing.
fn visible_form(character: char) -> Option<char> {
    match character {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some(' '),
        '\u{200b}' | '\u{fe0f}' | '\u{feff}' => None,
        _ => Some(character),
    }
}
