//! Cuts a bot's standard output into replies, in bounded memory.

use std::collections::VecDeque;
use std::path::Path;

use crate::bots::program::message::{Answer, MAX_LINE};

/// Two lines are kept: a reply, and one more to show that the bot wrote out of turn. Later output is dropped.
const MAX_LINES_HELD: usize = 2;
/// Replies of one byte may be written ahead, and this many are kept.
const MAX_BYTES_HELD: usize = 64 * 1024;

pub(super) struct Replies {
    /// The bytes that are each a whole reply. Without them, a reply is a line that is not blank.
    reply_bytes: Option<Vec<u8>>,
    finished: VecDeque<Reply>,
    /// What the bot has written since its last reply.
    unfinished: Vec<u8>,
    scratch_path: String,
}

struct Reply {
    text: String,
    is_overlong: bool,
}

impl Replies {
    pub fn new(reply_bytes: Option<Vec<u8>>, scratch: &Path) -> Replies {
        let scratch_path = scratch.to_string_lossy().into_owned();
        Replies { reply_bytes, finished: VecDeque::new(), unfinished: Vec::new(), scratch_path }
    }

    pub fn add(&mut self, bytes: &[u8]) {
        let Some(reply_bytes) = &self.reply_bytes else { return self.add_lines(bytes) };
        for &byte in bytes {
            if self.finished.len() == MAX_BYTES_HELD {
                return;
            }
            if reply_bytes.contains(&byte) {
                self.finished.push_back(Reply { text: char::from(byte).into(), is_overlong: false });
                self.unfinished.clear();
            } else if self.unfinished.len() < MAX_LINE {
                self.unfinished.push(byte);
            }
        }
    }

    fn add_lines(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.finished.len() == MAX_LINES_HELD {
                return;
            }
            self.unfinished.extend(piece.strip_suffix(b"\n").unwrap_or(piece));
            let is_overlong = self.unfinished.len() > MAX_LINE;
            if is_overlong || piece.ends_with(b"\n") {
                let text = self.take_unfinished();
                if !text.is_empty() {
                    self.finished.push_back(Reply { text, is_overlong });
                }
            }
        }
    }

    pub fn has_reply(&self) -> bool {
        !self.finished.is_empty()
    }

    pub fn take_reply(&mut self) -> Option<Answer> {
        let Reply { text, is_overlong } = self.finished.pop_front()?;
        Some(if is_overlong { Answer::Overlong(text) } else { Answer::Reply(text) })
    }

    pub fn take_unfinished(&mut self) -> String {
        let text = self.text(&self.unfinished);
        self.unfinished.clear();
        text
    }

    /// Any text, other than blanks, that the bot has written out of turn. Where a reply is one byte, no text
    /// is out of turn: the Waterloo contest's referee reads on from where it stopped.
    pub fn unasked(&self) -> Option<String> {
        if self.reply_bytes.is_some() {
            return None;
        }
        let text =
            self.finished.front().map_or_else(|| self.text(&self.unfinished), |line| line.text.clone());
        Some(text).filter(|text| !text.is_empty())
    }

    /// A bot's bytes, trimmed. They may go into a recording, so the scratch folder's random path becomes `.`.
    pub fn text(&self, bytes: &[u8]) -> String {
        let is_padding = |character: char| character.is_whitespace() || character == '\u{feff}';
        String::from_utf8_lossy(bytes).trim_matches(is_padding).replace(&self.scratch_path, ".")
    }
}
