//! The forward pass: writes a program again, leaving out whatever is known already.

use rustc_hash::FxHashMap;

use super::Target;
use crate::vm::ir::{Array, Block, Builder, Instruction, Interval, Op, Program, Signal, Space, Word, walk};

pub(super) fn rewrite(program: &Program, ir: &mut Builder, target: Target) -> Program {
    let outer = ir.begin();
    let mut rewriter = Rewriter {
        ir,
        target,
        renamed: vec![Word::ZERO; program.registers.len()],
        definitions: FxHashMap::default(),
        values: FxHashMap::default(),
        scoped_values: Vec::new(),
        memory: Memory::default(),
    };
    rewriter.block(&program.body);
    Program { local_words: program.local_words, ..ir.finish(outer) }
}

/// A pure expression: the key by which a word that was already computed is found again.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Expression {
    Compute(Op, Word, Word),
    Select(Word, Word, Word),
    LookUp(Array, Word),
    /// The value of a condition inside a branch that has tested it.
    Is(Word),
}

/// What the writable arrays are known to hold, as pairs of index and value.
#[derive(Clone, Default)]
struct Memory(FxHashMap<Array, Vec<(Word, Word)>>);

impl Memory {
    fn get(&self, array: Array, index: Word) -> Option<Word> {
        self.0.get(&array)?.iter().find(|(known, _)| *known == index).map(|(_, value)| *value)
    }

    fn learn(&mut self, array: Array, index: Word, value: Word) {
        self.0.entry(array).or_default().push((index, value));
    }

    /// Forgets every element that `index` may be.
    fn forget(&mut self, array: Array, index: Word) {
        if let Some(elements) = self.0.get_mut(&array) {
            elements.retain(|(known, _)| known.is_apart_from(index));
        }
    }

    fn forget_stores_in(&mut self, block: &Block) {
        walk(block, &mut |instruction| {
            if let Instruction::Store { array, index, .. } = instruction {
                self.forget(*array, *index);
            }
        });
    }
}

pub(super) struct Rewriter<'a> {
    pub ir: &'a mut Builder,
    pub target: Target,
    /// The new word for each old register.
    renamed: Vec<Word>,
    /// How each new register was made.
    pub definitions: FxHashMap<Word, Expression>,
    /// The expressions whose words are visible at this point of the program.
    values: FxHashMap<Expression, Word>,
    /// The keys of `values` in order of insertion, so that a block's own can be removed when it ends.
    scoped_values: Vec<Expression>,
    memory: Memory,
}

