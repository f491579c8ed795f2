//! A maze as a program printed it, or should have.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::Index;

use crate::grid::{Direction, Maze, Position, Size};
use crate::lab::{Lab, Symbols};
use crate::support::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Wall,
    Floor,
    /// The cheese, where the lab shows it.
    Goal,
    /// A dropping or a crumb.
    Mark,
    /// The rat's `&`.
    Walker,
    /// None of the lab's symbols.
    Other(char),
}

impl Symbol {
    pub fn read(lab: &Lab, character: char) -> Self {
        let Symbols { wall, floor, goal, ref marks, walker, .. } = lab.symbols;
        match character.to_ascii_uppercase() {
            found if found == wall => Symbol::Wall,
            found if found == floor => Symbol::Floor,
            found if marks.contains(&found) => Symbol::Mark,
            found if Some(found) == goal => Symbol::Goal,
            found if Some(found) == walker => Symbol::Walker,
            _ => Symbol::Other(character),
        }
    }

    /// Always one plain character, so that rows line up.
    pub fn character(self, lab: &Lab) -> char {
        let Symbols { wall, floor, goal, ref marks, walker, .. } = lab.symbols;
        match self {
            Symbol::Wall => wall,
            Symbol::Floor => floor,
            Symbol::Goal => goal.unwrap_or(floor),
            Symbol::Mark => marks[0],
            Symbol::Walker => walker.unwrap_or(marks[0]),
            Symbol::Other(character) if character.is_ascii_graphic() => character,
            Symbol::Other(_) => '?',
        }
    }

    /// For a sentence.
    pub fn described(self, lab: &Lab) -> String {
        in_words(if let Symbol::Other(character) = self { character } else { self.character(lab) })
    }

    pub fn is_known(self) -> bool {
        !matches!(self, Symbol::Other(_))
    }

    pub fn is_mark(self) -> bool {
        matches!(self, Symbol::Mark | Symbol::Walker)
    }

    /// The program wrote something here, even if not the lab's mark.
    pub fn is_written_over(self) -> bool {
        self.is_mark() || !self.is_known()
    }
}

pub fn in_words(symbol: char) -> String {
    if symbol == ' ' { "a space".to_owned() } else { quoted(&symbol.to_string()) }
}

/// With its row as its column, and its column as its row.
pub fn swapped(at: Position) -> Position {
    Position { row: at.column, column: at.row }
}

pub type Row = Vec<Symbol>;

/// The cells of a route, without the start and the goal, whose marks are judged separately.
pub type RouteCells = BTreeSet<Position>;

pub fn route_through(maze: &Maze, cells: impl Iterator<Item = Position>) -> RouteCells {
    cells.filter(|cell| *cell != maze.start().position && !maze.goals().contains(cell)).collect()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PrintedMaze {
    pub rows: Vec<Row>,
}

impl PrintedMaze {
    pub fn from_fn(size: Size, symbol_at: impl Fn(Position) -> Symbol) -> Self {
        let row =
            |row| (0..size.columns).map(|column| symbol_at(Position { row, column })).collect();
        PrintedMaze { rows: (0..size.rows).map(row).collect() }
    }

    pub fn size(&self) -> Size {
        Size { rows: self.rows.len(), columns: self.rows.iter().map(Vec::len).max().unwrap_or(0) }
    }

    pub fn transposed(&self) -> Self {
        PrintedMaze::from_fn(self.size().transposed(), |at| self[swapped(at)])
    }

    pub fn contains(&self, is_sought: impl Fn(Symbol) -> bool) -> bool {
        self.rows.iter().flatten().any(|&symbol| is_sought(symbol))
    }

    /// Where the rat's `&` is, if there is exactly one.
    pub fn lone_walker(&self) -> Option<Position> {
        let mut walkers = self.size().positions().filter(|&at| self[at] == Symbol::Walker);
        walkers.next().filter(|_| walkers.next().is_none())
    }
}

impl Index<Position> for PrintedMaze {
    type Output = Symbol;

    /// Where nothing was printed is floor.
    fn index(&self, position: Position) -> &Symbol {
        let row = self.rows.get(position.row);
        row.and_then(|row| row.get(position.column)).unwrap_or(&Symbol::Floor)
    }
}

/// The steps from `start` to each cell that can be reached through cells of the trail.
pub fn distances_along(
    start: Position,
    is_on_trail: impl Fn(Position) -> bool,
) -> HashMap<Position, usize> {
    let mut distances = HashMap::from([(start, 0)]);
    let mut queue = VecDeque::from([start]);
    while let Some(here) = queue.pop_front() {
        for next in Direction::ALL.map(|direction| here.toward(direction)) {
            if is_on_trail(next) && !distances.contains_key(&next) {
                distances.insert(next, distances[&here] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}
