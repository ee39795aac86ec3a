//! Flattens programs into the interpreter's instructions.

use rustc_hash::FxHashMap;

use super::code::{Address, Code, Kind};
use super::tighten::{Literals, tighten};
use super::verify::VerifiedProgram;
use crate::vm::ir::{Array, Block, Instruction, Program, Register, Signal, Space, Word};

pub(super) struct Bytecode {
    pub programs: Vec<VerifiedProgram>,
    /// The memory that the programs run in, with its literals in place.
    pub memory: Vec<i64>,
    pub locals: Address,
}

/// The programs from `first_tight` on are tightened. The earlier ones stay as they were written.
pub(super) fn assemble(programs: &[Program], shared_words: usize, first_tight: usize) -> Bytecode {
    let mut assembler = Assembler { memory: vec![0; shared_words], ..Assembler::default() };
    let (zero, all_ones) = (assembler.word(Word::ZERO), assembler.word(Word::Constant(-1)));
    // A first pass places the literals, which tells where the locals can start.
    for program in programs {
        assembler.program(program);
    }
    assembler.locals = assembler.memory.len() as Address;
    let assemble_one = |(index, program): (usize, &Program)| {
        let code = assembler.program(program);
        let registers = assembler.registers..assembler.registers + program.registers.len() as Address;
        let literals = Literals { values: &assembler.memory[shared_words..], zero, all_ones };
        if index < first_tight { code } else { tighten(code, registers, literals) }
    };
    let assembled: Vec<Vec<Code>> = programs.iter().enumerate().map(assemble_one).collect();
    let needed = programs.iter().map(|program| program.local_words + program.registers.len());
    let mut memory = assembler.memory;
    memory.resize(memory.len() + needed.max().unwrap_or(0), 0);
    let verify =
        |code| VerifiedProgram::new(code, memory.len()).expect("a program reaches outside its memory");
    Bytecode { programs: assembled.into_iter().map(verify).collect(), memory, locals: assembler.locals }
}

#[derive(Default)]
struct Assembler {
    memory: Vec<i64>,
    literals: FxHashMap<i64, Address>,
    locals: Address,
    registers: Address,
    code: Vec<Code>,
    /// The jumps out of the innermost loop, whose target is not known yet.
    breaks: Vec<usize>,
}

impl Assembler {
    fn program(&mut self, program: &Program) -> Vec<Code> {
        self.registers = self.locals + program.local_words as Address;
        self.block(&program.body);
        self.emit(Kind::Return, 0, &[]);
        std::mem::take(&mut self.code)
    }

    fn block(&mut self, block: &Block) {
        for instruction in block {
            self.instruction(instruction);
        }
    }

    fn instruction(&mut self, instruction: &Instruction) {
        match *instruction {
            Instruction::Compute { result, op, left, right } => {
                _ = self.emit(op.into(), self.register(result), &[left, right])
            }
            Instruction::Select { result, condition, then, otherwise } => {
                self.emit(Kind::Select, self.register(result), &[condition, then, otherwise]);
            }
            Instruction::Load { result, array, index } => self.load(self.register(result), array, index),
            Instruction::Store { array, index: Word::Constant(index), value } => {
                self.emit(Kind::Copy, self.start(array) + index as Address, &[value]);
            }
            Instruction::Store { array, index, value } => {
                self.emit(Kind::Store, self.start(array), &[index, value]).inputs[3] = array.len
            }
            Instruction::If { condition, ref then, ref otherwise } => self.branch(condition, then, otherwise),
            Instruction::Loop { ref body, again, .. } => self.repeat(body, again),
            Instruction::BreakIf { condition } => {
                let jump = self.jump(Kind::JumpIfNotEqual, condition);
                self.breaks.push(jump);
            }
            Instruction::FailIf { condition, signal } => self.signal(Kind::FailIf, condition, signal),
            Instruction::Note(signal) => self.signal(Kind::Note, Word::ZERO, signal),
        }
    }

    fn emit(&mut self, kind: Kind, to: u32, words: &[Word]) -> &mut Code {
        let inputs = std::array::from_fn(|index| self.word(words.get(index).copied().unwrap_or(Word::ZERO)));
        self.code.push_mut(Code { kind, to, inputs })
    }

    fn signal(&mut self, kind: Kind, condition: Word, signal: Signal) {
        self.emit(kind, signal.site.0, &[signal.words[0], signal.words[1], condition]);
    }

    fn load(&mut self, to: Address, array: Array, index: Word) {
        let start = self.start(array);
        match (array.space, index) {
            (Space::Constant, _) => self.emit(Kind::LoadConstant, to, &[index]).inputs[3] = start,
            (Space::Table, _) => self.emit(Kind::LoadTable, to, &[index]).inputs[3] = start,
            (_, Word::Constant(index)) => self.emit(Kind::Copy, to, &[]).inputs[0] = start + index as Address,
            _ => self.emit(Kind::Load, to, &[index]).inputs[3] = start,
        }
    }

    fn branch(&mut self, condition: Word, then: &Block, otherwise: &Block) {
        if then.is_empty() {
            let skip = self.jump(Kind::JumpIfNotEqual, condition);
            self.block(otherwise);
            return self.patch_jump(skip);
        }
        let skip_then = self.jump(Kind::JumpIfEqual, condition);
        self.block(then);
        let skip_otherwise = (!otherwise.is_empty()).then(|| self.jump(Kind::Jump, Word::ZERO));
        self.patch_jump(skip_then);
        self.block(otherwise);
        skip_otherwise.into_iter().for_each(|jump| self.patch_jump(jump));
    }

    fn repeat(&mut self, body: &Block, again: Word) {
        let (top, outer_breaks) = (self.code.len() as u32, std::mem::take(&mut self.breaks));
        self.block(body);
        let jump = self.jump(Kind::JumpIfNotEqual, again);
        self.code[jump].to = top;
        for jump in std::mem::replace(&mut self.breaks, outer_breaks) {
            self.patch_jump(jump);
        }
    }

    /// Emits a jump that compares `condition` with zero, and gives its position.
    fn jump(&mut self, kind: Kind, condition: Word) -> usize {
        self.emit(kind, 0, &[condition]);
        self.code.len() - 1
    }

    /// Sets the target of a jump to the next instruction that will be emitted.
    fn patch_jump(&mut self, jump: usize) {
        self.code[jump].to = self.code.len() as u32;
    }

    fn start(&self, array: Array) -> Address {
        if array.space == Space::Local { self.locals + array.start } else { array.start }
    }

    fn register(&self, register: Register) -> Address {
        self.registers + register.0
    }

    fn word(&mut self, word: Word) -> Address {
        match word {
            Word::Register(register) => self.register(register),
            Word::Constant(value) => *self.literals.entry(value).or_insert_with(|| {
                self.memory.push(value);
                self.memory.len() as Address - 1
            }),
        }
    }
}
