//! Arbitrary and mutated input for the fuzz tests.
//!
//! The cases are seeded. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer or another run.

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
    let config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    let is_chosen = |variable| std::env::var_os(variable).is_some();
    ProptestConfig {
        cases: if is_chosen("PROPTEST_CASES") { config.cases } else { 3000 },
        rng_seed: if is_chosen("PROPTEST_RNG_SEED") { config.rng_seed } else { RngSeed::Fixed(1) },
        ..config
    }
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
