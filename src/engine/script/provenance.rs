//! The lines by which a recording tells how its match came about. None of them changes the match.

use crate::base::diagnostic::wording::{quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Report, Span};
use crate::engine::Game;
use crate::lang::check::number;
use crate::lang::syntax::tree::{ScriptLine, ScriptLineKind};
use crate::lang::variants::Rulebook;

#[derive(Clone, Default)]
pub(crate) struct Provenance {
    /// By seat: who played.
    pub agents: Vec<Option<String>>,
    /// By seat: how the referee spoke with a program.
    pub bots: Vec<Option<RecordedBot>>,
    /// How many of the first steps were drawn at random, before the agents took over.
    pub opening_steps: u64,
}

#[derive(Clone)]
pub(crate) struct RecordedBot {
    pub protocol: Span,
    pub time_ms: Option<u32>,
    pub first_time_ms: Option<u32>,
    pub memory_mb: Option<u32>,
}

impl Provenance {
    pub(super) fn read(lines: &[ScriptLine], game: &Game, report: &mut Report) -> Provenance {
        let seats = game.players().len();
        let mut provenance =
            Provenance { agents: vec![None; seats], bots: vec![None; seats], opening_steps: 0 };
        for line in lines {
            if let Err(diagnostic) = provenance.take_in(&line.kind, game) {
                report.add(diagnostic);
            }
        }
        provenance
    }

    fn take_in(&mut self, line: &ScriptLineKind, game: &Game) -> Result<(), Diagnostic> {
        match line {
            ScriptLineKind::Agent { player, name } => {
                self.agents[game.seat_named(player)?] = Some(name.text().to_owned());
            }
            ScriptLineKind::Bot { player, protocol, limits } => {
                self.bots[game.seat_named(player)?] = Some(recorded_bot(protocol, limits)?);
            }
            ScriptLineKind::Opening(steps) => self.opening_steps = number(steps)?,
            _ => {}
        }
        Ok(())
    }
}

fn recorded_bot(protocol: &Span, limits: &[(Span, Span)]) -> Result<RecordedBot, Diagnostic> {
    let mut bot =
        RecordedBot { protocol: protocol.clone(), time_ms: None, first_time_ms: None, memory_mb: None };
    for (name, digits) in limits {
        let limit = match name.text() {
            "time_ms" => &mut bot.time_ms,
            "first_time_ms" => &mut bot.first_time_ms,
            "memory_mb" => &mut bot.memory_mb,
            other => {
                return Err(Diagnostic::new(
                    Code::UnknownName,
                    format!("there is no limit called {}", quoted(other)),
                )
                .label(name, "not a limit of a bot")
                .with_help(suggest(
                    other,
                    "limit",
                    ["time_ms", "first_time_ms", "memory_mb"],
                )));
            }
        };
        *limit = Some(number::<u64>(digits)?.try_into().unwrap_or(u32::MAX));
    }
    Ok(bot)
}

/// The warning that a script was recorded under other rules, if it was.
pub(super) fn other_rules(lines: &[ScriptLine], book: &Rulebook) -> Option<Diagnostic> {
    let recorded = lines.iter().rev().find_map(|line| match &line.kind {
        ScriptLineKind::Digest(recorded) => Some(recorded),
        _ => None,
    })?;
    let (digest, rules) = (book.lineage.digest(), book.source.name());
    (digest != recorded.text()).then(|| {
        Diagnostic::new(
            Code::OtherRules,
            format!("this match was recorded under other rules than `{rules}` has now"),
        )
        .label(recorded, format!("their digest is now {digest}"))
        .with_help("it may end differently; restore the rules, or remove this line")
    })
}
