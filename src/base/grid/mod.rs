//! Cells, offsets, sets of cells, and the boards that hold them.

mod cell;
mod cell_set;
mod geometry;
mod map_text;
mod notation;
mod picture;
mod tiling;

pub use cell::{Cell, Offset};
pub(crate) use cell_set::CellSet;
pub(crate) use geometry::{Geometry, MAX_CELLS};
pub(crate) use map_text::read_map;
pub(crate) use notation::{CellName, Notation};
pub(crate) use picture::Picture;
pub(crate) use tiling::Tiling;
