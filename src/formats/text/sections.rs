//! A file's lines, read within the limits and sorted into titles, header, rows and remarks.
//! Lines that are no rows of a grid at all, such as a list of nodes, are refused here.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::separator::{fewest_cells, is_one_cell};
use crate::formats::error::{Note, ParseError, ReadError};
use crate::formats::lines::{FileLine, LineReader};
use crate::formats::options::{LineRange, Overrides};
use crate::formats::symbols::{is_usual_in_a_grid, is_wall_sign};
use crate::formats::titles::{Filler, JUDGED_BYTES, is_prose, rows_after_remark};
use crate::grid::{MAX_SIDE, Size, TooLarge};
use crate::support::memory::{self, OutOfMemory, TryPush};

/// This many lines may still turn out to be a header, so they don't count against the limits.
const MOST_HEADER_LINES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum LineRole {
    Empty,
    /// A title or a remark.
    Title,
    Header,
    Row,
}

pub struct Sections {
    /// Every line of the file, without its trailing spaces.
    pub lines: Vec<FileLine>,
    roles: Vec<LineRole>,
    /// The indexes of the grid's lines. Unless margins are kept, the first and last are not empty.
    pub rows: RangeInclusive<usize>,
}

impl Sections {
    /// Stops as soon as the file passes a limit. `is_row` says which lines are known to be rows,
    /// whatever they look like.
    pub fn read(
        input: &mut LineReader,
        given: &Overrides,
        is_row: &dyn Fn(&FileLine) -> bool,
    ) -> Result<Self, ReadError> {
        let (mut lines, mut roles) = (Vec::<FileLine>::new(), Vec::new());
        let mut filler = Filler::default();
        let mut least_size = LeastSize::default();
        // The maze begins at the first row that is not just numbers, and ends at the next remark. Its
        // rows count against the limits on size, and all other lines against the limit on filler.
        let (mut has_begun, mut has_ended) = (false, false);
        while let Some(mut line) = input.next()? {
            let follows_title = roles.last() == Some(&LineRole::Title);
            let is_known = !line.is_blank() && is_row(&line);
            let role = if is_known { LineRole::Row } else { role_of(&line, follows_title, given) };
            let length = line.text.trim_end().len();
            has_begun = has_begun
                || role == LineRole::Row
                    && !line.words().flat_map(str::bytes).all(|b| b.is_ascii_digit());
            let is_as_long =
                has_begun && lines.last().is_some_and(|last| last.text.len() == length);
            let may_be_row = role == LineRole::Row || role == LineRole::Title && is_as_long;
            has_ended |=
                has_begun && role == LineRole::Title && !may_be_row && !given.names_everything();
            if may_be_row && !has_ended {
                filler.reset();
                filler.add(line.text.len() - length, &line)?;
                let fits = least_size.add_row(&line, lines.len());
                fits.map_err(|limit| ParseError::from(limit).at(line.beginning()))?;
            } else {
                filler.add_line(&line)?;
            }
            line.trim_end();
            lines.try_push(line)?;
            roles.try_push(role)?;
        }
        let rows = find_rows(&lines, &mut roles, given).ok_or_else(|| input.no_maze())?;
        // Guessing the layout takes two lists of the rows.
        memory::require_room(2 * size_of::<&str>() * lines.len())?;
        Ok(Sections { lines, roles, rows })
    }

    /// A file of nothing but these rows.
    pub fn of_rows(rows: &[FileLine]) -> Result<Self, OutOfMemory> {
        memory::require_room(rows.iter().map(|row| row.text.len() + 128).sum())?;
        let roles = vec![LineRole::Row; rows.len()];
        Ok(Sections { lines: rows.to_vec(), roles, rows: 0..=rows.len() - 1 })
    }

    /// The runs of rows. An empty line, a title or a size stands between each and the next.
    pub fn blocks(&self) -> impl Iterator<Item = &[FileLine]> {
        let lines = &self.lines[*self.rows.start()..];
        let is_between = move |line: &FileLine| {
            self.roles[line.number - self.lines[0].number] != LineRole::Row
                || line.text.len() < 16 && is_numbers(line) && differs_from_row(line, &lines[0])
        };
        lines.split(is_between).filter(|block| !block.is_empty())
    }

