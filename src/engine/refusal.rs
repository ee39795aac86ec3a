//! Why an action is illegal: the clause that failed, and its numbers.

use super::{Action, Event, Match, Play, Plays, StepError};
use crate::base::diagnostic::wording::{quoted, series};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::value::Value;
use crate::compiler::{Compiled, Refusal, Table};
use crate::vm::Raised;

#[derive(Clone)]
pub(crate) struct Refused {
    pub clause: Span,
    /// Such as "it costs 60 mp, but there are only 40".
    pub reason: String,
}

impl Refused {
    pub(super) fn new(
        refusal: &Refusal,
        clause: Span,
        words: [i64; 2],
        watched: &[(Span, Value)],
        compiled: &Compiled,
    ) -> Refused {
        let text = quoted(clause.text());
        let reason = match refusal {
            Refusal::Domain(ty) => format!("{} is not in {text}", compiled.layout.decode(ty, &words, &[])),
            Refusal::Cost { stat } => {
                let (stat, [cost, held]) = (&compiled.schema.variables[*stat], words);
                let floor = stat.min.unwrap_or(0);
                let kept = if floor == 0 { String::new() } else { format!(" and must keep {floor}") };
                format!("it costs {cost} {}, but the player has {held}{kept}", stat.name)
            }
            Refusal::When => {
                let is_within = |part: &Span| {
                    part.source() == clause.source() && clause.range().contains(&part.range().start)
                };
                let within: Vec<(Span, Value)> =
                    watched.iter().filter(|(part, _)| is_within(part) && *part != clause).cloned().collect();
                match Refused::values(&within) {
                    Some(values) => format!("{text} is false, as {values}"),
                    None => format!("{text} is false"),
                }
            }
        };
        Refused { clause, reason }
    }

    /// "`a` is 1 and `b` is 2".
    pub(crate) fn values(watched: &[(Span, Value)]) -> Option<String> {
        let mut phrases: Vec<String> = Vec::new();
        for (part, value) in watched {
            let phrase = format!("{} is {}", quoted(part.text()), value.summary());
            if !phrases.contains(&phrase) {
                phrases.push(phrase);
            }
        }
        (!phrases.is_empty()).then(|| series(phrases, "and"))
    }
}

impl Match {
    /// Why an action is illegal now, if it is.
    pub(crate) fn refusal(&mut self, seat: usize, action: Action) -> Result<Option<Refused>, Diagnostic> {
        let game = self.game.clone();
        self.refusal_in(game.dispatch_table(), seat, action).map_err(|raised| self.failure(raised))
    }

    pub(super) fn refusal_in(
        &mut self,
        table: &Table,
        seat: usize,
        action: Action,
    ) -> Result<Option<Refused>, Raised> {
        let outer = self.machine.journal.replace(Box::default());
        let verdict = self.allows(table, seat, action);
        let heard = std::mem::replace(&mut self.machine.journal, outer).unwrap_or_default();
        verdict?;
        Ok(heard.entries.into_iter().find_map(|entry| match entry.event {
            Event::Refused(refused) => Some(refused),
            _ => None,
        }))
    }

    /// The error for an illegal action. `written` is where it was chosen, if that is in a file.
    pub(crate) fn illegal(
        &self,
        seat: usize,
        name: &str,
        refused: &Refused,
        written: Option<&Span>,
    ) -> Diagnostic {
        let (step, player) = (self.steps() + 1, &self.game.players()[seat]);
        let message = format!("in step {step}, `{player}` cannot play {}: {}", quoted(name), refused.reason);
        let mut diagnostic = Diagnostic::new(Code::IllegalAction, message);
        if let Some(written) = written {
            diagnostic = diagnostic.label(written, "chosen here");
        }
        let has_hook = self.game.compiled().programs.on_illegal.is_some();
        let help = if has_hook {
            "choose a legal action"
        } else {
            "choose a legal action, or say what happens in `on illegal { … }`"
        };
        diagnostic.label(&refused.clause, "refused by this").with_help(help)
    }

    pub(crate) fn explain(&mut self, error: StepError, table: &Table, plays: &Plays) -> Diagnostic {
        self.explain_at(error, table, plays, |_| None)
    }

    /// Puts a step's error into words. `written` tells where each seat's action was chosen.
    pub(crate) fn explain_at(
        &mut self,
        error: StepError,
        table: &Table,
        plays: &Plays,
        written: impl Fn(usize) -> Option<Span>,
    ) -> Diagnostic {
        let seat = match error {
            StepError::Failed(raised) => return self.failure(raised),
            StepError::Illegal(seat) => seat,
        };
        let Play::Act(action) = plays[seat] else { unreachable!("only an action can be illegal") };
        let written = written(seat);
        let name =
            written.as_ref().map_or_else(|| self.game.action_name(action), |span| span.text().to_owned());
        match self.refusal_in(table, seat, action) {
            Ok(refused) => self.illegal(
                seat,
                &name,
                &refused.expect("it was refused on this very state"),
                written.as_ref(),
            ),
            Err(raised) => self.failure(raised),
        }
    }
}
