//! Named effects: `effect hurt(p: player) { … }`, and the statement `hurt(foe)`.

use super::Checker;
use super::globals::Summary;
use super::scope::Place;
use super::typed::StatementKind;
use crate::base::diagnostic::wording::{quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::value::Type;
use crate::lang::syntax::tree::{Call, Definition, ItemKind, Parameter, Statement};
use crate::lang::syntax::{Section, habit_behind};

/// A line that begins with one of these is that statement, so an effect of the same name could not be called.
const STATEMENT_WORDS: [&str; 6] = ["when", "afterwards", "lose", "win", "cancel", "again"];

impl Checker<'_> {
    pub(super) fn check_effect(
        &mut self,
        definition: &Definition,
        parameters: &[Parameter],
        block: &[Statement],
    ) -> Summary {
        let name = definition.heading.span();
        if STATEMENT_WORDS.contains(&name.text()) {
            self.report.add(
                Diagnostic::new(
                    Code::Misplaced,
                    format!("an effect cannot be called {}", quoted(name.text())),
                )
                .label(name, "this word begins a built-in statement")
                .with_help("give the effect another name"),
            );
        }
        let ((parameters, statements), scope) = self.within(Place::Def, |checker| {
            checker.scope.reserve_parameters(parameters.len());
            let typed = parameters.iter().map(|parameter| checker.def_parameter(parameter)).collect();
            let blocks = std::iter::once(block).chain(definition.extensions.iter().map(Vec::as_slice));
            (typed, blocks.flat_map(|block| checker.block(block)).collect())
        });
        self.rules.effects.push(statements);
        let height = scope.deepest.saturating_sub(self.depth);
        Summary {
            index: self.rules.effects.len() - 1,
            ty: Type::Invalid,
            parameters,
            needs: scope.needs,
            height,
        }
    }

    pub(super) fn effect_call(&mut self, call: &Call) -> Option<StatementKind> {
        if self.kind_of(call.name.text()) != Some(ItemKind::Effect) {
            self.report_no_effect(call);
            return None;
        }
        // An effect is written out inside the blocks around its call, so those count towards the nesting limit.
        let levels = self.scope.open_blocks + 1;
        if !self.has_room(levels, &call.span) {
            return None;
        }
        self.depth += levels;
        let effect = self.summary(&call.name).filter(|effect| self.has_room(effect.height, &call.span));
        self.depth -= levels;

        let effect = effect?;
        let declared = self.globals[call.name.text()].definition.heading.span();
        let arguments = self.arguments(call, &effect.parameters, declared)?;
        let is_allowed = effect.needs.iter().all(|(need, cause)| self.require(*need, &call.span, cause));
        is_allowed.then_some(StatementKind::Call { effect: effect.index, arguments })
    }

    fn report_no_effect(&mut self, call: &Call) {
        let name = call.name.text();
        self.report_unknown(&call.name, |checker| {
            let help = match checker.kind_of(name) {
                Some(other) => format!(
                    "that is a `{}`, which gives a value and changes nothing; assign the value, or declare an `effect`",
                    other.keyword()).into(),
                None if checker.actions.has(name) => {
                    "that is an action, which only a player can choose; move what they share into an `effect`".into()
                }
                None => habit_behind(&call.name, Section::UnknownEffect)
                    .unwrap_or_else(|| match suggest(name, "effect", checker.names_of(ItemKind::Effect)) {
                        likely if likely.has_replacement() => likely,
                        known => known.reworded(|known| format!("{known}; declare a new one with `effect {name}(…) {{ … }}`")),
                    }),
            };
            Diagnostic::new(Code::UnknownName, format!("there is no effect called {}", quoted(name)))
                .label(&call.name, "called here")
                .with_help(help)
        });
    }
}

pub(super) fn has_no_value(call: &Call, effect: &Definition) -> Diagnostic {
    Diagnostic::new(
        Code::TypeMismatch,
        format!("{} is an effect, and has no value", quoted(call.name.text())),
    )
    .label(&call.span, "a value is needed here")
    .label(effect.heading.span(), "declared here")
    .with_help("call it on a line of its own; for a value, declare a `def`")
}

pub(super) fn calls_itself(call: &Span, declared: &Span) -> Diagnostic {
    Diagnostic::new(Code::Circular, format!("the effect {} calls itself", quoted(declared.text())))
        .label(call, "called here")
        .label(declared, "while this runs")
        .with_help("rules cannot go in circles; to repeat something, use `for`")
}
