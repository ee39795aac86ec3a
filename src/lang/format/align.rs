//! Lines up the fields of members, the moves of a script, and the comments that follow code.

use console::measure_text_width;

use super::lines::{Cell, Line};
use super::pieces::Piece;
use crate::lang::syntax::Role;

/// A file's comments share the first of these columns that leaves room for their code.
const COMMENT_COLUMNS: [usize; 5] = [24, 28, 32, 36, 40];
const MIN_COMMENT_GAP: usize = 2;

pub(super) fn members(lines: &mut [Line]) {
    lines.chunk_by_mut(|line, next| line.indent == next.indent).for_each(line_up_cells);
}

/// Every queue begins in one column. Its later moves stay in columns where the author has lined them up.
pub(super) fn queues(lines: &mut [Line], pieces: &[Piece]) {
    let is_queue = |line: &Line| line.cells.len() > 1;
    let names =
        lines.iter().filter(|line| is_queue(line)).map(|line| measure_text_width(&line.cells[0].text));
    // A recording also leaves room for a player who never acts.
    let seats = pieces.iter().filter(|piece| piece.role == Some(Role::Seat));
    let widest = names.chain(seats.map(|seat| measure_text_width(seat.text) + 1)).max().unwrap_or(0);
    for run in
        lines.chunk_by_mut(|line, next| is_queue(line) && is_queue(next)).filter(|run| is_queue(&run[0]))
    {
        if is_lined_up(run) {
            line_up_cells(run);
        }
        run.iter_mut().for_each(|line| pad(&mut line.cells[0], widest));
    }
}

fn is_lined_up(run: &[Line]) -> bool {
    let Some(longest) = run.iter().max_by_key(|line| line.cells.len()) else { return false };
    run.iter()
        .all(|line| line.cells.iter().zip(&longest.cells).all(|(cell, other)| cell.column == other.column))
}

fn line_up_cells(lines: &mut [Line]) {
    let mut widths = Vec::new();
    for line in lines.iter_mut() {
        widths.resize(widths.len().max(line.cells.len()), 0);
        for (cell, width) in all_but_last(line).zip(&mut widths) {
            *width = measure_text_width(&cell.text).max(*width);
        }
    }
    for line in lines {
        all_but_last(line).zip(&widths).for_each(|(cell, &width)| pad(cell, width));
    }
}

fn all_but_last<'a>(line: &'a mut Line) -> impl Iterator<Item = &'a mut Cell> {
    let count = line.cells.len().saturating_sub(1);
    line.cells.iter_mut().take(count)
}

fn pad(cell: &mut Cell, width: usize) {
    cell.text += &" ".repeat(width.saturating_sub(measure_text_width(&cell.text)));
}

pub(super) fn comments(lines: &mut [Line]) {
    let least_column = |line: &Line| {
        (line.comment.is_some() && !line.cells.is_empty()).then(|| line.width() + MIN_COMMENT_GAP)
    };
    let fitting = |least: usize| COMMENT_COLUMNS.into_iter().find(|&column| column >= least);
    let shared = lines.iter().filter_map(least_column).filter_map(fitting).max().unwrap_or(0);
    // The comments after longer lines are lined up only with their neighbours.
    let is_long = |line: &Line| least_column(line).is_some_and(|least| least > shared);
    for run in lines.chunk_by_mut(|line, next| is_long(line) && is_long(next)) {
        let Some(least) = run.iter().filter_map(least_column).max() else { continue };
        run.iter_mut().for_each(|line| line.comment_gap = least.max(shared) - line.width());
    }
    keep_continued_comments_together(lines);
}

/// A comment that the author began right under the comment after some code moves with it.
fn keep_continued_comments_together(lines: &mut [Line]) {
    let mut above = None;
    for line in lines {
        above = match (line.comment, above) {
            (Some(comment), _) if !line.cells.is_empty() => {
                Some((comment.column, line.width() + line.comment_gap))
            }
            (Some(comment), Some((written, column))) if comment.column == written => {
                line.indent = column;
                above
            }
            _ => None,
        };
    }
}
