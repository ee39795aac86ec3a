//! One rule file's charts. Their form depends on how many sweeps there are. Members have no order, so no
//! curve is drawn through them.
//!
//! Each scale spans the whole report, so that the charts of several rule files can be compared.

use std::slice;

use maud::{Markup, Render, html};

use super::grids::{advantage_map, length_map};
use crate::balance::advantage_table::AdvantageTable;
use crate::balance::counts::Counts;
use crate::balance::report::{Ending, Point, Report, Subject};
use crate::balance::sentences::{self, percent, percent_range};
use crate::balance::sweep::Sweep;
use crate::balance::tables;
use crate::view::html::chart::{Bar, Curves, HeatMap, Sample, Series, Tile, bars};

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
        [sweep] if sweep.is_over_members => {
            let markup = html! {
                @for point in &subject.points {
                    h3 { (sweep.name) " = " (point.setting[0]) }
                    (result_bars(subject, &point.counts))
                }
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
        [_, across, ..] => {
            let table = AdvantageTable::of(report, subject)?;
            Chart {
                title: if subject.sides.len() > 2 { "How uneven" } else { "Who wins" },
                is_wide: needs_whole_width(across),
                ..chart(&sentences::advantage_caption(subject), advantage_map(report, subject, &table))
            }
        }
    })
}

pub(super) fn length(report: &Report, subject: &Subject) -> Option<Chart> {
    let caption = "Steps in a match, on average";
    let longest = report.points().map(|(_, point)| point.counts.mean_steps()).fold(1.0, f64::max);
    let (markup, is_wide) = match &report.plan.sweeps.0[..] {
        [] => return None,
        [sweep] if sweep.is_over_members => {
            let bar = |point: &Point| Bar {
                name: point.setting[0].to_string(),
                colour: "accent",
                share: point.counts.mean_steps() / longest,
                interval: None,
                figure: format!("{:.1}", point.counts.mean_steps()),
                note: String::new(),
            };
            (bars(&subject.points.iter().map(bar).collect::<Vec<_>>()), false)
        }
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
        [_, across, ..] => {
            (length_map(subject, &AdvantageTable::of(report, subject)?, longest), needs_whole_width(across))
        }
    };
    Some(Chart { title: "Length", caption: caption.to_owned(), markup, is_wide })
}

/// Even a few members' names do not fit across a narrow card.
fn needs_whole_width(across: &Sweep) -> bool {
    across.is_over_members || across.values.len() > NARROW_COLUMNS
}

pub(super) fn action_use(report: &Report, subject: &Subject) -> Option<Chart> {
    let mut map = HeatMap::default();
    let caption = if let [sweep] = &report.plan.sweeps.0[..] {
        map.column_title = &sweep.name;
        map.columns = sweep.labels();
        "Percent of all the actions chosen".to_owned()
    } else {
        map.columns = subject.players.clone();
        format!("Percent of each seat's actions{}", sentences::where_actions_are_counted(report, subject))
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
            sweep.values.iter().map(|value| subject.point_at(slice::from_ref(value))).collect();
        let row =
            |action| points.iter().map(|&point| Some(point?.counts.action_share(action, None))).collect();
        return subject.actions.iter().map(row).collect();
    }
    let Some(counts) = subject.matches_for_action_use() else { return Vec::new() };
    tables::use_by_seat(subject, &counts).rows.into_iter().map(|(_, shares)| shares).collect()
}

fn result_bars(subject: &Subject, counts: &Counts) -> Markup {
    let bar = |ending: Ending| {
        let (share, interval) = (counts.share(ending.count(counts)), counts.interval(ending.count(counts)));
        let (figure, note) = (percent(share), format!("({})", percent_range(interval)));
        Bar {
            name: subject.name_of(ending),
            colour: colour(subject, ending),
            share,
            interval: Some(interval),
            figure,
            note,
        }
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
        Ending::Win(side) => subject.sides[side].name.clone(),
        _ => subject.name_of(ending),
    };
    Series { name, colour: colour(subject, ending), samples: samples(subject, sweep, sample) }
}

fn samples(subject: &Subject, sweep: &Sweep, sample: impl Fn(&Counts) -> Sample) -> Vec<Option<Sample>> {
    sweep.values.iter().map(|value| Some(sample(&subject.point_at(slice::from_ref(value))?.counts))).collect()
}

fn curves(
    subject: &Subject,
    sweep: &Sweep,
    description: &str,
    (unit, greatest): (&str, f64),
    series: Vec<Series>,
) -> Markup {
    let xs: Vec<f64> = sweep.values.iter().filter_map(|value| Some(value.number()? as f64)).collect();
    let pointer = subject
        .closest_point()
        .and_then(|point| Some((point.setting[0].number()? as f64, "closest to even")));
    Curves { description, x_title: &sweep.name, xs: &xs, unit, series, greatest, pointer }.render()
}

/// Black and white sides get other colours, as each would be invisible in either the light or the dark theme.
fn colour(subject: &Subject, ending: Ending) -> &'static str {
    match ending {
        Ending::Win(side) => match subject.sides[side].colour {
            "black" => "blue",
            "white" => "orange",
            colour => colour,
        },
        Ending::Loss => "purple",
        Ending::Draw => "grey",
        Ending::Unfinished => "ink",
    }
}
