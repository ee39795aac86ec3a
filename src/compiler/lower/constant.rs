//! Working out constants while compiling.
//!
//! There is no second evaluator: an expression is lowered like any other, and what does not
//! fold by itself is run in the interpreter.

use super::Lowerer;
use super::lowered::Lowered;
use super::pattern::Pattern;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::{Type, Value};
use crate::compiler::Slot;
use crate::lang::check::typed::Expr;
use crate::vm::ir::{self, Array, Instruction, Interval, Program, ProgramId, Space, Word, work};
use crate::vm::{Interpreter, Lookups};

impl<'a> Lowerer<'a> {
    /// The value of an expression that the checker has found to be constant.
    pub(super) fn constant(&mut self, expr: &'a Expr) -> Lowered {
        let value = self.try_constant(expr).unwrap_or_else(|error| {
            self.give_up(error);
            None
        });
        value.unwrap_or_else(|| self.placeholder(&expr.ty))
    }

    pub(super) fn constant_int(&mut self, expr: &'a Expr) -> i64 {
        self.constant(expr).word().constant().unwrap_or_default()
    }

    pub(super) fn value_of(&mut self, constant: &Lowered, ty: &Type) -> Value {
        let words = self.encode_constant(constant);
        self.layout.decode(ty, &words, &self.table.data)
    }

    /// Gives `None` if the value depends on the state.
    pub(super) fn try_constant(&mut self, expr: &'a Expr) -> Result<Option<Lowered>, Diagnostic> {
        self.evaluate(&expr.ty, |this| this.expr(expr))
    }

    /// Writes a program that works out one value, and runs it unless it reads the state.
    pub(super) fn evaluate(
        &mut self,
        ty: &Type,
        write: impl FnOnce(&mut Self) -> Lowered,
    ) -> Result<Option<Lowered>, Diagnostic> {
        // A profile is of play, so its markers are left out.
        let (encoding, profile) = (self.layout.encoding(ty), self.profile.take());
        let (program, (value, width)) = self.separately(|this| {
            let value = write(this);
            let width = match &value {
                Lowered::Pattern(Pattern::Listed(ways)) => 3 * ways.len(),
                _ => this.layout.width(encoding),
            };
            let array = Array { space: Space::Shared, start: 0, len: width as u32, values: Interval::ANY };
            match &value {
                _ if value.is_constant() => {}
                Lowered::Pattern(Pattern::Listed(ways)) => this.store_entries(array, ways),
                _ => this.store(Slot { encoding, array, width }, Word::ZERO, &value),
            }
            (value, width)
        });
        self.profile = profile;
        if self.has_given_up || reads_state(&program) {
            return Ok(None);
        }
        let words = if program.body.is_empty() { Vec::new() } else { self.run_now(program, width)? };
        Ok(Some(match value {
            _ if value.is_constant() => value,
            Lowered::Pattern(Pattern::Listed(_)) => {
                let entries = words.as_chunks().0.iter().map(|entry| entry.map(Word::from));
                Pattern::from_entries(entries.collect()).into()
            }
            _ => self.decode_constant(encoding, &words),
        }))
    }

    /// Runs a program that reads no state, and gives the first `width` shared words.
    fn run_now(&mut self, mut program: Program, width: usize) -> Result<Vec<i64>, Diagnostic> {
        if let Some(site) = work::certain_excess(&program.body) {
            return Err(self.sites[site.0 as usize].error([0; 2], &self.layout));
        }
        // All of a game's constants share one allowance of work.
        let counter = Array { space: Space::Shared, start: width as u32, len: 1, values: Interval::ANY };
        work::meter(&mut program, counter);
        let interpreter = Interpreter::new(&[program], width + 1, 1);
        let mut memory = interpreter.memory();
        memory[width] = self.constant_work;
        let lookups = Lookups { constants: self.ir.constants(), table: &self.table.data };
        let outcome = interpreter.run(ProgramId(0), &mut memory, lookups, |note, _| {
            self.constant_decisions.record(&note, &self.sites)
        });
        self.constant_work = memory[width];
        outcome.map_err(|raised| self.sites[raised.site.0 as usize].error(raised.words, &self.layout))?;
        memory.truncate(width);
        Ok(memory)
    }
}

fn reads_state(program: &Program) -> bool {
    let mut reads = false;
    ir::walk(&program.body, &mut |instruction| {
        reads |= matches!(instruction, Instruction::Load { array, .. } if array.space == Space::Shared);
    });
    reads
}
