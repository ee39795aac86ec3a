//! Merges a rule file with the files that it extends, to give one flat list of definitions.

mod ancestry;
mod merge;

use rustc_hash::FxHashSet;

use crate::base::diagnostic::{Report, Source, Span, duplicate};
use crate::lang::syntax::tree::{Definition, Item, Test};
use crate::lang::syntax::{Damage, parse_rules};
use ancestry::{Ancestry, Loader, ParentLink, ParsedFile};
use merge::Merger;

/// A rule file together with all that it inherits.
pub(crate) struct Rulebook {
    pub source: Source,
    /// That file, then its ancestors, each once and after its descendants. They apply from last to first.
    pub lineage: Vec<Source>,
    /// What each file of `lineage` extends.
    pub parent_links: Vec<ParentLink>,
    pub title: String,
    pub definitions: Vec<Definition>,
    pub tests: Vec<Test>,
    pub damage: Damage,
    removed: FxHashSet<String>,
}

impl Rulebook {
    /// Gives `None` if so much is missing that checking the rest would only mislead.
    pub fn read(source: &Source, loader: Loader, report: &mut Report) -> Option<Rulebook> {
        let mut damage = Damage::default();
        let ancestry = Ancestry::find(source, loader, &mut |source| parse(source, &mut damage, report));
        let Ancestry { files, links, problem } = ancestry;
        if let Some(problem) = problem {
            report.add(problem);
            return None;
        }
        let may_have_lost_a_parent = damage.may_declare("extends")
            || (damage.may_declare("game") && files.iter().any(|file| file.title.is_none()));
        if may_have_lost_a_parent {
            return None;
        }
        let own_title = files.last().and_then(|file| file.title.as_ref());
        let title = own_title.map_or(source.name(), Span::text).to_owned();
        let lineage = files.iter().rev().map(|file| file.source.clone()).collect();
        let mut merger = Merger::new(damage);
        for file in files {
            merger.merge(file, report);
        }
        Some(Rulebook {
            source: source.clone(),
            lineage,
            parent_links: links,
            title,
            definitions: merger.definitions.into_iter().flatten().collect(),
            tests: merger.tests,
            damage: merger.damage,
            removed: merger.removed,
        })
    }

    pub fn was_removed(&self, name: &str) -> bool {
        self.removed.contains(name)
    }
}

fn parse(source: &Source, damage: &mut Damage, report: &mut Report) -> ParsedFile {
    let tree = parse_rules(source, report);
    damage.extend(tree.damage);
    let mut file = ParsedFile { source: source.clone(), title: None, parents: Vec::new(), items: tree.items };
    for item in &file.items {
        let Item::Game { title, parents } = item else { continue };
        match &file.title {
            Some(first) => report.add(duplicate("the game's title", title, first)),
            None => (file.title, file.parents) = (Some(title.clone()), parents.clone()),
        }
    }
    file
}
