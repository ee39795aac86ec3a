//! Shares as bars, with a whisker for each interval.

use crate::view::html::escaped;

pub(crate) struct Bar {
    pub name: String,
    pub colour: &'static str,
    /// From 0 to 1.
    pub share: f64,
    pub interval: [f64; 2],
    pub figure: String,
    /// Stands after the figure, more faintly.
    pub note: String,
}

pub(crate) fn bars(bars: &[Bar]) -> String {
    let row = |bar: &Bar| {
        let [length, low, high] = [bar.share, bar.interval[0], bar.interval[1]].map(|share| 100.0 * share);
        format!(
            r#"<span>{name}</span><span class="figure"><b>{figure}</b> <span class="faint">{note}</span></span>
<svg aria-hidden="true" style="--colour: var(--{colour})"><rect class="track" width="100%"/><rect width="{length:.2}%"/>
<line x1="{low:.2}%" x2="{high:.2}%" y1="50%" y2="50%"/><line x1="{low:.2}%" x2="{low:.2}%" y1="20%" y2="80%"/>
<line x1="{high:.2}%" x2="{high:.2}%" y1="20%" y2="80%"/></svg>
"#,
            name = escaped(&bar.name),
            figure = escaped(&bar.figure),
            note = escaped(&bar.note),
            colour = bar.colour,
        )
    };
    format!("<div class=\"bars\">\n{}</div>\n", bars.iter().map(row).collect::<String>())
}
