//! Text with a name, and places in it.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::encoding::decode;
use super::normalisation::{OffsetMap, normalise};
use super::{Code, Diagnostic};

pub(crate) const MAX_SOURCE_BYTES: usize = 16 << 20;
/// A recording of the longest match by default, with eight players, may pass the limit of other files.
pub(crate) const MAX_RECORDING_BYTES: usize = 64 << 20;

/// A rule file, script, map or other input, with the name that diagnostics show for it.
///
/// Cloning is cheap. The text is normalised: line ends become LF, accents are composed (NFC), and a
/// byte-order mark and a final Ctrl-Z are dropped. The original is kept too.
#[derive(Clone)]
pub struct Source(Arc<Contents>);

struct Contents {
    name: String,
    text: String,
    /// `None` if normalising changed nothing.
    original: Option<Original>,
    path: Option<PathBuf>,
    skipped: Skipped,
    line_starts: OnceLock<Vec<usize>>,
}

/// The text before it was normalised.
struct Original {
    text: String,
    offsets: OnceLock<OffsetMap>,
}

/// What came before a text that was cut from a longer one.
#[derive(Clone, Copy, Default)]
struct Skipped {
    lines: usize,
    /// The characters before the text on its first line.
    characters: usize,
}

impl Source {
    /// Wraps text that is already in memory.
    pub fn new(name: impl Into<String>, text: &str) -> Source {
        Source::normalised(name.into(), text, None, Skipped::default())
    }

    /// An editor's text for the file at `path`, which is canonical if the file exists.
    pub(crate) fn edited(name: &str, path: Option<PathBuf>, text: &str) -> Source {
        Source::normalised(name.to_owned(), text, path, Skipped::default())
    }

    /// Text to be shown in the place of the line on which `replaced` starts.
    pub(crate) fn in_place_of(replaced: &Span, text: &str) -> Source {
        let skipped = Skipped { lines: replaced.line() - 1, characters: 0 };
        Source::normalised(replaced.source.name().to_owned(), text, None, skipped)
    }

    /// A piece of a longer stream, which starts after `lines` lines and `characters` characters.
    /// It is not normalised.
    pub(crate) fn fragment(name: &str, text: String, lines: usize, characters: usize) -> Source {
        Source::build(name.to_owned(), text, None, None, Skipped { lines, characters })
    }

    /// Reads bytes in UTF-8, UTF-16 or Windows-1252.
    pub(crate) fn decode(name: &str, path: Option<PathBuf>, bytes: &[u8]) -> Result<Source, Diagnostic> {
        let is_script = name.ends_with(".match") || bytes.starts_with(b"play ");
        let limit = if is_script { MAX_RECORDING_BYTES } else { MAX_SOURCE_BYTES };
        if bytes.len() > limit {
            return Err(too_large(name, limit));
        }
        let text = decode(bytes);
        if text.contains('\0') {
            return Err(Diagnostic::new(Code::NotText, format!("`{name}` is binary data, not text"))
                .with_help("save it as plain text, in UTF-8"));
        }
        Ok(Source::normalised(name.to_owned(), &text, path, Skipped::default()))
    }

    fn normalised(name: String, written: &str, path: Option<PathBuf>, skipped: Skipped) -> Source {
        let text = normalise(written).into_owned();
        let original =
            (text != written).then(|| Original { text: written.to_owned(), offsets: OnceLock::new() });
        Source::build(name, text, original, path, skipped)
    }

    fn build(
        name: String,
        text: String,
        original: Option<Original>,
        path: Option<PathBuf>,
        skipped: Skipped,
    ) -> Source {
        Source(Arc::new(Contents { name, text, original, path, skipped, line_starts: OnceLock::new() }))
    }

    /// The name that diagnostics show.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The whole text, normalised.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The whole text as it was written, with its own line ends, accents and byte-order mark.
    pub fn original_text(&self) -> &str {
        self.0.original.as_ref().map_or(self.text(), |original| &original.text)
    }

