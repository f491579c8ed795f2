//! Judging a built-in lab: the last maze printed with a mark must be the handout's, cell for cell.
//!
//! A maze is recognised by its walls, so prompts, echoes and other text need no rules of their own.

use std::collections::VecDeque;

use super::answer::{Judgement, OutputEnd, Printed, Problem, ProgramOutput};
use crate::grade::case::Case;
use crate::grade::printed::{PrintedMaze, Row, Symbol, distances_along};
use crate::grade::run::output::without_colours;
use crate::grid::{Cell, Position};
use crate::lab::{Lab, Mistake};

/// Fewer rows than this, of some other maze, are taken for decoration.
const MIN_OTHER_ROWS: usize = 3;
const MAX_OTHER_ROWS: usize = 64;
/// No maze that a program prints by mistake is wider, and endless output must not be kept.
const WIDEST_OTHER_ROW: usize = 1000;
const EDGES: [&str; 4] = ["first row", "last row", "first column", "last column"];

pub fn judge<'a>(case: &'a Case, output: ProgramOutput) -> Judgement<'a> {
    let printed = match find(output.stdout, output.end, case) {
        Printed::OtherMaze(other) if output.is_complete() => {
            as_cropped(&other, case).unwrap_or(Printed::OtherMaze(other))
        }
        printed => printed,
    };
    let mut judgement = Judgement::new(case, printed);
    judgement.problem = match &judgement.printed {
        Printed::Nothing => Some(Problem::NoMaze),
        Printed::Unmarked => Some(Problem::NoMarks),
        Printed::OtherMaze(_) => Some(Problem::OtherMaze),
        Printed::Answer(maze) if case.differences(maze).next().is_none() => None,
        _ if judgement.route.as_ref() == Some(&case.route) => Some(Problem::WrongPrintout),
        _ => Some(Problem::OtherCells),
    };
    judgement.right_parts = usize::from(judgement.has_right_route());
    judgement.is_well_marked =
        matches!(&judgement.printed, Printed::Answer(maze) if is_well_marked(maze, case));
    judgement
}

/// It differs from the right answer only in which floor cells have a mark, and its marks are one
/// trail from the start to the goal.
fn is_well_marked(printed: &PrintedMaze, case: &Case) -> bool {
    let is_plain = |symbol| matches!(symbol, Symbol::Floor | Symbol::Mark);
    let is_on_the_way =
        |at: Position| !case.is_an_end(at) && is_plain(printed[at]) && is_plain(case.expected[at]);
    let is_on_trail = |at: Position| printed[at].is_mark() || at == case.goal();
    let reached = distances_along(case.start(), is_on_trail);
    case.maze.size().positions().all(|at| !is_on_trail(at) || reached.contains_key(&at))
        && case.differences(printed).all(is_on_the_way)
}

fn find(output: &[u8], end: OutputEnd, case: &Case) -> Printed {
    let mut scanner = MazeScanner {
        case,
        has_row_without_wall: case.has_row_without_wall(),
        window: VecDeque::new(),
        block: VecDeque::new(),
        found: Printed::Nothing,
        has_found_marks: false,
    };
    // Room for a prompt and the whole maze with quotes and commas. The rest of a line is ignored.
    let longest_line = 4096 + 8 * case.text.len();
    let lines =
        output.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    for line in lines.flat_map(|line| line.split(|&byte| byte == b'\r')) {
        scanner.read_line(&line[..line.len().min(longest_line)]);
    }
    if end != OutputEnd::CutOff || !scanner.has_found_marks {
        scanner.close_block();
    }
    scanner.found
}

/// Reads the output line by line, and keeps the last maze seen.
struct MazeScanner<'a> {
    case: &'a Case,
    /// Some row of the maze has no wall, so a line needs none to be a row.
    has_row_without_wall: bool,
    /// The latest rows of the maze's own width.
    window: VecDeque<Row>,
    /// The latest adjoining rows of any width.
    block: VecDeque<Row>,
    found: Printed,
    has_found_marks: bool,
}

