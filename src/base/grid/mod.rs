//! Cells, offsets, sets of cells, and the boards that hold them.

mod cell;
mod cell_set;
mod geometry;
mod map;
mod notation;
mod picture;
mod picture_row;
mod tiling;

pub use cell::{Cell, Offset};
pub(crate) use cell_set::CellSet;
pub(crate) use geometry::{Geometry, MAX_CELLS};
pub(crate) use map::{MapFile, doubt_about};
pub(crate) use notation::{CellName, Notation};
pub(crate) use picture::Picture;
pub(crate) use tiling::Tiling;
