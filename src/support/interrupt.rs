//! Delaying Ctrl-C until a terminal is restored or a student's program is stopped.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// While this lives, a signal to end is only recorded. Dropping it lets the signal take effect,
/// so make it before whatever must be cleaned up.
pub struct Interrupts {
    /// Zero until one comes.
    signal: Arc<AtomicUsize>,
    is_released: Arc<AtomicBool>,
}

impl Interrupts {
    pub fn defer() -> io::Result<Self> {
        let interrupts = Interrupts { signal: Arc::default(), is_released: Arc::default() };
        for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
            flag::register_conditional_default(signal, Arc::clone(&interrupts.is_released))?;
            flag::register_usize(signal, Arc::clone(&interrupts.signal), signal as usize)?;
        }
        Ok(interrupts)
    }

    pub fn is_pending(&self) -> bool {
        self.signal.load(Ordering::SeqCst) != 0
    }

    /// For a terminal in raw mode, where Ctrl-C arrives as a key.
    pub fn press_ctrl_c(&self) {
        self.signal.store(SIGINT as usize, Ordering::SeqCst);
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        self.is_released.store(true, Ordering::SeqCst);
        if self.is_pending() {
            let _ = low_level::emulate_default_handler(self.signal.load(Ordering::SeqCst) as c_int);
        }
    }
}

/// Only on a terminal: `nohup` takes stderr off it, and its hang-up is meant to be ignored.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    io::IsTerminal::is_terminal(&io::stderr()).then_some(signal_hook::consts::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}
