//! Where a bot's standard error goes.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use crate::base::diagnostic::wording::counted;

/// The most bytes that are logged for one bot in one match.
const MAX_LOG: usize = 1 << 20;
const MAX_TAIL_BYTES: usize = 8 * 1024;
/// The starts of the lines that Node and Rust print after the cause of a crash.
const CRASH_FOOTERS: [&[u8]; 4] = [b"Node.js v", b"}", b"note: ", b"stack backtrace:"];

/// A bot's log file. It is created only when there is something to write.
pub(super) struct Log {
    /// `None` if there is no log, or once the log is full or has failed.
    path: Option<PathBuf>,
    file: Option<File>,
    room: usize,
    failure: Option<io::Error>,
}

impl Log {
    pub fn new(path: Option<&OsStr>) -> Log {
        Log { path: path.map(PathBuf::from), file: None, room: MAX_LOG, failure: None }
    }

    pub fn add(&mut self, bytes: &[u8]) {
        if let Err(cause) = self.write(bytes) {
            self.failure = Some(cause);
            self.path = None;
        }
    }

    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.failure.take()
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(path) = self.path.as_ref().filter(|_| !bytes.is_empty()) else { return Ok(()) };
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(File::create(path)?),
        };
        let (kept, cut) = bytes.split_at(bytes.len().min(self.room));
        file.write_all(kept)?;
        self.room -= kept.len();
        if !cut.is_empty() {
            writeln!(
                file,
                "\n[gridlaw: the log was cut here, at its limit of {}]",
                counted(MAX_LOG, "byte")
            )?;
            self.path = None;
        }
        Ok(())
    }
}

/// The end of standard error, which is kept even when the log is full.
#[derive(Default)]
pub(super) struct StderrTail(Vec<u8>);

impl StderrTail {
    pub fn add(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
        self.0.drain(..self.0.len().saturating_sub(MAX_TAIL_BYTES));
    }

    /// The line most likely to give the cause of a crash: the last that is not indented like a stack trace,
    /// and is not a runtime's footer.
    pub fn line(&self) -> &[u8] {
        let mut lines = self.0.rsplit(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
        let could_be_cause = |line: &&[u8]| {
            !line[0].is_ascii_whitespace() && !CRASH_FOOTERS.iter().any(|footer| line.starts_with(footer))
        };
        lines.clone().find(could_be_cause).or_else(|| lines.next()).unwrap_or_default()
    }
}
