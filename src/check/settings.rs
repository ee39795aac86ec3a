//! What a command line, a script or a position changes in a game, or asks of it.

use super::Checker;
use crate::diagnostic::wording::{closest, quoted, suggest};
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::exec::Backend;
use crate::syntax::tree::{self, Body, Kind, Parameter, Setting};
use crate::value::Value;

#[derive(Clone, Default)]
pub(crate) struct Setup {
    /// Of two settings for one name, the later counts.
    pub settings: Vec<Setting>,
    pub map: Option<Map>,
    /// Start values that replace the rule file's: a stat's name, a seat and the value.
    pub starts: Vec<(&'static str, usize, Value)>,
    pub probes: Vec<Probe>,
    pub backend: Backend,
}

#[derive(Clone)]
pub(crate) enum Map {
    File(Source),
    Rows(Vec<Span>),
}

/// A line of a script that is compiled with the game.
#[derive(Clone)]
pub(crate) enum Probe {
    Given(tree::Statement),
    Expect(tree::Expr),
}

impl Setup {
    pub(super) fn setting(&self, name: &str, argument: Option<&str>) -> Option<&tree::Expr> {
        let is_for = |setting: &&Setting| {
            setting.name.text() == name && setting.argument.as_ref().map(Span::text) == argument
        };
        self.settings.iter().rev().find(is_for).map(|setting| &setting.value)
    }

    pub(super) fn start(&self, stat: &str, seat: usize) -> Option<&Value> {
        self.starts.iter().find(|start| (start.0, start.1) == (stat, seat)).map(|start| &start.2)
    }
}

impl Checker<'_> {
    /// Checks that each setting names something. Its value is checked in that thing's place.
    pub(super) fn check_settings(&mut self) {
        for setting in &self.setup.settings {
            let problem = match &setting.argument {
                _ if self.report.is_full() => return,
                None => self.unknown_param(&setting.name),
                Some(argument) => self.unknown_argument(&setting.name, argument),
            };
            if let Some(diagnostic) = problem.filter(|_| !self.book.damage.may_declare(setting.name.text())) {
                self.report.add(diagnostic);
            }
        }
    }

    fn unknown_param(&self, name: &Span) -> Option<Diagnostic> {
        let mut help = suggest(name.text(), "param", self.names_of(Kind::Param));
        if let Some(lost) = closest(name.text(), self.book.damage.names()) {
            help = format!("did you mean {}?", quoted(lost));
        }
        match self.kind_of(name.text()) {
            Some(Kind::Param) => return None,
            Some(other) => {
                help = format!(
                    "{} is a `{}`, and only a `param` can be set; {help}",
                    quoted(name.text()),
                    other.keyword()
                )
            }
            None => {}
        }
        let message = format!("there is no param called {}", quoted(name.text()));
        Some(Diagnostic::new(Code::UnknownSetting, message).label(name, "cannot be set").with_help(help))
    }

    fn unknown_argument(&self, row: &Span, argument: &Span) -> Option<Diagnostic> {
        let rows =
            || self.definitions_of(Kind::Action).filter(|action| matches!(action.body, Body::Row { .. }));
        let Some(Body::Row { family, .. }) =
            rows().find(|found| found.heading.span().text() == row.text()).map(|found| &found.body)
        else {
            return Some(
                Diagnostic::new(
                    Code::UnknownSetting,
                    format!("there is no row called {}", quoted(row.text())),
                )
                .label(row, "cannot be set")
                .with_help(suggest(
                    row.text(),
                    "row",
                    rows().map(|other| other.heading.span().text()),
                )),
            );
        };
        let typed = self.actions.parameters_of(family.name.text())?.iter();
        let names: Vec<&str> = typed
            .filter(|parameter| matches!(parameter, Parameter::Typed { .. }))
            .map(|typed| typed.name().text())
            .collect();
        (!names.contains(&argument.text())).then(|| {
            let message =
                format!("{} has no argument called {}", quoted(row.text()), quoted(argument.text()));
            Diagnostic::new(Code::UnknownSetting, message)
                .label(argument, "cannot be set")
                .with_help(suggest(argument.text(), "argument", names))
        })
    }
}
