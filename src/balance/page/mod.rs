//! The report, as a web page.

mod charts;

use super::bias::ADVICE;
use super::report::{Report, Subject};
use super::{sentences, tables};
use crate::view::html::{chart, escaped, page};

pub(crate) fn report_page(report: &Report) -> String {
    let subjects = &report.subjects;
    let mut rows: Vec<String> = Vec::new();
    rows.extend(sentences::comparison(report).map(|text| card(true, &paragraph("chief", &text))));
    rows.push(subjects.iter().map(|subject| findings(report, subject)).collect());
    rows.extend(subjects.iter().filter_map(|subject| hidden_bias(report, subject)));
    let charts = [charts::results, charts::length, charts::action_use].map(|draw| {
        let played = subjects.iter().filter(|subject| !subject.points.is_empty());
        played
            .filter_map(|subject| Some(chart_card(report, subject, &draw(report, subject)?)))
            .collect::<String>()
    });
    // Charts of one kind stand side by side. One rule file's all share a row.
    if report.compares_files() {
        rows.extend(charts.into_iter().filter(|row| !row.is_empty()));
    } else {
        rows.push(charts.concat());
    }
    rows.push(card(true, &figures(report)));

    let cards: String = rows.iter().map(|row| format!("<div class=\"row\">\n{row}</div>\n")).collect();
    let title = sentences::title(report);
    let body = format!(
        "<header><h1>{}</h1>{}</header>\n<main>\n{cards}</main>\n",
        escaped(&title),
        paragraph("faint", &sentences::conditions(report))
    );
    page(&format!("{title}: balance"), chart::STYLE, &body)
}

fn chart_card(report: &Report, subject: &Subject, chart: &charts::Chart) -> String {
    card(chart.is_wide, &(heading(&title_for(report, subject, chart.title), &chart.caption) + &chart.markup))
}

fn findings(report: &Report, subject: &Subject) -> String {
    let mut markup = String::new();
    if report.compares_files() {
        markup += &heading(&subject.game, &subject.title);
    }
    for (index, sentence) in sentences::verdict(report, subject).iter().enumerate() {
        markup += &paragraph(if index == 0 && !report.compares_files() { "chief" } else { "" }, sentence);
    }
    let asides = [sentences::scores(report, subject), sentences::forfeits(subject)];
    markup.extend(asides.iter().flatten().map(|sentence| paragraph("", sentence)));
    markup.extend(sentences::unused_actions(report, subject).iter().map(|sentence| paragraph("", sentence)));
    for (sentence, command) in sentences::failures(report, subject) {
        markup += &paragraph("", &sentence);
        markup.extend(command.as_deref().map(listing));
    }
    if let Some(seat_order) = subject.seat_order.as_ref().filter(|checked| checked.repro_scripts.is_empty()) {
        markup.extend(seat_order.findings.text().lines().map(|line| paragraph("faint", line)));
    }
    card(!report.compares_files(), &markup)
}

fn hidden_bias(report: &Report, subject: &Subject) -> Option<String> {
    let seat_order = subject.seat_order.as_ref().filter(|checked| !checked.repro_scripts.is_empty())?;
    let title = format!("Hidden seat bias{}", sentences::at(report, &seat_order.setting));
    let mut markup =
        heading(&title_for(report, subject, &title), "A step whose outcome depends on who sits where");
    for (conflict, repro_script) in seat_order.conflicts() {
        markup += &paragraph("", &conflict.summary());
        markup.extend(repro_script.script.as_deref().map(listing));
        markup += &paragraph("faint", &sentences::whereabouts(repro_script));
    }
    Some(card(true, &(markup + &paragraph("", ADVICE))))
}

fn title_for(report: &Report, subject: &Subject, title: &str) -> String {
    if report.compares_files() { format!("{}: {title}", subject.game) } else { title.to_owned() }
}

fn figures(report: &Report) -> String {
    let figures = tables::figures(report);
    let mut markup = heading("Figures", "Shares of all matches, with 95% intervals, and the mean length");
    markup += "<div class=\"scroller\" tabindex=\"0\"><table class=\"figures\">\n<tr>";
    for (column, text) in figures.headings.iter().enumerate() {
        let class = if column < figures.label_columns { " class=\"label\"" } else { "" };
        markup += &format!("<th scope=\"col\"{class}>{}</th>", escaped(text).replace('.', ".<wbr>"));
    }
    for row in &figures.rows {
        markup += if row.is_closest { "</tr>\n<tr class=\"chosen\">" } else { "</tr>\n<tr>" };
        markup.extend(row.labels.iter().map(|label| format!("<td class=\"label\">{}</td>", escaped(label))));
        for (figure, interval) in &row.figures {
            let interval = interval.as_ref().map(|range| format!(" <span class=\"faint\">({range})</span>"));
            markup += &format!("<td>{}{}</td>", escaped(figure), interval.unwrap_or_default());
        }
        let span = figures.headings.len() - figures.label_columns;
        markup.extend(
            row.failure.map(|why| format!("<td class=\"label faint\" colspan=\"{span}\">{why}</td>")),
        );
    }
    markup += "</tr>\n</table></div>\n";
    markup.extend(sentences::unfinished(report).map(|text| paragraph("faint", &text)));
    markup
}

fn card(is_wide: bool, markup: &str) -> String {
    format!("<section class=\"card{}\">\n{markup}</section>\n", if is_wide { " wide" } else { "" })
}

fn heading(title: &str, caption: &str) -> String {
    format!("<h2>{}</h2>\n{}", escaped(title), paragraph("caption", caption))
}

/// What stands between backticks is set as code.
fn paragraph(class: &str, text: &str) -> String {
    let text = escaped(text);
    let set = |(index, part): (usize, &str)| {
        if index % 2 == 1 { format!("<code>{part}</code>") } else { part.to_owned() }
    };
    let is_paired = text.matches('`').count().is_multiple_of(2);
    let markup: String = if is_paired { text.split('`').enumerate().map(set).collect() } else { text };
    format!("<p class=\"{class}\">{markup}</p>\n")
}

fn listing(text: &str) -> String {
    format!("<pre><code>{}</code></pre>\n", escaped(text))
}
