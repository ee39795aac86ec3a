//! Charts that need no script. They stretch to any width, while their lettering keeps its size.
//!
//! Every text that they are given is plain, and is escaped here. A colour is a variable of the style sheets.

mod bars;
mod curves;
mod heat_map;
mod scale;

pub(crate) use bars::{Bar, bars};
pub(crate) use curves::{Curves, Sample, Series};
pub(crate) use heat_map::{HeatMap, Legend, Tile};

pub(crate) const STYLE: &str = include_str!("chart.css");
