//! Applies one file after another, with its `override`, `extend` and `remove`, to one list of definitions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ancestry::ParsedFile;
use crate::base::diagnostic::wording::{closest, quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Report, Span, duplicate};
use crate::lang::reference::{NameKind, Reference};
use crate::lang::syntax::Damage;
use crate::lang::syntax::tree::{Body, Definition, GameRef, Heading, Item, Kind, Statement, Test};

/// What two definitions must share to clash.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Value(String),
    Action(String),
    Nameless(Kind),
}

impl Key {
    fn of(heading: &Heading) -> Key {
        match &heading.name {
            Some(name) if heading.kind == Kind::Action => Key::Action(name.text().to_owned()),
            Some(name) => Key::Value(name.text().to_owned()),
            None => Key::Nameless(heading.kind),
        }
    }
}

/// Hooks and result clauses add up; everything else is defined once.
fn is_additive(kind: Kind) -> bool {
    match kind {
        Kind::Hook(_) | Kind::Result(_) => true,
        Kind::Param | Kind::Terrain | Kind::Player | Kind::Stat | Kind::Var | Kind::Layer | Kind::Def => {
            false
        }
        Kind::Action | Kind::Board | Kind::Edges | Kind::Turns | Kind::Priority | Kind::Score => false,
    }
}

#[derive(Default)]
pub(super) struct Merger {
    /// A removed definition leaves a gap, and an overriding one takes the old one's place.
    pub definitions: Vec<Option<Definition>>,
    /// The tests of the file that was merged last. Tests are not inherited.
    pub tests: Vec<Test>,
    pub removed: FxHashSet<String>,
    pub damage: Damage,
    pub amended_names: Vec<Reference>,
    pub duplicates: Vec<Definition>,
    pub unattached_extensions: Vec<Vec<Statement>>,
    positions: FxHashMap<Key, Vec<usize>>,
    /// The additive kinds that the current file has overridden.
    replaced: FxHashSet<Kind>,
    /// The current file's parents.
    parents: Vec<GameRef>,
}

impl Merger {
    pub fn new(damage: Damage) -> Merger {
        Merger { damage, ..Merger::default() }
    }

