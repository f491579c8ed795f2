//! What a strategy, the loop that runs it and the views of a run all share.
//!
//! A *walker* is whoever moves through the maze: the rat, the mouse, or a search on its route.

mod cell_state;
mod order;
mod reason;
mod recording;
mod step;
mod summary;
mod trail;

pub use cell_state::CellState;
pub use order::Order;
pub use reason::{Look, Looks, Priority, Seen, Viewpoint, VisitReason};
pub use recording::{Event, Keep, Recording, Visit};
pub use step::{Outcome, Step, Strategy};
pub use summary::{RunState, RunSummary};
pub use trail::{CellIndex, Trail};
