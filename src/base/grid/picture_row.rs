use crate::base::diagnostic::Span;

/// One row of a picture, and where each of its cells is written.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: Span,
    /// Each cell's byte in the line, and its character. `None` if every character of the line is a cell.
    separated: Option<Vec<(usize, char)>>,
}

impl Row {
    pub fn plain(line: Span) -> Row {
        Row { line, separated: None }
    }

    pub fn separated(line: Span, cells: Vec<(usize, char)>) -> Row {
        Row { line, separated: Some(cells) }
    }

    fn cells(&self) -> impl Iterator<Item = (usize, char)> + '_ {
        let plain = if self.separated.is_none() { self.line.text() } else { "" };
        plain.char_indices().chain(self.separated.iter().flatten().copied())
    }

    /// A no-break space counts as a blank.
    pub fn characters(&self) -> impl Iterator<Item = char> + '_ {
        self.cells().map(|(_, character)| if character == '\u{a0}' { ' ' } else { character })
    }

    pub fn width(&self) -> usize {
        self.cells().count()
    }

    /// The width without the white space at the row's end.
    pub fn drawn_width(&self) -> usize {
        let drawn = self.characters().zip(1..).filter(|(character, _)| !character.is_whitespace());
        drawn.last().map_or(0, |(_, width)| width)
    }

    pub fn is_blank(&self) -> bool {
        self.characters().all(char::is_whitespace)
    }

    /// Where a cell is written. For one that is not written, this is the whole line.
    pub fn span_of(&self, col: usize) -> Span {
        let written = |(at, _): (usize, char)| {
            let character = self.line.text()[at..].chars().next()?;
            Some(self.line.part(at..at + character.len_utf8()))
        };
        self.cells().nth(col).and_then(written).unwrap_or_else(|| self.line.clone())
    }
}
