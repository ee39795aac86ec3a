//! Looks up, in a rule file, the names that the judge format relies on.

use super::names::Names;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::value::Type;
use crate::engine::{ExtendedTable, Game, Variable};
use crate::formats::{stat_of_type, unfit};

const SKILL_FAMILY: &str = "Skill";

/// What the format needs from the rule file.
pub(super) struct Binding<'a> {
    /// The dispatch table, to which each case's skills are added as rows.
    pub table: ExtendedTable,
    /// The rows of every family other than the skills, by seat and name.
    pub common: [Names; 2],
    pub hp: &'a Variable,
    pub mp: &'a Variable,
}

impl<'a> Binding<'a> {
    pub fn new(game: &'a Game) -> Result<Binding<'a>, Diagnostic> {
        let lacks = |need: &str| {
            unfit("the judge's format", game.source().name(), need, "use `battle`, or a variant of it")
        };
        if let Some(used) = &game.schema().needs_every_row {
            return Err(Diagnostic::new(
                Code::UnfitRules,
                "the judge's format cannot be played with rules that use actions as values, `can` or `on stuck`",
            )
            .label(used, "this needs every row to be known beforehand")
            .with_help(
                "`judge` makes the rows of `Skill` from its input; play these rules with `run` or `play`",
            ));
        }
        if game.players().len() != 2 || game.schema().turns_alternate || game.schema().teams.len() == 1 {
            return Err(lacks("two players with simultaneous turns"));
        }
        let table = ExtendedTable::new(game, SKILL_FAMILY, &[Type::Int, Type::Int, Type::Pattern])
            .ok_or_else(|| lacks("a family `Skill(damage: int, energy: int, range: pattern)`"))?;
        let number = |name: &str| {
            stat_of_type(game, name, &Type::Int)
                .ok_or_else(|| lacks(&format!("a stat `{name}` that holds a number")))
        };
        let common = [0, 1].map(|seat| common_actions(game, seat));
        Ok(Binding { table, common, hp: number("hp")?, mp: number("mp")? })
    }
}

fn common_actions(game: &Game, seat: usize) -> Names {
    let mut names = Names::default();
    for (index, row) in game.schema().rows.iter().enumerate() {
        if row.owners.contains(&seat) && row.choices.is_empty() && row.family != SKILL_FAMILY {
            names.insert(row.name.as_bytes(), index as u32);
        }
    }
    names.reserve(32);
    names
}
