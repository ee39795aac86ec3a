//! Reading files.

#![allow(clippy::disallowed_methods, reason = "the core reads files here")]

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::Options;
use crate::base::diagnostic::wording::clipped;
use crate::base::diagnostic::{Code, Diagnostic, Error, MAX_RECORDING_BYTES, Source, Span};

impl Source {
    /// Reads a text file in UTF-8, UTF-16 or Windows-1252. The path `-` is standard input.
    pub fn read(path: impl AsRef<Path>) -> Result<Source, Error> {
        Ok(read(path.as_ref(), None)?)
    }
}

pub(super) fn is_file(path: impl AsRef<Path>) -> bool {
    path.as_ref().is_file()
}

/// Reads the file that a path in another file refers to.
pub(super) fn beside(reference: &Span, options: &Options) -> Result<Source, Diagnostic> {
    let (actual, shown) = locate(reference);
    options.admit(&actual)?;
    read(&actual, Some(&shown))
}

pub(super) fn is_beside(reference: &Span) -> bool {
    locate(reference).0.is_file()
}

/// Where a path in a file leads, and how messages show it.
fn locate(reference: &Span) -> (PathBuf, PathBuf) {
    let from = reference.source();
    let sibling =
        |file: &Path, path: &str| file.parent().unwrap_or(Path::new("")).join(path.replace('\\', "/"));
    let shown = |path: &str| sibling(Path::new(from.name()), path);
    let actual =
        |path: &str| from.path().map_or(Path::new(".").join(shown(path)), |file| sibling(file, path));
    let path = spelling_on_disk(reference.original_text(), actual);
    (actual(&path), shown(&path))
}

/// A path as it was typed, unless more of it exists with its accents composed (NFC).
///
/// Stored files rely on that exception: an editor may decompose a file's accents, but renames no folder.
/// `locate` says where a spelling leads.
pub(crate) fn spelling_on_disk(typed: &str, locate: impl Fn(&str) -> PathBuf) -> String {
    let composed: String = typed.nfc().collect();
    if composed != typed && existing_parts(&locate(&composed)) > existing_parts(&locate(typed)) {
        return composed;
    }
    typed.to_owned()
}

/// How many of a path's first components exist. A bot may be given a file that it has yet to write.
fn existing_parts(path: &Path) -> usize {
    let mut start = PathBuf::new();
    let exists = |part: &Component| {
        start.push(part);
        start.exists()
    };
    path.components().take_while(exists).count()
}

fn read(path: &Path, shown: Option<&Path>) -> Result<Source, Diagnostic> {
    read_with_bytes(path, shown).map(|(source, _)| source)
}

/// Reads a file, and also gives the bytes that it was decoded from. `shown` replaces the path in messages.
pub(crate) fn read_with_bytes(path: &Path, shown: Option<&Path>) -> Result<(Source, Vec<u8>), Diagnostic> {
    let (name, input) = open(path, shown.unwrap_or(path))?;
    let mut bytes = Vec::new();
    input
        .take(MAX_RECORDING_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| unreadable(&name, &cause))?;
    let canonical = path.canonicalize().ok().filter(|_| path != Path::new("-"));
    Ok((Source::decode(&name, canonical, &bytes)?, bytes))
}

/// Opens a file or standard input, and gives its name for messages.
pub(crate) fn open_input(path: &Path) -> Result<(String, Box<dyn Read>), Diagnostic> {
    open(path, path)
}

fn open(path: &Path, shown: &Path) -> Result<(String, Box<dyn Read>), Diagnostic> {
    if path == Path::new("-") {
        return Ok(("<stdin>".to_owned(), Box::new(io::stdin())));
    }
    let name = shown.display().to_string();
    super::file_stamps::note_read(path);
    let file = File::open(path).map_err(|cause| unreadable(&name, &cause))?;
    Ok((name, Box::new(file)))
}

/// The folder that holds a file, which is `.` for a path with no folder in it.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn unwritable(path: &Path, cause: &io::Error) -> Diagnostic {
    let name = clipped(&path.display().to_string(), 200);
    Diagnostic::new(Code::UnwritableFile, format!("cannot write `{name}`: {cause}"))
        .with_help("check that its folder exists, and that you may write there")
}

pub(crate) fn unreadable(name: &str, cause: &io::Error) -> Diagnostic {
    let name = clipped(name, 200);
    let message = match cause.kind() {
        io::ErrorKind::NotFound => format!("there is no file `{name}`"),
        io::ErrorKind::IsADirectory => format!("`{name}` is a folder, not a file"),
        _ => format!("cannot read `{name}`: {cause}"),
    };
    Diagnostic::new(Code::UnreadableFile, message)
        .with_help("check the path; one inside a file counts from that file's folder")
}
