//! The tokens that are not white space, each with what the formatter keeps of the white space before it.

use console::measure_text_width;

use crate::base::diagnostic::Source;
use crate::lang::syntax::{Role, TokenKind, tokens};

#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub text: &'a str,
    pub kind: TokenKind,
    pub role: Option<Role>,
    pub gap: Gap,
    /// The offset in the original text.
    pub start: usize,
    /// Where the author put it on its line, in columns of a terminal.
    pub column: usize,
}

/// What stands between a piece and the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    LineBreak,
    BlankLine,
}

impl Piece<'_> {
    pub fn is_comment(&self) -> bool {
        self.kind == TokenKind::Comment
    }

    pub fn begins_line(&self) -> bool {
        self.gap != Gap::Space
    }
}

pub(super) fn read<'a>(source: &'a Source, roles: &[(usize, Role)]) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    let mut roles = roles.iter().peekable();
    let (mut gap, mut column) = (Gap::LineBreak, 0);
    for token in tokens(source) {
        let (kind, start) = (token.kind(), token.range().start);
        if kind == TokenKind::Newline {
            gap = if gap == Gap::Space || pieces.is_empty() { Gap::LineBreak } else { Gap::BlankLine };
            column = 0;
            continue;
        }
        if kind != TokenKind::Blank {
            let role = roles.next_if(|(at, _)| *at == start).map(|&(_, role)| role);
            pieces.push(Piece {
                text: token.text().trim_end_matches([' ', '\t']),
                kind,
                role,
                gap,
                start,
                column,
            });
            gap = Gap::Space;
        }
        column += measure_text_width(token.text());
    }
    pieces
}
