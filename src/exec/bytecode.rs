//! Flattens programs for the interpreter.
//!
//! Every operand becomes an address in one memory, laid out as
//! `shared words | literals | local arrays | registers`.

use rustc_hash::FxHashMap;

use crate::ir::{Array, Block, Instruction, Op, Program, Register, SiteId, Space, Word};

pub(super) type Address = u32;

#[derive(Clone, Copy, Debug)]
pub(super) enum Code {
    Compute { op: Op, to: Address, left: Address, right: Address },
    Select { to: Address, condition: Address, then: Address, otherwise: Address },
    Copy { to: Address, from: Address },
    Load { to: Address, start: Address, index: Address },
    LoadConstant { to: Address, start: u32, index: Address },
    LoadTable { to: Address, index: Address },
    Store { start: Address, index: Address, from: Address },
    Jump { target: u32 },
    JumpIf { condition: Address, target: u32 },
    JumpUnless { condition: Address, target: u32 },
    FailIf { condition: Address, site: SiteId, words: [Address; 2] },
    Note { site: SiteId, words: [Address; 2] },
}

pub(super) struct Bytecode {
    pub programs: Vec<Vec<Code>>,
    /// The memory that the programs run in, with its literals in place.
    pub memory: Vec<i64>,
    #[cfg_attr(not(feature = "native"), expect(dead_code, reason = "machine code shares the local arrays"))]
    pub locals: usize,
}

pub(super) fn assemble(programs: &[Program], shared_words: usize) -> Bytecode {
    let mut assembler = Assembler { memory: vec![0; shared_words], ..Assembler::default() };
    // A first pass places the literals, which tells where the locals can start.
    for program in programs {
        assembler.program(program);
    }
    assembler.locals = assembler.memory.len() as Address;
    let assembled = programs.iter().map(|program| assembler.program(program)).collect();
    let needed = programs.iter().map(|program| program.local_words + program.registers.len());
    let mut memory = assembler.memory;
    memory.resize(memory.len() + needed.max().unwrap_or(0), 0);
    Bytecode { programs: assembled, memory, locals: assembler.locals as usize }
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
        std::mem::take(&mut self.code)
    }

    fn block(&mut self, block: &Block) {
        for instruction in block {
            self.instruction(instruction);
        }
    }

    fn instruction(&mut self, instruction: &Instruction) {
        let code = match *instruction {
            Instruction::Compute { result, op, left, right } => Code::Compute {
                op,
                to: self.register(result),
                left: self.word(left),
                right: self.word(right),
            },
            Instruction::Select { result, condition, then, otherwise } => Code::Select {
                to: self.register(result),
                condition: self.word(condition),
                then: self.word(then),
                otherwise: self.word(otherwise),
            },
            Instruction::Load { result, array, index } => self.load(self.register(result), array, index),
            Instruction::Store { array, index: Word::Constant(index), value } => {
                Code::Copy { to: self.start(array) + index as Address, from: self.word(value) }
            }
            Instruction::Store { array, index, value } => {
                Code::Store { start: self.start(array), index: self.word(index), from: self.word(value) }
            }
            Instruction::If { condition, ref then, ref otherwise } => {
                return self.branch(condition, then, otherwise);
            }
            Instruction::Loop { ref body, again, .. } => {
                return self.repeat(body, again);
            }
            Instruction::BreakIf { condition } => {
                self.breaks.push(self.code.len());
                Code::JumpIf { condition: self.word(condition), target: 0 }
            }
            Instruction::FailIf { condition, signal } => Code::FailIf {
                condition: self.word(condition),
                site: signal.site,
                words: signal.words.map(|word| self.word(word)),
            },
            Instruction::Note(signal) => {
                Code::Note { site: signal.site, words: signal.words.map(|word| self.word(word)) }
            }
        };
        self.code.push(code);
    }

    fn load(&mut self, to: Address, array: Array, index: Word) -> Code {
        match (array.space, index) {
            (Space::Constant, _) => Code::LoadConstant { to, start: array.start, index: self.word(index) },
            (Space::Table, _) => Code::LoadTable { to, index: self.word(index) },
            (_, Word::Constant(index)) => Code::Copy { to, from: self.start(array) + index as Address },
            _ => Code::Load { to, start: self.start(array), index: self.word(index) },
        }
    }

    fn branch(&mut self, condition: Word, then: &Block, otherwise: &Block) {
        let condition = self.word(condition);
        let skip_then = self.reserve_jump();
        self.block(then);
        let skip_otherwise = (!otherwise.is_empty()).then(|| self.reserve_jump());
        self.code[skip_then] = Code::JumpUnless { condition, target: self.here() };
        if let Some(skip_otherwise) = skip_otherwise {
            self.block(otherwise);
            self.code[skip_otherwise] = Code::Jump { target: self.here() };
        }
    }

    fn repeat(&mut self, body: &Block, again: Word) {
        let (top, outer_breaks) = (self.here(), std::mem::take(&mut self.breaks));
        self.block(body);
        let condition = self.word(again);
        self.code.push(Code::JumpIf { condition, target: top });
        let exit = self.here();
        for position in std::mem::replace(&mut self.breaks, outer_breaks) {
            if let Code::JumpIf { target, .. } = &mut self.code[position] {
                *target = exit;
            }
        }
    }

    fn reserve_jump(&mut self) -> usize {
        self.code.push(Code::Jump { target: 0 });
        self.code.len() - 1
    }

    fn here(&self) -> u32 {
        self.code.len() as u32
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
