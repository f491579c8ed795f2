//! A maze with its route marked, as the answer for a lab file: finding it, and checking it.
//!
//! The maze may be printed in any symbols and spacing. It is known by its walls: some symbol stands
//! wherever the maze has a wall, and nowhere else.

use std::collections::HashMap;

use super::answer::{Answer, LastAnswer, MarkedMaze, Problem};
use super::text::lines_from_last;
use crate::grade::case::Case;
use crate::grade::printed::{distances_along, route_through, swapped};
use crate::grid::{Cell, Direction, Position, Size};
use crate::lab::{Marks, Rule};
use crate::support::text::quoted;

/// A program may use a few symbols for floor, such as one for the dead ends that it tried.
const MOST_SYMBOLS: usize = 3;
/// The answer is sought only this near the end of the output.
const MOST_LINES: usize = 20_000;
/// Room for an indent, a border or the rows' numbers.
const MOST_INDENT: usize = 12;
const WIDEST_CELL: usize = 4;

pub fn find(output: &str, marks: &Marks, case: &Case) -> Option<LastAnswer> {
    let side = case.maze.size().longer_side();
    // Python's `print(grid)` and Java's `deepToString` put all the rows on one line.
    let output = &output.replace("], [", "],\n[");
    let lines = lines_from_last(output).take(MOST_LINES + 2 * side);
    let mut lines: Vec<SplitLine> =
        lines.map(|line| SplitLine::new(line.text, line.end, side)).collect();
    lines.reverse();
    let all: Vec<&SplitLine> = lines.iter().collect();
    let not_blank: Vec<&SplitLine> =
        lines.iter().filter(|line| !line.characters.is_empty()).collect();

    let search = MarksSearch { case, marks, is_transposed: false };
    // A blank line is a row only if the maze has a row without a wall.
    let with_blank_rows = case.has_row_without_wall().then(|| search.last_in(&all)).flatten();
    match better_of(search.last_in(&not_blank), with_blank_rows) {
        Some(found) if is_marked(&found) => Some(found),
        unmarked => MarksSearch { is_transposed: true, ..search }
            .last_in(&not_blank)
            .filter(is_marked)
            .or(unmarked),
    }
}

fn is_marked(found: &LastAnswer) -> bool {
    let has_marks = |it: &Answer| matches!(it, Answer::Marks(maze) if !maze.marks.is_empty());
    found.readings.iter().any(has_marks)
}

fn better_of(one: Option<LastAnswer>, other: Option<LastAnswer>) -> Option<LastAnswer> {
    match (one, other) {
        (Some(mut one), Some(other)) if is_marked(&one) == is_marked(&other) => {
            one.readings.extend(other.readings);
            Some(one)
        }
        (one, other) => one.into_iter().chain(other).max_by_key(is_marked),
    }
}

/// The symbols seen so far on the maze's walls and on its floor, marks aside.
#[derive(Clone, Default)]
struct SymbolsSeen {
    walls: Vec<char>,
    floors: Vec<char>,
}

impl SymbolsSeen {
    /// Gives `None` if the symbol can't stand on such a cell.
    fn add(&mut self, symbol: char, cell: Cell) -> Option<()> {
        let (own, other) = match cell {
            Cell::Wall if symbol == ' ' => return None,
            Cell::Wall => (&mut self.walls, &self.floors),
            Cell::Open | Cell::Goal => (&mut self.floors, &self.walls),
        };
        if !own.contains(&symbol) {
            own.push(symbol);
        }
        let fits = !other.contains(&symbol) && own.len() <= MOST_SYMBOLS;
        // Walls may be drawn with several lines, as in `+-|`, but several letters are just text.
        let is_text = self.walls.len() > 1 && self.walls.iter().any(char::is_ascii_alphanumeric);
        (fits && !is_text).then_some(())
    }
}

#[derive(Clone, Copy)]
struct MarksSearch<'a> {
    case: &'a Case,
    marks: &'a Marks,
    is_transposed: bool,
}