    /// Refuses a grid that empty lines cut into equally high parts. They are several mazes, or the
    /// levels of one.
    pub fn refuse_equal_blocks(&self) -> Result<(), ParseError> {
        let mut blocks = self.row_lines().split(FileLine::is_blank).filter(|rows| !rows.is_empty());
        if let (Some(first @ [_, _, _, ..]), Some(second)) = (blocks.next(), blocks.next())
            && blocks.chain([second]).all(|block| block.len() == first.len())
        {
            return Err(several_mazes(first, second));
        }
        Ok(())
    }

    pub fn row_lines(&self) -> &[FileLine] {
        &self.lines[self.rows.clone()]
    }

    /// The lines of numbers above the rows, and those below them that come before any remark.
    pub fn header(&self) -> impl Iterator<Item = &FileLine> {
        let remark =
            (self.rows.end() + 1..self.lines.len()).find(|&i| self.roles[i] == LineRole::Title);
        let end = remark.unwrap_or(self.lines.len());
        with_role(&self.lines[..end], &self.roles, LineRole::Header)
    }

    pub fn refuse_rows_after_remark(&self) -> Result<(), ParseError> {
        self.below(LineRole::Row).next().map_or(Ok(()), |row| Err(rows_after_remark(row)))
    }

    fn below(&self, wanted: LineRole) -> impl Iterator<Item = &FileLine> {
        let first = self.rows.end() + 1;
        with_role(&self.lines[first..], &self.roles[first..], wanted)
    }

    pub fn notes(&self) -> Vec<Note> {
        let mut skipped = Filler::default();
        let above = &self.lines[..*self.rows.start()];
        with_role(above, &self.roles, LineRole::Title).for_each(|line| skipped.note_title(line));
        self.below(LineRole::Title).for_each(|line| skipped.note_remark(line));
        let with_option = |note: Note| {
            Note::new(note.line, format!("{}; --lines says which lines to read", note.text))
        };
        skipped.into_notes().into_iter().map(with_option).collect()
    }

    /// Whether the same lines would be the rows if the file were read with these options.
    pub fn has_same_rows_with(&self, options: &Overrides) -> bool {
        let mut roles = Vec::new();
        for line in &self.lines {
            roles.push(role_of(line, roles.last() == Some(&LineRole::Title), options));
        }
        options.lines.is_some()
            || find_rows(&self.lines, &mut roles, options).as_ref() == Some(&self.rows)
    }
}

pub fn range_of(block: &[FileLine]) -> LineRange {
    LineRange { first: block[0].number, last: block[0].number + block.len() - 1 }
}

pub fn several_mazes(first: &[FileLine], second: &[FileLine]) -> ParseError {
    let cause = "here a second grid begins, so the file seems to hold several mazes";
    let hint = format!(
        "choose one, such as --lines {}; or if this is all one maze, remove what stands between \
         the grids",
        range_of(first)
    );
    ParseError::new(cause, hint).at(second[0].beginning())
}

/// The least size that the rows so far could have, whatever their separator turns out to be.
#[derive(Default)]
struct LeastSize {
    rows: usize,
    columns: usize,
    longest_text: usize,
}

impl LeastSize {
    fn add_row(&mut self, row: &FileLine, earlier_lines: usize) -> Result<(), TooLarge> {
        // The tallest maze takes `2 * MAX_SIDE` lines if double spaced, and its titles the rest.
        if row.is_cut || earlier_lines > 3 * MAX_SIDE {
            return Err(TooLarge);
        }
        self.rows += 1;
        // Measuring every row would take longer than reading it, and a few give the same bound.
        if row.text.len() > self.longest_text || self.rows.is_multiple_of(64) {
            self.longest_text = self.longest_text.max(row.text.len());
            self.columns = self.columns.max(fewest_cells(row.text.trim()));
        }
        let rows = self.rows.saturating_sub(MOST_HEADER_LINES);
        Size { rows, columns: self.columns }.within_limits().map(drop)
    }
}

