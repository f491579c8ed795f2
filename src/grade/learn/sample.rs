//! The ways to read a sample maze: its grid, its wall, its ends, and the numbers around it.
//!
//! Many files don't say which symbol is the wall or where the ends are; only their program knows.
//! So every reading that fits the text is kept, and the solution decides between them.

use std::cmp::Reverse;
use std::ops::Range;

use super::form;
use crate::formats::Overrides;
use crate::grid::{Cell, Direction, Maze, Position, Size};
use crate::lab::{MazeForm, Template};
use crate::strategies;

/// Every maze has this name in what the solution prints, so that it can be cut from a message.
pub const CASE_NAME: &str = "maze0.txt";
const SEPARATORS: [&str; 7] = ["", "  ", " ", ", ", ",", "\t", ";"];
const WALL_LIST: &str =
    "{rows} {columns}\n{start.row} {start.column}\n{goal.row} {goal.column}\n{walls}";
const USUAL_FLOORS: [&str; 2] = [" ", "."];
/// A sample may have no wall. Each floor is here with the wall that usually goes with it.
const WALLS_OF_FLOORS: [[&str; 2]; 3] = [["0", "1"], ["1", "0"], [".", "#"]];
/// Room for a frame and a few treasures, beside the wall, the floor and the ends.
const MOST_SYMBOLS: usize = 10;
/// With more gaps in the outer wall than this, no one of them is likely to be an end.
const MOST_GAPS: usize = 4;
/// The solution's output is judged under each reading, so a large sample gets fewer.
const MOST_READINGS: usize = 48;
/// A likely reading has at most this much more doubt than the likeliest.
const LIKELY_DOUBT: usize = 4;
const CELLS_FOR_READINGS: usize = 200_000;

pub struct SampleMaze {
    /// From the solution's folder, with `/`. For a file outside that folder, its bare name.
    pub(super) path: String,
    /// The file, less any other mazes that it holds.
    pub(super) text: String,
    /// The likeliest first. There is at least one, and each has a route.
    pub(super) readings: Vec<SampleReading>,
    /// It has none under its likeliest reading, which is therefore left out.
    pub(super) may_lack_a_route: bool,
}

pub(super) struct SampleReading {
    pub maze: Maze,
    /// Of a shortest route.
    pub steps: usize,
    /// It is nearly as likely as the likeliest.
    pub is_likely: bool,
    /// Each promises all that is true of the sample. They differ in what the numbers round the
    /// grid mean, and the likeliest is first. There is at least one.
    pub forms: Vec<MazeForm>,
}

#[derive(Debug, thiserror::Error)]
pub enum UnfitSample {
    #[error("a sample must be a grid with symbols for wall and for floor, and this one is not")]
    NotAGrid,
    #[error(
        "nothing in the sample tells a program where its start and goal are: no symbol of their \
         own, no numbers, no lone gap in a wall and no corner"
    )]
    EndsUnknown,
    #[error("as we read it, the sample has no route from its start to its goal")]
    NoRoute,
}

