//! One wrong program for each thing that a back end might be tempted to trust.

use super::guarded::{CONSTANTS, Outcome, SHARED_WORDS, run_everywhere};
use crate::vm::ir::{Array, Builder, Instruction, Interval, Op, Program, Register, Space, Word};

const INPUTS: Array = shared(0, 2);
const OUTPUT: Array = shared(2, 1);
const LAST_FOUR: Array = shared(SHARED_WORDS as u32 - 4, 4);

const fn shared(start: u32, len: u32) -> Array {
    Array { space: Space::Shared, start, len, values: Interval::ANY }
}

fn constants(start: u32, len: u32) -> Array {
    Array { space: Space::Constant, ..shared(start, len) }
}

fn run(inputs: [i64; 2], write: impl FnOnce(&mut Builder)) -> Vec<Outcome> {
    let mut ir = Builder::default();
    let outer = ir.begin();
    write(&mut ir);
    run_everywhere(&ir.finish(outer), &inputs)
}

/// Copies an element to the output, and then overwrites it.
fn read_and_write(ir: &mut Builder, array: Array, index: Word) {
    let element = ir.load(array, index);
    ir.set(OUTPUT, element);
    ir.store(array, index, 7);
}

/// Machine code masks a wrong index, so it must have run to its end.
#[track_caller]
fn assert_machine_code_ran(outcomes: &[Outcome]) {
    assert!(outcomes[2..].iter().all(Option::is_some));
}

#[test]
fn a_right_program_gives_one_outcome_everywhere() {
    let mut expected = vec![0; SHARED_WORDS];
    (expected[0], expected[SHARED_WORDS - 1]) = (3, 7);
    for outcome in run([3, 0], |ir| {
        let index = ir.get(INPUTS);
        read_and_write(ir, LAST_FOUR, index);
    }) {
        assert_eq!(outcome, Some((Ok(()), expected.clone())));
    }
}

#[test]
fn an_index_is_outside_the_interval_of_its_array() {
    for index in [4, 100, -100, 1 << 61, i64::MAX, i64::MIN] {
        assert_machine_code_ran(&run([index, 0], |ir| {
            let index = ir.get(Array { values: Interval::up_to(3), ..INPUTS });
            read_and_write(ir, LAST_FOUR, index);
        }));
    }
}

#[test]
fn a_constant_array_declares_wrong_values() {
    for position in 0..CONSTANTS.len() as i64 {
        assert_machine_code_ran(&run([position, 0], |ir| {
            let position = ir.get(INPUTS);
            let index = ir.load(Array { values: Interval::up_to(3), ..constants(0, 8) }, position);
            read_and_write(ir, LAST_FOUR, index);
        }));
    }
}

/// The dividend is -1 or 0, so the signed quotient is too. An unsigned division of -1 by 2^55 gives 511.
#[test]
fn a_dividend_is_declared_not_to_be_negative() {
    let steps = [(Op::And, 1), (Op::Sub, 1), (Op::Div, 1 << 55), (Op::Add, 1)];
    let mut body = vec![Instruction::Load { result: Register(0), array: INPUTS, index: Word::ZERO }];
    for (previous, (op, right)) in (0..).zip(steps) {
        let (left, right) = (Word::Register(Register(previous)), Word::Constant(right));
        body.push(Instruction::Compute { result: Register(previous + 1), op, left, right });
    }
    body.push(Instruction::Store { array: LAST_FOUR, index: Word::Register(Register(4)), value: Word::ONE });
    let registers = vec![Interval::up_to(3); 5];
    assert_machine_code_ran(&run_everywhere(&Program { body, registers, local_words: 0 }, &[0]));
}

/// A remainder by a divisor of at most 3 would be an index that needs no mask.
#[test]
fn a_divisor_is_declared_to_be_a_constant() {
    let [word, divisor, remainder] = [0, 1, 2].map(Register);
    let body = vec![
        Instruction::Load { result: word, array: INPUTS, index: Word::ZERO },
        Instruction::Compute { result: divisor, op: Op::And, left: Word::Register(word), right: 3.into() },
        Instruction::Compute {
            result: remainder,
            op: Op::Mod,
            left: Word::Register(word),
            right: Word::Register(divisor),
        },
        Instruction::Store { array: LAST_FOUR, index: Word::Register(remainder), value: Word::ONE },
    ];
    let registers = vec![Interval::up_to(1000), Interval::exactly(1000), Interval::ANY];
    assert_machine_code_ran(&run_everywhere(&Program { body, registers, local_words: 0 }, &[999]));
}

#[test]
fn two_constant_arrays_have_one_start_and_different_lengths() {
    for short in [0, 1] {
        for outcome in run([4, 0], |ir| {
            let index = ir.get(INPUTS);
            ir.load(constants(0, short), index);
            let element = ir.load(constants(0, 8), index);
            ir.set(OUTPUT, element);
        }) {
            assert_eq!(outcome.unwrap().1[OUTPUT.at(0)], CONSTANTS[4]);
        }
    }
}

#[test]
fn an_array_lies_past_the_end_of_memory() {
    let places =
        [(100, 1), (100, 4), (0, u32::MAX), (u32::MAX, 1), (u32::MAX - 100, 200), (u32::MAX, u32::MAX)];
    for (start, len) in places {
        let outcomes = run([100, 0], |ir| {
            let index = ir.get(INPUTS);
            read_and_write(ir, shared(start, len), index);
        });
        assert!(outcomes.iter().all(Option::is_none), "{start} {len}");
        let outcomes = run([0, 0], |ir| ir.set(shared(start.max(100), len), 7));
        assert!(outcomes.iter().all(Option::is_none), "{start} {len}");
    }
}

#[test]
fn a_register_does_not_exist() {
    let value = Word::Register(Register(100));
    let body = vec![Instruction::Store { array: OUTPUT, index: Word::ZERO, value }];
    assert!(run_everywhere(&Program { body, ..Program::default() }, &[]).iter().all(Option::is_none));
}