    /// Applies a file to the definitions so far, among which are those of all its ancestors.
    pub fn merge(&mut self, file: ParsedFile, report: &mut Report) {
        let ParsedFile { parents, mut items, .. } = file;
        self.parents = parents;
        self.replaced.clear();
        self.tests.clear();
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
                Item::Remove(heading) => self.remove(&heading, report),
                Item::Define { definition, overrides: Some(_) } => self.replace(definition, report),
                Item::Define { definition, overrides: None } => self.add(definition, report),
                Item::Extend { heading, block } => self.extend(&heading, block, report),
                Item::Test(test) => self.tests.push(test),
            }
        }
    }

    /// The definitions that `heading` identifies, with their positions.
    fn matching<'a>(&'a self, heading: &'a Heading) -> impl Iterator<Item = (usize, &'a Heading)> {
        let positions = self.positions.get(&Key::of(heading)).into_iter().flatten();
        let present =
            positions.filter_map(|&position| Some((position, &self.definitions[position].as_ref()?.heading)));
        present.filter(|(_, other)| share_an_owner(heading, other))
    }

    fn inherited(&self, heading: &Heading) -> Vec<usize> {
        let is_inherited = |other: &Heading| other.keyword.source() != heading.keyword.source();
        self.matching(heading)
            .filter(|(_, other)| is_inherited(other))
            .map(|(position, _)| position)
            .collect()
    }

    fn add(&mut self, definition: Definition, report: &mut Report) {
        let heading = &definition.heading;
        let old = self.matching(heading).next().filter(|_| !is_additive(heading.kind));
        if let Some((_, old)) = old {
            report.add(clash(heading, old));
            return self.duplicates.push(definition);
        }
        self.positions.entry(Key::of(heading)).or_default().push(self.definitions.len());
        self.definitions.push(Some(definition));
    }

    fn replace(&mut self, mut definition: Definition, report: &mut Report) {
        let kind = definition.heading.kind;
        let is_repeated = is_additive(kind) && !self.replaced.insert(kind);
        let inherited = if is_repeated { Vec::new() } else { self.inherited(&definition.heading) };
        let Some(&first) = inherited.first() else {
            let clashes = !is_additive(kind) && self.matching(&definition.heading).next().is_some();
            if !is_repeated && !clashes {
                self.report_absent("override", &definition.heading, report);
            }
            return self.add(definition, report);
        };
        self.record_amended(&definition.heading, &inherited);
        for position in inherited {
            if let Some(old) = self.definitions[position].take() {
                inherit_player(&mut definition.body, old.body);
            }
        }
        self.definitions[first] = Some(definition);
    }

    fn extend(&mut self, heading: &Heading, block: Vec<Statement>, report: &mut Report) {
        let inherited = self.inherited(heading);
        self.record_amended(heading, &inherited);
        if inherited.is_empty() {
            self.unattached_extensions.push(block);
            return self.report_absent("extend", heading, report);
        }
        for position in inherited {
            let Some(action) = &mut self.definitions[position] else { continue };
            if is_narrower(heading, &action.heading) {
                report.add(
                    Diagnostic::new(
                        Code::Misplaced,
                        format!("{} cannot be extended for only some of its players", title_of(heading)),
                    )
                    .label(&heading.owners[0], "only for some")
                    .label(action.heading.span(), "others have it too")
                    .with_help(
                        "leave out `for`, and test the player inside the block with `if me == PLAYER`",
                    ),
                );
            }
            action.extensions.push(block.clone());
        }
    }

    fn remove(&mut self, heading: &Heading, report: &mut Report) {
        let mut inherited = self.inherited(heading);
        inherited.retain(|&position| {
            self.definitions[position].as_ref().is_some_and(|old| old.heading.kind == heading.kind)
        });
        self.record_amended(heading, &inherited);
        if inherited.is_empty() {
            return self.report_absent("remove", heading, report);
        }
        self.removed.insert(heading.span().text().to_owned());
        for position in inherited {
            let removed = self.definitions[position].take();
            if removed.is_some_and(|old| matches!(old.body, Body::Action { .. })) {
                self.remove_rows_of(heading.span().text());
            }
        }
    }

    fn remove_rows_of(&mut self, name: &str) {
        for slot in &mut self.definitions {
            slot.take_if(|row| matches!(&row.body, Body::Row { family, .. } if family.name.text() == name));
        }
    }

    /// Records that the name in `heading` means the definitions at `positions`.
    fn record_amended(&mut self, heading: &Heading, positions: &[usize]) {
        let Some(name) = &heading.name else { return };
        let definitions = positions.iter().flat_map(|&position| &self.definitions[position]);
        self.amended_names.extend(definitions.map(|definition| Reference::to_definition(name, definition)));
        self.amended_names
            .extend(positions.is_empty().then(|| Reference::undeclared(name, NameKind::Unknown)));
    }

    fn record_owners(&mut self, heading: &Heading) {
        for owner in &heading.owners {
            let player = Heading {
                kind: Kind::Player,
                keyword: owner.clone(),
                name: Some(owner.clone()),
                owners: Vec::new(),
            };
            let found = self.matching(&player).filter(|(_, other)| other.kind == Kind::Player);
            let positions: Vec<usize> = found.map(|(position, _)| position).collect();
            self.record_amended(&player, &positions);
        }
    }

    fn report_absent(&self, verb: &str, heading: &Heading, report: &mut Report) {
        let name = heading.span().text();
        if report.is_full() || self.damage.may_declare(&name.replace(' ', "")) {
            return;
        }
        let code = if verb == "remove" { Code::NothingToRemove } else { Code::NothingToOverride };
        let diagnostic = Diagnostic::new(code, format!("there is no {} to {verb}", title_of(heading)))
            .label(heading.span(), "not inherited");
        if self.parents.is_empty() {
            return report.add(diagnostic.with_help(format!(
                "this file extends no game; begin it with `game \"Title\" extends PARENT`, or leave out `{verb}`"
            )));
        }
        let headings = self.definitions.iter().flatten().map(|definition| &definition.heading);
        let alike: Vec<&Span> =
            headings.filter(|other| other.kind == heading.kind).flat_map(|other| &other.name).collect();
        let mut diagnostic = self
            .parents
            .iter()
            .fold(diagnostic, |diagnostic, parent| diagnostic.label(parent.span(), "this game has none"));
        if let Some(likely) = closest(name, alike.iter().map(|other| other.text())) {
            let declared = alike.iter().find(|other| other.text() == likely).unwrap_or(&alike[0]);
            diagnostic = diagnostic.label(declared, "it has this");
        }
        let mut help = match heading.name {
            Some(_) => suggest(name, heading.kind.keyword(), alike.iter().map(|other| other.text())),
            None => "remove this line".to_owned(),
        };
        if code == Code::NothingToOverride {
            help = if heading.name.is_some() { format!("{help}\n") } else { String::new() };
            help.push_str(&format!("to add a new one, leave out `{verb}`"));
        }
        report.add(diagnostic.with_help(help));
    }
}

/// An action with no `for` belongs to everyone.
fn share_an_owner(one: &Heading, other: &Heading) -> bool {
    let is_shared = |owner: &Span| other.owners.iter().any(|theirs| theirs.text() == owner.text());
    one.owners.is_empty() || other.owners.is_empty() || one.owners.iter().any(is_shared)
}

/// Whether `one` has a `for` that leaves out some of `other`'s players.
fn is_narrower(one: &Heading, other: &Heading) -> bool {
    let is_named = |owner: &Span| one.owners.iter().any(|ours| ours.text() == owner.text());
    !one.owners.is_empty() && (other.owners.is_empty() || !other.owners.iter().all(is_named))
}

/// `override player` keeps the characters and start values that it does not mention.
fn inherit_player(new: &mut Body, old: Body) {
    let (
        Body::Player { characters, starts },
        Body::Player { characters: old_characters, starts: mut old_starts },
    ) = (new, old)
    else {
        return;
    };
    if characters.is_empty() {
        *characters = old_characters;
    }
    let given: FxHashSet<&str> = starts.iter().map(|(name, _)| name.text()).collect();
    old_starts.retain(|(name, _)| !given.contains(name.text()));
    starts.extend(old_starts);
}

fn clash(new: &Heading, old: &Heading) -> Diagnostic {
    let name = quoted(new.span().text());
    if new.keyword.source() == old.keyword.source() {
        return duplicate(&name, new.span(), old.span());
    }
    let other_way = if new.name.is_some() { ", or choose another name" } else { "" };
    Diagnostic::new(
        Code::MissingOverride,
        format!("{name} is already defined in `{}`", old.keyword.source().name()),
    )
    .label(new.span(), "defined again here")
    .label(old.span(), "inherited from here")
    .with_help(format!("to replace it, write `override {}`{other_way}", title_of(new).replace('`', "")))
}

/// How a message names a definition: "stat `hp`", or "`after step`".
fn title_of(heading: &Heading) -> String {
    match &heading.name {
        Some(name) => format!("{} {}", heading.kind.keyword(), quoted(name.text())),
        None => quoted(heading.kind.keyword()),
    }
}
