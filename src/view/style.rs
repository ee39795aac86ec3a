//! Colours for the terminal. Colour codes are always written, and the output stream strips them when colour is off.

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

/// `text` in a style. Control characters in it are made visible, as it may come from a user.
pub(crate) fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

pub(crate) fn plain(text: &str) -> String {
    printable(text)
}
