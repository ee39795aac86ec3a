//! Reading files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::base::diagnostic::{Code, Diagnostic, Error, MAX_SOURCE_BYTES, Source, Span};

impl Source {
    /// Reads a text file in UTF-8, UTF-16 or Windows-1252. The path `-` is standard input.
    pub fn read(path: impl AsRef<Path>) -> Result<Source, Error> {
        Ok(read(path.as_ref(), None)?)
    }
}

/// Reads the file that a path in another file refers to.
pub(crate) fn beside(reference: &Span) -> Result<Source, Diagnostic> {
    let from = reference.source();
    let sibling =
        |file: &Path| file.parent().unwrap_or(Path::new("")).join(reference.text().replace('\\', "/"));
    let shown = sibling(Path::new(from.name()));
    let actual = from.path().map_or(Path::new(".").join(&shown), sibling);
    read(&actual, Some(&shown))
}

fn read(path: &Path, shown: Option<&Path>) -> Result<Source, Diagnostic> {
    let (name, input) = open(path, shown.unwrap_or(path))?;
    let mut bytes = Vec::new();
    input
        .take(MAX_SOURCE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| unreadable(&name, &cause))?;
    let canonical = path.canonicalize().ok().filter(|_| path != Path::new("-"));
    Source::decode(&name, canonical, &bytes)
}

/// Opens a file or standard input, and gives its name for messages.
pub(crate) fn open_input(path: &Path) -> Result<(String, Box<dyn Read>), Diagnostic> {
    let (name, mut input) = open(path, path)?;
    let mut head = Vec::new();
    input.by_ref().take(2).read_to_end(&mut head).map_err(|cause| unreadable(&name, &cause))?;
    // A stream's decoder knows UTF-16 only by its byte-order mark.
    let mark: &[u8] = match head[..] {
        [1..=127, 0] => b"\xff\xfe",
        [0, 1..=127] => b"\xfe\xff",
        _ => b"",
    };
    Ok((name, Box::new(mark.chain(io::Cursor::new(head)).chain(input))))
}

fn open(path: &Path, shown: &Path) -> Result<(String, Box<dyn Read>), Diagnostic> {
    if path == Path::new("-") {
        return Ok(("<stdin>".to_owned(), Box::new(io::stdin())));
    }
    let name = shown.display().to_string();
    super::file_stamps::note(path);
    let file = File::open(path).map_err(|cause| unreadable(&name, &cause))?;
    Ok((name, Box::new(file)))
}

/// That of a bare name is `.`.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn unwritable(path: &Path, cause: &io::Error) -> Diagnostic {
    let name = crate::base::diagnostic::wording::clipped(&path.display().to_string(), 200);
    Diagnostic::new(Code::UnwritableFile, format!("cannot write `{name}`: {cause}"))
        .with_help("check that its folder exists, and that you may write there")
}

pub(crate) fn unreadable(name: &str, cause: &io::Error) -> Diagnostic {
    let name = crate::base::diagnostic::wording::clipped(name, 200);
    let message = match cause.kind() {
        io::ErrorKind::NotFound => format!("there is no file `{name}`"),
        io::ErrorKind::IsADirectory => format!("`{name}` is a folder, not a file"),
        _ => format!("cannot read `{name}`: {cause}"),
    };
    Diagnostic::new(Code::UnreadableFile, message)
        .with_help("check the path; one inside a file counts from that file's folder")
}
