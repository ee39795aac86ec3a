//! Renames a `let` that would hide another name once an action and its extensions are one block.

use rustc_hash::{FxHashMap, FxHashSet};

use super::action::joined_statements;
use super::excerpt::{Edits, contains};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::lang::check::references_in_definitions;
use crate::lang::reference::Reference;
use crate::lang::syntax::tree::{Body, Definition, Statement, StatementKind};
use crate::lang::variants::Rulebook;

pub(super) struct Renamer<'a> {
    references: FxHashMap<String, Vec<Reference>>,
    new_names: FxHashSet<String>,
    /// The renames in each extended family, which its rows' blocks follow.
    families: FxHashMap<&'a str, Edits>,
}

impl<'a> Renamer<'a> {
    pub fn new(book: &'a Rulebook) -> Result<Renamer<'a>, Diagnostic> {
        let mut references: FxHashMap<String, Vec<Reference>> = FxHashMap::default();
        for reference in references_in_definitions(book)? {
            references.entry(reference.name().to_owned()).or_default().push(reference);
        }
        let mut renamer =
            Renamer { references, new_names: FxHashSet::default(), families: FxHashMap::default() };
        for family in book.definitions.iter().filter(|definition| is_rows_family(definition, book)) {
            let edits = renamer.rename_in(family, Edits::default());
            renamer.families.insert(family.heading.span().text(), edits);
        }
        Ok(renamer)
    }

    pub fn edits_for(&mut self, definition: &Definition) -> Edits {
        let of_family = |name: &Span| self.families.get(name.text()).cloned();
        if let Body::Row { family, .. } = &definition.body {
            return self.rename_in(definition, of_family(&family.name).unwrap_or_default());
        }
        let is_action = matches!(definition.body, Body::Action { .. });
        let known = of_family(definition.heading.span()).filter(|_| is_action);
        known.unwrap_or_else(|| self.rename_in(definition, Edits::default()))
    }

    /// Adds the renames that `action` needs to `edits`.
    fn rename_in(&mut self, action: &Definition, mut edits: Edits) -> Edits {
        if action.extensions.is_empty() {
            return edits;
        }
        let statements = joined_statements(action);
        for (position, statement) in statements.iter().enumerate() {
            let StatementKind::Let { name, .. } = &statement.kind else { continue };
            if self.would_hide(name, &statements[position + 1..]) {
                let new_name = self.unused_name(name.text());
                for reference in
                    self.named_like(name).filter(|found| found.declaration.as_ref() == Some(name))
                {
                    edits.replace(&reference.name, new_name.clone());
                }
            }
        }
        edits
    }

    /// Whether the statements after a `let` use its name for something that is declared elsewhere.
    fn would_hide(&self, name: &Span, later: &[&Statement]) -> bool {
        let is_later = |span: &Span| later.iter().any(|statement| contains(&statement.span, span));
        let is_unaffected = |declaration: &Span| declaration == name || is_later(declaration);
        self.named_like(name)
            .any(|found| !found.declaration.as_ref().is_some_and(is_unaffected) && is_later(&found.name))
    }

    fn named_like(&self, name: &Span) -> impl Iterator<Item = &Reference> {
        self.references.get(name.text()).into_iter().flatten()
    }

    fn unused_name(&mut self, old: &str) -> String {
        (2_u64..)
            .map(|number| format!("{old}_{number}"))
            .find(|name| !self.references.contains_key(name) && self.new_names.insert(name.clone()))
            .expect("the numbers do not run out")
    }
}

/// Whether `definition` is an extended action that some row is made from. No other action has its name.
fn is_rows_family(definition: &Definition, book: &Rulebook) -> bool {
    let name = definition.heading.span().text();
    let is_its_row =
        |row: &Definition| matches!(&row.body, Body::Row { family, .. } if family.name.text() == name);
    !definition.extensions.is_empty()
        && matches!(definition.body, Body::Action { .. })
        && book.definitions.iter().any(is_its_row)
}
