//! Reports the areas that an action tests, such as `pos + range` in `foe.pos in pos + range`.
//!
//! An area is reported as its recipe, in notes whose words the program has worked out anyway.
//! So a report adds nothing to a program's size or work, and the optimiser leaves no trace of it.

use super::Lowerer;
use super::lowered::{Lowered, Pair, pair_of};
use super::pattern::Pattern;
use super::set::Set;
use crate::base::grid::CellSet;
use crate::base::value::Type;
use crate::compiler::{AreaStep, SiteKind, TraceEvent};
use crate::lang::check::typed::{Builtin, Expr, ExprKind};
use crate::vm::ir::{Op, Signal, Word};

/// Further areas go unreported once the recipes take this many words, as the code limit does not count them.
const MAX_RECIPE_WORDS: usize = 1 << 20;
/// Roughly the words that a note and its site take.
const NOTE_WORDS: usize = 16;
/// How many nodes are searched, through `def`s, for something that makes an expression an area.
const MAX_SEARCHED_NODES: usize = 64;

impl<'a> Lowerer<'a> {
    /// An operand of a built-in. It is tested in `… in area`, in `area & … != …` and in `count(area & …)`.
    pub(super) fn operand(&mut self, builtin: Builtin, operand: &'a Expr) -> Lowered {
        let is_overlap = matches!(operand.kind, ExprKind::Builtin(Builtin::Intersection));
        match builtin {
            Builtin::In | Builtin::NotIn => self.tested(operand),
            Builtin::Equal | Builtin::NotEqual | Builtin::Count if is_overlap => {
                let outer = self.tested_overlap.replace(operand);
                let value = self.expr(operand);
                self.tested_overlap = outer;
                value
            }
            Builtin::Intersection if self.is_side_of_tested_overlap(operand) => self.tested(operand),
            _ => self.expr(operand),
        }
    }

    fn is_side_of_tested_overlap(&self, side: &Expr) -> bool {
        self.tested_overlap.is_some_and(|overlap| overlap.operands.iter().any(|one| std::ptr::eq(one, side)))
    }

    pub(super) fn tested(&mut self, expr: &'a Expr) -> Lowered {
        let value = self.expr(expr);
        self.report_area(expr, &value);
        value
    }

    pub(super) fn report_area(&mut self, expr: &Expr, value: &Lowered) {
        if let Lowered::Set(set) = value
            && self.reports_areas
            && self.recipe_words < MAX_RECIPE_WORDS
            && self.is_area(expr)
        {
            self.report_set(set);
            self.area_step(AreaStep::Finish, [Word::ZERO; 2]);
        }
    }

    /// A set that only joins terrains and variables, such as `board - wall - trail`, is no area.
    /// The board shows it already.
    fn is_area(&self, expr: &Expr) -> bool {
        let mut pending = vec![expr];
        for _ in 0..MAX_SEARCHED_NODES {
            let Some(part) = pending.pop() else { break };
            match &part.kind {
                ExprKind::NamedCell(_)
                | ExprKind::Terrain(_)
                | ExprKind::Variable(_)
                | ExprKind::Literal(_)
                | ExprKind::Param(_) => {}
                ExprKind::Builtin(Builtin::Board | Builtin::Home)
                | ExprKind::MemberHome(_)
                | ExprKind::Where(_) => {}
                ExprKind::Builtin(
                    Builtin::Union | Builtin::Intersection | Builtin::Difference | Builtin::List,
                ) => {
                    pending.extend(&part.operands);
                }
                ExprKind::Def { def, .. } => pending.push(&self.rules.defs[*def]),
                ExprKind::Aggregate(..) if part.operands[1].ty == Type::Cells => {
                    pending.push(&part.operands[1])
                }
                _ => return true,
            }
        }
        false
    }

    fn report_set(&mut self, set: &Set) {
        match set {
            Set::Known(cells) => {
                self.recipe_words += cells.words().len();
                self.area_step(AreaStep::Known(CellSet::clone(cells)), [Word::ZERO; 2]);
            }
            Set::Word(word) => self.area_step(AreaStep::Word, [*word, Word::ZERO]),
            Set::Stored { array, start } => self.area_step(AreaStep::Stored(*array), [*start, Word::ZERO]),
            Set::Single(cell) => self.area_step(AreaStep::Single, [*cell, Word::ONE]),
            Set::Combined { op, left, right } => {
                self.report_set(left);
                self.report_set(right);
                self.area_step(AreaStep::Combine(*op), [Word::ZERO; 2]);
            }
            Set::Shifted(source, offset) => {
                self.report_set(source);
                self.area_step(AreaStep::Shift, pair_of(*offset));
            }
            Set::Spread(centre, pattern) => self.report_spread(*centre, pattern),
        }
    }

    fn report_spread(&mut self, centre: Word, pattern: &Pattern) {
        match pattern {
            Pattern::Known(offsets) => {
                self.recipe_words += 2 * offsets.len();
                self.area_step(AreaStep::Around(offsets.to_vec()), [centre, Word::ZERO]);
            }
            Pattern::Stored(handle, _) => self.area_step(AreaStep::AroundStored, [centre, *handle]),
            Pattern::Listed(entries) => {
                self.area_step(AreaStep::Single, [centre, Word::ZERO]);
                for &[rows, cols, belongs] in entries.iter() {
                    self.area_step(AreaStep::Single, [centre, belongs]);
                    self.area_step(AreaStep::Shift, [rows, cols]);
                    self.area_step(AreaStep::Combine(Op::Or), [Word::ZERO; 2]);
                }
            }
            Pattern::Combined(op, parts) => {
                parts.iter().for_each(|part| self.report_spread(centre, part));
                self.area_step(AreaStep::Combine(*op), [Word::ZERO; 2]);
            }
        }
    }

    fn area_step(&mut self, step: AreaStep, words: Pair) {
        self.recipe_words += NOTE_WORDS;
        let site = self.site(self.here, SiteKind::Note(TraceEvent::Area(step)));
        self.ir.annotate(Signal { site, words });
    }
}
