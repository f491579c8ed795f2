//! Ctrl-Z. The shell has to get its terminal back as it was, and the animation has to take it
//! again after `fg`.

pub use platform::Suspension;

#[cfg(unix)]
mod platform {
    use std::io;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

    use rustix::process::{self, Signal};
    use rustix::termios;
    use signal_hook::consts::{SIGCONT, SIGTSTP};
    use signal_hook::{flag, low_level};

    /// While this lives, a request to stop is only recorded.
    #[derive(Default)]
    pub struct Suspension {
        is_requested: Arc<AtomicBool>,
        has_continued: Arc<AtomicBool>,
        is_released: Arc<AtomicBool>,
    }

    impl Suspension {
        pub fn defer() -> io::Result<Self> {
            let suspension = Suspension::default();
            flag::register(SIGCONT, Arc::clone(&suspension.has_continued))?;
            if has_a_shell_to_return_to() {
                flag::register_conditional_default(SIGTSTP, Arc::clone(&suspension.is_released))?;
                flag::register(SIGTSTP, Arc::clone(&suspension.is_requested))?;
            }
            Ok(suspension)
        }

        /// In raw mode Ctrl-Z arrives as a key. Like the terminal, this tells the whole job.
        pub fn press_ctrl_z(&self) {
            let _ = process::kill_current_process_group(Signal::TSTP);
        }

        pub fn is_requested(&self) -> bool {
            self.is_requested.load(SeqCst)
        }

        /// After `bg` the terminal is still the shell's, and so are its settings.
        pub fn is_in_background(&self) -> bool {
            termios::tcgetpgrp(io::stdout()).is_ok_and(|owner| owner != process::getpgrp())
        }

        /// Stops the program, and returns when it is continued.
        pub fn stop(&self) -> io::Result<()> {
            self.is_requested.store(false, SeqCst);
            low_level::emulate_default_handler(SIGTSTP)
        }

        /// Whether the program was continued since the last call. Nothing can delay SIGSTOP, so
        /// this is the only sign that someone else may have had the terminal.
        pub fn has_continued(&self) -> bool {
            self.has_continued.swap(false, SeqCst)
        }
    }

    impl Drop for Suspension {
        fn drop(&mut self) {
            self.is_released.store(true, SeqCst);
        }
    }

    /// The system ignores Ctrl-Z in a terminal's first job, since nothing could continue that.
    fn has_a_shell_to_return_to() -> bool {
        process::getsid(None).is_ok_and(|session| session != process::getpgrp())
    }
}

/// Windows has no such thing.
#[cfg(not(unix))]
mod platform {
    use std::io;

    pub struct Suspension;

    impl Suspension {
        pub fn defer() -> io::Result<Self> {
            Ok(Suspension)
        }

        pub fn press_ctrl_z(&self) {}

        pub fn is_requested(&self) -> bool {
            false
        }

        pub fn is_in_background(&self) -> bool {
            false
        }

        pub fn stop(&self) -> io::Result<()> {
            Ok(())
        }

        pub fn has_continued(&self) -> bool {
            false
        }
    }
}
