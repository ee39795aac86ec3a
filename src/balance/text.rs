//! The report, for the terminal.

use anstyle::Style;

use super::advantage_table::{AdvantageTable, MEAN, advantage_text};
use super::counts::Counts;
use super::layout::{WIDTH, aligned_in_parts, name, wrapped};
use super::report::{Ending, Point, Report, Subject};
use super::sentences::{self, percent, percent_range};
use super::tables::{self, ActionUse, Figures};

use crate::view::style::{self, BAD, BOLD, DIM, GOOD, WARM, paint, plain};
use crate::view::{aligned, padded, widest_line};

pub(crate) fn report_text(report: &Report) -> String {
    let heading =
        format!("{}: {}", paint(BOLD, &sentences::title(report)), plain(&sentences::conditions(report)));
    let mut sections = vec![wrapped(&heading, "")];
    match report.points().next() {
        Some((subject, point)) if !report.has_sweep() && !report.compares_files() => {
            sections.push(endings_table(subject, &point.counts));
        }
        _ => sections.push(figures_table(report)),
    }
    sections.extend(sentences::unfinished(report).map(|text| wrapped(&paint(WARM, &text), "")));
    if let [subject] = &report.subjects[..] {
        sections.extend([verdict(report, subject, ""), action_table(report), remarks(report, subject, "")]);
    } else {
        sections.push(action_table(report));
        sections.extend(report.subjects.iter().map(|subject| file_section(report, subject)));
        sections.extend(sentences::comparison(report).map(|text| wrapped(&paint(BOLD, &text), "")));
    }
    sections.join("\n")
}

fn endings_table(subject: &Subject, counts: &Counts) -> String {
    let mut rows = vec![["", "share", "95% interval", ""].map(|heading| paint(DIM, heading)).to_vec()];
    for ending in subject.endings() {
        let count = ending.count(counts);
        let colour = if let Ending::Win(side) = ending { style::of_seat(side) } else { DIM };
        let bar = paint(colour, &"█".repeat((40.0 * counts.share(count)).round() as usize));
        let interval = paint(DIM, &percent_range(counts.interval(count)));
        rows.push(vec![
            name(Style::new(), &subject.name_of(ending)),
            percent(counts.share(count)),
            interval,
            bar,
        ]);
    }
    aligned(rows, |column| column == 1 || column == 2)
}

/// The table of figures. Its bars, and then its intervals, are left out if it would be too wide.
fn figures_table(report: &Report) -> String {
    let figures = tables::figures(report);
    let has_two_sides = report.subjects.iter().all(|subject| subject.sides.len() == 2);
    for (with_intervals, with_bars) in [(true, has_two_sides), (true, false)] {
        let table = lay_out(report, &figures, with_intervals, with_bars);
        if widest_line(&table) <= WIDTH {
            return table;
        }
    }
    let mut margin: f64 = 0.0;
    for (_, point) in report.points() {
        for &wins in &point.counts.wins {
            let ([low, high], share) = (point.counts.interval(wins), point.counts.share(wins));
            margin = margin.max(share - low).max(high - share);
        }
    }
    let note = format!(
        "No 95% interval reaches more than {:.1} points from its share.",
        (1000.0 * margin).ceil() / 10.0
    );
    format!("{}  {}\n", lay_out(report, &figures, false, false), paint(DIM, &note))
}

