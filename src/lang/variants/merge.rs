//! Applies one file after another, with its `override`, `extend` and `remove`, to one list of definitions.
//!
//! A file sees only what it and its own ancestors say, so it means the same beside any other parent.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ancestry::ParsedFile;
use super::entry::{Change, Entry, Rank};
use super::extensions::{Extension, Extensions};
use super::identity::{Key, is_additive, share_an_owner};
use super::lineage::{FileSet, Lineage};
use super::messages;
use crate::base::diagnostic::{Report, Span};
use crate::lang::reference::{NameKind, Reference};
use crate::lang::syntax::Damage;
use crate::lang::syntax::tree::{Addition, Body, Definition, GameRef, Heading, Item, ItemKind, Test};

/// What merging gives. `Rulebook` describes the fields that it shares.
#[derive(Default)]
pub(super) struct Merged {
    pub definitions: Vec<Definition>,
    /// The tests of the file that was merged last. Tests are not inherited.
    pub tests: Vec<Test>,
    pub removed: FxHashSet<String>,
    pub amended_names: Vec<Reference>,
    pub duplicates: Vec<Definition>,
    pub unattached_extensions: Vec<Addition>,
    pub has_conflict: bool,
}

/// `files` are those of `lineage`.
pub(super) fn merge(
    files: Vec<ParsedFile>,
    lineage: &Lineage,
    damage: &Damage,
    report: &mut Report,
) -> Merged {
    let mut merger = Merger {
        lineage,
        damage,
        report,
        merged: Merged::default(),
        entries: Vec::new(),
        positions: FxHashMap::default(),
        extensions: Extensions::default(),
        current: CurrentFile::default(),
    };
    for (index, ParsedFile { parents, items, ancestors, .. }) in files.into_iter().enumerate() {
        merger.current = CurrentFile { index, parents, ancestors, replaced: FxHashSet::default() };
        merger.apply(items);
        if merger.current.parents.len() > 1 {
            merger.report_conflicts();
        }
    }
    merger.finish()
}

struct Merger<'a> {
    lineage: &'a Lineage,
    damage: &'a Damage,
    report: &'a mut Report,
    merged: Merged,
    entries: Vec<Entry>,
    /// Indices into `entries`.
    positions: FxHashMap<Key, Vec<usize>>,
    extensions: Extensions,
    current: CurrentFile,
}

#[derive(Default)]
struct CurrentFile {
    index: usize,
    parents: Vec<GameRef>,
    ancestors: FileSet,
    /// The hooks and result clauses that the file has overridden.
    replaced: FxHashSet<Key>,
}

