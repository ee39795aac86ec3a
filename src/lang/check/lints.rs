//! Warnings that need only names. Those that need values are in `compile/lints.rs`.

use rustc_hash::FxHashSet;

use super::Checker;
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::lang::syntax::tree::Kind;

impl Checker<'_> {
    /// A mistake hides uses, so only a game without errors is linted.
    pub(super) fn lint(&mut self) {
        if self.report.has_errors() {
            return;
        }
        self.lint_unused();
        self.lint_endless();
    }

    fn lint_unused(&mut self) {
        // Tests are checked apart from the rules, so their uses are found by their words.
        let test_lines = self.book.tests.iter().flat_map(|test| &test.lines);
        let tested: FxHashSet<&str> = test_lines
            .flat_map(|line| {
                line.span.text().split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            })
            .collect();
        for definition in &self.book.definitions {
            let heading = &definition.heading;
            let is_linted =
                matches!(heading.kind, Kind::Param | Kind::Stat | Kind::Var | Kind::Layer | Kind::Def);
            let is_tested =
                matches!(heading.kind, Kind::Param | Kind::Def) && tested.contains(heading.span().text());
            if is_linted && !is_tested && !self.globals[heading.span().text()].is_used {
                self.warn_unused(heading.kind.keyword(), heading.span(), "use it in a rule, or remove it");
            }
        }
        for name in std::mem::take(&mut self.unused_locals) {
            self.warn_unused("name", &name, "use it, remove it, or begin it with `_`");
        }
        for (name, is_used) in self.rules.priorities.clone().iter().zip(self.actions.used_priorities.clone())
        {
            if !is_used {
                self.warn_unused("priority", name, "give it to an action, or remove it from the order");
            }
        }
        let with_rows: FxHashSet<usize> =
            self.rules.rows.iter().map(|row| self.rules.routines[row.routine].family).collect();
        let families = self.rules.routines.iter().filter(|routine| !with_rows.contains(&routine.family));
        for name in families.map(|family| family.name.clone()).collect::<Vec<_>>() {
            let help = format!("players choose rows; make one with `action NAME = {}(…)`", name.text());
            self.warn_unused("family", &name, &help);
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
        if !self.has_verdict && results.iter().all(|clauses| clauses.is_empty()) {
            self.report.add(
                Diagnostic::new(Code::NoEnding, "this game has no way to end")
                    .label(&self.opening_line(), "nothing in it gives a result")
                    .with_help("add a `win when`, `lose when`, `end when` or `draw when` rule"),
            );
        }
    }
}
