use rustc_hash::FxHashMap;

use super::simplify::shortcut;
use super::{Array, Block, Instruction, Interval, Op, Program, Register, Signal, Space, Word};

/// Writes programs, folding constants and tracking each register's interval on the way.
#[derive(Default)]
pub(crate) struct Builder {
    draft: Draft,
    constants: Vec<i64>,
    tables: FxHashMap<Vec<i64>, Array>,
    /// The compiled size so far: the number of instructions written, plus a charge for tables and other work.
    size: usize,
}

/// A program that is being written.
#[derive(Default)]
pub(crate) struct Draft {
    block: Block,
    intervals: Vec<Interval>,
    local_words: usize,
}

impl Builder {
    /// A builder for rewriting programs that use `constants`.
    #[cfg(feature = "native")]
    pub fn with_constants(constants: &[i64]) -> Builder {
        Builder { constants: constants.to_vec(), ..Builder::default() }
    }

    /// Begins a program. The one that was being written is set aside until `finish`.
    pub fn begin(&mut self) -> Draft {
        std::mem::take(&mut self.draft)
    }

    pub fn finish(&mut self, set_aside: Draft) -> Program {
        let draft = std::mem::replace(&mut self.draft, set_aside);
        Program { body: draft.block, registers: draft.intervals, local_words: draft.local_words }
    }

    /// Begins a nested block, or resumes one. The enclosing block is set aside until `close`.
    pub fn open(&mut self, block: Block) -> Block {
        std::mem::replace(&mut self.draft.block, block)
    }

