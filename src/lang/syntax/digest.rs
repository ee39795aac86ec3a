//! A fingerprint of rule files. Recordings keep it, so what goes into it must never change.

use sha2::{Digest, Sha256};

use super::lexer::{CodeTokens, Token, TokenKind};
use crate::base::diagnostic::{Source, Span};
use crate::base::digest::short_digest;

/// Hashes the words and symbols of the files, but not their comments, layout, `game` lines, tests or advice.
/// Each file comes with a prefix, which is hashed before it, and with the spans of its advice, in order.
pub(crate) fn digest<'a>(files: impl Iterator<Item = (String, &'a Source, &'a [Span])>) -> String {
    let mut hasher = Sha256::new();
    for (prefix, file, advice) in files {
        hasher.update(prefix);
        for token in rule_tokens(file.text(), advice) {
            hasher.update(token.text);
            // No space follows a symbol, so that `=-` and `= -` have the same digest.
            if token.is_operand() {
                hasher.update(" ");
            }
        }
    }
    short_digest(hasher)
}

fn rule_tokens<'a>(text: &'a str, advice: &[Span]) -> Vec<Token<'a>> {
    let is_advice = |token: &Token| {
        let next = advice.partition_point(|item| item.range().end <= token.start);
        advice.get(next).is_some_and(|item| item.range().contains(&token.start))
    };
    let mut kept = Vec::new();
    let mut line: Vec<Token> = Vec::new();
    let mut depth = 0;
    for token in CodeTokens::new(text, 0).filter(|token| !is_advice(token)) {
        match token.kind {
            TokenKind::Open => depth += 1,
            TokenKind::Close => depth -= 1,
            _ => {}
        }
        match token.kind {
            TokenKind::Newline if depth == 0 => keep_if_a_rule(&mut line, &mut kept),
            TokenKind::Newline => {}
            _ => line.push(token),
        }
    }
    keep_if_a_rule(&mut line, &mut kept);
    without_optional_commas(&kept)
}

fn keep_if_a_rule<'a>(line: &mut Vec<Token<'a>>, kept: &mut Vec<Token<'a>>) {
    match line[..] {
        [Token { text: "game" | "test", .. }, Token { kind: TokenKind::Quoted, .. }, ..] => line.clear(),
        _ => kept.append(line),
    }
}

/// A comma may be left out between a picture's rows, between start values, and before a closing bracket.
fn without_optional_commas<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut kept: Vec<Token> = Vec::new();
    let mut open_brackets = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Open => open_brackets.push(token.text),
            TokenKind::Close => _ = open_brackets.pop(),
            _ => {}
        }
        let next = tokens.get(index + 1).map(|next| next.kind);
        let is_optional =
            open_brackets.last() == Some(&"{") || matches!(next, Some(TokenKind::Close | TokenKind::Quoted));
        if !(token.text == "," && is_optional) {
            kept.push(token);
        }
    }
    kept
}
