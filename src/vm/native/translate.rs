//! One program as a Cranelift function: control flow and memory.

use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self as clif, AbiParam, Function, InstBuilder, MemFlagsData, Value};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use rustc_hash::FxHashMap;

use super::operation::{Operand, operation, proved_bounds};
use super::placement::{Placement, reach};
use super::validate::ValidProgram;
use crate::vm::ir::{Array, Block, Instruction, Interval, Program, Signal, Space, Word};

/// `placement` must have been made for `program`.
pub(super) fn translate(
    program: ValidProgram,
    placement: &Placement,
    function: &mut Function,
    config: TargetFrontendConfig,
) {
    let program = program.get();
    function.signature.params.extend([AbiParam::new(I64); 4]);
    function.signature.returns.push(AbiParam::new(I32));
    let mut context = FunctionBuilderContext::new();
    let mut code = FunctionBuilder::new(function, &mut context);
    let entry = code.create_block();
    code.append_block_params_for_function_params(entry);
    code.switch_to_block(entry);
    code.seal_block(entry);
    let &[memory, table, last_in_table, fault] = code.block_params(entry) else {
        unreachable!("the signature has four parameters")
    };
    let exit = code.create_block();
    code.append_block_param(exit, I32);
    let mut translator = Translator {
        program,
        placement,
        code,
        memory,
        table,
        last_in_table,
        fault,
        registers: vec![memory; program.registers.len()],
        proved: vec![Interval::ANY; program.registers.len()],
        variables: FxHashMap::default(),
        loop_exit: entry,
        exit,
    };
    translator.promote_words();
    translator.block(&program.body);
    let success = translator.code.ins().iconst(I32, 0);
    translator.code.ins().jump(exit, &[success.into()]);
    translator.leave();
    translator.code.finalize(config);
}

struct Translator<'a> {
    program: &'a Program,
    placement: &'a Placement,
    code: FunctionBuilder<'a>,
    memory: Value,
    table: Value,
    last_in_table: Value,
    fault: Value,
    registers: Vec<Value>,
    /// For each register, bounds that follow from the instructions and the constants alone.
    /// Only these, and never the intervals that the program declares, let an index go without a mask.
    proved: Vec<Interval>,
    /// The local words and the promoted shared words, which can stay in machine registers.
    variables: FxHashMap<(Array, i64), Variable>,
    loop_exit: clif::Block,
    /// The block that returns. Its parameter is the function's result.
    exit: clif::Block,
}

