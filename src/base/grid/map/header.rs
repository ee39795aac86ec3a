//! The header of Moving AI's path-finding maps: `type`, `height` and `width`, and then `map`.

use super::rectangle;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::grid::Picture;
use crate::base::grid::picture_row::Row;

/// Gives `None` if the lines do not begin with such a header.
pub(super) fn read(lines: &[Span], legend: &[char]) -> Option<Result<Picture, Diagnostic>> {
    let end = lines.iter().take(4).position(|line| line.text().trim() == "map")?;
    let (mut height, mut width) = (None, None);
    for line in &lines[..end] {
        match line.text().trim().split_once(char::is_whitespace)? {
            ("type", _) => {}
            ("height", number) => height = number.trim().parse().ok(),
            ("width", number) => width = number.trim().parse().ok(),
            _ => return None,
        }
    }
    let sizes = (height?, width?);
    let rows: Vec<Row> = lines[end + 1..].iter().cloned().map(Row::plain).collect();
    Some(rectangle::with_sizes(&lines[0].to(&lines[end - 1]), &[sizes], &rows, legend))
}
