//! Generated programs, whose intervals, indices and arrays are chosen with no regard to each other.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::guarded::{SHARED_WORDS, run_everywhere};
use super::{EVERY_OP, seeded};
use crate::vm::ir::{
    Array, Block, Instruction, Interval, IterationBounds, Op, Program, Register, Signal, SiteId, Space, Word,
};

const CASES: u32 = 400;
const LOCAL_WORDS: usize = 32;

/// An instruction whose registers have no numbers yet, so that any part of a list of them is a program too.
#[derive(Clone, Debug)]
enum Step {
    Compute(Op, Operand, Operand, Interval),
    Select(Operand, Operand, Operand, Interval),
    Load(Array, Operand),
    Store(Array, Operand, Operand),
    FailIf(Operand),
    If(Operand, Vec<Step>, Vec<Step>),
    /// Runs once, and may be left after its first part.
    Loop(Vec<Step>, Operand, Vec<Step>),
}

#[derive(Clone, Copy, Debug)]
enum Operand {
    Constant(i64),
    /// A visible register, counted back from the newest.
    Recent(usize),
    /// A register that may not be visible, or may not exist.
    Any(u32),
}

#[test]
fn no_program_leaves_its_memory() {
    let ran_everywhere = Cell::new(0);
    let cases = (vec(step(), 1..12), vec(word(), SHARED_WORDS));
    let verdict = TestRunner::new(seeded(CASES)).run(&cases, |(steps, shared)| {
        let outcomes = run_everywhere(&program(&steps), &shared);
        ran_everywhere.update(|count| count + u32::from(outcomes.iter().all(Option::is_some)));
        Ok(())
    });
    verdict.unwrap();
    // A program that is refused tests little, so enough programs must run.
    assert!(ran_everywhere.get() > CASES / 4, "only {} ran", ran_everywhere.get());
}

fn word() -> impl Strategy<Value = i64> {
    prop_oneof![8 => 0..8_i64, 3 => -300..300_i64, 1 => select(&[i64::MIN, i64::MAX, 1 << 32, 1 << 61][..])]
}

/// Generates intervals, mostly narrow ones, since those would let a back end omit a check. Some are empty.
fn interval() -> impl Strategy<Value = Interval> {
    prop_oneof![
        (0..4_usize).prop_map(Interval::up_to),
        word().prop_map(Interval::exactly),
        (word(), word()).prop_map(|(low, high)| Interval::new(low, high)),
    ]
}

fn operand() -> impl Strategy<Value = Operand> + Clone {
    let constant = word().prop_map(Operand::Constant).boxed();
    prop_oneof![30 => constant, 90 => (0..3_usize).prop_map(Operand::Recent), 1 => (0..40_u32).prop_map(Operand::Any)]
}

fn array(spaces: &'static [Space]) -> impl Strategy<Value = Array> {
    let place =
        prop_oneof![60 => (0..4_u32, 0..5_u32), 2 => (0..80_u32, 0..80_u32), 1 => any::<(u32, u32)>()];
    (select(spaces), place, interval()).prop_map(|(space, (start, len), values)| Array {
        space,
        start,
        len,
        values,
    })
}

