//! Turning a file's bytes into lines. Encodings and line ends are handled here, once, for all the
//! formats.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{ParseError, ReadError, SourceLocation};
use super::options::LineRange;
use crate::support::memory::OutOfMemory;

/// How many characters an error shows of a line.
const EXCERPT_WIDTH: usize = 72;
/// A line of more bytes than this comes in pieces. Within the size limits, only a rat maze that is
/// written on one line can be so long.
const LONGEST_PIECE: usize = 8 << 20;
const CTRL_Z: char = '\u{1a}';

/// A line without its line end, or a piece of a very long one.
#[derive(Clone, Debug, Default)]
pub struct FileLine {
    pub text: String,
    pub number: usize,
    /// How many of the line's characters come before `text`.
    pub offset: usize,
    /// The line goes on in the next piece.
    pub is_cut: bool,
    /// How many bytes `trim_end` took off.
    pub trimmed: u32,
}

impl FileLine {
    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    pub fn trim_end(&mut self) {
        let length = self.text.trim_end().len();
        self.trimmed = (self.text.len() - length) as u32;
        self.text.truncate(length);
    }

    pub fn width(&self) -> usize {
        self.text.chars().count()
    }

    /// What stands between whitespace, commas, semicolons and a spreadsheet's quotes.
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split(is_separator).filter(|word| !word.is_empty())
    }

    /// Refuses a tab in a row of one-character cells, since editors differ on how wide it is.
    pub fn refuse_tab_before(&self, byte: usize) -> Result<(), ParseError> {
        let Some(tab) = self.text[..byte].find('\t') else { return Ok(()) };
        let cause = "a tab in a row could stand for any number of cells";
        Err(ParseError::new(cause, "replace it with spaces").at(self.location(tab)))
    }

    /// The location of the character that starts at this byte of the text.
    pub fn location(&self, byte: usize) -> SourceLocation {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(byte));
        let preceding = before.chars().count();
        let following = after.chars().take(EXCERPT_WIDTH + 1).count();
        let shown_before =
            preceding.min(EXCERPT_WIDTH.saturating_sub(following).max(EXCERPT_WIDTH / 2));
        let shown_after = following.min(EXCERPT_WIDTH - shown_before);
        let ellipsis = |is_cut: bool| if is_cut { "…" } else { "" };
        let before: String = before.chars().skip(preceding - shown_before).collect();
        let after: String = after.chars().take(shown_after).collect();
        SourceLocation {
            line: self.number,
            column: self.offset + preceding + 1,
            before: ellipsis(shown_before < preceding).to_owned() + &before,
            after: after + ellipsis(shown_after < following),
        }
    }

    /// The location of `part`, which is a slice of this line's text.
    pub fn location_of(&self, part: &str) -> SourceLocation {
        self.location(part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()))
    }

    /// The location of the first character that is not blank.
    pub fn beginning(&self) -> SourceLocation {
        self.location_of(self.text.trim_start())
    }

    /// The location just past the last character that is not blank.
    pub fn end(&self) -> SourceLocation {
        self.location(self.text.trim_end().len())
    }
}

pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"')
}

pub struct LineReader<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    wanted: LineRange,
    /// Lines that `look_ahead` has read, and `next` has not yet given.
    ahead: VecDeque<FileLine>,
    /// The first bytes of a character that the last piece ended in.
    split_character: Vec<u8>,
    /// A buffer from `recycle`, for the next line.
    spare: Vec<u8>,
    /// The `number` and `offset` of the next line.
    number: usize,
    offset: usize,
    follows_carriage_return: bool,
    has_ended: bool,
    /// Where the first line that is not blank begins.
    first_text: Option<SourceLocation>,
}

impl<'a> LineReader<'a> {
    /// Lines outside the `wanted` range are left out.
    pub fn new(input: &'a mut dyn Read, wanted: Option<LineRange>) -> Self {
        // Turns UTF-16 into UTF-8 when a byte-order mark says so, and drops the mark.
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        LineReader {
            wanted: wanted.unwrap_or(LineRange { first: 1, last: usize::MAX }),
            input: BufReader::with_capacity(64 << 10, Box::new(decoded)),
            ahead: VecDeque::new(),
            split_character: Vec::new(),
            spare: Vec::new(),
            number: 1,
            offset: 0,
            follows_carriage_return: false,
            has_ended: false,
            first_text: None,
        }
    }