impl Translator<'_> {
    fn promote_words(&mut self) {
        for &((array, index), _) in &self.placement.promoted {
            let (value, variable) = (self.load(array, index.into()), self.code.declare_var(I64));
            self.code.def_var(variable, value);
            self.variables.insert((array, index), variable);
        }
    }

    /// Writes the promoted words back to memory. It does so after a fault too, because the message names the step.
    fn leave(&mut self) {
        self.enter(self.exit);
        for &((array, index), _) in self.placement.promoted.iter().filter(|(_, is_written)| *is_written) {
            let value = self.load(array, index.into());
            let (address, offset) = self.address(array, index.into());
            self.code.ins().store(MemFlagsData::trusted(), value, address, offset);
        }
        let result = self.code.block_params(self.exit)[0];
        self.code.ins().return_(&[result]);
    }

    fn block(&mut self, block: &Block) {
        for instruction in block {
            self.instruction(instruction);
        }
    }

    fn instruction(&mut self, instruction: &Instruction) {
        match *instruction {
            Instruction::Compute { result, op, left, right } => {
                let (left, right) = (self.operand(left), self.operand(right));
                self.proved[result.0 as usize] = proved_bounds(op, left, right);
                self.registers[result.0 as usize] = operation(&mut self.code, op, left, right);
            }
            Instruction::Select { result, condition, then, otherwise } => {
                self.proved[result.0 as usize] = self.proved(then).hull(self.proved(otherwise));
                let [condition, then, otherwise] = [condition, then, otherwise].map(|word| self.value(word));
                self.registers[result.0 as usize] = self.code.ins().select(condition, then, otherwise);
            }
            Instruction::Load { result, array, index } => {
                self.proved[result.0 as usize] = match array.space {
                    Space::Constant => self.placement.copy_of(array).values,
                    Space::Shared | Space::Local | Space::Table => Interval::ANY,
                };
                self.registers[result.0 as usize] = self.load(array, index);
            }
            Instruction::Store { array, index, value } => self.store(array, index, value),
            Instruction::If { condition, ref then, ref otherwise } => self.branch(condition, then, otherwise),
            Instruction::Loop { ref body, again, .. } => self.repeat(body, again),
            Instruction::BreakIf { condition } => {
                let rest = self.jump_if(condition, self.loop_exit);
                self.enter(rest);
            }
            Instruction::FailIf { condition, signal } => self.fail_if(condition, signal),
            Instruction::Note(_) => {}
        }
    }

    fn value(&mut self, word: Word) -> Value {
        match word {
            Word::Register(register) => self.registers[register.0 as usize],
            Word::Constant(constant) => self.code.ins().iconst(I64, constant),
        }
    }

    fn proved(&self, word: Word) -> Interval {
        match word {
            Word::Register(register) => self.proved[register.0 as usize],
            Word::Constant(constant) => Interval::exactly(constant),
        }
    }

    fn operand(&mut self, word: Word) -> Operand {
        let declared = match word {
            Word::Register(register) => self.program.registers[register.0 as usize],
            Word::Constant(constant) => Interval::exactly(constant),
        };
        Operand { value: self.value(word), declared, proved: self.proved(word) }
    }

    fn variable(&mut self, array: Array, index: Word) -> Option<Variable> {
        let index = index.constant().filter(|_| !self.placement.indexed.contains(&array))?;
        if array.space != Space::Local {
            return self.variables.get(&(array, index)).copied();
        }
        Some(*self.variables.entry((array, index)).or_insert_with(|| self.code.declare_var(I64)))
    }

    fn load(&mut self, array: Array, index: Word) -> Value {
        if let Some(variable) = self.variable(array, index) {
            return self.code.use_var(variable);
        }
        let (address, offset) = self.address(array, index);
        self.code.ins().load(I64, MemFlagsData::trusted(), address, offset)
    }

    fn store(&mut self, array: Array, index: Word, value: Word) {
        let value = self.value(value);
        if let Some(variable) = self.variable(array, index) {
            return self.code.def_var(variable, value);
        }
        let (address, offset) = self.address(array, index);
        self.code.ins().store(MemFlagsData::trusted(), value, address, offset);
    }

    /// The place of an element, as an address and an offset in bytes. It is always within the array's reach.
    fn address(&mut self, array: Array, index: Word) -> (Value, i32) {
        let (base, start) = match array.space {
            Space::Shared => (self.memory, array.at(0)),
            Space::Local => (self.memory, self.placement.locals + array.at(0)),
            Space::Table => (self.table, 0),
            Space::Constant => {
                let constants = self.placement.constants.as_ptr().expose_provenance();
                (self.code.ins().iconst(I64, constants as i64), self.placement.copy_of(array).start)
            }
        };
        let mut element = self.value(index);
        if array.space == Space::Table {
            element = self.code.ins().umin(element, self.last_in_table);
        } else if !self.proved(index).is_within(Interval::up_to(reach(array) - 1)) {
            let mask = self.code.ins().iconst(I64, reach(array) as i64 - 1);
            element = self.code.ins().band(element, mask);
        }
        let three = self.code.ins().iconst(I64, 3);
        let bytes = self.code.ins().ishl(element, three);
        (
            self.code.ins().iadd(base, bytes),
            i32::try_from(8 * start).expect("the limits keep memory far below 2 GiB"),
        )
    }

    /// Ends the current block with a jump to `target` if `condition` holds. Returns the block for the other case.
    fn jump_if(&mut self, condition: Word, target: clif::Block) -> clif::Block {
        let (condition, rest) = (self.value(condition), self.code.create_block());
        self.code.ins().brif(condition, target, &[], rest, &[]);
        rest
    }

    /// Continues in `block`. Every jump to it must have been written already.
    fn enter(&mut self, block: clif::Block) {
        self.code.switch_to_block(block);
        self.code.seal_block(block);
    }

    fn branch(&mut self, condition: Word, then: &Block, otherwise: &Block) {
        let (then_start, join) = (self.code.create_block(), self.code.create_block());
        let otherwise_start = self.jump_if(condition, then_start);
        for (start, block) in [(then_start, then), (otherwise_start, otherwise)] {
            self.enter(start);
            self.block(block);
            self.code.ins().jump(join, &[]);
        }
        self.enter(join);
    }

    fn repeat(&mut self, body: &Block, again: Word) {
        let (top, exit) = (self.code.create_block(), self.code.create_block());
        let outer_exit = std::mem::replace(&mut self.loop_exit, exit);
        self.code.ins().jump(top, &[]);
        self.code.switch_to_block(top);
        self.block(body);
        let again = self.value(again);
        self.code.ins().brif(again, top, &[], exit, &[]);
        self.code.seal_block(top);
        self.enter(exit);
        self.loop_exit = outer_exit;
    }

    fn fail_if(&mut self, condition: Word, signal: Signal) {
        let failure = self.code.create_block();
        self.code.set_cold_block(failure);
        let rest = self.jump_if(condition, failure);
        self.enter(failure);
        for (offset, word) in [0, 8].into_iter().zip(signal.words) {
            let value = self.value(word);
            self.code.ins().store(MemFlagsData::trusted(), value, self.fault, offset);
        }
        let site = self.code.ins().iconst(I32, i64::from(signal.site.0) + 1);
        self.code.ins().jump(self.exit, &[site.into()]);
        self.enter(rest);
    }
}
