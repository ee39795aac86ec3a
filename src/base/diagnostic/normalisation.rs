//! Makes line ends and accents uniform, and finds the way back to the text as it was written.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::char::{canonical_combining_class, decompose_canonical};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc, is_nfc_quick};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// DOS tools end a file with this character.
const CTRL_Z: char = '\u{1a}';
/// Longest first. A transfer that converts line ends puts one more CR into each CRLF.
const LINE_ENDS: [&str; 4] = ["\r\r\r\n", "\r\r\n", "\r\n", "\r"];

/// The text with LF line ends and composed accents (NFC), and without a byte-order mark or a final Ctrl-Z.
pub(super) fn normalise(original: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(&original[content_range(original)]);
    if text.contains('\r') {
        text = Cow::Owned(with_line_feeds(&text));
    }
    if text.is_ascii() || is_nfc(&text) { text } else { Cow::Owned(text.nfc().collect()) }
}

fn content_range(original: &str) -> Range<usize> {
    let start = original.len() - original.trim_start_matches(BYTE_ORDER_MARK).len();
    start..start + original[start..].trim_end_matches(CTRL_Z).len()
}

fn with_line_feeds(mut text: &str) -> String {
    let mut converted = String::with_capacity(text.len());
    while let Some(at) = text.find('\r') {
        converted.extend([&text[..at], "\n"]);
        text = &text[at + line_end_length(&text[at..]).unwrap_or(1)..];
    }
    converted + text
}

fn line_end_length(text: &str) -> Option<usize> {
    LINE_ENDS.into_iter().find(|line_end| text.starts_with(line_end)).map(str::len)
}

/// Turns offsets in a normalised text into offsets in its original.
pub(super) struct OffsetMap {
    /// In the order of the text.
    changes: Vec<Change>,
    /// The length of the byte-order mark, if there is one.
    start: usize,
}

/// A run of bytes that normalising replaced with others.
struct Change {
    normalised: Range<usize>,
    original: Range<usize>,
}

impl OffsetMap {
    pub fn new(original: &str) -> OffsetMap {
        let content = content_range(original);
        let mut changes = Vec::new();
        let (mut read, mut written) = (content.start, 0);
        while read < content.end {
            let (before, after) = first_unit(&original[read..content.end]);
            for (old, new) in split_off_base(before, &after) {
                if old != new {
                    changes.push(Change {
                        normalised: written..written + new.len(),
                        original: read..read + old.len(),
                    });
                }
                read += old.len();
                written += new.len();
            }
        }
        OffsetMap { changes, start: content.start }
    }

    /// An offset inside a changed run of bytes gives the end of that run.
    pub fn original_offset(&self, offset: usize) -> usize {
        let earlier = self.changes.partition_point(|change| change.normalised.start < offset);
        match self.changes[..earlier].last() {
            Some(change) => change.original.end + offset.saturating_sub(change.normalised.end),
            None => self.start + offset,
        }
    }
}

/// The shortest start of `text` that can be normalised by itself, and what it becomes.
fn first_unit(text: &str) -> (&str, Cow<'_, str>) {
    if let Some(length) = line_end_length(text) {
        return (&text[..length], Cow::Borrowed("\n"));
    }
    let next = text.char_indices().skip(1).find(|&(_, character)| !can_combine_backwards(character));
    let unit = &text[..next.map_or(text.len(), |(at, _)| at)];
    (unit, if unit.is_ascii() { Cow::Borrowed(unit) } else { Cow::Owned(unit.nfc().collect()) })
}

/// Splits a unit and its normal form after the first character, if the accents did not combine with it.
/// That character may be a quote or a blank, so a token may end there.
fn split_off_base<'a>(before: &'a str, after: &'a str) -> [(&'a str, &'a str); 2] {
    let (base, accents) = before.split_at(before.ceil_char_boundary(1));
    let rest = if accents.is_empty() { None } else { after.strip_prefix(&base.nfc().collect::<String>()) };
    match rest {
        Some(rest) => [(base, &after[..after.len() - rest.len()]), (accents, rest)],
        None => [(before, after), ("", "")],
    }
}

/// Whether NFC may join a character to the one before it, or swap the two.
fn can_combine_backwards(character: char) -> bool {
    let mut base = None;
    decompose_canonical(character, |part| _ = base.get_or_insert(part));
    let base = base.unwrap_or(character);
    canonical_combining_class(base) != 0 || is_nfc_quick(std::iter::once(base)) != IsNormalized::Yes
}
