//! Turns pest's errors into diagnostics that speak of the language, not of the grammar's rules.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::habits::{self, Surroundings};
use super::keyword::{self, LineContext};
use super::lexer::{CodeTokens, Mistake, Token, TokenKind};
use super::outline::Dialect;
use super::{Rule, hints};
use crate::base::diagnostic::wording::{closest, names, quoted, series};
use crate::base::diagnostic::{Code, Diagnostic, Help, Source, Span};

/// How far pest came, and what would have let it go on.
pub(super) struct Failure {
    pub position: usize,
    pub expected: Vec<Rule>,
}

/// The tokens of the statement in which pest failed.
struct FailedStatement<'a> {
    source: &'a Source,
    /// The statement's tokens up to the failure.
    before: Vec<Token<'a>>,
    /// The token at the failure, or `None` at the end of a line.
    found: Option<Token<'a>>,
    expected: &'a [Rule],
    context: LineContext,
    position: usize,
}

impl Failure {
    pub fn new(error: &Error<Rule>, piece_start: usize) -> Failure {
        let (InputLocation::Pos(position) | InputLocation::Span((position, _))) = error.location;
        let expected = match &error.variant {
            ErrorVariant::ParsingError { positives, .. } => positives.clone(),
            ErrorVariant::CustomError { .. } => Vec::new(),
        };
        Failure { position: piece_start + position, expected }
    }

    pub fn keywords(&self) -> Vec<String> {
        self.expected.iter().filter_map(|&rule| keyword_of(rule)).collect()
    }

    /// The expected tokens that have only one spelling, other than operators and brackets.
    pub fn spelt_out(&self) -> Vec<String> {
        let spelling = |&rule: &Rule| match rule {
            Rule::comma => Some(",".to_owned()),
            Rule::colon => Some(":".to_owned()),
            Rule::equals => Some("=".to_owned()),
            Rule::before => Some(">".to_owned()),
            Rule::ordering => Some("by".to_owned()),
            _ => keyword_of(rule),
        };
        self.expected.iter().filter_map(spelling).collect()
    }

    pub fn wants_a_block(&self) -> bool {
        self.expected.contains(&Rule::open_brace)
    }

    /// `written` is the statement that the failure is in, and `piece` holds it.
    pub fn explain(&self, piece: &Span, written: &Span, rule: Rule, dialect: Dialect) -> Diagnostic {
        let (source, statement_start) = (piece.source(), written.range().start);
        let text = &source.text()[..piece.range().end];
        let tokens = |start| CodeTokens::new(text, start).without_newlines();
        let mut before: Vec<Token> =
            tokens(statement_start).take_while(|token| token.start < self.position).collect();
        // pest may stop inside a run of operators, as after the `=` of `=<`.
        let found = before.pop_if(|last| last.range().end > self.position).or_else(|| {
            CodeTokens::new(text, self.position).next().filter(|token| token.kind != TokenKind::Newline)
        });
        let outside = tokens_before(written, piece);
        let context = line_context(dialect, &outside);
        let statement = FailedStatement {
            source,
            before,
            found,
            expected: &self.expected,
            context,
            position: self.position,
        };
        let surroundings = Surroundings::new(rule, dialect, &outside);
        statement
            .unopened_row_block()
            .or_else(|| habits::by_habit(written, surroundings))
            .or_else(|| statement.misspelt_keyword())
            .or_else(|| statement.reserved_word())
            .or_else(|| statement.unmatched_bracket())
            .or_else(|| statement.unknown_opener())
            .unwrap_or_else(|| {
                let help = habits::by_grammar(written, surroundings);
                statement.unexpected().with_help(help.unwrap_or_else(|| statement.advice()))
            })
    }
}

pub(super) fn tokens_before<'a>(statement: &Span, piece: &'a Span) -> Vec<Token<'a>> {
    let tokens = CodeTokens::new(piece.source().text(), piece.range().start).without_newlines();
    tokens.take_while(|token| token.start < statement.range().start).collect()
}

