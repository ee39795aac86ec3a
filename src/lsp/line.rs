//! The statement that is being typed, read from its tokens alone, since it seldom parses yet.

use std::ops::Range;

use crate::base::diagnostic::Source;
use crate::engine::catalog::is_script;
use crate::lang::syntax::{LineContext, Token, TokenKind, context_after, is_reserved, tokens};

pub(super) struct Line<'a> {
    pub context: LineContext,
    /// The statement's tokens before the word at the cursor, without blanks and comments.
    pub before: Vec<Token<'a>>,
    /// The first tokens of its item, up to the statement.
    pub item: Vec<Token<'a>>,
    /// The word at the cursor. It is empty if there is none yet.
    pub word: Range<usize>,
    /// Where the line's code ends.
    pub end: usize,
}

/// A bracket that is open at the cursor.
pub(super) struct OpenBracket {
    /// Its place in [`Line::before`].
    pub index: usize,
    /// How many commas have followed it.
    pub commas: usize,
}

impl<'a> Line<'a> {
    /// Gives `None` inside a comment or a quoted text.
    pub fn at(source: &'a Source, offset: usize) -> Option<Line<'a>> {
        let mut line = Line {
            context: LineContext::TopLevel,
            before: Vec::new(),
            item: Vec::new(),
            word: offset..offset,
            end: offset,
        };
        let (mut braces, mut brackets) = (0_usize, 0_usize);
        let mut all = tokens(source).peekable();
        while let Some(token) = all.next_if(|token| token.range().start < offset) {
            let end = token.range().end;
            match (token.kind(), token.text()) {
                (TokenKind::Word | TokenKind::Number, _) if end >= offset => line.word = token.range(),
                (TokenKind::Comment | TokenKind::Invalid, _) if end >= offset => return None,
                (TokenKind::Quoted, _) if end > offset => return None,
                (TokenKind::Blank | TokenKind::Comment, _) => {}
                (TokenKind::Newline, _) => {
                    let is_unindented = all.peek().is_some_and(|next| next.kind() == TokenKind::Word);
                    let wants_more = line.before.last().is_some_and(|last| {
                        is_reserved(last.text()) || (last.kind() == TokenKind::Operator && last.text() != "-")
                    });
                    // A bracket that was left open must not swallow the items after it.
                    if is_unindented || (brackets == 0 && !wants_more) {
                        line.end_statement(braces);
                        brackets = 0;
                    }
                }
                (_, text @ ("{" | "}")) => {
                    braces = if text == "{" { braces + 1 } else { braces.saturating_sub(1) };
                    line.before.push(token);
                    line.end_statement(braces);
                    brackets = 0;
                }
                (kind, _) => {
                    brackets = (brackets + usize::from(kind == TokenKind::Open))
                        .saturating_sub(usize::from(kind == TokenKind::Close));
                    line.before.push(token);
                }
            }
        }
        if line.word.is_empty()
            && let Some(word) = all.next_if(|token| token.kind() == TokenKind::Word)
        {
            line.word = word.range();
        }
        let rest = all.take_while(|token| !matches!(token.kind(), TokenKind::Newline | TokenKind::Comment));
        line.end = rest.last().map_or(line.word.end, |last| last.range().end);
        line.context = context_after(&line.item, is_script(source));
        Some(line)
    }

    fn end_statement(&mut self, open_braces: usize) {
        self.item.append(&mut self.before);
        if open_braces == 0 {
            self.item.clear();
        }
    }

    pub fn words(&self) -> Vec<&'a str> {
        self.before.iter().map(Token::text).collect()
    }

    /// The keyword of the statement's item, without `override` or `extend`.
    pub fn item_keyword(&self) -> Option<&'a str> {
        self.item.iter().map(Token::text).find(|word| !matches!(*word, "override" | "extend" | "every"))
    }

    /// How many braces are open at the cursor.
    pub fn depth(&self) -> usize {
        let count = |brace| self.item.iter().filter(|token| token.text() == brace).count();
        count("{").saturating_sub(count("}"))
    }

    /// From the outermost to the innermost.
    pub fn open_brackets(&self) -> Vec<OpenBracket> {
        let mut open: Vec<OpenBracket> = Vec::new();
        for (index, token) in self.before.iter().enumerate() {
            match (token.kind(), open.last_mut()) {
                (TokenKind::Open, _) => open.push(OpenBracket { index, commas: 0 }),
                (TokenKind::Close, _) => _ = open.pop(),
                (_, Some(bracket)) if token.text() == "," => bracket.commas += 1,
                _ => {}
            }
        }
        open
    }

    /// The name before the innermost open `(` that has one, and which of its arguments is being written.
    pub fn open_call(&self) -> Option<(&'a str, usize)> {
        self.open_brackets().into_iter().rev().find_map(|bracket| {
            let name = self.before[..bracket.index]
                .last()
                .filter(|name| name.kind() == TokenKind::Word && !is_reserved(name.text()))?;
            (self.before[bracket.index].text() == "(").then_some((name.text(), bracket.commas))
        })
    }

    /// The player whose actions the line queues.
    pub fn queue_owner(&self) -> Option<&'a str> {
        let [player, ":", ..] = self.words()[..] else { return None };
        matches!(self.context, LineContext::Script | LineContext::Test).then_some(player)
    }
}
