//! Finds where items and statements begin and end, by brackets and layout alone.
//!
//! This runs before pest. It catches what pest would blame on the wrong place (an unclosed bracket)
//! and what would overflow a stack (deep nesting), and it tells recovery what to blank out.

use std::ops::Range;

use super::hints;
use super::keyword::LineContext;
use super::lexer::{CodeTokens, Token, TokenKind};
use crate::base::diagnostic::wording::{quoted, thousands};
use crate::base::diagnostic::{Code, Diagnostic, Source, Span};

pub(super) const MAX_NESTING: usize = 64;
const MAX_OPERATORS: usize = 1000;
/// Bounds the memory that parsing an item takes, with room for a list of every cell of the largest board.
const MAX_ITEM_TOKENS: usize = 500_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Rules,
    Script,
    /// One setting or action, which is never split.
    Lone,
}

/// A stretch of text that can be parsed by itself: usually one item, or one line of a script.
#[derive(Default)]
pub(super) struct Piece {
    pub range: Range<usize>,
    /// Every statement at any depth, each with its blocks. Inner ones come first.
    pub statements: Vec<Range<usize>>,
    /// The errors found so far: at most one for each statement, with a position inside that statement.
    pub errors: Vec<(usize, Diagnostic)>,
    /// Whether its structure is lost, so that there is no telling where its statements end.
    pub is_broken: bool,
    /// Whether the error that broke its structure has been reported already.
    pub is_reported: bool,
    /// The position of a `{` that is never closed.
    pub unclosed_brace: Option<usize>,
    /// The lines that were blanked out only because they depend on a faulty statement above them.
    pub dependants: Vec<Range<usize>>,
}

impl Piece {
    pub fn is_dependant(&self, position: usize) -> bool {
        self.dependants.iter().any(|lines| lines.contains(&position))
    }
}

/// Reads the piece of `text` that begins at `start`. The next one begins where its range ends.
/// `text` is the source, or a repaired copy with the same offsets.
pub(super) fn piece_at(source: &Source, text: &str, dialect: Dialect, start: usize) -> Piece {
    let mut reader = Reader::new(source, dialect);
    let mut tokens = CodeTokens::new(text, start);
    let (mut line_start, mut end) = (start, text.len());
    let mut begins_line = true;
    while let Some(token) = tokens.next() {
        if token.kind == TokenKind::Newline {
            reader.line_end.get_or_insert(token.start);
            (line_start, begins_line) = (token.start + 1, true);
            continue;
        }
        if begins_line {
            reader.indent = token.start - line_start;
            if reader.begin_line(token, tokens.clone()) == Boundary::Piece {
                end = line_start;
                break;
            }
        }
        reader.read(token, begins_line);
        begins_line = false;
    }
    reader.finish(start..end)
}

#[derive(PartialEq)]
enum Boundary {
    Piece,
    Within,
}

struct Reader<'a> {
    source: &'a Source,
    dialect: Dialect,
    piece: Piece,
    open: Vec<Bracket<'a>>,
    statement: Option<OpenStatement>,
    previous: Option<Token<'a>>,
    /// The first line end since `previous`.
    line_end: Option<usize>,
    indent: usize,
    first_indent: Option<usize>,
    /// How many operators the current expression has. The limit on them bounds the depth of the tree.
    operators: usize,
    tokens: usize,
    /// A `{` that was matched with a less indented `}`, and so is probably the one left unclosed.
    likely_unclosed: Option<Token<'a>>,
    /// Whether a `}` stands inside an invalid token, such as an unclosed string.
    has_hidden_brace: bool,
    /// Whether a line such as `red: Jab` is a statement here.
    has_queues: bool,
}

#[derive(Clone, Copy)]
struct OpenStatement {
    start: usize,
    has_error: bool,
}

