//! A game's programs, ready to run on the back end that was chosen.

#[cfg(feature = "native")]
use super::native::LazyCode;
use super::{Interpreter, Lookups, Raised};
use crate::vm::ir::{Array, Instruction, Module, Program, ProgramId, Space, walk};

/// How a game's rules are run. Every back end plays the same matches, and gives the same errors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Interprets at first, and compiles whatever turns out to be busy.
    #[default]
    Auto,
    /// Compiles each rule to machine code when it is first needed. Where that is not possible, it interprets.
    Native,
    /// Interprets optimised code.
    Interpreter,
    /// Interprets the rules as they were written. It is the slowest to run, and the quickest to load.
    Reference,
}

pub(crate) struct Executable {
    /// Holds the plain programs, followed by the fast ones.
    interpreter: Interpreter,
    /// The index of the first fast program in the interpreter, or 0 if there are none.
    first_fast: usize,
    /// Extra words at the end of memory. Machine code masks an index to a power of two, so it may reach past
    /// the last array.
    slack: usize,
    module: Module,
    #[cfg(feature = "native")]
    native: Vec<LazyCode>,
}

impl Executable {
    #[cfg_attr(not(feature = "native"), allow(unused_variables, reason = "there is only the interpreter"))]
    pub fn new(mut module: Module, backend: Backend) -> Executable {
        let first_fast = if module.fast.is_empty() { 0 } else { module.plain.len() };
        let mut programs = std::mem::take(&mut module.plain);
        programs.extend_from_slice(&module.fast);
        Executable {
            interpreter: Interpreter::new(&programs, module.shared_words, programs.len() - module.fast.len()),
            first_fast,
            slack: module.fast.iter().map(longest_array).max().unwrap_or(0),
            #[cfg(feature = "native")]
            native: module.fast.iter().filter_map(|program| LazyCode::new(program, backend)).collect(),
            module,
        }
    }

    /// A memory to run in. It begins with the shared words, all zero.
    pub fn memory(&self) -> Vec<i64> {
        let mut memory = self.interpreter.memory();
        memory.resize(memory.len() + self.slack, 0);
        memory
    }

    /// Runs the fastest form of a program. `table` is the data of the dispatch table.
    #[inline]
    pub fn run(&self, program: ProgramId, memory: &mut [i64], table: &[i64]) -> Result<(), Raised> {
        #[cfg(feature = "native")]
        if let Some(code) = self.machine_code(program) {
            return code.run(memory, table);
        }
        self.interpret(program, memory, table)
    }

    #[inline(never)]
    fn interpret(&self, program: ProgramId, memory: &mut [i64], table: &[i64]) -> Result<(), Raised> {
        let lookups = Lookups { constants: &self.module.constants, table };
        self.interpreter.run(ProgramId(self.first_fast + program.0), memory, lookups, |_, _| {})
    }

    /// Runs the plain program. `observe` is called with each note, and the memory at that moment.
    pub fn run_observed(
        &self,
        program: ProgramId,
        memory: &mut [i64],
        table: &[i64],
        observe: impl FnMut(Raised, &[i64]),
    ) -> Result<(), Raised> {
        self.interpreter.run(program, memory, Lookups { constants: &self.module.constants, table }, observe)
    }

    /// The words from the start of an array on, as an observer of a running program finds them.
    pub fn words_of<'a>(&'a self, array: Array, memory: &'a [i64], table: &'a [i64]) -> &'a [i64] {
        let space = match array.space {
            Space::Shared => memory,
            Space::Local => &memory[self.interpreter.locals() as usize..],
            Space::Constant => &self.module.constants,
            Space::Table => table,
        };
        &space[array.start as usize..]
    }

    /// Stops waiting to see which programs are busy: each is compiled at its next run.
    pub fn compile_eagerly(&self) {
        #[cfg(feature = "native")]
        self.native.iter().for_each(LazyCode::compile_eagerly);
    }

    pub fn has_machine_code(&self) -> bool {
        #[cfg(feature = "native")]
        if self.native.iter().any(LazyCode::is_compiled) {
            return true;
        }
        false
    }

    #[cfg(feature = "native")]
    #[inline]
    fn machine_code(&self, program: ProgramId) -> Option<&super::native::Code> {
        self.native.get(program.0)?.get(&self.module, program, self.interpreter.locals())
    }
}

fn longest_array(program: &Program) -> usize {
    let mut longest = 0;
    walk(&program.body, &mut |instruction| {
        if let Instruction::Load { array, .. } | Instruction::Store { array, .. } = instruction
            && matches!(array.space, Space::Shared | Space::Local)
        {
            longest = longest.max(array.len as usize);
        }
    });
    longest
}
