//! The few lines that a diagnostic shows, clipped and made safe for a terminal.
//!
//! miette draws whole lines of one file, raw, and panics far along a long one.
//! It is therefore given these excerpts instead of the sources.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::wording::printable;
use super::{Label, Source, Span};

/// A longer line is cut to this many bytes around its label.
const MAX_LINE_BYTES: usize = 120;

#[derive(Debug, Default)]
pub(super) struct Excerpts {
    /// The text of every passage, end to end.
    text: String,
    passages: Vec<Passage>,
    pub labels: Vec<LabeledSpan>,
    /// The line and column of each label in its own file, counted from 0.
    places: Vec<(usize, usize)>,
}

/// Neighbouring lines of one file.
#[derive(Debug)]
struct Passage {
    file: String,
    first_line: usize,
    range: Range<usize>,
}

/// A label, narrowed to one line.
struct Mark<'a> {
    span: Span,
    line: usize,
    text: &'a str,
    is_primary: bool,
}

impl Excerpts {
    pub fn new(labels: &[Label]) -> Excerpts {
        let mut marks: Vec<Mark> =
            labels.iter().enumerate().map(|(index, label)| mark(label, index == 0)).collect();
        let file_order = |span: &Span| labels.iter().position(|label| label.span.source() == span.source());
        marks.sort_by_key(|mark| (file_order(&mark.span), mark.span.range().start));
        let mut excerpts = Excerpts::default();
        for neighbours in marks.chunk_by(are_neighbours) {
            excerpts.add_passage(neighbours);
        }
        excerpts
    }

    fn add_passage(&mut self, marks: &[Mark]) {
        let (first, last) = (&marks[0], &marks[marks.len() - 1]);
        let source = first.span.source();
        let has_text = |line: usize| source.line_range(line).is_some_and(|range| !range.is_empty());
        let first_line = first.line.checked_sub(1).filter(|&above| has_text(above)).unwrap_or(first.line);
        let start = self.text.len();
        for line in first_line..=last.line {
            let on_line: Vec<&Mark> = marks.iter().filter(|mark| mark.line == line).collect();
            self.add_line(source, line, &on_line);
        }
        self.passages.push(Passage {
            file: printable(source.name()),
            first_line: source.lines_skipped() + first_line,
            range: start..self.text.len(),
        });
    }

    fn add_line(&mut self, source: &Source, line: usize, marks: &[&Mark]) {
        let text = source.text();
        let whole = source.line_range(line).unwrap_or_default();
        let shown = window(text, &whole, marks.first().map(|mark| mark.span.range().start));
        if shown.start > whole.start {
            self.text.push('…');
        }
        let start = self.text.len();
        let position = |offset: usize| start + printable(&text[shown.start..offset.min(shown.end)]).len();
        for mark in marks {
            let range = position(mark.span.range().start)..position(mark.span.range().end);
            let caption = Some(printable(mark.text)).filter(|caption| !caption.is_empty());
            self.labels.push(match mark.is_primary {
                true => LabeledSpan::new_primary_with_span(caption, range),
                false => LabeledSpan::new_with_span(caption, range),
            });
            let location = mark.span.location();
            self.places.push((location.line - 1, location.column - 1));
        }
        self.text.push_str(&printable(&text[shown.clone()]));
        if shown.end < whole.end {
            self.text.push('…');
        }
        self.text.push('\n');
    }
}

fn mark(label: &Label, is_primary: bool) -> Mark<'_> {
    let source = label.span.source();
    let range = label.span.range();
    let line = source.line_of(range.start);
    let line_end = source.line_range(line).unwrap_or_default().end;
    let span = source.span(range.start..range.end.min(line_end));
    Mark { span, line, text: &label.text, is_primary }
}

fn are_neighbours(above: &Mark, below: &Mark) -> bool {
    if above.span.source() != below.span.source() {
        return false;
    }
    if above.line == below.line {
        let length = above.span.source().line_range(above.line).unwrap_or_default().len();
        let apart = below.span.range().start - above.span.range().start;
        return length <= MAX_LINE_BYTES || apart < MAX_LINE_BYTES / 6;
    }
    below.line - above.line <= 3
}

fn window(text: &str, line: &Range<usize>, focus: Option<usize>) -> Range<usize> {
    if line.len() <= MAX_LINE_BYTES {
        return line.clone();
    }
    let start = focus.unwrap_or(line.start).saturating_sub(MAX_LINE_BYTES / 3).max(line.start);
    let end = line.end.min(start + MAX_LINE_BYTES * 2 / 3);
    text.floor_char_boundary(start)..text.floor_char_boundary(end)
}

impl SourceCode for Excerpts {
    /// Gives the passage around `span`. miette asks with no lines of context when it wants the place
    /// for the `file:line:column` heading, so that request gets the label's true line and column.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds_span = |passage: &&Passage| {
            passage.range.start <= span.offset() && span.offset() + span.len() < passage.range.end
        };
        let passage = self.passages.iter().find(holds_span).ok_or(MietteError::OutOfBounds)?;
        let label = self.labels.iter().position(|label| label.offset() == span.offset());
        let (line, column) = match label {
            Some(index) if lines_before == 0 => self.places[index],
            _ => (passage.first_line, 0),
        };
        let data = &self.text.as_bytes()[passage.range.clone()];
        let range = passage.range.clone().into();
        Ok(Box::new(MietteSpanContents::new_named(passage.file.clone(), data, range, line, column, 1)))
    }
}
