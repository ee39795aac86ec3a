//! What happened in a step, for explanations and replays. A match keeps a journal only when asked.

use super::areas::Areas;
use super::refusal::FoundAction;
use super::{Forfeit, Game, Hook, Play, Refused};
use crate::base::diagnostic::Span;
use crate::base::value::{Type, Value};
use crate::compiler::{Decisions, Mark, ResultRule, SiteKind, Table, TraceEvent};
use crate::vm::Raised;
use crate::vm::ir::ProgramId;

/// How many changes and marks of one step are kept. A loop may make millions.
const MAX_DETAIL: usize = 200_000;

#[derive(Default)]
pub(super) struct Journal {
    pub entries: Vec<Entry>,
    /// The values that conditions have looked at, since the last event.
    pub watched: Vec<(Span, Value)>,
    pub areas: Areas,
    /// Unlike the rest, these are kept for the whole match.
    pub decisions: Decisions,
    /// The last action that a `can` has found, since the last event.
    found: Option<FoundAction>,
    actor: Actor,
    /// The words of the variable that is being written.
    before: Vec<i64>,
    /// The size of `entries`, in which a change of a large set counts as many.
    detail: usize,
    /// The marks that were kept though the journal was full, as the result depends on them.
    late_marks: Vec<(Mark, usize)>,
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
    /// The merging of actions that ran together.
    Together,
    OnStuck,
    Results,
}

#[derive(Clone)]
pub(crate) enum Event {
    Chose(Play),
    Refused(Refused),
    /// The player is next to act, and has no legal action.
    Stuck {
        seat: usize,
    },
    Forfeited {
        forfeit: Forfeit,
        remark: String,
    },
    /// The action's turn has come, and its effects follow.
    Ran,
    /// The action's turn has come, but it was cancelled.
    Skipped,
    /// The step's later changes are too many to keep.
    Abridged,
    Drew {
        value: Value,
        span: Span,
    },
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
    /// The key by which an `order` sorts the action.
    Ordered {
        key: i64,
        span: Span,
    },
    /// Several actions that ran together changed one number, which takes the sum of their changes.
    Summed {
        variable: usize,
        index: usize,
        before: i64,
        after: i64,
        span: Span,
    },
    Held {
        rule: ResultRule,
        seat: usize,
        span: Span,
    },
}

impl Journal {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.late_marks.clear();
        self.areas = Areas::default();
        self.detail = 0;
    }

    /// Makes `actor` the author of `event` and of what follows.
    pub fn record(&mut self, actor: Actor, event: Option<Event>) {
        self.actor = actor;
        self.watched.clear();
        self.found = None;
        let Some(event) = event else { return };

        let had_room = !self.is_full();
        self.detail += match &event {
            Event::Changed { before, after, .. } => 1 + (members(before) + members(after)) / 16,
            _ => 1,
        };
        self.entries.push(Entry { actor, event });
        if had_room && self.is_full() {
            self.entries.push(Entry { actor, event: Event::Abridged });
        }
    }

    fn is_full(&self) -> bool {
        self.detail > MAX_DETAIL
    }

    fn has_room_for(&mut self, traced: &TraceEvent, seat: usize) -> bool {
        match *traced {
            _ if !self.is_full() => true,
            TraceEvent::Changing { .. } | TraceEvent::Changed { .. } | TraceEvent::Drew(_) => false,
            TraceEvent::Marked(mark) if self.late_marks.contains(&(mark, seat)) => false,
            TraceEvent::Marked(mark) => {
                self.late_marks.push((mark, seat));
                true
            }
            _ => true,
        }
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
            self.record_note(note, memory, game, table)
        })
    }

    /// Turns a program's note into an event.
    fn record_note(&mut self, note: Raised, memory: &[i64], game: &Game, table: &Table) {
        let compiled = game.compiled();
        let (site, layout) = (&compiled.sites[note.site.0 as usize], &compiled.layout);
        let SiteKind::Note(traced) = &site.kind else { return };
        let index = note.words[0] as usize;
        if !self.has_room_for(traced, index) {
            return;
        }
        let span = site.span.clone();
        let decode = |ty: &Type, words: &[i64]| layout.decode(ty, words, &table.data);
        let event = match traced {
            TraceEvent::Watched(ty) => {
                let set = &memory[layout.watched.at(0)..layout.watched.at(layout.watched.len as usize)];
                return self
                    .watched
                    .push((span, decode(ty, if *ty == Type::Cells { set } else { &note.words })));
            }
            TraceEvent::Found { clause, row } => {
                return self.found =
                    Some(FoundAction { clause: clause.clone(), row: *row, values: Vec::new() });
            }
            TraceEvent::Chosen(ty) => {
                return self.found.iter_mut().for_each(|found| found.values.push(decode(ty, &note.words)));
            }
            TraceEvent::Area(step) => {
                let Actor::Player(seat) = self.actor else { return };
                return self.areas.follow(seat, (step, note.words), game, table, memory);
            }
            TraceEvent::Changing { variable } => {
                return memory[layout.variables[*variable].words(index)].clone_into(&mut self.before);
            }
            &TraceEvent::Changed { variable, is_cost } => {
                let (slot, ty) = (layout.variables[variable], &compiled.schema.variables[variable].ty);
                let (before, after) = (&self.before[..], &memory[slot.words(index)]);
                if before == after {
                    return;
                }
                let only_in = |one: &[i64], other: &[i64]| {
                    if *ty != Type::Cells {
                        return decode(ty, one);
                    }
                    decode(ty, &one.iter().zip(other).map(|(one, other)| one & !other).collect::<Vec<_>>())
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
            TraceEvent::Refused(refusal) => Event::Refused(Refused::new(
                refusal,
                span,
                note.words,
                (&self.watched, self.found.as_ref()),
                game,
            )),
            TraceEvent::Decided => return self.decisions.record(&note, &compiled.sites),
            TraceEvent::Ordered => Event::Ordered { key: note.words[0], span },
            TraceEvent::Drew(ty) => Event::Drew { value: decode(ty, &note.words), span },
            &TraceEvent::Marked(mark) => Event::Marked { mark, seat: index, span },
            &TraceEvent::Held(rule) => Event::Held { rule, seat: index, span },
        };
        self.record(self.actor, Some(event));
    }
}

fn members(value: &Value) -> usize {
    match value {
        Value::Cells(cells) => cells.len(),
        Value::Pattern(offsets) => offsets.len(),
        _ => 0,
    }
}
