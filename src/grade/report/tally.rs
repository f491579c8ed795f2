//! Who in a class made each mistake.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::grade::results::Graded;

pub struct Tally {
    /// A mistake's name, or in brackets why there is none.
    pub kind: String,
    /// Indices into the class.
    pub students: Vec<usize>,
}

/// The commonest first.
pub fn of(class: &[Graded]) -> Vec<Tally> {
    let mut students = BTreeMap::<String, Vec<usize>>::new();
    for (index, graded) in class.iter().enumerate() {
        kinds(graded).into_iter().for_each(|kind| students.entry(kind).or_default().push(index));
    }
    let mut tallies: Vec<Tally> =
        students.into_iter().map(|(kind, students)| Tally { kind, students }).collect();
    tallies.sort_by_key(|tally| Reverse(tally.students.len()));
    tallies
}

pub fn kinds(graded: &Graded) -> Vec<String> {
    let unnamed = match graded {
        _ if graded.is_unopened => "(could not be opened)",
        _ if graded.build_log.is_some() => "(did not build)",
        _ if graded.mistakes.is_empty() && !graded.passes() => "(no known mistake)",
        _ => return graded.mistakes.iter().map(ToString::to_string).collect(),
    };
    vec![unnamed.to_owned()]
}
