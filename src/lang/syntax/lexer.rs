//! A rough split of text into tokens, for finding one's way in text that pest rejects.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// A name, keyword or number.
    Word,
    /// A string or a character.
    Quoted,
    /// A run of operator marks, or a word such as `and`.
    Operator,
    Open,
    Close,
    Newline,
    UnclosedString,
    /// Curly quotes, and what they enclose.
    CurlyQuoted,
    /// A comment in another language's style.
    ForeignComment,
    /// An escape sequence, pasted from a terminal.
    ColourCode,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn ends_operand(&self) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::Quoted | TokenKind::Close)
    }

    pub fn is_assignment(&self) -> bool {
        matches!(self.text, "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "|=" | "&=")
    }
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, at: usize) -> Tokens<'a> {
        Tokens { text, at }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let mut rest = self.text[self.at..].trim_start_matches(is_blank);
        if rest.starts_with("//") {
            rest = &rest[line_length(rest)..];
        }
        let start = self.text.len() - rest.len();
        let (kind, length) = measure(rest.chars().next()?, rest);
        self.at = start + length;
        Some(Token { kind, text: &rest[..length], start })
    }
}

fn measure(first: char, rest: &str) -> (TokenKind, usize) {
    let after_first = &rest[first.len_utf8()..];
    // The length of a token that is closed by `is_end` on the same line.
    let through = |is_end: fn(char) -> bool| {
        let (at, end) = after_first.char_indices().find(|&(_, next)| is_end(next) || next == '\n')?;
        is_end(end).then_some(first.len_utf8() + at + end.len_utf8())
    };
    match first {
        '\n' => (TokenKind::Newline, 1),
        '(' | '[' | '{' => (TokenKind::Open, 1),
        ')' | ']' | '}' => (TokenKind::Close, 1),
        '"' => match through(|next| next == '"') {
            Some(length) => (TokenKind::Quoted, length),
            None => (TokenKind::UnclosedString, line_length(rest)),
        },
        '\'' => match after_first.char_indices().nth(1) {
            Some((at, '\'')) if !after_first.starts_with('\n') => (TokenKind::Quoted, at + 2),
            _ => (TokenKind::Other, 1),
        },
        _ if is_curly_quote(first) => {
            (TokenKind::CurlyQuoted, through(is_curly_quote).unwrap_or(first.len_utf8()))
        }
        '\u{1b}' if after_first.starts_with('[') => {
            (TokenKind::ColourCode, through(char::is_alphabetic).unwrap_or(2))
        }
        '#' => (TokenKind::ForeignComment, line_length(rest)),
        '/' if rest.starts_with("/*") => {
            (TokenKind::ForeignComment, rest.find("*/").map_or(rest.len(), |end| end + 2))
        }
        _ if is_operator_mark(first) => (TokenKind::Operator, operator_length(rest)),
        _ if is_word_character(first) => {
            let length = rest.find(|next| !is_word_character(next)).unwrap_or(rest.len());
            (if RESERVED.contains(&&rest[..length]) { TokenKind::Operator } else { TokenKind::Word }, length)
        }
        _ => (TokenKind::Other, first.len_utf8()),
    }
}

pub(super) const RESERVED: [&str; 8] = ["and", "or", "not", "in", "is", "if", "then", "else"];

fn operator_length(rest: &str) -> usize {
    let ends_run =
        |&(at, next): &(usize, char)| !is_operator_mark(next) || (at > 0 && rest[at..].starts_with("//"));
    rest.char_indices().find(ends_run).map_or(rest.len(), |(at, _)| at)
}

fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

fn is_blank(character: char) -> bool {
    matches!(
        character,
        ' ' | '\t' | '\u{a0}' | '\u{1680}' | '\u{2000}'
            ..='\u{200b}' | '\u{202f}' | '\u{205f}' | '\u{3000}' | '\u{feff}'
    )
}

fn is_operator_mark(character: char) -> bool {
    matches!(character, '+' | '-' | '*' | '/' | '%' | '&' | '|' | '<' | '>' | '=' | '!' | '.')
}

fn is_curly_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '„' | '‘' | '’' | '‚' | '«' | '»')
}

pub(super) fn is_word_character(character: char) -> bool {
    unicode_ident::is_xid_continue(character)
}
