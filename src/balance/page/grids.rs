//! The heat maps of two sweeps.

use maud::{Markup, Render};

use crate::balance::advantage_table::{AdvantageTable, MEAN, advantage_text};
use crate::balance::report::{Ending, Point, Report, Subject};
use crate::balance::sentences::{self, percent};
use crate::view::html::chart::{HeatMap, Legend, Tile};

/// The heat map of each setting's advantage. Two sides are always red and blue, which most readers can tell apart.
pub(super) fn advantage_map(report: &Report, subject: &Subject, table: &AdvantageTable) -> Markup {
    let even_for = |subject: &Subject| if subject.sides.len() > 2 { 0.0 } else { 0.5 };
    let even = even_for(subject);
    // A gap among many sides is another measure than the share of one side in two, so each has its own scale.
    let comparable = report.points().filter(|(other, _)| even_for(other) == even);
    let advantages = comparable.filter_map(|(_, point)| point.counts.advantage());
    // The scale spans at least 10 points, so that sampling noise does not show in full colour.
    let reach = advantages.map(|advantage| (advantage - even).abs()).fold(0.1, f64::max);
    let is_swapped =
        subject.sides[0].colour == "blue" || subject.sides.get(1).is_some_and(|side| side.colour == "red");
    let (above, below) = match subject.sides.len() {
        // With three or more sides the map shows a gap, which belongs to no side, so it gets no side's colour.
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
            text: advantage_text(advantage),
            tooltip: report.plan.sweeps.describe(&point.setting) + &endings.collect::<String>(),
            tint: advantage.map(|advantage| {
                (if advantage < even { below } else { above }, (advantage - even).abs() / reach)
            }),
            ..Tile::default()
        }
    };
    let (least, most) = (format!("{:.0}", 100.0 * (even - reach)), format!("{:.0}", 100.0 * (even + reach)));
    let (low, high) = match subject.side_names()[..] {
        [_] => ((Some(below), format!("{least}: hard")), format!("easy: {most}")),
        [first, second] => {
            ((Some(below), format!("{least}: favours {second}")), format!("favours {first}: {most}"))
        }
        _ => ((None, "0: even".to_owned()), format!("lopsided: {most}")),
    };
    let mut map = HeatMap { legend: Some(Legend { low, high: (above, high) }), ..grid(subject, table, tile) };
    if let Some(means) = table.means() {
        let tile = |mean: Option<f64>| Tile { text: advantage_text(mean), ..Tile::default() };
        map.columns.push(MEAN.to_owned());
        map.rows.iter_mut().zip(means.rows).for_each(|((_, tiles), mean)| tiles.push(tile(mean)));
        map.rows.push((MEAN.to_owned(), means.columns.into_iter().map(tile).collect()));
    }
    map.render()
}

/// The heat map of the matches' mean lengths. A mean of `longest` steps has the full tint.
pub(super) fn length_map(subject: &Subject, table: &AdvantageTable, longest: f64) -> Markup {
    let tile = |point: &Point| Tile {
        text: format!("{:.0}", point.counts.mean_steps()),
        tooltip: sentences::length(&point.counts),
        tint: Some(("grey", point.counts.mean_steps() / longest)),
        ..Tile::default()
    };
    grid(subject, table, tile).render()
}

/// A heat map with a tile for each setting. The setting that is closest to even is marked.
fn grid<'a>(subject: &Subject, table: &AdvantageTable<'a>, tile: impl Fn(&Point) -> Tile) -> HeatMap<'a> {
    let closest = subject.closest_point().map(|point| &point.setting);
    let tile_at = |point: &Option<&Point>| match point {
        Some(point) => Tile { is_marked: closest == Some(&point.setting), ..tile(point) },
        None => Tile { text: "×".to_owned(), tooltip: "this setting fails".to_owned(), ..Tile::default() },
    };
    let tiles = table.points.iter().map(|row| row.iter().map(tile_at).collect());
    HeatMap {
        row_title: &table.down.name,
        column_title: &table.across.name,
        columns: table.across.labels(),
        rows: table.down.labels().into_iter().zip(tiles).collect(),
        legend: None,
    }
}
