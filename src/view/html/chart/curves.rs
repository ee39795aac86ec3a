//! Curves with bands for their intervals. Each has its own dashes and marker, and its name at its end.

use super::scale::Scale;

use crate::view::html::escaped;

const DASHES: [&str; 4] = ["none", "8 4", "2 4", "10 4 2 4"];
const MARKERS: [&str; 5] = [
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.6-3.6h7.2v7.2h-7.2z",
    "M0-5L4.8 3.6H-4.8z",
    "M0-5L5 0L0 5L-5 0z",
    "M0 5L4.8-3.6H-4.8z",
];
/// More markers than this would hide the curve on a phone.
const MOST_MARKERS: usize = 25;
/// The height of a name, in percent of the plot's.
const NAME_HEIGHT: f64 = 6.5;

pub(crate) struct Curves<'a> {
    /// What a reader who cannot see the chart is told.
    pub description: &'a str,
    pub x_title: &'a str,
    pub xs: &'a [f64],
    /// Follows each number of the vertical axis.
    pub unit: &'a str,
    pub series: Vec<Series>,
    /// A place on the horizontal axis to point out, and its label.
    pub pointer: Option<(f64, &'a str)>,
}

pub(crate) struct Series {
    pub name: String,
    pub colour: &'static str,
    /// One for each x. The curve breaks where one is missing.
    pub samples: Vec<Option<Sample>>,
}

pub(crate) struct Sample {
    pub value: f64,
    pub interval: [f64; 2],
    pub tooltip: String,
}

/// In percent of the plot, from its top left.
struct Spot<'a> {
    x: f64,
    y: f64,
    band: [f64; 2],
    tooltip: &'a str,
}

impl Curves<'_> {
    pub fn markup(&self) -> String {
        let samples = self.series.iter().flat_map(|series| series.samples.iter().flatten());
        let greatest = samples.map(|sample| sample.interval[1]).fold(0.0, f64::max);
        let (across, up) = (Scale::around(self.xs), Scale::up_to(greatest));
        let spots: Vec<Vec<Option<Spot>>> =
            self.series.iter().map(|series| self.spots(series, across, up)).collect();
        let mut drawing = self.axes(across, up);
        for (index, height) in name_heights(&spots) {
            drawing += &curve(index, &self.series[index], &spots[index], height);
        }
        format!(
            "<div class=\"curves\"><svg role=\"img\" aria-label=\"{}\">\n{drawing}</svg></div>\n",
            escaped(self.description)
        )
    }

    fn spots<'a>(&self, series: &'a Series, across: Scale, up: Scale) -> Vec<Option<Spot<'a>>> {
        let down = |value: f64| 100.0 - up.place(value);
        let spot = |(&x, sample): (&f64, &'a Option<Sample>)| {
            let Sample { value, interval, tooltip } = sample.as_ref()?;
            Some(Spot { x: across.place(x), y: down(*value), band: interval.map(down), tooltip })
        };
        self.xs.iter().zip(&series.samples).map(spot).collect()
    }

    fn axes(&self, across: Scale, up: Scale) -> String {
        let mut markup = String::new();
        for tick in up.ticks() {
            let (y, unit) = (100.0 - up.place(tick), escaped(self.unit));
            markup += &format!(r#"<line class="rule" x2="100%" y1="{y:.2}%" y2="{y:.2}%"/>"#);
            markup += &format!(r#"<text class="tick y" dx="-9" y="{y:.2}%">{tick}{unit}</text>"#);
        }
        for tick in across.ticks() {
            let x = across.place(tick);
            markup += &format!(r#"<text class="tick" x="{x:.2}%" y="100%" dy="17">{tick}</text>"#);
        }
        markup += &format!(r#"<text x="50%" y="100%" dy="37">{}</text>"#, escaped(self.x_title));
        if let Some((value, label)) = self.pointer {
            let (x, label) = (across.place(value), escaped(label));
            markup += &format!(r#"<line class="pointer" x1="{x:.2}%" x2="{x:.2}%" y2="100%"/>"#);
            markup += &format!(r#"<text class="pointer" x="{x:.2}%" dy="-16">{label}</text>"#);
        }
        markup + "\n"
    }
}

/// Each name is level with its curve's right end, as far as the others leave room.
fn name_heights(spots: &[Vec<Option<Spot>>]) -> Vec<(usize, f64)> {
    let right_end = |(index, spots): (usize, &Vec<Option<Spot>>)| {
        spots.iter().flatten().max_by(|one, other| one.x.total_cmp(&other.x)).map(|spot| (index, spot.y))
    };
    let mut heights: Vec<(usize, f64)> = spots.iter().enumerate().filter_map(right_end).collect();
    heights.sort_by(|one, other| one.1.total_cmp(&other.1));
    let mut highest_free = 0.0;
    for (_, height) in &mut heights {
        *height = height.max(highest_free);
        highest_free = *height + NAME_HEIGHT;
    }
    let mut lowest_free = 100.0;
    for (_, height) in heights.iter_mut().rev() {
        *height = height.min(lowest_free);
        lowest_free = *height - NAME_HEIGHT;
    }
    heights
}

fn curve(index: usize, series: &Series, spots: &[Option<Spot>], name_height: f64) -> String {
    let (dashes, marker) = (DASHES[index % DASHES.len()], MARKERS[index % MARKERS.len()]);
    let (mut lines, mut markers) = (String::new(), String::new());
    for stretch in spots.split(Option::is_none).filter(|stretch| !stretch.is_empty()) {
        let edge = |height: fn(&Spot) -> f64| {
            stretch.iter().flatten().map(move |spot| format!("{:.2},{:.2} ", spot.x, height(spot)))
        };
        let band: String = edge(|spot| spot.band[0]).chain(edge(|spot| spot.band[1]).rev()).collect();
        let line: String = edge(|spot| spot.y).collect();
        lines +=
            &format!(r#"<polygon points="{band}"/><polyline points="{line}" stroke-dasharray="{dashes}"/>"#);
        for Spot { x, y, tooltip, .. } in stretch.iter().flatten().step_by(spots.len().div_ceil(MOST_MARKERS))
        {
            let tooltip = escaped(tooltip);
            markers += &format!(
                r#"<svg x="{x:.2}%" y="{y:.2}%"><path d="{marker}"><title>{tooltip}</title></path></svg>"#
            );
        }
    }
    format!(
        r#"<g class="series" style="--colour: var(--{colour})">
<svg viewBox="0 0 100 100" preserveAspectRatio="none">{lines}</svg>
{markers}
<svg x="100%" y="{name_height:.2}%"><path d="{marker}" transform="translate(17)"/><text class="name" x="26">{name}</text></svg>
</g>
"#,
        colour = series.colour,
        name = escaped(&shortened(&series.name)),
    )
}

/// A long name loses its middle, as names of one kind often differ only at the end.
fn shortened(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    match letters.len() {
        0..=10 => name.to_owned(),
        length => letters[..5].iter().chain(&['…']).chain(&letters[length - 3..]).collect(),
    }
}
