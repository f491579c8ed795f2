//! Guesses, questions, costs, rooms, pictures and maps: the reading that goes beyond the labs' files.

mod ask;
mod guesses;
mod moving_ai;
mod png;
mod rooms;
mod shapes;
mod terrain;

use crate::support::{Ran, piped};

/// Asserts the shortest route's length.
#[track_caller]
fn takes(steps: usize, options: &str, maze: impl AsRef<[u8]>) -> Ran {
    let ran = piped(&format!("- --json -s bfs {options}"), maze).exits(0);
    assert_eq!(ran.json()["steps"], steps, "{ran:?}");
    ran
}
