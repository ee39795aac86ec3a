//! Splits text into tokens that leave nothing out.
//!
//! This is the only scanner for comments, quotes and brackets. pest parses text that has been through it.

use std::ops::Range;

use super::keyword;
use crate::base::diagnostic::Source;

const TRIPLE_QUOTE: &str = r#"""""#;

/// Splits a rule file or a script into tokens. Put together, they give back [`Source::original_text`].
///
/// Any text can be split, however many mistakes it has.
///
/// ```
/// use gridlaw::{Source, TokenKind, tokens};
///
/// let source = Source::new("slow.rules", "param speed = 2 // cells\r\n");
/// let comment = tokens(&source).find(|token| token.kind() == TokenKind::Comment).unwrap();
/// assert_eq!((comment.text(), comment.range()), ("// cells", 16..24));
///
/// let joined: String = tokens(&source).map(|token| token.text()).collect();
/// assert_eq!(joined, source.original_text());
/// ```
pub fn tokens(source: &Source) -> impl Iterator<Item = Token<'_>> {
    let original = source.original_text();
    // Normalising drops a byte-order mark before the content, and a Ctrl-Z after it.
    let content = source.whole().original_range();
    let within = Lexer::new(source.text(), 0).map(|token| (token.kind, source.original_range(token.range())));
    std::iter::once((TokenKind::Blank, 0..content.start))
        .chain(within)
        .chain([(TokenKind::Blank, content.end..original.len())])
        .filter(|(_, range)| !range.is_empty())
        .map(|(kind, range)| Token { kind, start: range.start, text: &original[range] })
}

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TokenKind {
    /// A name or a keyword. Most keywords can also be names, so only their place tells them apart.
    Word,
    /// A word that begins with a digit.
    Number,
    /// Text in double quotes, or one character in single quotes, with the quotes.
    Quoted,
    /// An operator that is written with symbols, such as `+`, `<=`, `+=` or `.`.
    Operator,
    /// `,` or `:`.
    Separator,
    /// `(`, `[` or `{`.
    Open,
    /// `)`, `]` or `}`.
    Close,
    /// From `//` up to the line end.
    Comment,
    /// Spaces, tabs and other white space within a line, a byte-order mark, or a final Ctrl-Z.
    Blank,
    /// One line end, in any convention.
    Newline,
    /// What the language has no token for, such as a stray character or a string that is never closed.
    Invalid,
}

/// A piece of a text, from [`tokens`].
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub(crate) kind: TokenKind,
    pub(crate) text: &'a str,
    pub(crate) start: usize,
}

/// Why a token is [`TokenKind::Invalid`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mistake {
    UnclosedString,
    /// Curly quotes, and what they enclose.
    CurlyQuotes,
    HashComment,
    BlockComment,
    /// Text between `"""`, which Python uses as a comment.
    DocString,
    /// An escape sequence, pasted from a terminal.
    ColourCode,
    StrayCharacter,
}

impl<'a> Token<'a> {
    /// What the token is.
    pub fn kind(&self) -> TokenKind {
        self.kind
    }

    /// The token as it was written. It is never empty.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Where the token is, in bytes of the original text.
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(super) fn mistake(&self) -> Option<Mistake> {
        (self.kind == TokenKind::Invalid).then(|| mistake_at(self.text))
    }

    pub(super) fn is_word_or_number(&self) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::Number)
    }

    /// Whether the token can be a whole operand.
    pub(super) fn is_operand(&self) -> bool {
        self.is_word_or_number() || self.kind == TokenKind::Quoted
    }

    pub(super) fn ends_operand(&self) -> bool {
        self.is_operand() || self.kind == TokenKind::Close
    }

    pub(super) fn is_assignment(&self) -> bool {
        matches!(self.text, "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "|=" | "&=")
    }
}

/// Every token of a normalised text, with its offset in that text.
#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, at: usize) -> Lexer<'a> {
        Lexer { text, at }
    }

    fn next_operator(&mut self) -> Option<Token<'a>> {
        let mut ahead = self.clone();
        self.text[self.at..].starts_with(is_operator_symbol).then_some(())?;
        let operator = ahead.next().filter(|token| token.kind == TokenKind::Operator)?;
        *self = ahead;
        Some(operator)
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let (start, rest) = (self.at, &self.text[self.at..]);
        let (kind, length) = first_token(rest.chars().next()?, rest);
        self.at += length;
        Some(Token { kind, text: &rest[..length], start })
    }
}

/// The tokens of a normalised text as error recovery and the digest see them.
///
/// Blanks and comments are left out. Operators that touch are one token, so that `=<` or `&&` can be
/// recognised. Reserved words count as operators, because they too stand between operands.
#[derive(Clone)]
pub(crate) struct CodeTokens<'a>(Lexer<'a>);

