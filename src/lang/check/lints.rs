//! Warnings that need only names. The compiler has those that need values.

use rustc_hash::FxHashSet;

use super::Checker;
use super::references::Collector;
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Span, SpanKey};
use crate::lang::reference::{NameKind, Reference};
use crate::lang::syntax::tree::ItemKind;

impl Checker<'_> {
    /// Only a game without errors is linted: a misspelt use, or a lost line, would make its name look unused.
    pub(super) fn lint(&mut self) {
        if self.report.has_errors() {
            return;
        }
        self.lint_unused_names();
        self.lint_unused_families();
        self.lint_unused_memory();
        self.lint_endless();
    }

    fn lint_unused_names(&mut self) {
        let mut in_rules = Collector::new(self);
        in_rules.rules();
        self.setup.settings.iter().for_each(|setting| in_rules.expr(&setting.value));
        let mut in_tests = Collector::new(self);
        self.book.tests.iter().flat_map(|test| &test.lines).for_each(|line| in_tests.script_line(line));
        // A param or a `def` may exist only for the tests. State that no rule touches is still useless.
        let serves_tests = |name: &&Reference| matches!(name.kind, NameKind::Param | NameKind::Def);
        let tested = in_tests.uses.iter().chain(&in_tests.mentions).filter(serves_tests);
        let used: FxHashSet<SpanKey> =
            in_rules.uses.iter().chain(tested).flat_map(|name| &name.declaration).map(Span::key).collect();

        let is_declaration = |name: &&Reference| name.declaration.as_ref() == Some(&name.name);
        let mentions = in_rules.mentions.iter().filter(|name| !is_declaration(name));
        let mentioned = mentions.flat_map(|name| &name.declaration).map(Span::key).collect();

        let headings = self.book.definitions.iter().map(|definition| &definition.heading);
        let globals = (headings.filter(|heading| must_be_used(heading.kind)))
            .map(|heading| (heading.kind.keyword(), heading.span(), "use it in a rule, or remove it"));
        let locals = in_rules
            .private_locals
            .iter()
            .map(|&name| ("name", name, "use it, remove it, or begin it with `_`"));
        let priorities = (self.rules.priorities.iter())
            .map(|name| ("priority", name, "give it to an action, or remove it from the order"));
        let unused: Vec<(&str, Span, &str)> = (globals.chain(locals).chain(priorities))
            .filter(|(_, name, _)| !used.contains(&name.key()))
            .map(|(kind, name, help)| (kind, name.clone(), help))
            .collect();
        for (kind, name, help) in unused {
            self.warn_unused(kind, &name, help);
        }
        self.lint_same_rows(&mentioned);
    }

    fn lint_unused_families(&mut self) {
        let with_rows: FxHashSet<usize> =
            self.rules.rows.iter().map(|row| self.rules.routines[row.routine].family).collect();
        let families = self.rules.routines.iter().filter(|routine| !with_rows.contains(&routine.family));
        for name in families.map(|family| family.name.clone()).collect::<Vec<_>>() {
            let help = format!("players choose rows; make one with `action NAME = {}(…)`", name.text());
            self.warn_unused("family", &name, &help);
        }
    }

    fn lint_unused_memory(&mut self) {
        let Some(item) = self.definitions_of(ItemKind::Remember).next() else { return };
        if !self.uses_repeats && *item.span.source() == self.book.source {
            self.report.add(
                Diagnostic::new(Code::Unused, "positions are remembered, but no rule asks for `repeats`")
                    .label(&item.heading.keyword, "does nothing by itself")
                    .with_help("add `draw when repeats >= 2`, or `afterwards repeats == 0` in an action"),
            );
        }
    }

    fn warn_unused(&mut self, kind: &str, name: &Span, help: &str) {
        let is_inherited = *name.source() != self.book.source;
        if !is_inherited && !name.text().starts_with('_') {
            let message = format!("the {kind} {} is never used", quoted(name.text()));
            self.report.add(Diagnostic::new(Code::Unused, message).label(name, "never used").with_help(help));
        }
    }

    fn lint_endless(&mut self) {
        let rules = &self.rules;
        let results = [&rules.lose_when, &rules.win_when, &rules.end_when, &rules.draw_when];
        if !self.has_result_statement && results.iter().all(|clauses| clauses.is_empty()) {
            self.report.add(
                Diagnostic::new(Code::NoEnding, "this game has no way to end")
                    .label(&self.opening_line(), "nothing in it gives a result")
                    .with_help("add a `win when`, `lose when`, `end when` or `draw when` rule"),
            );
        }
    }
}

/// Whether a definition of this kind has no effect unless its name is used.
fn must_be_used(kind: ItemKind) -> bool {
    match kind {
        ItemKind::Param | ItemKind::Stat | ItemKind::Var | ItemKind::Layer | ItemKind::Def => true,
        ItemKind::Terrain
        | ItemKind::Player
        | ItemKind::Action
        | ItemKind::Board
        | ItemKind::Edges
        | ItemKind::Turns => false,
        // A module offers its effects to the files that extend it.
        ItemKind::Effect => false,
        ItemKind::Grid | ItemKind::Coordinates | ItemKind::Remember => false,
        ItemKind::Team | ItemKind::Kind | ItemKind::EveryAction | ItemKind::Order | ItemKind::Show => false,
        ItemKind::Priority
        | ItemKind::Score
        | ItemKind::Estimate
        | ItemKind::Hook(_)
        | ItemKind::Result(_) => false,
    }
}