impl MarksSearch<'_> {
    fn printed_size(&self) -> Size {
        let size = self.case.maze.size();
        if self.is_transposed { size.transposed() } else { size }
    }

    /// From a cell of the maze to where it is printed, or back.
    fn turned(&self, at: Position) -> Position {
        if self.is_transposed { swapped(at) } else { at }
    }

    /// The last maze with the lab's mark, or else with another mark, or else with none.
    fn last_in(&self, lines: &[&SplitLine]) -> Option<LastAnswer> {
        let rows = self.printed_size().rows;
        let has_labs_mark = |answer: &Answer| match answer {
            Answer::Marks(maze) => !maze.marks.is_empty() && maze.other_mark.is_none(),
            _ => false,
        };
        let mut second_best: Option<LastAnswer> = None;
        let mut windows = lines.windows(rows).rev();
        while let Some(window) = windows.next() {
            let Some(mut found) = self.found_in(window) else { continue };
            if found.readings.iter().any(has_labs_mark) {
                // A tiny maze may also seem to fit a line or two lower than it stands.
                let overlapping = windows.take(rows - 1).filter_map(|window| self.found_in(window));
                found.readings.extend(overlapping.flat_map(|other| other.readings));
                return Some(found);
            }
            if second_best.as_ref().is_none_or(|later| !is_marked(later) && is_marked(&found)) {
                second_best = Some(found);
            }
        }
        second_best
    }

    fn found_in(&self, window: &[&SplitLine]) -> Option<LastAnswer> {
        let last = window.last()?;
        let spacings = Spacing::all(last, self.printed_size().columns);
        let mut mazes = Vec::from_iter(spacings.filter_map(|it| self.read(window, it)).flatten());
        mazes.sort_by_key(|maze| maze.marks.is_empty());
        mazes.dedup();
        LastAnswer::new(mazes.into_iter().map(Answer::Marks).collect(), last.end, false)
    }

    fn read(&self, window: &[&SplitLine], spacing: Spacing) -> Option<Vec<MarkedMaze>> {
        let Size { rows, columns } = self.printed_size();
        let mut seen = SymbolsSeen::default();
        for (row, line) in window.iter().enumerate().skip(1) {
            // A message may follow the last row.
            if row + 1 < rows && !spacing.ends_after(line, columns) {
                return None;
            }
            self.check_row(line, row, spacing, &mut seen)?;
        }
        // A prompt may stand before the first row, and its letters may pass for floor.
        let fits =
            |first: &Spacing| self.check_row(window[0], 0, *first, &mut seen.clone()).is_some();
        let indents = [spacing.indent].into_iter().chain(0..spacing.items(window[0]).len());
        let leftmost = indents.map(|indent| Spacing { indent, ..spacing }).find(fits);
        let firsts =
            leftmost.into_iter().chain(spacing.at_the_end(window[0], columns).filter(fits));
        let with_first = |first: Spacing| {
            self.marked_maze(&seen, |at| {
                let Position { row, column } = self.turned(at);
                if row == 0 { first } else { spacing }.symbol(window[row], column)
            })
        };
        Some(firsts.filter_map(with_first).collect())
    }

    fn check_row(
        &self,
        line: &SplitLine,
        row: usize,
        spacing: Spacing,
        seen: &mut SymbolsSeen,
    ) -> Option<()> {
        for column in 0..self.printed_size().columns {
            let at = self.turned(Position { row, column });
            let symbol = spacing.symbol(line, column);
            if !self.case.is_an_end(at) && !self.is_mark(symbol) {
                seen.add(symbol, self.case.maze[at])?;
            }
        }
        Some(())
    }

    /// A mark may be in the other case, unless the maze itself uses that letter.
    fn is_mark(&self, symbol: char) -> bool {
        let form = &self.case.lab.maze;
        let is_the_mazes = || [&form.wall, &form.floor].iter().any(|own| own.chars().eq([symbol]));
        let is_other_case = |mark: &char| mark.eq_ignore_ascii_case(&symbol) && !is_the_mazes();
        self.marks.route.iter().any(|mark| *mark == symbol || is_other_case(mark))
    }

    fn marked_maze(
        &self,
        seen: &SymbolsSeen,
        symbol_at: impl Fn(Position) -> char,
    ) -> Option<MarkedMaze> {
        let (case, size) = (self.case, self.case.maze.size());
        // Of several goals, the mark is wanted on one that the route leads to.
        let is_led_to = |goal: &&Position| {
            let mut beside = Direction::ALL.iter().map(|&way| goal.toward(way));
            beside.any(|at| case.maze[at] == Cell::Open && self.is_mark(symbol_at(at)))
        };
        let mut on_goals = case.maze.goals().iter().filter(is_led_to).map(|&goal| symbol_at(goal));
        let on_goal =
            on_goals.find(|&it| Some(it) == self.marks.goal).unwrap_or(symbol_at(case.goal()));
        let marked_with = |is_mark: &dyn Fn(char) -> bool, other_mark| MarkedMaze {
            marks: route_through(&case.maze, size.positions().filter(|&at| is_mark(symbol_at(at)))),
            on_start: symbol_at(case.start()),
            on_goal,
            other_mark,
            is_transposed: self.is_transposed,
        };
        let maze = marked_with(&|symbol| self.is_mark(symbol), None);
        // A wrong route may cross a wall or two, but lines of `*` are no maze.
        if 2 * maze.marks.iter().filter(|&&at| case.maze[at] == Cell::Wall).count() > case.walls() {
            return None;
        } else if !maze.marks.is_empty() || seen.floors.len() < 2 {
            return Some(maze);
        }
        // One of the symbols that we took for floor may be the program's own mark.
        let may_be_a_mark =
            |&it: &char| it.is_ascii_graphic() && !case.lab.maze.floor.chars().eq([it]);
        let others = seen.floors.iter().copied().filter(may_be_a_mark);
        let others = others.map(|mark| marked_with(&|symbol| symbol == mark, Some(mark)));
        let routes = others.filter(|other| joins_the_ends(other, case));
        Some(routes.min_by_key(|other| other.marks.len()).unwrap_or(maze))
    }
}

