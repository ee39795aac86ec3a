//! The files that make up a game, and which of them descends from which.

use super::ancestry::ParentLink;
use crate::base::diagnostic::{Source, Span};
use crate::lang::syntax::digest;

/// A rule file and its ancestors.
#[derive(Clone)]
pub(crate) struct Lineage {
    /// In the order in which they apply: each file once, after all that it extends, and otherwise in
    /// written order. The rule file itself is last.
    pub files: Vec<LineageFile>,
    /// What each of the files extends.
    pub parent_links: Vec<ParentLink>,
}

#[derive(Clone)]
pub(crate) struct LineageFile {
    pub source: Source,
    pub title: Option<Span>,
    pub(super) advice: Vec<Span>,
    pub(super) ancestors: FileSet,
}

impl Lineage {
    pub fn own_file(&self) -> &LineageFile {
        self.files.last().expect("a lineage ends with the rule file itself")
    }

    /// The same files in the same order can play differently if they extend each other differently, so the
    /// digest covers each file's ancestors. A single chain, for which the order says it all, leaves them out.
    pub fn digest(&self) -> String {
        let is_chain = (1..self.files.len()).all(|index| self.files[index].ancestors.contains(index - 1));
        let prefix =
            |ancestors: FileSet| if is_chain { String::new() } else { format!("\n{}\n", ancestors.0) };
        digest(self.files.iter().map(|file| (prefix(file.ancestors), &file.source, &file.advice[..])))
    }

    /// Whether two files are the same, or one descends from the other.
    pub(super) fn are_related(&self, one: usize, other: usize) -> bool {
        one == other || self.files[one.max(other)].ancestors.contains(one.min(other))
    }

    /// Whether `file` is `ancestor`, or descends from it.
    pub fn inherits(&self, file: &Source, ancestor: &Source) -> bool {
        let indices = self.index_of(file).zip(self.index_of(ancestor));
        indices
            .is_some_and(|(file, ancestor)| file == ancestor || self.files[file].ancestors.contains(ancestor))
    }

    pub fn index_of(&self, source: &Source) -> Option<usize> {
        self.files.iter().position(|file| file.source == *source)
    }
}

/// Some files of a lineage, with a bit for each index. The limit on ancestors keeps them within one word.
#[derive(Clone, Copy, Default)]
pub(super) struct FileSet(u64);

impl FileSet {
    pub fn with(self, file: usize) -> FileSet {
        FileSet(self.0 | 1 << file)
    }

    pub fn union(self, other: FileSet) -> FileSet {
        FileSet(self.0 | other.0)
    }

    pub fn contains(self, file: usize) -> bool {
        self.0 >> file & 1 == 1
    }

    pub fn overlaps(self, other: FileSet) -> bool {
        self.0 & other.0 != 0
    }
}
