//! Finds the members that a sweep with no range goes through.

use super::sweep::{Sweep, SweptValue};
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Error};
use crate::base::value::Value;
use crate::engine::catalog::{ConfiguredGame, Options};
use crate::lang::variants::Rulebook;

impl Sweep {
    /// Adds the members that the swept param can be in one rule file. An earlier file may have added some of them.
    pub(super) fn add_members(&mut self, book: &Rulebook, options: &Options) -> Result<(), Error> {
        let game = ConfiguredGame::compile(book, options)?.game;
        let members = match game.schema().params.iter().find(|(name, _)| *name == self.name) {
            Some((_, Value::Member(kind, _))) if !kind.members().is_empty() => kind.members(),
            Some((_, value)) => return Err(self.not_of_a_kind(value).into()),
            None => return Err(self.not_a_param(book, options).into()),
        };
        for member in members.iter().cloned().map(SweptValue::Member) {
            if !self.values.contains(&member) {
                self.values.push(member);
            }
        }
        Ok(())
    }

    fn not_of_a_kind(&self, value: &Value) -> Diagnostic {
        let message = format!("{} is {}, not a member of a kind", quoted(&self.name), value.ty().described());
        let help = match value {
            Value::Int(_) => self.range_help(),
            _ => "try its values one by one with `--set`".to_owned(),
        };
        self.needs_range(message, help)
    }

    /// The name is a row's argument, or nothing at all. Setting it makes the checker say which, with a suggestion.
    fn not_a_param(&self, book: &Rulebook, options: &Options) -> Diagnostic {
        let error = ConfiguredGame::compile(book, &options.clone().set(format!("{}=0", self.name))).err();
        let mut diagnostics = error.iter().flat_map(Error::diagnostics);
        match diagnostics.find(|found| found.code() == Code::UnknownSetting) {
            Some(unknown) => self.blamed_for(unknown),
            None => {
                let message = format!("{} is a row's argument, not a param of a kind", quoted(&self.name));
                self.needs_range(message, format!("if it is a number, {}", self.range_help()))
            }
        }
    }

    fn range_help(&self) -> String {
        format!("give it a range, as in `{}=1..5`", self.name)
    }

    fn needs_range(&self, message: String, help: String) -> Diagnostic {
        Diagnostic::new(Code::BadValue, message).label(&self.written, "a sweep with no range").with_help(help)
    }
}
