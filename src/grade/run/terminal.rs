//! A pseudo-terminal, at which we type the lab's input and then press Enter whenever it is wanted.

use std::fs::File;
use std::io::{self, Write};
use std::process::Command;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtyPair, PtySize, native_pty_system};
use regex::bytes::{Captures, regex};

use super::output::Enters;
use super::sandbox::{self, Confinement};

/// Wide enough that no row of a maze wraps.
const SIZE: PtySize = PtySize { rows: 200, cols: 1000, pixel_width: 0, pixel_height: 0 };
const ENTER: &str = if cfg!(windows) { "\r" } else { "\n" };
const END_OF_INPUT: &str = if cfg!(windows) { "\x1a\r" } else { "\x04" };
/// Windows's terminal starts by asking where the cursor is, and waits for the answer.
const CURSOR_POSITION: &str = if cfg!(windows) { "\x1b[1;1R" } else { "" };
const ENTERS_AT_ONCE: usize = 16;
/// Where we can't see what a program has read, this much silence is taken for waiting.
const SILENCE_BEFORE_ENTER: Duration = Duration::from_millis(40);
/// A program that has read the last Enter and is silent for this long wants something else.
const SILENCE_AFTER_ENTERS: Duration = Duration::from_millis(500);

/// What is typed after the lab's input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Then {
    Enter { at_most: usize },
    EndOfInput,
}

pub struct Terminal {
    /// The terminal closes when this is dropped.
    pub master: Box<dyn MasterPty + Send>,
    /// The program's end of the terminal, where we can see what it has not read. Only Unix has one.
    queue: Option<File>,
    keyboard: Sender<String>,
    /// What the terminal itself adds to the output, where we can't turn that off.
    pub echo: String,
    then: Then,
    pressed: usize,
    last_press: Duration,
    has_read_all: bool,
}

impl Terminal {
    /// Starts a program at a new terminal, and types the text.
    pub fn start(
        command: &Command,
        text: &[u8],
        then: Then,
        mut confinement: Option<Confinement>,
    ) -> anyhow::Result<(Terminal, Box<dyn Child + Send + Sync>)> {
        let PtyPair { master, slave } = native_pty_system().openpty(SIZE)?;
        let queue = open_without_echo(&*master);
        let keyboard = keyboard(master.take_writer()?)?;

        let typed = String::from_utf8_lossy(text).replace("\r\n", "\n");
        let end = if then == Then::EndOfInput { END_OF_INPUT } else { "" };
        keyboard.send(format!("{CURSOR_POSITION}{}{end}", typed.replace('\n', ENTER)))?;
        if let Some(Confinement { own, .. }) = &mut confinement {
            own.push("/dev/tty".into());
            #[cfg(unix)]
            own.extend(master.tty_name());
        }
        let command = for_terminal(command);
        let child = sandbox::start_in(confinement, move || slave.spawn_command(command))??;
        let terminal = Terminal {
            master,
            echo: if queue.is_some() { String::new() } else { typed },
            queue,
            keyboard,
            then,
            pressed: 0,
            last_press: Duration::ZERO,
            has_read_all: false,
        };
        Ok((terminal, child))
    }

    /// Keeps a few Enters ready for the program to read. The times are since it started.
    pub fn press_enter(&mut self, now: Duration, last_output: Duration) {
        let Then::Enter { at_most } = self.then else { return };
        let presses = match self.unread_bytes() {
            Some(0) if self.pressed >= at_most => return self.has_read_all = true,
            Some(0) => ENTERS_AT_ONCE,
            _ if self.queue.is_some() => 0,
            _ => usize::from(now > last_output.max(self.last_press) + SILENCE_BEFORE_ENTER),
        };
        if presses > 0 {
            (self.pressed, self.last_press) = (self.pressed + presses, now);
            let _ = self.keyboard.send(ENTER.repeat(presses));
        }
    }

    pub fn is_waiting_after_enters(&self, now: Duration, last_output: Duration) -> bool {
        self.has_read_all && now > last_output.max(self.last_press) + SILENCE_AFTER_ENTERS
    }

