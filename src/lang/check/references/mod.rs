//! Lists every name in the syntax tree, with what it stands for.
//!
//! Type checking skips whatever lies inside a mistake, and never sees a test's queues. So the names are
//! collected afterwards, by a walk that skips nothing and asks the checker what each name means.

mod expression;
mod item;
mod locals;
mod script;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::inspection::Inspection;
use super::{Checker, Names, Probe, Setup};
use crate::base::diagnostic::{Diagnostic, Report, Source, Span};
use crate::base::stack::with_deep_stack;
use crate::lang::reference::{NameKind, Reference};
use crate::lang::syntax::Damage;
use crate::lang::syntax::tree::{Definition, ItemKind, ScriptFile, ScriptLine};
use crate::lang::variants::Rulebook;
use locals::Locals;

/// The names in a rulebook's own file, in the order of the text.
pub(crate) fn names_in_rules(book: &Rulebook) -> Names {
    let lines: Vec<&ScriptLine> = book.tests.iter().flat_map(|test| &test.lines).collect();
    collect(book, &book.source, &lines, &book.damage, |collector| {
        collector.rules();
        collector.rejected_rules();
        collector.mentions.extend(book.amended_names.iter().cloned());
        let parents = book.lineage.parent_links.iter().map(|link| match &link.parent {
            Some(parent) => Reference::to_game(link.written.span(), parent),
            None => Reference::undeclared(link.written.span(), NameKind::Unknown),
        });
        collector.mentions.extend(parents);
    })
}

/// The names in a rulebook's definitions, whichever file they come from, in no particular order.
pub(crate) fn references_in_definitions(book: &Rulebook) -> Result<Vec<Reference>, Diagnostic> {
    with_deep_stack(|| {
        let (setup, mut report) = (Setup::default(), Report::default());
        let mut checker = Checker::new(book, &setup, &mut report);
        checker.check_all();
        let mut collector = Collector::new(&checker);
        collector.rules();
        [collector.mentions, collector.uses].concat()
    })
}

/// The names in a script, in the order of the text. `book` is `None` if its game could not be read.
pub(crate) fn names_in_script(source: &Source, script: &ScriptFile, book: Option<&Rulebook>) -> Names {
    let lines: Vec<&ScriptLine> = script.lines.iter().collect();
    collect(book.unwrap_or(&Rulebook::empty()), source, &lines, &script.damage, |collector| {
        for (index, game) in script.plays.iter().enumerate() {
            collector.mentions.push(match book.filter(|_| index == 0) {
                Some(book) => Reference::to_game(game.span(), &book.source),
                None => Reference::undeclared(game.span(), NameKind::Unknown),
            });
        }
    })
}

fn collect(
    book: &Rulebook,
    source: &Source,
    lines: &[&ScriptLine],
    damage: &Damage,
    collect_the_rest: impl FnOnce(&mut Collector),
) -> Names {
    // The meaning of `.row` depends on a type, so the lines are checked too.
    let setup =
        Setup { probes: lines.iter().filter_map(|line| Probe::of(line)).collect(), ..Setup::default() };
    let collected = with_deep_stack(|| {
        let mut report = Report::default();
        let mut checker = Checker::new(book, &setup, &mut report);
        checker.inspection = Some(Inspection::default());
        checker.check_all();
        let mut collector = Collector::new(&checker);
        collect_the_rest(&mut collector);
        lines.iter().for_each(|line| collector.script_line(line));
        collector.unparsed_words(source, damage);
        let references = [collector.mentions, collector.uses].concat();
        checker.names(references)
    });
    // If there is no memory for the stack, checking has failed for the same reason, and has said so.
    let mut names = collected.unwrap_or_default();
    let references = &mut names.references;
    references.retain(|reference| reference.name.source() == source);
    // A block that extends several actions has been walked once for each.
    references.sort_by_key(|reference| {
        let declared = reference.declaration.as_ref().map(|declared| declared.range().start);
        (reference.name.range().start, !reference.is_declaration(), declared)
    });
    references.dedup();
    names
}

/// Walks parts of the tree, once the checker is done.
pub(super) struct Collector<'a> {
    checker: &'a Checker<'a>,
    /// The names that a rule reads, assigns or pays.
    pub uses: Vec<Reference>,
    /// All other names: declarations, and those that only say what a start value or a setting is for.
    pub mentions: Vec<Reference>,
    /// The declarations of the locals that no other block can see, and that exist only to be used.
    pub private_locals: Vec<&'a Span>,
    locals: Locals<'a>,
    /// The actions by their names in lower case, since a script may write any case.
    actions: FxHashMap<String, Vec<&'a Definition>>,
}

impl<'a> Collector<'a> {
    pub fn new(checker: &'a Checker<'a>) -> Collector<'a> {
        let mut actions: FxHashMap<String, Vec<&Definition>> = FxHashMap::default();
        for action in checker.definitions_of(ItemKind::Action) {
            actions.entry(action.heading.span().text().to_lowercase()).or_default().push(action);
        }
        Collector {
            checker,
            uses: Vec::new(),
            mentions: Vec::new(),
            private_locals: Vec::new(),
            locals: Locals::default(),
            actions,
        }
    }

    /// A statement with a syntax error has no tree, so its words are looked up by their spelling alone.
    fn unparsed_words(&mut self, source: &Source, damage: &Damage) {
        let mut locals: BTreeMap<(&str, usize), &Reference> = BTreeMap::new();
        for local in
            self.mentions.iter().filter(|found| found.is_declaration() && found.name.source() == source)
        {
            if matches!(local.kind, NameKind::Local | NameKind::Parameter) {
                locals.insert((local.name(), local.name.range().start), local);
            }
        }
        let mut found = Vec::new();
        for lost in damage.lost_code().filter(|lost| lost.span.source() == source) {
            for word in lost.names() {
                let earlier_in_item = (word.text(), lost.item_start)..(word.text(), word.range().start);
                let nearest = locals.range(earlier_in_item).next_back().map(|(_, local)| *local);
                found.push(match nearest {
                    Some(local) => Reference::new(&word, local.kind, &local.name),
                    None => self.by_spelling(&word),
                });
            }
        }
        self.mentions.extend(found);
    }

    fn by_spelling(&self, word: &Span) -> Reference {
        let action =
            || self.actions_named(word.text()).next().map(|action| Reference::to_definition(word, action));
        let found = self.global(word, |_| true).or_else(action).or_else(|| self.priority(word));
        found
            .or_else(|| self.built_in(word))
            .or_else(|| self.type_name(word))
            .unwrap_or_else(|| unknown(word))
    }
}

fn unknown(name: &Span) -> Reference {
    Reference::undeclared(name, NameKind::Unknown)
}

fn or_unknown(found: Option<Reference>, name: &Span) -> Reference {
    found.unwrap_or_else(|| unknown(name))
}