/// The context of a statement, from the tokens of its piece that come before it.
pub(super) fn line_context(dialect: Dialect, outside: &[Token]) -> LineContext {
    let count = |text| outside.iter().filter(|token| token.text == text).count();
    match dialect {
        Dialect::Lone => LineContext::Values,
        Dialect::Script => LineContext::Script,
        Dialect::Rules if count("{") == count("}") => LineContext::TopLevel,
        Dialect::Rules if outside.first().is_some_and(|first| first.text == "test") => LineContext::Test,
        Dialect::Rules if holds_values(outside) => LineContext::Values,
        Dialect::Rules => LineContext::Block,
    }
}

/// Whether an item's braces hold start values or members, rather than statements.
fn holds_values(item: &[Token]) -> bool {
    let keyword = item.iter().find(|token| !matches!(token.text, "override" | "extend"));
    keyword.is_some_and(|keyword| matches!(keyword.text, "player" | "kind"))
}

impl FailedStatement<'_> {
    fn span(&self, token: Token) -> Span {
        self.source.span(token.range())
    }

    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    /// The keywords that could stand where pest failed.
    fn expected_keywords(&self) -> Vec<String> {
        let mut keywords: Vec<String> = self.expected.iter().filter_map(|&rule| keyword_of(rule)).collect();
        if self.expects(Rule::and) {
            keywords.extend(["and", "or", "in", "is", "to", "not"].map(String::from));
        }
        if self.expects(Rule::removed) {
            keywords.extend(LineContext::TopLevel.openers().into_iter().map(String::from));
        }
        if self.before.last().is_some_and(|last| last.text == "}") {
            keywords.push("else".to_owned());
        }
        keywords
    }

    fn misspelt_keyword(&self) -> Option<Diagnostic> {
        let first = self.before.first().copied().or(self.found)?;
        let is_known = self.context.is_opener(first.text)
            || self.before.get(1).is_some_and(|second| is_use_of_name(*second));
        let opener =
            closest(first.text, self.context.openers()).filter(|_| !is_known && first.is_word_or_number());
        if let Some(likely) = opener {
            return Some(hints::misspelt(&self.span(first), likely));
        }
        let keywords = self.expected_keywords();
        let found = self.found.filter(|found| found.is_word_or_number() && !self.before.is_empty())?;
        if let Some(likely) = closest(found.text, keywords.iter().map(String::as_str)) {
            return Some(hints::misspelt(&self.span(found), likely));
        }
        // A misspelt `not` or `if` reads as a name, so pest fails only at the next word.
        let last = *self.before.last().filter(|last| last.kind == TokenKind::Word)?;
        let likely = ["not", "if"].into_iter().find(|prefix| prefix.eq_ignore_ascii_case(last.text))?;
        Some(hints::misspelt(&self.span(last), likely))
    }

    fn reserved_word(&self) -> Option<Diagnostic> {
        let found =
            self.found.filter(|found| keyword::is_reserved(found.text) && self.expects(Rule::name))?;
        // Where any value may stand, the word is more likely an operator that has lost its operand.
        if self.expects(Rule::negate) || self.expects(Rule::expression) {
            return None;
        }
        Some(
            Diagnostic::new(Code::Syntax, format!("`{}` cannot be a name", found.text))
                .label(&self.span(found), "a word of the language")
                .with_help(format!(
                    "choose another name; only {} are taken",
                    names(keyword::reserved().iter().copied())
                )),
        )
    }

    fn unmatched_bracket(&self) -> Option<Diagnostic> {
        let found = self.found.filter(|found| found.kind == TokenKind::Close)?;
        let opener = match found.text {
            ")" => "(",
            "]" => "[",
            _ => "{",
        };
        let count = |text| self.before.iter().filter(|token| token.text == text).count();
        let is_in_block =
            opener == "{" && !matches!(self.context, LineContext::TopLevel | LineContext::Script);
        (count(opener) <= count(found.text) && !is_in_block).then(|| {
            Diagnostic::new(Code::UnmatchedBracket, format!("this `{}` closes nothing", found.text))
                .label(&self.span(found), format!("no `{opener}` is open"))
                .with_help(Help::replacing(
                    format!("remove it, or add the `{opener}` that it should close"),
                    "",
                ))
        })
    }

    /// A row's block is optional, so pest notices a missing `{` only at the statement on the next line.
    fn unopened_row_block(&self) -> Option<Diagnostic> {
        let is_first = self.before.is_empty() && self.context == LineContext::TopLevel;
        let found = self.found.filter(|found| is_first && LineContext::Block.is_opener(found.text))?;
        let above = self.source.text()[..found.start].trim_end();
        // A `priority` on the block's first line passes for an item.
        let above = match above.rsplit_once('\n') {
            Some((earlier, last)) if last.starts_with(' ') && last.trim_start().starts_with("priority ") => {
                earlier
            }
            _ => above,
        };
        let line_start = above.rfind('\n').map_or(0, |end| end + 1);
        let line: Vec<Token> = CodeTokens::new(above, line_start).without_newlines().collect();
        let is_action = line.iter().find(|token| token.text != "override")?.text == "action";
        let last = *line.last().filter(|last| is_action && last.text == ")")?;
        Some(
            Diagnostic::new(Code::Syntax, "expected `{` after this row")
                .label(&self.span(last), "the line ends here")
                .label(&self.span(found), "this belongs in a block")
                .with_help("put the row's own clauses and effects between `{` and `}`")
                .with_fix(&self.span(last), ") {"),
        )
    }

    fn unknown_opener(&self) -> Option<Diagnostic> {
        let found = self.found.filter(|_| self.before.is_empty())?;
        let openers = series(self.context.openers().into_iter().map(quoted), "or");
        let help = match self.context {
            LineContext::Values => return None,
            _ if LineContext::TopLevel.is_opener(found.text) => {
                "this belongs in a rule file, outside any `{ }`".to_owned()
            }
            LineContext::TopLevel if found.text == "play" => {
                "`play` begins a match script; name such a file `NAME.match`".to_owned()
            }
            LineContext::TopLevel if LineContext::Block.is_opener(found.text) => {
                "this belongs inside the `{ }` of an action or a hook".to_owned()
            }
            _ if let Some(keyword) = self.keyword_meant() => hints::example(keyword, self.context),
            LineContext::TopLevel => {
                "a rule begins with a word such as `param`, `stat`, `def` or `action`".to_owned()
            }
            LineContext::Block => {
                format!("write an assignment such as `points += 1`, or begin with {openers}")
            }
            LineContext::Script | LineContext::Test => {
                format!("write a player's name and `:`, or begin with {openers}")
            }
        };
        Some(
            Diagnostic::new(Code::Syntax, format!("a line cannot begin with {} here", describe(found)))
                .label(&self.span(found), "not expected")
                .with_help(help),
        )
    }

    fn unexpected(&self) -> Diagnostic {
        let mut wanted: Vec<String> = Vec::new();
        for phrase in self.expected.iter().filter_map(|&rule| phrase(rule)) {
            if !wanted.contains(&phrase) {
                wanted.push(phrase);
            }
        }
        if wanted.iter().any(|phrase| phrase == "a value") {
            wanted.retain(|phrase| phrase != "a name" && phrase != "a number" && phrase != "`if`");
        }
        // A `(` may follow nearly any name, so it is worth naming only where nothing else may.
        if wanted.is_empty() && self.expects(Rule::open_paren) {
            wanted.push("`(`".to_owned());
        }
        let wanted = if wanted.is_empty() { "something else".to_owned() } else { series(wanted, "or") };
        match (self.found, self.before.last()) {
            (Some(found), _) => {
                Diagnostic::new(Code::Syntax, format!("expected {wanted}, but found {}", describe(found)))
                    .label(&self.span(found), "not expected here")
            }
            (None, Some(&last)) => {
                Diagnostic::new(Code::Syntax, format!("expected {wanted} after {}", describe(last)))
                    .label(&self.span(last), "the line ends here")
            }
            (None, None) => Diagnostic::new(Code::Syntax, format!("expected {wanted}"))
                .label(&self.source.span(self.position..self.position), "nothing here"),
        }
    }

    /// The first word of the faulty line that could begin a line here, as in `wrap edges` or `me.lose`.
    fn keyword_meant(&self) -> Option<&str> {
        const MAX_SEARCHED: usize = 20;
        let rest = CodeTokens::new(self.source.text(), self.found.map_or(self.position, |found| found.start));
        let line =
            self.before.iter().copied().chain(rest.take_while(|token| token.kind != TokenKind::Newline));
        line.take(MAX_SEARCHED)
            .flat_map(|token| token.text.split('_'))
            .find(|&word| word != "override" && self.context.is_opener(word))
    }

    fn advice(&self) -> Help {
        if let Some(stray) =
            self.found.filter(|found| found.mistake() == Some(Mistake::StrayCharacter) && found.text != "'")
        {
            return Help::replacing(
                format!("{} has no meaning in this language; remove it", describe(stray)),
                "",
            );
        }
        if let Some(found) = self.found.filter(|_| self.expects(Rule::and) && !self.expects(Rule::open_brace))
            && matches!(found.kind, TokenKind::Word | TokenKind::Number | TokenKind::Operator)
            && self.before.first().is_some_and(|first| {
                matches!(first.text, "when" | "afterwards" | "win" | "lose" | "end" | "draw")
            })
        {
            return "compare values with `==`, `!=`, `<`, `<=`, `>`, `>=`, `in` or `not in`, and join conditions with `and` or `or`".into();
        }
        let opener = self.keyword_meant().or(self.before.first().map(|first| first.text));

        if self.context == LineContext::Values
            && (self.expects(Rule::character) || self.expects(Rule::member))
        {
            return "members go like `pawn 'P' { worth = 1 }, rook 'R' { worth = 5 }`".into();
        }
        hints::example(opener.unwrap_or_default(), self.context).into()
    }
}

