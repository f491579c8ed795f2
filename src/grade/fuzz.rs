//! Arbitrary and mutated output for the answer finder and the diagnosis.

use std::sync::LazyLock;

use proptest::prelude::*;

use super::attempt::Attempt;
use super::case::Case;
use super::diagnosis::Diagnosis;
use super::program::{Captured, Exit};
use super::suite::standard_suite;
use crate::lab::LabName;
use crate::support::arbitrary::{mangled, seeded};

const RAT_ANSWER: &str = include_str!("../../tests/golden/maze1.out");
const MOUSE_ANSWER: &str = include_str!("../../tests/golden/mouse-small.out");

/// The mazes that those answers are for.
static CASES: LazyLock<[Case; 2]> = LazyLock::new(|| {
    [LabName::Rat, LabName::Mouse]
        .map(|name| standard_suite(&name.lab().into(), 0).unwrap().swap_remove(3))
});

fn attempt(case: &Case, stdout: Vec<u8>, exit: Exit) -> Attempt<'_> {
    Attempt::new(case, &Captured { exit, stderr: stdout.clone(), stdout, ..Captured::default() })
}

#[test]
fn a_maze_cut_short_does_not_swallow_the_first_row_of_the_next() {
    let stdout = format!("#.#####\n#...#.#\n#.###.#\n#.....#\n{MOUSE_ANSWER}");
    assert!(attempt(&CASES[1], stdout.into(), Exit::Ended(Default::default())).passes());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_output_passes_or_gets_a_printable_sentence(
        stdout in mangled(vec![RAT_ANSWER, MOUSE_ANSWER]),
        exit in prop_oneof![Just(Exit::Ended(Default::default())), Just(Exit::Flooded)],
    ) {
        for case in &*CASES {
            let attempts = [attempt(case, stdout.clone(), exit)];
            let diagnosis = Diagnosis::of(&case.lab, &attempts).unwrap();
            let of_maze = diagnosis.by_maze[0].as_ref().map(|failure| failure.sentence.clone());
            for sentence in [&diagnosis.overall, &of_maze] {
                prop_assert_eq!(sentence.is_none(), attempts[0].passes());
                prop_assert!(!sentence.iter().any(|text| text.contains(char::is_control)));
            }
        }
    }

    #[test]
    fn nothing_printed_before_a_right_answer_spoils_it(
        noise in mangled(vec![RAT_ANSWER, MOUSE_ANSWER]),
    ) {
        for (case, answer) in CASES.iter().zip([RAT_ANSWER, MOUSE_ANSWER]) {
            let stdout = [&noise, "\n".as_bytes(), answer.as_bytes()].concat();
            prop_assert!(attempt(case, stdout, Exit::Ended(Default::default())).passes());
        }
    }
}
