//! One rule file's charts. Their form depends on how many sweeps there are.
//!
//! Each scale spans the whole report, so that the charts of several rule files can be compared.

use maud::{Markup, Render, html};

use crate::balance::counts::Counts;
use crate::balance::report::{Ending, Point, Report, Subject};
use crate::balance::sentences::{self, percent, percent_range};
use crate::balance::sweep::Sweep;
use crate::balance::tables;
use crate::view::html::chart::{Bar, Curves, HeatMap, Legend, Sample, Series, Tile, bars};

/// A table with more columns than this gets the page's whole width.
const NARROW_COLUMNS: usize = 8;

pub(super) struct Chart {
    pub title: &'static str,
    pub caption: String,
    pub markup: Markup,
    pub is_wide: bool,
}

pub(super) fn results(report: &Report, subject: &Subject) -> Option<Chart> {
    let chart = |caption: &str, markup| Chart {
        title: "Who wins",
        caption: caption.to_owned(),
        markup,
        is_wide: false,
    };
    Some(match &report.plan.sweeps.0[..] {
        [] => {
            let counts = &subject.featured()?.counts;
            let markup = html! {
                (result_bars(subject, counts))
                p { (sentences::length(counts)) }
            };
            chart("Share of all matches, with 95% intervals", markup)
        }
        [sweep] => {
            let caption = "Share of all matches. The bands are 95% intervals";
            let series = subject.endings().into_iter().map(|ending| result_series(subject, sweep, ending));
            let highs = report.points().flat_map(|(subject, Point { counts, .. })| {
                subject.endings().into_iter().map(|ending| counts.interval(ending.count(counts))[1])
            });
            let greatest = 100.0 * highs.fold(0.0, f64::max);
            chart(caption, curves(subject, sweep, caption, ("%", greatest), series.collect()))
        }
        [down, across, ..] => Chart {
            title: if subject.players.len() > 2 { "How uneven" } else { "Who wins" },
            is_wide: across.values.len() > NARROW_COLUMNS,
            ..chart(&sentences::advantage_caption(subject), advantage_map(report, subject, down, across))
        },
    })
}

pub(super) fn length(report: &Report, subject: &Subject) -> Option<Chart> {
    let caption = "Steps in a match, on average";
    let longest = report.points().map(|(_, point)| point.counts.mean_steps()).fold(1.0, f64::max);
    let (markup, is_wide) = match &report.plan.sweeps.0[..] {
        [] => return None,
        [sweep] => {
            let sample = |counts: &Counts| {
                let value = counts.mean_steps();
                Sample { value, interval: [value; 2], tooltip: sentences::length(counts) }
            };
            let series = Series {
                name: "steps".to_owned(),
                colour: "accent",
                samples: samples(subject, sweep, sample),
            };
            (curves(subject, sweep, caption, ("", longest), vec![series]), false)
        }
        [down, across, ..] => {
            let tile = |point: &Point| Tile {
                text: format!("{:.0}", point.counts.mean_steps()),
                tooltip: sentences::length(&point.counts),
                tint: Some(("grey", point.counts.mean_steps() / longest)),
                ..Tile::default()
            };
            (grid(subject, down, across, tile).render(), across.values.len() > NARROW_COLUMNS)
        }
    };
    Some(Chart { title: "Length", caption: caption.to_owned(), markup, is_wide })
}

pub(super) fn action_use(report: &Report, subject: &Subject) -> Option<Chart> {
    let mut map = HeatMap::default();
    let caption = if let [sweep] = &report.plan.sweeps.0[..] {
        map.column_title = &sweep.name;
        map.columns = sweep.values.iter().map(i64::to_string).collect();
        "Percent of all the actions chosen".to_owned()
    } else {
        map.columns = subject.players.clone();
        format!("Percent of each seat's actions{}", sentences::at(report, &subject.featured()?.setting))
    };
    let shares = action_shares(report, subject);
    let all_shares = report.subjects.iter().flat_map(|subject| action_shares(report, subject));
    let greatest = all_shares.flatten().flatten().fold(0.0, f64::max);
    let tile = |share: Option<f64>| match share {
        None => Tile::default(),
        Some(0.0) => Tile { text: "never".to_owned(), ..Tile::default() },
        Some(share) => Tile {
            text: percent(share).replace('%', ""),
            tint: Some(("green", 0.6 * share / greatest)),
            ..Tile::default()
        },
    };
    let rows = subject.actions.iter().zip(shares);
    map.rows = rows.map(|(action, row)| (action.name.clone(), row.into_iter().map(tile).collect())).collect();
    let is_wide =
        map.columns.len() > NARROW_COLUMNS || (report.plan.sweeps.0.len() == 1 && !report.compares_files());
    Some(Chart { title: "Action use", caption, markup: map.render(), is_wide })
}

/// For each action, its share at each value of the only sweep, or else of each seat's actions.
fn action_shares(report: &Report, subject: &Subject) -> Vec<Vec<Option<f64>>> {
    if let [sweep] = &report.plan.sweeps.0[..] {
        let points: Vec<Option<&Point>> =
            sweep.values.iter().map(|&value| subject.point_at(&[value])).collect();
        let row =
            |action| points.iter().map(|&point| Some(point?.counts.action_share(action, None))).collect();
        return subject.actions.iter().map(row).collect();
    }
    let Some(point) = subject.featured() else { return Vec::new() };
    tables::use_by_seat(subject, &point.counts).rows.into_iter().map(|(_, shares)| shares).collect()
}

