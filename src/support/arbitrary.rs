//! Arbitrary and mutated input for the fuzz tests.
//!
//! The cases are seeded. `MAZE_RUNNER_CASES_FACTOR` multiplies their number, and
//! `PROPTEST_RNG_SEED` chooses others.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// The parts of mazes, and of the usual mistakes in them.
#[rustfmt::skip]
const PIECES: [&str; 40] = [
    "\n", "\r", "\r\n", "\n\n", " ", "  ", "\t", ",", ";", "\"", "#", "##", "H", "X", "D", "h", "S",
    "E", "P", ".", "*", "&", "0", "1", "2", "3", "-1", "7", "999999", "east", "█", "é", "\u{a0}",
    "\u{feff}", "\u{1a}", "\u{1b}[", "|", "```", "some words", "Munch!",
];

pub fn seeded() -> ProptestConfig {
    let factor: u32 = std::env::var("MAZE_RUNNER_CASES_FACTOR").map_or(1, |it| it.parse().unwrap());
    let (cases, rng_seed) = (300 * factor, RngSeed::Fixed(1));
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Random bytes, random pieces, or one of the good texts with a few parts replaced.
pub fn mangled(good: Vec<&'static str>) -> impl Strategy<Value = Vec<u8>> {
    let pieces = |count| {
        prop::collection::vec(select(&PIECES[..]), count).prop_map(|pieces| pieces.concat())
    };
    let edits = prop::collection::vec((any::<Index>(), 0..4usize, pieces(0..3)), 0..4);
    let mutated = (select(good), edits).prop_map(|(text, edits)| {
        let mut bytes = text.as_bytes().to_vec();
        for (place, length, insertion) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), insertion.into_bytes());
        }
        bytes
    });
    prop_oneof![1 => any::<Vec<u8>>(), 2 => pieces(0..40).prop_map(String::into_bytes), 6 => mutated]
}
