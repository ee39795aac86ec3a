//! What the manual says of a keyword or a built-in. The editor shows the manual's own tables.

const PAGES: [&str; 2] = [include_str!("../../docs/language.md"), include_str!("../../docs/scripts.md")];

/// A row of one of the manual's tables.
pub(super) struct Entry {
    /// The way to write it, such as `flood(from, through)`.
    pub form: String,
    /// The rest of the row, as Markdown.
    pub meaning: String,
}

/// The forms that begin with `word`, in the first column of any table.
pub(super) fn entries(word: &str) -> Vec<Entry> {
    let mut entries = Vec::new();
    for row in PAGES.iter().flat_map(|page| page.lines()).filter_map(|line| line.strip_prefix("| `")) {
        let Some((forms, rest)) = row.split_once(" | ") else { continue };
        let columns: Vec<&str> = rest
            .trim_end_matches('|')
            .split(" | ")
            .map(str::trim)
            .filter(|column| !column.is_empty())
            .collect();
        let meaning = without_links(&columns.join(": ").replace("\\|", "|"));
        // Every second piece between backticks is code.
        for form in forms.split('`').step_by(2) {
            if form.strip_prefix(word).is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '('])) {
                entries.push(Entry { form: form.to_owned(), meaning: meaning.clone() });
            }
        }
    }
    entries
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
