//! Follows `extends`, and applies `override`, `extend` and `remove`, to give one flat list of definitions.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::diagnostic::wording::{quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Report, Source, Span, duplicate};
use crate::lang::syntax::tree::{Body, Definition, GameRef, Heading, Item, Kind, Statement, Test};
use crate::lang::syntax::{Damage, parse_rules};

const MAX_EXTENDS: usize = 32;

/// Finds the file that a rule file or a script refers to. The engine itself opens no file.
pub(crate) type Loader<'a> = &'a dyn Fn(&GameRef) -> Result<Source, Diagnostic>;

/// A rule file together with all that it inherits.
pub(crate) struct Rulebook {
    pub source: Source,
    /// That file, then the one that it extends, and so on.
    pub lineage: Vec<Source>,
    pub title: String,
    pub definitions: Vec<Definition>,
    pub tests: Vec<Test>,
    pub damage: Damage,
    removed: FxHashSet<String>,
}

/// One file of the chain.
struct Generation {
    source: Source,
    title: Option<Span>,
    parent: Option<GameRef>,
    items: Vec<Item>,
}

impl Rulebook {
    /// Gives `None` if so much is missing that checking the rest would only mislead.
    pub fn read(source: &Source, loader: Loader, report: &mut Report) -> Option<Rulebook> {
        let mut merger = Merger::default();
        let mut chain = vec![merger.parse(source, report)];
        while let Some(parent) = chain[chain.len() - 1].parent.clone() {
            match load_parent(&parent, &chain, loader) {
                Ok(source) => chain.push(merger.parse(&source, report)),
                Err(diagnostic) => {
                    report.add(diagnostic);
                    return None;
                }
            }
        }
        if merger.damage.may_declare("extends")
            || (merger.damage.may_declare("game") && chain[chain.len() - 1].title.is_none())
        {
            return None;
        }
        let title = chain[0].title.as_ref().map_or(source.name(), Span::text).to_owned();
        let lineage = chain.iter().map(|generation| generation.source.clone()).collect();
        let mut tests = Vec::new();
        for generation in chain.into_iter().rev() {
            tests = merger.merge(generation.items, report);
        }
        let definitions = merger.definitions.into_iter().flatten().collect();
        Some(Rulebook {
            source: source.clone(),
            lineage,
            title,
            definitions,
            tests,
            damage: merger.damage,
            removed: merger.removed,
        })
    }

    pub fn was_removed(&self, name: &str) -> bool {
        self.removed.contains(name)
    }
}

fn load_parent(parent: &GameRef, chain: &[Generation], loader: Loader) -> Result<Source, Diagnostic> {
    if chain.len() > MAX_EXTENDS {
        return Err(Diagnostic::new(
            Code::LimitExtends,
            format!("`extends` passes the limit of {MAX_EXTENDS} files deep"),
        )
        .label(parent.span(), "one too deep"));
    }
    let source = loader(parent).map_err(|cause| match cause.code() {
        Code::UnreadableFile | Code::UnknownGame => Diagnostic::new(
            Code::MissingParent,
            format!("this variant's parent is missing: {}", cause.message()),
        )
        .label(parent.span(), "not found")
        .with_help(cause.help().unwrap_or("a path counts from the folder of the file that it stands in")),
        _ => cause,
    })?;
    let is_same =
        |generation: &Generation| source.path().is_some() && generation.source.path() == source.path();
    let Some(first) = chain.iter().position(is_same) else { return Ok(source) };
    let mut cycle =
        Diagnostic::new(Code::ExtendsCycle, format!("`{}` extends itself", chain[first].source.name()));
    for (link, generation) in chain[first..].iter().enumerate().take(4) {
        let text = if first + link + 1 == chain.len() { "leads back to the start" } else { "leads on" };
        cycle = cycle.label(generation.parent.as_ref().unwrap_or(parent).span(), text);
    }
    Err(cycle.with_help("one file of the circle must stand on its own, or extend another game"))
}

/// What two definitions must share to clash.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Value(String),
    Action(String),
    Nameless(Kind),
}

impl Key {
    fn of(heading: &Heading) -> Key {
        match (&heading.name, heading.kind) {
            (Some(name), Kind::Action) => Key::Action(name.text().to_owned()),
            (Some(name), _) => Key::Value(name.text().to_owned()),
            (None, kind) => Key::Nameless(kind),
        }
    }
}