impl MazeScanner<'_> {
    fn read_line(&mut self, line: &[u8]) {
        let lab = &*self.case.lab;
        let has_wall = line.iter().any(|&byte| Symbol::read(lab, byte.into()) == Symbol::Wall);
        if !has_wall && !self.has_row_without_wall {
            if !line.trim_ascii().is_empty() {
                self.close_block();
            }
            return;
        }
        let line = without_colours(line);
        match row_of_any_width(lab, &line) {
            Some(row) => self.add_to_block(row),
            None => self.close_block(),
        }
        let size = self.case.maze.size();
        let cells = match lab.symbols.separator {
            Some(_) => separated_cells(lab, size.columns, &line),
            None => unseparated_row(lab, size.columns, &line).unwrap_or_default(),
        };
        for row in cells.chunks_exact(size.columns) {
            if self.window.len() == size.rows {
                self.window.pop_front();
            }
            self.window.push_back(row.to_vec());
            if self.window.len() == size.rows {
                self.check_window();
            }
        }
    }

    fn check_window(&mut self) {
        let window = &self.window;
        let is_as_given = self.has_the_walls(|at| window[at.row][at.column]);
        let is_transposed = !is_as_given
            && self.case.lab.mistakes.contains(&Mistake::Transposed)
            && self.has_the_walls(|at| window[at.column][at.row]);
        // If a maze is printed several times without its first row, the last row of one copy
        // stands where the first row of the next should be.
        let lacks_a_wall = |row: &Row| {
            let mut cells = row.iter().zip(&self.case.expected.rows[0]);
            cells.any(|(&found, &right)| right == Symbol::Wall && found != Symbol::Wall)
        };
        let repeats_last_row =
            window.front() == window.back() && window.front().is_some_and(lacks_a_wall);
        if !is_as_given && !is_transposed || repeats_last_row {
            return;
        }
        self.block.clear();
        let printed = PrintedMaze { rows: self.window.iter().cloned().collect() };
        // With a wall written over, the last row may really be the first of the next maze.
        let walls = printed.rows.iter().flatten().filter(|&&symbol| symbol == Symbol::Wall);
        if walls.count() == self.case.walls() {
            self.window.clear();
        }
        let is_marked = printed.contains(Symbol::is_mark);
        if is_marked || !self.has_found_marks && printed.contains(Symbol::is_written_over) {
            self.has_found_marks |= is_marked;
            self.found = if is_as_given {
                Printed::Answer(printed)
            } else {
                Printed::Transposed(printed.transposed())
            };
        } else if self.found == Printed::Nothing {
            self.found = Printed::Unmarked;
        }
    }

    /// A wrong program may write over a wall, though not over most of them.
    fn has_the_walls(&self, symbol_at: impl Fn(Position) -> Symbol) -> bool {
        let maze = &self.case.maze;
        let (mut kept, mut overwritten) = (0, 0);
        for position in maze.size().positions() {
            match (maze[position] == Cell::Wall, symbol_at(position)) {
                (true, Symbol::Wall) => kept += 1,
                (true, symbol) if symbol.is_written_over() => overwritten += 1,
                (true, _) | (false, Symbol::Wall) => return false,
                (false, _) => {}
            }
        }
        2 * overwritten <= kept
    }

    fn add_to_block(&mut self, row: Row) {
        // Where floor is a space, rows lose their trailing cells, and so differ in width.
        if self.case.lab.symbols.floor != ' '
            && self.block.back().is_some_and(|last| last.len() != row.len())
        {
            self.close_block();
        }
        if self.block.len() == MAX_OTHER_ROWS.max(self.case.maze.size().rows) {
            self.block.pop_front();
        }
        self.block.push_back(row);
    }

    fn close_block(&mut self) {
        let printed = PrintedMaze { rows: std::mem::take(&mut self.block).into() };
        if printed.rows.len() >= MIN_OTHER_ROWS
            && printed.contains(Symbol::is_mark)
            && !self.is_decoration(&printed)
        {
            self.found = Printed::OtherMaze(printed);
            self.has_found_marks = true;
        }
    }

    /// A banner may be drawn with the same symbols as a maze, such as `#` and dots.
    fn is_decoration(&self, block: &PrintedMaze) -> bool {
        let (size, given) = (block.size(), self.case.maze.size());
        let is_about_as_wide = size.columns.abs_diff(given.columns) <= 1;
        let follows_right_answer = matches!(&self.found, Printed::Answer(answer)
            if self.case.differences(answer).next().is_none());
        if self.case.lab.symbols.wall.is_alphanumeric() {
            return false;
        } else if follows_right_answer {
            return true;
        } else if is_about_as_wide && size.rows + 2 >= given.rows {
            return false;
        }
        // A maze has a wall all round it, but for an exit, and some walls inside.
        let gaps =
            size.positions().filter(|&at| size.is_on_border(at) && block[at] != Symbol::Wall);
        let is_inner_wall = |at| !size.is_on_border(at) && block[at] == Symbol::Wall;
        let follows_an_answer =
            self.has_found_marks && !matches!(self.found, Printed::OtherMaze(_));
        follows_an_answer
            || !(1..=2).contains(&gaps.count())
            || !size.positions().any(is_inner_wall)
    }
}

