//! Colours for the terminal. Colour codes are always written, and the output stream strips them when colour is off.

use anstyle::{Ansi256Color, AnsiColor, Color, Style};

use super::scene::player_colours;
use crate::base::diagnostic::wording::printable;
use crate::engine::{Colour, Schema};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const WARM: Style = AnsiColor::Yellow.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

pub(crate) fn of_seat(seat: usize) -> Style {
    use AnsiColor::{Blue, BrightRed, BrightWhite, Cyan, Green, Magenta, Red, Yellow};
    [Red, Green, Blue, Yellow, Magenta, Cyan, BrightWhite, BrightRed][seat].on_default()
}

/// A colour of `show`. The terminal's own theme supplies those that it has.
pub(super) fn ink(colour: Colour) -> Color {
    match colour {
        Colour::Red => AnsiColor::Red.into(),
        Colour::Yellow => AnsiColor::Yellow.into(),
        Colour::Green => AnsiColor::Green.into(),
        Colour::Cyan => AnsiColor::Cyan.into(),
        Colour::Blue => AnsiColor::Blue.into(),
        Colour::Purple => AnsiColor::Magenta.into(),
        Colour::Orange => Ansi256Color(208).into(),
        Colour::Teal => Ansi256Color(30).into(),
        Colour::Pink => Ansi256Color(211).into(),
        Colour::Brown => Ansi256Color(94).into(),
        Colour::Grey => Ansi256Color(244).into(),
        Colour::Black => Ansi256Color(16).into(),
        Colour::White => Ansi256Color(231).into(),
    }
}

/// A middle tone of a colour, as a background on which both black and white can be read.
pub(super) fn ground(colour: Colour) -> Color {
    Color::from(Ansi256Color(match colour {
        Colour::Red => 131,
        Colour::Orange => 173,
        Colour::Yellow => 143,
        Colour::Green => 65,
        Colour::Teal | Colour::Cyan => 73,
        Colour::Blue => 67,
        Colour::Purple => 97,
        Colour::Pink => 175,
        Colour::Brown => 137,
        Colour::Black => 242,
        Colour::Grey => 245,
        Colour::White => 248,
    }))
}

/// The style of a player's name. Black and white get a background, as one of them is the terminal's own.
pub(crate) fn of_player(schema: &Schema, seat: usize) -> Style {
    let colour = player_colours(schema)[seat];
    ink(colour)
        .on_default()
        .bg_color(matches!(colour, Colour::Black | Colour::White).then(|| ground(Colour::Brown)))
}

/// A player's name, in its colour.
pub(crate) fn player(schema: &Schema, seat: usize) -> String {
    paint(of_player(schema, seat), &schema.players[seat])
}

/// `text` in a style. Control characters in it are made visible, as it may come from a user.
pub(crate) fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

pub(crate) fn plain(text: &str) -> String {
    printable(text)
}