fn result_bars(subject: &Subject, counts: &Counts) -> Markup {
    let bar = |ending: Ending| {
        let (share, interval) = (counts.share(ending.count(counts)), counts.interval(ending.count(counts)));
        let (figure, note) = (percent(share), format!("({})", percent_range(interval)));
        Bar { name: subject.name_of(ending), colour: colour(subject, ending), share, interval, figure, note }
    };
    bars(&subject.endings().into_iter().map(bar).collect::<Vec<_>>())
}

fn result_series(subject: &Subject, sweep: &Sweep, ending: Ending) -> Series {
    let sample = |counts: &Counts| {
        let (share, interval) = (counts.share(ending.count(counts)), counts.interval(ending.count(counts)));
        let tooltip = format!("{} {} ({})", subject.name_of(ending), percent(share), percent_range(interval));
        Sample { value: 100.0 * share, interval: interval.map(|end| 100.0 * end), tooltip }
    };
    let name = match ending {
        Ending::Win(seat) => subject.players[seat].clone(),
        _ => subject.name_of(ending),
    };
    Series { name, colour: colour(subject, ending), samples: samples(subject, sweep, sample) }
}

fn samples(subject: &Subject, sweep: &Sweep, sample: impl Fn(&Counts) -> Sample) -> Vec<Option<Sample>> {
    sweep.values.iter().map(|&value| Some(sample(&subject.point_at(&[value])?.counts))).collect()
}

fn curves(
    subject: &Subject,
    sweep: &Sweep,
    description: &str,
    (unit, greatest): (&str, f64),
    series: Vec<Series>,
) -> Markup {
    let xs: Vec<f64> = sweep.values.iter().map(|&value| value as f64).collect();
    let pointer = subject.closest_point().map(|point| (point.setting[0] as f64, "closest to even"));
    Curves { description, x_title: &sweep.name, xs: &xs, unit, series, greatest, pointer }.render()
}

/// The heat map of [`Counts::advantage`]. Two seats are always red and blue, which most readers can tell apart.
fn advantage_map(report: &Report, subject: &Subject, down: &Sweep, across: &Sweep) -> Markup {
    let even_for = |subject: &Subject| if subject.players.len() > 2 { 0.0 } else { 0.5 };
    let even = even_for(subject);
    // A gap among many seats is another measure than the share of one seat in two, so each has its own scale.
    let comparable = report.points().filter(|(other, _)| even_for(other) == even);
    let advantages = comparable.filter_map(|(_, point)| point.counts.advantage());
    // The scale spans at least 10 points, so that sampling noise does not show in full colour.
    let reach = advantages.map(|advantage| (advantage - even).abs()).fold(0.1, f64::max);
    let is_swapped = subject.colours[0] == "blue" || subject.colours.get(1) == Some(&"red");
    let (above, below) = match subject.players.len() {
        // With three or more seats the map shows a gap, which belongs to no seat, so it gets no seat's colour.
        3.. => ("grey", "grey"),
        _ if is_swapped => ("blue", "red"),
        _ => ("red", "blue"),
    };
    let tile = |point: &Point| {
        let share = |ending: Ending| percent(point.counts.share(ending.count(&point.counts)));
        let endings = subject
            .endings()
            .into_iter()
            .map(|ending| format!("\n{} {}", subject.name_of(ending), share(ending)));
        let advantage = point.counts.advantage();
        Tile {
            text: advantage.map_or("·".to_owned(), |advantage| format!("{:.0}", 100.0 * advantage)),
            tooltip: report.plan.sweeps.describe(&point.setting) + &endings.collect::<String>(),
            tint: advantage.map(|advantage| {
                (if advantage < even { below } else { above }, (advantage - even).abs() / reach)
            }),
            ..Tile::default()
        }
    };
    let (least, most) = (format!("{:.0}", 100.0 * (even - reach)), format!("{:.0}", 100.0 * (even + reach)));
    let (low, high) = match &subject.players[..] {
        [_] => ((Some(below), format!("{least}: hard")), format!("easy: {most}")),
        [first, second] => {
            ((Some(below), format!("{least}: favours {second}")), format!("favours {first}: {most}"))
        }
        _ => ((None, "0: even".to_owned()), format!("lopsided: {most}")),
    };
    HeatMap { legend: Some(Legend { low, high: (above, high) }), ..grid(subject, down, across, tile) }
        .render()
}

/// A heat map with a tile for each setting of two sweeps. The setting that is closest to even is marked.
fn grid<'a>(
    subject: &Subject,
    down: &'a Sweep,
    across: &'a Sweep,
    tile: impl Fn(&Point) -> Tile,
) -> HeatMap<'a> {
    let closest = subject.closest_point().map(|point| &point.setting);
    let tile_at = |setting: [i64; 2]| match subject.point_at(&setting) {
        Some(point) => Tile { is_marked: closest == Some(&point.setting), ..tile(point) },
        None => Tile { text: "×".to_owned(), tooltip: "this setting fails".to_owned(), ..Tile::default() },
    };
    let row =
        |&row: &i64| (row.to_string(), across.values.iter().map(|&column| tile_at([row, column])).collect());
    HeatMap {
        row_title: &down.name,
        column_title: &across.name,
        columns: across.values.iter().map(i64::to_string).collect(),
        rows: down.values.iter().map(row).collect(),
        legend: None,
    }
}

/// Black and white seats get other colours, as each would be invisible in either the light or the dark theme.
fn colour(subject: &Subject, ending: Ending) -> &'static str {
    match ending {
        Ending::Win(seat) => match subject.colours[seat] {
            "black" => "blue",
            "white" => "orange",
            colour => colour,
        },
        Ending::Loss => "purple",
        Ending::Draw => "grey",
        Ending::Unfinished => "ink",
    }
}
