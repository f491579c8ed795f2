//! The mazes that programs are run on, each with its right answer.

use super::Lab;
use super::sheet::{Glyph, Route, Sheet, route_through};
use crate::formats::{self, Overrides, ReadError, Unfit};
use crate::generate::{Algorithm, Random, Request};
use crate::grid::{Cell, Maze, Pose, Position, Size};
use crate::lab::samples::{self, Sample};
use crate::runner::Run;
use crate::support::memory::{self, OutOfMemory};
use crate::walk::Step;

macro_rules! probe {
    ($name:literal) => {
        Sample { name: $name, text: include_str!(concat!("probes/", $name)) }
    };
}

/// Open rooms, which each known mistake finishes by a route of its own. Corridors would hide most
/// mistakes. They run first, before a cornered program can use up its time-outs.
const RAT_PROBES: [Sample; 3] =
    [probe!("rat-room-a.txt"), probe!("rat-room-b.txt"), probe!("rat-room-c.txt")];
const MOUSE_PROBES: [Sample; 3] =
    [probe!("mouse-room-a.txt"), probe!("mouse-room-b.txt"), probe!("mouse-room-c.txt")];

/// A maze to generate.
struct Plan {
    size: Size,
    start_column: Option<usize>,
}

const fn rat(side: usize, start_column: usize) -> Plan {
    Plan { size: Size { rows: side, columns: side }, start_column: Some(start_column) }
}

const fn mouse(rows: usize, columns: usize) -> Plan {
    Plan { size: Size { rows, columns }, start_column: None }
}

/// The samples are 8, 15 and 7 wide and start in columns 1, 9 and 3. Each of those sizes comes
/// again with another start, and each start with another size, to tell which a program assumes.
const RAT_PLANS: [Plan; 9] = [
    rat(7, 1),
    rat(7, 5),
    rat(8, 1),
    rat(8, 6),
    rat(11, 9),
    rat(15, 3),
    rat(15, 13),
    rat(21, 9),
    rat(31, 15),
];
const MOUSE_PLANS: [Plan; 10] = [
    mouse(7, 7),
    mouse(7, 15),
    mouse(9, 12),
    mouse(11, 11),
    mouse(14, 9),
    mouse(9, 25),
    mouse(18, 17),
    mouse(15, 31),
    mouse(23, 13),
    mouse(25, 31),
];

pub struct Case {
    pub name: String,
    pub lab: Lab,
    pub maze: Maze,
    /// The file that a program is given, in the handout's exact form.
    pub text: Vec<u8>,
    pub expected: Sheet,
    /// The pose after each of the rule's moves.
    pub moves: Vec<Pose>,
    pub route: Route,
}

#[derive(Debug, thiserror::Error)]
pub enum CaseError {
    #[error(transparent)]
    Unfit(#[from] Unfit),
    #[error("the lab's rule, {}, can't finish it", .0.rule())]
    RuleFails(Lab),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

impl Case {
    pub fn new(name: String, lab: Lab, maze: Maze) -> Result<Self, CaseError> {
        let text = formats::convert(&maze, lab.format())?;
        let mut run = Run::new(&maze, lab.rule())?;
        let moves = memory::collect(run.by_ref().filter_map(Step::arrival))?;
        if !run.finish()?.has_reached_a_goal() {
            return Err(CaseError::RuleFails(lab));
        }
        let trail = run.trail();
        let expected = Sheet::from_fn(maze.size(), |position| match maze[position] {
            Cell::Wall => Glyph::Wall,
            Cell::Goal if lab == Lab::Rat => Glyph::Rat,
            _ if trail.at(trail.spot(position)).is_marked() => Glyph::Mark,
            _ => Glyph::Floor,
        });
        let route = route_through(&maze, moves.iter().map(|pose| pose.position));
        Ok(Case { name, lab, maze, text, expected, moves, route })
    }

    pub fn start(&self) -> Position {
        self.maze.start().position
    }

    /// A lab's maze has exactly one.
    pub fn goal(&self) -> Position {
        self.moves.last().map_or(self.start(), |pose| pose.position)
    }

    /// It is one of the rat handout's three, under whatever name.
    pub fn is_sample(&self) -> bool {
        samples::RAT.iter().any(|sample| sample.text.as_bytes() == self.text)
    }

    /// The cells where a sheet is wrong. The mouse's start may have a crumb or not.
    pub fn differences(&self, sheet: &Sheet) -> impl Iterator<Item = Position> {
        self.maze.size().positions().filter(move |&at| {
            let is_bare_start =
                self.lab == Lab::Mouse && at == self.start() && sheet[at] == Glyph::Floor;
            sheet[at] != self.expected[at] && !is_bare_start
        })
    }
}

/// The probes, the lab's own mazes, then mazes generated from the seed.
pub fn standard_suite(lab: Lab, seed: u64) -> Result<Vec<Case>, CaseError> {
    let (probes, samples, plans): (_, &[Sample], &[Plan]) = match lab {
        Lab::Rat => (&RAT_PROBES, &samples::RAT, &RAT_PLANS),
        Lab::Mouse => (&MOUSE_PROBES, &samples::MOUSE, &MOUSE_PLANS),
    };
    let mut cases = Vec::new();
    for sample in probes.iter().chain(samples) {
        let file = formats::read(&mut sample.text.as_bytes(), &Overrides::default())?;
        cases.push(Case::new(sample.name.to_owned(), lab, file.maze)?);
    }
    let mut random = Random::from_seed(seed);
    let algorithms =
        [Algorithm::Kruskal, Algorithm::Wilson, Algorithm::Backtracker].into_iter().cycle();
    for (index, (plan, algorithm)) in plans.iter().zip(algorithms).enumerate() {
        let request = Request {
            size: plan.size,
            format: lab.format(),
            algorithm,
            loops: if index % 2 == 0 { 0.0 } else { 25.0 },
            solvable_by: lab.rule(),
        };
        let maze = loop {
            let maze = request.generate(&mut random)?;
            if plan.start_column.is_none_or(|column| column == maze.start().position.column) {
                break maze;
            }
        };
        cases.push(Case::new(format!("generated{:02}.txt", index + 1), lab, maze)?);
    }
    Ok(cases)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_the_seed_size_and_start_vary_apart() {
        for seed in 0..40 {
            let suite = standard_suite(Lab::Rat, seed).unwrap();
            let samples: Vec<&Case> = suite.iter().filter(|case| case.is_sample()).collect();
            assert_eq!(samples.len(), 3);
            for sample in samples {
                let has_its_size = |case: &Case| case.maze.size() == sample.maze.size();
                let has_its_start = |case: &Case| case.start().column == sample.start().column;
                assert!(suite.iter().any(|case| has_its_size(case) && !has_its_start(case)));
                assert!(suite.iter().any(|case| has_its_start(case) && !has_its_size(case)));
            }
        }
    }
}