impl SampleMaze {
    pub(super) fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or(&self.path)
    }

    /// There is at least one likely reading.
    pub(super) fn likely_and_doubtful(&self) -> (&[SampleReading], &[SampleReading]) {
        self.readings.split_at(self.readings.partition_point(|it| it.is_likely))
    }

    /// What a solution may be given that adds to it, as in `"mazes/maze" + name + ".txt"`.
    pub(super) fn names(&self) -> Vec<String> {
        let stem = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
        let number = stem(self.name().trim_start_matches(|c: char| !c.is_ascii_digit()));
        let mut names = vec![self.name().to_owned(), stem(self.name()), stem(&self.path), number];
        names.retain(|name| *name != self.path && !name.is_empty());
        names
    }

    /// `known` is the maze as `run` reads it, if it can. Every reading of a grid agrees with
    /// `overrides`. Numbers among the solution's `arguments` may be the ends.
    pub fn new(
        path: String,
        text: &str,
        known: Option<&Maze>,
        overrides: &Overrides,
        arguments: &[String],
    ) -> Result<Self, UnfitSample> {
        let readings = Vec::from_iter([1, 0].into_iter().filter_map(|it| as_wall_list(text, it)));
        if !readings.is_empty() {
            let text = text.to_owned();
            return Ok(SampleMaze { path, text, readings, may_lack_a_route: false });
        }
        let lines: Vec<&str> = text.lines().collect();
        let chosen = overrides.lines.as_ref().map(|it| it.first - 1..it.last.min(lines.len()));
        let find =
            |known| SampleGrid::find(&lines, chosen.clone().unwrap_or(0..lines.len()), known);
        let grid = known.and_then(|_| find(known)).or_else(|| find(None));
        let grid = grid.ok_or(UnfitSample::NotAGrid)?;
        let around = grid.text_around(&lines);
        let line_end = if text.ends_with('\n') { "\n" } else { "" };

        let numbers = form::numbers_in(&format!("{around} {}", arguments.join(" ")));
        let mut guesses = Vec::new();
        for mut guess in grid.guesses(known, &numbers) {
            if grid.agrees(&guess, overrides) {
                let plain =
                    MazeForm { has_last_line_end: !line_end.is_empty(), ..grid.form(&guess) };
                let forms =
                    form::with_templates(&plain, &around, grid.size, guess.start, guess.goals[0]);
                guess.doubt += 2 * form::numbers_in(forms[0].template.text()).len();
                guesses.push((guess, forms));
            }
        }
        guesses.sort_by_key(|(guess, _)| guess.doubt);

        let heading = Direction::ALL.into_iter().find(|way| around.contains(way.compass_name()));
        let most = (CELLS_FOR_READINGS / grid.size.cells()).clamp(4, MOST_READINGS);
        let (mut readings, mut may_lack_a_route) = (Vec::<SampleReading>::new(), false);
        let mut least_doubt = None;
        for (guess, forms) in guesses.into_iter().take(4 * most) {
            let usual = forms[0].usual_heading(guess.start, grid.size);
            let start = guess.start.headed(heading.unwrap_or(usual));
            let cell_at = |at| if grid.is_wall(&guess, at) { Cell::Wall } else { Cell::Open };
            let Ok(maze) = Maze::from_fn(grid.size, start, guess.goals.clone(), cell_at) else {
                break;
            };
            let Ok(Some(steps)) = strategies::shortest(&maze) else {
                may_lack_a_route |= readings.is_empty();
                continue;
            };
            // No sample is made to be solved in a step or two, and any output may seem to do that.
            let is_telling = steps > 2 || readings.is_empty();
            if is_telling && readings.len() < most && readings.iter().all(|it| it.maze != maze) {
                let is_likely =
                    guess.doubt <= *least_doubt.get_or_insert(guess.doubt) + LIKELY_DOUBT;
                readings.push(SampleReading { maze, steps, is_likely, forms });
            }
        }
        let own_text = around.replace("{grid}", &lines[grid.lines.clone()].join("\n")) + line_end;
        let is_whole = own_text.split_whitespace().eq(text.split_whitespace());
        let text = if is_whole { text.to_owned() } else { own_text };
        match readings[..] {
            [] if may_lack_a_route => Err(UnfitSample::NoRoute),
            [] => Err(UnfitSample::EndsUnknown),
            _ => Ok(SampleMaze { path, text, readings, may_lack_a_route }),
        }
    }
}

/// A file that has two numbers on each line: the size, the start, the goal, and then each wall.
fn as_wall_list(text: &str, count_from: usize) -> Option<SampleReading> {
    let template = Template::fixed(WALL_LIST);
    let form = MazeForm { template, count_from, has_outer_wall: false, ..MazeForm::default() };
    let maze = form.read(&text.replace('\r', ""), &[])?;
    let steps = strategies::shortest(&maze).ok()??;
    let forms = vec![form::narrowest(form, maze.size())];
    Some(SampleReading { maze, steps, is_likely: true, forms })
}

/// A guess at which symbols are the wall and the floor, and where the ends are.
#[derive(Clone, Default)]
struct GridGuess<'a> {
    wall: &'a str,
    floor: &'a str,
    start: Position,
    goals: Vec<Position>,
    /// The likeliest guess has the least.
    doubt: usize,
}

/// Where an end may be, and the doubt that it adds to a guess as the start and as the goal.
struct EndGuess {
    cells: Vec<Position>,
    doubts: [usize; 2],
}

/// The rows of the sample's maze, split into cells.
struct SampleGrid<'a> {
    lines: Range<usize>,
    separator: &'static str,
    size: Size,
    rows: Vec<Vec<&'a str>>,
    /// Each with its count, the commonest first. There are at least two.
    symbols: Vec<(&'a str, usize)>,
}

