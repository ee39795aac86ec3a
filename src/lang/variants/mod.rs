//! Merges a rule file with the files that it extends, to give one flat list of definitions.

mod ancestry;
mod entry;
mod extensions;
mod identity;
mod lineage;
mod merge;
mod messages;

pub(crate) use lineage::Lineage;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::base::diagnostic::{Report, Source, Span, duplicate};
use crate::lang::reference::Reference;
use crate::lang::syntax::tree::{Addition, Definition, GameRef, Item, Test};
use crate::lang::syntax::{Damage, parse_rules};
use ancestry::{Ancestry, Loader, ParsedFile};
use lineage::{FileSet, LineageFile};

/// A rule file together with all that it inherits.
pub(crate) struct Rulebook {
    pub source: Source,
    pub lineage: Lineage,
    pub title: String,
    pub definitions: Arc<[Definition]>,
    pub tests: Vec<Test>,
    pub damage: Damage,
    /// The names after `override`, `remove` and `extend`, each with the inherited definition that it means.
    pub amended_names: Vec<Reference>,
    /// The definitions that were left out with an error, because another has the same name.
    pub duplicates: Vec<Definition>,
    /// The blocks that were left out with an error, because `extend` names nothing that is inherited.
    pub unattached_extensions: Vec<Addition>,
    /// False if an ancestor is missing, or may be, or if parents conflict. Checking the rest would then only mislead.
    pub is_complete: bool,
    removed: FxHashSet<String>,
}

impl Rulebook {
    /// Reads as much as can be read, and reports what cannot.
    pub fn read(source: &Source, loader: Loader, report: &mut Report) -> Rulebook {
        let mut damage = Damage::default();
        let ancestry = Ancestry::find(source, loader, &mut |source| parse(source, &mut damage, report));
        let Ancestry { files, links, problem } = ancestry;
        let may_have_lost_a_parent = damage.may_declare("extends")
            || (damage.may_declare("game") && files.iter().any(|file| file.title.is_none()));
        let is_complete = problem.is_none() && !may_have_lost_a_parent;
        problem.into_iter().for_each(|problem| report.add(problem));

        let own_title = files.last().and_then(|file| file.title.as_ref());
        let title = own_title.map_or(source.name(), Span::text).to_owned();
        let outline = |file: &ParsedFile| LineageFile {
            source: file.source.clone(),
            title: file.title.clone(),
            advice: file.advice.clone(),
            ancestors: file.ancestors,
        };
        let lineage = Lineage { files: files.iter().map(outline).collect(), parent_links: links };
        // Without the parent, every `override` would be reported too.
        let report = if is_complete { report } else { &mut Report::default() };
        let merged = merge::merge(files, &lineage, &damage, report);
        Rulebook {
            source: source.clone(),
            lineage,
            title,
            definitions: merged.definitions.into(),
            tests: merged.tests,
            damage,
            amended_names: merged.amended_names,
            duplicates: merged.duplicates,
            unattached_extensions: merged.unattached_extensions,
            is_complete: is_complete && !merged.has_conflict,
            removed: merged.removed,
        }
    }

    /// The rulebook of an empty file.
    pub fn empty() -> Rulebook {
        let loader = |_: &GameRef| unreachable!("an empty file extends nothing");
        Rulebook::read(&Source::new("", ""), &loader, &mut Report::default())
    }

    /// A rulebook of definitions that were merged earlier.
    pub fn of(definitions: Arc<[Definition]>) -> Rulebook {
        Rulebook { definitions, ..Rulebook::empty() }
    }

    pub fn was_removed(&self, name: &str) -> bool {
        self.removed.contains(name)
    }
}

fn parse(source: &Source, damage: &mut Damage, report: &mut Report) -> ParsedFile {
    let tree = parse_rules(source, report);
    damage.extend(tree.damage);
    let mut file = ParsedFile {
        source: source.clone(),
        title: None,
        parents: Vec::new(),
        items: tree.items,
        advice: tree.advice,
        ancestors: FileSet::default(),
    };
    for item in &file.items {
        let Item::Game { title, parents } = item else { continue };
        match &file.title {
            Some(first) => report.add(duplicate("the game's title", title, first)),
            None => (file.title, file.parents) = (Some(title.clone()), parents.clone()),
        }
    }
    file
}