/// The line as a row, if it is plainly one of some maze.
fn row_of_any_width(lab: &Lab, line: &str) -> Option<Row> {
    // A prompt may stand before the first row.
    let after_prompt = line.rsplit([':', '?']).next().filter(|_| lab.symbols.separator.is_some());
    let row: Row = symbols(lab, after_prompt.unwrap_or(line)).take(WIDEST_OTHER_ROW).collect();
    let is_row =
        row.len() >= 3 && row.contains(&Symbol::Wall) && row.iter().all(|symbol| symbol.is_known());
    is_row.then_some(row)
}

/// Where a lab separates its cells, the spaces, commas and brackets round them don't count.
fn symbols(lab: &Lab, line: &str) -> impl Iterator<Item = Symbol> {
    let is_ignored = move |c: char| {
        lab.symbols.separator.is_some() && (c.is_whitespace() || ",;|'\"[](){}".contains(c))
    };
    line.trim_end().chars().filter(move |&c| !is_ignored(c)).map(move |c| Symbol::read(lab, c))
}

/// Whole rows: the longest run of cells, without the prompt before it or the message after.
fn separated_cells(lab: &Lab, columns: usize, line: &str) -> Row {
    let all: Row = symbols(lab, line).collect();
    if all.len() == columns && is_mostly_known(&all) {
        return all;
    }
    let runs = all.split(|symbol| !symbol.is_known());
    let cells = runs.max_by_key(|run| run.len()).unwrap_or_default();
    // The text beside the cells may begin or end with what looks like a cell, as "path" ends in an `h`.
    let extra = cells.len() % columns;
    match (all.starts_with(cells), all.ends_with(cells)) {
        (true, true) if extra > 0 => Vec::new(),
        (true, _) => cells[..cells.len() - extra].to_vec(),
        (false, _) => cells[extra..].to_vec(),
    }
}

fn unseparated_row(lab: &Lab, columns: usize, line: &str) -> Option<Row> {
    let mut row: Row = symbols(lab, line).collect();
    let is_spaced = row.iter().skip(1).step_by(2).all(|&symbol| symbol == Symbol::Floor);
    if is_spaced && row.len() == 2 * columns - 1 {
        row = row.into_iter().step_by(2).collect();
    }
    // A longer line is a row with an indent or a prompt before it or a message after, or is no row.
    if let Some(extra @ 1..) = row.len().checked_sub(columns) {
        let is_text = |symbols: &[Symbol]| !symbols.iter().all(|symbol| symbol.is_known());
        let (before, after) = (&row[..extra], &row[columns..]);
        if is_text(after) && !is_text(&row[..columns]) {
            row.truncate(columns);
        } else if is_text(before) || before.iter().all(|&symbol| symbol == Symbol::Floor) {
            row.drain(..extra);
        } else {
            return None;
        }
    }
    let is_row = row.is_empty() || is_mostly_known(&row);
    row.resize(columns, Symbol::Floor);
    is_row.then_some(row)
}

fn is_mostly_known(row: &[Symbol]) -> bool {
    // The two outer walls may be all that is known of a row full of some other mark.
    let is_walled = row.first() == Some(&Symbol::Wall) && row.last() == Some(&Symbol::Wall);
    is_walled || 2 * row.iter().filter(|symbol| symbol.is_known()).count() > row.len()
}

/// `None` unless the printed walls are exactly those of the maze, without some of its edges.
fn as_cropped(printed: &PrintedMaze, case: &Case) -> Option<Printed> {
    // Each bit of the number says whether one of `EDGES` is missing.
    let mut choices: Vec<usize> = (1..16).collect();
    choices.sort_by_key(|bits| bits.count_ones());
    let edges = |bits: usize| [0, 1, 2, 3].map(|at| bits >> at & 1);
    choices.into_iter().find_map(|bits| without_edges(edges(bits), printed, case))
}

fn without_edges(edges: [usize; 4], printed: &PrintedMaze, case: &Case) -> Option<Printed> {
    let ([top, bottom, left, right], size) = (edges, case.maze.size());
    let (rows, columns) = (top..size.rows - bottom, left..size.columns - right);
    // The maze may be printed several times with no gap. The last one counts.
    let earlier_rows = printed.rows.len().checked_sub(rows.len())?;
    if (1..3).contains(&earlier_rows) || printed.size().columns > columns.len() {
        return None;
    }
    let restored = PrintedMaze::from_fn(size, |at| {
        if rows.contains(&at.row) && columns.contains(&at.column) {
            printed[Position { row: earlier_rows + at.row - top, column: at.column - left }]
        } else {
            case.expected[at]
        }
    });
    let has_the_walls =
        size.positions().all(|at| (restored[at] == Symbol::Wall) == (case.maze[at] == Cell::Wall));
    let missing = EDGES.into_iter().zip(edges).filter(|&(_, is_missing)| is_missing == 1);
    let missing = missing.map(|(name, _)| name).collect();
    has_the_walls.then(|| Printed::Cropped { as_printed: printed.clone(), restored, missing })
}
