//! The backward pass: removes values that nothing uses, and stores that nothing reads.

use rustc_hash::FxHashSet;

use crate::vm::ir::{Array, Block, Instruction, Program, Register, STEP_COUNTER, Space, Word, walk};

pub(super) fn prune(program: &mut Program) {
    let mut pruner = Pruner { is_used: vec![false; program.registers.len()], after_loop: Live::default() };
    pruner.block(&mut program.body, &mut Live::default());
}

/// The memory that may still be read. Shared words outlive the program, and local ones do not.
#[derive(Clone, Default)]
struct Live {
    local_elements: FxHashSet<(Array, i64)>,
    /// The local arrays that are read at an index that is not constant.
    local_arrays: FxHashSet<Array>,
    /// The shared elements that are sure to be written again before they are read.
    dead_shared: FxHashSet<(Array, i64)>,
}

impl Live {
    fn read(&mut self, array: Array, index: Word) {
        match (array.space, index.constant()) {
            (Space::Local, Some(index)) => _ = self.local_elements.insert((array, index)),
            (Space::Local, None) => _ = self.local_arrays.insert(array),
            (Space::Shared, index) => {
                self.dead_shared
                    .retain(|&(dead, at)| dead != array || index.is_some_and(|index| index != at));
            }
            (Space::Constant | Space::Table, _) => {}
        }
    }

    /// Records a store, and returns whether anything may read the stored value.
    fn write(&mut self, array: Array, index: Word) -> bool {
        match (array.space, index.constant()) {
            (Space::Local, Some(index)) => {
                self.local_elements.remove(&(array, index)) || self.local_arrays.contains(&array)
            }
            (Space::Local, None) => {
                self.local_arrays.contains(&array)
                    || self.local_elements.iter().any(|(read, _)| *read == array)
            }
            (_, Some(index)) => self.dead_shared.insert((array, index)),
            (_, None) => true,
        }
    }

    /// Makes live whatever is live on another path.
    fn join(&mut self, other: &Live) {
        self.local_elements.extend(&other.local_elements);
        self.local_arrays.extend(&other.local_arrays);
        self.dead_shared.retain(|element| other.dead_shared.contains(element));
    }
}

struct Pruner {
    is_used: Vec<bool>,
    /// What is live after the innermost loop.
    after_loop: Live,
}

impl Pruner {
    fn block(&mut self, block: &mut Block, live: &mut Live) {
        block.reverse();
        block.retain_mut(|instruction| self.is_needed(instruction, live));
        block.reverse();
    }

    fn is_needed(&mut self, instruction: &mut Instruction, live: &mut Live) -> bool {
        match instruction {
            Instruction::Compute { result, left, right, .. } => {
                self.is_used(*result) && self.uses(&[*left, *right])
            }
            Instruction::Select { result, condition, then, otherwise } => {
                self.is_used(*result) && self.uses(&[*condition, *then, *otherwise])
            }
            Instruction::Load { result, .. } if !self.is_used(*result) => false,
            Instruction::Load { array, index, .. } => {
                live.read(*array, *index);
                self.uses(&[*index])
            }
            Instruction::Store { array, index, value } => {
                live.write(*array, *index) && self.uses(&[*index, *value])
            }
            Instruction::If { condition, then, otherwise } => {
                let mut live_otherwise = live.clone();
                self.block(then, live);
                self.block(otherwise, &mut live_otherwise);
                live.join(&live_otherwise);
                !(then.is_empty() && otherwise.is_empty()) && self.uses(&[*condition])
            }
            Instruction::Loop { body, again, .. } => {
                let outer = std::mem::replace(&mut self.after_loop, live.clone());
                // Everything that the body reads is live at its end, because another iteration may follow.
                walk(body, &mut |instruction| {
                    if let Instruction::Load { array, index, .. } = instruction {
                        live.read(*array, *index);
                    }
                });
                self.uses(&[*again]);
                self.block(body, live);
                self.after_loop = outer;
                true
            }
            Instruction::BreakIf { condition } => {
                live.join(&self.after_loop);
                self.uses(&[*condition])
            }
            Instruction::FailIf { condition, signal } => {
                live.dead_shared.retain(|(array, _)| array.start != STEP_COUNTER);
                self.uses(&[*condition]) && self.uses(&signal.words)
            }
            Instruction::Note(_) => false,
        }
    }

    fn is_used(&self, register: Register) -> bool {
        self.is_used[register.0 as usize]
    }

    /// Marks the operands of an instruction that is kept. Always returns true, for `is_needed` to pass on.
    fn uses(&mut self, words: &[Word]) -> bool {
        for word in words {
            if let Word::Register(register) = word {
                self.is_used[register.0 as usize] = true;
            }
        }
        true
    }
}
