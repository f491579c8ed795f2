//! What a strategy, the loop that runs it and the views of a run all share.
//!
//! A *walker* is whoever moves through the maze: the rat, the mouse, or a search on its route. Its
//! `Strategy` looks at the `Trail` and gives one `Step` at a time. Each use of the rule is a *pass*.
//! A `Recording` keeps the steps for the views.

mod order;
mod recording;
mod step;
mod trail;

pub use order::Order;
pub use recording::{Event, Keep, Recording, Visit};
pub use step::{Outcome, RunState, RunSummary, Step, Strategy};
pub use trail::{CellIndex, CellState, Look, Looks, Trail};
