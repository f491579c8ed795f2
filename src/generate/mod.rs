//! New mazes that a given strategy is sure to finish. `request.rs` has the steps.
//!
//! A seed gives the same maze in every release, so the order in which anything here draws random
//! numbers must never change. The golden tests check it.

mod algorithm;
mod ends;
mod for_lab;
mod lab_ends;
mod lattice;
mod quality;
mod random;
mod request;
mod rooms;
mod set;
mod stretch;
mod strict_rat;
mod union_find;
mod unsolvable;

pub use algorithm::Algorithm;
pub use for_lab::{LabRequest, Texture};
pub use random::Random;
pub use request::{Request, RequestError};
pub use set::{Set, TooFew};
pub use unsolvable::{EndsTouch, cut};
