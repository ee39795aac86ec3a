//! The grid of two sweeps. If both go through kinds, it is the matchup table.

use super::report::{Point, Report, Subject};
use super::sweep::Sweep;

pub(super) struct AdvantageTable<'a> {
    pub down: &'a Sweep,
    pub across: &'a Sweep,
    /// Row by row. A point is missing where its setting fails.
    pub points: Vec<Vec<Option<&'a Point>>>,
}

/// The mean advantage in each row and each column, among the settings that have one.
pub(super) struct Means {
    pub rows: Vec<Option<f64>>,
    pub columns: Vec<Option<f64>>,
}

/// The heading of [`Means`]. Its brackets tell it from a member's name.
pub(super) const MEAN: &str = "(mean)";

impl<'a> AdvantageTable<'a> {
    /// Gives `None` unless there are two sweeps.
    pub fn of(report: &'a Report, subject: &'a Subject) -> Option<AdvantageTable<'a>> {
        let [down, across] = &report.plan.sweeps.0[..] else { return None };
        let rows = down.values.iter().map(|row| {
            across.values.iter().map(|column| subject.point_at(&[row.clone(), column.clone()])).collect()
        });
        Some(AdvantageTable { down, across, points: rows.collect() })
    }

    /// Each setting's [`Counts::advantage`](super::counts::Counts::advantage), row by row.
    pub fn advantages(&self) -> Vec<Vec<Option<f64>>> {
        let advantage = |point: &Option<&Point>| point.and_then(|point| point.counts.advantage());
        self.points.iter().map(|row| row.iter().map(advantage).collect()).collect()
    }

    /// Only a matchup table has means. A mean over numbers would depend on the range that was asked for.
    pub fn means(&self) -> Option<Means> {
        let rows = self.advantages();
        let column_mean = |column: usize| mean(rows.iter().map(|row| row[column]));
        (self.down.is_over_members && self.across.is_over_members).then(|| Means {
            rows: rows.iter().map(|row| mean(row.iter().copied())).collect(),
            columns: (0..self.across.values.len()).map(column_mean).collect(),
        })
    }
}

fn mean(advantages: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    let known: Vec<f64> = advantages.flatten().collect();
    (!known.is_empty()).then(|| known.iter().sum::<f64>() / known.len() as f64)
}

/// An advantage in whole percent, or a dot if there is none.
pub(super) fn advantage_text(advantage: Option<f64>) -> String {
    advantage.map_or("·".to_owned(), |advantage| format!("{:.0}", 100.0 * advantage))
}
