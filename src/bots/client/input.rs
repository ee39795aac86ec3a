//! A bot's standard input. The referee keeps it open, so reading past the end of a message would block.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use crate::base::diagnostic::{Code, Diagnostic, MAX_SOURCE_BYTES, Source, Span, decode_stream};
use crate::engine::catalog::{open_input, unreadable};

/// A turn message lists every legal action, so its limit is higher than a file's.
const MAX_LINE_BYTES: usize = 128 << 20;

pub(crate) struct Input {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    lines_read: usize,
}

impl Input {
    pub fn standard() -> Result<Input, Diagnostic> {
        let (name, bytes) = open_input(Path::new("-"))?;
        let decoded = decode_stream(bytes).map_err(|cause| unreadable(&name, &cause))?;
        Ok(Input { name, reader: BufReader::new(Box::new(decoded)), lines_read: 0 })
    }

    /// The next line, without its line end.
    pub(super) fn line(&mut self) -> Result<Option<Span>, Diagnostic> {
        let mut bytes = Vec::new();
        let read = self.reader.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes);
        if read.map_err(|cause| unreadable(&self.name, &cause))? == 0 {
            return Ok(None);
        }
        self.lines_read += 1;
        if bytes.len() > MAX_LINE_BYTES {
            let message = format!("line {} of `{}` is longer than 128 MiB", self.lines_read, self.name);
            return Err(
                Diagnostic::new(Code::BadMessage, message).with_help("end each line with a line feed")
            );
        }
        // DOS tools end a file with Ctrl-Z.
        let text = String::from_utf8_lossy(&bytes).trim_end_matches(['\n', '\r', '\u{1a}']).to_owned();
        Ok(Some(Source::fragment(&self.name, text, self.lines_read - 1, 0).whole()))
    }

    /// The next line that is not blank.
    pub(super) fn filled_line(&mut self) -> Result<Option<Span>, Diagnostic> {
        loop {
            match self.line()? {
                Some(line) if line.text().trim().is_empty() => {}
                line => return Ok(line),
            }
        }
    }

    /// All of the input, or as much of it as first satisfies `is_complete`.
    pub(super) fn until(&mut self, is_complete: impl Fn(&str) -> bool) -> Result<Source, Diagnostic> {
        // No position is larger than this, and examining a huge input after every read would take quadratic time.
        const MAX_EXAMINED_BYTES: usize = 1 << 20;
        let mut bytes = Vec::new();
        loop {
            let more = self.reader.fill_buf().map_err(|cause| unreadable(&self.name, &cause))?;
            let count = more.len();
            bytes.extend_from_slice(more);
            self.reader.consume(count);
            let is_enough =
                bytes.len() <= MAX_EXAMINED_BYTES && is_complete(&String::from_utf8_lossy(&bytes));
            if count == 0 || is_enough || bytes.len() > MAX_SOURCE_BYTES {
                return Source::decode(&self.name, None, &bytes);
            }
        }
    }
}
