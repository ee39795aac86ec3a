//! Pieces of a rule file's text, and the comments that belong to them.

use crate::base::diagnostic::Span;
use crate::lang::syntax::CodeTokens;

/// Replacements for parts of the source. Those that differ in their start do not overlap.
#[derive(Clone, Default)]
pub(super) struct Edits(Vec<(Span, String)>);

impl Edits {
    pub fn replace(&mut self, span: &Span, text: String) {
        self.0.push((span.clone(), text));
    }

    /// Inserts `text` at an offset in the source of `near`.
    pub fn insert(&mut self, near: &Span, offset: usize, text: String) {
        self.replace(&near.source().span(offset..offset), text);
    }

    /// The text of `span`, with the edits that lie within it.
    pub fn apply(&self, span: &Span) -> String {
        let mut edits: Vec<_> = self.0.iter().filter(|(place, _)| contains(span, place)).collect();
        edits.sort_by_key(|(place, _)| place.range().start);
        edits.dedup();
        let (source, mut copied) = (span.source().text(), span.range().start);
        let mut text = String::new();
        for (place, replacement) in edits {
            text += &source[copied..place.range().start];
            text += replacement;
            copied = place.range().end;
        }
        text + &source[copied..span.range().end]
    }
}

pub(super) fn contains(outer: &Span, inner: &Span) -> bool {
    let (around, within) = (outer.range(), inner.range());
    outer.source() == inner.source() && around.start <= within.start && within.end <= around.end
}

/// The first `{` in `span`.
pub(super) fn opening_brace(span: &Span) -> Option<Span> {
    CodeTokens::new(span.text(), 0).find(|token| token.text() == "{").map(|brace| span.part(brace.range()))
}

/// `code`, which stands for the item at `span`, with the comments above and after that item.
pub(super) fn with_comments(span: &Span, code: &str) -> String {
    let above: String = comments_above(span).iter().map(|line| format!("{line}\n")).collect();
    format!("{above}{code}{}", comment_after(span))
}

/// The comments between the line on which `span` starts and the code above it, with the blank lines
/// among them.
pub(super) fn comments_above(span: &Span) -> Vec<&str> {
    let mut lines: Vec<&str> = lines_above(span).take_while(|line| !is_code(line)).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines.reverse();
    lines
}

/// The comment that directly follows `span` on its last line, with the space before it. It may be empty.
pub(super) fn comment_after(span: &Span) -> &str {
    let rest = span.source().text()[span.range().end..].lines().next().unwrap_or_default();
    if is_code(rest.trim()) { "" } else { rest.trim_end() }
}

pub(super) fn follows_blank_line(span: &Span) -> bool {
    lines_above(span).next().is_some_and(str::is_empty)
}

pub(super) fn begins_its_line(span: &Span) -> bool {
    span.source().text()[line_start(span)..span.range().start].trim().is_empty()
}

/// The nearest line of code that ends before `span`, or else its own line if `span` does not begin that.
pub(super) fn preceding_code(span: &Span) -> Span {
    let source = span.source();
    let mut line = source.line_of(span.range().start);
    if begins_its_line(span) {
        line = line.saturating_sub(1 + lines_above(span).take_while(|line| !is_code(line)).count());
    }
    source.span(source.line_range(line).unwrap_or_default())
}

/// From the nearest line upwards, without their indentation.
fn lines_above(span: &Span) -> impl Iterator<Item = &str> {
    span.source().text()[..line_start(span)].lines().rev().map(str::trim)
}

fn line_start(span: &Span) -> usize {
    span.source().text()[..span.range().start].rfind('\n').map_or(0, |end| end + 1)
}

fn is_code(trimmed_line: &str) -> bool {
    !trimmed_line.is_empty() && !trimmed_line.starts_with("//")
}
