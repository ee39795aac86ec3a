//! Turns a bot's answer, or the lack of one, into an action or a forfeit.

use std::time::Duration;

use signal_hook::low_level::signal_name;

use super::message::{Answer, Ending, MAX_LINE};
use crate::agents::{Reply, Turn};
use crate::base::diagnostic::wording::{clipped, counted, quoted, thousands};
use crate::bots::protocol::Protocol;
use crate::engine::Forfeit;

/// Shells, `env` and the dynamic loader exit with these when they cannot run a program.
const CANNOT_RUN: [Ending; 2] = [Ending::Status(126), Ending::Status(127)];
const MAX_ERROR_TEXT: usize = 200;
/// A bot may need much of its time just to parse a list of this many legal actions.
const MANY_ACTIONS: usize = 50_000;

/// The circumstances of one prompt, which decide how the answer is judged.
pub(super) struct PromptContext<'a> {
    pub protocol: Protocol,
    pub turn: &'a Turn<'a>,
    pub limit: Duration,
    pub memory_mb: Option<u32>,
    pub is_first_move: bool,
}

impl PromptContext<'_> {
    /// Judges an answer. Returns an error, with the reason, if the answer shows that the bot never started.
    pub fn judge(&self, answer: Answer) -> Result<Reply, String> {
        Ok(match answer {
            Answer::Reply(text) => self.read(&text),
            Answer::Overlong(start) => unreadable(format!(
                "it wrote a line of more than {}: {}",
                counted(MAX_LINE, "byte"),
                quoted(&start)
            )),
            Answer::Unasked(text) => unreadable(format!(
                "it wrote {} before it was asked; write one line a turn, and all else to standard error",
                quoted(&text)
            )),
            Answer::OverMemory => {
                let limit = thousands(self.memory_mb.unwrap_or_default().into());
                Reply::Forfeit(Forfeit::Memory, format!("it used more than the {limit} MiB allowed"))
            }
            Answer::TimedOut { unfinished } => self.timed_out(&unfinished),
            Answer::Ended { unfinished, ending, last_error }
                if self.is_first_move && unfinished.is_empty() && CANNOT_RUN.contains(&ending) =>
            {
                return Err(exit_remark(ending, &last_error));
            }
            Answer::Ended { unfinished, ending, last_error } => {
                self.ended(&unfinished, ending, exit_remark(ending, &last_error))
            }
        })
    }

    fn timed_out(&self, unfinished: &str) -> Reply {
        // A bot that stays alive might finish the line later, and so spoil its next reply.
        if let Some(reply) = self.whole_action(unfinished).filter(|_| !self.protocol.stays_alive()) {
            return reply;
        }
        let milliseconds = thousands(self.limit.as_millis() as u64);
        let which = if self.is_first_move { " for the first move" } else { "" };
        let hint = if !unfinished.is_empty() {
            let lacking =
                if self.protocol == Protocol::Waterloo { "digit from 1 to 4" } else { "newline after it" };
            format!("; it wrote {}, but no {lacking}", quoted(unfinished))
        } else if self.protocol == Protocol::Json && self.turn.legal.len() >= MANY_ACTIONS {
            let actions = counted(self.turn.legal.len(), "legal action");
            format!("; it was sent {actions}, which the protocol `json-short` lists more briefly")
        } else if self.is_first_move && self.protocol.stays_alive() {
            "; does it flush its output after each line?".to_owned()
        } else {
            String::new()
        };
        Reply::Forfeit(
            Forfeit::Timeout,
            format!("it gave no reply within the {milliseconds} ms allowed{which}{hint}"),
        )
    }

    fn ended(&self, unfinished: &str, ending: Ending, exit_remark: String) -> Reply {
        match ending {
            Ending::Status(0) if !unfinished.is_empty() => self.read(unfinished),
            Ending::Status(0) if !self.protocol.stays_alive() => unreadable(exit_remark),
            _ => self.whole_action(unfinished).unwrap_or(Reply::Forfeit(Forfeit::Crash, exit_remark)),
        }
    }

    /// A text that was cut short counts only if it names an action.
    fn whole_action(&self, unfinished: &str) -> Option<Reply> {
        let reply = (!unfinished.is_empty()).then(|| self.read(unfinished));
        reply.filter(|reply| matches!(reply, Reply::Act(_)))
    }

    fn read(&self, line: &str) -> Reply {
        self.protocol.read_reply(self.turn.game(), self.turn.seat(), line)
    }
}

fn unreadable(remark: String) -> Reply {
    Reply::Forfeit(Forfeit::Unreadable, remark)
}

fn exit_remark(ending: Ending, last_error: &str) -> String {
    let how = match ending {
        Ending::Status(status) => format!("it exited with status {status}"),
        Ending::Signal(number) => match signal_name(number) {
            Some(name) => format!("it was killed by {name}"),
            None => format!("it was killed by signal {number}"),
        },
    };
    match last_error {
        "" => format!("{how} before it replied"),
        _ => format!(
            "{how} before it replied; its standard error ends `{}`",
            clipped(last_error, MAX_ERROR_TEXT)
        ),
    }
}
