mod name;
pub mod search;

pub use name::{StrategyConfig, StrategyName};
