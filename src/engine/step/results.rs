//! Judges results: who is out, whether the match is over, and who has won.

use super::Step;
use crate::compiler::{Layout, Verdict};
use crate::engine::journal::Actor;
use crate::engine::{MAX_SEATS, set_bits};
use crate::vm::Raised;

impl Step<'_> {
    /// A number that grows with the step, and with the place in its schedule.
    /// It leaves room for `on stuck` to judge once for each seat.
    #[inline]
    pub(super) fn moment(&self, step: i64, place: usize) -> i64 {
        (step * self.game.compiled().schedule.len() as i64 + place as i64) * MAX_SEATS as i64
    }

    /// Judges all players on the same state, and gives whether that ends the match.
    ///
    /// `moment` grows from each judging to the next. It ranks the players who are put out.
    pub fn judge_results(&mut self, moment: i64) -> Result<bool, Raised> {
        let layout = self.layout();
        self.machine.set(layout.verdict, Verdict::PlayOn as i64);
        self.machine.record(Actor::Results, || None);
        self.run(self.game.compiled().programs.results)?;

        let losers = self.machine.get(layout.alive) & self.machine.get(layout.losing);
        let alive = self.machine.get(layout.alive) & !losers;
        self.machine.set(layout.alive, alive);
        for seat in set_bits(losers) {
            self.machine.memory[layout.eliminated_at.at(seat)] = moment;
        }

        // A team is in the match, with its fallen members, for as long as one member lives.
        let contenders = layout.with_teammates(alive);
        let (marked, verdict) =
            (contenders & self.machine.get(layout.winning), self.machine.get(layout.verdict));
        let winners = if marked != 0 {
            layout.with_teammates(marked)
        } else if losers != 0 && layout.count_sides(alive) < layout.fewest_sides() {
            contenders
        } else if verdict == Verdict::End as i64 {
            self.best_scorers(contenders)?
        } else if verdict == Verdict::Draw as i64 || self.machine.get(layout.drawing) != 0 {
            0
        } else {
            return Ok(false);
        };
        self.machine.set(layout.is_over, 1);
        self.machine.set(layout.winners, winners);
        Ok(true)
    }

    fn best_scorers(&mut self, contenders: i64) -> Result<i64, Raised> {
        self.run(self.game.compiled().programs.scores)?;
        let layout = self.layout();
        let score = |seat: usize| side_score(layout, &self.machine.memory[layout.scores.at(0)..], seat);
        let best = set_bits(contenders).map(score).max();
        Ok(set_bits(contenders)
            .filter(|&seat| Some(score(seat)) == best)
            .fold(0, |bits, seat| bits | 1 << seat))
    }
}

/// The sum of the scores of a player and its teammates. `scores` are by seat.
pub(in crate::engine) fn side_score(layout: &Layout, scores: &[i64], seat: usize) -> i128 {
    set_bits(layout.with_teammates(1 << seat)).map(|member| i128::from(scores[member])).sum()
}
