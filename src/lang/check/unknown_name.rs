//! The error for a name that means nothing, with a guess at what was meant.

use super::Checker;
use super::builtins::{self, PERSONAL};
use super::scope::Place;
use crate::base::diagnostic::wording::{closest, quoted};
use crate::base::diagnostic::{Code, Diagnostic, Help, Span};
use crate::base::grid::CellName;
use crate::lang::syntax::tree::{Definition, ItemKind};
use crate::lang::syntax::{Section, habit_behind};

impl Checker<'_> {
    pub(super) fn unknown_field(&mut self, name: &Span) {
        let personal = self
            .names_of(ItemKind::Stat)
            .chain(self.names_of(ItemKind::Def))
            .chain(PERSONAL.iter().map(|form| form.name));
        match closest(name.text(), personal).filter(|likely| self.kind_of(likely) != Some(ItemKind::Stat)) {
            Some(_) => self.unknown_name(name),
            None => self.unknown_stat(name),
        }
    }

    fn action_with_parameter(&self, name: &str) -> Option<&str> {
        self.names_of(ItemKind::Action).find(|action| {
            let parameters = self.actions.parameters_of(action).unwrap_or_default();
            parameters.iter().any(|parameter| parameter.name().text() == name)
        })
    }

    pub(super) fn unknown_name(&mut self, name: &Span) {
        self.report_unknown(name, |checker| {
            if let Some(wrong_grid) = checker.other_grids_word(name) {
                return wrong_grid;
            }
            let text = name.text();
            if checker.actions.has(text) && !checker.actions.has_row(text) {
                return family_as_value(name);
            }
            let globals = checker
                .book
                .definitions
                .iter()
                .filter(|definition| definition.heading.kind != ItemKind::Action);
            let known =
                checker.scope.names().chain(globals.flat_map(|global| &global.heading.name).map(Span::text));
            let members = checker
                .definitions_of(ItemKind::Kind)
                .flat_map(Definition::members)
                .map(|member| member.name.text());
            let rows = checker
                .names_of(ItemKind::Action)
                .filter(|_| checker.rules.action_kind.is_some() || text.starts_with(char::is_uppercase));
            let known = known.chain(members).chain(rows).chain(checker.book.damage.names());
            let help = match closest(
                text,
                known.chain(builtins::all_names(checker.rules.tiling).map(|name| -> &str { name })),
            ) {
                _ if checker.actions.has(text) => {
                    format!("an action is a value only as the bare name of a row; to ask what was chosen, write `foe.action is {text}`").into()
                }
                _ if let Some(habit) = habit_behind(name, Section::UnknownValue).filter(|_| !checker.book.was_removed(text)) => habit,
                _ if let Some(action) = checker.action_with_parameter(text) => {
                    format!("it is a parameter of {}, so only the blocks of that action see it", quoted(action)).into()
                }
                Some(likely) => Help::did_you_mean(likely),
                None if text.len() <= 3 && checker.cell_name(&text.to_ascii_lowercase()).is_some() => {
                    Help::did_you_mean(&text.to_ascii_lowercase())
                }
                None if CellName::parse(text).is_some() && text.len() <= 3 => {
                    "to write cells that way, declare `coordinates a1`".into()
                }
                None if checker.scope.place == Place::Argument => {
                    "an argument is a constant, such as a number, a cell, a direction or a param".into()
                }
                None if checker.book.was_removed(text) => {
                    "a variant removes it; keep it, or also `override` or `remove` the rules that use it".into()
                }
                None => habit_behind(name, Section::Undeclared).unwrap_or_else(|| "declare it with `param`, `stat`, `var`, `def` or `let`".into()),
            };
            Diagnostic::new(Code::UnknownName, format!("there is nothing called {}", quoted(text)))
                .label(name, "not declared")
                .with_help(help)
        });
    }
}

fn family_as_value(name: &Span) -> Diagnostic {
    let text = name.text();
    Diagnostic::new(Code::UnknownName, format!("{} is a family of actions, not a value", quoted(text)))
        .label(name, "only its rows are values")
        .with_help(format!("name one of its rows; to ask what was chosen, write `foe.action is {text}`"))
}