impl<'a> SampleGrid<'a> {
    /// The grid that has the walls of `known`. Without that, it is the first of the largest grids.
    fn find(lines: &[&'a str], within: Range<usize>, known: Option<&Maze>) -> Option<Self> {
        let mut found = Vec::new();
        for separator in SEPARATORS {
            let rows = Vec::from_iter(lines.iter().map(|line| split(line, separator)));
            let grid = |first: usize, size| SampleGrid::new(&rows, first, size, separator);
            if let Some(maze) = known {
                let firsts = within.start..(within.end + 1).saturating_sub(maze.size().rows);
                found.extend(
                    firsts
                        .filter_map(|first| grid(first, maze.size()))
                        .find(|it| it.wall_of(maze).is_some()),
                );
                continue;
            }
            // A row may end in spaces that are floor, or have lost them. The first lines of a run may be a header.
            let columns = |at: usize| rows[at].len();
            let mut first = within.start;
            while first < within.end {
                let is_ragged = |at: usize| {
                    let is_known = |symbol: &&str| rows[first].contains(symbol);
                    lines[at].chars().count() == lines[first].chars().count()
                        || !lines[first].contains(|c: char| c.is_ascii_digit())
                            && 2 * rows[at].iter().copied().filter(is_known).count() > columns(at)
                };
                let fits = |&at: &usize| {
                    columns(at) == columns(first) || separator.is_empty() && is_ragged(at)
                };
                let end = (first..within.end).take_while(fits).last().unwrap_or(first) + 1;
                let width = (first..end).map(columns).max().unwrap_or(0);
                // A header or a remark of the same width is mostly symbols that no row has.
                let is_a_row = |&at: &usize| {
                    let mut others = (first..end).filter(|&other| other != at);
                    let shares = |other: usize| {
                        rows[at].iter().filter(|it| rows[other].contains(it)).count()
                    };
                    others.any(|other| 2 * shares(other) > columns(at))
                };
                if let (Some(top), Some(last)) =
                    ((first..end).find(is_a_row), (first..end).rfind(is_a_row))
                    && width.min(last + 1 - top) > 2
                {
                    found.extend(grid(top, Size { rows: last + 1 - top, columns: width }));
                }
                first = end;
            }
        }
        let symbols = |grid: &Self| grid.symbols.iter().filter(|it| it.1 > 0).count();
        found.into_iter().min_by_key(|it| (Reverse(it.size.rows), symbols(it), it.size.columns))
    }

    fn new(
        all_rows: &[Vec<&'a str>],
        first: usize,
        size: Size,
        separator: &'static str,
    ) -> Option<Self> {
        let lines = first..first + size.rows;
        let rows = all_rows[lines.clone()].to_vec();
        let mut symbols: Vec<(&str, usize)> = Vec::new();
        for at in size.positions() {
            let symbol = rows[at.row].get(at.column).copied().unwrap_or(" ");
            match symbols.iter_mut().find(|it| it.0 == symbol) {
                Some((_, count)) => *count += 1,
                None => symbols.push((symbol, 1)),
            }
            (rows[at.row].len() <= size.columns && symbols.len() <= MOST_SYMBOLS).then_some(())?;
        }
        symbols.sort_by_key(|&(symbol, count)| (Reverse(count), !USUAL_FLOORS.contains(&symbol)));
        if let [(floor, _)] = symbols[..] {
            symbols.push((WALLS_OF_FLOORS.iter().find(|it| it[0] == floor)?[1], 0));
        }
        Some(SampleGrid { lines, separator, size, rows, symbols })
    }

    fn symbol(&self, at: Position) -> &'a str {
        self.rows[at.row].get(at.column).copied().unwrap_or(" ")
    }

    /// The one symbol that stands on all the walls of this maze, and nowhere else.
    fn wall_of(&self, maze: &Maze) -> Option<&'a str> {
        let wall = self.symbol(self.size.positions().find(|&at| maze[at] == Cell::Wall)?);
        self.size
            .positions()
            .all(|at| (self.symbol(at) == wall) == (maze[at] == Cell::Wall))
            .then_some(wall)
    }

