//! Looks for a correction of a statement that the parser rejects. The parser itself judges each candidate,
//! so a pattern may be loose: a rewrite that does not help is never shown.

use super::line::Line;
use super::pattern::Match;
use super::table::{self, Habit, Section};
use super::with_correction;
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Diagnostic, Help, Span};
use crate::lang::syntax::Rule;
use crate::lang::syntax::indentation::indent_at;
use crate::lang::syntax::keyword::LineContext;
use crate::lang::syntax::lexer::{CodeTokens, Lexer, Token, TokenKind};
use crate::lang::syntax::outline::{Dialect, MAX_NESTING};
use crate::lang::syntax::parse_error::{Failure, line_context};
use crate::lang::syntax::recovery::first_failure;

const MAX_STATEMENT_BYTES: usize = 4 << 10;
/// How much text may be parsed in the search for one correction.
const MAX_PARSED_BYTES: usize = 48 << 10;

/// What a statement needs around it to be parsed apart from its file.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    rule: Rule,
    dialect: Dialect,
    opening: &'static str,
    closing: &'static str,
}

impl Surroundings {
    /// `outside` has the tokens of the statement's piece that come before it.
    pub fn new(rule: Rule, dialect: Dialect, outside: &[Token]) -> Surroundings {
        let count = |text| outside.iter().filter(|token| token.text == text).count();
        let holds_members = count("kind") > 0 && count("{") == count("}") + 1;
        let (opening, closing) = match line_context(dialect, outside) {
            _ if dialect == Dialect::Lone => ("", ""),
            LineContext::TopLevel | LineContext::Script => ("\n", "\n"),
            // The `if` lets the statement be an `else` that was cut off from its own `if`.
            LineContext::Block => ("on start {\nif a {}\n", "\n}"),
            LineContext::Test => ("test \"\" {\n", "\n}"),
            LineContext::Values if holds_members => ("kind a {\n", "\n}"),
            LineContext::Values => ("player a {\n", "\n}"),
        };
        Surroundings { rule, dialect, opening, closing }
    }
}

/// The error for a statement in which a habit of the table shows.
pub(crate) fn by_habit(statement: &Span, surroundings: Surroundings) -> Option<Diagnostic> {
    let (mut search, written) = Search::begin(statement, surroundings)?;
    let line = search.line(&written)?;
    // A stray character inside a word is a slip of the finger, whatever it means in other languages.
    let splits_a_word = |found: Token| {
        found.kind == TokenKind::Invalid
            && line.text[..found.start].ends_with(char::is_alphabetic)
            && line.text[found.range().end..].starts_with(char::is_alphabetic)
    };
    if line.found().is_some_and(|found| found.text != "'" && splits_a_word(found)) {
        return None;
    }
    let rewrite = search.best_rewrite(&written).and_then(|(habit, found, rewritten)| {
        let telltale = found.telltale(&line);
        let help = search.help(habit.help, rewritten).or_else(|| telltale.map(|_| habit.help.into()))?;
        Some((habit, telltale.or(line.place())?, help))
    });
    let (habit, place, help) = rewrite.or_else(|| {
        let (habit, _) =
            table::matches(search.section(&line), &line).find(|(_, found)| !found.has_rewrite())?;
        Some((habit, line.place()?, habit.help.into()))
    })?;
    let (start, end) = (place.start.checked_sub(search.start)?, place.range().end - search.start);
    if end > statement.text().len() {
        return None;
    }
    let message = habit.message.replace("{}", &quoted(place.text));
    Some(Diagnostic::new(habit.code, message).label(&statement.part(start..end), "here").with_help(help))
}

/// Help for a statement that has one token too many, too few or wrong, if only one such correction fits.
pub(crate) fn by_grammar(statement: &Span, surroundings: Surroundings) -> Option<Help> {
    let (mut search, written) = Search::begin(statement, surroundings)?;
    let (advice, corrected) = search.single_edit(&written)?;
    search.help(&advice, corrected)
}

/// The statement, or a rewrite of it, in its surroundings.
struct Attempt {
    text: String,
    failure: Option<Failure>,
    /// How many tokens the parser has not got through.
    tokens_left: usize,
}

