//! A person at the terminal. Prompts go to standard error, so that standard output holds only the result.

mod keyboard;
mod menu;
mod reading;
mod screen;
mod values;

use super::{Agent, Reply, Turn, hint};
use crate::base::diagnostic::Error;
use crate::engine::Forfeit;
use crate::view::style::{self, BAD, paint, plain};
use keyboard::{Keyboard, Typed};
use menu::Menu;

const HELP: &str = "\
Type an action's number, its name, the start of its name, or its initials.
Where it takes values, they alone will do: `2 3` for Place((2, 3)), and `e2 e4` or `e2e4` for Move(e2, e4).
A named value can be shortened too: `w a 0 1` for Walk(archer, (0, 1)).
Several actions on one line are played one after another. An arrow key plays the move that goes that way.
`all` lists every legal action, `hint` asks `search` for the best, and `undo` takes back your last choice.
`resign` gives up, and `quit` leaves the match unfinished.
";

#[derive(Default)]
pub(crate) struct Human {
    /// What is left of a line with several actions.
    typed_ahead: String,
}

impl Agent for Human {
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        let mut menu = Menu::new(turn);
        let mut complaint = None;
        if !self.typed_ahead.is_empty() {
            match self.first_action(&mut menu, &self.typed_ahead.clone()) {
                Ok(reply) => return Ok(reply),
                Err(why) => complaint = Some(why),
            }
        }
        let mut keyboard = Keyboard::new();
        keyboard.show(&screen::turn(turn, &mut menu, keyboard.width())?);
        let player = &turn.game().players()[turn.seat()];
        let prompt = format!(
            "{} ",
            paint(style::of_player(turn.game().schema(), turn.seat()).bold(), &format!("{player}>"))
        );
        let reply = loop {
            if let Some(why) = complaint.take() {
                self.typed_ahead.clear();
                keyboard.show(&format!("{}\n", paint(BAD, &textwrap::fill(&why, keyboard.width()))));
            }
            match self.listen(&mut keyboard, &prompt, &mut menu, turn) {
                Ok(Some(reply)) => break reply,
                Ok(None) => {}
                Err(why) => complaint = Some(why),
            }
        };
        // Erasing the prompt also hides the choice from the next person at the same keyboard.
        keyboard.erase();
        Ok(reply)
    }
}

impl Human {
    /// Reads one line or arrow key. Returns `None` if the person asked for help, and an error for invalid
    /// input.
    fn listen(
        &mut self,
        keyboard: &mut Keyboard,
        prompt: &str,
        menu: &mut Menu,
        turn: &Turn,
    ) -> Result<Option<Reply>, String> {
        let line = match keyboard.read(prompt) {
            Typed::Line(line) => line,
            Typed::Arrow(way) => return Ok(Some(Reply::Act(reading::arrow(menu, way)?))),
            Typed::End => return Ok(Some(Reply::Quit)),
        };
        // A game's own action takes precedence over a command of the same name.
        let command = if menu.has_row_called(line.trim()) { None } else { Some(line.trim().to_lowercase()) };
        match command.as_deref() {
            Some("quit" | "exit") => return Ok(Some(Reply::Quit)),
            Some("resign") => return Ok(Some(Reply::Forfeit(Forfeit::Resign, String::new()))),
            Some("" | "?" | "help") => keyboard.show(&textwrap::fill(HELP, keyboard.width())),
            Some("undo") => return Ok(Some(Reply::Undo)),
            Some("hint") => {
                let advice = hint(turn).map_err(|error| error.message().to_owned())?;
                let text =
                    format!("{} {}.\n", plain(&turn.game().action_name(advice.action)), advice.sureness());
                keyboard.show(&textwrap::fill(&text, keyboard.width()));
            }
            Some("all") => keyboard.show(&screen::actions(menu, usize::MAX, keyboard.width())),
            _ => return self.first_action(menu, &line).map(Some),
        }
        Ok(None)
    }

    /// Reads a line's first action, and keeps the rest for the next turn.
    fn first_action(&mut self, menu: &mut Menu, line: &str) -> Result<Reply, String> {
        let (action, rest) = reading::line(menu, line)?;
        self.typed_ahead = rest;
        Ok(Reply::Act(action))
    }
}