    /// The file, with `{grid}` for the rows. Of a file with several mazes, it keeps only this
    /// maze's header, and a first line that counted them becomes `1`.
    fn text_around(&self, lines: &[&str]) -> String {
        let is_a_row = |&at: &usize| {
            let cells = split(lines[at], self.separator);
            !self.lines.contains(&at)
                && cells.len() > 2
                && cells.iter().all(|cell| self.symbols.iter().any(|it| it.0 == *cell))
        };
        let rows = Vec::from_iter((0..lines.len()).filter(is_a_row));
        let others =
            Vec::from_iter(rows.chunk_by(|one, next| one + 1 == *next).filter(|run| run.len() > 2));
        let earlier = others.iter().flat_map(|run| run.last()).rfind(|&&at| at < self.lines.start);
        let mut before = lines[earlier.map_or(0, |at| at + 1)..self.lines.start].to_vec();
        let is_counted = !others.is_empty() && lines[0].trim() == (others.len() + 1).to_string();
        if earlier.is_some() {
            before.retain(|line| !line.trim().is_empty());
            before.splice(..0, is_counted.then_some("1"));
        } else if is_counted && !before.is_empty() {
            before[0] = "1";
        }
        let is_last = others.last().is_none_or(|run| run[0] < self.lines.start);
        let after = if is_last { &lines[self.lines.end..] } else { &[] };
        // After an empty line, only numbers belong to the maze. Words there are a remark.
        let mut after = after.split_inclusive(|line| line.trim().is_empty());
        let first = after.next().unwrap_or_default();
        let more = after.take_while(|lines| !lines.concat().contains(char::is_alphabetic));
        let all = [&before[..], &["{grid}"], first, &Vec::from_iter(more).concat()].concat();
        all.join("\n").trim_end().to_owned()
    }