/// What a line seems to be by itself. `find_rows` corrects this from the other lines.
fn role_of(line: &FileLine, follows_title: bool, given: &Overrides) -> LineRole {
    let is_cell = |c| is_usual_in_a_grid(c) || given.names_as_cell(c);
    let is_underline = |c| c == '=' && !given.names_as_wall(c);
    // Such as `S,12,inf,4` or `#N/A,2,5,7`, but not a spreadsheet's heading `a,b,c`.
    let is_row_of_cells = || {
        (given.names_everything() || !given.costs.is_empty())
            && line.words().count() > 2
            && line.words().filter(|word| !is_one_cell(word)).count() <= line.words().count() / 4
            && numbers_in(line).next().is_some()
    };
    if line.is_blank() {
        LineRole::Empty
    } else if follows_title && line.text.trim().chars().all(is_underline)
        || is_prose(&line.text, is_cell) && !is_numbers(line) && !is_row_of_cells()
    {
        LineRole::Title
    } else {
        LineRole::Row
    }
}

/// Corrects the roles now that the whole file is known, and gives the indexes of the grid's lines.
fn find_rows(
    lines: &[FileLine],
    roles: &mut [LineRole],
    given: &Overrides,
) -> Option<RangeInclusive<usize>> {
    if given.lines.is_none() {
        mark_terrain_as_rows(lines, roles, given);
        mark_lettered_header(lines, roles, given);
        mark_header(lines, roles, given);
    } else if given.keeps_margins() && roles.contains(&LineRole::Row) {
        return Some(0..=lines.len() - 1);
    }
    // A spreadsheet's empty row, `,,,`, may come above a title.
    let has_cells =
        |&index: &usize| roles[index] == LineRole::Row && lines[index].words().next().is_some();
    let above = (0..roles.len()).find(has_cells).unwrap_or(0);
    let below_titles =
        roles[..above].iter().rposition(|&role| role == LineRole::Title).unwrap_or(0);
    let first = (below_titles..roles.len()).find(|&index| roles[index] == LineRole::Row)?;
    let above_remark = (first..roles.len()).take_while(|&index| roles[index] != LineRole::Title);
    Some(first..=above_remark.filter(|&index| roles[index] == LineRole::Row).last()?)
}

fn with_role<'a>(
    lines: &'a [FileLine],
    roles: &[LineRole],
    wanted: LineRole,
) -> impl Iterator<Item = &'a FileLine> + Clone {
    lines.iter().zip(roles).filter(move |(_, role)| **role == wanted).map(|(line, _)| line)
}

fn is_numbers(line: &FileLine) -> bool {
    line.words().next().is_some() && line.words().flat_map(str::bytes).all(|b| b.is_ascii_digit())
}

/// A row with many kinds of floor looks like a title. It is a row if it is as wide as the others
/// and lies between two rows; or if it holds a wall, and the user has named wall, start and goal.
fn mark_terrain_as_rows(lines: &[FileLine], roles: &mut [LineRole], given: &Overrides) {
    if !roles.contains(&LineRole::Title) {
        return;
    }
    let has_wall = |line: &&FileLine| {
        given.names_everything() && line.text.contains(|c| given.names_as_wall(c))
    };
    let all = |role| with_role(lines, roles, role);
    let typical = middle(all(LineRole::Row).filter(has_wall))
        .or_else(|| middle(all(LineRole::Title).filter(has_wall)))
        .or_else(|| middle(all(LineRole::Row)));
    let Some(width) = typical.map(FileLine::width) else { return };
    let is_surely_a_row = |&index: &usize| {
        let line = &lines[index];
        line.width() == width
            && (roles[index] == LineRole::Row || has_wall(&line))
            && !is_numbers(line)
    };
    let Some(first) = (0..lines.len()).find(is_surely_a_row) else { return };
    let last = (0..lines.len()).rfind(is_surely_a_row).unwrap_or(first);
    for index in (first..=last).filter(|&index| lines[index].width() == width) {
        roles[index] = LineRole::Row;
    }
    // The first or last row may lack a wall. It is a row if the others hold all of its symbols.
    if given.names_everything() || !given.costs.is_empty() {
        let is_known = |symbol| lines[first..=last].iter().any(|row| row.text.contains(symbol));
        let is_like_them = |&index: &usize| {
            let text = &lines[index].text;
            lines[index].width() == width && text.chars().take(JUDGED_BYTES).all(is_known)
        };
        let above = (0..first).rev().take_while(is_like_them);
        for index in above.chain((last + 1..lines.len()).take_while(is_like_them)) {
            roles[index] = LineRole::Row;
        }
    }
}

