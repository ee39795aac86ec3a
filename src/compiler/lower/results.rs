//! `lose when`, `win when`, `end when`, `draw when` and `score`.

use super::Lowerer;
use crate::compiler::{ResultRule, TraceEvent, Verdict};
use crate::lang::check::typed::{Expr, Hook};
use crate::vm::ir::{Array, Instruction, Op, ProgramId, Word, walk};

impl<'a> Lowerer<'a> {
    /// Adds to the marks, and writes the verdict. A rule is not asked once its answer cannot matter.
    pub(super) fn results(&mut self) {
        let (rules, layout) = (self.rules, &self.layout);
        let (alive, losing, winning, verdict) = (layout.alive, layout.losing, layout.winning, layout.verdict);
        let fewest_to_go_on = layout.fewest_sides();

        let alive = self.ir.get(alive);
        self.mark_where(ResultRule::Lose, &rules.lose_when, alive, losing);
        let losers = self.ir.get(losing);
        let survivors = self.ir.op(Op::AndNot, alive, losers);
        self.mark_where(ResultRule::Win, &rules.win_when, survivors, winning);
        if rules.end_when.is_empty() && rules.draw_when.is_empty() {
            return;
        }

        let marked = self.ir.get(winning);
        let (contenders, left) = self.sides_of(survivors);
        let winners = self.ir.op(Op::And, marked, contenders);
        let no_winner = self.ir.op(Op::Equal, winners, 0);
        let enough_left = self.ir.op(Op::AtMost, fewest_to_go_on, left);
        let is_undecided = self.ir.op(Op::And, no_winner, enough_left);
        self.when(is_undecided, |this| {
            let ends = this.any_holds(ResultRule::End, &rules.end_when);
            let ask_for_draw = |this: &mut Self| {
                let is_drawn = this.any_holds(ResultRule::Draw, &rules.draw_when);
                this.when(is_drawn, |this| this.ir.set(verdict, Verdict::Draw as i64));
            };
            this.either(ends, |this| this.ir.set(verdict, Verdict::End as i64), ask_for_draw);
        });
    }

    /// Whether the end of a round leaves the answer of the `results` program as it was.
    pub(super) fn is_judged_once(&self, results: Option<ProgramId>) -> bool {
        let mut reads_round = false;
        if let Some(results) = results {
            walk(&self.programs[results.0].body, &mut |instruction| {
                reads_round |=
                    matches!(instruction, Instruction::Load { array, .. } if *array == self.layout.round);
            });
        }
        !reads_round && !self.rules.hooks.contains_key(&Hook::AfterRound)
    }

    /// Some seats together with their teammates, and how many sides they are.
    fn sides_of(&mut self, seats: Word) -> (Word, Word) {
        if self.layout.teams.is_empty() {
            return (seats, self.ir.unary(Op::CountOnes, seats));
        }
        let all_sets = 0..=self.layout.alive.values.high;
        let (sides, counts): (Vec<i64>, Vec<i64>) = all_sets
            .map(|set| (self.layout.with_teammates(set), self.layout.count_sides(set) as i64))
            .collect();
        let [sides, counts] = [sides, counts].map(|words| self.ir.table(&words));
        (self.ir.load(sides, seats), self.ir.load(counts, seats))
    }

    fn mark_where(&mut self, rule: ResultRule, conditions: &'a [Expr], asked: Word, marks: Array) {
        if conditions.is_empty() {
            return;
        }
        self.for_members(asked, self.layout.seats(), None, &mut |this, seat| {
            this.me = Some(seat);
            let holds = this.any_holds(rule, conditions);
            let bit = this.ir.op(Op::ShiftLeft, holds, seat);
            this.ir.update(marks, Op::Or, bit);
        });
        self.me = None;
    }

    fn any_holds(&mut self, rule: ResultRule, conditions: &'a [Expr]) -> Word {
        conditions.iter().fold(Word::ZERO, |found, condition| {
            self.or_else(found, |this| {
                let holds = this.word(condition);
                let seat = this.me.unwrap_or(Word::ZERO);
                this.when(holds, |this| {
                    this.note(TraceEvent::Held(rule), &condition.span, [seat, Word::ZERO])
                });
                holds
            })
        })
    }

    pub(super) fn scores(&mut self) {
        if let Some(score) = &self.rules.score {
            self.for_each_seat(score, self.layout.scores);
        }
    }

    /// Works out a number that is about a player, for every seat.
    pub(super) fn for_each_seat(&mut self, number: &'a Expr, results: Array) {
        for seat in 0..self.layout.seats() {
            self.me = Some(seat.into());
            let result = self.word(number);
            self.ir.store(results, seat, result);
        }
        self.me = None;
    }
}
