//! Patterns as data, so that a row can be given one without compiling again.
//!
//! A stored pattern is one word, its handle, which points into the table's data:
//!
//! ```text
//! bitmap … | length | rows, cols | rows, cols | …
//!            ^ handle
//! ```
//!
//! The bitmap has a bit for each offset between two cells of the board, which makes
//! `a in b + pattern` one look-up.

use crate::base::grid::{Geometry, Offset};

pub(super) fn write(data: &mut Vec<i64>, offsets: &[Offset], geometry: Geometry) -> i64 {
    let bitmap = data.len();
    data.resize(bitmap + bitmap_words(geometry), 0);
    for &offset in offsets {
        geometry.unwrapped(offset).for_each(|way| {
            let bit = (centre(geometry) + key(geometry, way.rows, way.cols)) as usize;
            data[bitmap + bit / 64] |= 1 << (bit % 64);
        });
    }
    let handle = data.len();
    data.push(offsets.len() as i64);
    offsets.iter().for_each(|offset| data.extend([offset.rows, offset.cols]));
    handle as i64
}

pub(crate) fn read(data: &[i64], handle: i64) -> Vec<Offset> {
    let (length, pairs) = (data[handle as usize] as usize, &data[handle as usize + 1..]);
    pairs.chunks_exact(2).take(length).map(|pair| Offset::new(pair[0], pair[1])).collect()
}

pub(super) fn bitmap_words(geometry: Geometry) -> usize {
    ((2 * geometry.rows).saturating_sub(1) * (2 * geometry.cols).saturating_sub(1)).div_ceil(64)
}

/// The bit for the way from cell `a` to cell `b` is `centre + key(b) - key(a)`.
pub(super) fn key(geometry: Geometry, row: i64, col: i64) -> i64 {
    row * (2 * geometry.cols as i64 - 1) + col
}

pub(super) fn centre(geometry: Geometry) -> i64 {
    key(geometry, geometry.rows as i64 - 1, geometry.cols as i64 - 1)
}
