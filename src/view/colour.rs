//! Colour in the terminal.

use anstyle::{AnsiColor, Style};

// These are among the terminal's own sixteen colours, which its theme keeps readable.
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const TRAIL: Style = AnsiColor::Magenta.on_default().bold();
pub const FAINT: Style = Style::new().dimmed();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourMode {
    Plain,
    Colour,
}

impl ColourMode {
    /// A style prints its opening code with `{}` and its closing code with `{:#}`.
    pub fn style(self, style: Style) -> Style {
        match self {
            ColourMode::Plain => Style::new(),
            ColourMode::Colour => style,
        }
    }
}
