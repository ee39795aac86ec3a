//! What happened in a step, for explanations and replays. A match keeps a journal only when asked.

use super::{Game, Play, Refused};
use crate::compile::{Compiled, Happening, Mark, ResultRule, SiteKind, Table};
use crate::diagnostic::Span;
use crate::exec::Raised;
use crate::ir::ProgramId;
use crate::value::{Type, Value};

#[derive(Default)]
pub(super) struct Journal {
    pub entries: Vec<Entry>,
    /// The values that conditions have looked at, since the last event.
    pub watched: Vec<(Span, Value)>,
    actor: Actor,
    /// The words of the variable that is being written.
    before: Vec<i64>,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub actor: Actor,
    pub event: Event,
}

/// Whose code was running.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Actor {
    #[default]
    Start,
    Player(usize),
    Hook(Hook),
    Results,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hook {
    AfterStep,
    AfterRound,
}

#[derive(Clone)]
pub(crate) enum Event {
    Chose(Play),
    Refused(Refused),
    /// The action's turn has come, and its effects follow.
    Ran,
    /// The action's turn has come, but it was cancelled.
    Skipped,
    /// For a set of cells, `before` is only those that left it, and `after` those that joined.
    Changed {
        variable: usize,
        index: usize,
        before: Value,
        after: Value,
        is_cost: bool,
        span: Span,
    },
    Marked {
        mark: Mark,
        seat: usize,
        span: Span,
    },
    Held {
        rule: ResultRule,
        seat: usize,
        span: Span,
    },
}

impl Journal {
    /// Makes `actor` the author of `event` and of what follows.
    pub fn record(&mut self, actor: Actor, event: Option<Event>) {
        self.actor = actor;
        self.watched.clear();
        self.entries.extend(event.map(|event| Entry { actor, event }));
    }

    #[cold]
    pub fn observe(
        &mut self,
        game: &Game,
        table: &Table,
        program: ProgramId,
        memory: &mut [i64],
    ) -> Result<(), Raised> {
        game.executable().run_observed(program, memory, &table.data, |note, memory| {
            self.hear(note, memory, game.compiled(), table)
        })
    }

    /// Turns a program's note into an event.
    fn hear(&mut self, note: Raised, memory: &[i64], compiled: &Compiled, table: &Table) {
        let (site, layout) = (&compiled.sites[note.site.0 as usize], &compiled.layout);
        let SiteKind::Note(happening) = site.kind else { return };
        let (span, index) = (site.span.clone(), note.words[0] as usize);
        let decode = |ty: Type, words: &[i64]| layout.decode(ty, words, &table.data);
        let event = match happening {
            Happening::Watched(ty) => {
                let set = &memory[layout.watched.at(0)..layout.watched.at(layout.watched.len as usize)];
                return self
                    .watched
                    .push((span, decode(ty, if ty == Type::Cells { set } else { &note.words })));
            }
            Happening::Changing { variable } => {
                return memory[layout.variables[variable].slot.words(index)].clone_into(&mut self.before);
            }
            Happening::Changed { variable, is_cost } => {
                let slot = layout.variables[variable].slot;
                let (before, after) = (&self.before[..], &memory[slot.words(index)]);
                if before == after {
                    return;
                }
                let only_in = |one: &[i64], other: &[i64]| match slot.ty {
                    Type::Cells => decode(
                        slot.ty,
                        &one.iter().zip(other).map(|(one, other)| one & !other).collect::<Vec<_>>(),
                    ),
                    ty => decode(ty, one),
                };
                Event::Changed {
                    variable,
                    index,
                    before: only_in(before, after),
                    after: only_in(after, before),
                    is_cost,
                    span,
                }
            }
            Happening::Refused(refusal) => {
                Event::Refused(Refused::new(refusal, span, note.words, &self.watched, compiled))
            }
            Happening::Marked(mark) => Event::Marked { mark, seat: index, span },
            Happening::Held(rule) => Event::Held { rule, seat: index, span },
        };
        self.record(self.actor, Some(event));
    }
}
