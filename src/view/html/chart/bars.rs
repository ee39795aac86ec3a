//! Shares as bars, with a whisker for each confidence interval.

use maud::{Markup, Render, html};

use super::{colour_property, percentage};

pub(crate) struct Bar {
    pub name: String,
    pub colour: &'static str,
    /// The bar's length, from 0 to 1.
    pub share: f64,
    pub interval: Option<[f64; 2]>,
    /// The share, as text.
    pub figure: String,
    /// Fainter text that follows the figure.
    pub note: String,
}

pub(crate) fn bars(bars: &[Bar]) -> Markup {
    html! {
        div .bars { @for bar in bars { (bar) } }
    }
}

impl Render for Bar {
    fn render(&self) -> Markup {
        html! {
            span { (self.name) }
            span .figure { b { (self.figure) } " " span .faint { (self.note) } }
            svg aria-hidden="true" style=(colour_property(self.colour)) {
                rect .track width="100%" {}
                rect width=(percentage(100.0 * self.share)) {}
                @if let Some(interval) = self.interval {
                    @let [low, high] = interval.map(|share| percentage(100.0 * share));
                    line x1=(low) x2=(high) y1="50%" y2="50%" {}
                    line x1=(low) x2=(low) y1="20%" y2="80%" {}
                    line x1=(high) x2=(high) y1="20%" y2="80%" {}
                }
            }
        }
    }
}
