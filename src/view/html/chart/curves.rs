//! Curves with bands for their intervals. Each has its own dashes and marker, and its name at its end.

use console::{measure_text_width, truncate_str};
use maud::{Markup, Render, html};

use super::scale::Scale;
use super::{colour_property, percentage};

const DASHES: [&str; 4] = ["none", "8 4", "2 4", "10 4 2 4"];
const MARKERS: [&str; 5] = [
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.6-3.6h7.2v7.2h-7.2z",
    "M0-5L4.8 3.6H-4.8z",
    "M0-5L5 0L0 5L-5 0z",
    "M0 5L4.8-3.6H-4.8z",
];
/// More markers than this would hide the curve on a phone.
const MAX_MARKERS: usize = 25;
/// The height of a name, in percent of the plot's.
const NAME_HEIGHT: f64 = 6.5;

pub(crate) struct Curves<'a> {
    /// The text that a screen reader gives for the chart.
    pub description: &'a str,
    pub x_title: &'a str,
    pub xs: &'a [f64],
    /// The suffix of each number on the vertical axis, such as `%`.
    pub unit: &'a str,
    pub series: Vec<Series>,
    /// The vertical axis reaches at least this far. Charts that stand side by side share it.
    pub greatest: f64,
    /// A place on the horizontal axis to point out, and its label.
    pub pointer: Option<(f64, &'a str)>,
}

pub(crate) struct Series {
    pub name: String,
    pub colour: &'static str,
    /// A sample for each of [`Curves::xs`]. The curve has a gap where a sample is missing.
    pub samples: Vec<Option<Sample>>,
}

pub(crate) struct Sample {
    pub value: f64,
    pub interval: [f64; 2],
    pub tooltip: String,
}

/// Where a sample is drawn, in percent of the plot's size from its top left corner.
struct Point<'a> {
    x: f64,
    y: f64,
    band: [f64; 2],
    tooltip: &'a str,
}

impl Render for Curves<'_> {
    fn render(&self) -> Markup {
        let (x_axis, y_axis) = (Scale::around(self.xs), Scale::up_to(self.greatest));
        let points: Vec<Vec<Option<Point>>> =
            self.series.iter().map(|series| self.points(series, x_axis, y_axis)).collect();
        html! {
            div .curves {
                svg role="img" aria-label=(self.description) {
                    (self.axes(x_axis, y_axis))
                    @for (index, height) in name_heights(&points) {
                        (curve(index, &self.series[index], &points[index], height))
                    }
                }
            }
        }
    }
}

impl Curves<'_> {
    fn points<'a>(&self, series: &'a Series, x_axis: Scale, y_axis: Scale) -> Vec<Option<Point<'a>>> {
        let from_top = |value: f64| 100.0 - y_axis.position(value);
        let point = |(&x, sample): (&f64, &'a Option<Sample>)| {
            let Sample { value, interval, tooltip } = sample.as_ref()?;
            Some(Point { x: x_axis.position(x), y: from_top(*value), band: interval.map(from_top), tooltip })
        };
        self.xs.iter().zip(&series.samples).map(point).collect()
    }

    fn axes(&self, x_axis: Scale, y_axis: Scale) -> Markup {
        html! {
            @for tick in y_axis.ticks() {
                @let y = percentage(100.0 - y_axis.position(tick));
                line .rule x2="100%" y1=(y) y2=(y) {}
                text .tick .y dx="-9" y=(y) { (tick) (self.unit) }
            }
            @for tick in x_axis.ticks() {
                text .tick x=(percentage(x_axis.position(tick))) y="100%" dy="17" { (tick) }
            }
            text x="50%" y="100%" dy="37" { (self.x_title) }
            @if let Some((value, label)) = self.pointer {
                @let x = percentage(x_axis.position(value));
                line .pointer x1=(x) x2=(x) y2="100%" {}
                text .pointer x=(x) dy="-16" { (label) }
            }
        }
    }
}

/// The index of each curve, and the height of its name: level with the curve's right end, unless names overlap.
fn name_heights(curves: &[Vec<Option<Point>>]) -> Vec<(usize, f64)> {
    let right_end = |(index, points): (usize, &Vec<Option<Point>>)| {
        points.iter().flatten().max_by(|one, other| one.x.total_cmp(&other.x)).map(|point| (index, point.y))
    };
    let mut heights: Vec<(usize, f64)> = curves.iter().enumerate().filter_map(right_end).collect();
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

fn curve(index: usize, series: &Series, points: &[Option<Point>], name_height: f64) -> Markup {
    let (dashes, marker) = (DASHES[index % DASHES.len()], MARKERS[index % MARKERS.len()]);
    let segments: Vec<Vec<&Point>> = points
        .split(Option::is_none)
        .filter(|segment| !segment.is_empty())
        .map(|segment| segment.iter().flatten().collect())
        .collect();
    let marker_spacing = points.len().div_ceil(MAX_MARKERS);
    html! {
        g .series style=(colour_property(series.colour)) {
            svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                @for segment in &segments { (band_and_line(segment, dashes)) }
            }
            @for point in segments.iter().flat_map(|segment| segment.iter().step_by(marker_spacing)) {
                svg x=(percentage(point.x)) y=(percentage(point.y)) {
                    path d=(marker) { title { (point.tooltip) } }
                }
            }
            svg x="100%" y=(percentage(name_height)) {
                path d=(marker) transform="translate(17)" {}
                text .name x="26" { (shortened(&series.name)) }
            }
        }
    }
}

fn band_and_line(points: &[&Point], dashes: &str) -> Markup {
    let lower_edge = points.iter().map(|point| (point.x, point.band[0]));
    let upper_edge = points.iter().map(|point| (point.x, point.band[1]));
    let line = points.iter().map(|point| (point.x, point.y));
    html! {
        polygon points=(coordinates(lower_edge.chain(upper_edge.rev()))) {}
        polyline points=(coordinates(line)) stroke-dasharray=(dashes) {}
    }
}

fn coordinates(corners: impl Iterator<Item = (f64, f64)>) -> String {
    corners.map(|(x, y)| format!("{x:.2},{y:.2} ")).collect()
}

/// Fits a name into the chart's margin. It loses its middle, as names of one kind often differ only at the end.
fn shortened(name: &str) -> String {
    if measure_text_width(name) <= 10 {
        return name.to_owned();
    }
    let mut endings = name.char_indices().map(|(start, _)| &name[start..]);
    let ending = endings.find(|ending| measure_text_width(ending) <= 3 && starts_with_a_letter(ending));
    format!("{}…{}", truncate_str(name, 5, ""), ending.unwrap_or_default())
}

/// Whether the first character takes room of its own, unlike a combining mark.
fn starts_with_a_letter(text: &str) -> bool {
    text.chars().next().is_some_and(|first| measure_text_width(&first.to_string()) > 0)
}

#[cfg(test)]
mod tests {
    use super::shortened;

    #[test]
    fn a_name_is_shortened_by_its_width() {
        assert_eq!(shortened("unfinished"), "unfinished");
        assert_eq!(shortened("player_number_12"), "playe…_12");
        assert_eq!(shortened("红方的大将军"), "红方…军");
        assert_eq!(shortened("player_nrq\u{308}_12"), "playe…_12");
    }
}