struct Search<'a> {
    statement: &'a Span,
    surroundings: Surroundings,
    /// The offset of the statement in every attempt.
    start: usize,
    /// The line of the first attempt on which the parser fails.
    faulty_line: usize,
    parsed_bytes: usize,
}

impl<'a> Search<'a> {
    fn begin(statement: &'a Span, surroundings: Surroundings) -> Option<(Search<'a>, Attempt)> {
        if statement.text().len() > MAX_STATEMENT_BYTES || nesting(statement.text()) > MAX_NESTING {
            return None;
        }
        let Surroundings { opening, closing, .. } = surroundings;
        let indent = indent_at(statement.source().text(), statement.range().start);
        let start = opening.len() + indent.len();
        let mut search = Search { statement, surroundings, start, faulty_line: 0, parsed_bytes: 0 };
        let written = search.attempt([opening, indent, statement.text(), closing].concat())?;
        search.faulty_line = written.faulty_line()?;
        Some((search, written))
    }

    /// Gives `None` once the search has used up its work.
    fn attempt(&mut self, text: String) -> Option<Attempt> {
        self.parsed_bytes += text.len();
        if self.parsed_bytes > MAX_PARSED_BYTES {
            return None;
        }
        let mut failure = first_failure(self.surroundings.rule, &text, 0);
        if let Some(failure) = &mut failure {
            let passed = &text[..failure.position];
            let statement_end = text.strip_suffix(self.surroundings.closing).map_or(text.len(), str::len);
            let cut_short = || dangling_end(passed).filter(|_| failure.position >= statement_end);
            failure.position = then_before_a_block(passed).or_else(cut_short).unwrap_or(failure.position);
        }
        let tokens_left = failure.as_ref().map_or(0, |failure| {
            let line = Line::around(&text, 0, failure.position);
            // A rewrite may add a `}` or a line end further on, and that is no step back.
            1 + line.tokens[line.mistake..].iter().filter(|token| !matches!(token.text, "}" | "\n")).count()
        });
        Some(Attempt { text, failure, tokens_left })
    }

