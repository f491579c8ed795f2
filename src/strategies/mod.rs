//! Every strategy, by name. `run` is the way in.

mod backing_rat;
mod name;
mod noting;
mod run;
mod running;
mod search;
#[cfg(test)]
mod tests;
mod wall_follower;

pub use name::{StrategyConfig, StrategyName};
pub use run::{Run, has_route, run, shortest, solve};
pub use wall_follower::{Side, WallFollower};
