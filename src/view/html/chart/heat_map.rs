//! A table of numbers on tinted backgrounds. It can be read without colour, as each tile shows its number.

use maud::{Markup, Render, html};

use super::colour_property;

#[derive(Default)]
pub(crate) struct HeatMap<'a> {
    pub row_title: &'a str,
    pub column_title: &'a str,
    pub columns: Vec<String>,
    pub rows: Vec<(String, Vec<Tile>)>,
    pub legend: Option<Legend>,
}

#[derive(Default)]
pub(crate) struct Tile {
    pub text: String,
    pub tooltip: String,
    /// A colour, and its strength from 0 to 1.
    pub tint: Option<(&'static str, f64)>,
    pub is_marked: bool,
}

/// The colour and the label of each end of the scale. If the low end has a colour, the middle has none.
pub(crate) struct Legend {
    pub low: (Option<&'static str>, String),
    pub high: (&'static str, String),
}

impl Render for HeatMap<'_> {
    fn render(&self) -> Markup {
        html! {
            div .map {
                @if !self.column_title.is_empty() {
                    span .across { (self.column_title) }
                }
                @if !self.row_title.is_empty() {
                    span .down { (self.row_title) }
                }
                div .scroller tabindex="0" style={ "--columns: " (self.columns.len()) } {
                    table .heat {
                        tr {
                            td .corner {}
                            @for name in &self.columns { th scope="col" { (name) } }
                        }
                        @for (name, tiles) in &self.rows {
                            tr {
                                th scope="row" { (name) }
                                @for tile in tiles { (tile) }
                            }
                        }
                    }
                }
            }
            @if let Some(legend) = &self.legend { (legend) }
        }
    }
}

impl Render for Tile {
    fn render(&self) -> Markup {
        let style = self.tint.map(|(colour, strength)| tint_style(colour, strength));
        let tooltip = Some(&self.tooltip).filter(|tooltip| !tooltip.is_empty());
        html! {
            td style=[style] title=[tooltip] class=[self.is_marked.then_some("marked")] { (self.text) }
        }
    }
}

impl Render for Legend {
    fn render(&self) -> Markup {
        let (low_colour, low_label) = &self.low;
        let (high_colour, high_label) = &self.high;
        html! {
            div .legend {
                div {
                    @if let Some(low_colour) = low_colour {
                        @for strength in [1.0, 0.75, 0.5, 0.25] {
                            i style=(tint_style(low_colour, strength)) {}
                        }
                    }
                    @for strength in [0.0, 0.25, 0.5, 0.75, 1.0] {
                        i style=(tint_style(high_colour, strength)) {}
                    }
                }
                span { (low_label) }
                span { (high_label) }
            }
        }
    }
}

fn tint_style(colour: &str, strength: f64) -> String {
    format!("{}; --strength: {strength:.2}", colour_property(colour))
}