impl<'a> CodeTokens<'a> {
    pub fn new(text: &'a str, at: usize) -> CodeTokens<'a> {
        CodeTokens(Lexer::new(text, at))
    }

    pub fn without_newlines(self) -> impl Iterator<Item = Token<'a>> {
        self.filter(|token| token.kind != TokenKind::Newline)
    }
}

impl<'a> Iterator for CodeTokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let lexer = &mut self.0;
        let mut token = lexer.find(|token| !matches!(token.kind, TokenKind::Blank | TokenKind::Comment))?;
        if token.kind == TokenKind::Operator {
            while let Some(touching) = lexer.next_operator() {
                token.text = &lexer.text[token.start..touching.range().end];
            }
        } else if token.kind == TokenKind::Word && keyword::is_reserved(token.text) {
            token.kind = TokenKind::Operator;
        }
        Some(token)
    }
}

/// The kind and the length of the token with which `rest` begins. `first` is its first character.
fn first_token(first: char, rest: &str) -> (TokenKind, usize) {
    let run_of = |belongs: fn(char) -> bool| rest.find(|next| !belongs(next)).unwrap_or(rest.len());
    let valid = match first {
        '\n' => Some((TokenKind::Newline, 1)),
        '(' | '[' | '{' => Some((TokenKind::Open, 1)),
        ')' | ']' | '}' => Some((TokenKind::Close, 1)),
        ',' | ':' => Some((TokenKind::Separator, 1)),
        '0'..='9' => Some((TokenKind::Number, run_of(is_word_character))),
        '"' if rest.starts_with(TRIPLE_QUOTE) => None,
        '"' => length_through(rest, |next| next == '"').map(|length| (TokenKind::Quoted, length)),
        '\'' => match rest.char_indices().nth(2) {
            Some((at, '\'')) if !rest.starts_with("'\n") => Some((TokenKind::Quoted, at + 1)),
            _ => None,
        },
        '/' if rest.starts_with("//") => Some((TokenKind::Comment, line_length(rest))),
        '/' if rest.starts_with("/*") => None,
        _ if is_blank(first) => Some((TokenKind::Blank, run_of(is_blank))),
        _ if is_operator_symbol(first) => {
            let takes_equals = first != '.' && rest[1..].starts_with('=');
            Some((TokenKind::Operator, if takes_equals { 2 } else { 1 }))
        }
        _ if is_word_character(first) => Some((TokenKind::Word, run_of(is_word_character))),
        _ => None,
    };
    valid.unwrap_or_else(|| (TokenKind::Invalid, invalid_length(first, rest)))
}

/// The mistake with which `rest` begins, given that it begins with no valid token.
fn mistake_at(rest: &str) -> Mistake {
    match rest.as_bytes() {
        _ if rest.starts_with(TRIPLE_QUOTE) => Mistake::DocString,
        [b'"', ..] => Mistake::UnclosedString,
        [b'#', ..] => Mistake::HashComment,
        [b'/', b'*', ..] => Mistake::BlockComment,
        [0x1b, b'[', ..] => Mistake::ColourCode,
        _ if rest.starts_with(is_curly_quote) => Mistake::CurlyQuotes,
        _ => Mistake::StrayCharacter,
    }
}

fn invalid_length(first: char, rest: &str) -> usize {
    match mistake_at(rest) {
        Mistake::UnclosedString | Mistake::HashComment => line_length(rest),
        Mistake::BlockComment => rest.find("*/").map_or(rest.len(), |end| end + 2),
        Mistake::DocString => rest[3..].find(TRIPLE_QUOTE).map_or(line_length(rest), |end| end + 6),
        Mistake::ColourCode => length_through(rest, char::is_alphabetic).unwrap_or(2),
        Mistake::CurlyQuotes => length_through(rest, is_curly_quote).unwrap_or(first.len_utf8()),
        Mistake::StrayCharacter => first.len_utf8(),
    }
}

/// The length of a token that ends with a later character that `is_end` accepts, if the line has one.
fn length_through(rest: &str, is_end: fn(char) -> bool) -> Option<usize> {
    let (at, end) = rest.char_indices().skip(1).find(|&(_, next)| is_end(next) || next == '\n')?;
    is_end(end).then_some(at + end.len_utf8())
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

fn is_operator_symbol(character: char) -> bool {
    matches!(character, '+' | '-' | '*' | '/' | '%' | '&' | '|' | '<' | '>' | '=' | '!' | '.')
}

pub(crate) fn is_curly_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '„' | '‘' | '’' | '‚' | '«' | '»')
}

pub(super) fn is_word_character(character: char) -> bool {
    unicode_ident::is_xid_continue(character)
}
