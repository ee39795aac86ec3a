//! The games in `rules/`, built into the program.

use crate::base::diagnostic::wording::{quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Source};

macro_rules! embed {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../../rules/", $name, ".rules"))),)*]
    };
}

const SHIPPED: &[(&str, &str)] = embed! {
    "battle",
    "battle_fortress",
    "battle_heroes",
    "battle_poison",
    "battle_statuses",
    "battle_teams",
    "breakthrough",
    "checkers",
    "chess",
    "connect_four",
    "go",
    "hex",
    "kalah",
    "reversi",
    "snake",
    "sokoban",
    "squads",
    "tic_tac_toe",
    "tron",
    "tron_fading",
    "tron_four",
    "tron_torus",
    "twenty48",
};

/// The names of the games that are built in.
pub fn shipped_games() -> impl Iterator<Item = &'static str> {
    SHIPPED.iter().map(|(name, _)| *name)
}

pub(crate) fn source(name: &str) -> Result<Source, Diagnostic> {
    if let Some((_, text)) = SHIPPED.iter().find(|(known, _)| *known == name) {
        return Ok(Source::new(format!("{name}.rules"), text));
    }
    let mut help = suggest(name, "shipped game", SHIPPED.iter().map(|(known, _)| *known));
    if !help.has_replacement() {
        let own =
            "for a file of your own, give its path; in a rule file or a script, put that in double quotes";
        help = help.reworded(|known| format!("{known}\n{own}"));
    }
    Err(Diagnostic::new(Code::UnknownGame, format!("there is no shipped game called {}", quoted(name)))
        .with_help(help))
}
