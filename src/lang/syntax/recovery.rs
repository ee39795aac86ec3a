//! Parses past mistakes: what pest rejects is reported, blanked out, and the rest is parsed again.

use std::borrow::Cow;
use std::ops::Range;

use pest::Parser;

use super::damage::Damage;
use super::habits::{self, Surroundings};
use super::indentation::{end_with_dependants, indent_at};
use super::lexer::{Lexer, TokenKind};
use super::node::Node;
use super::outline::{self, Dialect, Piece};
use super::parse_error::{Failure, tokens_before};
use super::{Grammar, Rule, braces};
use crate::base::diagnostic::{Code, Diagnostic, Help, Report, Source};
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
            Some(opener) => braces::close(&mut repaired, opener - range.start).and_then(|replaced| {
                let text = self.source.text();
                let replaced = self.source.span(range.start + replaced.start..range.start + replaced.end);
                let (_, error) = piece.errors.pop()?;
                Some(if !replaced.text().is_empty() {
                    let help = format!("write `}}` instead of `{}`", replaced.text());
                    Diagnostic::new(error.code(), "a block is closed by `}`")
                        .label(&replaced, "this closes nothing")
                        .label(&self.source.span(opener..opener + 1), "opened here")
                        .with_help(Help::replacing(help, "}"))
                } else if text[opener..replaced.range().start].contains('\n') {
                    error.with_fix(&replaced, format!("\n{}}}", indent_at(text, opener)))
                } else {
                    error.with_fix(&replaced, " }")
                })
            }),
            None => self.open_brace(&piece, &mut repaired),
        };
        let Some(diagnostic) = diagnostic else { return piece };
        self.damage.record_error();
        self.text.to_mut().replace_range(range.clone(), &repaired);
        let again = outline::piece_at(self.source, &self.text[..range.end], self.dialect, range.start);
        let is_misplaced = again.is_broken || again.range != range;
        // A `{` that should not be there at all gets its error from the parser.
        let is_stray = |opener| {
            again.errors.is_empty()
                && first_failure(self.rule, &repaired, range.start)
                    .is_some_and(|failure| failure.position == opener)
        };
        if is_misplaced || !piece.unclosed_brace.is_some_and(is_stray) {
            self.report.add(diagnostic);
        }
        if is_misplaced {
            // The brace went in the wrong place, and any further error in this piece would only follow from that.
            return Piece { range, is_broken: true, is_reported: true, ..Piece::default() };
        }
        again
    }

    /// Finds where pest first wants a `{`. Other mistakes before that are passed over, to be reported later.
    fn open_brace(&self, piece: &Piece, text: &mut String) -> Option<Diagnostic> {
        const MAX_PASSED_OVER: usize = 4;
        let mut tried = text.clone();
        let mut errors: Vec<usize> = piece.errors.iter().map(|(position, _)| *position).collect();
        for _ in 0..MAX_PASSED_OVER {
            for statement in errors.drain(..).filter_map(|position| statement_at(piece, position)) {
                blank(&mut tried, piece, &piece.statements[statement]);
            }
            let failure = first_failure(self.rule, &tried, piece.range.start)?;
            if failure.wants_a_block() {
                let at = piece.range.start + braces::open(text, failure.position - piece.range.start)?;
                let error = self.explain(piece, &failure).with_help("add the missing `{`");
                return Some(error.with_fix(&self.source.span(at..at), " {"));
            }
            errors.push(failure.position);
        }
        None
    }

    fn parse(&mut self, mut piece: Piece, take: &mut impl FnMut(&Node)) {
        let mut text = self.text[piece.range.clone()].to_owned();
        let is_reported = piece.is_reported || !piece.errors.is_empty();
        // The outline's errors are held back, since a later mistake may turn out to be their cause.
        let mut errors = Vec::new();
        for (position, error) in std::mem::take(&mut piece.errors) {
            if !piece.is_dependant(position) {
                errors.push((position, self.reword(&piece, position, error)));
                self.blank_statement(&mut piece, &mut text, position);
            }
        }
        let is_hopeless = piece.is_broken && is_reported;
        if is_hopeless || !self.parse_what_is_left(&mut piece, &text, take) {
            self.damage.record_loss(self.source.span(piece.range.clone()), piece.range.start, false);
        }
        for (_, error) in errors.into_iter().filter(|(position, _)| !piece.is_dependant(*position)) {
            self.report.add(error);
        }
    }

    /// Gives false if no part of the piece can be saved.
    fn parse_what_is_left(&mut self, piece: &mut Piece, text: &str, take: &mut impl FnMut(&Node)) -> bool {
        let span = self.source.span(piece.range.clone());
        let mut text = blanks_to_spaces(text);
        let mut retried_bytes = 0;
        while !self.report.is_full() && retried_bytes <= MAX_RETRY_BYTES {
            let failure = match Grammar::parse(self.rule, &text) {
                Ok(pairs) => {
                    let nodes = pairs.map(|pair| Node { pair, piece: &span });
                    nodes
                        .filter(|node| !matches!(node.rule(), Rule::EOI | Rule::end_of_line))
                        .for_each(|node| take(&node));
                    return true;
                }
                Err(error) => Failure::new(&error, piece.range.start),
            };
            self.report.add(self.explain(piece, &failure));
            if piece.is_broken || !self.blank_statement(piece, &mut text, failure.position) {
                break;
            }
            retried_bytes += text.len();
        }
        false
    }

    fn explain(&self, piece: &Piece, failure: &Failure) -> Diagnostic {
        let statement = self.faulty_code(piece, failure.position).unwrap_or(piece.range.clone());
        failure.explain(
            &self.source.span(piece.range.clone()),
            &self.source.span(statement),
            self.rule,
            self.dialect,
        )
    }

    /// The outline knows only brackets and tokens. If a habit explains one of its errors, that says more.
    fn reword(&self, piece: &Piece, position: usize, error: Diagnostic) -> Diagnostic {
        let marked: Vec<&str> = error.labels().map(|(span, _)| span.text()).collect();
        let may_be_a_habit = error.code() == Code::Syntax || matches!(marked[..], ["#"] | ["(", "{"]);
        if !may_be_a_habit || self.report.is_full() {
            return error;
        }
        let line = self.source.line_range(self.source.line_of(position)).unwrap_or_default();
        let statement = self.source.span(self.faulty_code(piece, position).unwrap_or(position..line.end));
        let piece = self.source.span(piece.range.clone());
        let surroundings = Surroundings::new(self.rule, self.dialect, &tokens_before(&statement, &piece));
        match habits::by_habit(&statement, surroundings) {
            Some(habit) if !habit.fix().is_empty() => habit.with_code(error.code()),
            _ => error,
        }
    }

    /// The innermost statement at `position`. A line with several blocks counts as one statement,
    /// since it often has the same mistake in each.
    fn faulty_statement(&self, piece: &Piece, position: usize) -> Option<usize> {
        let is_crowded = |statement: &Range<usize>| {
            let text = &self.text[statement.clone()];
            !text.contains('\n') && text.matches('{').count() > 1
        };
        let crowded = piece
            .statements
            .iter()
            .rposition(|statement| statement.contains(&position) && is_crowded(statement));
        crowded.or_else(|| statement_at(piece, position))
    }

    /// The faulty statement at `position`, with the lines that depend on it.
    fn faulty_code(&self, piece: &Piece, position: usize) -> Option<Range<usize>> {
        let statement = &piece.statements[self.faulty_statement(piece, position)?];
        Some(statement.start..end_with_dependants(&self.text[..piece.range.end], statement))
    }

    /// Replaces the faulty code at `position` with blanks, so that no later offset changes.
    fn blank_statement(&mut self, piece: &mut Piece, text: &mut String, position: usize) -> bool {
        let found = self.faulty_statement(piece, position).zip(self.faulty_code(piece, position));
        let Some((index, lost)) = found.filter(|_| self.dialect != Dialect::Lone) else {
            piece.is_broken = true;
            return false;
        };
        let statement = piece.statements.remove(index);
        let is_item = piece.statements.iter().all(|outer| !outer.contains(&statement.start));
        piece.dependants.push(statement.end..lost.end);
        self.damage.record_loss(self.source.span(lost.clone()), piece.range.start, is_item);
        blank(text, piece, &lost);
        true
    }
}

/// Where pest rejects a text that begins at the offset `start` of its source.
pub(super) fn first_failure(rule: Rule, text: &str, start: usize) -> Option<Failure> {
    Grammar::parse(rule, &blanks_to_spaces(text)).err().map(|error| Failure::new(&error, start))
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

fn statement_at(piece: &Piece, position: usize) -> Option<usize> {
    let holds = |statement: &Range<usize>| statement.start <= position && position <= statement.end;
    piece.statements.iter().position(holds)
}