fn lay_out(report: &Report, figures: &Figures, with_intervals: bool, with_bars: bool) -> String {
    let intervals =
        figures.rows.iter().flat_map(|row| &row.figures).filter_map(|(_, interval)| interval.as_ref());
    let interval_width = intervals.map(|interval| widest_line(interval) + "()".len()).max().unwrap_or(0);
    let heading = |text: &String| match with_intervals {
        true => name(DIM, text),
        false => name(DIM, text.trim_end_matches(" wins")),
    };
    let mut rows = vec![figures.headings.iter().map(heading).collect::<Vec<_>>()];
    for row in &figures.rows {
        let emphasis = if row.is_closest { BOLD } else { Style::new() };
        let mut cells: Vec<String> = row.labels.iter().map(|label| name(emphasis, label)).collect();
        cells.extend(row.figures.iter().map(|(figure, interval)| match interval {
            Some(interval) if with_intervals => {
                let interval = padded(&format!("({interval})"), interval_width);
                format!("{} {}", paint(emphasis, figure), paint(DIM, &interval))
            }
            _ => paint(emphasis, figure),
        }));
        cells.extend(row.failure.map(|failure| paint(BAD, if with_intervals { failure } else { "fails" })));
        cells.extend(row.counts.filter(|_| with_bars).map(wins_bar));
        cells.extend(row.is_closest.then(|| paint(GOOD, "◂")));
        rows.push(cells);
    }
    let first_sweep = usize::from(report.compares_files());
    let is_number = |column: usize| {
        let sweep = column.checked_sub(first_sweep).and_then(|index| report.plan.sweeps.0.get(index));
        (first_sweep..figures.headings.len()).contains(&column)
            && !sweep.is_some_and(|sweep| sweep.is_over_members)
    };
    if with_intervals {
        aligned(rows, is_number)
    } else {
        aligned_in_parts(&rows, figures.label_columns, is_number)
    }
}

/// A bar with the first side's wins on the left, the second's on the right, and undecided matches between.
fn wins_bar(counts: &Counts) -> String {
    const LENGTH: usize = 20;
    let cells = |count: u64| (LENGTH as f64 * counts.share(count)).round() as usize;
    let (first, up_to_second) = (cells(counts.wins[0]), cells(counts.games - counts.wins[1]));
    let parts = [
        (style::of_seat(0), "█", first),
        (DIM, "·", up_to_second - first),
        (style::of_seat(1), "░", LENGTH - up_to_second),
    ];
    parts.map(|(colour, mark, length)| paint(colour, &mark.repeat(length))).concat()
}

fn action_table(report: &Report) -> String {
    let subject = &report.subjects[0];
    let (ActionUse { headings, rows }, place) = match subject.matches_for_action_use() {
        Some(counts) if !report.compares_files() => {
            (tables::use_by_seat(subject, &counts), sentences::where_actions_are_counted(report, subject))
        }
        _ if report.plan.sweeps.0.iter().any(|sweep| !sweep.is_over_members) => {
            (tables::use_by_file(&report.subjects), " where each is most even".to_owned())
        }
        _ => (tables::use_by_file(&report.subjects), String::new()),
    };
    let corner = paint(DIM, &format!("actions chosen{place}"));
    let mut cells = vec![[corner].into_iter().chain(headings.iter().map(|text| name(DIM, text))).collect()];
    for (action, shares) in rows {
        let shares = shares.into_iter().map(|share| match share {
            None => String::new(),
            Some(0.0) => paint(WARM, "never"),
            Some(share) => percent(share),
        });
        cells.push([name(Style::new(), action)].into_iter().chain(shares).collect());
    }
    aligned_in_parts(&cells, 1, |column| column > 0)
}

fn file_section(report: &Report, subject: &Subject) -> String {
    let about = format!("({}; {}s {})", subject.title, subject.side_noun(), subject.side_names().join(", "));
    let heading = wrapped(&format!("{} {}", paint(BOLD, &subject.game), paint(DIM, &about)), "");
    heading + &verdict(report, subject, "  ") + &remarks(report, subject, "  ")
}

