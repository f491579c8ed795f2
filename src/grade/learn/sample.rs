//! How a sample maze is written, found by laying its text over its walls.

use super::draft::MazeKeys;
use super::header;
use crate::grid::{Cell, Direction, Maze, Position};
use crate::lab::EndPlace;

const SEPARATORS: [&str; 7] = ["", " ", ", ", ",", "\t", ";", "  "];
pub const USUAL_MAX_SIZE: usize = 31;

pub struct Sample {
    /// The file's bare name.
    pub name: String,
    pub text: String,
    /// It has one goal.
    pub maze: Maze,
}

impl Sample {
    /// Each `[maze]` that would write the sample as it is, the likeliest first.
    pub fn maze_keys(&self) -> Vec<MazeKeys> {
        let lines: Vec<&str> = self.text.trim_start_matches('\u{feff}').lines().collect();
        let size = self.maze.size();
        let windows = lines.windows(size.rows).enumerate();
        let mut found = windows.flat_map(|(first, rows)| {
            SEPARATORS.map(|separator| Some((first, self.keys_of_grid(rows, separator)?)))
        });
        let Some((first, keys)) = found.find_map(|found| found) else { return Vec::new() };
        let around =
            [&lines[..first], &["{grid}"], &lines[first + size.rows..]].concat().join("\n");

        let mut all = Vec::new();
        for count_from in [0, 1] {
            for template in header::templates(around.trim_end(), &self.maze, count_from) {
                let has_one_side = template.contains("{rows}") != template.contains("{columns}");
                let is_square = has_one_side && size.rows == size.columns;
                if !all.iter().any(|other: &MazeKeys| other.template == template) {
                    all.push(MazeKeys { template, count_from, is_square, ..keys.clone() });
                }
            }
        }
        all.sort_by_key(|keys| header::unexplained(&keys.template));
        all
    }

    /// Gives `None` unless one symbol stands on all the walls, and one other on all the floor.
    fn keys_of_grid(&self, rows: &[&str], separator: &'static str) -> Option<MazeKeys> {
        let maze = &self.maze;
        let cells: Vec<Vec<&str>> = rows.iter().map(|row| split(row, separator)).collect();
        let symbol = |at: Position| cells[at.row].get(at.column).copied().unwrap_or(" ");
        let (start, goal) = (maze.start().position, maze.goals()[0]);
        let only_symbol = |cell: Cell| {
            let positions = maze.size().positions().filter(|&at| maze[at] == cell && at != start);
            let mut symbols = positions.map(symbol);
            symbols.next().filter(|&first| symbols.all(|other| other == first))
        };
        let (wall, floor) = (only_symbol(Cell::Wall)?, only_symbol(Cell::Open)?);
        let fits = wall != floor && cells.iter().all(|row| row.len() <= maze.size().columns);
        let is_closed = |at: Position| maze[at] == Cell::Wall || at == start || at == goal;
        let [start_at, goal_at] = [start, goal].map(|end| self.place_of(end));
        let has_outer_wall = maze.size().border().all(|edge| is_closed(edge.position))
            && !start_at.is_a_corner()
            && !goal_at.is_a_corner();
        fits.then(|| MazeKeys {
            template: String::new(),
            wall: wall.to_owned(),
            floor: floor.to_owned(),
            start: symbol(start).to_owned(),
            goal: symbol(goal).to_owned(),
            separator,
            start_at,
            goal_at,
            has_outer_wall,
            has_last_line_end: self.text.ends_with('\n'),
            is_square: false,
            max_size: USUAL_MAX_SIZE,
            may_have_loops: true,
            count_from: 0,
        })
    }

    fn place_of(&self, end: Position) -> EndPlace {
        let size = self.maze.size();
        let is_on = |side: Direction| !size.contains(end.toward(side));
        let corners = [EndPlace::TopLeft, EndPlace::BottomRight];
        let sides = [EndPlace::North, EndPlace::South, EndPlace::West, EndPlace::East];
        let corner = corners.into_iter().find(|place| place.corner(size) == Some(end));
        let side = || sides.into_iter().find(|place| place.sides().iter().copied().any(is_on));
        corner.or_else(side).unwrap_or(EndPlace::Inside)
    }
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
        _ => row.trim_end_matches(separator.trim_end()).split(separator).collect(),
    }
}