struct Bracket<'a> {
    token: Token<'a>,
    indent: usize,
    /// For a brace, the statement that it belongs to.
    enclosing: Option<OpenStatement>,
    operators_before: usize,
    most_operators: usize,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source, dialect: Dialect) -> Reader<'a> {
        Reader {
            source,
            dialect,
            piece: Piece::default(),
            open: Vec::new(),
            statement: None,
            previous: None,
            line_end: None,
            indent: 0,
            first_indent: None,
            operators: 0,
            tokens: 0,
            likely_unclosed: None,
            has_hidden_brace: false,
            has_queues: dialect == Dialect::Script,
        }
    }

    fn begin_line(&mut self, first: Token<'a>, rest: CodeTokens<'a>) -> Boundary {
        let first_indent = *self.first_indent.get_or_insert(self.indent);
        let Some(previous) = self.previous.filter(|_| self.dialect != Dialect::Lone) else {
            return Boundary::Within;
        };
        let is_outermost = self.indent <= first_indent || !self.in_block();
        if self.dialect == Dialect::Rules && is_outermost && begins_item(first, rest.clone()) {
            return Boundary::Piece;
        }
        let carries_on = self.in_parentheses() || (continues(previous, first) && self.statement.is_some());
        // In `all(p in players: …)`, a line may break before `players:`.
        let is_domain =
            self.in_parentheses() && (previous.kind == TokenKind::Operator || previous.text == "to");
        let is_queue =
            self.has_queues && !is_domain && rest.clone().next().is_some_and(|second| second.text == ":");
        if carries_on && !is_queue && !begins_statement(first, rest) {
            return Boundary::Within;
        }
        if self.dialect == Dialect::Script {
            return Boundary::Piece;
        }
        self.end_statement(self.line_end.unwrap_or(first.start));
        Boundary::Within
    }

    fn in_block(&self) -> bool {
        self.open.first().is_some_and(|bracket| bracket.token.text == "{")
    }

    fn in_parentheses(&self) -> bool {
        self.open.last().is_some_and(|bracket| bracket.token.text != "{")
    }

    fn read(&mut self, token: Token<'a>, begins_line: bool) {
        if !self.piece.is_broken {
            match token.text {
                "}" => self.close_block(token, begins_line),
                _ => self.read_within_statement(token),
            }
        }
        self.previous = Some(token);
        self.line_end = None;
    }

    fn read_within_statement(&mut self, token: Token<'a>) {
        self.statement.get_or_insert(OpenStatement { start: token.start, has_error: false });
        self.has_queues |= self.previous.is_none() && token.text == "test";
        self.has_hidden_brace |=
            token.kind != TokenKind::Close && token.kind != TokenKind::Quoted && token.text.contains('}');
        self.tokens += 1;
        if self.tokens > MAX_ITEM_TOKENS && self.dialect != Dialect::Script {
            return self.refuse_length(token);
        }
        let follows_operand = self.previous.is_some_and(|previous| previous.ends_operand());
        match token.kind {
            TokenKind::Open => self.open_bracket(token),
            TokenKind::Close => self.close_bracket(token),
            TokenKind::Operator => self.count_operators(token),
            TokenKind::Word if token.text == "to" => self.count_operators(token),
            TokenKind::Word | TokenKind::Number => {
                if follows_operand && !self.follows("to") {
                    self.begin_expression();
                }
            }
            TokenKind::Separator if token.text == "," => self.begin_expression(),
            TokenKind::Invalid => {
                if let Some(diagnostic) = hints::invalid_token(token, self.source) {
                    self.add_error(diagnostic);
                }
            }
            TokenKind::Separator
            | TokenKind::Quoted
            | TokenKind::Comment
            | TokenKind::Blank
            | TokenKind::Newline => {}
        }
    }

    fn follows(&self, text: &str) -> bool {
        self.previous.is_some_and(|previous| previous.text == text)
    }

    fn begin_expression(&mut self) {
        let count = std::mem::take(&mut self.operators);
        if let Some(bracket) = self.open.last_mut() {
            bracket.most_operators = bracket.most_operators.max(count);
            self.operators = bracket.operators_before;
        }
    }

    fn count_operators(&mut self, token: Token) {
        // A run such as `----` is one token here, but many operators to the grammar.
        self.operators += if token.text.contains('-') { token.text.len() } else { 1 };
        if self.operators > MAX_OPERATORS && !self.piece.is_broken {
            let limit = thousands(MAX_OPERATORS as u64);
            self.piece.is_broken = true;
            self.add_error(
                Diagnostic::new(
                    Code::LimitOperators,
                    format!("this expression passes the limit of {limit} operators"),
                )
                .label(&self.span(token), "one too many")
                .with_help("split it with `def` or `let`"),
            );
        }
    }

    fn refuse_length(&mut self, token: Token) {
        let limit = thousands(MAX_ITEM_TOKENS as u64);
        self.piece.is_broken = true;
        self.add_error(
            Diagnostic::new(
                Code::LimitCode,
                format!("this item passes the limit of {limit} words and symbols"),
            )
            .label(&self.span(token), "one too many")
            .with_help("say what repeats with a `for`, a range or a picture"),
        );
    }

    fn open_bracket(&mut self, token: Token<'a>) {
        if self.open.len() == MAX_NESTING {
            self.piece.is_broken = true;
            return self.add_error(
                Diagnostic::new(
                    Code::LimitNesting,
                    format!("brackets pass the nesting limit of {MAX_NESTING}"),
                )
                .label(&self.span(token), "one too deep")
                .with_help("give the inner part a name with `def` or `let`"),
            );
        }
        let mut enclosing = None;
        match token.text {
            "{" => {
                self.abandon_parentheses(Some(token));
                enclosing = self.statement.take();
                self.operators = 0;
            }
            "[" => self.count_operators(token),
            _ => {}
        }
        let operators_before = self.operators;
        self.open.push(Bracket {
            token,
            indent: self.indent,
            enclosing,
            operators_before,
            most_operators: 0,
        });
    }

    /// A `)` or `]` with no opener is left to pest, which can tell where the opener was wanted.
    fn close_bracket(&mut self, closer: Token<'a>) {
        let Some(bracket) = self.open.pop_if(|bracket| bracket.token.text != "{") else { return };
        self.operators = self.operators.max(bracket.most_operators);
        if closer_of(bracket.token.text) != closer.text {
            self.add_error(self.unclosed(bracket.token, Some(closer)));
        }
    }

    fn close_block(&mut self, closer: Token<'a>, begins_line: bool) {
        self.abandon_parentheses(Some(closer));
        self.end_statement(closer.start);
        let Some(brace) = self.open.pop() else {
            self.piece.is_broken = true;
            return;
        };
        if begins_line && self.indent < brace.indent {
            self.likely_unclosed.get_or_insert(brace.token);
        }
        self.statement = brace.enclosing;
    }

    fn abandon_parentheses(&mut self, found: Option<Token>) {
        while let Some(bracket) = self.open.pop_if(|bracket| bracket.token.text != "{") {
            self.add_error(self.unclosed(bracket.token, found));
        }
    }

    fn end_statement(&mut self, end: usize) {
        self.abandon_parentheses(None);
        if let Some(last) = self.previous.filter(|last| is_dangling(*last) && self.dialect != Dialect::Lone) {
            self.add_error(
                Diagnostic::new(Code::Syntax, format!("a value is missing after {}", quoted(last.text)))
                    .label(&self.span(last), "the line ends here")
                    .with_help(match last.text {
                        "%" => "write a value after `%` for a remainder; for 10 per cent of `x`, write `x * 10 / 100`".to_owned(),
                        _ => format!("write a value after {}, or remove it", quoted(last.text)),
                    }),
            );
        }
        if let Some(statement) = self.statement.take() {
            self.piece.statements.push(statement.start..end);
        }
        self.operators = 0;
    }

    fn finish(mut self, range: Range<usize>) -> Piece {
        self.piece.range = range.clone();
        if self.piece.is_broken {
            return self.piece;
        }
        self.end_statement(self.line_end.unwrap_or(range.end));
        if let Some(brace) = self.open.last() {
            self.piece.is_broken = true;
            // If an invalid token holds a `}`, that token's error already explains the missing brace.
            if !self.has_hidden_brace {
                let opener = self.likely_unclosed.unwrap_or(brace.token);
                self.piece.unclosed_brace = Some(opener.start);
                self.piece.errors.push((opener.start, self.unclosed(opener, None)));
            }
        }
        self.piece
    }

    fn add_error(&mut self, diagnostic: Diagnostic) {
        // A report shows no more errors than this, and a generated file could have millions.
        const MAX_ERRORS: usize = 100;
        if let Some(statement) = self.statement.as_mut().filter(|statement| !statement.has_error) {
            statement.has_error = true;
            self.piece.errors.push((statement.start, diagnostic));
            self.piece.is_broken |= self.piece.errors.len() > MAX_ERRORS;
        }
    }

    fn unclosed(&self, opener: Token, found: Option<Token>) -> Diagnostic {
        let closer = closer_of(opener.text);
        let mut diagnostic =
            Diagnostic::new(Code::UnclosedBracket, format!("this `{}` is never closed", opener.text))
                .label(&self.span(opener), "opened here");
        if let Some(found) = found {
            diagnostic = diagnostic
                .label(&self.span(found), format!("`{closer}` should come before this `{}`", found.text));
        }
        diagnostic.with_help(format!("add the missing `{closer}`"))
    }

    fn span(&self, token: Token) -> Span {
        self.source.span(token.range())
    }
}

