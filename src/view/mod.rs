//! Ways to see a run. Each is given the run's steps, and none knows a strategy's rule.

pub mod colour;
pub mod explain;
#[cfg(test)]
mod fuzz;
pub mod picture;
pub mod replay;
pub mod report;
pub mod route;
mod scene;
mod traces;
pub mod watch;
