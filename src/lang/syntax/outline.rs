//! Finds where items and statements begin and end, by brackets and layout alone.
//!
//! This runs before pest. It catches what pest would blame on the wrong place (an unclosed bracket)
//! and what would overflow a stack (deep nesting), and it tells recovery what to blank out.

use std::ops::Range;

use super::hints;
use super::lexer::{Token, TokenKind, Tokens};
use crate::base::diagnostic::wording::{quoted, thousands};
use crate::base::diagnostic::{Code, Diagnostic, Source, Span};

const MAX_NESTING: usize = 64;
const MAX_OPERATORS: usize = 1000;
/// Room for a list of every cell of the largest board. An item is parsed whole, before its code is counted.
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
    /// At most one for each statement, with a position inside that statement.
    pub faults: Vec<(usize, Diagnostic)>,
    /// Whether its structure is lost, so that there is no telling where its statements end.
    pub is_wrecked: bool,
    /// Whether what wrecked it has been reported already.
    pub is_explained: bool,
    /// The position of a `{` that is never closed.
    pub unclosed_brace: Option<usize>,
}

/// Reads the piece of `text` that begins at `start`. The next one begins where its range ends.
/// `text` is the source, or a mended copy in which everything has kept its place.
pub(super) fn piece_at(source: &Source, text: &str, dialect: Dialect, start: usize) -> Piece {
    let mut reader = Reader::new(source, dialect);
    let mut tokens = Tokens::new(text, start);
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
    /// The operators that one expression has gathered. It bounds the depth of the tree.
    operators: usize,
    tokens: usize,
    /// A `{` whose layout suggests that the `}` it was matched with is another's.
    suspect: Option<Token<'a>>,
    may_have_swallowed: bool,
    /// Whether a line such as `red: Jab` is a statement here.
    has_queues: bool,
}

