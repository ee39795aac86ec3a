//! The line of code on which a mistake stands, as patterns see it.

use std::ops::Range;

use crate::lang::syntax::indentation::indent_at;
use crate::lang::syntax::keyword::is_reserved;
use crate::lang::syntax::lexer::{CodeTokens, Token, TokenKind, is_word_character};

/// A line begins after a line end or a `{`, and takes in any line ends inside `()` and `[]`.
pub(super) struct Line<'a> {
    /// The whole text that holds the line.
    pub text: &'a str,
    /// The tokens before the line.
    pub before: Vec<Token<'a>>,
    /// The tokens of the line, and all after it, since a pattern may reach into later lines.
    pub tokens: Vec<Token<'a>>,
    /// The index in `tokens` of the one that has the mistake.
    pub mistake: usize,
}

impl<'a> Line<'a> {
    /// The line that holds the offset `at`. It begins no earlier than the offset `from`.
    pub fn around(text: &'a str, from: usize, at: usize) -> Line<'a> {
        let mut before = split(text);
        let mistake = before.partition_point(|token| token.range().end <= at);
        let (mut start, mut outer_starts) = (0, Vec::new());
        for (index, token) in before[..mistake].iter().enumerate() {
            match token.text {
                _ if token.start < from => start = index + 1,
                "{" => outer_starts.push(std::mem::replace(&mut start, index + 1)),
                "}" => start = outer_starts.pop().unwrap_or(index + 1),
                "\n" => (start, outer_starts) = (index + 1, Vec::new()),
                _ => {}
            }
        }
        let tokens = before.split_off(start);
        Line { text, before, tokens, mistake: mistake - start }
    }

    pub fn ends_at(&self, index: usize) -> bool {
        self.tokens.get(index).is_none_or(|token| matches!(token.text, "\n" | "}"))
    }

    /// The token that has the mistake, unless the line ends too early.
    pub fn found(&self) -> Option<Token<'a>> {
        (!self.ends_at(self.mistake)).then(|| self.tokens[self.mistake])
    }

    /// The token that has the mistake, or else the last one.
    pub fn place(&self) -> Option<Token<'a>> {
        self.found().or_else(|| self.tokens[..self.mistake].last().copied())
    }

    /// The index after the token at `index`, or after the whole bracket that it opens.
    pub fn after_group(&self, index: usize) -> Option<usize> {
        let mut depth = 0_usize;
        for (passed, token) in self.tokens.get(index..)?.iter().enumerate() {
            match token.kind {
                TokenKind::Open => depth += 1,
                TokenKind::Close => depth = depth.checked_sub(1)?,
                TokenKind::Newline if depth == 0 => return None,
                _ => {}
            }
            if depth == 0 {
                return Some(index + passed + 1);
            }
        }
        None
    }

    pub fn indent(&self) -> &'a str {
        indent_at(self.text, self.tokens.first().map_or(0, |first| first.start))
    }

    /// The text with a replacement made, and the blanks around that put right.
    pub fn spliced(&self, range: Range<usize>, replacement: &str) -> String {
        let (mut before, mut after) = (&self.text[..range.start], &self.text[range.end..]);
        let begins_line = before.trim_end_matches([' ', '\t']).ends_with('\n');
        let closes_up = replacement.is_empty() && after.starts_with([' ', '\n']);
        if !begins_line && (closes_up || replacement.starts_with([',', ':', '\n'])) {
            before = before.trim_end_matches(' ');
        }
        if replacement.ends_with([' ', '\t', '\n']) || (begins_line && replacement.is_empty()) {
            after = after.trim_start_matches(' ');
        }
        let mut text = before.to_owned();
        for part in [replacement, after] {
            if needs_blank_between(&text, part) {
                text.push(' ');
            }
            text.push_str(part);
        }
        text
    }
}

fn needs_blank_between(left: &str, right: &str) -> bool {
    let is_wordy = |character: char| is_word_character(character) || matches!(character, '"' | '\'');
    let last_word = left.rsplit(|character| !is_word_character(character)).next().unwrap_or_default();
    let wants_room = is_reserved(last_word) || left.ends_with([',', ':', '=', '>', ')']);
    (left.ends_with(is_wordy) && right.starts_with(|next| is_wordy(next) || matches!(next, '=' | '>' | '{')))
        || (wants_room && right.starts_with(|next| is_wordy(next) || matches!(next, '(' | '[' | '{')))
}

/// The code's tokens, with `#` apart from what follows it, and `8x8` and `x3` in pieces.
fn split(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut open, mut at) = (Vec::new(), Vec::new(), 0);
    while let Some(mut token) = CodeTokens::new(text, at).next() {
        let is_times = token.text.strip_prefix('x').is_some_and(|count| count.parse::<u32>().is_ok());
        let length = match token.kind {
            TokenKind::Number => token.text.find(char::is_alphabetic),
            _ => (is_times || token.text.starts_with('#')).then_some(1),
        };
        token.text = &token.text[..length.unwrap_or(token.text.len())];
        at = token.range().end;
        match token.kind {
            TokenKind::Open => open.push(token.text),
            TokenKind::Close => _ = open.pop(),
            TokenKind::Newline if matches!(open.last(), Some(&("(" | "["))) => continue,
            _ => {}
        }
        tokens.push(token);
    }
    tokens
}
