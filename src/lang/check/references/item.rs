//! The names in definitions and their statements.

use rustc_hash::FxHashMap;

use super::super::MAX_SEATS;
use super::super::action::clause_count;
use super::locals::Locals;
use super::{Collector, or_unknown, unknown};
use crate::base::diagnostic::Span;
use crate::lang::reference::{NameKind, Reference};
use crate::lang::syntax::tree::{
    Addition, Body, Definition, ItemKind, Look, Member, Parameter, Quantity, Statement, StatementKind,
    TypeName,
};

/// For each family, the parameters and locals that its rows' blocks can see.
type FamilyScopes<'a> = FxHashMap<&'a str, Locals<'a>>;

impl<'a> Collector<'a> {
    /// Walks the definitions that make up the game, inherited ones included.
    pub fn rules(&mut self) {
        let definitions = &self.checker.book.definitions;
        let is_row = |definition: &&Definition| matches!(definition.body, Body::Row { .. });
        let mut families = FamilyScopes::default();
        // A row may stand before its family, whose scope it needs.
        for definition in
            definitions.iter().filter(|other| !is_row(other)).chain(definitions.iter().filter(is_row))
        {
            self.definition(definition, &mut families);
        }
    }

    /// Walks what was left out of the game with an error.
    pub(super) fn rejected_rules(&mut self) {
        let book = self.checker.book;
        book.duplicates
            .iter()
            .for_each(|definition| self.definition(definition, &mut FamilyScopes::default()));
        for addition in &book.unattached_extensions {
            match addition {
                Addition::Statements(block) => self.block(block),
                Addition::Members(members) => self.members(members),
            }
        }
    }

    fn definition(&mut self, definition: &'a Definition, families: &mut FamilyScopes<'a>) {
        let heading = &definition.heading;
        self.mentions.extend(heading.name.iter().map(|name| Reference::to_definition(name, definition)));
        heading.owners.iter().for_each(|owner| self.mention(owner, ItemKind::Player));
        if let Some(priority) = &heading.priority {
            self.uses.push(or_unknown(self.priority(priority), priority));
        }
        match &definition.body {
            Body::Param(quantity) | Body::Variable(_, quantity) => self.quantity(quantity),
            Body::Terrain { .. }
            | Body::BoardPicture(_)
            | Body::Edges
            | Body::Grid(_)
            | Body::Coordinates(_) => {}
            Body::Remember { variables, steps } => {
                for name in variables {
                    self.uses.push(or_unknown(self.global(name, |_| true), name));
                }
                self.expr(steps);
            }
            Body::Player { starts, .. } => {
                for (stat, value) in starts {
                    self.mention(stat, ItemKind::Stat);
                    self.scoped(|collector| {
                        collector.enter_table(stat);
                        collector.expr(value);
                    });
                }
            }
            Body::Team(players) => players.iter().for_each(|player| self.mention(player, ItemKind::Player)),
            Body::Kind(members) => self.members(members),
            Body::EveryAction(block) => self.scoped(|collector| collector.action_block(block)),
            Body::Order { key, .. } => key.iter().for_each(|key| self.expr(key)),
            Body::Show(entries) => {
                for entry in entries {
                    let board = || {
                        (entry.name.text() == "board")
                            .then(|| Reference::undeclared(&entry.name, NameKind::BuiltIn))
                    };
                    self.mentions
                        .push(or_unknown(self.global(&entry.name, |_| true).or_else(board), &entry.name));
                    if let Some(Look::Colour(colour)) = &entry.look {
                        self.mentions.push(Reference::undeclared(colour, NameKind::BuiltIn));
                    }
                }
            }
            Body::Def { parameters, value } => self.scoped(|collector| {
                collector.parameters(parameters);
                collector.private_locals.extend(parameters.iter().map(Parameter::name));
                collector.expr(value);
            }),
            Body::Effect { parameters, block } => self.scoped(|collector| {
                collector.parameters(parameters);
                std::iter::once(block).chain(&definition.extensions).for_each(|block| collector.block(block));
            }),
            Body::Action { parameters, block } => {
                self.parameters(parameters);
                std::iter::once(block)
                    .chain(&definition.extensions)
                    .for_each(|block| self.action_block(block));
                families.entry(heading.span().text()).or_insert(std::mem::take(&mut self.locals));
            }
            Body::Row { family, block } => {
                let name = &family.name;
                let declared = self.family_named(name.text());
                self.uses.push(or_unknown(
                    declared.map(|declared| Reference::to_definition(name, declared)),
                    name,
                ));
                self.arguments(family);
                if block.is_some() || !definition.extensions.is_empty() {
                    self.locals = families.get(name.text()).cloned().unwrap_or_default();
                    block.iter().chain(&definition.extensions).for_each(|block| self.action_block(block));
                    self.locals = Locals::default();
                }
            }
            Body::BoardSize { rows, cols } => [rows, cols].into_iter().for_each(|size| self.expr(size)),
            Body::Turns { steps, .. } => steps.iter().for_each(|steps| self.expr(steps)),
            Body::Priorities(names) => {
                self.mentions.extend(names.iter().map(|name| Reference::new(name, NameKind::Priority, name)));
            }
            Body::Hook(_, block) => self.block(block),
            Body::Result(_, value) | Body::Score(value) | Body::Estimate(value) => self.expr(value),
        }
    }

