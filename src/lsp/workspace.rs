//! The open files, and how files are named in the protocol.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};

use gen_lsp_types::{
    DidChangeTextDocumentParams, Location, TextDocumentContentChangeEvent, TextDocumentItem,
    TextDocumentPositionParams, Uri,
};
use lsp_server::{Message, Notification};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::json;
use tempfile::TempDir;

use super::document::Document;
use super::positions::Lines;
use crate::base::diagnostic::edited;
use crate::base::diagnostic::{Source, Span};
use crate::engine::Backend;
use crate::engine::catalog::{Confinement, Options};

/// What stands before the name of a shipped file in its URI, where no copy of it is made.
pub(crate) const SHIPPED_SCHEME: &str = "shipped:";

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

#[derive(Default)]
pub(super) struct Workspace {
    pub documents: Vec<Document>,
    /// The editor's folders, as canonical paths.
    pub roots: Vec<PathBuf>,
    /// Messages that are ready to be sent.
    pub outbox: Vec<Message>,
    /// The only files that may be read, if there is such a limit. Shipped games then have URIs of their own.
    pub confinement: Option<Confinement>,
    /// Whether a file has changed since the last pause.
    pub is_typing: bool,
    /// Holds a read-only copy of each shipped game that a location has led to, since an editor opens only files.
    shipped: OnceCell<Option<TempDir>>,
}

impl Workspace {
    pub fn set_roots<'a>(&mut self, uris: impl Iterator<Item = &'a str>) {
        self.roots = match &self.confinement {
            Some(confinement) => vec![confinement.folder().to_owned()],
            None => uris.filter_map(path_of).collect(),
        };
    }

    pub fn open(&mut self, item: TextDocumentItem) {
        let path = path_of(&item.uri.0);
        if path.as_ref().is_some_and(|path| self.options().admit(path).is_err()) {
            return;
        }
        let last_part = item.uri.0.rsplit('/').next().unwrap_or_default();
        let source = Source::edited(&percent_decode_str(last_part).decode_utf8_lossy(), path, &item.text);
        if let Some(earlier) = self.index_of(&item.uri) {
            self.documents.remove(earlier);
        }
        self.forget_what_depends_on(&source);
        self.documents.push(Document::new(item.uri, item.version, source));
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let Some(index) = self.index_of(&params.text_document.text_document_identifier.uri) else { return };
        let document = &mut self.documents[index];
        self.is_typing = true;
        document.version = params.text_document.version;
        for change in params.content_changes {
            let edit = match change {
                TextDocumentContentChangeEvent::TextDocumentContentChangePartial(part) => {
                    (document.lines.bytes(part.range), part.text)
                }
                TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole) => {
                    (0..document.source.original_text().len(), whole.text)
                }
            };
            document.replace(edited(&document.source, &[edit]));
        }
        let source = document.source.clone();
        self.forget_what_depends_on(&source);
    }

    pub fn close(&mut self, uri: &Uri) {
        let Some(index) = self.index_of(uri) else { return };
        let closed = self.documents.remove(index);
        self.forget_what_depends_on(&closed.source);
        self.notify("textDocument/publishDiagnostics", json!({"uri": closed.uri, "diagnostics": []}));
    }

    /// Call this when any file on disk may have changed.
    pub fn forget_analyses(&mut self) {
        self.documents.iter_mut().for_each(Document::forget_analysis);
    }

    fn forget_what_depends_on(&mut self, changed: &Source) {
        self.documents
            .iter_mut()
            .filter(|document| document.may_depend_on(changed))
            .for_each(Document::forget_analysis);
    }

    pub fn notify(&mut self, method: &str, params: serde_json::Value) {
        self.outbox.push(Notification::new(method.to_owned(), params).into());
    }

    /// Two spellings of one file's URI find the same document.
    pub fn index_of(&self, uri: &Uri) -> Option<usize> {
        let path = path_of(&uri.0);
        self.documents
            .iter()
            .position(|open| open.uri == *uri || (path.is_some() && open.source.path() == path.as_deref()))
    }

    pub fn document(&self, uri: &Uri) -> Result<&Document, String> {
        self.index_of(uri).map(|index| &self.documents[index]).ok_or_else(|| format!("{} is not open", uri.0))
    }

    /// The document and the byte offset that a request is about.
    pub fn cursor(&self, at: &TextDocumentPositionParams) -> Result<(&Document, usize), String> {
        let document = self.document(&at.text_document.uri)?;
        Ok((document, document.lines.offset(at.position)))
    }

    /// Options under which open files stand in for saved ones. Nothing is optimised, as little is played.
    pub fn options(&self) -> Options {
        let mut options = Options::new().backend(Backend::Reference);
        options.confinement = self.confinement.clone();
        options.defers_costly_tests = self.is_typing;
        options.open_files = self.documents.iter().map(|document| document.source.clone()).collect();
        options
    }

    /// Gives `None` for a shipped game whose copy cannot be written.
    pub fn uri_of(&self, source: &Source) -> Option<Uri> {
        let is_it = |open: &&Document| {
            open.source == *source || (source.path().is_some() && open.source.path() == source.path())
        };
        match (self.documents.iter().find(is_it), source.path()) {
            (Some(open), _) => Some(open.uri.clone()),
            (None, Some(path)) => Some(uri_for(path)),
            (None, None) if self.confinement.is_some() => {
                Some(Uri(format!("{SHIPPED_SCHEME}{}", source.name())))
            }
            (None, None) => self.shipped_copy(source).map(|path| uri_for(&path)),
        }
    }

    pub fn location(&self, span: &Span) -> Option<Location> {
        Some(Location {
            uri: self.uri_of(span.source())?,
            range: Lines::new(span.source()).range(span.original_range()),
        })
    }

    /// Whether a source is a shipped game, or the copy of one.
    pub fn is_shipped(&self, source: &Source) -> bool {
        match source.path() {
            Some(path) => self.shipped_folder().is_some_and(|folder| path.starts_with(folder)),
            None => !self.documents.iter().any(|open| open.source == *source),
        }
    }

    fn shipped_folder(&self) -> Option<PathBuf> {
        self.shipped.get()?.as_ref()?.path().canonicalize().ok()
    }

    fn shipped_copy(&self, source: &Source) -> Option<PathBuf> {
        self.shipped.get_or_init(|| TempDir::with_prefix("gridlaw-shipped-").ok());
        let path = self.shipped_folder()?.join(source.name());
        if !path.exists() {
            fs::write(&path, source.original_text()).ok()?;
            let mut permissions = fs::metadata(&path).ok()?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions).ok()?;
        }
        Some(path)
    }
}

/// The path in a `file:` URI. It is canonical as far as it exists.
pub(crate) fn path_of(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file:")?;
    let rest = rest.strip_prefix("//localhost").or_else(|| rest.strip_prefix("//")).unwrap_or(rest);
    let decoded = percent_decode_str(rest).decode_utf8().ok()?;
    // On Windows, a slash stands before the drive's letter.
    let path = Path::new(if cfg!(windows) { decoded.trim_start_matches('/') } else { &decoded });
    let unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    Some(path.canonicalize().ok().or_else(unsaved).unwrap_or_else(|| path.to_owned()))
}

pub(crate) fn uri_for(path: &Path) -> Uri {
    let text = path.to_string_lossy();
    let text = if cfg!(windows) {
        format!("/{}", text.trim_start_matches(r"\\?\").replace('\\', "/"))
    } else {
        text.into_owned()
    };
    Uri(format!("file://{}", utf8_percent_encode(&text, ESCAPED_IN_PATHS)))
}
