//! Edits to a source's original text.

use std::ops::Range;

use serde_json::json;

use super::Source;

/// A replacement for some bytes of a text.
pub(crate) type Edit = (Range<usize>, String);

/// The source with edits made to it. They must be in order, and must not overlap.
pub(crate) fn edited(source: &Source, edits: &[Edit]) -> Source {
    let (original, mut text, mut copied) = (source.original_text(), String::new(), 0);
    for (bytes, replacement) in edits {
        text.extend([&original[copied..bytes.start], replacement]);
        copied = bytes.end;
    }
    Source::edited(source.name(), source.path().map(ToOwned::to_owned), &(text + &original[copied..]))
}

/// Where an offset lies once the edits are made.
pub(crate) fn moved(offset: usize, edits: &[Edit]) -> usize {
    let earlier = edits.iter().take_while(|(bytes, _)| bytes.end <= offset);
    earlier.fold(offset, |offset, (bytes, text)| offset + text.len() - bytes.len())
}

/// An edit as `check --json` gives it. Its place is counted as a diagnostic's is.
pub(crate) fn edit_to_json(source: &Source, (bytes, text): &Edit) -> serde_json::Value {
    let [start, end] = [bytes.start, bytes.end]
        .map(|offset| Source::new("", &source.original_text()[..offset]).whole().end_location());
    json!({"line": start.line, "column": start.column, "end_line": end.line, "end_column": end.column, "text": text})
}
