//! Routes as text: `2N 3E N` by the compass, `2U 3R U` on the page, or `5F 2L 2F R F` by turns.

mod notation;
mod read;
mod walk;
mod write;

pub use notation::Notation;
pub use read::Route;
pub use walk::RouteEnd;
pub use write::RouteWriter;