impl Merger<'_> {
    fn apply(&mut self, mut items: Vec<Item>) {
        self.merged.tests.clear();
        // Items may stand in any order, and only what is inherited can be removed.
        items.sort_by_key(|item| match item {
            Item::Remove(_) => 0,
            Item::Game { .. } | Item::Define { .. } | Item::Test(_) => 1,
            Item::Extend { .. } => 2,
        });
        // A `remove` may name a player whom an earlier one removes, so owners are looked up first.
        for item in &items {
            if let Item::Remove(heading) | Item::Extend { heading, .. } = item {
                self.record_owners(heading);
            }
        }
        for item in items {
            match item {
                Item::Game { .. } => {}
                Item::Remove(heading) => self.remove(heading),
                Item::Define { definition, overrides: Some(_) } => self.replace(definition),
                Item::Define { definition, overrides: None } => self.add(definition),
                Item::Extend { heading, addition } => self.extend(heading, addition),
                Item::Test(test) => self.merged.tests.push(test),
            }
        }
    }

    fn finish(mut self) -> Merged {
        // Checking goes on after an error, and needs each name to have one definition.
        let mut kept = Vec::new();
        for position in (0..self.entries.len()).filter(|&position| self.is_visible(position)) {
            let entry = &self.entries[position];
            let is_duplicate = entry.is_reported
                && self.defined(&self.rivals(position)).first().is_some_and(|&first| first < position);
            kept.push((position, is_duplicate));
        }
        kept.sort_by_key(|&(position, _)| self.entries[position].rank);
        let additions: Vec<_> = (kept.iter())
            .map(|&(position, _)| self.entries[position].definition())
            .map(|found| {
                found.map(|found| self.extensions.additions_to(&found.heading, &self.entries, self.report))
            })
            .collect();
        let mut definitions: Vec<_> = self.entries.into_iter().map(Entry::into_definition).collect();
        for ((position, is_duplicate), additions) in kept.into_iter().zip(additions) {
            let Some((definition, additions)) = definitions[position].take().zip(additions) else { continue };
            let list = if is_duplicate { &mut self.merged.duplicates } else { &mut self.merged.definitions };
            list.push(with_additions(definition, additions));
        }
        self.merged
    }

    /// Whether an entry holds for the current file.
    fn is_visible(&self, position: usize) -> bool {
        self.entries[position].holds_in(self.current.ancestors.with(self.current.index))
    }

    /// The visible entries that `heading` identifies.
    fn matching(&self, heading: &Heading) -> Vec<usize> {
        let positions = self.positions.get(&Key::of(heading)).into_iter().flatten().copied();
        positions
            .filter(|&position| {
                self.is_visible(position) && share_an_owner(heading, self.entries[position].heading())
            })
            .collect()
    }

    fn inherited(&self, heading: &Heading) -> Vec<usize> {
        let mut positions = self.matching(heading);
        positions.retain(|&position| self.entries[position].file != self.current.index);
        positions
    }

    /// Leaves out the removals.
    fn defined(&self, positions: &[usize]) -> Vec<usize> {
        positions.iter().copied().filter(|&position| self.entries[position].definition().is_some()).collect()
    }

    /// The visible entries that conflict with the one at `position`.
    fn rivals(&self, position: usize) -> Vec<usize> {
        let entry = &self.entries[position];
        let mut others = if entry.can_conflict() { self.matching(entry.heading()) } else { Vec::new() };
        others.retain(|&other| {
            self.entries[other].can_conflict() && entry.conflicts_with(&self.entries[other], self.lineage)
        });
        others
    }

    /// Whether `override` or `remove` has something to act on: a definition, or a conflict between removals.
    fn can_amend(&self, inherited: &[usize]) -> bool {
        !self.defined(inherited).is_empty()
            || inherited.iter().any(|&position| !self.rivals(position).is_empty())
    }

    /// With no `rank`, the entry follows all others.
    fn push(&mut self, change: Change, rank: Option<Rank>) {
        let (file, position) = (self.current.index, self.entries.len());
        let rank = rank.unwrap_or(Rank { file, item: position + 1 });
        let entry = Entry { change, file, rank, dropped_by: FileSet::default(), is_reported: false };
        self.positions.entry(Key::of(entry.heading())).or_default().push(position);
        self.entries.push(entry);
    }

    /// Drops entries and their inherited extensions. Gives the name after each such `extend`.
    fn drop_entries(&mut self, positions: &[usize]) -> Vec<Span> {
        let mut discarded = Vec::new();
        for &position in positions {
            let entry = &mut self.entries[position];
            entry.dropped_by = entry.dropped_by.with(self.current.index);
            let heading = self.entries[position].heading();
            discarded.extend(self.extensions.discard(heading, self.current.ancestors, &self.entries));
        }
        let mut seen = FxHashSet::default();
        discarded.retain(|name| seen.insert(name.key()));
        discarded
    }

    fn add(&mut self, definition: Definition) {
        let heading = &definition.heading;
        if !is_additive(heading.kind) {
            let matching = self.matching(heading);
            if let Some(&old) = self.defined(&matching).first() {
                self.report.add(messages::clash(heading, self.entries[old].heading()));
                matching.iter().for_each(|&position| self.entries[position].is_reported = true);
                return self.merged.duplicates.push(definition);
            }
            // A name that was removed starts afresh, even if another parent extended what it stood for.
            self.drop_entries(&matching);
            self.extensions.discard(heading, self.current.ancestors, &self.entries);
        }
        self.push(Change::Declares(definition), None);
    }

    fn replace(&mut self, mut definition: Definition) {
        let heading = &definition.heading;
        let is_additive = is_additive(heading.kind);
        if is_additive && !self.current.replaced.insert(Key::of(heading)) {
            return self.add(definition);
        }
        let inherited = self.inherited(heading);
        if !self.can_amend(&inherited) {
            if is_additive || self.defined(&self.matching(heading)).is_empty() {
                self.report_absent("override", heading);
            }
            return self.add(definition);
        }
        self.record_amended(heading, &inherited);
        let discarded = self.drop_entries(&inherited);
        // As with other warnings, one about an ancestor is for whoever checks that file.
        if !discarded.is_empty() && *heading.keyword.source() == self.lineage.own_file().source {
            self.report.add(messages::discarded_extensions(heading, &discarded));
        }
        let old = self.defined(&inherited);
        self.inherit_player(&mut definition.body, &old);
        let rank = match is_additive {
            true => Some(Rank { file: self.current.index, item: 0 }),
            false => old.iter().map(|&position| self.entries[position].rank).min(),
        };
        self.push(Change::Overrides(definition), rank);
    }

    /// `override player` keeps the characters and start values that it does not mention. `optional` goes with the characters.
    /// Where several parents give one, it keeps that of the file that applies last.
    fn inherit_player(&self, new: &mut Body, old: &[usize]) {
        let Body::Player { characters, optional, starts } = new else { return };
        let (mut old_characters, mut old_starts) = (Vec::new(), Vec::new());
        for definition in old.iter().flat_map(|&position| self.entries[position].definition()) {
            if let Body::Player { characters, optional, starts } = &definition.body {
                old_characters.extend(characters.first().map(|first| (first, characters, optional)));
                old_starts.extend(starts);
            }
        }
        let file_of = |span: &Span| self.lineage.index_of(span.source());
        let latest = old_characters.into_iter().max_by_key(|(first, ..)| file_of(first));
        if let Some((_, latest, was_optional)) = latest.filter(|_| characters.is_empty()) {
            characters.clone_from(latest);
            *optional = optional.take().or_else(|| was_optional.clone());
        }
        old_starts.sort_by_key(|(name, _)| Reverse(file_of(name)));
        let mut given: FxHashSet<String> = starts.iter().map(|(name, _)| name.text().to_owned()).collect();
        starts
            .extend(old_starts.into_iter().filter(|(name, _)| given.insert(name.text().to_owned())).cloned());
    }

    fn extend(&mut self, heading: Heading, addition: Addition) {
        let mut targets = self.defined(&self.inherited(&heading));
        targets.retain(|&position| self.entries[position].heading().kind == heading.kind);
        self.record_amended(&heading, &targets);
        if targets.is_empty() {
            self.merged.unattached_extensions.push(addition);
            return self.report_absent("extend", &heading);
        }
        let extension = Extension { file: self.current.index, heading, addition, targets };
        self.extensions.add(extension, &self.entries, self.report);
    }

    fn remove(&mut self, heading: Heading) {
        let mut inherited = self.inherited(&heading);
        inherited.retain(|&position| self.entries[position].heading().kind == heading.kind);
        self.record_amended(&heading, &inherited);
        if !self.can_amend(&inherited) {
            return self.report_absent("remove", &heading);
        }
        let name = heading.span().text();
        self.merged.removed.insert(name.to_owned());
        let body = |position: usize| self.entries[position].definition().map(|definition| &definition.body);
        if inherited.iter().any(|&position| matches!(body(position), Some(Body::Action { .. }))) {
            inherited.extend((0..self.entries.len()).filter(|&position| {
                matches!(body(position), Some(Body::Row { family, .. }) if family.name.text() == name)
                    && self.is_visible(position)
            }));
        }
        self.drop_entries(&inherited);
        self.push(Change::Removes(heading), None);
    }

    /// Reports what the current file's parents disagree about, and the file has not settled.
    fn report_conflicts(&mut self) {
        for position in 0..self.entries.len() {
            if !self.is_visible(position) || self.entries[position].is_reported {
                continue;
            }
            let mut group = self.rivals(position);
            if group.is_empty() {
                continue;
            }
            group.push(position);
            group.sort_unstable();
            group.iter().for_each(|&member| self.entries[member].is_reported = true);
            self.merged.has_conflict = true;
            if self.is_worth_reporting(self.entries[position].heading()) {
                let entries: Vec<&Entry> = group.iter().map(|&member| &self.entries[member]).collect();
                self.report.add(messages::conflict(&entries, &self.current.parents));
            }
        }
    }

    fn report_absent(&mut self, verb: &str, heading: &Heading) {
        // Starting afresh is sound advice even where there is nothing to replace.
        if !self.is_worth_reporting(heading) || heading.kind.is_advice() {
            return;
        }
        let visible = (0..self.entries.len()).filter(|&position| self.is_visible(position));
        let definitions = visible.flat_map(|position| self.entries[position].definition());
        let alike: Vec<&Span> = definitions
            .filter(|other| other.heading.kind == heading.kind)
            .flat_map(|other| &other.heading.name)
            .collect();
        self.report.add(messages::absent(verb, heading, &self.current.parents, &alike));
    }

    /// False if no more is shown, or if a line that a syntax error hid may deal with `heading`.
    fn is_worth_reporting(&self, heading: &Heading) -> bool {
        !self.report.is_full() && !self.damage.may_declare(&heading.span().text().replace(' ', ""))
    }

    /// Records that the name in `heading` means the definitions at `positions`.
    fn record_amended(&mut self, heading: &Heading, positions: &[usize]) {
        let Some(name) = &heading.name else { return };
        let definitions = positions.iter().flat_map(|&position| self.entries[position].definition());
        let mut found: Vec<_> =
            definitions.map(|definition| Reference::to_definition(name, definition)).collect();
        if found.is_empty() {
            found.push(Reference::undeclared(name, NameKind::Unknown));
        }
        self.merged.amended_names.extend(found);
    }

    fn record_owners(&mut self, heading: &Heading) {
        for owner in &heading.owners {
            let player = Heading {
                kind: ItemKind::Player,
                keyword: owner.clone(),
                name: Some(owner.clone()),
                owners: Vec::new(),
                priority: None,
            };
            let mut positions = self.matching(&player);
            positions.retain(|&position| self.entries[position].heading().kind == ItemKind::Player);
            self.record_amended(&player, &positions);
        }
    }
}

fn with_additions(mut definition: Definition, additions: Vec<Addition>) -> Definition {
    for addition in additions {
        match (addition, &mut definition.body) {
            (Addition::Statements(block), _) => definition.extensions.push(block),
            (Addition::Members(added), Body::Kind(members)) => members.extend(added),
            (Addition::Members(_), _) => unreachable!("only a kind is extended with members"),
        }
    }
    definition
}
