//! The blocks after `extend`. They are attached last, so that each applies on top of another parent's
//! `override`, whichever parent is written first.

use rustc_hash::FxHashMap;

use super::entry::Entry;
use super::identity::{Key, is_narrower, share_an_owner};
use super::lineage::FileSet;
use super::messages::extended_for_some;
use crate::base::diagnostic::{Report, Span};
use crate::lang::syntax::tree::{Addition, Heading};

/// The extensions of each name, in the order in which they apply.
#[derive(Default)]
pub(super) struct Extensions(FxHashMap<Key, Vec<Extension>>);

pub(super) struct Extension {
    pub file: usize,
    pub heading: Heading,
    pub addition: Addition,
    /// The entries that it was written for. Several players may each have an action of one name.
    pub targets: Vec<usize>,
}

impl Extensions {
    pub fn add(&mut self, extension: Extension, entries: &[Entry], report: &mut Report) {
        for &target in &extension.targets {
            extension.check_owners(entries[target].heading(), report);
        }
        self.0.entry(Key::of(&extension.heading)).or_default().push(extension);
    }

    /// Discards what `files` have added to `action`. Gives the name after each `extend` that is affected.
    pub fn discard(&mut self, action: &Heading, files: FileSet, entries: &[Entry]) -> Vec<Span> {
        let mut discarded = Vec::new();
        let extensions = self.0.get_mut(&Key::of(action)).into_iter().flatten();
        for extension in extensions.filter(|extension| files.contains(extension.file)) {
            let before = extension.targets.len();
            extension.targets.retain(|&target| !share_an_owner(entries[target].heading(), action));
            if extension.targets.len() < before {
                discarded.push(extension.heading.span().clone());
            }
        }
        discarded
    }

    /// What a definition of the finished game gains.
    pub fn additions_to(&self, action: &Heading, entries: &[Entry], report: &mut Report) -> Vec<Addition> {
        let applies = |extension: &&Extension| {
            extension.heading.kind == action.kind
                && share_an_owner(&extension.heading, action)
                && extension.targets.iter().any(|&target| share_an_owner(entries[target].heading(), action))
        };
        let mut additions = Vec::new();
        for extension in self.0.get(&Key::of(action)).into_iter().flatten().filter(applies) {
            extension.check_owners(action, report);
            additions.push(extension.addition.clone());
        }
        additions
    }
}

impl Extension {
    fn check_owners(&self, action: &Heading, report: &mut Report) {
        if is_narrower(&self.heading, action) {
            report.add(extended_for_some(&self.heading, action));
        }
    }
}
