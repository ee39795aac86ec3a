//! The names in the lines of scripts and tests.

use super::super::kinds::field_declaration;
use super::{Collector, or_unknown};
use crate::base::diagnostic::Span;
use crate::lang::reference::{NameKind, Reference};
use crate::lang::syntax::tree::{
    Body, Call, Definition, Expectation, ItemKind, Move, Parameter, QueueEntry, ScriptLine, ScriptLineKind,
    Setting,
};

impl<'a> Collector<'a> {
    pub fn script_line(&mut self, line: &'a ScriptLine) {
        match &line.kind {
            ScriptLineKind::Set(setting) => self.setting(setting),
            ScriptLineKind::Given(assignment) => self.statement(assignment),
            ScriptLineKind::Queue { player, moves } => {
                self.mention(player, ItemKind::Player);
                moves.iter().for_each(|entry| self.queue_entry(player, entry));
            }
            ScriptLineKind::Expect(expectation) => match expectation {
                Expectation::Wins(value) | Expectation::Loses(value) | Expectation::Holds(value) => {
                    self.expr(value)
                }
                Expectation::Draw | Expectation::Unfinished => {}
            },
            ScriptLineKind::Agent { player, .. } | ScriptLineKind::Bot { player, .. } => {
                self.mention(player, ItemKind::Player)
            }
            ScriptLineKind::Seed(_)
            | ScriptLineKind::MapFile(_)
            | ScriptLineKind::MapPicture(_)
            | ScriptLineKind::Digest(_)
            | ScriptLineKind::Limit(_)
            | ScriptLineKind::Opening(_) => {}
        }
    }

    fn setting(&mut self, setting: &'a Setting) {
        self.expr(&setting.value);
        let Some(argument) = &setting.argument else { return self.mention(&setting.name, ItemKind::Param) };
        let kind = self.checker.kind_of_member(setting.name.text());
        if let Some(field) = kind.and_then(|kind| field_declaration(kind, argument.text())) {
            self.mentions.push(Reference::new(argument, NameKind::Field, field));
            return self.mention(&setting.name, ItemKind::Kind);
        }
        let rows: Vec<&Definition> = self
            .actions_named(setting.name.text())
            .filter(|action| self.family_of(action).is_some())
            .collect();
        let parameters = rows
            .first()
            .and_then(|row| self.checker.actions.parameters_of(self.family_of(row)?.heading.span().text()));
        let mut typed =
            parameters.into_iter().flatten().filter(|parameter| parameter.is_typed()).map(Parameter::name);
        let declared = typed.find(|name| name.text() == argument.text());
        let found = declared.map(|declared| Reference::new(argument, NameKind::Parameter, declared));
        self.mentions.push(or_unknown(found, argument));
        self.mention_actions(&setting.name, rows);
    }

    fn queue_entry(&mut self, player: &Span, entry: &'a QueueEntry) {
        match entry {
            QueueEntry::Repeated { written: Move::Action(call), .. } => self.queued_action(player, call),
            QueueEntry::Repeated { written: Move::Nothing(_), .. } => {}
            QueueEntry::Forfeit { kind, planned, .. } => {
                self.mentions.push(Reference::undeclared(kind, NameKind::Forfeit));
                for written in planned {
                    if let Move::Action(call) = written {
                        self.queued_action(player, call);
                    }
                }
            }
        }
    }

    /// In a queue, an action or a direction may be written in the wrong letter case.
    fn queued_action(&mut self, player: &Span, call: &'a Call) {
        let name = call.name.text();
        let can_choose = |action: &&Definition| !action.is_family() && self.is_owner(player, action);
        let mut actions: Vec<&Definition> = self.actions_named(name).filter(can_choose).collect();
        if actions.is_empty() {
            actions = self.actions_like(name).filter(can_choose).take(2).collect();
        }
        self.mention_actions(&call.name, if actions.len() == 1 { actions } else { Vec::new() });

        let earlier = self.uses.len();
        self.arguments(call);
        let directions = self.checker.rules.tiling.directions();
        for argument in self.uses[earlier..].iter_mut().filter(|argument| argument.kind == NameKind::Unknown)
        {
            if directions.iter().any(|(direction, _)| direction.eq_ignore_ascii_case(argument.name())) {
                argument.kind = NameKind::BuiltIn;
            }
        }
    }

    /// A row with no `for` belongs to the owners of its family.
    fn is_owner(&self, player: &Span, action: &Definition) -> bool {
        let owners = match self.family_of(action) {
            Some(family) if action.heading.owners.is_empty() => &family.heading.owners,
            _ => &action.heading.owners,
        };
        owners.is_empty() || owners.iter().any(|owner| owner.text() == player.text())
    }

    fn family_of(&self, row: &Definition) -> Option<&'a Definition> {
        let Body::Row { family, .. } = &row.body else { return None };
        self.family_named(family.name.text())
    }
}
