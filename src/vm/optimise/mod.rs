//! Makes programs faster without changing what they do. Nothing here knows any game.
//!
//! Notes are dropped. After a run-time error the error is the same, but the memory is unspecified.

mod flatten;
mod peephole;
mod prune;
mod rewrite;

use crate::vm::ir::{Block, Builder, Instruction, Program};

/// A program with more instructions is not optimised, so that loading stays quick.
const MAX_INSTRUCTIONS: usize = 20_000;

/// What a back end prefers.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    /// The most instructions that are cheaper to run speculatively than to branch around.
    pub speculation: usize,
    /// How often the passes run. Each round enables more: the values of a flattened branch can be reused.
    pub rounds: usize,
}

pub(crate) fn is_worth_optimising(program: &Program) -> bool {
    program.instructions() <= MAX_INSTRUCTIONS
}

/// `builder` must hold the constants that the program uses.
pub(crate) fn optimise(program: &Program, builder: &mut Builder, target: Target) -> Program {
    let mut program = program.clone();
    drop_notes(&mut program.body);
    if is_worth_optimising(&program) {
        for _ in 0..target.rounds {
            program = rewrite::rewrite(&program, builder, target);
            prune::prune(&mut program);
        }
    }
    program
}

/// Notes go first, so that they neither make a program too large to optimise nor slow one that is.
fn drop_notes(block: &mut Block) {
    block.retain(|instruction| !matches!(instruction, Instruction::Note(_)));
    for instruction in block {
        match instruction {
            Instruction::If { then, otherwise, .. } => [then, otherwise].into_iter().for_each(drop_notes),
            Instruction::Loop { body, .. } => drop_notes(body),
            _ => {}
        }
    }
}
