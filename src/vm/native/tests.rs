//! Programs that cannot be compiled are refused with a reason, and large frames are probed.

use cranelift_codegen::Context;
use cranelift_codegen::settings::{self, Configurable};

use super::code::{flags, host};
use super::placement::Placement;
use super::translate::translate;
use super::validate::ValidProgram;
use super::{Code, CompileError};
use crate::vm::ir::{
    Array, Block, Builder, Instruction, Interval, Program, Register, Signal, SiteId, Space, Word,
};

const SHARED: Array = Array { space: Space::Shared, start: 0, len: 4096, values: Interval::ANY };
const FIRST: Register = Register(0);

fn program(body: Block) -> Program {
    Program { body, registers: vec![Interval::ANY], local_words: 0 }
}

#[track_caller]
fn assert_refused(body: Block, reason: &str) {
    assert_eq!(Code::compile(&program(body), &[7], 0).err(), Some(CompileError::Bug(reason.to_owned())));
}

#[test]
fn a_register_is_written_once_and_read_inside_its_block() {
    let write = Instruction::Load { result: FIRST, array: SHARED, index: Word::ZERO };
    let read = Instruction::Store { array: SHARED, index: Word::Register(FIRST), value: Word::ONE };
    let branch = Instruction::If { condition: Word::ZERO, then: vec![write.clone()], otherwise: vec![] };
    assert!(Code::compile(&program(vec![write.clone(), read.clone()]), &[], 0).is_ok());

    let not_visible = "a register is read where it is not visible";
    assert_refused(vec![read.clone(), write.clone()], not_visible);
    assert_refused(vec![branch.clone(), read], not_visible);
    let not_fresh = "a register is written twice, or does not exist";
    assert_refused(vec![write, branch], not_fresh);
    assert_refused(
        vec![Instruction::Load { result: Register(1), array: SHARED, index: Word::ZERO }],
        not_fresh,
    );
}

#[test]
fn constants_are_read_only_and_must_exist() {
    let array = Array { space: Space::Constant, len: 2, ..SHARED };
    let (index, value) = (Word::ZERO, Word::ONE);
    assert_refused(
        vec![Instruction::Load { result: FIRST, array, index }],
        "an array ends past the constants",
    );
    for array in [array, Array { space: Space::Table, ..array }] {
        assert_refused(vec![Instruction::Store { array, index, value }], "a read-only array is written");
    }
}

#[test]
fn a_break_needs_a_loop_and_a_fault_needs_a_site() {
    let (condition, signal) = (Word::ONE, Signal { site: SiteId(u32::MAX), words: [Word::ZERO; 2] });
    assert_refused(vec![Instruction::BreakIf { condition }], "a break is outside any loop");
    assert_refused(vec![Instruction::FailIf { condition, signal }], "a site's number is too large to return");
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "cannot make machine code: a break is outside any loop")]
fn a_debug_build_does_not_hide_a_failure_behind_the_interpreter() {
    super::compile(&program(vec![Instruction::BreakIf { condition: Word::ONE }]), &[], 0);
}

/// Reverses `words` words by reading them all first, so that all are live at once and most are spilled.
fn reversal(words: usize) -> Program {
    let mut ir = Builder::default();
    let outer = ir.begin();
    let values: Vec<Word> = (0..words).map(|index| ir.load(SHARED, index)).collect();
    for (index, &value) in values.iter().rev().enumerate() {
        ir.store(SHARED, index, value);
    }
    ir.finish(outer)
}

fn code_size(program: &Program, flags: settings::Builder) -> usize {
    let (processor, program) = (host(flags).unwrap(), ValidProgram::new(program, &[]).unwrap());
    let mut context = Context::new();
    context.func.signature.call_conv = processor.default_call_conv();
    translate(program, &Placement::new(program, &[], 0), &mut context.func, processor.frontend_config());
    context.compile(&*processor, &mut Default::default()).unwrap().code_buffer().len()
}

/// A missed guard page cannot be observed without crashing, so this looks for the probes in the code's size.
#[test]
fn a_frame_of_several_pages_is_probed() {
    let bytes_of_probes = |program: &Program| {
        let mut without = flags().unwrap();
        without.set("enable_probestack", "false").unwrap();
        code_size(program, flags().unwrap()) - code_size(program, without)
    };
    let large = reversal(1100);
    assert_eq!(bytes_of_probes(&reversal(4)), 0);
    assert!(bytes_of_probes(&large) > 0);

    let mut memory: Vec<i64> = (0..SHARED.len.into()).collect();
    Code::compile(&large, &[], 0).unwrap().run(&mut memory, &[]).unwrap();
    assert!(memory[..1100].iter().copied().eq((0..1100).rev()));
}
