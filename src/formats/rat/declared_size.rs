//! The size that a rat file gives before its cells.

use crate::formats::error::{ParseError, SourceLocation};
use crate::grid::{MAX_SIDE, Size, TooLarge};

pub struct DeclaredSize {
    pub size: Size,
    pub location: SourceLocation,
    has_two_numbers: bool,
}

impl DeclaredSize {
    /// One number is a square; a second makes it rows and columns.
    pub fn with_number(
        earlier: Option<Self>,
        number: &str,
        location: SourceLocation,
    ) -> Result<Self, ParseError> {
        let side = number.parse().unwrap_or(usize::MAX);
        let hint = "begin with the number of rows, or with rows and columns";
        let error = match earlier {
            _ if side == 0 => ParseError::new("a maze of size 0 has no cells", hint),
            _ if side > MAX_SIDE => TooLarge.into(),
            None => return Ok(Self { size: Size::square(side), location, has_two_numbers: false }),
            Some(Self { size, location, has_two_numbers: false }) => {
                let size = Size { columns: side, ..size };
                return Ok(Self { size, location, has_two_numbers: true });
            }
            Some(_) => ParseError::new("a third number stands before the cells", hint),
        };
        Err(error.at(location))
    }
}
