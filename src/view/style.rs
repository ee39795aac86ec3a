//! Colours for the terminal. They are always written; the output stream strips them where it should.

use anstyle::{AnsiColor, Style};

use crate::base::diagnostic::wording::printable;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const WARM: Style = AnsiColor::Yellow.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

pub(crate) fn of_seat(seat: usize) -> Style {
    use AnsiColor::{Blue, BrightRed, BrightWhite, Cyan, Green, Magenta, Red, Yellow};
    [Red, Green, Blue, Yellow, Magenta, Cyan, BrightWhite, BrightRed][seat].on_default()
}

/// `text` may be a user's: its own escape characters are made visible.
pub(crate) fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

pub(crate) fn plain(text: &str) -> String {
    printable(text)
}
