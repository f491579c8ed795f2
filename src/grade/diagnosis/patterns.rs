//! Mistakes that show in which mazes a program gets right.

use super::Trial;
use super::mistake::{Finding, Mistake};
use crate::grade::answer::Printed;
use crate::grade::{Case, Lab};
use crate::lab::samples;

pub fn find(lab: Lab, trials: &[Trial]) -> Option<Finding> {
    let cases = |is_right| {
        let chosen = trials.iter().filter(|trial| trial.attempt.has_right_route() == is_right);
        chosen.map(|trial| trial.attempt.case).collect()
    };
    let split = Split { right: cases(true), wrong: cases(false) };
    let of_rat =
        || split.samples_only().or_else(|| split.fixed_size()).or_else(|| split.fixed_start());
    fixed_file(trials).or_else(|| of_rat().filter(|_| lab == Lab::Rat)).or_else(|| endless(trials))
}

/// The mazes, by whether the program's route was right.
struct Split<'a> {
    right: Vec<&'a Case>,
    wrong: Vec<&'a Case>,
}

impl Split<'_> {
    /// What the right mazes share, if that alone parts them from the wrong. One maze on either
    /// side would prove nothing.
    fn parted_by<T: PartialEq>(&self, property: impl Fn(&Case) -> T) -> Option<T> {
        let shared = property(self.right.first()?);
        let parts = self.right.iter().all(|case| property(case) == shared)
            && self.wrong.iter().all(|case| property(case) != shared);
        (parts && self.right.len() >= 2 && self.wrong.len() >= 2).then_some(shared)
    }

    fn right_ones_differ_in<T: PartialEq>(&self, property: impl Fn(&Case) -> T) -> bool {
        self.right.windows(2).any(|pair| property(pair[0]) != property(pair[1]))
    }

    fn samples_only(&self) -> Option<Finding> {
        (self.parted_by(Case::is_sample)? && self.right.len() == samples::RAT.len()).then(|| {
            Mistake::SamplesOnly
                .said("the program works for the handout's three samples and no other maze")
        })
    }

    fn fixed_size(&self) -> Option<Finding> {
        let size = self.parted_by(|case| case.maze.size())?;
        self.right_ones_differ_in(|case| case.start().column).then(|| {
            Mistake::FixedSize
                .said(format!("the program works only for mazes of size {}", size.rows))
        })
    }

    fn fixed_start(&self) -> Option<Finding> {
        let column = self
            .parted_by(|case| case.start().column)
            .filter(|_| self.right_ones_differ_in(|case| case.maze.size()));
        // With the row fixed too, it takes a wrong maze of the same size to rule out a fixed size.
        let has_rival_size = || {
            self.wrong
                .iter()
                .any(|case| self.right.iter().any(|right| right.maze.size() == case.maze.size()))
        };
        let place = match column {
            Some(column) => format!("in column {column}"),
            None => format!("at {}", self.parted_by(Case::start).filter(|_| has_rival_size())?),
        };
        Some(
            Mistake::FixedStart.said(format!("the program works only when the rat starts {place}")),
        )
    }
}

/// It printed one and the same maze each time, which at most once was the maze it was given.
fn fixed_file(trials: &[Trial]) -> Option<Finding> {
    let printed = || trials.iter().map(|trial| &trial.attempt.printed);
    let foreign: Vec<&Printed> =
        printed().filter(|printed| matches!(printed, Printed::Foreign(_))).collect();
    let answers = trials.iter().filter(|trial| trial.attempt.answer().is_some()).count();
    let is_fixed = foreign.len() >= 2
        && answers <= 1
        && foreign.len() + answers == trials.len()
        && foreign.iter().all(|&one| one == foreign[0]);
    is_fixed.then(|| {
        Mistake::FixedFile
            .said("the program ignores the name it is given, and prints the same maze every time")
    })
}

/// Wherever the route is wrong, the program had to be stopped on its way.
fn endless(trials: &[Trial]) -> Option<Finding> {
    let mut wrong = trials.iter().filter(|trial| !trial.attempt.has_right_route()).peekable();
    let first = wrong.peek()?.attempt;
    let is_endless = wrong.all(|trial| trial.attempt.exit.was_stopped() && !trial.has_arrived());
    is_endless.then(|| {
        Mistake::Endless
            .said(format!("the program never ends: on {} it {}", first.case.name, first.exit))
    })
}
