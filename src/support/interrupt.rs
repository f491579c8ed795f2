//! Putting off Ctrl-C until a terminal is restored or a student's program is stopped.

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
    pub fn hold() -> io::Result<Self> {
        let held = Interrupts { signal: Arc::default(), is_released: Arc::default() };
        for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
            flag::register_conditional_default(signal, Arc::clone(&held.is_released))?;
            flag::register_usize(signal, Arc::clone(&held.signal), signal as usize)?;
        }
        Ok(held)
    }

    pub fn has_come(&self) -> bool {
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
        if self.has_come() {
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
