//! Warnings about a map that loads, but may not be the board that was meant.

use super::separator::SEPARATORS;
use crate::base::diagnostic::wording::counted;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::grid::Picture;
use crate::base::grid::picture_row::Row;

pub(crate) fn doubt_about(picture: &Picture) -> Option<Diagnostic> {
    separators_as_cells(picture).or_else(|| odd_row(picture)).or_else(|| stray_blanks(picture))
}

/// Every second column may be there to set the cells apart, though the game draws with its character.
fn separators_as_cells(picture: &Picture) -> Option<Diagnostic> {
    let rows: Vec<&Row> = picture.rows().iter().filter(|row| !row.is_blank()).collect();
    let indent =
        rows.iter().filter_map(|row| row.characters().position(|character| character != ' ')).min()?;
    let cells =
        |row: &Row| row.characters().take(row.drawn_width()).skip(indent).collect::<Vec<_>>().into_iter();
    let fills_odd_columns = |separator: &char| {
        rows.iter().flat_map(|row| cells(row).skip(1).step_by(2)).all(|character| character == *separator)
    };
    let separator = SEPARATORS.into_iter().find(fills_odd_columns)?;
    // A few pieces on an open floor may stand in even columns by chance.
    let is_dense = |row: &&&Row| cells(row).filter(|&character| character != separator).count() >= 3;
    let example = rows.iter().find(is_dense).filter(|_| rows.len() > 1)?;
    let (height, cols) = (picture.geometry().rows, picture.geometry().cols);
    let meant = rows.iter().map(|row| cells(row).count().div_ceil(2)).max()?;
    let name = if separator == ' ' { "a blank".to_owned() } else { format!("{separator:?}") };
    let message = format!("this map is read as {height} by {cols}, because the game draws cells with {name}");
    Some(
        Diagnostic::new(Code::DoubtfulMap, message)
            .label(&example.span_of(indent + 1), "every second column is like this, and counts as cells")
            .with_help(format!(
                "for a board of {}, write the cells with nothing between them",
                counted(meant, "column")
            )),
    )
}

/// One row that differs in length from the rest is probably a slip, in a map that has no other blanks.
fn odd_row(picture: &Picture) -> Option<Diagnostic> {
    let cols = picture.geometry().cols;
    let has_blanks = |row: &Row| row.characters().take(cols).any(|character| character == ' ');
    if picture.rows().iter().any(has_blanks) {
        return None;
    }
    let (short, full): (Vec<&Row>, Vec<&Row>) = picture.rows().iter().partition(|row| row.width() < cols);
    let (odd, usual) = match (&short[..], &full[..]) {
        ([odd], [usual, ..]) => (odd, usual),
        ([usual, ..], [odd]) if short.iter().all(|row| row.width() == usual.width()) => (odd, usual),
        _ => return None,
    };
    let length = |row: &Row| counted(row.width().min(cols), "cell");
    Some(
        Diagnostic::new(Code::DoubtfulMap, "one row of this map differs in length, so blanks fill the gap")
            .label(&odd.line, length(odd))
            .label(&usual.line, length(usual))
            .with_help("give every row the same number of cells"),
    )
}

/// Blanks after every row of a map that is whole without them are probably stray white space.
fn stray_blanks(picture: &Picture) -> Option<Diagnostic> {
    let (rows, cols) = (picture.rows(), picture.geometry().cols);
    let drawn = rows[0].drawn_width();
    let is_stray = rows.len() > 1
        && drawn < cols
        && rows.iter().all(|row| row.drawn_width() == drawn && row.width() >= cols);
    is_stray.then(|| {
        let message =
            format!("every row of this map ends in a blank, which makes {}", counted(cols, "column"));
        Diagnostic::new(Code::DoubtfulMap, message)
            .label(&rows[0].span_of(drawn), "a cell, because the game draws with a blank")
            .with_help(format!("for a board of {}, remove these blanks", counted(drawn, "column")))
    })
}
