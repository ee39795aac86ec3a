//! What the manual says of a keyword or a built-in. The editor shows the manual's own tables.

use std::sync::LazyLock;

use crate::lang::reference::NameKind;
use crate::lang::syntax::is_keyword;

const PAGES: [&str; 2] = [include_str!("../../docs/language.md"), include_str!("../../docs/scripts.md")];

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let lines: Vec<&str> = PAGES.iter().flat_map(|page| page.lines()).collect();
    let tables = lines.chunk_by(|line, next| line.starts_with('|') && next.starts_with('|'));
    tables.filter(|lines| lines.len() > 2).flat_map(entries_in).collect()
});

/// One of the forms in the first column of a table.
pub(super) struct Entry {
    topic: Topic,
    /// The way to write it, such as `flood(from, through)`.
    pub form: &'static str,
    /// The rest of the row, as Markdown.
    pub meaning: String,
}

/// What a table is about. Its headings tell.
#[derive(Clone, Copy, PartialEq)]
enum Topic {
    /// The list of all items, which has only a few words on each.
    Overview,
    Keyword,
    BuiltIn,
    Type,
    Forfeit,
}

impl Topic {
    fn of_table(headings: &[&str]) -> Option<Topic> {
        match headings {
            ["Item", "Declares"] => Some(Topic::Overview),
            ["Item" | "Clause" | "Statement" | "Hook" | "Line", ..] => Some(Topic::Keyword),
            ["Name" | "Function" | "Aggregate", ..] => Some(Topic::BuiltIn),
            ["Type", ..] => Some(Topic::Type),
            ["Forfeit", ..] => Some(Topic::Forfeit),
            _ => None,
        }
    }
}

/// The entries of a name that no file declares.
pub(super) fn of_name(name: &str, kind: NameKind) -> Vec<&'static Entry> {
    let topic = match kind {
        NameKind::BuiltIn => Topic::BuiltIn,
        NameKind::Type => Topic::Type,
        NameKind::Forfeit => Topic::Forfeit,
        _ => return Vec::new(),
    };
    let has_name = |entry: &&Entry| entry.form.trim_start_matches('!').split('(').next() == Some(name);
    ENTRIES.iter().filter(|entry| entry.topic == topic).filter(has_name).collect()
}

/// The entries of the longest run of keywords, such as `draw when`, that takes in the word at `index` of a text.
pub(super) fn of_keyword(words: &[&str], index: usize) -> Vec<&'static Entry> {
    let fit = |entry: &Entry| {
        let keywords: Vec<&str> = entry.form.split([' ', ',']).take_while(|word| is_keyword(word)).collect();
        let mut starts = (0..keywords.len()).filter_map(|before| index.checked_sub(before));
        let is_written = starts.any(|start| words[start..].starts_with(&keywords));
        let is_detailed = entry.topic == Topic::Keyword;
        (is_written && (is_detailed || entry.topic == Topic::Overview))
            .then_some((keywords.len(), is_detailed))
    };
    let best = ENTRIES.iter().filter_map(fit).max();
    ENTRIES.iter().filter(|entry| best.is_some() && fit(entry) == best).collect()
}

/// A paragraph of Markdown for each row that the entries come from.
pub(super) fn paragraphs(entries: &[&Entry]) -> Vec<String> {
    let paragraph = |row: &[&Entry]| {
        let forms: Vec<String> = row.iter().map(|entry| format!("`{}`", entry.form)).collect();
        let separator = if row[0].meaning.is_empty() { "" } else { ": " };
        format!("{}{separator}{}", forms.join(", "), row[0].meaning)
    };
    entries.chunk_by(|entry, next| entry.meaning == next.meaning).map(paragraph).collect()
}

fn entries_in(table: &[&'static str]) -> Vec<Entry> {
    let columns = |row: &'static str| Vec::from_iter(row.trim_matches('|').split(" | ").map(str::trim));
    let headings = columns(table[0]);
    let Some(topic) = Topic::of_table(&headings) else { return Vec::new() };
    let mut entries = Vec::new();
    for row in table[2..].iter().map(|row| columns(row)) {
        let meaning = meaning(&headings[1..], &row[1..]);
        // Every second piece between backticks is code.
        let forms = row[0].split('`').skip(1).step_by(2);
        entries.extend(forms.map(|form| Entry { topic, form, meaning: meaning.clone() }));
    }
    entries
}

/// Begins with the column that defines, if there is one. Each other column follows with its heading.
fn meaning(headings: &[&str], columns: &[&str]) -> String {
    let defines = |heading: &str| matches!(heading, "Is" | "Gives" | "Meaning");
    let mut parts: Vec<_> = headings.iter().zip(columns).filter(|(_, text)| !text.is_empty()).collect();
    parts.sort_by_key(|(heading, _)| !defines(heading));
    let sentences = parts.into_iter().map(|(heading, text)| {
        if defines(heading) { (*text).to_owned() } else { format!("*{heading}* {text}") }
    });
    without_links(&Vec::from_iter(sentences).join(". ").replace("\\|", "|"))
}

/// The manual's links lead nowhere from an editor.
fn without_links(text: &str) -> String {
    let mut pieces = text.split("](");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if let Some(opening) = plain.rfind('[') {
            plain.remove(opening);
        }
        plain += piece.split_once(')').map_or(piece, |(_, rest)| rest);
    }
    plain
}
