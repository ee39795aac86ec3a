//! Short cuts for self-play, which plans and plays millions of steps in one game.
//!
//! What a step looks up for each action is worked out once. The programs that run are the usual ones.

use super::Hook;
use super::step::Step;
use super::{Action, Game, Match, Play, Rng};
use crate::base::diagnostic::Diagnostic;
use crate::compiler::SeatPrograms;
use crate::vm::Raised;

/// Up to this many, every row writes as many words as the longest. A loop of fixed length is predicted.
const MOST_PADDED_WORDS: usize = 8;

/// By seat.
pub(crate) struct DispatchCache(Vec<SeatCues>);

struct SeatCues {
    rows: Vec<Cue>,
    /// The action of each number, if the numbers fit in one word.
    numbered: Option<Vec<Action>>,
}

struct Cue {
    /// The addresses and words that hand the row over to its routine, and announce it.
    words: Vec<(usize, i64)>,
    has_choices: bool,
    programs: SeatPrograms,
}

impl DispatchCache {
    pub fn new(game: &Game) -> DispatchCache {
        DispatchCache((0..game.players().len()).map(|seat| SeatCues::new(game, seat)).collect())
    }
}

impl SeatCues {
    fn new(game: &Game, seat: usize) -> SeatCues {
        let (layout, table) = (game.layout(), game.dispatch_table());
        let mut rows = Vec::new();
        for row in &table.rows {
            let routine = &game.compiled().routines[row.routine];
            let mut words = vec![
                (layout.chosen_routine.at(seat), row.routine as i64),
                (layout.chosen_row.at(seat), row.mark),
                (layout.chosen_family.at(seat), routine.family as i64 + 1),
            ];
            let addresses = routine.typed.iter().flat_map(|typed| typed.slot.words(seat));
            words.extend(addresses.zip(row.arguments.iter().copied()));
            rows.push(Cue { words, has_choices: !row.choices.is_empty(), programs: routine.by_seat[seat] });
        }
        let longest = rows.iter().map(|cue| cue.words.len()).max().unwrap_or(0).min(MOST_PADDED_WORDS);
        for cue in rows.iter_mut().filter(|cue| cue.words.len() < longest) {
            cue.words.resize(longest, cue.words[0]);
        }
        let action = |number: usize| {
            let &(row, first) = table.rows_by_seat[seat].iter().rfind(|&&(_, first)| first <= number)?;
            Some(Action::new(table, row, number - first))
        };
        let numbered = (layout.legal[seat].len == 1).then(|| (0..64).map_while(action).collect());
        SeatCues { rows, numbered }
    }
}

impl Match {
    /// Plays the next step if it is uneventful. Gives false, with nothing changed, if it needs every stage.
    ///
    /// No journal may be kept.
    #[inline]
    pub(crate) fn advance_on_cue(
        &mut self,
        cache: &DispatchCache,
        play_of: impl Fn(usize) -> Play,
    ) -> Result<bool, Diagnostic> {
        let (acting, program) = (self.acting_bits(), self.game.compiled().programs.fused.step);
        if program.is_none() {
            return Ok(false);
        }
        let mut step = self.next_step();
        for (seat, own) in cache.0.iter().enumerate() {
            if acting >> seat & 1 == 0 {
                step.announce(seat, None);
            } else if let Play::Act(action) = play_of(seat) {
                step.cue(own, seat, action);
            } else {
                return Ok(false);
            }
        }
        step.run_fused(program).map_err(|raised| self.failure(raised))
    }

    /// Plans the next `steps` steps as the agent `random` does, and foresees each but the last.
    ///
    /// No other seat's action may ever have been played on this copy.
    #[inline]
    pub(crate) fn draw_plan(
        &mut self,
        cache: &DispatchCache,
        seat: usize,
        steps: u64,
        rng: &mut Rng,
        plan: &mut Vec<Play>,
    ) -> Result<(), Diagnostic> {
        let own = &cache.0[seat];
        for step in 0..steps {
            let (acts, is_last) = (self.is_acting(seat), step + 1 == steps);
            let drawn = if acts { self.draw_action(own, seat, rng) } else { Ok(None) };
            match drawn {
                Ok(Some(action)) => {
                    plan.push(Play::Act(action));
                    if !is_last {
                        self.next_step().foresee_legal(own, seat, action);
                    }
                }
                // A rule that fails in a state that is only foreseen is no error in the match.
                Err(failure) if step == 0 => return Err(*failure),
                Ok(None) | Err(_) => {
                    plan.extend(acts.then_some(Play::Nothing));
                    if !is_last {
                        self.foresee(seat, Play::Nothing);
                    }
                }
            }
        }
        Ok(())
    }

    /// If no action is legal, no draw is used up.
    #[inline]
    fn draw_action(
        &mut self,
        own: &SeatCues,
        seat: usize,
        rng: &mut Rng,
    ) -> Result<Option<Action>, Box<Diagnostic>> {
        let Some(numbered) = &own.numbered else {
            let count = self.count_actions(seat)? as usize;
            return Ok(if count == 0 { None } else { self.marked_action(seat, rng.below(count)) });
        };
        let (layout, program) = (self.game.layout(), self.game.compiled().programs.choices[seat]);
        self.machine.set(layout.work, 0);
        if let Err(raised) = self.machine.run(&self.game, self.game.dispatch_table(), program) {
            return Err(self.failure(raised).into());
        }
        let legal = self.machine.get(layout.legal[seat]);
        if legal == 0 {
            return Ok(None);
        }
        let index = rng.below(legal.count_ones() as usize);
        Ok(Some(numbered[nth_set_bit(legal as u64, index as u32) as usize]))
    }
}

/// The lowest bits are often all set, and need no counting.
#[inline]
fn nth_set_bit(bits: u64, index: u32) -> u32 {
    let run = bits.trailing_ones();
    if index < run {
        return index;
    }
    (run..index).fold(bits >> run << run, |bits, _| bits & (bits - 1)).trailing_zeros()
}

impl Step<'_> {
    #[inline(always)]
    fn cue<'c>(&mut self, own: &'c SeatCues, seat: usize, action: Action) -> &'c SeatPrograms {
        let (cue, memory) = (&own.rows[action.row as usize], &mut self.machine.memory[..]);
        for &(address, word) in &cue.words {
            memory[address] = word;
        }
        if cue.has_choices {
            self.hand_over(seat, action);
        }
        &cue.programs
    }

    /// [`Match::foresee`], for an action that is known to be legal.
    #[inline]
    fn foresee_legal(&mut self, own: &SeatCues, seat: usize, action: Action) {
        self.clear_marks();
        let programs = self.cue(own, seat, action);
        _ = self.act_alone(programs);
        self.skip_results();
    }

    #[inline]
    fn act_alone(&mut self, programs: &SeatPrograms) -> Result<(), Raised> {
        // Judging also works out the costs.
        self.run(programs.judge)?;
        self.run(programs.pay)?;
        self.run(programs.effect)?;
        self.run(self.game.compiled().programs.hooks.get(&Hook::AfterStep).copied())
    }
}
