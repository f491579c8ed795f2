//! What a strategy, the loop that runs it and the views of a run all share.
//!
//! A *walker* is whoever moves through the maze: the rat, the mouse, or a search on its route.

mod order;
mod recording;
mod step;
mod summary;
mod trail;

pub use order::Order;
pub use recording::{Event, Keep, Recording};
pub use step::{Outcome, Step, Strategy};
pub use summary::{RunState, RunSummary};
pub use trail::{CellIndex, CellState, Trail};
