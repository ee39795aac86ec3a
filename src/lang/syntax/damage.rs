use super::keyword::is_keyword;
use super::lexer::{CodeTokens, Lexer, TokenKind, is_word_character};
use crate::base::diagnostic::Span;

/// With more lost statements than this, any name counts as declared, since searching them would be slow.
const MAX_SEARCHED: usize = 200;

/// What was lost to syntax errors, so that later phases do not report it as missing.
#[derive(Default)]
pub(crate) struct Damage {
    /// The letters and digits of each lost statement's first line, up to its value.
    openings: Vec<String>,
    /// The name that each lost statement seems to declare, as a candidate for "did you mean".
    names: Vec<String>,
    lost_code: Vec<LostCode>,
}

/// A statement, or a whole item, that has no syntax tree.
pub(crate) struct LostCode {
    pub span: Span,
    /// Where the item that it belongs to begins.
    pub item_start: usize,
}

impl Damage {
    pub fn is_none(&self) -> bool {
        self.openings.is_empty()
    }

    /// Whether a lost statement may have declared `name`, even with a stray character inside it.
    pub fn may_declare(&self, name: &str) -> bool {
        self.openings.len() > MAX_SEARCHED || self.openings.iter().any(|opening| opening.contains(name))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub fn lost_code(&self) -> impl Iterator<Item = &LostCode> {
        self.lost_code.iter()
    }

    pub fn extend(&mut self, other: Damage) {
        self.names.extend(other.names);
        self.openings.extend(other.openings);
        self.lost_code.extend(other.lost_code);
    }

    /// Records an error that may have changed what the file declares, though no code was dropped for it.
    pub(super) fn record_error(&mut self) {
        self.record_opening("");
    }

    pub(super) fn record_loss(&mut self, span: Span, item_start: usize, is_item: bool) {
        let first = CodeTokens::new(span.text(), 0).without_newlines().next();
        let declaring = first.filter(|first| is_item || !matches!(first.text, "expect" | "given" | "when"));
        self.record_opening(declaring.map_or("", |first| &span.text()[first.start..]));
        if is_item {
            // Other languages declare several names on one line, or list them on the lines below.
            let later = span.text().split([',', ';', '\n']).skip(1).take(MAX_SEARCHED);
            self.openings.extend(later.filter(|_| !span.text().contains('{')).map(declaration).map(letters));
        }
        let lost = LostCode { span, item_start };
        if lost.is_in_a_kind() {
            self.openings.extend(lost.names().map(|member| member.text().to_owned()));
        }
        self.lost_code.push(lost);
    }

    fn record_opening(&mut self, code: &str) {
        let opening = declaration(code.trim_start().lines().next().unwrap_or_default());
        self.openings.push(letters(opening));
        self.names
            .extend(opening.split([' ', '(', ':']).filter(|&word| word != "override").nth(1).map(letters));
    }
}

/// A line without the value that it gives.
fn declaration(line: &str) -> &str {
    line.split_once(" = ").map_or(line, |(declaration, _value)| declaration)
}

fn letters(text: &str) -> String {
    const MAX_LETTERS: usize = 200;
    text.chars().take(MAX_LETTERS).filter(|&letter| is_word_character(letter)).collect()
}

impl LostCode {
    /// A kind declares its members too, so any name in it may be a declaration.
    fn is_in_a_kind(&self) -> bool {
        let mut words = CodeTokens::new(self.span.source().text(), self.item_start).without_newlines();
        words.find(|word| !matches!(word.text, "override" | "extend")).is_some_and(|word| word.text == "kind")
            || self.span.text().split(' ').next().is_some_and(|first| letters(first) == "kind")
    }

    /// The words in it that are not keywords.
    pub fn names(&self) -> impl Iterator<Item = Span> {
        let words = Lexer::new(self.span.text(), 0).filter(|token| token.kind == TokenKind::Word);
        words.filter(|word| !is_keyword(word.text)).map(|word| self.span.part(word.range()))
    }
}
