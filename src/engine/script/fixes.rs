//! The edits that diagnostics suggest. Each is tried out before it is offered.

use super::{Analysis, check};
use crate::base::diagnostic::{Diagnostic, Edit, Source, edited, moved};
use crate::engine::catalog::Options;
use crate::lang::reference::NameKind;

/// Placing the edits takes a time that grows with the square of their number.
const MAX_EDITS: usize = 500;

impl Analysis {
    /// The edits to `source`, in order, that remove one of its diagnostics. This costs a check of the file.
    pub(crate) fn fix(
        &self,
        source: &Source,
        diagnostic: &Diagnostic,
        options: &Options,
    ) -> Option<Vec<Edit>> {
        self.edits_for(source, diagnostic).filter(|edits| self.mends(source, diagnostic, edits, options))
    }

    /// One error stands for every use of an unknown name, so its fix changes them all.
    fn edits_for(&self, source: &Source, diagnostic: &Diagnostic) -> Option<Vec<Edit>> {
        let line_end = if source.original_text().contains("\r\n") { "\r\n" } else { "\n" };
        let mut edits: Vec<Edit> = Vec::new();
        for (span, text) in diagnostic.fix() {
            if span.source() != source {
                return None;
            }
            edits.push((span.original_range(), text.replace('\n', line_end)));
            let unknown = self.references().iter().filter(|name| name.kind() == NameKind::Unknown);
            let uses: Vec<_> =
                unknown.filter(|name| name.name() == span.text()).map(|name| name.range()).collect();
            if uses.contains(&span.original_range()) {
                edits.extend(uses.into_iter().map(|bytes| (bytes, text.clone())));
            }
        }
        edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        edits.dedup();
        let are_apart = edits.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start);
        (are_apart && (1..=MAX_EDITS).contains(&edits.len())).then_some(edits)
    }

    /// Whether the edits remove the diagnostic, and leave no new error on their lines.
    /// An error elsewhere may be new only because the mistake hid it.
    fn mends(&self, source: &Source, diagnostic: &Diagnostic, edits: &[Edit], options: &Options) -> bool {
        let fixed = edited(source, edits);
        let text = fixed.original_text();
        let edited_lines: Vec<_> = (edits.iter().enumerate())
            .map(|(index, (bytes, replacement))| {
                let start = moved(bytes.start, &edits[..index]);
                let end = start + replacement.len();
                let line_start = text[..start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
                line_start..=text[end..].find(['\n', '\r']).map_or(text.len(), |at| end + at)
            })
            .collect();
        let is_on_edited_line = |other: &Diagnostic| {
            other.labels().any(|(span, _)| {
                *span.source() == fixed
                    && edited_lines.iter().any(|lines| lines.contains(&span.original_range().start))
            })
        };
        let count_like = |list: &[Diagnostic], one: &Diagnostic| {
            list.iter().filter(|other| other.message() == one.message()).count()
        };
        let (before, after) = (self.diagnostics(), check(&fixed, options));
        let is_added = |other: &Diagnostic| {
            !other.is_warning()
                && is_on_edited_line(other)
                && count_like(&after, other) > count_like(before, other)
        };
        count_like(&after, diagnostic) < count_like(before, diagnostic) && !after.iter().any(is_added)
    }
}
