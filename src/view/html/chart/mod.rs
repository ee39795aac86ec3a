//! Charts that need no script. They stretch to any width, while their text keeps its size.
//!
//! A colour is given as the name of a variable in `page.css`, such as `red`.

mod bars;
mod curves;
mod heat_map;
mod scale;

pub(crate) use bars::{Bar, bars};
pub(crate) use curves::{Curves, Sample, Series};
pub(crate) use heat_map::{HeatMap, Legend, Tile};

pub(crate) const STYLE: &str = include_str!("chart.css");

/// The CSS declaration from which `chart.css` takes an element's colour.
fn colour_property(colour: &str) -> String {
    format!("--colour: var(--{colour})")
}

/// An SVG length, in percent of the chart's width or height.
fn percentage(percent: f64) -> String {
    format!("{percent:.2}%")
}