/// A first line with digits and hardly a wall is a header, whatever letters it has: `5x10`, or
/// `5x10* o12`. To tell it from a row such as `2..3`, it must give the size, or have three digits
/// where the rows have hardly any.
fn mark_lettered_header(lines: &[FileLine], roles: &mut [LineRole], given: &Overrides) {
    let Some(index) = roles.iter().position(|&role| role == LineRole::Row) else { return };
    let first = &lines[index];
    let digits = |line: &FileLine| line.text.bytes().filter(u8::is_ascii_digit).count();
    let is_wall = |c: char| is_wall_sign(c) || !c.is_ascii_digit() && given.names_as_wall(c);
    if first.text.len() > 40
        || is_numbers(first)
        || first.text.matches(is_wall).count() >= digits(first)
    {
        return;
    }
    let rows = with_role(lines, roles, LineRole::Row).skip(1);
    let Some(row) = middle(rows.clone()) else { return };
    let numbers: Vec<usize> = numbers_in(first).collect();
    let has_height = numbers.contains(&rows.clone().count());
    let has_width = numbers.contains(&row.width()) || numbers.contains(&row.words().count());
    let is_shaped_otherwise = first.width() != row.width()
        && (first.words().count() == 1 || first.words().count() != row.words().count());
    let is_header = match rows.map(digits).sum() {
        0..=2_usize if given.costs.is_empty() => {
            digits(first) > 2 || is_shaped_otherwise && has_height
        }
        _ => is_shaped_otherwise && has_height && has_width && numbers.len() > 1,
    };
    if is_header {
        roles[index] = LineRole::Header;
    }
}

/// Each run of digits. One too large for `usize` becomes `usize::MAX`, which is past every limit
/// too.
pub fn numbers_in(line: &FileLine) -> impl Iterator<Item = usize> {
    let runs = line.text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.map(|run| run.parse().unwrap_or(usize::MAX))
}

/// Lines of numbers above the rows are a header, and so are those below them. But if the rows are
/// digits too, a header must be above them and look different.
fn mark_header(lines: &[FileLine], roles: &mut [LineRole], given: &Overrides) {
    let Some(row) = middle(with_role(lines, roles, LineRole::Row)) else { return };
    let symbols = || row.words().flat_map(str::chars);
    let rows_are_digits = 2 * symbols().filter(char::is_ascii_digit).count() >= symbols().count();
    // Where digits are costs, `1,3,1` below `1,inf,1` is a row, even with an empty cell.
    let is_row_of_costs = |line: &FileLine| {
        let has_same_delimiter =
            [',', ';', '\t'].iter().any(|&d| line.text.contains(d) && row.text.contains(d));
        let (words, has_one_word) = (line.words().count(), row.words().count() == 1);
        line.words().flat_map(str::chars).all(|digit| given.names_as_cell(digit))
            && (words == row.words().count() || words > 2 && has_same_delimiter)
            && (!has_one_word || line.width() == row.width())
    };
    let mut mark_until_a_row = |index: usize| {
        let line = &lines[index];
        if roles[index] == LineRole::Row
            && is_numbers(line)
            && !is_row_of_costs(line)
            && (!rows_are_digits || differs_from_row(line, row))
        {
            roles[index] = LineRole::Header;
        }
        roles[index] != LineRole::Row
    };
    (0..lines.len()).all(&mut mark_until_a_row);
    if !rows_are_digits {
        (0..lines.len()).rev().all(mark_until_a_row);
    }
}

