//! A draw that follows a path, as `compiler/branching.rs` describes.

use super::Lowerer;
use crate::base::diagnostic::Span;
use crate::compiler::Fault;
use crate::compiler::branching::{MAX_PATHS, PATH_BITS};
use crate::vm::ir::{Op, Word};

impl Lowerer<'_> {
    /// The path's next digit: a number from 0 to below `count`.
    pub(super) fn follow_path(&mut self, count: Word, span: &Span) -> Word {
        let before = self.ir.get(self.layout.generator);
        let passed = self.ir.op(Op::ShiftRight, before, PATH_BITS);
        let room = self.ir.op(Op::Div, MAX_PATHS, passed);
        let is_too_many = self.ir.op(Op::Less, room, count);
        self.fail_if(is_too_many, Fault::TooManyDraws, span, [passed, count]);

        let path = self.ir.op(Op::And, before, (1_i64 << PATH_BITS) - 1);
        let rest = self.ir.op(Op::Div, path, count);
        let passed = self.ir.op(Op::Mul, passed, count);
        let high = self.ir.op(Op::ShiftLeft, passed, PATH_BITS);
        let after = self.ir.op(Op::Or, high, rest);
        self.ir.set(self.layout.generator, after);
        self.ir.op(Op::Mod, path, count)
    }
}