    fn quantity(&mut self, quantity: &'a Quantity) {
        quantity.ty.iter().for_each(|ty| self.mention_type(ty));
        let bounds = quantity.bounds.iter().map(|bound| &bound.value);
        self.scoped(|collector| {
            if let Some((key, domain)) = &quantity.index {
                collector.expr(domain);
                collector.declare_local(key, NameKind::Local);
            }
            quantity.value.iter().chain(bounds).for_each(|value| collector.expr(value));
        });
    }

    /// Brings a table's key into scope, for a player's own start value.
    fn enter_table(&mut self, stat: &Span) {
        let body = self.checker.globals.get(stat.text()).map(|global| &global.definition.body);
        if let Some(Body::Variable(_, Quantity { index: Some((key, _)), .. })) = body {
            self.locals.declare(key, NameKind::Local);
        }
    }

    fn members(&mut self, members: &'a [Member]) {
        for member in members {
            self.mentions.push(Reference::new(&member.name, NameKind::Member, &member.name));
            for (field, value) in &member.fields {
                self.mentions.push(or_unknown(self.member_field(field), field));
                self.expr(value);
            }
        }
    }

    fn parameters(&mut self, parameters: &'a [Parameter]) {
        for parameter in parameters {
            match parameter {
                Parameter::Typed { ty, .. } => self.mention_type(ty),
                Parameter::Chosen { domain, .. } => self.expr(domain),
            }
            self.declare_local(parameter.name(), NameKind::Parameter);
        }
    }

    /// The locals among an action's clauses stay in scope for the blocks that extend the action.
    fn action_block(&mut self, block: &'a [Statement]) {
        let (clauses, effects) = block.split_at(clause_count(block));
        clauses.iter().for_each(|clause| self.statement(clause));
        self.block(effects);
    }

    fn block(&mut self, block: &'a [Statement]) {
        self.scoped(|collector| {
            for statement in block {
                collector.statement(statement);
                if let StatementKind::Let { name, .. } = &statement.kind {
                    collector.private_locals.push(name);
                }
            }
        });
    }

    pub(super) fn statement(&mut self, statement: &'a Statement) {
        match &statement.kind {
            StatementKind::Priority(name) => self.uses.push(or_unknown(self.priority(name), name)),
            StatementKind::Cost { stat, amount } => {
                self.uses.push(or_unknown(self.global(stat, |kind| kind == ItemKind::Stat), stat));
                self.expr(amount);
            }
            StatementKind::When(value) | StatementKind::Afterwards(value) | StatementKind::Cancel(value) => {
                self.expr(value)
            }
            StatementKind::Let { name, value } => {
                self.expr(value);
                self.declare_local(name, NameKind::Local);
            }
            StatementKind::Assign { place, value, .. } => {
                [place, value].into_iter().for_each(|side| self.expr(side))
            }
            StatementKind::If { branches, otherwise } => {
                for (condition, then) in branches {
                    self.expr(condition);
                    self.block(then);
                }
                self.block(otherwise);
            }
            StatementKind::For { name, domain, body } => {
                self.expr(domain);
                self.scoped(|collector| {
                    collector.declare_local(name, NameKind::Local);
                    collector.block(body);
                });
            }
            StatementKind::Lose(player) | StatementKind::Win(player) => {
                player.iter().for_each(|player| self.expr(player))
            }
            StatementKind::Draw | StatementKind::Again => {}
            StatementKind::Call(call) => {
                self.uses
                    .push(or_unknown(self.global(&call.name, |kind| kind == ItemKind::Effect), &call.name));
                self.arguments(call);
            }
        }
    }

    /// Records a name that must be of the `wanted` kind.
    pub(super) fn mention(&mut self, name: &Span, wanted: ItemKind) {
        self.mentions.push(or_unknown(self.global(name, |kind| kind == wanted), name));
    }

    fn mention_type(&mut self, ty: &TypeName) {
        self.mentions.push(or_unknown(self.type_name(&ty.name), &ty.name));
    }

    /// Records a name once for each action that it stands for.
    pub(super) fn mention_actions(&mut self, name: &Span, actions: Vec<&Definition>) {
        self.mentions.extend(actions.is_empty().then(|| unknown(name)));
        self.mentions.extend(actions.into_iter().map(|action| Reference::to_definition(name, action)));
    }

    pub(super) fn priority(&self, name: &Span) -> Option<Reference> {
        let declaration = &self.checker.rules.priorities[self.checker.actions.rank_of(name.text())?];
        Some(Reference::new(name, NameKind::Priority, declaration))
    }

    /// The actions whose names differ from `name` at most in letter case.
    pub(super) fn actions_like(&self, name: &str) -> impl Iterator<Item = &'a Definition> {
        self.actions.get(&name.to_lowercase()).into_iter().flatten().copied()
    }

    /// Each player can have an action of one name. More than that is an error, so the rest are left out.
    pub(super) fn actions_named(&self, name: &str) -> impl Iterator<Item = &'a Definition> {
        self.actions_like(name).filter(move |action| action.heading.span().text() == name).take(MAX_SEATS)
    }

    pub(super) fn family_named(&self, name: &str) -> Option<&'a Definition> {
        self.actions_named(name).find(|action| matches!(action.body, Body::Action { .. }))
    }
}
