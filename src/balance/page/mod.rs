//! The report, as a web page.

mod charts;
mod grids;

use maud::{Markup, html};

use super::report::{Report, Subject};
use super::seat_order::SeatOrder;
use super::{sentences, tables};
use crate::base::diagnostic::wording::printable;
use crate::view::html::prose;
use crate::view::html::{chart, page};

pub(crate) fn report_page(report: &Report) -> String {
    let title = sentences::title(report);
    let body = html! {
        header {
            h1 { (printable(&title)) }
            p .faint { (printable(&sentences::conditions(report))) }
        }
        main {
            @for cards in rows_of_cards(report) {
                div .row { @for card in cards { (card) } }
            }
        }
    };
    page(&format!("{title}: balance"), chart::STYLE, body)
}

fn rows_of_cards(report: &Report) -> Vec<Vec<Markup>> {
    let mut rows = Vec::new();
    if let Some(comparison) = sentences::comparison(report) {
        rows.push(vec![html! { section .card .wide { p .chief { (printable(&comparison)) } } }]);
    }
    rows.push(report.subjects.iter().map(|subject| findings_card(report, subject)).collect());
    rows.extend(report.subjects.iter().filter_map(|subject| Some(vec![hidden_bias_card(report, subject)?])));

    let charts_by_kind = [charts::results, charts::length, charts::action_use].map(|draw| {
        let played = report.subjects.iter().filter(|subject| !subject.points.is_empty());
        played
            .filter_map(|subject| Some(chart_card(report, subject, &draw(report, subject)?)))
            .collect::<Vec<_>>()
    });
    // Several rule files get a row for each kind of chart. A single file has all its charts in one row.
    if report.compares_files() {
        rows.extend(charts_by_kind.into_iter().filter(|row| !row.is_empty()));
    } else {
        rows.push(charts_by_kind.concat());
    }
    rows.push(vec![figures_card(report)]);
    rows
}

fn findings_card(report: &Report, subject: &Subject) -> Markup {
    let is_only_file = !report.compares_files();
    let remarks =
        [sentences::teams(subject), sentences::scores(report, subject), sentences::forfeits(subject)];
    let remarks = remarks.into_iter().flatten().chain(sentences::unused_actions(report, subject));
    let all_clear = subject.seat_order.as_ref().and_then(SeatOrder::all_clear);
    html! {
        section .card .wide[is_only_file] {
            @if !is_only_file { (heading(&subject.game, &subject.title)) }
            @for (index, sentence) in sentences::verdict(report, subject).iter().enumerate() {
                p .chief[index == 0 && is_only_file] { (prose(sentence)) }
            }
            @for remark in remarks { p { (prose(&remark)) } }
            @for (sentence, command) in sentences::failures(report, subject) {
                p { (prose(&sentence)) }
                @if let Some(command) = command { (code_block(&command)) }
            }
            @if let Some(sentence) = all_clear { p .faint { (prose(&sentence)) } }
        }
    }
}

fn hidden_bias_card(report: &Report, subject: &Subject) -> Option<Markup> {
    let seat_order = subject.seat_order.as_ref().filter(|checked| !checked.repro_scripts.is_empty())?;
    let title = format!("Hidden seat bias{}", sentences::at(report, &seat_order.setting));
    Some(html! {
        section .card .wide {
            (heading(&title_for(report, subject, &title), "A step whose outcome depends on who sits where"))
            @for (conflict, repro_script) in seat_order.conflicts() {
                p { (prose(&conflict.summary())) }
                @if let Some(script) = &repro_script.script { (code_block(script)) }
                p .faint { (prose(&sentences::how_to_watch(repro_script))) }
            }
            p { (prose(&seat_order.findings.advice().join(" "))) }
        }
    })
}

fn chart_card(report: &Report, subject: &Subject, chart: &charts::Chart) -> Markup {
    html! {
        section .card .wide[chart.is_wide] {
            (heading(&title_for(report, subject, chart.title), &chart.caption))
            (chart.markup)
        }
    }
}

fn figures_card(report: &Report) -> Markup {
    let figures = tables::figures(report);
    let figure_columns = figures.headings.len() - figures.label_columns;
    html! {
        section .card .wide {
            (heading("Figures", "Shares of all matches, with 95% intervals, and the mean length"))
            div .scroller tabindex="0" {
                table .figures {
                    tr {
                        @for (column, text) in figures.headings.iter().enumerate() {
                            th .label[column < figures.label_columns] scope="col" { (breakable_at_dots(text)) }
                        }
                    }
                    @for row in &figures.rows { (figures_row(row, figure_columns)) }
                }
            }
            @if let Some(text) = sentences::unfinished(report) { p .faint { (prose(&text)) } }
        }
    }
}

fn figures_row(row: &tables::Row, figure_columns: usize) -> Markup {
    html! {
        tr .chosen[row.is_closest] {
            @for label in &row.labels { td .label { (printable(label)) } }
            @for (figure, interval) in &row.figures {
                td {
                    (figure)
                    @if let Some(interval) = interval { " " span .faint { "(" (interval) ")" } }
                }
            }
            @if let Some(failure) = row.failure {
                td .label .faint colspan=(figure_columns) { (failure) }
            }
        }
    }
}

fn title_for(report: &Report, subject: &Subject, title: &str) -> String {
    if report.compares_files() { format!("{}: {title}", subject.game) } else { title.to_owned() }
}

fn heading(title: &str, caption: &str) -> Markup {
    html! {
        h2 { (printable(title)) }
        p .caption { (printable(caption)) }
    }
}

fn code_block(text: &str) -> Markup {
    html! { pre { code { (printable(text)) } } }
}

/// Lets a narrow screen wrap a name such as `Jab.damage` after its dot.
fn breakable_at_dots(name: &str) -> Markup {
    html! {
        @for part in name.split_inclusive('.') {
            (part)
            @if part.ends_with('.') { wbr; }
        }
    }
}
