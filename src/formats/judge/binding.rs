//! Finds the judge's words in a rule file.

use super::names::Names;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Type;
use crate::compiler::{Routine, Row, Slot};
use crate::engine::Game;
use crate::formats::{stat_slot, unfit};

/// What the format needs from the rule file.
pub(super) struct Binding {
    /// A row of the family `Skill`, without its arguments.
    pub skill: Row,
    /// The rows of every other family, by seat and name.
    pub common: [Names; 2],
    pub hp: Slot,
    pub mp: Slot,
}

impl Binding {
    pub fn new(game: &Game) -> Result<Binding, Diagnostic> {
        let lacks = |need: &str| {
            unfit("the judge's format", game.source().name(), need, "use `battle`, or a variant of it")
        };
        let compiled = game.compiled();
        if game.players().len() != 2 || compiled.alternate {
            return Err(lacks("two players with simultaneous turns"));
        }
        let is_skill = |(index, routine): &(usize, &Routine)| {
            let types = routine.typed.iter().map(|(_, slot)| slot.ty);
            routine.name.text() == "Skill"
                && routine.family == *index
                && routine.chosen.is_empty()
                && types.eq([Type::Int, Type::Int, Type::Pattern])
        };
        let (family, routine) = compiled
            .routines
            .iter()
            .enumerate()
            .find(is_skill)
            .ok_or_else(|| lacks("a family `Skill(damage: int, energy: int, range: pattern)`"))?;
        let common = [0, 1].map(|seat| {
            let is_common = |row: &Row| {
                row.is_owned_by(seat)
                    && row.choices.is_empty()
                    && compiled.routines[row.routine].family != family
            };
            let rows = compiled.table.rows.iter().enumerate().filter(|(_, row)| is_common(row));
            let mut names = Names::default();
            for (index, row) in rows {
                names.insert(row.name.text().as_bytes(), index as u32);
            }
            names.reserve(32);
            names
        });
        let number = |name: &str| {
            stat_slot(game, name, Type::Int)
                .ok_or_else(|| lacks(&format!("a stat `{name}` that holds a number")))
        };
        let (name, arguments, choices, costs) = (routine.name.clone(), Vec::new(), Vec::new(), Vec::new());
        let skill =
            Row { name, mark: 0, owners: 0b11, routine: family, arguments, choices, numbers: 1, costs };
        Ok(Binding { skill, common, hp: number("hp")?, mp: number("mp")? })
    }
}
