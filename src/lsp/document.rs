//! A file that is open in the editor.

use std::cell::{OnceCell, RefCell};

use gen_lsp_types::Uri;

use super::positions::Lines;
use crate::base::diagnostic::{Diagnostic, Source};
use crate::engine::Game;
use crate::engine::catalog::Options;
use crate::engine::script::{Analysis, analyse};
use crate::lang::reference::Reference;

pub(super) struct Document {
    /// As the editor spelt it when it opened the file.
    pub uri: Uri,
    pub version: i32,
    pub source: Source,
    pub lines: Lines,
    /// Whether the editor has the diagnostics of the present analysis.
    pub is_published: bool,
    /// What the last run of a test reported. It is shown until the file changes.
    pub test_findings: Vec<Diagnostic>,
    analysis: OnceCell<Analysis>,
    /// It gives values while the text has errors.
    last_good_game: RefCell<Option<Game>>,
}

impl Document {
    pub fn new(uri: Uri, version: i32, source: Source) -> Document {
        Document {
            uri,
            version,
            lines: Lines::new(&source),
            source,
            is_published: false,
            test_findings: Vec::new(),
            analysis: OnceCell::new(),
            last_good_game: RefCell::default(),
        }
    }

    pub fn replace(&mut self, source: Source) {
        (self.lines, self.source) = (Lines::new(&source), source);
        self.forget_analysis();
    }

    pub fn forget_analysis(&mut self) {
        self.analysis.take();
        self.test_findings.clear();
        self.is_published = false;
    }

    pub fn analysis(&self, options: &Options) -> &Analysis {
        self.analysis.get_or_init(|| {
            let analysis = analyse(&self.source, options);
            if let Some(game) = analysis.game() {
                self.last_good_game.replace(Some(game.clone()));
            }
            analysis
        })
    }

    /// Replaces a provisional analysis. The editor needs to hear of it only if the diagnostics differ.
    pub fn finish_analysis(&mut self, options: &Options) {
        if self.analysis.get().is_some_and(|analysis| analysis.is_provisional)
            && let Some(provisional) = self.analysis.take()
        {
            let [old, new] = [&provisional, self.analysis(options)].map(Analysis::diagnostics);
            let is_same = old.iter().map(Diagnostic::message).eq(new.iter().map(Diagnostic::message));
            self.is_published &= is_same;
        }
    }

    pub fn game(&self, options: &Options) -> Option<Game> {
        self.analysis(options);
        self.last_good_game.borrow().clone()
    }

    /// Whether a change to `other` may change this file's analysis.
    pub fn may_depend_on(&self, other: &Source) -> bool {
        let book = self.analysis.get().and_then(Analysis::rulebook).filter(|book| book.is_complete);
        book.is_none_or(|book| book.lineage.files.iter().any(|file| file.source.path() == other.path()))
    }

    /// The meanings of the name that holds an offset, or ends at it.
    pub fn references_at(&self, offset: usize, options: &Options) -> Vec<&Reference> {
        let is_there = |name: &&Reference| name.range().start <= offset && offset <= name.range().end;
        self.analysis(options).references().iter().filter(is_there).collect()
    }
}
