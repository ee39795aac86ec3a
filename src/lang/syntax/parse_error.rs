//! Puts pest's errors into the author's words.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::lexer::{RESERVED, Token, TokenKind, Tokens};
use super::outline::Dialect;
use super::{Rule, hints};
use crate::base::diagnostic::wording::{closest, names, quoted, series};
use crate::base::diagnostic::{Code, Diagnostic, Source, Span};

/// How far pest came, and what would have let it go on.
pub(super) struct Failure {
    pub position: usize,
    expected: Vec<Rule>,
}

/// The tokens of the statement in which pest failed.
pub(super) struct Scene<'a> {
    pub source: &'a Source,
    /// Up to the failure.
    pub before: Vec<Token<'a>>,
    /// `None` at the end of a line.
    pub found: Option<Token<'a>>,
    pub expected: &'a [Rule],
    /// The words that a statement here can begin with.
    pub openers: &'static [&'static str],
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

    pub fn wants_a_block(&self) -> bool {
        self.expected.contains(&Rule::open_brace)
    }

    pub fn explain(&self, piece: &Span, statement_start: usize, dialect: Dialect) -> Diagnostic {
        let source = piece.source();
        let text = &source.text()[..piece.range().end];
        let tokens = |start| Tokens::new(text, start).filter(|token| token.kind != TokenKind::Newline);
        let mut before: Vec<Token> =
            tokens(statement_start).take_while(|token| token.start < self.position).collect();
        // pest may stop inside a run of marks, as after the `=` of `=<`.
        let found = before.pop_if(|last| last.range().end > self.position).or_else(|| {
            Tokens::new(text, self.position).next().filter(|token| token.kind != TokenKind::Newline)
        });
        let outside: Vec<Token> =
            tokens(piece.range().start).take_while(|token| token.start < statement_start).collect();
        let openers = openers(dialect, &outside);
        let scene =
            Scene { source, before, found, expected: &self.expected, openers, position: self.position };
        hints::recognise(&scene)
            .or_else(|| scene.misspelt_keyword())
            .or_else(|| scene.reserved_word())
            .or_else(|| scene.unmatched_bracket())
            .or_else(|| scene.unknown_opener())
            .unwrap_or_else(|| scene.unexpected())
    }
}

fn openers(dialect: Dialect, outside: &[Token]) -> &'static [&'static str] {
    let count = |text| outside.iter().filter(|token| token.text == text).count();
    match (dialect, outside.first().map(|first| first.text)) {
        (Dialect::Lone, _) => &[],
        (Dialect::Script, _) => &hints::SCRIPT_KEYWORDS,
        _ if count("{") == count("}") => &hints::ITEM_KEYWORDS,
        (_, Some("test")) => &hints::SCRIPT_KEYWORDS[1..],
        _ if outside.iter().take(2).any(|token| token.text == "player") => &[],
        _ => &hints::STATEMENT_KEYWORDS,
    }
}