    fn line<'t>(&self, attempt: &'t Attempt) -> Option<Line<'t>> {
        Some(Line::around(&attempt.text, self.start, attempt.failure.as_ref()?.position))
    }

    fn section(&self, line: &Line) -> Section {
        let outside: Vec<Token> = line.before.iter().copied().filter(|token| token.text != "\n").collect();
        match line_context(self.surroundings.dialect, &outside) {
            LineContext::TopLevel => Section::Item,
            LineContext::Block => Section::Statement,
            LineContext::Values => Section::Values,
            LineContext::Script | LineContext::Test => Section::Script,
        }
    }

    /// The first of the rewrites that take the parser furthest. A habit with only advice hides those after it.
    fn best_rewrite(&mut self, from: &Attempt) -> Option<(&'static Habit, Match, Attempt)> {
        let line = self.line(from)?;
        let mut best: Option<(&Habit, Match, Attempt)> = None;
        for (habit, found) in
            table::matches(self.section(&line), &line).take_while(|(_, found)| found.has_rewrite())
        {
            let Some(text) = found.rewritten(&line) else { continue };
            let Some(attempt) = self.attempt(text) else { break };
            // Dropping tokens beyond the failure leaves fewer of them, but takes the parser no further.
            let is_stuck = |found: Token| {
                attempt.text.starts_with(&from.text[..found.range().end])
                    && attempt
                        .failure
                        .as_ref()
                        .is_some_and(|failure| found.range().contains(&failure.position))
            };
            if line.found().is_some_and(is_stuck) {
                continue;
            }
            let to_beat = best.as_ref().map_or(from, |(.., best)| best).tokens_left;
            if attempt.tokens_left == 0 {
                return Some((habit, found, attempt));
            } else if attempt.tokens_left < to_beat {
                best = Some((habit, found, attempt));
            }
        }
        best
    }

    /// Drops the token at the failure, or puts a token that the grammar expects before it or in its place.
    fn single_edit(&mut self, from: &Attempt) -> Option<(String, Attempt)> {
        let line = self.line(from)?;
        let (found, place) = (line.found(), line.place()?);
        let wanted = from.failure.as_ref()?.spelt_out();
        let (at, side) = if found.is_some() { (place.start, "before") } else { (place.range().end, "after") };
        let name = quoted(place.text);
        let insertions: Vec<_> = wanted
            .iter()
            .map(|token| (format!("put `{token}` {side} {name}"), line.spliced(at..at, token)))
            .collect();
        let replacements: Vec<_> = (wanted
            .iter()
            .filter(|token| found.is_some_and(|found| may_replace(found, token))))
        .map(|token| (format!("write `{token}` instead of {name}"), line.spliced(place.range(), token)))
        .collect();
        let is_last = line.ends_at(line.mistake + usize::from(found.is_some()));
        let removal = (matches!(place.text, ":" | "=" | ",") || (is_last && matches!(place.text, "." | "{")))
            .then(|| (format!("remove the {name}"), line.spliced(place.range(), "")));
        let likeliest_first = match place.kind {
            TokenKind::Word | TokenKind::Number | TokenKind::Quoted | TokenKind::Open
                if removal.is_none() =>
            {
                vec![insertions, replacements]
            }
            _ => vec![removal.into_iter().collect(), replacements, insertions],
        };

        let mut fitting = Vec::new();
        for (rank, edits) in likeliest_first.into_iter().enumerate() {
            for (advice, text) in edits {
                fitting.push((rank, advice, self.attempt(text)?));
            }
        }
        fitting.retain(|(.., attempt)| attempt.tokens_left < from.tokens_left);
        fitting.sort_by_key(|(rank, _, attempt)| (attempt.tokens_left, *rank));
        let mut fitting = fitting.into_iter();
        let (rank, advice, best) = fitting.next()?;
        let is_tied = fitting
            .next()
            .is_some_and(|(next_rank, _, next)| (next_rank, next.tokens_left) == (rank, best.tokens_left));
        (!is_tied).then_some((advice, best))
    }

    /// Corrects what else it can in the statement. Gives no help if the faulty line is still faulty then.
    fn help(&mut self, advice: &str, mut attempt: Attempt) -> Option<Help> {
        while let Some(better) = (self.best_rewrite(&attempt).map(|(.., better)| better))
            .or_else(|| self.single_edit(&attempt).map(|(_, better)| better))
        {
            attempt = better;
        }
        if attempt.faulty_line().is_some_and(|line| line <= self.faulty_line) {
            return None;
        }
        let corrected = attempt.text.strip_suffix(self.surroundings.closing)?.get(self.start..)?;
        Some(with_correction(advice, self.statement, corrected))
    }
}

impl Attempt {
    fn faulty_line(&self) -> Option<usize> {
        self.failure.as_ref().map(|failure| self.text[..failure.position].matches('\n').count())
    }
}

/// The parser takes a line `if … then` for the start of a value, and so fails only in the lines below it.
fn then_before_a_block(text: &str) -> Option<usize> {
    let tokens: Vec<Token> = CodeTokens::new(text, 0).collect();
    let mut continues_a_value = false;
    for line in tokens.split(|token| token.kind == TokenKind::Newline) {
        match line {
            [first, .., last] if (first.text, last.text) == ("if", "then") && !continues_a_value => {
                return Some(last.start);
            }
            [.., last] => continues_a_value = last.kind == TokenKind::Operator,
            [] => {}
        }
    }
    None
}

/// After an operator or a comma, the parser looks for more on the next lines, and so fails only there.
fn dangling_end(text: &str) -> Option<usize> {
    let last = CodeTokens::new(text, 0).without_newlines().last()?;
    matches!(last.kind, TokenKind::Operator | TokenKind::Separator).then(|| last.range().end)
}

/// Whether a beginner may have written `found` for `wanted`. Punctuation in the place of a name or a bracket
/// often parses too, but as something that was never meant.
fn may_replace(found: Token, wanted: &str) -> bool {
    let is_keyword = wanted.starts_with(char::is_alphabetic);
    matches!(found.text, ":" | "=" | ",")
        || (found.text, wanted) == ("and", ",")
        || (is_keyword
            && wanted != "optional"
            && found.kind != TokenKind::Open
            && found.kind != TokenKind::Close)
}

/// The parser recurses for each bracket, and the outline stops counting them once a piece is broken.
fn nesting(code: &str) -> usize {
    let depths = Lexer::new(code, 0).scan(0_usize, |depth, token| {
        match token.kind {
            TokenKind::Open => *depth += 1,
            TokenKind::Close => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}
