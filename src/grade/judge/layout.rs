//! The ways in which a program may space the cells of a printed row.

/// Room for an indent, a border or the rows' numbers.
const MOST_INDENT: usize = 12;
const WIDEST_CELL: usize = 4;

/// One line of output, split in two ways.
pub struct Line {
    characters: Vec<char>,
    /// One character for each word, as in `[-1, 0, '*']`.
    words: Vec<char>,
    /// Where it ends in the output.
    pub end: usize,
}

impl Line {
    /// It keeps as much as a prompt and a row of that many cells could take.
    pub fn new(text: &str, end: usize, cells: usize) -> Self {
        let text = &text[..text.floor_char_boundary(1000 + 2 * WIDEST_CELL * cells)];
        // That character only asks for the one before it to be drawn as an emoji.
        let text = text.trim_end().replace('\u{fe0f}', "");
        let words = text.split(|c: char| c.is_whitespace() || ",;|'\"[](){}".contains(c));
        let words = words.filter(|word| !word.is_empty()).map(as_one_character).collect();
        Line { characters: text.chars().collect(), words, end }
    }

    pub fn is_blank(&self) -> bool {
        self.characters.is_empty()
    }
}

/// A longer word, such as `-1`, becomes one of Unicode's private characters.
fn as_one_character(word: &str) -> char {
    word.parse().unwrap_or_else(|_| {
        let hash = word.bytes().fold(0, |hash, byte| (hash * 31 + u32::from(byte)) % 6000);
        char::from_u32(0xe000 + hash).unwrap_or('?')
    })
}

/// Where the cells stand in a line.
#[derive(Clone, Copy)]
pub struct Layout {
    by_words: bool,
    cell_width: usize,
    indent: usize,
}

impl Layout {
    pub fn all() -> impl Iterator<Item = Layout> {
        let with = |by_words, cell_width, most| {
            (0..=most).map(move |indent| Layout { by_words, cell_width, indent })
        };
        (1..=WIDEST_CELL)
            .flat_map(move |width| with(false, width, MOST_INDENT))
            .chain(with(true, 1, 2))
    }

    /// This layout, and then the same with every other indent that the line allows.
    pub fn with_any_indent(self, line: &Line) -> impl Iterator<Item = Layout> {
        let indents = [self.indent].into_iter().chain(0..self.items(line).len());
        indents.map(move |indent| Layout { indent, ..self })
    }

    /// Whether no more than a border follows that many cells.
    pub fn ends_after(self, line: &Line, cells: usize) -> bool {
        self.items(line).len() <= self.indent + (cells + 2) * self.cell_width + 2
    }

    pub fn symbol(self, line: &Line, column: usize) -> char {
        let cell = self
            .items(line)
            .iter()
            .skip(self.indent + column * self.cell_width)
            .take(self.cell_width);
        cell.copied().find(|symbol| !symbol.is_whitespace()).unwrap_or(' ')
    }

    fn items(self, line: &Line) -> &[char] {
        if self.by_words { &line.words } else { &line.characters }
    }
}