/// Whether a line of numbers is a header although the rows are digits too. It must be too short
/// for a row (`12` above `10101`), or be two numbers above an unspaced row (`3 4` above `101`).
fn differs_from_row(numbers: &FileLine, row: &FileLine) -> bool {
    let words = numbers.words().count();
    let has_larger_digit = numbers.text.contains(|digit| matches!(digit, '2'..='9'));
    let is_shorter = numbers.text.trim().chars().count() < row.text.trim().chars().count();
    let has_as_many_cells = words > 2 && words == row.words().count();
    is_shorter && !has_as_many_cells && (words <= 2 || has_larger_digit)
        || words == 2 && row.words().count() == 1 && has_larger_digit
}

fn middle<T>(mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
    items.nth(items.clone().count() / 2)
}

/// Refuses numbers that describe a maze without drawing it, and could pass for a grid of digits.
pub fn refuse_lists(rows: &[FileLine], given: &Overrides) -> Result<(), ParseError> {
    let numbers = |row: &FileLine| -> Option<Vec<u32>> {
        let words = row.words().take(64).map(|word| word.trim_matches(['(', ')']));
        words.map(|word| word.parse().ok()).collect()
    };
    let rows = rows.iter().filter(|row| !row.is_blank()).take(24);
    let Some(table) = rows.clone().map(numbers).collect::<Option<Vec<_>>>() else { return Ok(()) };
    let Some(top) = rows.clone().next() else { return Ok(()) };
    let kind = if top.text.contains('(') || is_list(&table, given) {
        "a list of nodes, or of each cell's walls"
    } else if are_wall_codes(&table) {
        "a table of numbers that each give one cell's walls"
    } else {
        return Ok(());
    };
    let hint = "draw the maze with a symbol for each cell, such as `#` for wall and `.` for floor";
    Err(ParseError::new(format!("this is {kind}, not a grid"), hint).at(top.beginning()))
}

/// Whether each line begins with a position or an edge of its own (`2 3 1 0 1 0`), or with its own
/// number. A grid of `0`, `1` and two markers has at most six different beginnings.
fn is_list(table: &[Vec<u32>], given: &Overrides) -> bool {
    let beginnings: Option<HashSet<&[u32]>> = table.iter().map(|row| row.get(..2)).collect();
    // A list has numbers from 2 to 9. Without them, `11 1` may be a wall of ones with a gap.
    let large = table.iter().flatten().filter(|number| (2..=9).contains(*number)).count();
    if table.len() < 7 || large < 3 || beginnings.is_none_or(|all| all.len() < table.len()) {
        return false;
    }
    let has_four_walls = |row: &Vec<u32>| row.len() == 6 && row[2..].iter().all(|&wall| wall <= 1);
    let counts_up = table.windows(2).all(|pair| pair[1][0].checked_sub(pair[0][0]) == Some(1));
    table.iter().all(has_four_walls)
        || given.costs.is_empty() && (counts_up || table.iter().all(|row| row.len() <= 3))
}

/// Whether four bits of each number are a cell's sides, so that neighbours agree on the wall
/// between them: one bit of each cell is another bit of the next, both across and down.
fn are_wall_codes(table: &[Vec<u32>]) -> bool {
    let across: Vec<_> = table.iter().flat_map(|row| row.iter().zip(row.iter().skip(1))).collect();
    let down: Vec<_> = table.windows(2).flat_map(|rows| rows[0].iter().zip(&rows[1])).collect();
    let agree = |pairs: &[(&u32, &u32)]| {
        let mut bits = [1, 2, 4, 8].into_iter().flat_map(|a| [1, 2, 4, 8].map(|b| (a, b)));
        bits.any(|(own, next)| {
            let walls = pairs.iter().filter(|pair| pair.0 & own > 0).count();
            own != next
                && (3..pairs.len().saturating_sub(2)).contains(&walls)
                && pairs.iter().all(|pair| (pair.0 & own > 0) == (pair.1 & next > 0))
        })
    };
    agree(&across) && agree(&down)
}
