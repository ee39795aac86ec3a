//! Parses past mistakes: what pest rejects is reported, blanked out, and the rest is parsed again.

use std::borrow::Cow;
use std::ops::Range;

use pest::Parser;

use super::damage::Damage;
use super::lexer::{Lexer, TokenKind};
use super::node::Node;
use super::outline::{self, Dialect, Piece};
use super::{Grammar, Rule, braces, parse_error};
use crate::base::diagnostic::{Diagnostic, Report, Source};
use crate::base::stack::with_deep_stack;

/// How much text may be parsed again for one piece. Beyond that, the rest of the piece is skipped.
const MAX_RETRY_BYTES: usize = 1 << 20;

/// Parses a source by `rule`, and hands each top-level node that survives to `take`.
pub(super) fn parse(
    source: &Source,
    rule: Rule,
    dialect: Dialect,
    report: &mut Report,
    mut take: impl FnMut(&Node),
) -> Damage {
    let mut parser = PieceParser {
        source,
        text: Cow::Borrowed(source.text()),
        rule,
        dialect,
        report,
        damage: Damage::default(),
    };
    if let Err(too_large) = source.check_size() {
        parser.report.add(too_large);
        parser.damage.record_error();
        return parser.damage;
    }
    let parsed = with_deep_stack(|| {
        let mut start = 0;
        loop {
            let piece = outline::piece_at(source, source.text(), dialect, start);
            start = piece.range.end;
            let piece = parser.repair_brace(piece);
            parser.parse(piece, &mut take);
            if start == source.text().len() || parser.report.is_full() {
                return;
            }
        }
    });
    if let Err(no_stack) = parsed {
        parser.report.add(no_stack);
        parser.damage.record_error();
    }
    parser.damage
}

struct PieceParser<'a> {
    source: &'a Source,
    /// The source, with any missing braces written over blanks.
    text: Cow<'a, str>,
    rule: Rule,
    dialect: Dialect,
    report: &'a mut Report,
    damage: Damage,
}