/// Whether the second token of a statement shows that the first is a name, not a keyword.
fn is_use_of_name(second: Token) -> bool {
    second.is_assignment() || matches!(second.text, "." | ":")
}

fn describe(token: Token) -> String {
    match token.text.chars().next() {
        Some(odd) if token.mistake() == Some(Mistake::StrayCharacter) && !odd.is_ascii_graphic() => {
            format!("`{odd}` (U+{:04X})", u32::from(odd))
        }
        Some('`') => "a backtick".to_owned(),
        _ => quoted(token.text),
    }
}

fn keyword_of(rule: Rule) -> Option<String> {
    format!("{rule:?}").strip_prefix("kw_").map(String::from)
}

/// How a message names an expected rule of the grammar. Rules that only continue a value,
/// such as operators, give `None`: they are expected nearly everywhere.
fn phrase(rule: Rule) -> Option<String> {
    let phrase = match rule {
        Rule::expression | Rule::argument | Rule::negate | Rule::place => "a value",
        Rule::name
        | Rule::parameter
        | Rule::start_value
        | Rule::setting
        | Rule::row
        | Rule::member
        | Rule::shown => "a name",
        Rule::number => "a number",
        Rule::string => "text in double quotes",
        Rule::character => "one character in single quotes",
        Rule::game_ref => "a game's name or a path in double quotes",
        Rule::move_ | Rule::queued | Rule::forfeit => "an action",
        Rule::bound => "`min` or `max`",
        Rule::removed => "the kind of rule to remove",
        Rule::extended => "`action`, `effect`",
        Rule::extended_kind => "`kind`",
        Rule::ordering => "`by` or `together`",
        Rule::close_paren => "`)`",
        Rule::close_square => "`]`",
        Rule::open_brace => "`{`",
        Rule::close_brace => "`}`",
        Rule::comma => "`,`",
        Rule::colon => "`:`",
        Rule::before => "`>`",
        Rule::equals | Rule::assign => "`=`",
        Rule::end_of_line | Rule::EOI => "the end of the line",
        _ => return keyword_of(rule).map(|keyword| format!("`{keyword}`")),
    };
    Some(phrase.to_owned())
}
