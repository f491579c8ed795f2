//! Mistakes that show only when the mazes are taken together.

use std::collections::BTreeMap;

use super::finding::Finding;
use super::{route, rules};
use crate::grade::attempt::Attempt;
use crate::grade::case::Case;
use crate::grade::judge::{Answer, Printed};
use crate::lab::{Lab, Mistake};
use crate::support::text::count;

/// For a built-in lab: the program works for one file, one size or one start.
pub fn in_mazes_passed(lab: &Lab, attempts: &[Attempt]) -> Option<Finding> {
    let cases = |is_right| {
        attempts.iter().filter(|it| it.has_right_route() == is_right).map(|it| it.case).collect()
    };
    let split = Split { right: cases(true), wrong: cases(false) };
    let clauses = [
        (Mistake::FixedFile, same_maze_each_time(attempts)),
        (Mistake::SamplesOnly, split.samples_only(lab)),
        (Mistake::FixedSize, split.fixed_size()),
        (Mistake::FixedStart, split.fixed_start()),
    ];
    let mut sought = clauses.into_iter().filter(|(mistake, _)| lab.mistakes.contains(mistake));
    sought.find_map(|(mistake, clause)| Some(Finding::new(mistake, clause?)))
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

    fn samples_only(&self, lab: &Lab) -> Option<String> {
        (self.separated_by(Case::is_sample)? && self.right.len() == lab.samples.len())
            .then(|| "the program works for the handout's three samples and no other maze".into())
    }

    fn fixed_size(&self) -> Option<String> {
        let size = self.separated_by(|case| case.maze.size())?;
        self.right_ones_differ_in(|case| case.start().column)
            .then(|| format!("the program works only for mazes of size {}", size.rows))
    }

    fn fixed_start(&self) -> Option<String> {
        const ONLY_WHEN: &str = "the program works only when the rat starts";
        let column = self.separated_by(|case| case.start().column);
        if let Some(column) = column.filter(|_| self.right_ones_differ_in(|it| it.maze.size())) {
            return Some(format!("{ONLY_WHEN} in column {column}"));
        }
        // With the row fixed too, it takes a wrong maze of the same size to rule out a fixed size.
        let has_a_right_size =
            |wrong: &&Case| self.right.iter().any(|right| right.maze.size() == wrong.maze.size());
        let start = self.separated_by(Case::start)?;
        self.wrong.iter().any(has_a_right_size).then(|| format!("{ONLY_WHEN} at {start}"))
    }
}

/// It printed one and the same maze each time, which at most once was the maze it was given.
fn same_maze_each_time(attempts: &[Attempt]) -> Option<String> {
    let printed = || attempts.iter().map(|attempt| &attempt.judgement.printed);
    let others = Vec::from_iter(printed().filter_map(|printed| match printed {
        Printed::OtherMaze(maze) | Printed::Cropped { as_printed: maze, .. } => Some(maze),
        _ => None,
    }));
    let answers = printed().filter_map(Printed::maze).count();
    let is_fixed = others.len() >= 2
        && answers <= 1
        && others.len() + answers == attempts.len()
        && others.iter().all(|&one| one == others[0]);
    let clause = "the program ignores the name it is given, and prints the same maze every time";
    is_fixed.then(|| clause.to_owned())
}

/// The mistakes that single answers show. An answer that was cut short shows none.
pub fn in_answers(attempts: &[Attempt]) -> Vec<Finding> {
    let is_whole = |attempt: &&Attempt| !attempt.was_cut_short() && attempt.case.test().is_none();
    let attempts = Vec::from_iter(attempts.iter().filter(is_whole));
    if let Some(fixed) = same_answer_each_time(&attempts) {
        return vec![fixed];
    }
    let mut shown = BTreeMap::<Mistake, Vec<&Attempt>>::new();
    for &attempt in &attempts {
        if let Some(mistake) = route::problem(attempt).and_then(|problem| problem.mistake()) {
            shown.entry(mistake).or_default().push(attempt);
        }
    }
    shown.retain(|&mistake, on| !is_chance(mistake, on.len(), &attempts));
    let named = shown.into_iter().filter_map(|(mistake, on)| with_example(mistake, &on));
    rules::other_strategy(&attempts).into_iter().chain(named).collect()
}

/// A program that counts from the wrong number, or swaps rows and columns, does so in every answer.
/// If only half of its answers look like that, they do so by chance.
fn is_chance(mistake: Mistake, shown_on: usize, all: &[&Attempt]) -> bool {
    let answers = all.iter().filter(|one| one.case.has_route() && one.judgement.answer.is_some());
    matches!(mistake, Mistake::OffByOne | Mistake::Transposed) && 2 * shown_on <= answers.count()
}

fn with_example(mistake: Mistake, on: &[&Attempt]) -> Option<Finding> {
    let smallest = on.iter().min_by_key(|attempt| attempt.case.maze.size().cells())?;
    let example = route::maze_clause(smallest)?;
    let others = match on.len() - 1 {
        0 => String::new(),
        others => format!(" (the same mistake shows on {})", count(others, "other maze")),
    };
    Some(Finding::new(mistake, format!("on {}, {example}{others}", smallest.case.name)))
}

fn same_answer_each_time(all: &[&Attempt]) -> Option<Finding> {
    let first = &all.first()?.judgement;
    let is_fixed = all.len() > 2
        && first.answer != Some(Answer::Yes)
        && first.output_hash.is_some()
        && all.iter().all(|one| one.judgement.output_hash == first.output_hash)
        && all.iter().any(|one| one.judgement.problem.is_some());
    let clause = "the program prints the same answer for every maze, so it does not use the maze \
                  that it is given";
    is_fixed.then(|| Finding::new(Mistake::FixedFile, clause))
}