    pub fn close(&mut self, enclosing: Block) -> Block {
        std::mem::replace(&mut self.draft.block, enclosing)
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Counts compile-time work that leaves no instruction behind.
    pub fn spend(&mut self, amount: usize) {
        self.size += amount;
    }

    /// Takes back the charge for all that was written since the size was `earlier`.
    pub fn refund_to(&mut self, earlier: usize) {
        self.size = earlier;
    }

    pub fn constants(&self) -> &[i64] {
        &self.constants
    }

    pub fn local_words(&self) -> usize {
        self.draft.local_words
    }

    pub fn interval(&self, word: Word) -> Interval {
        match word {
            Word::Constant(value) => Interval::exactly(value),
            Word::Register(register) => self.draft.intervals[register.0 as usize],
        }
    }

    pub fn local(&mut self, len: usize, values: Interval) -> Array {
        let start = self.draft.local_words as u32;
        self.draft.local_words += len;
        Array { space: Space::Local, start, len: len as u32, values }
    }

    /// A local array of one word, which starts as `first`.
    pub fn variable(&mut self, first: impl Into<Word>, values: Interval) -> Array {
        let variable = self.local(1, values);
        self.set(variable, first);
        variable
    }

    /// A constant array. Equal tables share their words.
    pub fn table(&mut self, words: &[i64]) -> Array {
        self.size += words.len() / 256;
        if let Some(&array) = self.tables.get(words) {
            return array;
        }
        self.size += words.len() / 16;
        let array = Array {
            space: Space::Constant,
            start: self.constants.len() as u32,
            len: words.len() as u32,
            values: Interval::around(words),
        };
        self.constants.extend_from_slice(words);
        self.tables.insert(words.to_vec(), array);
        array
    }

    pub fn push(&mut self, instruction: Instruction) {
        self.size += 1;
        self.draft.block.push(instruction);
    }

    /// Adds a note that does not count towards the size. An empty block stays empty, so that a branch or a
    /// program that does nothing is still left out.
    pub fn annotate(&mut self, signal: Signal) {
        if !self.draft.block.is_empty() {
            self.free_note(signal);
        }
    }

    /// Adds a note that does not count towards the size, even to an empty block.
    pub fn free_note(&mut self, signal: Signal) {
        self.draft.block.push(Instruction::Note(signal));
    }

    fn define(&mut self, values: Interval, instruction: impl FnOnce(Register) -> Instruction) -> Word {
        let result = Register(self.draft.intervals.len() as u32);
        self.draft.intervals.push(values);
        self.push(instruction(result));
        Word::Register(result)
    }

    pub fn op(&mut self, op: Op, left: impl Into<Word>, right: impl Into<Word>) -> Word {
        let (left, right) = op.ordered(left.into(), right.into());
        if let Some(known) = self.shortcut(op, left, right) {
            return known;
        }
        let (left_values, right_values) = (self.interval(left), self.interval(right));
        self.define(Interval::of(op, left_values, right_values), |result| Instruction::Compute {
            result,
            op,
            left,
            right,
        })
    }

    /// The result of an operation, if that is a constant or an operand, so that no instruction is needed.
    pub fn shortcut(&self, op: Op, left: Word, right: Word) -> Option<Word> {
        shortcut(op, (left, self.interval(left)), (right, self.interval(right)))
    }

    pub fn unary(&mut self, op: Op, operand: Word) -> Word {
        self.op(op, operand, 0)
    }

    pub fn not(&mut self, truth: Word) -> Word {
        self.op(Op::Xor, truth, 1)
    }

    /// Bit `position` of `word`, as 0 or 1.
    pub fn bit(&mut self, word: Word, position: impl Into<Word>) -> Word {
        let shifted = self.op(Op::ShiftRight, word, position);
        self.op(Op::And, shifted, 1)
    }

    /// Narrows the interval of `word` to `values`. It has no effect unless the last instruction computed `word`.
    pub fn assume(&mut self, word: Word, values: Interval) -> Word {
        if let Some(Instruction::Compute { result, .. } | Instruction::Select { result, .. }) =
            self.draft.block.last()
            && word == Word::Register(*result)
        {
            let known = &mut self.draft.intervals[result.0 as usize];
            let narrowed = Interval::new(known.low.max(values.low), known.high.min(values.high));
            *known = if narrowed.low <= narrowed.high { narrowed } else { *known };
        }
        word
    }

    pub fn clamp(&mut self, word: Word, values: Interval) -> Word {
        let raised = self.op(Op::Max, word, values.low);
        self.op(Op::Min, raised, values.high)
    }

    pub fn select(&mut self, condition: Word, then: impl Into<Word>, otherwise: impl Into<Word>) -> Word {
        let (then, otherwise) = (then.into(), otherwise.into());
        match condition.constant() {
            Some(0) => otherwise,
            Some(_) => then,
            None if then == otherwise => then,
            None => {
                let values = self.interval(then).hull(self.interval(otherwise));
                self.define(values, |result| Instruction::Select { result, condition, then, otherwise })
            }
        }
    }

    pub fn load(&mut self, array: Array, index: impl Into<Word>) -> Word {
        let index = index.into();
        if let Some(only) = array.values.single() {
            return only.into();
        }
        match index.constant() {
            Some(index) if index < 0 || index >= array.len.into() => {
                array.values.low.max(0).min(array.values.high).into()
            }
            Some(index) if array.space == Space::Constant => self.constants[array.at(index as usize)].into(),
            _ => self.define(array.values, |result| Instruction::Load { result, array, index }),
        }
    }

    pub fn store(&mut self, array: Array, index: impl Into<Word>, value: impl Into<Word>) {
        self.push(Instruction::Store { array, index: index.into(), value: value.into() });
    }

    pub fn get(&mut self, variable: Array) -> Word {
        self.load(variable, 0)
    }

    pub fn set(&mut self, variable: Array, value: impl Into<Word>) {
        self.store(variable, 0, value);
    }

    /// `variable = variable op operand`, giving the new value.
    pub fn update(&mut self, variable: Array, op: Op, operand: impl Into<Word>) -> Word {
        self.update_at(variable, 0, op, operand)
    }

    pub fn update_at(
        &mut self,
        array: Array,
        index: impl Into<Word>,
        op: Op,
        operand: impl Into<Word>,
    ) -> Word {
        let index = index.into();
        let old = self.load(array, index);
        let new = self.op(op, old, operand);
        self.store(array, index, new);
        new
    }

    pub fn branch(&mut self, condition: Word, then: Block, otherwise: Block) {
        match condition.constant() {
            Some(0) => self.draft.block.extend(otherwise),
            Some(_) => self.draft.block.extend(then),
            None if then.is_empty() && otherwise.is_empty() => {}
            None => self.push(Instruction::If { condition, then, otherwise }),
        }
    }

    pub fn break_if(&mut self, condition: Word) {
        if condition != Word::ZERO {
            self.push(Instruction::BreakIf { condition });
        }
    }

    pub fn fail_if(&mut self, condition: Word, signal: Signal) {
        if condition != Word::ZERO {
            self.push(Instruction::FailIf { condition, signal });
        }
    }
}