fn closer_of(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// Whether a line's last token still needs an operand. `-` may stand alone in a queue,
/// and `++`, `--`, `.` and `!` have more specific errors.
fn is_dangling(last: Token) -> bool {
    last.kind == TokenKind::Operator && !matches!(last.text, "-" | "++" | "--" | "." | "!")
}

/// Whether a line break between two tokens leaves the statement open.
fn continues(previous: Token, first: Token) -> bool {
    let wants_more = is_dangling(previous) || matches!(previous.text, "-" | "," | "to");
    let cannot_begin = matches!(first.kind, TokenKind::Operator | TokenKind::Quoted) && first.text != "if";
    wants_more || cannot_begin || matches!(first.text, ")" | "]" | "to")
}

/// Whether a line must be a new statement: an assignment, or two operands in a row, continues no expression.
fn begins_statement(first: Token, mut rest: CodeTokens) -> bool {
    let Some(second) = rest.next().filter(|_| first.is_word_or_number()) else { return false };
    let is_operand = |token: Token| token.is_operand() && token.text != "to";
    // What follows a `]` that was opened on an earlier line belongs to that line, as in a table's start value.
    let mut open_squares = 0;
    let mut line = std::iter::once(second).chain(rest).take_while(|token| {
        open_squares += i32::from(token.text == "[") - i32::from(token.text == "]");
        open_squares >= 0 && !matches!(token.text, "\n" | "{" | ")")
    });
    line.any(|token| token.is_assignment())
        || (is_operand(first) && is_operand(second) && !matches!(first.text, "min" | "max"))
}

/// Whether a line is sure to be an item, and not a statement with the same first word.
fn begins_item(first: Token, mut rest: CodeTokens) -> bool {
    let [second, third] = [rest.next(), rest.next()].map(|token| token.map_or("", |token| token.text));
    match first.text {
        "lose" | "win" | "end" | "draw" => second == "when",
        "priority" => third == ">",
        "board" if second == "[" => third == "\n" || third.starts_with('"'),
        keyword => {
            let is_operand = CodeTokens::new(second, 0).next().is_some_and(|token| token.ends_operand());
            is_operand
                && !matches!(second, "to" | "}" | ")" | "]")
                && LineContext::TopLevel.is_opener(keyword)
        }
    }
}
