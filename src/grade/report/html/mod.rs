//! One page for a class, which needs no network and no script. `maud` escapes every text.

mod drawing;
mod page;
mod student;

pub use page::{BEGINNING, Page};
