//! Warnings for a row or a branch that was copied, and then not changed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Checker;
use super::scope::Need;
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Span, SpanKey};
use crate::lang::syntax::CodeTokens;
use crate::lang::syntax::tree::{Body, Definition, ItemKind};

impl Checker<'_> {
    /// `mentioned` has the declaration of each name that a rule mentions. A rule can tell such a row from its twin.
    pub(super) fn lint_same_rows(&mut self, mentioned: &FxHashSet<SpanKey>) {
        if self.rules.action_kind.is_some() {
            return;
        }
        let mut seen: FxHashMap<_, &Definition> = FxHashMap::default();
        for row in self.definitions_of(ItemKind::Action) {
            let Body::Row { family, block: None } = &row.body else { continue };
            let name = row.heading.span();
            if !row.extensions.is_empty() || mentioned.contains(&name.key()) || name.text().starts_with('_') {
                continue;
            }
            let owners: Vec<&str> = row.heading.owners.iter().map(Span::text).collect();
            let Some(twin) = seen.insert((owners, words(&family.span)), row) else { continue };
            // An `override` keeps the place of what it replaces, so the file's own row may be the earlier one.
            let is_own = |row: &Definition| *row.span.source() == self.book.source;
            let (copy, original) = if is_own(row) { (row, twin) } else { (twin, row) };
            if is_own(copy) {
                let [copy_name, original_name] =
                    [copy, original].map(|row| quoted(row.heading.span().text()));
                self.report.add(
                    Diagnostic::new(
                        Code::SameRows,
                        format!("{copy_name} does just what {original_name} does"),
                    )
                    .label(&copy.span, "the same family and arguments")
                    .label(&original.span, "as this row")
                    .with_help("change an argument, or remove one of the rows"),
                );
            }
        }
    }

    /// Takes the conditions of an `if` and its `else if`s, once they have been checked.
    pub(super) fn lint_same_conditions<'s>(&mut self, conditions: impl Iterator<Item = &'s Span>) {
        // Two conditions that draw at random can read alike and still differ.
        if self.scope.needs.iter().any(|(need, _)| *need == Need::Random) {
            return;
        }
        let mut seen = FxHashMap::default();
        for condition in conditions.filter(|condition| *condition.source() == self.book.source) {
            if let Some(first) = seen.insert(words(condition), condition) {
                self.report.add(
                    Diagnostic::new(Code::SameBranch, "this branch is never taken")
                        .label(condition, "the same condition")
                        .label(first, "was false here")
                        .with_help("change the condition, or remove the branch"),
                );
            }
        }
    }

    /// Takes what the last `if` of a chain does, and what its `else` does.
    pub(super) fn lint_same_outcomes(&mut self, then: &Span, otherwise: &Span) {
        if *then.source() == self.book.source && tokens(then).eq(tokens(otherwise)) {
            self.report.add(
                Diagnostic::new(Code::SameBranch, "both branches of this `if` are the same")
                    .label(otherwise, "the same")
                    .label(then, "as this")
                    .with_help("change one of them, or do without the condition"),
            );
        }
    }
}

fn tokens(code: &Span) -> impl Iterator<Item = &str> {
    CodeTokens::new(code.text(), 0).without_newlines().map(|token| token.text())
}

fn words(code: &Span) -> Vec<&str> {
    tokens(code).collect()
}
