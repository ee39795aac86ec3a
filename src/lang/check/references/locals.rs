use rustc_hash::FxHashMap;

use crate::base::diagnostic::Span;
use crate::lang::reference::{NameKind, Reference};

/// The parameters and locals that are in scope.
#[derive(Clone, Default)]
pub(super) struct Locals<'a> {
    /// The declarations of each name, innermost last.
    by_name: FxHashMap<&'a str, Vec<(&'a Span, NameKind)>>,
    /// The names in the order in which they were declared.
    declared: Vec<&'a str>,
}

impl<'a> Locals<'a> {
    pub fn declare(&mut self, name: &'a Span, kind: NameKind) {
        self.by_name.entry(name.text()).or_default().push((name, kind));
        self.declared.push(name.text());
    }

    pub fn look_up(&self, name: &Span) -> Option<Reference> {
        let &(declaration, kind) = self.by_name.get(name.text())?.last()?;
        Some(Reference::new(name, kind, declaration))
    }

    pub fn count(&self) -> usize {
        self.declared.len()
    }

    /// Forgets all but the first `count` declarations.
    pub fn truncate(&mut self, count: usize) {
        for name in self.declared.drain(count..) {
            self.by_name.entry(name).or_default().pop();
        }
    }
}