/// Hooks and result clauses add up; everything else is defined once.
fn is_additive(kind: Kind) -> bool {
    use Kind::{AfterRound, AfterStep, DrawWhen, EndWhen, LoseWhen, OnIllegal, OnStart, WinWhen};
    matches!(kind, OnStart | OnIllegal | AfterStep | AfterRound | LoseWhen | WinWhen | EndWhen | DrawWhen)
}

#[derive(Default)]
struct Merger {
    /// A removed definition leaves a gap, and an overriding one takes the old one's place.
    definitions: Vec<Option<Definition>>,
    positions: FxHashMap<Key, Vec<usize>>,
    /// The additive kinds that the current file has overridden.
    replaced: FxHashSet<Kind>,
    removed: FxHashSet<String>,
    parent: Option<GameRef>,
    damage: Damage,
}

impl Merger {
    fn parse(&mut self, source: &Source, report: &mut Report) -> Generation {
        let file = parse_rules(source, report);
        self.damage.extend(file.damage);
        let mut generation =
            Generation { source: source.clone(), title: None, parent: None, items: file.items };
        for item in &generation.items {
            let Item::Game { title, parent } = item else { continue };
            match &generation.title {
                Some(first) => report.add(duplicate("the game's title", title, first)),
                None => (generation.title, generation.parent) = (Some(title.clone()), parent.clone()),
            }
        }
        generation
    }

    /// Adds one file's items to what it inherits, and gives its tests.
    fn merge(&mut self, mut items: Vec<Item>, report: &mut Report) -> Vec<Test> {
        self.replaced.clear();
        let mut tests = Vec::new();
        // Items may stand in any order, and only what is inherited can be removed.
        items.sort_by_key(|item| match item {
            Item::Game { .. } => 0,
            Item::Remove(_) => 1,
            Item::Extend { .. } => 3,
            _ => 2,
        });
        for item in items {
            match item {
                Item::Game { parent, .. } => self.parent = parent,
                Item::Remove(heading) => self.remove(&heading, report),
                Item::Define { definition, overrides: Some(_) } => self.replace(definition, report),
                Item::Define { definition, overrides: None } => self.add(definition, report),
                Item::Extend { heading, block } => self.extend(&heading, &block, report),
                Item::Test(test) => tests.push(test),
            }
        }
        tests
    }

    /// The definitions that `heading` speaks of, with their positions.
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
        if let Some((_, old)) = self.matching(heading).next().filter(|_| !is_additive(heading.kind)) {
            return report.add(clash(heading, old));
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
        for position in inherited {
            if let Some(old) = self.definitions[position].take() {
                inherit_player(&mut definition.body, old.body);
            }
        }
        self.definitions[first] = Some(definition);
    }

    fn extend(&mut self, heading: &Heading, block: &[Statement], report: &mut Report) {
        let inherited = self.inherited(heading);
        if inherited.is_empty() {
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
            action.extensions.push(block.to_vec());
        }
    }

    fn remove(&mut self, heading: &Heading, report: &mut Report) {
        let mut inherited = self.inherited(heading);
        inherited.retain(|&position| {
            self.definitions[position].as_ref().is_some_and(|old| old.heading.kind == heading.kind)
        });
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

    fn report_absent(&self, verb: &str, heading: &Heading, report: &mut Report) {
        let name = heading.span().text();
        if report.is_full() || self.damage.may_declare(&name.replace(' ', "")) {
            return;
        }
        let code = if verb == "remove" { Code::NothingToRemove } else { Code::NothingToOverride };
        let diagnostic = Diagnostic::new(code, format!("there is no {} to {verb}", title_of(heading)))
            .label(heading.span(), "not inherited");
        let Some(parent) = &self.parent else {
            return report.add(diagnostic.with_help(format!(
                "this file extends no game; begin it with `game \"Title\" extends PARENT`, or leave out `{verb}`"
            )));
        };
        let headings = self.definitions.iter().flatten().map(|definition| &definition.heading);
        let alike: Vec<&Span> =
            headings.filter(|other| other.kind == heading.kind).flat_map(|other| &other.name).collect();
        let mut diagnostic = diagnostic.label(parent.span(), "this game has none");
        if let Some(likely) =
            crate::base::diagnostic::wording::closest(name, alike.iter().map(|other| other.text()))
        {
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

/// "stat `hp`", or "`after step`".
fn title_of(heading: &Heading) -> String {
    match &heading.name {
        Some(name) => format!("{} {}", heading.kind.keyword(), quoted(name.text())),
        None => quoted(heading.kind.keyword()),
    }
}
