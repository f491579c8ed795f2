//! Allocations that grow with the input. If the system refuses one, these give an error, where
//! `Vec` on its own would abort the program.

use std::collections::TryReserveError;
use std::io;

pub const HINT: &str = "use a smaller maze, or allow the program more memory";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory for this maze")]
pub struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        OutOfMemory
    }
}

impl From<OutOfMemory> for io::Error {
    fn from(_: OutOfMemory) -> Self {
        io::ErrorKind::OutOfMemory.into()
    }
}

pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

pub fn filled<T: Clone>(length: usize, value: T) -> Result<Vec<T>, OutOfMemory> {
    let mut items = with_capacity(length)?;
    items.resize(length, value);
    Ok(items)
}

pub fn collect<T>(source: impl IntoIterator<Item = T>) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    for item in source {
        items.try_push(item)?;
    }
    Ok(items)
}

/// Checks that this many bytes are free, just before code that allocates them in the usual way.
pub fn require_room(bytes: usize) -> Result<(), OutOfMemory> {
    // `black_box` keeps the optimiser from removing an allocation that is never used.
    with_capacity::<u8>(bytes).map(|room| drop(std::hint::black_box(room)))
}

/// Lets an ordinary collection grow safely: each time it has doubled, this checks that there is
/// room for it to double again.
pub struct GrowthCheck {
    checked_bytes: usize,
}

impl GrowthCheck {
    pub const NEW: Self = GrowthCheck { checked_bytes: 1024 };

    /// `bytes` is what the collection holds now.
    #[inline]
    pub fn check(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        if bytes > self.checked_bytes {
            self.checked_bytes = 2 * bytes;
            // A collection reserves up to twice what it holds, and may copy itself as it grows.
            require_room(4 * self.checked_bytes)?;
        }
        Ok(())
    }
}

pub trait TryPush<T> {
    fn try_push(&mut self, item: T) -> Result<(), OutOfMemory>;
}

impl<T> TryPush<T> for Vec<T> {
    #[inline]
    fn try_push(&mut self, item: T) -> Result<(), OutOfMemory> {
        self.try_reserve(1)?;
        self.push(item);
        Ok(())
    }
}

/// Like writing to a `Vec<u8>`, but lack of memory is an error.
#[derive(Default)]
pub struct Buffer(pub Vec<u8>);

impl io::Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len()).map_err(OutOfMemory::from)?;
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
