//! Text with a name, and places in it.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{Code, Diagnostic};

pub(crate) const MAX_SOURCE_BYTES: usize = 16 << 20;

/// A rule file, script, map or other input, with the name that diagnostics show for it.
///
/// Cloning is cheap. Line ends, a byte-order mark and the spelling of accents are made uniform.
#[derive(Clone)]
pub struct Source(Arc<Contents>);

struct Contents {
    name: String,
    text: String,
    path: Option<PathBuf>,
    /// Where the text starts, if it was cut from a stream: lines and characters skipped.
    skipped: (usize, usize),
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Wraps text that is already in memory.
    pub fn new(name: impl Into<String>, text: &str) -> Source {
        Source::build(name.into(), normalize(text), None, (0, 0))
    }

    /// A piece of a longer stream, which starts after `lines` lines and `characters` characters.
    pub(crate) fn fragment(name: &str, text: String, lines: usize, characters: usize) -> Source {
        Source::build(name.to_owned(), text, None, (lines, characters))
    }

    /// Reads bytes in any encoding that editors commonly save.
    pub(crate) fn decode(name: &str, path: Option<PathBuf>, bytes: &[u8]) -> Result<Source, Diagnostic> {
        if bytes.len() > MAX_SOURCE_BYTES {
            return Err(too_large(name));
        }
        let (text, _, _) = guess_encoding(bytes).decode(bytes);
        if text.contains('\0') {
            return Err(Diagnostic::new(Code::NotText, format!("`{name}` is binary data, not text"))
                .with_help("save it as plain text, in UTF-8"));
        }
        Ok(Source::build(name.to_owned(), normalize(&text), path, (0, 0)))
    }

    fn build(name: String, text: String, path: Option<PathBuf>, skipped: (usize, usize)) -> Source {
        Source(Arc::new(Contents { name, text, path, skipped, line_starts: OnceLock::new() }))
    }

    /// The name that diagnostics show.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The canonical path of the file, if the text came from one.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// Refuses text beyond the size limit. Text that was read from a file has passed it.
    pub(crate) fn check_size(&self) -> Result<(), Diagnostic> {
        if self.path().is_none() && self.text().len() > MAX_SOURCE_BYTES {
            return Err(too_large(self.name()));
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
        self.0.skipped.0
    }
}

fn too_large(name: &str) -> Diagnostic {
    Diagnostic::new(Code::LimitFileSize, format!("`{name}` is larger than the file size limit of 16 MiB"))
}

/// A byte-order mark, where there is one, overrules this guess.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

fn normalize(text: &str) -> String {
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    if is_nfc(&text) { text } else { text.nfc().collect() }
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

/// A run of bytes in a source.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Span {
    source: Source,
    start: u32,
    end: u32,
}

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
        let skipped = if line == 0 { self.source.0.skipped.1 } else { 0 };
        Location {
            file: self.source.name().to_owned(),
            line: self.line(),
            column: skipped + before.chars().count() + 1,
        }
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
