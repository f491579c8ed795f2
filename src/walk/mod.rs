mod order;
mod step;
mod trail;

pub use order::*;
pub use step::*;
pub use trail::*;
