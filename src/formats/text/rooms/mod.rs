//! The `rooms` format: a drawing with thin walls. Positions count rooms.
//!
//! ```text
//! +---+---+      o---o---o      ┌───┬───┐
//! | S     |      | G     |      │ S │ E │
//! +---+   +      o---o   o      │   ╵   │
//! | G     |      | S     |      │       │
//! +---+---+      o---o---o      └───────┘
//! ```
//!
//! Its lines take turns: a *wall line*, then a *room line*. Walls meet at *posts*.

pub mod drawing;
pub mod lattice;
pub mod read;
