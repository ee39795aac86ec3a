//! What a command line, a script or a position changes in a game, or asks of it.

use rustc_hash::FxHashMap;

use super::Checker;
use super::kinds::{field_declaration, unknown_field};
use crate::base::diagnostic::wording::{closest, quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Help, Span};
use crate::base::grid::MapFile;
use crate::base::value::Value;
use crate::lang::syntax::tree::{self, Body, Expectation, ItemKind, ScriptLine, ScriptLineKind, Setting};
use crate::lang::syntax::{Section, habit_behind};

#[derive(Clone, Default)]
pub(crate) struct Setup {
    /// Whether the game is to report which branches it takes, for `test --coverage`.
    pub reports_coverage: bool,
    pub counts_operations: bool,
    pub is_only_checked: bool,
    /// If two settings have the same name, the later one counts.
    pub settings: Vec<Setting>,
    pub map: Option<Map>,
    /// Start values that replace the rule file's: a stat's name, a seat and the value.
    pub starts: Vec<(&'static str, usize, Value)>,
    pub probes: Vec<Probe>,
    /// Arguments of queued actions. A compiled game judges them itself, so they are given only when there is none.
    pub arguments: Vec<tree::Expr>,
    /// Whether the seed dictates the outcome of each draw, for `perft --chance`.
    pub branches_on_draws: bool,
}

#[derive(Clone)]
pub(crate) enum Map {
    File(MapFile),
    Rows(Vec<Span>),
}

/// A line of a script that is compiled with the game.
#[derive(Clone)]
pub(crate) enum Probe {
    Given(tree::Statement),
    Expect(tree::Expr),
}

impl Probe {
    /// The probe that a `given` or `expect` line needs. A line that only expects a result needs none.
    pub fn of(line: &ScriptLine) -> Option<Probe> {
        if let ScriptLineKind::Given(assignment) = &line.kind {
            return Some(Probe::Given(assignment.clone()));
        }
        let ScriptLineKind::Expect(Expectation::Holds(condition)) = &line.kind else { return None };
        Some(Probe::Expect(condition.clone()))
    }
}

/// The value for a param, for a row and one of its arguments, or for a member and one of its fields.
pub(super) type SettingsByName<'a> = FxHashMap<(&'a str, Option<&'a str>), &'a tree::Expr>;

impl Setup {
    pub(super) fn settings_by_name(&self) -> SettingsByName<'_> {
        let named = self.settings.iter().map(|setting| {
            ((setting.name.text(), setting.argument.as_ref().map(Span::text)), &setting.value)
        });
        named.collect()
    }

    pub(super) fn start(&self, stat: &str, seat: usize) -> Option<&Value> {
        self.starts.iter().find(|start| (start.0, start.1) == (stat, seat)).map(|start| &start.2)
    }
}

impl Checker<'_> {
    /// Checks that each setting names something. Its value is checked with the param or row that it changes.
    pub(super) fn check_settings(&mut self) {
        let mut family_of = FxHashMap::default();
        for action in self.definitions_of(ItemKind::Action) {
            if let Body::Row { family, .. } = &action.body {
                family_of.entry(action.heading.span().text()).or_insert(&family.name);
            }
        }
        for setting in &self.setup.settings {
            let problem = match &setting.argument {
                _ if self.report.is_full() => return,
                None if self.kind_of(setting.name.text()) == Some(ItemKind::Param) => None,
                None => Some(self.unknown_param(&setting.name)),
                Some(part) => {
                    match (self.kind_of_member(setting.name.text()), family_of.get(setting.name.text())) {
                        (Some(kind), _) if field_declaration(kind, part.text()).is_some() => None,
                        (_, Some(family)) => self.unknown_argument(&setting.name, family, part),
                        (Some(kind), None) => Some(unknown_field(kind, part)),
                        (None, None) => Some(self.unknown_row(&setting.name)),
                    }
                }
            };
            if let Some(diagnostic) = problem.filter(|_| !self.book.damage.may_declare(setting.name.text())) {
                self.report.add(diagnostic);
            }
        }
    }

    fn unknown_param(&self, name: &Span) -> Diagnostic {
        let mut help = suggest(name.text(), "param", self.names_of(ItemKind::Param));
        if let Some(lost) = closest(name.text(), self.book.damage.names()) {
            help = Help::did_you_mean(lost);
        }
        if let Some(other) = self.kind_of(name.text()).filter(|_| self.kind_of_member(name.text()).is_none())
        {
            help = help.reworded(|known| {
                let given = match other {
                    ItemKind::Stat => {
                        format!("; a script changes it with `given PLAYER.{} = …`", name.text())
                    }
                    ItemKind::Var => format!("; a script changes it with `given {} = …`", name.text()),
                    _ => String::new(),
                };
                format!(
                    "{} is a `{}`, and only a `param` can be set; {known}{given}",
                    quoted(name.text()),
                    other.keyword()
                )
            });
        }
        let message = format!("there is no param called {}", quoted(name.text()));
        Diagnostic::new(Code::UnknownSetting, message).label(name, "cannot be set").with_help(help)
    }

    fn unknown_row(&self, name: &Span) -> Diagnostic {
        let rows =
            self.definitions_of(ItemKind::Action).filter(|action| matches!(action.body, Body::Row { .. }));
        let mut known: Vec<&str> = rows.map(|row| row.heading.span().text()).collect();
        let members = self
            .definitions_of(ItemKind::Kind)
            .flat_map(|kind| kind.members())
            .filter(|member| !member.fields.is_empty());
        let row_count = known.len();
        known.extend(members.map(|member| member.name.text()));
        let (what, each) = if known.len() > row_count { ("row or member", "name") } else { ("row", "row") };
        let help = match self.kind_of(name.text()) {
            Some(ItemKind::Player) => habit_behind(name, Section::UnknownStat),
            _ => None,
        };
        Diagnostic::new(Code::UnknownSetting, format!("there is no {what} called {}", quoted(name.text())))
            .label(name, "cannot be set")
            .with_help(help.unwrap_or_else(|| suggest(name.text(), each, known)))
    }

    fn unknown_argument(&self, row: &Span, family: &Span, argument: &Span) -> Option<Diagnostic> {
        let typed = self.actions.parameters_of(family.text())?.iter();
        let names: Vec<&str> =
            typed.filter(|parameter| parameter.is_typed()).map(|typed| typed.name().text()).collect();
        (!names.contains(&argument.text())).then(|| {
            let message =
                format!("{} has no argument called {}", quoted(row.text()), quoted(argument.text()));
            Diagnostic::new(Code::UnknownSetting, message)
                .label(argument, "cannot be set")
                .with_help(suggest(argument.text(), "argument", names))
        })
    }
}