/// One line of output, split in two ways.
struct SplitLine {
    characters: Vec<char>,
    /// One character for each word, as in `[-1, 0, '*']`.
    words: Vec<char>,
    /// Where it ends in the output.
    end: usize,
}

impl SplitLine {
    /// It keeps as much as a prompt and a row of that many cells could take.
    fn new(text: &str, end: usize, cells: usize) -> Self {
        let text = &text[..text.floor_char_boundary(1000 + 2 * WIDEST_CELL * cells)];
        // U+FE0F takes no room: it only makes the character before it an emoji.
        let text = text.trim_end().replace('\u{fe0f}', "");
        let words = text.split(|c: char| c.is_whitespace() || ",;|'\"[](){}".contains(c));
        let words = words.filter(|word| !word.is_empty()).map(as_one_character).collect();
        SplitLine { characters: text.chars().collect(), words, end }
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
struct Spacing {
    by_words: bool,
    cell_width: usize,
    indent: usize,
}

impl Spacing {
    /// Those that may fit a maze of which this is a row.
    fn all(row: &SplitLine, columns: usize) -> impl Iterator<Item = Spacing> {
        // It may stand to the right of another maze, as in `before -> after`.
        let at_the_right = (1..=2).filter_map(move |cell_width| {
            let spacing = Spacing { by_words: false, cell_width, indent: 0 };
            spacing.at_the_end(row, columns).filter(|it| it.indent > columns)
        });
        let with = |by_words, cell_width, most| {
            (0..=most).map(move |indent| Spacing { by_words, cell_width, indent })
        };
        (1..=WIDEST_CELL)
            .flat_map(move |width| with(false, width, MOST_INDENT))
            .chain(with(true, 1, 2))
            .chain(at_the_right)
    }

    /// The same, indented so that that many cells end the line.
    fn at_the_end(self, line: &SplitLine, cells: usize) -> Option<Spacing> {
        let length = self.items(line).len() + self.cell_width - 1;
        Some(Spacing { indent: length.checked_sub(cells * self.cell_width)?, ..self })
    }

    /// Whether that many cells are followed only by a border, or by a space and then some text.
    fn ends_after(self, line: &SplitLine, cells: usize) -> bool {
        let rest =
            self.items(line).get(self.indent + cells * self.cell_width..).unwrap_or_default();
        let has_word = || rest.windows(3).any(|three| three.iter().all(char::is_ascii_lowercase));
        rest.len() <= 2 * self.cell_width + 2 || rest[..2].contains(&' ') && has_word()
    }

    fn symbol(self, line: &SplitLine, column: usize) -> char {
        let from_the_cell = self.items(line).iter().skip(self.indent + column * self.cell_width);
        from_the_cell.take(self.cell_width).copied().find(|it| !it.is_whitespace()).unwrap_or(' ')
    }

    fn items(self, line: &SplitLine) -> &[char] {
        if self.by_words { &line.words } else { &line.characters }
    }
}

pub fn check(printed: &MarkedMaze, wanted: &Marks, case: &Case) -> Result<(), Problem> {
    if printed.is_transposed {
        return Err(Problem::Transposed);
    }
    check_route(printed, wanted, case)?;
    check_symbols(printed, wanted)
}

/// Whether the marks would be right if the route were.
pub fn is_well_marked(printed: &MarkedMaze, wanted: &Marks, case: &Case) -> bool {
    let is_a_trail = match check_route(printed, wanted, case) {
        Ok(()) | Err(Problem::NotShortest { .. }) => true,
        Err(Problem::OtherRoute) => {
            let joined = distances(printed, case);
            printed.marks.iter().all(|mark| joined.contains_key(mark))
        }
        Err(_) => false,
    };
    is_a_trail && !printed.is_transposed && check_symbols(printed, wanted).is_ok()
}

fn check_symbols(printed: &MarkedMaze, wanted: &Marks) -> Result<(), Problem> {
    let missing = |wanted: Option<char>, found: char| {
        wanted.filter(|wanted| !wanted.eq_ignore_ascii_case(&found))
    };
    if let Some(found) = printed.other_mark {
        Err(Problem::OtherMark { found, wanted: quoted(&String::from_iter(&wanted.route)) })
    } else if let Some(wanted) = missing(wanted.start, printed.on_start) {
        Err(Problem::StartMark { found: printed.on_start, wanted })
    } else if let Some(wanted) = missing(wanted.goal, printed.on_goal) {
        Err(Problem::GoalMark { found: printed.on_goal, wanted })
    } else {
        Ok(())
    }
}

pub fn joins_the_ends(printed: &MarkedMaze, case: &Case) -> bool {
    distances(printed, case).keys().any(|&at| case.is_a_goal(at))
}

fn check_route(printed: &MarkedMaze, wanted: &Marks, case: &Case) -> Result<(), Problem> {
    let marks = &printed.marks;
    if let Some(&wall) = marks.iter().find(|&&at| case.maze[at] == Cell::Wall) {
        return Err(Problem::ThroughWall(wall));
    }
    let distances = distances(printed, case);
    let apart = marks.iter().find(|mark| !distances.contains_key(mark));
    if !distances.keys().any(|&at| case.is_a_goal(at)) {
        let farthest = distances.iter().max_by_key(|&(position, distance)| (distance, position));
        return Err(match (apart, farthest) {
            (Some(&apart), _) => Problem::LooseMark(apart),
            (None, Some((&end, _))) if !marks.is_empty() => {
                Problem::StopsShort { end, goal: case.goal() }
            }
            (None, _) => Problem::NoMarks,
        });
    }
    if let Rule::Strategy(_) = case.lab.rule {
        return if *marks == case.route { Ok(()) } else { Err(Problem::OtherRoute) };
    }
    let joined_sides = |at: Position| {
        Direction::ALL.iter().filter(|&&side| distances.contains_key(&at.toward(side))).count()
    };
    let is_a_tip = |&&at: &&Position| joined_sides(at) < 2 && !wanted.allows_dead_ends;
    if let Some(&loose) = apart.or_else(|| marks.iter().find(is_a_tip)) {
        return Err(Problem::LooseMark(loose));
    }
    let (steps, shortest) = (marks.len() + 1, case.moves.len().max(1));
    match case.lab.rule {
        Rule::Shortest if steps > shortest => Err(Problem::NotShortest { steps, shortest }),
        _ => Ok(()),
    }
}

fn distances(printed: &MarkedMaze, case: &Case) -> HashMap<Position, usize> {
    distances_along(case.start(), |at| printed.marks.contains(&at) || case.is_a_goal(at))
}