impl PieceParser<'_> {
    /// Reports a missing brace and puts it in, so that the rest of its block can still be checked.
    fn repair_brace(&mut self, mut piece: Piece) -> Piece {
        if !piece.is_broken || piece.range.len() > MAX_RETRY_BYTES || self.dialect != Dialect::Rules {
            return piece;
        }
        let (range, mut repaired) = (piece.range.clone(), self.text[piece.range.clone()].to_owned());
        let diagnostic = match piece.unclosed_brace {
            Some(opener) => braces::close(&mut repaired, opener - range.start)
                .and_then(|()| piece.errors.pop())
                .map(|(_, error)| error),
            None => self.open_brace(&piece, &mut repaired),
        };
        let Some(diagnostic) = diagnostic else { return piece };
        self.report.add(diagnostic);
        self.damage.record_error();
        self.text.to_mut().replace_range(range.clone(), &repaired);
        let again = outline::piece_at(self.source, &self.text[..range.end], self.dialect, range.start);
        if again.is_broken || again.range != range {
            // The brace went in the wrong place, and any further error in this piece would only follow from that.
            return Piece { range, is_broken: true, is_reported: true, ..Piece::default() };
        }
        again
    }

    /// Finds where pest first wants a `{`. Other mistakes before that are passed over, to be reported later.
    fn open_brace(&self, piece: &Piece, text: &mut String) -> Option<Diagnostic> {
        const MAX_PASSED_OVER: usize = 4;
        let (span, mut tried) = (self.source.span(piece.range.clone()), text.clone());
        let mut errors: Vec<usize> = piece.errors.iter().map(|(position, _)| *position).collect();
        for _ in 0..MAX_PASSED_OVER {
            for statement in errors.drain(..).filter_map(|position| statement_at(piece, position)) {
                blank(&mut tried, piece, &piece.statements[statement]);
            }
            let error = Grammar::parse(self.rule, &blanks_to_spaces(&tried)).err()?;
            let failure = parse_error::Failure::new(&error, piece.range.start);
            if failure.wants_a_block() {
                braces::open(text, failure.position - piece.range.start)?;
                return Some(failure.explain(&span, statement_start(piece, failure.position), self.dialect));
            }
            errors.push(failure.position);
        }
        None
    }

    fn parse(&mut self, mut piece: Piece, take: &mut impl FnMut(&Node)) {
        let span = self.source.span(piece.range.clone());
        let mut text = self.text[piece.range.clone()].to_owned();
        let errors = std::mem::take(&mut piece.errors);
        let is_reported = piece.is_reported || !errors.is_empty();
        for (position, diagnostic) in errors {
            self.report.add(diagnostic);
            self.blank_statement(&mut piece, &mut text, position);
        }
        if piece.is_broken && is_reported {
            return self.skip_piece(&piece);
        }
        let mut text = blanks_to_spaces(&text);
        let mut retried_bytes = 0;
        while !self.report.is_full() && retried_bytes <= MAX_RETRY_BYTES {
            let error = match Grammar::parse(self.rule, &text) {
                Ok(pairs) => {
                    let nodes = pairs.map(|pair| Node { pair, piece: &span });
                    return nodes
                        .filter(|node| !matches!(node.rule(), Rule::EOI | Rule::end_of_line))
                        .for_each(|node| take(&node));
                }
                Err(error) => error,
            };
            let failure = parse_error::Failure::new(&error, piece.range.start);
            self.report.add(failure.explain(&span, statement_start(&piece, failure.position), self.dialect));
            if piece.is_broken || !self.blank_statement(&mut piece, &mut text, failure.position) {
                break;
            }
            retried_bytes += text.len();
        }
        self.skip_piece(&piece);
    }

    /// Replaces the innermost statement at `position` with blanks, so that no later offset changes.
    fn blank_statement(&mut self, piece: &mut Piece, text: &mut String, position: usize) -> bool {
        let Some(index) = statement_at(piece, position).filter(|_| self.dialect != Dialect::Lone) else {
            piece.is_broken = true;
            return false;
        };
        let statement = piece.statements.remove(index);
        self.damage.record_loss(self.source.span(statement.clone()), piece.range.start);
        blank(text, piece, &statement);
        true
    }

    fn skip_piece(&mut self, piece: &Piece) {
        self.damage.record_loss(self.source.span(piece.range.clone()), piece.range.start);
    }
}

/// Turns into spaces all that the grammar skips: comments, blanks of any kind,
/// and the line ends inside `()` and `[]`, where a line may break anywhere.
fn blanks_to_spaces(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    let mut open = Vec::new();
    let pad_to =
        |spaced: &mut String, length: usize| spaced.extend(std::iter::repeat_n(' ', length - spaced.len()));
    for token in Lexer::new(text, 0) {
        match token.kind {
            TokenKind::Blank | TokenKind::Comment => continue,
            TokenKind::Open => open.push(token.text),
            TokenKind::Close => _ = open.pop(),
            TokenKind::Newline if matches!(open.last(), Some(&("(" | "["))) => continue,
            _ => {}
        }
        pad_to(&mut spaced, token.start);
        spaced.push_str(token.text);
    }
    pad_to(&mut spaced, text.len());
    spaced
}

fn blank(text: &mut String, piece: &Piece, statement: &Range<usize>) {
    let within = statement.start - piece.range.start..statement.end - piece.range.start;
    text.replace_range(within.clone(), &" ".repeat(within.len()));
}

fn statement_start(piece: &Piece, position: usize) -> usize {
    statement_at(piece, position).map_or(piece.range.start, |index| piece.statements[index].start)
}

fn statement_at(piece: &Piece, position: usize) -> Option<usize> {
    let holds = |statement: &Range<usize>| statement.start <= position && position <= statement.end;
    piece.statements.iter().position(holds)
}
