//! Cuts a bot's standard output into lines, in bounded memory.

use std::collections::VecDeque;
use std::path::Path;

use crate::bots::program::message::{Answer, MAX_LINE};

/// Two lines are kept: a reply, and one more to show that the bot wrote out of turn. Later output is dropped.
const MAX_LINES_HELD: usize = 2;

pub(super) struct Replies {
    /// The finished lines, without the blank ones.
    lines: VecDeque<Line>,
    unfinished: Vec<u8>,
    scratch_path: String,
}

struct Line {
    text: String,
    is_overlong: bool,
}

impl Replies {
    pub fn new(scratch: &Path) -> Replies {
        let scratch_path = scratch.to_string_lossy().into_owned();
        Replies { lines: VecDeque::new(), unfinished: Vec::new(), scratch_path }
    }

    pub fn add(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.lines.len() == MAX_LINES_HELD {
                return;
            }
            self.unfinished.extend(piece.strip_suffix(b"\n").unwrap_or(piece));
            let is_overlong = self.unfinished.len() > MAX_LINE;
            if is_overlong || piece.ends_with(b"\n") {
                let text = self.unfinished();
                self.unfinished.clear();
                if !text.is_empty() {
                    self.lines.push_back(Line { text, is_overlong });
                }
            }
        }
    }

    pub fn has_line(&self) -> bool {
        !self.lines.is_empty()
    }

    pub fn take_line(&mut self) -> Option<Answer> {
        let Line { text, is_overlong } = self.lines.pop_front()?;
        Some(if is_overlong { Answer::Overlong(text) } else { Answer::Line(text) })
    }

    /// The text that the bot has written since its last line end.
    pub fn unfinished(&self) -> String {
        self.text(&self.unfinished)
    }

    /// Any text, other than blanks, that the bot has written and that has not been taken as a reply.
    pub fn unasked(&self) -> Option<String> {
        let text = self.lines.front().map_or_else(|| self.unfinished(), |line| line.text.clone());
        Some(text).filter(|text| !text.is_empty())
    }

    /// A bot's bytes, trimmed. They may go into a recording, so the scratch folder's random path becomes `.`.
    pub fn text(&self, bytes: &[u8]) -> String {
        let is_padding = |character: char| character.is_whitespace() || character == '\u{feff}';
        String::from_utf8_lossy(bytes).trim_matches(is_padding).replace(&self.scratch_path, ".")
    }
}
