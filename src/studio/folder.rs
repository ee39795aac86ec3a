//! Reads and writes the files of the studio's folder, as text that an editor can hold.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::protocol::misuse;
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Source, encode_like};
use crate::contest::files::write_whole;
use crate::contest::referee::{game_reference, script_string};
use crate::engine::catalog::{Confinement, folder_of, read_with_bytes, shipped_source, unwritable};
use crate::lsp::{SHIPPED_SCHEME, path_of, uri_for};

const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_NAME_CHARACTERS: usize = 40;
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone)]
pub(super) struct Folder {
    pub confinement: Confinement,
}

/// A shipped game or a file of the folder, as it is stored.
pub(super) struct Stored {
    /// Its text is empty if the file is missing.
    pub source: Source,
    /// With plain line ends and no byte-order mark. It is `None` if the file is missing.
    pub text: Option<String>,
    bytes: Vec<u8>,
}

pub(super) fn uri_of(source: &Source) -> String {
    source.path().map_or_else(|| format!("{SHIPPED_SCHEME}{}", source.name()), |path| uri_for(path).0)
}

impl Folder {
    pub fn new(path: &Path) -> Result<Folder, Diagnostic> {
        Ok(Folder { confinement: Confinement::to(path)? })
    }

    /// The file that a URI names, if the studio may use it.
    pub fn path(&self, uri: &str) -> Result<PathBuf, Diagnostic> {
        let path = path_of(uri).ok_or_else(|| {
            Diagnostic::new(Code::UnwritableFile, "a shipped game cannot be changed")
                .with_help("make a variant of it")
        })?;
        self.confinement.admit(&path)
    }

    pub fn read(&self, uri: &str) -> Result<Stored, Diagnostic> {
        let (source, bytes) = match uri.strip_prefix(SHIPPED_SCHEME) {
            Some(file) => (shipped_source(file.trim_end_matches(".rules"))?, Vec::new()),
            None => {
                let path = self.path(uri)?;
                let name = self.confinement.name_of(&path);
                if !path.exists() {
                    return Ok(Stored {
                        source: Source::edited(&name, Some(path), ""),
                        text: None,
                        bytes: Vec::new(),
                    });
                }
                read_with_bytes(&path, Some(Path::new(&name)))?
            }
        };
        check_size(source.name(), source.original_text())?;
        let text = source.original_text().trim_start_matches(BYTE_ORDER_MARK);
        let text = Some(text.replace("\r\n", "\n").replace('\r', "\n"));
        Ok(Stored { source, text, bytes })
    }

    /// Replaces a file's text, and keeps its line ends, and its encoding if that can hold the text.
    pub fn write(&self, old: &Stored, text: &str) -> Result<(), Diagnostic> {
        check_size(old.source.name(), text)?;
        let old_text = old.source.original_text();
        let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| old_text.contains(end)).unwrap_or("\n");
        let mark = if old_text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        let text = format!("{mark}{}", text.replace('\n', line_end));
        let bytes = encode_like(&old.bytes, &text).unwrap_or_else(|| text.into_bytes());
        write_whole(&self.path(&uri_of(&old.source))?, &bytes)
    }

    /// The folder for a new file that belongs with `source`.
    pub fn beside<'a>(&'a self, source: &'a Source) -> &'a Path {
        source.path().map_or(self.confinement.folder(), folder_of)
    }

    /// Writes a new file in `folder`, and gives its URI. Its name is made from `title`, with a number if need be.
    pub fn create(
        &self,
        folder: &Path,
        title: &str,
        extension: &str,
        text: &str,
    ) -> Result<String, Diagnostic> {
        let words =
            title.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String =
            words.collect::<Vec<_>>().join("_").to_lowercase().chars().take(MAX_NAME_CHARACTERS).collect();
        let stem = if stem.is_empty() { "untitled" } else { &stem };
        for number in 1.. {
            let suffix = if number == 1 { String::new() } else { format!("_{number}") };
            let path = self.confinement.admit(&folder.join(format!("{stem}{suffix}.{extension}")))?;
            match File::create_new(&path) {
                Ok(_) => return write_whole(&path, text).map(|()| uri_for(&path).0),
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(unwritable(&path, &cause)),
            }
        }
        unreachable!("some number is free")
    }

    pub fn save_copy(&self, uri: &str, label: &str, text: &str) -> Result<String, Diagnostic> {
        let path = self.path(uri)?;
        let (stem, extension) = (path.file_stem().unwrap_or_default(), path.extension().unwrap_or_default());
        self.create(
            folder_of(&path),
            &format!("{} {label}", stem.display()),
            &extension.to_string_lossy(),
            text,
        )
    }

    pub fn create_variant(&self, parent_uri: &str, title: &str) -> Result<String, Diagnostic> {
        let parent = self.read(parent_uri)?.source;
        let folder = self.beside(&parent);
        let text = format!(
            "game {} extends {}\n\n// Say only what differs: `override` or `remove` a rule, or add a new one.\n",
            script_string(title),
            game_reference(&parent, folder)?
        );
        self.create(folder, title, "rules", &text)
    }
}

fn check_size(name: &str, text: &str) -> Result<(), Diagnostic> {
    if text.len() <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(misuse(format!(
        "{} is over {} MiB, which is too large for the studio",
        quoted(name),
        MAX_FILE_BYTES >> 20
    ))
    .with_help("use another editor, with `gridlaw check`"))
}
