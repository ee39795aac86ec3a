//! Tables that hold a set for each cell: the cells around it, or those from it to the edge.

use std::rc::Rc;

use super::Lowerer;
use super::cell::MAX_WORDS_FOR_MOVES;
use super::set::Set;
use crate::base::grid::{Geometry, Offset};
use crate::vm::ir::{Op, Word};

/// A larger table would not stay in the processor's cache.
const MAX_WORDS: usize = 1 << 12;

/// A table has a part for each of the key's entries, with a set for each cell and for `nowhere`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Around(Rc<[Rc<[Offset]>]>),
    /// The board must not wrap, and no offset may be `stay`.
    ToEdge(Rc<[Offset]>),
}

impl Key {
    fn parts(&self) -> usize {
        match self {
            Key::Around(patterns) => patterns.len(),
            Key::ToEdge(ways) => ways.len(),
        }
    }

    fn cells(&self, geometry: Geometry, part: usize, cell: usize) -> Vec<usize> {
        match self {
            Key::Around(patterns) => {
                patterns[part].iter().map(|&offset| geometry.moved(cell, offset)).collect()
            }
            Key::ToEdge(ways) => {
                let onwards =
                    |&at: &usize| (at != geometry.nowhere()).then(|| geometry.moved(at, ways[part]));
                std::iter::successors(Some(cell), onwards).skip(1).collect()
            }
        }
    }
}

impl Lowerer<'_> {
    /// Gives `None` if the table would be too large.
    pub(super) fn look_up_set(&mut self, key: Key, part: Word, cell: Word) -> Option<Set> {
        let geometry = self.geometry();
        let places = geometry.nowhere() + 1;
        if !self.set_tables.contains_key(&key) {
            let is_cheap = self.is_one_word() && key.parts() == 1;
            let has_room = key.parts() * places * geometry.words() <= MAX_WORDS
                && self.ir.constants().len() < MAX_WORDS_FOR_MOVES;
            if !is_cheap && !has_room {
                return None;
            }
            let mut words = Vec::new();
            for entry in 0..key.parts() * places {
                let cells = key.cells(geometry, entry / places, entry % places);
                self.ir.spend(cells.len() / 64);
                words.extend(geometry.set_of(cells).words());
            }
            self.set_tables.insert(key.clone(), self.ir.table(&words));
        }
        let skipped = self.ir.op(Op::Mul, part, places);
        let entry = self.ir.op(Op::Add, skipped, cell);
        let start = self.ir.op(Op::Mul, entry, geometry.words());
        Some(self.stored_set(self.set_tables[&key], start))
    }
}
