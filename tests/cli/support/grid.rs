//! A model of a maze that shares no code with the product, to check the product against.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;

pub const HEADINGS: [&str; 4] = ["north", "east", "south", "west"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct At {
    pub row: i32,
    pub column: i32,
}

impl At {
    /// `heading` indexes `HEADINGS`.
    pub fn ahead(self, heading: usize) -> At {
        let [down, right] = [[-1, 0], [0, 1], [1, 0], [0, -1]][heading % 4];
        At { row: self.row + down, column: self.column + right }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub rows: i32,
    pub columns: i32,
    pub floor: BTreeSet<At>,
    pub start: At,
    pub heading: usize,
    pub goals: BTreeSet<At>,
}

/// Scattered walls with no outer wall: islands, open rooms, sealed cells and dead ends.
pub fn any_grid(most_goals: usize) -> impl Strategy<Value = Grid> {
    (1..12, 1..12, 0.0..0.5).prop_flat_map(move |(rows, columns, density)| {
        let at = (0..rows, 0..columns).prop_map(|(row, column)| At { row, column });
        let walls = prop::collection::vec(prop::bool::weighted(density), (rows * columns) as usize);
        let goals = prop::collection::vec(at.clone(), 1..=most_goals);
        (walls, at, 0..4usize, goals).prop_map(move |(walls, start, heading, goals)| {
            let open = cells(rows, columns).zip(walls).filter(|(_, is_wall)| !is_wall);
            let floor = open.map(|(at, _)| at).chain([start]).chain(goals.clone()).collect();
            Grid { rows, columns, floor, start, heading, goals: goals.into_iter().collect() }
        })
    })
}

pub fn cells(rows: i32, columns: i32) -> impl Iterator<Item = At> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| At { row, column }))
}

impl Grid {
    /// Reads a file in a format's exact form, as `generate` writes it.
    pub fn parse(text: &str, format: &str) -> Self {
        let (header, body) =
            if format == "text" { ("", text) } else { text.split_once('\n').unwrap() };
        let step = if format == "rat" { 2 } else { 1 };
        let lines: Vec<Vec<char>> =
            body.lines().map(|line| line.chars().step_by(step).collect()).collect();
        let (rows, columns) = (lines.len() as i32, lines[0].len() as i32);
        assert!(lines.iter().all(|line| line.len() == lines[0].len()), "{text}");
        let holding = |symbols: &'static str| {
            cells(rows, columns)
                .filter(|at| symbols.contains(lines[at.row as usize][at.column as usize]))
        };
        let words: Vec<&str> = header.split(' ').collect();
        let at = |index: usize| At {
            row: words[index].parse().unwrap(),
            column: words[index + 1].parse().unwrap(),
        };
        let (start, heading, goals) = match format {
            "rat" => (holding("X").last().unwrap(), 0, holding("D").collect()),
            "text" => (holding("S").next().unwrap(), 0, holding("E").collect()),
            _ => (at(2), HEADINGS.iter().position(|&h| h == words[4]).unwrap(), [at(5)].into()),
        };
        Grid { rows, columns, floor: holding("XDSE ").collect(), start, heading, goals }
    }

    pub fn neighbours(&self, at: At) -> Vec<At> {
        (0..4).map(|heading| at.ahead(heading)).filter(|next| self.floor.contains(next)).collect()
    }

    pub fn shortest(&self) -> Option<Vec<At>> {
        let is_goal = |at: &At| self.goals.contains(at);
        pathfinding::prelude::bfs(&self.start, |&at| self.neighbours(at), is_goal)
    }

    /// The mouse file names the first goal; `goal_options` names them all.
    pub fn mouse_file(&self) -> String {
        let Grid { rows, columns, start, .. } = *self;
        let (heading, exit) = (HEADINGS[self.heading], self.goals.first().unwrap());
        let mut text = format!("{rows} {columns} {} {} {heading}", start.row, start.column);
        text += &format!(" {} {}", exit.row, exit.column);
        for at in cells(rows, columns) {
            if at.column == 0 {
                text.push('\n');
            }
            text.push(if self.floor.contains(&at) { ' ' } else { '#' });
        }
        text + "\n"
    }

    pub fn goal_options(&self) -> String {
        self.goals.iter().map(|goal| format!(" --goal {},{}", goal.row, goal.column)).collect()
    }

    /// Follows the right wall (`side` 1) or the left (3), remembering every position and heading.
    pub fn follow_wall(&self, side: usize) -> &'static str {
        let (mut at, mut heading) = (self.start, self.heading);
        let mut seen = HashSet::new();
        while !self.goals.contains(&at) {
            if !seen.insert((at, heading)) {
                let has_moved = seen.iter().any(|&(other, _)| other != self.start);
                return if has_moved { "looping" } else { "stuck" };
            }
            if self.floor.contains(&at.ahead(heading + side)) {
                heading = (heading + side) % 4;
                at = at.ahead(heading);
            } else if self.floor.contains(&at.ahead(heading)) {
                at = at.ahead(heading);
            } else {
                heading = (heading + 4 - side) % 4;
            }
        }
        "reached"
    }
}
