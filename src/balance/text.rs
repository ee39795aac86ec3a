//! The report, for the terminal.

use anstyle::Style;

use super::bias::ADVICE;
use super::counts::Counts;
use super::layout::{WIDTH, aligned_in_parts, name, wrapped};
use super::report::{Ending, Report, Subject};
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
        let colour = if let Ending::Win(seat) = ending { style::of_seat(seat) } else { DIM };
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
    let has_two_seats = report.subjects.iter().all(|subject| subject.players.len() == 2);
    for (with_intervals, with_bars) in [(true, has_two_seats), (true, false)] {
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
    let numbers = usize::from(report.compares_files())..figures.headings.len();
    let is_number = |column| numbers.contains(&column);
    if with_intervals {
        aligned(rows, is_number)
    } else {
        aligned_in_parts(&rows, figures.label_columns, is_number)
    }
}

/// A bar with the first seat's wins on the left, the second's on the right, and undecided matches between.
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
    let (ActionUse { headings, rows }, place) = match subject.featured() {
        Some(point) if !report.compares_files() => {
            (tables::use_by_seat(subject, &point.counts), sentences::at(report, &point.setting))
        }
        _ if report.has_sweep() => {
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
    let about = format!("({}; seats {})", subject.title, subject.players.join(", "));
    let heading = wrapped(&format!("{} {}", paint(BOLD, &subject.game), paint(DIM, &about)), "");
    heading + &verdict(report, subject, "  ") + &remarks(report, subject, "  ")
}

fn verdict(report: &Report, subject: &Subject, indent: &str) -> String {
    let mut text = advantage_grid(report, subject).unwrap_or_default();
    for (index, sentence) in sentences::verdict(report, subject).iter().enumerate() {
        let emphasis = if index == 0 && !report.compares_files() { BOLD } else { Style::new() };
        text += &wrapped(&paint(emphasis, sentence), indent);
    }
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
        text.extend(seat_order.findings.text().lines().map(|line| wrapped(&paint(DIM, line), indent)));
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
    text + "\n" + &textwrap::indent(ADVICE, indent)
}

/// A grid with [`Counts::advantage`] at each setting of two sweeps, unless it would be too wide.
fn advantage_grid(report: &Report, subject: &Subject) -> Option<String> {
    let [down, across] = &report.plan.sweeps.0[..] else { return None };
    let closest = subject.closest_point()?;
    let corner = paint(DIM, &format!("{} ↓  {} →", down.name, across.name));
    let headings = across.values.iter().map(|value| format!("{} ", paint(DIM, &value.to_string())));
    let mut rows = vec![[corner].into_iter().chain(headings).collect()];
    for &row in &down.values {
        let cell =
            |&column: &i64| match subject.point_at(&[row, column]).and_then(|point| point.counts.advantage())
            {
                Some(advantage) if closest.setting == [row, column] => {
                    paint(GOOD.bold(), &format!("[{:.0}]", 100.0 * advantage))
                }
                Some(advantage) => format!("{:.0} ", 100.0 * advantage),
                None => paint(DIM, "· "),
            };
        rows.push([paint(DIM, &row.to_string())].into_iter().chain(across.values.iter().map(cell)).collect());
    }
    let (caption, grid) =
        (wrapped(&paint(DIM, &sentences::advantage_caption(subject)), "  "), aligned(rows, |_| true));
    (widest_line(&grid) <= WIDTH).then(|| format!("{caption}{grid}\n"))
}
