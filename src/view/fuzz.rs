//! Arbitrary and mutated input for the report, and for routes as text.

use clap::ValueEnum;
use proptest::prelude::*;

use super::colour::ColourMode;
use super::report;
use super::route::{Route, RouteEnd};
use crate::formats::fuzz::any_file;
use crate::formats::{self, Overrides};
use crate::grid::parse::parse;
use crate::strategies::{self, StrategyName};
use crate::support::arbitrary::{mangled, seeded};
use crate::walk::Keep;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_report_on_any_file_is_safe_to_print(bytes in any_file()) {
        // A mutated header may claim a maze that is valid, empty and slow to walk.
        let file = formats::read(&mut &bytes[..], &Overrides::default()).ok();
        let Some(file) = file.filter(|file| file.maze.size().cells() <= 10_000) else {
            return Ok(());
        };
        for &strategy in StrategyName::value_variants() {
            let run = strategies::run(&file.maze, strategy, Keep::Nothing).unwrap();
            let mut out = Vec::new();
            report::write(&file, &run, ColourMode::Plain, &mut out).unwrap();
            let text = String::from_utf8(out).unwrap();
            prop_assert!(!text.contains(|c: char| c.is_control() && !"\n\t".contains(c)), "{:?}", text);
        }
    }

    #[test]
    fn a_route_is_walked_or_refused_at_a_place_within_it(
        bytes in mangled(vec!["N 3E 2N E 2N 4W S", "F R 3F 7L 18446744073709551615F"]),
    ) {
        let text = String::from_utf8_lossy(&bytes);
        let maze = parse(include_str!("../../mazes/maze1.txt")).unwrap();
        match Route::parse_any(&text) {
            Ok(route) => {
                if let RouteEnd::Reached { steps } = route.walk(&maze) {
                    prop_assert!(steps >= 14);
                }
            }
            Err(error) => prop_assert!((1..=text.chars().count()).contains(&error.column)),
        }
    }
}
