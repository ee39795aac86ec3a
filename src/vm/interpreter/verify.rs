//! The check that lets the interpreter run bytecode without bounds checks.

use super::code::{Address, Code, Kind};

/// Bytecode that cannot lead the interpreter outside itself, or outside a memory of `memory_words`.
///
/// The fields are private, so that `new` is the only way to make one. It checks that:
/// - the last instruction is a `Return`, and the target of every jump is an instruction;
/// - every input that an instruction reads, and every address of a result, is below `memory_words`.
///
/// An element of an array is not covered. Its address is checked when the instruction runs.
pub(super) struct VerifiedProgram {
    code: Vec<Code>,
    memory_words: usize,
}

impl VerifiedProgram {
    pub fn new(code: Vec<Code>, memory_words: usize) -> Option<VerifiedProgram> {
        let is_in_memory = |address: Address| (address as usize) < memory_words;
        let stays_inside = |instruction: &Code| {
            (!instruction.is_jump() || (instruction.to as usize) < code.len())
                && (!instruction.kind.has_result() || is_in_memory(instruction.to))
                && instruction.read().iter().copied().all(is_in_memory)
        };
        let ends = code.last().is_some_and(|last| last.kind == Kind::Return);
        (ends && code.iter().all(stays_inside)).then_some(VerifiedProgram { code, memory_words })
    }

    pub fn code(&self) -> &[Code] {
        &self.code
    }

    pub fn memory_words(&self) -> usize {
        self.memory_words
    }
}

#[cfg(test)]
mod tests {
    use super::{Code, Kind, VerifiedProgram};

    const WORDS: usize = 4;
    const RETURN: Code = Code { kind: Kind::Return, to: 0, inputs: [0; 4] };

    fn passes(kind: Kind, to: u32, inputs: [u32; 4]) -> bool {
        VerifiedProgram::new(vec![Code { kind, to, inputs }, RETURN], WORDS).is_some()
    }

    #[test]
    fn results_and_inputs_must_be_in_memory() {
        assert!(passes(Kind::ShiftLeftMerge, 3, [3; 4]));
        for outside in [4, u32::MAX] {
            assert!(!passes(Kind::Copy, outside, [0; 4]));
            assert!(!passes(Kind::Add, 0, [0, outside, 0, 0]));
            assert!(!passes(Kind::FailIf, 0, [0, 0, outside, 0]));
            assert!(!passes(Kind::ShiftLeftMerge, 0, [0, 0, 0, outside]));
        }
    }

    #[test]
    fn control_must_stay_in_the_program() {
        assert!(passes(Kind::Jump, 1, [0; 4]));
        assert!(!passes(Kind::Jump, 2, [0; 4]));
        assert!(VerifiedProgram::new(Vec::new(), WORDS).is_none());
        assert!(VerifiedProgram::new(vec![RETURN, Code { kind: Kind::Copy, ..RETURN }], WORDS).is_none());
    }
}
