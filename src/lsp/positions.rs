//! Converts between byte offsets and the protocol's positions, which count UTF-16 units.

use std::ops;

use gen_lsp_types::{Position, Range, TextEdit};

use crate::base::diagnostic::{Edit, Source};

/// The lines of a source's original text. A line ends with LF, CRLF or CR.
pub(super) struct Lines {
    source: Source,
    starts: Vec<usize>,
}

impl Lines {
    pub fn new(source: &Source) -> Lines {
        let text = source.original_text();
        let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        Lines {
            source: source.clone(),
            starts: std::iter::once(0).chain(ends.map(|(at, _)| at + 1)).collect(),
        }
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let before = &self.source.original_text()[self.starts[line]..offset];
        Position { line: line as u32, character: before.encode_utf16().count() as u32 }
    }

    pub fn range(&self, bytes: ops::Range<usize>) -> Range {
        Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    /// A position past the end of its line means that end, and one inside a character means the character's start.
    pub fn offset(&self, position: Position) -> usize {
        let text = self.source.original_text();
        let Some(&start) = self.starts.get(position.line as usize) else { return text.len() };
        let mut units = 0;
        let is_reached = |character: char| {
            units += character.len_utf16();
            units > position.character as usize || matches!(character, '\n' | '\r')
        };
        text[start..].find(is_reached).map_or(text.len(), |at| start + at)
    }

    pub fn bytes(&self, range: Range) -> ops::Range<usize> {
        let start = self.offset(range.start);
        start..self.offset(range.end).max(start)
    }

    pub fn text_edits(&self, edits: &[Edit]) -> Vec<TextEdit> {
        edits
            .iter()
            .map(|(bytes, text)| TextEdit { range: self.range(bytes.clone()), new_text: text.clone() })
            .collect()
    }
}
