use super::picture_row::Row;
use super::{Cell, Geometry, MAX_CELLS, Offset};
use crate::base::diagnostic::wording::{counted, thousands};
use crate::base::diagnostic::{Code, Diagnostic, Span};

/// Rows of characters, all of one width, that draw a board or a pattern.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    /// A row of a map file may be shorter than `width`; its missing cells are blanks.
    rows: Vec<Row>,
    width: usize,
}

impl Picture {
    /// Makes a picture of at least one row. It is an error if the rows differ in width.
    pub fn new(rows: Vec<Span>) -> Result<Picture, Diagnostic> {
        let width_of = |row: &Span| row.text().chars().count();
        let mut by_width: Vec<&Span> = rows.iter().collect();
        by_width.sort_by_cached_key(|row| width_of(row));
        let typical = by_width[by_width.len() / 2];
        let width = width_of(typical);
        if let Some(odd) = rows.iter().find(|row| width_of(row) != width) {
            return Err(Diagnostic::new(Code::BadPicture, "the rows of this picture differ in length")
                .label(odd, counted(width_of(odd), "cell"))
                .label(typical, counted(width, "cell"))
                .with_help("give every row the same number of characters"));
        }
        Picture::padded(rows, width)
    }

    pub fn padded(rows: Vec<Span>, width: usize) -> Result<Picture, Diagnostic> {
        Picture::of_rows(rows.into_iter().map(Row::plain).collect(), width)
    }

    pub(super) fn of_rows(rows: Vec<Row>, width: usize) -> Result<Picture, Diagnostic> {
        if width == 0 {
            return Err(Diagnostic::new(Code::BadPicture, "this picture has no cells")
                .label(&rows[0].line, "an empty row")
                .with_help("draw one character for each cell"));
        }
        if rows.len().saturating_mul(width) > MAX_CELLS {
            return Err(Picture::too_large(rows.len() as u64, width as u64, &rows[0].line));
        }
        Ok(Picture { rows, width })
    }

    pub fn too_large(rows: u64, cols: u64, span: &Span) -> Diagnostic {
        let limit = thousands(MAX_CELLS as u64);
        Diagnostic::new(
            Code::LimitBoard,
            format!("{rows} by {cols} is more than the board limit of {limit} cells"),
        )
        .label(span, "too large")
        .with_help("use fewer rows or columns; 256 by 256 is the largest square")
    }

    pub fn geometry(&self) -> Geometry {
        Geometry { rows: self.rows.len(), cols: self.width, ..Geometry::default() }
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Every character, row by row.
    pub fn characters(&self) -> impl Iterator<Item = char> + '_ {
        self.rows.iter().flat_map(|row| row.characters().chain(std::iter::repeat(' ')).take(self.width))
    }

    /// The rows, each padded with blanks to the picture's width.
    pub fn lines(&self) -> Vec<String> {
        let characters: Vec<char> = self.characters().collect();
        characters.chunks(self.width).map(String::from_iter).collect()
    }

    /// The cells drawn with any of `characters`.
    pub fn cells_drawn_with(&self, characters: &[char]) -> Vec<Cell> {
        let drawn = self.characters().enumerate().filter(|(_, character)| characters.contains(character));
        drawn.filter_map(|(index, _)| self.geometry().cell(index)).collect()
    }

    /// The first character that is not in `legend`, and where it stands. A blank that only fills a row comes last.
    pub fn first_unknown_character(&self, legend: &[char]) -> Option<(char, Span)> {
        let written = self.rows.iter().find_map(|row| {
            let mut characters = row.characters().take(self.width).enumerate();
            let (col, character) = characters.find(|(_, character)| !legend.contains(character))?;
            Some((character, row.span_of(col)))
        });
        written.or_else(|| {
            let short = self.rows.iter().find(|row| row.width() < self.width)?;
            (!legend.contains(&' ')).then(|| (' ', short.line.clone()))
        })
    }

    /// Reads the picture as a pattern: the offset of each `#` from the centre.
    pub fn pattern(&self) -> Result<Vec<Offset>, Diagnostic> {
        if let Some((character, span)) = self.first_unknown_character(&['#', '.']) {
            return Err(Diagnostic::new(Code::BadPicture, format!("a pattern cannot hold {character:?}"))
                .label(&span, "neither `#` nor `.`")
                .with_help("draw `#` for a cell in the pattern, and `.` for one outside it"));
        }
        let (rows, cols) = (self.rows.len() as i64, self.width as i64);
        if rows % 2 == 0 || cols % 2 == 0 {
            return Err(Diagnostic::new(
                Code::BadPicture,
                format!("a pattern of {rows} by {cols} has no centre"),
            )
            .label(&self.rows[0].line.to(&self.rows[self.rows.len() - 1].line), "an even side")
            .with_help("pad it with `.` until both sides are odd"));
        }
        let from_centre = |cell: Cell| Offset::new(cell.row as i64 - rows / 2, cell.col as i64 - cols / 2);
        Ok(self.cells_drawn_with(&['#']).into_iter().map(from_centre).collect())
    }
}