#[derive(Clone, Copy)]
struct OpenStatement {
    start: usize,
    has_fault: bool,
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
            suspect: None,
            may_have_swallowed: false,
            has_queues: dialect == Dialect::Script,
        }
    }

    fn begin_line(&mut self, first: Token<'a>, rest: Tokens<'a>) -> Boundary {
        let first_indent = *self.first_indent.get_or_insert(self.indent);
        let Some(previous) = self.previous.filter(|_| self.dialect != Dialect::Lone) else {
            return Boundary::Within;
        };
        let is_outermost = self.indent <= first_indent || !self.in_block();
        if self.dialect == Dialect::Rules && is_outermost && begins_item(first, rest.clone()) {
            return Boundary::Piece;
        }
        let carries_on = self.in_parentheses() || (continues(previous, first) && self.statement.is_some());
        let is_queue = self.has_queues && rest.clone().next().is_some_and(|second| second.text == ":");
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
        if !self.piece.is_wrecked {
            match token.text {
                "}" => self.close_block(token, begins_line),
                _ => self.read_within_statement(token),
            }
        }
        self.previous = Some(token);
        self.line_end = None;
    }

    fn read_within_statement(&mut self, token: Token<'a>) {
        self.statement.get_or_insert(OpenStatement { start: token.start, has_fault: false });
        self.has_queues |= self.previous.is_none() && token.text == "test";
        self.may_have_swallowed |=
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
            TokenKind::Word if follows_operand && !self.follows("to") => self.begin_expression(),
            TokenKind::Other if token.text == "," => self.begin_expression(),
            TokenKind::UnclosedString => self.fault(
                Diagnostic::new(Code::UnclosedQuote, "this text has no closing quote")
                    .label(&self.span(token), "it runs to the end of the line")
                    .with_help("add the missing `\"`"),
            ),
            TokenKind::CurlyQuoted | TokenKind::ForeignComment | TokenKind::ColourCode => {
                self.fault(hints::foreign_token(token, self.source))
            }
            _ => {}
        }
    }

    fn follows(&self, text: &str) -> bool {
        self.previous.is_some_and(|previous| previous.text == text)
    }

    fn begin_expression(&mut self) {
        let gathered = std::mem::take(&mut self.operators);
        if let Some(bracket) = self.open.last_mut() {
            bracket.most_operators = bracket.most_operators.max(gathered);
            self.operators = bracket.operators_before;
        }
    }

    fn count_operators(&mut self, token: Token) {
        // A run such as `----` is one token here, but many operators to the grammar.
        self.operators += if token.text.contains('-') { token.text.len() } else { 1 };
        if self.operators > MAX_OPERATORS && !self.piece.is_wrecked {
            let limit = thousands(MAX_OPERATORS as u64);
            self.piece.is_wrecked = true;
            self.fault(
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
        self.piece.is_wrecked = true;
        self.fault(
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
            self.piece.is_wrecked = true;
            return self.fault(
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
            self.fault(self.unclosed(bracket.token, Some(closer)));
        }
    }

    fn close_block(&mut self, closer: Token<'a>, begins_line: bool) {
        self.abandon_parentheses(Some(closer));
        self.end_statement(closer.start);
        let Some(brace) = self.open.pop() else {
            self.piece.is_wrecked = true;
            return;
        };
        if begins_line && self.indent < brace.indent {
            self.suspect.get_or_insert(brace.token);
        }
        self.statement = brace.enclosing;
    }

    fn abandon_parentheses(&mut self, found: Option<Token>) {
        while let Some(bracket) = self.open.pop_if(|bracket| bracket.token.text != "{") {
            self.fault(self.unclosed(bracket.token, found));
        }
    }

    fn end_statement(&mut self, end: usize) {
        self.abandon_parentheses(None);
        if let Some(last) = self.previous.filter(|last| is_dangling(*last) && self.dialect != Dialect::Lone) {
            self.fault(
                Diagnostic::new(Code::Syntax, format!("a value is missing after {}", quoted(last.text)))
                    .label(&self.span(last), "the line ends here")
                    .with_help(format!("write a value after {}, or remove it", quoted(last.text))),
            );
        }
        if let Some(statement) = self.statement.take() {
            self.piece.statements.push(statement.start..end);
        }
        self.operators = 0;
    }

    fn finish(mut self, range: Range<usize>) -> Piece {
        self.piece.range = range.clone();
        if self.piece.is_wrecked {
            return self.piece;
        }
        self.end_statement(self.line_end.unwrap_or(range.end));
        if let Some(brace) = self.open.last() {
            self.piece.is_wrecked = true;
            // An unclosed quote, or what looks like a comment, may well have swallowed the `}`.
            if !self.may_have_swallowed {
                let opener = self.suspect.unwrap_or(brace.token);
                self.piece.unclosed_brace = Some(opener.start);
                self.piece.faults.push((opener.start, self.unclosed(opener, None)));
            }
        }
        self.piece
    }

    fn fault(&mut self, diagnostic: Diagnostic) {
        // More could not be shown, and a hostile file could have millions.
        const MAX_FAULTS: usize = 100;
        if let Some(statement) = self.statement.as_mut().filter(|statement| !statement.has_fault) {
            statement.has_fault = true;
            self.piece.faults.push((statement.start, diagnostic));
            self.piece.is_wrecked |= self.piece.faults.len() > MAX_FAULTS;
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

/// `-` may stand alone in a queue, and `++` and its like get a hint of their own.
fn is_dangling(last: Token) -> bool {
    last.kind == TokenKind::Operator && !matches!(last.text, "-" | "++" | "--" | "." | "!")
}

/// Whether a line break between two tokens leaves the statement open.
fn continues(previous: Token, first: Token) -> bool {
    let wants_more = is_dangling(previous) || matches!(previous.text, "-" | "," | "to");
    let cannot_begin = matches!(first.kind, TokenKind::Operator | TokenKind::Quoted) && first.text != "if";
    wants_more || cannot_begin || matches!(first.text, ")" | "]" | "to")
}

/// Two names in a row, or an assignment, cannot be the rest of an expression.
fn begins_statement(first: Token, mut rest: Tokens) -> bool {
    let Some(second) = rest.next().filter(|_| first.kind == TokenKind::Word) else { return false };
    let is_operand =
        |token: Token| matches!(token.kind, TokenKind::Word | TokenKind::Quoted) && token.text != "to";
    let mut line =
        std::iter::once(second).chain(rest).take_while(|token| !matches!(token.text, "\n" | "{" | ")"));
    line.any(|token| token.is_assignment())
        || (is_operand(first) && is_operand(second) && !matches!(first.text, "min" | "max"))
}

/// Whether a line is sure to be an item, and not a statement with the same first word.
fn begins_item(first: Token, mut rest: Tokens) -> bool {
    let [second, third] = [rest.next(), rest.next()].map(|token| token.map_or("", |token| token.text));
    match first.text {
        "lose" | "win" | "end" | "draw" => second == "when",
        "priority" => third == ">",
        "board" if second == "[" => third == "\n" || third.starts_with('"'),
        keyword => {
            let is_operand = Tokens::new(second, 0).next().is_some_and(|token| token.ends_operand());
            hints::ITEM_KEYWORDS.contains(&keyword) && is_operand && !matches!(second, "to" | "}" | ")" | "]")
        }
    }
}
