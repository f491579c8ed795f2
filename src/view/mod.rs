//! Ways to see a run. Each watches the same stream of steps, and none holds a rule of its own.

pub mod picture;
mod replay;
pub mod report;
pub mod route;
mod scene;
pub mod watch;