    /// Where a range of [`Source::text`] lies in [`Source::original_text`].
    pub(crate) fn original_range(&self, range: Range<usize>) -> Range<usize> {
        let Some(original) = &self.0.original else { return range };
        let offsets = original.offsets.get_or_init(|| OffsetMap::new(&original.text));
        offsets.original_offset(range.start)..offsets.original_offset(range.end)
    }

    /// The canonical path of the file, if the text came from one.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// Refuses text beyond the size limit. A file's size was checked in bytes, before it was decoded.
    pub(crate) fn check_size(&self) -> Result<(), Diagnostic> {
        if self.path().is_none() && self.text().len() > MAX_SOURCE_BYTES {
            return Err(too_large(self.name(), MAX_SOURCE_BYTES));
        }
        Ok(())
    }

    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        Span { source: self.clone(), start: range.start as u32, end: range.end as u32 }
    }

    pub(crate) fn whole(&self) -> Span {
        self.span(0..self.text().len())
    }

    fn line_starts(&self) -> &[usize] {
        self.0.line_starts.get_or_init(|| {
            let later = self.text().match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(later).collect()
        })
    }

    /// The line that holds a byte, counted from 0 within this text.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    /// The bytes of a line, without its line end.
    pub(crate) fn line_range(&self, line: usize) -> Option<Range<usize>> {
        let starts = self.line_starts();
        let end = starts.get(line + 1).map_or(self.text().len(), |next| next - 1);
        starts.get(line).map(|&start| start..end)
    }

    pub(crate) fn lines_skipped(&self) -> usize {
        self.0.skipped.lines
    }
}

fn too_large(name: &str, limit: usize) -> Diagnostic {
    Diagnostic::new(
        Code::LimitFileSize,
        format!("`{name}` is larger than the file size limit of {} MiB", limit >> 20),
    )
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// Two sources are equal if one is a clone of the other.
impl PartialEq for Source {
    fn eq(&self, other: &Source) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A run of bytes in a source's normalised text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Span {
    source: Source,
    start: u32,
    end: u32,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct SpanKey(usize, u32);

impl Span {
    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text(&self) -> &str {
        &self.source.text()[self.range()]
    }

    /// Where the span lies in its source's original text.
    pub fn original_range(&self) -> Range<usize> {
        self.source.original_range(self.range())
    }

    /// The text as it was typed. A path needs this, since most file systems do not normalise names.
    pub fn original_text(&self) -> &str {
        &self.source.original_text()[self.original_range()]
    }

    /// Identifies the span's start in a hash set, for as long as its source exists.
    pub fn key(&self) -> SpanKey {
        SpanKey(Arc::as_ptr(&self.source.0).addr(), self.start)
    }

    /// From the start of this span to the end of `last`.
    pub fn to(&self, last: &Span) -> Span {
        Span { source: self.source.clone(), start: self.start, end: last.end }
    }

    /// A part of this span, given in bytes from its start.
    pub fn part(&self, range: Range<usize>) -> Span {
        let start = self.start as usize;
        self.source.span(start + range.start..start + range.end)
    }

    /// The line on which the span starts, counted from 1.
    pub fn line(&self) -> usize {
        self.source.lines_skipped() + self.source.line_of(self.start as usize) + 1
    }

    pub fn location(&self) -> Location {
        let start = self.start as usize;
        let line = self.source.line_of(start);
        let before = &self.source.text()[self.source.line_starts()[line]..start];
        let skipped = if line == 0 { self.source.0.skipped.characters } else { 0 };
        Location {
            file: self.source.name().to_owned(),
            line: self.line(),
            column: skipped + before.chars().count() + 1,
        }
    }

    /// The place just after the span's last character.
    pub fn end_location(&self) -> Location {
        self.source.span(self.range().end..self.range().end).location()
    }

    /// The text of the lines that the span touches.
    pub fn whole_lines(&self) -> &str {
        let line_at =
            |offset: u32| self.source.line_range(self.source.line_of(offset as usize)).unwrap_or_default();
        &self.source.text()[line_at(self.start).start..line_at(self.end).end]
    }

    /// The place as `file:line`.
    pub fn file_and_line(&self) -> String {
        format!("{}:{}", self.source.name(), self.line())
    }
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file's name, as it was given.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}