    /// Call it once the program has ended, with the time when it last printed or when it ended.
    pub fn enters_read(&self, last_sign_of_life: Duration) -> Enters {
        if self.has_read_all {
            return Enters::All;
        }
        // The last Enters may still be on their way into the queue.
        std::thread::sleep(Duration::from_millis(10));
        let has_read_some = match self.unread_bytes() {
            Some(unread) => unread < self.pressed,
            // We can't see the queue. A crash that our Enters caused must not be blamed on the
            // student, so we assume that it read them, unless it was silent through the last few.
            None => {
                self.pressed > 0 && self.last_press < last_sign_of_life + 4 * SILENCE_BEFORE_ENTER
            }
        };
        if has_read_some { Enters::Some } else { Enters::None }
    }

    fn unread_bytes(&self) -> Option<usize> {
        #[cfg(unix)]
        return rustix::io::ioctl_fionread(self.queue.as_ref()?).ok()?.try_into().ok();
        #[cfg(windows)]
        None
    }
}

fn for_terminal(command: &Command) -> CommandBuilder {
    let mut builder = CommandBuilder::new(command.get_program());
    builder.args(command.get_args());
    if let Some(folder) = command.get_current_dir() {
        builder.cwd(folder);
    }
    // When a program that owns its terminal ends, macOS shuts the terminal, and its queue is lost.
    builder.set_controlling_tty(!cfg!(target_os = "macos"));
    builder.env("TERM", "xterm");
    // On Windows the builder would take the PATH from the registry, and not from us.
    builder.env("PATH", std::env::var_os("PATH").unwrap_or_default());
    for (name, value) in command.get_envs() {
        builder.env(name, value.unwrap_or_default());
    }
    builder
}

/// A thread does the typing, since a full terminal would block it.
fn keyboard(mut terminal: Box<dyn Write + Send>) -> io::Result<Sender<String>> {
    let (sender, keys) = mpsc::channel::<String>();
    let type_all = move || keys.iter().try_for_each(|keys| terminal.write_all(keys.as_bytes()));
    std::thread::Builder::new().spawn(type_all)?;
    Ok(sender)
}

/// With the echo off, the output holds only what the program printed.
#[cfg(unix)]
fn open_without_echo(master: &dyn MasterPty) -> Option<File> {
    use rustix::fs::{Mode, OFlags, open};
    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let device = open(master.tty_name()?, flags, Mode::empty()).ok()?;
    let mut settings = tcgetattr(&device).ok()?;
    settings.local_modes.remove(LocalModes::ECHO);
    tcsetattr(&device, OptionalActions::Now, &settings).ok()?;
    Some(device.into())
}

#[cfg(windows)]
fn open_without_echo(_: &dyn MasterPty) -> Option<File> {
    None
}

/// A terminal's output as lines, without the `echo` of what we typed. Windows moves the cursor in
/// place of spaces and line ends.
pub fn as_lines(output: &[u8], echo: &str) -> Vec<u8> {
    let moves = regex!(r"\r+\n|\x1b\[[0-9;]*H|\x1b\[([0-9]{1,3})C");
    let plain = |found: &Captures| match found.get(1) {
        Some(count) => " ".repeat(String::from_utf8_lossy(count.as_bytes()).parse().unwrap_or(1)),
        None => "\n".to_owned(),
    };
    let mut lines = moves.replace_all(output, plain).into_owned();
    // A line is echoed when it is read, so that comes before any copy that the program prints.
    let mut start = 0;
    for typed in echo.split_inclusive('\n').filter(|line| *line != "\n") {
        let Some(at) = memchr::memmem::find(&lines[start..], typed.as_bytes()) else { break };
        start += at;
        lines.drain(start..start + typed.len());
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn moves_of_the_cursor_become_spaces_and_line_ends() {
        assert_eq!(super::as_lines(b"#\x1b[3C#\x1b[2;1H##\r\n", ""), b"#   #\n##\n");
    }

    #[test]
    fn the_echo_is_removed_and_the_programs_own_copy_stays() {
        let output = b"Name: m.txt\r\nSize: 5\r\nRead m.txt\r\n5\r\n";
        assert_eq!(super::as_lines(output, "m.txt\n5\n"), b"Name: Size: Read m.txt\n5\n");
    }
}
