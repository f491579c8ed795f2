//! Collecting one of a program's outputs while it runs.

use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

/// A thread reads the output to its end, and keeps no more than the limit.
pub struct Capture {
    buffer: SharedBuffer,
    reader: JoinHandle<()>,
}

impl Capture {
    pub fn of(mut pipe: Box<dyn Read + Send>, limit: usize) -> io::Result<Self> {
        let buffer = SharedBuffer { bytes: Arc::default(), limit };
        let mut sink = buffer.clone();
        let reader = thread::Builder::new().spawn(move || _ = io::copy(&mut pipe, &mut sink))?;
        Ok(Capture { buffer, reader })
    }

    pub fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.buffer.lock()
    }

    /// What has come so far. The limit then starts again.
    pub fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.bytes())
    }

    pub fn has_overflowed(&self) -> bool {
        self.bytes().len() > self.buffer.limit
    }

    pub fn has_ended(&self) -> bool {
        self.reader.is_finished()
    }
}

#[derive(Clone)]
struct SharedBuffer {
    bytes: Arc<Mutex<Vec<u8>>>,
    limit: usize,
}

impl SharedBuffer {
    fn lock(&self) -> MutexGuard<'_, Vec<u8>> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for SharedBuffer {
    /// It keeps one byte more than the limit, to show that there was more.
    fn write(&mut self, new: &[u8]) -> io::Result<usize> {
        let mut bytes = self.lock();
        let room = self.limit.saturating_add(1) - bytes.len();
        bytes.extend_from_slice(&new[..new.len().min(room)]);
        Ok(new.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