    pub fn next(&mut self) -> Result<Option<FileLine>, ReadError> {
        match self.ahead.pop_front() {
            Some(line) => Ok(Some(line)),
            None => self.read(),
        }
    }

    /// Reads one more line, but leaves it for `next`.
    pub fn look_ahead(&mut self) -> Result<Option<&FileLine>, ReadError> {
        let Some(line) = self.read()? else { return Ok(None) };
        self.ahead.try_reserve(1).map_err(OutOfMemory::from)?;
        self.ahead.push_back(line);
        Ok(self.ahead.back())
    }

    pub fn ahead(&mut self) -> &[FileLine] {
        self.ahead.make_contiguous()
    }

    /// The file, if it was so short that `look_ahead` reached its end.
    pub fn whole_text(&self) -> Option<String> {
        let lines = self.ahead.iter().map(|line| line.text.as_str());
        self.has_ended.then(|| lines.collect::<Vec<_>>().join("\n"))
    }

    /// Lets the next line use this one's memory. Freeing it would leave a hole between the maze's
    /// rows that no row can use.
    pub fn recycle(&mut self, line: FileLine) {
        self.spare = line.text.into_bytes();
    }

    /// The error for a file that has ended without a row.
    pub fn no_maze(&self) -> ParseError {
        let (cause, hint) = match self.first_text {
            Some(_) => ("there is no maze in this file", "check that this is the maze's file"),
            None => ("the file is empty", "save the maze in it, and try again"),
        };
        let top = FileLine { number: 1, ..FileLine::default() }.beginning();
        ParseError::new(cause, hint).at(self.first_text.clone().unwrap_or(top))
    }

    fn read(&mut self) -> Result<Option<FileLine>, ReadError> {
        while self.number < self.wanted.first {
            let line = self.read_any()?;
            if line.is_none_or(|line| line.is_cut) {
                let cause = format!("the file has no line {}", self.wanted.first);
                return Err(ParseError::new(cause, "give --lines the lines of the maze").into());
            }
        }
        let line = if self.number > self.wanted.last { None } else { self.read_any()? };
        if self.first_text.is_none() {
            self.first_text =
                line.as_ref().filter(|line| !line.is_blank()).map(FileLine::beginning);
        }
        Ok(line)
    }

    fn read_any(&mut self) -> Result<Option<FileLine>, ReadError> {
        let mut bytes = std::mem::take(&mut self.spare);
        bytes.clear();
        bytes.append(&mut self.split_character);
        let terminator = self.read_piece(&mut bytes)?;
        if terminator.is_none() && bytes.is_empty() && self.offset == 0 {
            self.has_ended = true;
            return Ok(None);
        }
        let is_cut = terminator.is_none() && bytes.len() >= LONGEST_PIECE;
        if is_cut {
            let unfinished = bytes.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
            self.split_character = bytes.split_off(bytes.len() - unfinished);
        }
        let LineReader { number, offset, .. } = *self;
        let line = FileLine { text: decode(bytes)?, number, offset, is_cut, trimmed: 0 };
        if terminator == Some(0) {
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

    /// Gives the line end or NUL that stopped it. `None` if the input ended, or the piece is full.
    fn read_piece(&mut self, bytes: &mut Vec<u8>) -> Result<Option<u8>, ReadError> {
        while bytes.len() < LONGEST_PIECE {
            let available = self.input.fill_buf()?;
            let Some(&first) = available.first() else { break };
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
            if terminator.is_some() {
                self.follows_carriage_return = terminator == Some(b'\r');
                return Ok(terminator);
            }
        }
        Ok(None)
    }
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
    // An endless stream of invisible characters must still reach the limit on filler, so a long
    // line that was mostly dropped gets a space for each of them.
    if bytes.len() > 4 * text.len() + EXCERPT_WIDTH {
        text.try_reserve(bytes.len())?;
        text.extend(std::iter::repeat_n(' ', bytes.len() / 3));
    }
    Ok(text)
}

/// Turns a no-break space into a space, and drops a character that has no width.
fn visible_form(character: char) -> Option<char> {
    match character {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some(' '),
        '\u{200b}' | '\u{fe0f}' | '\u{feff}' => None,
        _ => Some(character),
    }
}