fn verdict(report: &Report, subject: &Subject, indent: &str) -> String {
    let mut text = advantage_grid(report, subject).unwrap_or_default();
    for (index, sentence) in sentences::verdict(report, subject).iter().enumerate() {
        let emphasis = if index == 0 && !report.compares_files() { BOLD } else { Style::new() };
        text += &wrapped(&paint(emphasis, sentence), indent);
    }
    text.extend(sentences::teams(subject).map(|sentence| wrapped(&plain(&sentence), indent)));
    if let Some(point) = subject.featured().filter(|_| !report.has_sweep()) {
        text += &wrapped(&sentences::length(&point.counts), indent);
    }
    text.extend(sentences::scores(report, subject).map(|sentence| wrapped(&sentence, indent)));
    text.extend(sentences::forfeits(subject).map(|sentence| wrapped(&paint(WARM, &sentence), indent)));
    for (sentence, command) in sentences::failures(report, subject) {
        text += &wrapped(&paint(WARM, &sentence), indent);
        text.extend(command.map(|command| format!("{indent}  {}\n", plain(&command))));
    }
    text
}

fn remarks(report: &Report, subject: &Subject, indent: &str) -> String {
    let unused = sentences::unused_actions(report, subject);
    let mut text: String = unused.iter().map(|sentence| wrapped(&plain(sentence), indent)).collect();
    let Some(seat_order) = &subject.seat_order else { return text };
    if seat_order.repro_scripts.is_empty() {
        text.extend(seat_order.all_clear().map(|sentence| wrapped(&paint(DIM, &sentence), indent)));
        return text;
    }
    for (conflict, repro_script) in seat_order.conflicts() {
        let heading = paint(BAD, &format!("Hidden seat bias{}:", sentences::at(report, &seat_order.setting)));
        text += &format!("\n{}\n", wrapped(&format!("{heading} {}", conflict.summary()), indent));
        text.extend(
            repro_script
                .script
                .iter()
                .map(|script| textwrap::indent(&plain(script), &format!("{indent}    ")) + "\n"),
        );
        text += &format!("{indent}{}\n", plain(&sentences::how_to_watch(repro_script)));
    }
    text += "\n";
    text.extend(seat_order.findings.advice().iter().map(|sentence| wrapped(&plain(sentence), indent)));
    text
}

/// A grid with [`Counts::advantage`] at each setting of two sweeps. If it is too wide, a matchup table is split,
/// and any other grid is left out.
fn advantage_grid(report: &Report, subject: &Subject) -> Option<String> {
    let (table, closest) = (AdvantageTable::of(report, subject)?, subject.closest_point()?);
    // The blank stands where the closest setting has its bracket, so that the digits line up.
    let faint = |text: &str| name(DIM, text) + " ";
    let cell = |point: &Option<&Point>| match point.and_then(|point| Some((point, point.counts.advantage()?)))
    {
        Some((point, advantage)) if point.setting == closest.setting => {
            paint(GOOD.bold(), &format!("[{}]", advantage_text(Some(advantage))))
        }
        Some((_, advantage)) => advantage_text(Some(advantage)) + " ",
        None => faint(&advantage_text(None)),
    };
    let corner = paint(DIM, &format!("{} ↓  {} →", table.down.name, table.across.name));
    let mut rows: Vec<Vec<String>> =
        vec![[corner].into_iter().chain(table.across.labels().iter().map(|label| faint(label))).collect()];
    for (label, points) in table.down.labels().iter().zip(&table.points) {
        rows.push([name(DIM, label)].into_iter().chain(points.iter().map(cell)).collect());
    }
    let grid = match table.means() {
        Some(means) => {
            let mean = |mean: &Option<f64>| faint(&advantage_text(*mean));
            let last_column = [faint(MEAN)].into_iter().chain(means.rows.iter().map(mean));
            rows.iter_mut().zip(last_column).for_each(|(row, cell)| row.push(cell));
            rows.push([name(DIM, MEAN)].into_iter().chain(means.columns.iter().map(mean)).collect());
            aligned_in_parts(&rows, 1, |_| true)
        }
        None => Some(aligned(rows, |_| true)).filter(|grid| widest_line(grid) <= WIDTH)?,
    };
    Some(format!("{}{grid}\n", wrapped(&paint(DIM, &sentences::advantage_caption(subject)), "  ")))
}