impl Scene<'_> {
    pub fn span(&self, token: Token) -> Span {
        self.source.span(token.range())
    }

    pub fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    /// The keywords that could stand where pest failed.
    fn expected_keywords(&self) -> Vec<String> {
        let mut keywords: Vec<String> = self.expected.iter().filter_map(|&rule| keyword(rule)).collect();
        if self.expects(Rule::and) {
            keywords.extend(["and", "or", "in", "is", "to", "not"].map(String::from));
        }
        if self.expects(Rule::removed) {
            keywords.extend(hints::ITEM_KEYWORDS.map(String::from));
        }
        if self.before.last().is_some_and(|last| last.text == "}") {
            keywords.push("else".to_owned());
        }
        keywords
    }

    fn misspelt_keyword(&self) -> Option<Diagnostic> {
        let first = self.before.first().copied().or(self.found)?;
        let is_known = self.openers.contains(&first.text)
            || self.before.get(1).is_some_and(|second| is_use_of_name(*second));
        let opener = closest(first.text, self.openers.iter().copied())
            .filter(|_| !is_known && first.kind == TokenKind::Word);
        if let Some(likely) = opener {
            return Some(hints::misspelt(&self.span(first), likely));
        }
        let keywords = self.expected_keywords();
        let found = self.found.filter(|found| found.kind == TokenKind::Word && !self.before.is_empty())?;
        if let Some(likely) = closest(found.text, keywords.iter().map(String::as_str)) {
            return Some(hints::misspelt(&self.span(found), likely));
        }
        // A slip in `not` or `if` reads as a name, so pest fails only at the next word.
        let last = *self.before.last().filter(|last| last.kind == TokenKind::Word)?;
        let likely = ["not", "if"].into_iter().find(|prefix| prefix.eq_ignore_ascii_case(last.text))?;
        Some(hints::misspelt(&self.span(last), likely))
    }

    fn reserved_word(&self) -> Option<Diagnostic> {
        let found = self.found.filter(|found| RESERVED.contains(&found.text) && self.expects(Rule::name))?;
        Some(
            Diagnostic::new(Code::Syntax, format!("`{}` cannot be a name", found.text))
                .label(&self.span(found), "a word of the language")
                .with_help(format!("choose another name; only {} are taken", names(RESERVED))),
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
            opener == "{" && self.openers != hints::ITEM_KEYWORDS && self.openers != hints::SCRIPT_KEYWORDS;
        (count(opener) <= count(found.text) && !is_in_block).then(|| {
            Diagnostic::new(Code::UnmatchedBracket, format!("this `{}` closes nothing", found.text))
                .label(&self.span(found), format!("no `{opener}` is open"))
                .with_help(format!("remove it, or add the `{opener}` that it should close"))
        })
    }

    fn unknown_opener(&self) -> Option<Diagnostic> {
        let found = self.found.filter(|_| self.before.is_empty() && !self.openers.is_empty())?;
        let openers = series(self.openers.iter().map(|opener| format!("`{opener}`")), "or");
        let help = match self.openers {
            _ if hints::ITEM_KEYWORDS.contains(&found.text) => {
                "this belongs in a rule file, outside any `{ }`".to_owned()
            }
            ["game", ..] if found.text == "play" => {
                "`play` begins a match script; name such a file `NAME.match`".to_owned()
            }
            ["game", ..] if hints::STATEMENT_KEYWORDS.contains(&found.text) => {
                "this belongs inside the `{ }` of an action or a hook".to_owned()
            }
            ["game", ..] => "a rule begins with a word such as `param`, `stat`, `def` or `action`".to_owned(),
            ["priority", ..] => format!("write an assignment such as `points += 1`, or begin with {openers}"),
            _ => format!("write a player's name and `:`, or begin with {openers}"),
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
            wanted.retain(|phrase| phrase != "a name" && phrase != "`if`");
        }
        let wanted = if wanted.is_empty() { "something else".to_owned() } else { series(wanted, "or") };
        let diagnostic = match (self.found, self.before.last()) {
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
        };
        diagnostic.with_help(self.advice())
    }

    fn advice(&self) -> String {
        if let Some(stray) =
            self.found.filter(|found| found.kind == TokenKind::Other && !",:'".contains(found.text))
        {
            return format!("{} has no meaning in this language; remove it", describe(stray));
        }
        let opener = self.before.iter().map(|token| token.text).find(|&word| word != "override");
        hints::example(opener.unwrap_or_default(), self.openers)
    }
}

/// Whether the second token of a statement shows that the first is a name, not a keyword.
fn is_use_of_name(second: Token) -> bool {
    second.is_assignment() || matches!(second.text, "." | ":")
}

fn describe(token: Token) -> String {
    match token.text.chars().next() {
        Some(odd) if token.kind == TokenKind::Other && !odd.is_ascii_graphic() => {
            format!("`{odd}` (U+{:04X})", u32::from(odd))
        }
        Some('`') => "a backtick".to_owned(),
        _ => quoted(token.text),
    }
}

fn keyword(rule: Rule) -> Option<String> {
    format!("{rule:?}").strip_prefix("kw_").map(String::from)
}

/// What a rule of the grammar is to an author. One that could only lengthen a value is left out.
fn phrase(rule: Rule) -> Option<String> {
    let phrase = match rule {
        Rule::expression | Rule::argument | Rule::negate | Rule::place => "a value",
        Rule::name | Rule::parameter | Rule::start_value | Rule::setting | Rule::row => "a name",
        Rule::string => "text in double quotes",
        Rule::character => "one character in single quotes",
        Rule::game_ref => "a game's name or a path in double quotes",
        Rule::move_ | Rule::queued | Rule::forfeit => "an action",
        Rule::bound => "`min` or `max`",
        Rule::removed => "the kind of rule to remove",
        Rule::close_paren => "`)`",
        Rule::close_square => "`]`",
        Rule::open_brace => "`{`",
        Rule::close_brace => "`}`",
        Rule::comma => "`,`",
        Rule::colon => "`:`",
        Rule::before => "`>`",
        Rule::equals | Rule::assign => "`=`",
        Rule::end_of_line | Rule::EOI => "the end of the line",
        _ => return keyword(rule).map(|keyword| format!("`{keyword}`")),
    };
    Some(phrase.to_owned())
}
