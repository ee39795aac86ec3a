//! Settles line breaks and optional commas. The author's breaks stay, but for the few rules here.

use super::pieces::{Gap, Piece};
use crate::lang::syntax::{Role, TokenKind};

pub(super) fn settle(mut pieces: Vec<Piece>) -> Vec<Piece> {
    open_up_brackets(&mut pieces);
    let mut pieces = with_standard_commas(&pieces);
    for index in 1..pieces.len() {
        let (previous, piece) = (pieces[index - 1], &mut pieces[index]);
        if previous.text == "}" && previous.begins_line() && piece.text == "else" {
            piece.gap = Gap::Space;
        } else if previous.kind == TokenKind::Open
            || piece.kind == TokenKind::Close
            || piece.role == Some(Role::Row)
        {
            piece.gap = piece.gap.min(Gap::LineBreak);
        }
    }
    pieces
}

/// Braces or a picture that hold a line break get one inside each bracket, and a picture one before each row.
fn open_up_brackets(pieces: &mut [Piece]) {
    let (mut openers, mut last_break) = (Vec::new(), 0);
    for index in 0..pieces.len() {
        if pieces[index].begins_line() {
            last_break = index;
        }
        match pieces[index].kind {
            TokenKind::Open => openers.push(index),
            TokenKind::Close => {
                if let Some(opener) = openers.pop().filter(|&opener| opener < last_break) {
                    open_up(&mut pieces[opener..=index]);
                }
            }
            _ => {}
        }
    }
}

fn open_up(bracketed: &mut [Piece]) {
    let first = 1 + bracketed[1..].iter().take_while(|piece| piece.is_comment()).count();
    let is_picture = bracketed[first].role == Some(Role::Row);
    if !is_picture && bracketed[0].text != "{" {
        return;
    }
    let last = bracketed.len() - 1;
    for (index, piece) in bracketed.iter_mut().enumerate() {
        if index == first || index == last || (is_picture && piece.role == Some(Role::Row)) {
            piece.gap = piece.gap.max(Gap::LineBreak);
        }
    }
}

/// An optional comma stands between two things on one line, and nowhere else.
fn with_standard_commas<'a>(pieces: &[Piece<'a>]) -> Vec<Piece<'a>> {
    let mut kept: Vec<Piece> = Vec::with_capacity(pieces.len());
    let mut dropped_gap = Gap::Space;
    for (index, &piece) in pieces.iter().enumerate() {
        let ends_line_or_list =
            |next: &Piece| next.begins_line() || next.is_comment() || next.kind == TokenKind::Close;
        if piece.role == Some(Role::OptionalComma) && pieces.get(index + 1).is_some_and(ends_line_or_list) {
            dropped_gap = piece.gap;
            continue;
        }
        let piece = Piece { gap: piece.gap.max(std::mem::replace(&mut dropped_gap, Gap::Space)), ..piece };
        if !piece.begins_line()
            && piece.role == Some(Role::Row)
            && kept.last().is_some_and(|last| last.role == piece.role)
        {
            kept.push(Piece { text: ",", kind: TokenKind::Separator, role: None, ..piece });
        }
        kept.push(piece);
    }
    kept
}