fn step() -> impl Strategy<Value = Step> {
    // These operations give narrow bounds, or have a quicker form that depends on an interval.
    let bounding = select(&[Op::And, Op::Min, Op::Max, Op::Div, Op::Mod, Op::NthBit, Op::ShiftRight][..]);
    let op = prop_oneof![select(EVERY_OP), bounding];
    let readable = array(&[Space::Shared, Space::Local, Space::Constant, Space::Table]);
    let writable = prop_oneof![40 => array(&[Space::Shared, Space::Local]), 1 => array(&[Space::Constant, Space::Table])];
    let simple = prop_oneof![
        10 => (op, operand(), operand(), interval()).prop_map(|(op, a, b, values)| Step::Compute(op, a, b, values)),
        2 => (operand(), operand(), operand(), interval()).prop_map(|(a, b, c, values)| Step::Select(a, b, c, values)),
        10 => (readable, operand()).prop_map(|(array, index)| Step::Load(array, index)),
        4 => (writable, operand(), operand()).prop_map(|(array, index, value)| Step::Store(array, index, value)),
        1 => prop_oneof![Just(Operand::Constant(0)), operand()].prop_map(Step::FailIf),
    ];
    simple.prop_recursive(2, 8, 3, |step| {
        let block = vec(step, 0..4);
        prop_oneof![
            (operand(), block.clone(), block.clone())
                .prop_map(|(test, then, otherwise)| Step::If(test, then, otherwise)),
            (block.clone(), operand(), block).prop_map(|(first, test, rest)| Step::Loop(first, test, rest)),
        ]
    })
}

fn program(steps: &[Step]) -> Program {
    let mut writer = Writer::default();
    let body = writer.block(steps);
    Program { body, registers: writer.declared, local_words: LOCAL_WORDS }
}

#[derive(Default)]
struct Writer {
    declared: Vec<Interval>,
    visible: Vec<Register>,
}

impl Writer {
    fn block(&mut self, steps: &[Step]) -> Block {
        let outer = self.visible.len();
        let mut block = Block::new();
        for step in steps {
            let before = self.visible.len();
            block.push(self.instruction(step));
            // Each result is kept in the upper half of the shared words, where a stray read shows.
            if let Some(&result) = self.visible.get(before) {
                let array = Array { space: Space::Shared, start: 16, len: 16, values: Interval::ANY };
                let index = i64::from(result.0 % 16).into();
                block.push(Instruction::Store { array, index, value: Word::Register(result) });
            }
        }
        self.visible.truncate(outer);
        block
    }

    fn instruction(&mut self, step: &Step) -> Instruction {
        let signal = Signal { site: SiteId(0), words: [self.word(Operand::Recent(0)); 2] };
        match *step {
            Step::Compute(op, left, right, values) => {
                let (left, right) = (self.word(left), self.word(right));
                Instruction::Compute { result: self.register(values), op, left, right }
            }
            Step::Select(condition, then, otherwise, values) => {
                let [condition, then, otherwise] =
                    [condition, then, otherwise].map(|operand| self.word(operand));
                Instruction::Select { result: self.register(values), condition, then, otherwise }
            }
            Step::Load(array, index) => {
                let index = self.word(index);
                Instruction::Load { result: self.register(array.values), array, index }
            }
            Step::Store(array, index, value) => {
                Instruction::Store { array, index: self.word(index), value: self.word(value) }
            }
            Step::FailIf(condition) => Instruction::FailIf { condition: self.word(condition), signal },
            Step::If(condition, ref then, ref otherwise) => Instruction::If {
                condition: self.word(condition),
                then: self.block(then),
                otherwise: self.block(otherwise),
            },
            Step::Loop(ref first, condition, ref rest) => {
                let leave = Instruction::BreakIf { condition: self.word(condition) };
                let body =
                    [vec![Instruction::Note(signal)], self.block(first), vec![leave], self.block(rest)]
                        .concat();
                let iterations = IterationBounds { least: 1, most: u64::MAX, site: signal.site };
                Instruction::Loop { body, again: Word::ZERO, iterations }
            }
        }
    }

    fn register(&mut self, declared: Interval) -> Register {
        let register = Register(self.declared.len() as u32);
        self.declared.push(declared);
        self.visible.push(register);
        register
    }

    fn word(&self, operand: Operand) -> Word {
        match operand {
            Operand::Constant(value) => value.into(),
            Operand::Recent(back) => {
                self.visible.iter().rev().nth(back).copied().map_or(Word::ONE, Word::Register)
            }
            Operand::Any(number) => Word::Register(Register(number)),
        }
    }
}
