//! What one item of one file says about a definition.

use super::identity::{is_additive, share_an_owner};
use super::lineage::{FileSet, Lineage};
use crate::lang::syntax::tree::{Definition, Heading};

/// An entry is never deleted, because what one parent drops is still there for the other parent.
pub(super) struct Entry {
    pub change: Change,
    pub file: usize,
    pub rank: Rank,
    /// The files that have overridden or removed this entry.
    pub dropped_by: FileSet,
    /// Whether an error has been given about this entry's name, so that no conflict is to be reported too.
    pub is_reported: bool,
}

pub(super) enum Change {
    Declares(Definition),
    Overrides(Definition),
    Removes(Heading),
}

/// Where a definition stands in the merged game, which decides the order of seats, actions and hooks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub file: usize,
    /// Counted from 1. A hook or a result that overrides others has 0, and so leads those of its file.
    pub item: usize,
}

impl Entry {
    pub fn heading(&self) -> &Heading {
        match &self.change {
            Change::Declares(definition) | Change::Overrides(definition) => &definition.heading,
            Change::Removes(heading) => heading,
        }
    }

    pub fn definition(&self) -> Option<&Definition> {
        match &self.change {
            Change::Declares(definition) | Change::Overrides(definition) => Some(definition),
            Change::Removes(_) => None,
        }
    }

    pub fn into_definition(self) -> Option<Definition> {
        match self.change {
            Change::Declares(definition) | Change::Overrides(definition) => Some(definition),
            Change::Removes(_) => None,
        }
    }

    /// Whether the entry holds in the game that `files` make up.
    pub fn holds_in(&self, files: FileSet) -> bool {
        files.contains(self.file) && !self.dropped_by.overlaps(files)
    }

    /// An added hook or result goes with anything that another file does, and so does advice.
    pub fn can_conflict(&self) -> bool {
        let kind = self.heading().kind;
        let only_adds = matches!(self.change, Change::Declares(_)) && is_additive(kind);
        !only_adds && !kind.is_advice()
    }

    /// Both entries must have the same `Key`, and be able to conflict.
    pub fn conflicts_with(&self, other: &Entry, lineage: &Lineage) -> bool {
        !lineage.are_related(self.file, other.file) && share_an_owner(self.heading(), other.heading())
    }
}
