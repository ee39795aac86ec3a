//! Keeping a pattern that has no handle, from judging an action until its effects run.

use std::rc::Rc;

use super::Lowerer;
use super::pattern::Pattern;
use crate::base::grid::Offset;
use crate::vm::ir::{Array, Interval, Op};

/// A [`Pattern`] whose words are in memory, so that another program can read them.
#[derive(Clone)]
pub(super) enum KeptPattern {
    Known(Rc<[Offset]>),
    Entries(Array),
    Handle(Array),
    Combined(Op, Rc<[KeptPattern; 2]>),
}

impl Lowerer<'_> {
    pub(super) fn keep_pattern(&mut self, pattern: &Pattern) -> KeptPattern {
        match pattern {
            Pattern::Known(offsets) => KeptPattern::Known(offsets.clone()),
            Pattern::Listed(entries) => {
                let array = self.layout.place(3 * entries.len(), Interval::ANY);
                self.store_entries(array, entries);
                KeptPattern::Entries(array)
            }
            Pattern::Stored(handle, _) => {
                let word = self.layout.place(1, Interval::ANY);
                self.ir.set(word, *handle);
                KeptPattern::Handle(word)
            }
            Pattern::Combined(op, parts) => {
                KeptPattern::Combined(*op, Rc::new(parts.each_ref().map(|part| self.keep_pattern(part))))
            }
        }
    }

    pub(super) fn kept_pattern(&mut self, kept: &KeptPattern) -> Pattern {
        match kept {
            KeptPattern::Known(offsets) => Pattern::Known(offsets.clone()),
            KeptPattern::Entries(array) => self.load_entries(*array),
            KeptPattern::Handle(word) => Pattern::Stored(self.ir.get(*word), None),
            KeptPattern::Combined(op, parts) => {
                Pattern::Combined(*op, Rc::new(parts.each_ref().map(|part| self.kept_pattern(part))))
            }
        }
    }
}
