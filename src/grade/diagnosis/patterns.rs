//! Mistakes that show in which mazes a program gets right.

use super::finding::Finding;
use super::observation::Observation;
use crate::grade::answer::Printed;
use crate::grade::case::Case;
use crate::lab::{Lab, Mistake};

pub fn find(lab: &Lab, observations: &[Observation]) -> Option<Finding> {
    let cases = |is_right| {
        let chosen = observations.iter().filter(|seen| seen.attempt.has_right_route() == is_right);
        chosen.map(|seen| seen.attempt.case).collect()
    };
    let split = Split { right: cases(true), wrong: cases(false) };
    let found = [
        fixed_file(observations),
        split.samples_only(lab),
        split.fixed_size(),
        split.fixed_start(),
    ];
    found.into_iter().flatten().find(|finding| lab.mistakes.contains(&finding.mistake))
}

/// The mazes, by whether the program's route was right.
struct Split<'a> {
    right: Vec<&'a Case>,
    wrong: Vec<&'a Case>,
}

impl Split<'_> {
    /// What the right mazes share, if that alone separates them from the wrong. One maze on either
    /// side would prove nothing.
    fn separated_by<T: PartialEq>(&self, property: impl Fn(&Case) -> T) -> Option<T> {
        let shared = property(self.right.first()?);
        let separates = self.right.iter().all(|case| property(case) == shared)
            && self.wrong.iter().all(|case| property(case) != shared);
        (separates && self.right.len() >= 2 && self.wrong.len() >= 2).then_some(shared)
    }

    fn right_ones_differ_in<T: PartialEq>(&self, property: impl Fn(&Case) -> T) -> bool {
        self.right.windows(2).any(|pair| property(pair[0]) != property(pair[1]))
    }

    fn samples_only(&self, lab: &Lab) -> Option<Finding> {
        (self.separated_by(Case::is_sample)? && self.right.len() == lab.samples.len()).then(|| {
            Finding::new(
                Mistake::SamplesOnly,
                "the program works for the handout's three samples and no other maze",
            )
        })
    }

    fn fixed_size(&self) -> Option<Finding> {
        let size = self.separated_by(|case| case.maze.size())?;
        self.right_ones_differ_in(|case| case.start().column).then(|| {
            Finding::new(
                Mistake::FixedSize,
                format!("the program works only for mazes of size {}", size.rows),
            )
        })
    }

    fn fixed_start(&self) -> Option<Finding> {
        let column = self
            .separated_by(|case| case.start().column)
            .filter(|_| self.right_ones_differ_in(|case| case.maze.size()));
        // With the row fixed too, it takes a wrong maze of the same size to rule out a fixed size.
        let has_wrong_maze_of_same_size = || {
            self.wrong
                .iter()
                .any(|case| self.right.iter().any(|right| right.maze.size() == case.maze.size()))
        };
        let place = match column {
            Some(column) => format!("in column {column}"),
            None => format!(
                "at {}",
                self.separated_by(Case::start).filter(|_| has_wrong_maze_of_same_size())?
            ),
        };
        Some(Finding::new(
            Mistake::FixedStart,
            format!("the program works only when the rat starts {place}"),
        ))
    }
}

/// It printed one and the same maze each time, which at most once was the maze it was given.
fn fixed_file(observations: &[Observation]) -> Option<Finding> {
    let printed = || observations.iter().map(|seen| &seen.attempt.printed);
    let others: Vec<&Printed> =
        printed().filter(|printed| matches!(printed, Printed::OtherMaze(_))).collect();
    let answers = observations.iter().filter(|seen| seen.attempt.answer().is_some()).count();
    let is_fixed = others.len() >= 2
        && answers <= 1
        && others.len() + answers == observations.len()
        && others.iter().all(|&one| one == others[0]);
    is_fixed.then(|| {
        Finding::new(
            Mistake::FixedFile,
            "the program ignores the name it is given, and prints the same maze every time",
        )
    })
}
