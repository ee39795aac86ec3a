//! Turns a short branch into straight code that selects its results.
//!
//! In random play a branch is hard to predict, and a wrong guess costs more than a few dozen operations.

use super::rewrite::Rewriter;
use crate::vm::ir::{Array, Block, Instruction, Op, STEP_COUNTER, Space, Word};

/// A place that either arm writes, and what each arm leaves there.
type Write = ((Array, Word), [Option<Word>; 2]);

impl Rewriter<'_> {
    pub(super) fn can_flatten(&self, then: &Block, otherwise: &Block) -> bool {
        then.len() + otherwise.len() <= self.target.speculation
            && can_speculate(then)
            && can_speculate(otherwise)
    }

    pub(super) fn flatten(&mut self, condition: Word, then: Block, otherwise: Block) {
        let mut writes: Vec<Write> = Vec::new();
        for (arm, (block, test)) in [(then, Op::NotEqual), (otherwise, Op::Equal)].into_iter().enumerate() {
            for instruction in block {
                match instruction {
                    Instruction::Store { array, index, value } => {
                        let known = writes.iter().position(|(place, _)| *place == (array, index));
                        let position = known.unwrap_or(writes.len());
                        writes.extend(known.is_none().then_some(((array, index), [None; 2])));
                        writes[position].1[arm] = Some(value);
                    }
                    Instruction::FailIf { condition: fails, signal } => {
                        let (is_taken, fails) =
                            (self.op(test, condition, 0), self.op(Op::NotEqual, fails, 0));
                        let fails = self.op(Op::And, is_taken, fails);
                        self.ir.fail_if(fails, signal);
                    }
                    pure => self.ir.push(pure),
                }
            }
        }
        for ((array, index), values) in writes {
            let [then, otherwise] = values.map(|value| value.unwrap_or_else(|| self.load(array, index)));
            let value = self.select(condition, then, otherwise);
            self.store(array, index, value);
        }
    }
}

/// Whether a block can run even when its branch is not taken, with its stores delayed to its end.
fn can_speculate(block: &Block) -> bool {
    let mut stored: Vec<(Array, Word)> = Vec::new();
    block.iter().all(|instruction| match *instruction {
        Instruction::Compute { op, .. } => !matches!(op, Op::Div | Op::Mod),
        Instruction::Select { .. } | Instruction::FailIf { .. } => true,
        Instruction::Load { array, index, .. } => !stored
            .iter()
            .any(|&(written, at)| written == array && (at == index || index.constant().is_none())),
        Instruction::Store { array, index, .. } => {
            stored.push((array, index));
            // A store to the step counter cannot be delayed, because a later fault's message reads it.
            index.constant().is_some() && (array.space, array.start) != (Space::Shared, STEP_COUNTER)
        }
        _ => false,
    })
}
