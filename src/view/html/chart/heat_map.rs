//! A table of numbers, each on a tint. Colour only repeats what the number says.

use crate::view::html::escaped;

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

/// The colour at each end of the scale, and what it means. With two colours the middle is neutral.
pub(crate) struct Legend {
    pub low: (Option<&'static str>, String),
    pub high: (&'static str, String),
}

impl HeatMap<'_> {
    pub fn markup(&self) -> String {
        let mut markup = String::from("<div class=\"map\">");
        for (side, title) in [("across", self.column_title), ("down", self.row_title)] {
            if !title.is_empty() {
                markup += &format!("<span class=\"{side}\">{}</span>", escaped(title));
            }
        }
        let columns = self.columns.len();
        markup += &format!("<div class=\"scroller\" tabindex=\"0\" style=\"--columns: {columns}\">\n");
        markup += "<table class=\"heat\"><tr><td class=\"corner\"></td>";
        markup.extend(self.columns.iter().map(|name| format!("<th scope=\"col\">{}</th>", escaped(name))));
        for (name, tiles) in &self.rows {
            markup += &format!("</tr>\n<tr><th scope=\"row\">{}</th>", escaped(name));
            markup.extend(tiles.iter().map(Tile::markup));
        }
        markup += "</tr>\n</table></div></div>\n";
        markup.extend(self.legend.as_ref().map(Legend::markup));
        markup
    }
}

impl Tile {
    fn markup(&self) -> String {
        let mut attributes = String::new();
        if let Some((colour, strength)) = self.tint {
            attributes += &format!(r#" style="--colour: var(--{colour}); --strength: {strength:.2}""#);
        }
        if !self.tooltip.is_empty() {
            attributes += &format!(r#" title="{}""#, escaped(&self.tooltip));
        }
        if self.is_marked {
            attributes += r#" class="marked""#;
        }
        format!("<td{attributes}>{}</td>", escaped(&self.text))
    }
}

impl Legend {
    fn markup(&self) -> String {
        let swatch = |colour: &str, quarters: u8| {
            format!(r#"<i style="--colour: var(--{colour}); --strength: {}"></i>"#, f64::from(quarters) / 4.0)
        };
        let below = self
            .low
            .0
            .into_iter()
            .flat_map(|colour| (1..=4).rev().map(move |quarters| swatch(colour, quarters)));
        let swatches: String = below.chain((0..=4).map(|quarters| swatch(self.high.0, quarters))).collect();
        let (low, high) = (escaped(&self.low.1), escaped(&self.high.1));
        format!("<div class=\"legend\"><div>{swatches}</div><span>{low}</span><span>{high}</span></div>\n")
    }
}