impl Rewriter<'_> {
    fn block(&mut self, block: &Block) {
        for instruction in block {
            self.instruction(instruction);
        }
    }

    fn instruction(&mut self, instruction: &Instruction) {
        match *instruction {
            Instruction::Compute { result, op, left, right } => {
                self.renamed[result.0 as usize] = self.op(op, self.word(left), self.word(right));
            }
            Instruction::Select { result, condition, then, otherwise } => {
                self.renamed[result.0 as usize] =
                    self.select(self.word(condition), self.word(then), self.word(otherwise));
            }
            Instruction::Load { result, array, index } => {
                self.renamed[result.0 as usize] = self.load(array, self.word(index))
            }
            Instruction::Store { array, index, value } => {
                self.store(array, self.word(index), self.word(value))
            }
            Instruction::If { condition, ref then, ref otherwise } => {
                self.branch(self.word(condition), then, otherwise)
            }
            Instruction::Loop { ref body, again, iterations } => {
                self.memory.forget_stores_in(body);
                let (body, again) = self.nested(|this| {
                    this.block(body);
                    this.word(again)
                });
                self.ir.push(Instruction::Loop { body, again, iterations });
            }
            Instruction::BreakIf { condition } => {
                let condition = self.word(condition);
                self.ir.break_if(condition);
                self.assume(condition, false);
            }
            Instruction::FailIf { condition, signal } => {
                let condition = self.word(condition);
                self.ir.fail_if(
                    condition,
                    Signal { site: signal.site, words: signal.words.map(|word| self.word(word)) },
                );
                self.assume(condition, false);
            }
            Instruction::Note(_) => {}
        }
    }

    fn word(&self, old: Word) -> Word {
        let Word::Register(register) = old else { return old };
        let new = self.renamed[register.0 as usize];
        self.values.get(&Expression::Is(new)).copied().unwrap_or(new)
    }

    fn assume(&mut self, condition: Word, holds: bool) {
        if condition.constant().is_none() && (!holds || self.is_truth(condition)) {
            self.values.insert(Expression::Is(condition), i64::from(holds).into());
            self.scoped_values.push(Expression::Is(condition));
        }
    }

    pub fn is_truth(&self, word: Word) -> bool {
        self.ir.interval(word).is_within(Interval::TRUTH)
    }

    /// The word that `expression` gives. `make` is called only if no visible word has that value.
    fn reuse(&mut self, expression: Expression, make: impl FnOnce(&mut Builder) -> Word) -> Word {
        if let Some(&known) = self.values.get(&expression) {
            return known;
        }
        let made = make(self.ir);
        if made.constant().is_none() {
            self.definitions.insert(made, expression);
        }
        self.values.insert(expression, made);
        self.scoped_values.push(expression);
        made
    }

    pub fn op(&mut self, op: Op, left: impl Into<Word>, right: impl Into<Word>) -> Word {
        let (left, right) = op.ordered(left.into(), right.into());
        if let Some(known) = self.ir.shortcut(op, left, right).or_else(|| self.improve(op, left, right)) {
            return known;
        }
        self.reuse(Expression::Compute(op, left, right), |ir| ir.op(op, left, right))
    }

    pub fn select(&mut self, condition: Word, then: Word, otherwise: Word) -> Word {
        if condition.constant().is_some() || then == otherwise {
            return self.ir.select(condition, then, otherwise);
        }
        if let Some(better) = self.improve_select(condition, then, otherwise) {
            return better;
        }
        self.reuse(Expression::Select(condition, then, otherwise), |ir| ir.select(condition, then, otherwise))
    }

    pub fn load(&mut self, array: Array, index: Word) -> Word {
        if matches!(array.space, Space::Constant | Space::Table) {
            return self.reuse(Expression::LookUp(array, index), |ir| ir.load(array, index));
        }
        self.memory.get(array, index).unwrap_or_else(|| {
            let value = self.ir.load(array, index);
            self.memory.learn(array, index, value);
            value
        })
    }

    pub fn store(&mut self, array: Array, index: Word, value: Word) {
        if self.memory.get(array, index) != Some(value) {
            self.ir.store(array, index, value);
            self.memory.forget(array, index);
            self.memory.learn(array, index, value);
        }
    }

    /// Writes a nested block. The values and memory contents that become known inside are forgotten afterwards.
    fn nested<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Block, T) {
        let (enclosing, memory, mark) =
            (self.ir.open(Block::new()), self.memory.clone(), self.scoped_values.len());
        let result = write(self);
        for expression in self.scoped_values.drain(mark..) {
            self.values.remove(&expression);
        }
        self.memory = memory;
        (self.ir.close(enclosing), result)
    }

    fn branch(&mut self, condition: Word, then: &Block, otherwise: &Block) {
        if let Some(known) = condition.constant() {
            return self.block(if known == 0 { otherwise } else { then });
        }
        match self.definitions.get(&condition) {
            Some(&Expression::Compute(Op::NotEqual, word, Word::ZERO)) => {
                return self.branch(word, then, otherwise);
            }
            Some(&Expression::Compute(Op::Equal, word, Word::ZERO)) => {
                return self.branch(word, otherwise, then);
            }
            _ => {}
        }
        let [then, otherwise] = [(then, true), (otherwise, false)].map(|(block, holds)| {
            let write = |this: &mut Self| {
                this.assume(condition, holds);
                this.block(block);
            };
            self.nested(write).0
        });
        if self.can_flatten(&then, &otherwise) {
            return self.flatten(condition, then, otherwise);
        }
        self.memory.forget_stores_in(&then);
        self.memory.forget_stores_in(&otherwise);
        self.ir.branch(condition, then, otherwise);
    }
}
