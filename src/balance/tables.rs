//! The figures as rows of plain text, for the terminal and the page.

use super::counts::Counts;
use super::report::{Ending, Point, Report, Subject};
use super::sentences::{percent, percent_range};
use super::sweep::SweptValue;

/// A row for each rule file and setting.
pub(super) struct Figures<'a> {
    pub headings: Vec<String>,
    /// How many leading columns identify a row, by its rule file and swept values.
    pub label_columns: usize,
    pub rows: Vec<Row<'a>>,
}

pub(super) struct Row<'a> {
    pub labels: Vec<String>,
    /// Each figure, with its confidence interval if it has one. Empty for a setting that failed.
    pub figures: Vec<(String, Option<String>)>,
    pub counts: Option<&'a Counts>,
    /// Why the setting failed, if it did.
    pub failure: Option<&'static str>,
    pub is_closest: bool,
}

pub(super) fn figures(report: &Report) -> Figures<'_> {
    let mut headings: Vec<String> = report.compares_files().then(|| "game".to_owned()).into_iter().collect();
    headings.extend(report.plan.sweeps.0.iter().map(|sweep| sweep.name.clone()));
    let (label_columns, endings) = (headings.len(), all_endings(report));
    headings.extend(endings.iter().map(|&ending| heading(report, ending)));
    headings.push("steps".to_owned());
    // A game with one side gets a column for its score, which is often its only result.
    let shows_score = report.points().next().is_some()
        && report.points().all(|(_, point)| lone_score(&point.counts).is_some());
    headings.extend(shows_score.then(|| "score".to_owned()));

    let mut rows = Vec::new();
    let closest_of_all = report.closest().and_then(|closest| report.points().nth(closest.index));
    for subject in &report.subjects {
        let closest = match report.has_sweep() {
            true => subject.closest_point(),
            false => closest_of_all.map(|(_, point)| point).filter(|_| report.compares_files()),
        };
        for setting in report.plan.sweeps.settings() {
            let game = report.compares_files().then(|| subject.game.clone());
            let point = subject.point_at(&setting);
            let failure = subject.failures.iter().find(|failure| failure.setting == setting);
            rows.push(Row {
                labels: game.into_iter().chain(setting.iter().map(SweptValue::to_string)).collect(),
                figures: point.map(|point| cells(point, &endings, shows_score)).unwrap_or_default(),
                counts: point.map(|point| &point.counts),
                failure: failure
                    .map(|failure| if failure.seed.is_some() { "a rule fails" } else { "does not load" }),
                is_closest: point.zip(closest).is_some_and(|(point, closest)| std::ptr::eq(point, closest)),
            });
        }
    }
    Figures { headings, label_columns, rows }
}

fn all_endings(report: &Report) -> Vec<Ending> {
    let had: Vec<Ending> = report.subjects.iter().flat_map(Subject::endings).collect();
    let sides = report.subjects.iter().map(|subject| subject.sides.len()).max().unwrap_or(0);
    let possible = (0..sides).map(Ending::Win).chain([Ending::Loss, Ending::Draw, Ending::Unfinished]);
    possible.filter(|ending| had.contains(ending)).collect()
}

/// A column's heading. Sides are numbered instead of named if the rule files name them differently.
fn heading(report: &Report, ending: Ending) -> String {
    let first = &report.subjects[0];
    match ending {
        Ending::Win(side)
            if report.subjects.iter().any(|subject| subject.side_names() != first.side_names()) =>
        {
            let is_mixed = report.subjects.iter().any(|subject| subject.has_teams != first.has_teams);
            format!("{} {} wins", if is_mixed { "side" } else { first.side_noun() }, side + 1)
        }
        _ => first.name_of(ending),
    }
}

fn lone_score(counts: &Counts) -> Option<f64> {
    counts.mean_scores().filter(|means| means.len() == 1).map(|means| means[0])
}

fn cells(point: &Point, endings: &[Ending], shows_score: bool) -> Vec<(String, Option<String>)> {
    let counts = &point.counts;
    let cell = |&ending: &Ending| {
        if matches!(ending, Ending::Win(side) if side >= counts.wins.len()) {
            return (String::new(), None);
        }
        let count = ending.count(counts);
        let interval = matches!(ending, Ending::Win(_)).then(|| percent_range(counts.interval(count)));
        (percent(counts.share(count)), interval)
    };
    let means = [Some(counts.mean_steps()), lone_score(counts).filter(|_| shows_score)];
    let means = means.into_iter().flatten().map(|mean| (format!("{mean:.1}"), None));
    endings.iter().map(cell).chain(means).collect()
}

/// How often each action is chosen: by each seat, or in each of several rule files.
pub(super) struct ActionUse<'a> {
    pub headings: Vec<&'a str>,
    /// A share is missing where the seat or the file lacks the action.
    pub rows: Vec<(&'a str, Vec<Option<f64>>)>,
}

pub(super) fn use_by_seat<'a>(subject: &'a Subject, counts: &Counts) -> ActionUse<'a> {
    let rows = subject.actions.iter().map(|action| {
        let share =
            |seat: usize| action.owners.contains(&seat).then(|| counts.action_share(action, Some(seat)));
        (action.name.as_str(), (0..subject.players.len()).map(share).collect())
    });
    ActionUse { headings: subject.players.iter().map(String::as_str).collect(), rows: rows.collect() }
}

pub(super) fn use_by_file(subjects: &[Subject]) -> ActionUse<'_> {
    let mut rows: Vec<(&str, Vec<Option<f64>>)> = Vec::new();
    for (column, subject) in subjects.iter().enumerate() {
        let Some(counts) = subject.matches_for_action_use() else { continue };
        for action in &subject.actions {
            let place = rows.iter().position(|(name, _)| *name == action.name).unwrap_or_else(|| {
                rows.push((&action.name, vec![None; subjects.len()]));
                rows.len() - 1
            });
            rows[place].1[column] = Some(counts.action_share(action, None));
        }
    }
    ActionUse { headings: subjects.iter().map(|subject| subject.game.as_str()).collect(), rows }
}
