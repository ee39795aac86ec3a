//! Maps whose cells are set apart, as a spreadsheet saves them and as boards are printed.
//!
//! A separator is never in the legend, so quotes hide none, and a line can simply be split.

use super::{is_blank, is_drawn_with, rectangle};
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::grid::picture_row::Row;
use crate::base::grid::{MAX_CELLS, Picture};

pub(super) const SEPARATORS: [char; 4] = [' ', '\t', ';', ','];

#[derive(Clone, Copy)]
pub(super) struct Separator(pub char);

/// A field's first byte in its line, and its text without padding or quotes.
type Field<'a> = (usize, &'a str);

impl Separator {
    /// The separator that more lines use than any other, and than use none.
    pub fn of(lines: &[Span], legend: &[char]) -> Option<Separator> {
        let is_plain = |line: &&Span| {
            !is_blank(line) && line.text().trim_end().chars().all(|character| legend.contains(&character))
        };
        let uses = |separator: Separator| {
            let is_a_row = |line: &&Span| {
                separator.sets_cells_apart(line.text())
                    && separator.fields(line.text()).any(|(_, field)| field.contains(legend))
            };
            (separator, lines.iter().filter(is_a_row).count())
        };
        let candidates = SEPARATORS.into_iter().filter(|character| !legend.contains(character));
        let (separator, count) = candidates.map(Separator).map(uses).max_by_key(|(_, count)| *count)?;
        (count > lines.iter().filter(is_plain).count()).then_some(separator)
    }

    /// Whether the line has several single characters between separators, and nothing longer.
    pub fn sets_cells_apart(self, line: &str) -> bool {
        let lengths = || self.fields(line).map(|(_, field)| field.trim().chars().count());
        lengths().all(|length| length <= 1) && lengths().sum::<usize>() >= 2
    }

    /// The line without its separators and quotes.
    pub fn strip(self, line: &str) -> String {
        line.replace(['"', self.0], if self.0 == ' ' { " " } else { "" })
    }

    pub fn picture(self, lines: &[Span], legend: &[char]) -> Result<Picture, Diagnostic> {
        let first = lines[0].text();
        let is_a_row = self.sets_cells_apart(first) && is_drawn_with(&self.strip(first), legend);
        if let Some((one, other)) = rectangle::sizes(&first.replace(self.0, " ")).filter(|_| !is_a_row) {
            let rows = self.rows(&lines[1..], legend)?;
            return rectangle::with_sizes(&lines[0], &[(one, other), (other, one)], &rows, legend);
        }
        rectangle::without_sizes(&self.rows(lines, legend)?, legend)
    }

    fn rows(self, lines: &[Span], legend: &[char]) -> Result<Vec<Row>, Diagnostic> {
        let fields_of = |line| self.fields(Span::text(line)).take(MAX_CELLS + 1).collect();
        let mut table: Vec<Vec<Field>> = lines.iter().map(fields_of).collect();
        drop_margins(&mut table, legend);
        let row = |(line, fields): (&Span, Vec<Field>)| {
            let cells = fields.into_iter().map(|field| self.cell(line, field));
            Ok(Row::separated(line.clone(), cells.collect::<Result<_, _>>()?))
        };
        lines.iter().zip(table).map(row).collect()
    }

    fn cell(self, line: &Span, (at, field): Field) -> Result<(usize, char), Diagnostic> {
        let mut characters = field.chars();
        let character = characters.next().unwrap_or(' ');
        if characters.next().is_none() {
            return Ok((at, character));
        }
        Err(Diagnostic::new(Code::BadMap, format!("a cell is one character, but this is {}", quoted(field)))
            .label(&line.part(at..at + field.len()), "not one character")
            .with_help(format!("this map's cells are set apart by {:?}; put one between every two", self.0)))
    }

    fn fields(self, line: &str) -> impl Iterator<Item = Field<'_>> {
        let is_spaced = self.0 == ' ';
        let fields = line.split(move |character: char| match is_spaced {
            true => character.is_whitespace(),
            false => character == self.0,
        });
        fields.filter(move |field| !(is_spaced && field.is_empty())).map(move |field| {
            let trimmed = field.trim();
            let text = match trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
                Some(inner) => inner,
                // A typed blank is a cell, even at the edge of the map.
                None if trimmed.is_empty() => field.strip_prefix(' ').map_or(trimmed, |_| &field[..1]),
                None => trimmed,
            };
            (text.as_ptr().addr() - line.as_ptr().addr(), text)
        })
    }
}

/// Drops the empty fields around a map, unless it draws blank cells with empty fields.
fn drop_margins(table: &mut [Vec<Field>], legend: &[char]) {
    let is_used = |(_, field): &Field| !field.is_empty();
    let left = table.iter().filter_map(|fields| fields.iter().position(is_used)).min().unwrap_or(0);
    let right = table.iter().filter_map(|fields| fields.iter().rposition(is_used)).max().unwrap_or(0);
    let is_drawn = |fields: &Vec<Field>| fields.iter().any(is_used);
    let top = table.iter().position(is_drawn).unwrap_or(0);
    let bottom = table.iter().rposition(is_drawn).unwrap_or(0);
    let rows = table.iter().take(bottom + 1).skip(top);
    let mut inside = rows.flat_map(|fields| fields.iter().take(right + 1).skip(left));
    if legend.contains(&' ') && !inside.all(is_used) {
        return;
    }
    for fields in table {
        fields.truncate(if is_drawn(fields) { right + 1 } else { 0 });
        fields.drain(..left.min(fields.len()));
    }
}
