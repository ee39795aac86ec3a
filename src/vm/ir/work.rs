//! Bounds on the work that a program can do, and code that counts the work at run time where no bound will do.
//!
//! Work is measured on the program as it was first written, and the counting is itself IR.
//! So a program passes the limit at the same point with any optimisation and on any back end.

use super::{Array, Block, Instruction, Interval, Op, Program, Register, Signal, SiteId, Word};

pub(crate) const MAX_WORK: u64 = 100_000_000;

/// The most operations that a block can run.
pub(crate) fn at_most(block: &Block) -> u64 {
    at_most_with(block, u64::MAX)
}

/// The most operations that a block can run, if no loop goes round more than `cap` times.
pub(crate) fn at_most_with(block: &Block, cap: u64) -> u64 {
    let at_most = |inner: &Block| at_most_with(inner, cap);
    let cost = |instruction: &Instruction| match instruction {
        Instruction::If { then, otherwise, .. } => at_most(then).max(at_most(otherwise)).saturating_add(1),
        Instruction::Loop { body, iterations, .. } => {
            at_most(body).saturating_add(1).saturating_mul(iterations.most.min(cap))
        }
        Instruction::Note(_) => 0,
        _ => 1,
    };
    block.iter().map(cost).fold(0, u64::saturating_add)
}

/// The loop to blame, if a block is sure to pass the limit whenever it runs to its end.
pub(crate) fn certain_excess(block: &Block) -> Option<SiteId> {
    block.iter().find_map(|instruction| match instruction {
        Instruction::Loop { iterations, .. } if at_least(instruction) > MAX_WORK => Some(iterations.site),
        _ => None,
    })
}

fn at_least(instruction: &Instruction) -> u64 {
    match instruction {
        Instruction::Loop { body, iterations, .. } => {
            body.iter().map(at_least).fold(1, u64::saturating_add).saturating_mul(iterations.least)
        }
        Instruction::Note(_) => 0,
        _ => 1,
    }
}

/// Makes every loop add its work to `counter`, and fail once that passes the limit.
pub(crate) fn meter(program: &mut Program, counter: Array) {
    meter_block(&mut program.body, counter, &mut program.registers);
}

/// Returns the work of a block without the bodies of its loops, since each iteration charges for itself.
fn meter_block(block: &mut Block, counter: Array, registers: &mut Vec<Interval>) -> i64 {
    let mut work = 0;
    for instruction in block {
        work += match instruction {
            Instruction::If { then, otherwise, .. } => {
                1 + meter_block(then, counter, registers).max(meter_block(otherwise, counter, registers))
            }
            Instruction::Loop { body, iterations, .. } => {
                let per_iteration = 1 + meter_block(body, counter, registers);
                body.extend(charge(per_iteration, counter, iterations.site, registers));
                1
            }
            Instruction::Note(_) => 0,
            _ => 1,
        };
    }
    work
}

/// The instructions that add `amount` to `counter`, and fail if it passes the limit.
fn charge(amount: i64, counter: Array, site: SiteId, registers: &mut Vec<Interval>) -> [Instruction; 5] {
    let [before, after, too_much] = [0, 1, 2].map(|index| Register(registers.len() as u32 + index));
    registers.extend([Interval::ANY, Interval::ANY, Interval::TRUTH]);
    let limit = Word::Constant(MAX_WORK as i64);
    [
        Instruction::Load { result: before, array: counter, index: Word::ZERO },
        Instruction::Compute {
            result: after,
            op: Op::Add,
            left: Word::Register(before),
            right: amount.into(),
        },
        Instruction::Store { array: counter, index: Word::ZERO, value: Word::Register(after) },
        Instruction::Compute { result: too_much, op: Op::Less, left: limit, right: Word::Register(after) },
        Instruction::FailIf {
            condition: Word::Register(too_much),
            signal: Signal { site, words: [Word::ZERO; 2] },
        },
    ]
}