    fn guesses(&self, known: Option<&Maze>, numbers: &[usize]) -> Vec<GridGuess<'a>> {
        let mut all = Vec::new();
        // A frame may have more cells than the walls inside it.
        let inner = || self.size.positions().filter(|&at| !self.size.is_on_border(at));
        let inside = |symbol: &str| inner().filter(|&at| self.symbol(at) == symbol).count();
        for &(floor, _) in &self.symbols[..2] {
            let others = self.symbols.iter().rev().filter(|it| it.0 != floor && it.1 != 1);
            let weight = |it: &&(&str, usize)| if is_a_line(it.0) { inside(it.0) } else { it.1 };
            let Some(&(wall, _)) = others.max_by_key(weight) else { continue };
            let usual =
                known.filter(|maze| maze.size() == self.size && self.wall_of(maze) == Some(wall));
            let is_framed_in_floor = self.size.border().all(|it| self.symbol(it.position) == floor);
            let is_inverted = is_framed_in_floor || USUAL_FLOORS.contains(&wall);
            let doubt = usize::from(usual.is_none()) + 2 * usize::from(is_inverted);
            let symbols = GridGuess { wall, floor, doubt, ..GridGuess::default() };
            all.extend(self.with_ends(&symbols, usual, numbers));
        }
        all
    }

    /// Other symbols are wall if they draw lines, as in `+-|`, and else floor with something on it.
    fn is_wall(&self, guess: &GridGuess, at: Position) -> bool {
        let symbol = self.symbol(at);
        let is_common = || self.symbols.iter().any(|it| it.0 == symbol && it.1 > 2);
        symbol == guess.wall || symbol != guess.floor && is_a_line(symbol) && is_common()
    }

    /// The guess with each pair of ends. A symbol that marks neither end makes it doubtful.
    fn with_ends(
        &self,
        guess: &GridGuess<'a>,
        usual: Option<&Maze>,
        numbers: &[usize],
    ) -> Vec<GridGuess<'a>> {
        let cells_with =
            |symbol| Vec::from_iter(self.size.positions().filter(|&at| self.symbol(at) == symbol));
        let marked =
            self.symbols.iter().filter(|it| it.0 != guess.floor).map(|it| cells_with(it.0));
        let is_open = |cells: &Vec<_>| cells.first().is_some_and(|&at| !self.is_wall(guess, at));
        let marked = Vec::from_iter(marked.filter(is_open));
        let mut ends = self.unmarked_ends(guess, numbers);
        for cells in &marked {
            ends.push(EndGuess { cells: cells.clone(), doubts: [1, 1] });
            let one_of_two = cells.iter().filter(|_| cells.len() == 2);
            ends.extend(one_of_two.map(|&at| EndGuess { cells: vec![at], doubts: [1, 1] }));
        }
        if let Some(maze) = usual {
            ends.push(EndGuess { cells: vec![maze.start().position], doubts: [0, 9] });
            ends.push(EndGuess { cells: maze.goals().to_vec(), doubts: [9, 0] });
        }

        let mut all = Vec::new();
        for from in &ends {
            let [start] = from.cells[..] else { continue };
            for to in &ends {
                let goals = Vec::from_iter(to.cells.iter().copied().filter(|&goal| goal != start));
                let is_unused = |cells: &&Vec<Position>| {
                    cells.iter().any(|at| *at != start && !goals.contains(at))
                };
                let doubt = guess.doubt
                    + from.doubts[0]
                    + to.doubts[1]
                    + 8 * marked.iter().filter(is_unused).count();
                if !goals.is_empty() {
                    all.push(GridGuess { start, goals, doubt, ..*guess });
                }
            }
        }
        all
    }

    /// Ends that two numbers, a gap, a corner or an open side could give.
    fn unmarked_ends(&self, guess: &GridGuess, numbers: &[usize]) -> Vec<EndGuess> {
        let size = self.size;
        let is_open = |at: &Position| size.contains(*at) && !self.is_wall(guess, *at);
        let mut ends = Vec::new();
        let mut add = |at: Position, doubts| {
            ends.extend(is_open(&at).then(|| EndGuess { cells: vec![at], doubts }))
        };
        for pair in numbers.windows(2).take(7) {
            for first in [0, 1] {
                let [one, other] = [pair[0], pair[1]].map(|number| number.wrapping_sub(first));
                add(Position { row: one, column: other }, [2, 2]);
                add(Position { row: other, column: one }, [2, 2]);
            }
        }
        for inset in [0, 1] {
            let (bottom, right) = (size.rows - 1 - inset, size.columns - 1 - inset);
            add(Position { row: inset, column: inset }, [1 + inset, 4]);
            add(Position { row: bottom, column: right }, [4, 1 + inset]);
            add(Position { row: bottom, column: inset }, [3 + inset, 4]);
            add(Position { row: inset, column: right }, [4, 3 + inset]);
        }
        let is_floor = |at: &Position| self.symbol(*at) == guess.floor;
        let edge = Vec::from_iter(size.border().map(|pose| pose.position).filter(is_floor));
        let doubt = if edge.len() <= 2 { 1 } else { 2 };
        edge.iter().filter(|_| edge.len() <= MOST_GAPS).for_each(|&at| add(at, [doubt; 2]));
        for side in Direction::ALL {
            let cells = edge.iter().copied().filter(|at| !size.contains(at.toward(side)));
            ends.push(EndGuess { cells: cells.collect(), doubts: [3, 3] });
        }
        ends.push(EndGuess {
            doubts: [2, if edge.len() <= MOST_GAPS { 1 } else { 3 }],
            cells: edge,
        });
        ends
    }

    fn agrees(&self, ends: &GridGuess, overrides: &Overrides) -> bool {
        let is_at = |named: String, at: Position| {
            named == self.symbol(at) || named == format!("{},{}", at.row, at.column)
        };
        let is_a_goal = |named: String| ends.goals.iter().any(|&at| is_at(named.clone(), at));
        overrides.walls.iter().all(|named| named.contains(ends.wall))
            && overrides.start.iter().all(|named| is_at(named.to_string(), ends.start))
            && overrides.goals.iter().all(|named| is_a_goal(named.to_string()))
    }

    /// All of the form but its template, with every promise that the sample keeps.
    fn form(&self, guess: &GridGuess) -> MazeForm {
        let GridGuess { start, ref goals, .. } = *guess;
        let [start_at, goal_at] =
            [&[start], &goals[..]].map(|cells| form::place_of(cells, self.size));
        let is_closed = |at| self.is_wall(guess, at) || at == start || goals.contains(&at);
        let is_mostly_wall = 4 * goals.len() < self.size.border().count();
        let form = MazeForm {
            wall: guess.wall.to_owned(),
            floor: guess.floor.to_owned(),
            start: self.symbol(start).to_owned(),
            goal: self.symbol(goals[0]).to_owned(),
            separator: self.separator.to_owned(),
            start_at,
            goal_at,
            most_goals: goals.len(),
            has_outer_wall: self.size.border().all(|edge| is_closed(edge.position))
                && is_mostly_wall
                && !start_at.is_a_corner()
                && !goal_at.is_a_corner(),
            ..MazeForm::default()
        };
        form::narrowest(form, self.size)
    }
}

fn is_a_line(symbol: &str) -> bool {
    symbol.chars().all(|c| "+-|_".contains(c) || ('─'..='╿').contains(&c))
}

fn split<'a>(row: &'a str, separator: &str) -> Vec<&'a str> {
    let row = row.trim_end();
    let characters = row.char_indices().map(|(index, c)| &row[index..index + c.len_utf8()]);
    match separator {
        "" => characters.collect(),
        // Here a cell may itself be a space.
        " " if row.chars().skip(1).step_by(2).all(|between| between == ' ') => {
            characters.step_by(2).collect()
        }
        " " => row.split_whitespace().collect(),
        _ => row.trim_end_matches(separator.trim_end()).split(separator).collect(),
    }
}
