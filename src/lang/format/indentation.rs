//! How far each line is indented, from the brackets, statements and `if` expressions that are open.

use super::pieces::Piece;
use crate::lang::syntax::{Role, TokenKind};

const STEP: usize = 2;

#[derive(Default)]
pub(super) struct Indentation {
    open: Vec<Level>,
}

#[derive(Clone, Copy, Default)]
struct Level {
    /// The indent of a line that begins with its closing bracket, its `then` or its `else`.
    outer: usize,
    /// The indent of its other lines.
    inner: usize,
    /// Where it ends, unless a bracket closes it.
    end: Option<usize>,
}

impl Indentation {
    /// Leaves the levels that end before a piece of code. It must be called before the other methods see that piece.
    pub fn move_to(&mut self, piece: &Piece) {
        while self.open.pop_if(|level| level.end.is_some_and(|end| end <= piece.start)).is_some() {}
    }

    /// The indent of a line that begins with `piece`.
    pub fn of_line(&self, piece: &Piece) -> usize {
        if piece.role == Some(Role::Branch) || piece.kind == TokenKind::Close {
            self.innermost().outer
        } else {
            self.innermost().inner
        }
    }

    /// The indent of the comments above such a line.
    pub fn of_comments_above(&self, piece: &Piece) -> usize {
        if piece.kind == TokenKind::Close { self.innermost().inner } else { self.of_line(piece) }
    }

    /// Enters or leaves what `pieces[index]` opens or closes. `indent` is that of its line.
    pub fn pass(&mut self, pieces: &[Piece], index: usize, indent: usize) {
        let (piece, around) = (&pieces[index], self.innermost());
        match piece.role {
            // The later lines of a heading go deeper than its block, so that the two can be told apart.
            Some(Role::Start { end, has_block }) => {
                let inner = around.inner + if has_block { 2 * STEP } else { STEP };
                self.open.push(Level { outer: around.inner, inner, end: Some(end) });
            }
            Some(Role::Conditional { end }) => {
                let is_chained = !piece.begins_line() && pieces[index - 1].text == "else";
                let outer = if is_chained { around.outer } else { around.inner };
                self.open.push(Level { outer, inner: outer + STEP, end: Some(end) });
            }
            _ => {}
        }
        let around = self.innermost();
        match piece.kind {
            TokenKind::Open if piece.text == "{" => {
                self.open.push(Level { outer: around.outer, inner: around.outer + STEP, end: None });
            }
            TokenKind::Open => {
                let ends_line =
                    pieces.get(index + 1).is_some_and(|next| next.begins_line() || next.is_comment());
                let inner = if ends_line { indent + STEP } else { around.inner.max(indent + STEP) };
                self.open.push(Level { outer: indent, inner, end: None });
            }
            TokenKind::Close => _ = self.open.pop(),
            _ => {}
        }
    }

    fn innermost(&self) -> Level {
        self.open.last().copied().unwrap_or_default()
    }
}
