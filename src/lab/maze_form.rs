//! How a lab writes its mazes, and what it promises about them: the `[maze]` part of a lab file.

use super::template::{Field, Template};
use crate::grid::{Cell, Direction, Maze, Position, Size};

pub struct MazeForm {
    pub template: Template,
    pub wall: String,
    pub floor: String,
    pub start: String,
    pub goal: String,
    pub separator: String,
    pub start_at: EndPlace,
    pub goal_at: EndPlace,
    /// Without one, floor may lie on the edge. There is none if an end is in a corner.
    pub has_outer_wall: bool,
    pub has_last_line_end: bool,
    pub is_square: bool,
    pub max_size: usize,
    pub may_have_loops: bool,
    /// The number of the first row and column, in files and in answers: 0 or 1.
    pub count_from: usize,
}

/// Where a start or a goal may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum EndPlace {
    #[default]
    Inside,
    North,
    South,
    East,
    West,
    AnySide,
    TopLeft,
    BottomRight,
}

impl EndPlace {
    /// The sides of the maze on which it may be. None, for the inside or a corner.
    pub fn sides(self) -> &'static [Direction] {
        match self {
            EndPlace::North => &[Direction::North],
            EndPlace::South => &[Direction::South],
            EndPlace::East => &[Direction::East],
            EndPlace::West => &[Direction::West],
            EndPlace::AnySide => &Direction::ALL,
            EndPlace::Inside | EndPlace::TopLeft | EndPlace::BottomRight => &[],
        }
    }

    pub fn corner(self, size: Size) -> Option<Position> {
        match self {
            EndPlace::TopLeft => Some(Position { row: 0, column: 0 }),
            EndPlace::BottomRight => {
                Some(Position { row: size.rows - 1, column: size.columns - 1 })
            }
            _ => None,
        }
    }

    pub fn is_a_corner(self) -> bool {
        matches!(self, EndPlace::TopLeft | EndPlace::BottomRight)
    }
}

impl MazeForm {
    /// The least side that leaves room for a choice of ways.
    pub fn min_size(&self) -> usize {
        if self.has_outer_wall { 5 } else { 3 }
    }

    /// The way that a start faces where no file says: inward from a gap, else north.
    pub fn usual_heading(&self, start: Position, size: Size) -> Direction {
        let is_a_gap = self.has_outer_wall && !self.start_at.sides().is_empty();
        let gap = size.border().find(|pose| is_a_gap && pose.position == start);
        gap.map_or(Direction::North, |pose| pose.heading)
    }

    /// The maze's file. The maze has one goal.
    pub fn write(&self, maze: &Maze) -> String {
        let text = self.template.fill(|field| self.value(field, maze));
        if text.ends_with('\n') || !self.has_last_line_end { text } else { text + "\n" }
    }

    pub fn value(&self, field: Field, maze: &Maze) -> String {
        let (size, start) = (maze.size(), maze.start().position);
        let goal = maze.goals().first().copied().unwrap_or(start);
        let counted = |index: usize| (index + self.count_from).to_string();
        match field {
            Field::Rows => size.rows.to_string(),
            Field::Columns => size.columns.to_string(),
            Field::StartRow => counted(start.row),
            Field::StartColumn => counted(start.column),
            Field::GoalRow => counted(goal.row),
            Field::GoalColumn => counted(goal.column),
            Field::Heading => maze.start().heading.to_string(),
            Field::Grid => self.grid(size, |position| self.symbol(maze, position)),
            Field::Walls => {
                let walls = size.positions().filter(|&position| maze[position] == Cell::Wall);
                let lines =
                    walls.map(|wall| format!("{} {}\n", counted(wall.row), counted(wall.column)));
                lines.collect::<String>().trim_end().to_owned()
            }
            Field::Maze | Field::FileName => String::new(),
        }
    }

    pub fn symbol(&self, maze: &Maze, position: Position) -> &str {
        match maze[position] {
            Cell::Wall => &self.wall,
            Cell::Goal => &self.goal,
            Cell::Open if position == maze.start().position => &self.start,
            Cell::Open => &self.floor,
        }
    }

    /// Rows of symbols, with no line end after the last.
    pub fn grid<'a>(&self, size: Size, symbol_at: impl Fn(Position) -> &'a str) -> String {
        let mut text = String::new();
        for position in size.positions() {
            match position {
                Position { row: 0, column: 0 } => {}
                Position { column: 0, .. } => text.push('\n'),
                _ => text += &self.separator,
            }
            text += symbol_at(position);
        }
        text
    }
}
