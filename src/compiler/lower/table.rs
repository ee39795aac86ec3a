//! Tables: their keys, and where a key's entry lies.

use super::Lowerer;
use super::lowered::{Lowered, pair_of};
use super::pattern::Pattern;
use super::set::Set;
use crate::base::diagnostic::wording::thousands;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::compiler::site::Fault;
use crate::lang::check::typed::Expr;
use crate::vm::ir::{Interval, Op, Word};

/// Each entry's start value is written out by itself.
const MAX_KEYS: usize = 4096;

impl<'a> Lowerer<'a> {
    /// The members of a table's constant domain, in order.
    pub(super) fn table_keys(&mut self, domain: &'a Expr) -> Vec<Lowered> {
        let word = |number: i64| Lowered::from(Word::from(number));
        let keys: Vec<Lowered> = match self.constant(domain) {
            Lowered::Pair([Word::Constant(low), Word::Constant(high)]) => {
                (low..=high).take(MAX_KEYS + 1).map(word).collect()
            }
            Lowered::Bits(Word::Constant(bits), members) => {
                (0..members as i64).filter(|member| bits >> member & 1 == 1).map(word).collect()
            }
            Lowered::Set(Set::Known(cells)) => cells.iter().map(|cell| word(cell as i64)).collect(),
            Lowered::Pattern(Pattern::Known(offsets)) => {
                offsets.iter().map(|&offset| pair_of(offset).into()).collect()
            }
            _ => unreachable!("checked to be a constant domain"),
        };
        self.ir.spend(keys.len());
        if keys.is_empty() {
            self.give_up(
                Diagnostic::new(Code::BadValue, "a table needs at least one key")
                    .label(&domain.span, "this is empty")
                    .with_help("give it a domain with some members"),
            );
        } else if keys.len() > MAX_KEYS {
            self.give_up(
                Diagnostic::new(
                    Code::LimitState,
                    format!("this table passes the limit of {} keys", thousands(MAX_KEYS as u64)),
                )
                .label(&domain.span, "too many")
                .with_help("use a smaller domain; for a value at each cell, declare a `layer`"),
            );
        }
        keys
    }

    /// The place of `key` among a table's keys. It fails if there is no such key.
    pub(super) fn key_position(&mut self, variable: usize, domain: &Expr, key: &'a Expr) -> Word {
        let (keys, value) = (self.keys[variable].clone(), self.expr(key));
        let position = match &value {
            Lowered::Word(word) => self.position_of_word(&keys, *word),
            _ => keys.iter().enumerate().fold(Word::from(-1), |found, (position, known)| {
                let is_it = self.pairs_equal(value.pair(), known.pair());
                self.ir.select(is_it, position, found)
            }),
        };
        let exists = self.ir.op(Op::Below, position, keys.len());
        let is_missing = self.ir.not(exists);
        let fault = Fault::NoSuchKey { table: domain.span.clone(), ty: key.ty.clone() };
        self.fail_if(is_missing, fault, &key.span, value.signal_words().unwrap_or([Word::ZERO; 2]));
        // A store must stay inside its array even where it is never reached.
        self.ir.clamp(position, Interval::up_to(keys.len() - 1))
    }

    /// Gives a position outside the keys for a word that is none of them. The keys are in ascending order.
    fn position_of_word(&mut self, keys: &[Lowered], word: Word) -> Word {
        let number = |key: &Lowered| key.word().constant().unwrap_or_default();
        let (low, high) = (number(&keys[0]), number(&keys[keys.len() - 1]));
        if high.abs_diff(low) as usize + 1 == keys.len() {
            return self.ir.op(Op::Sub, word, low);
        }
        // Only cells, players and members can leave gaps, and none of them is negative.
        let mut positions = vec![-1; high as usize + 2];
        for (position, key) in keys.iter().enumerate() {
            positions[number(key) as usize] = position as i64;
        }
        self.ir.spend(keys.len() / 16);
        let (table, entry) = (self.ir.table(&positions), self.ir.op(Op::Min, word, high + 1));
        self.ir.load(table, entry)
    }
}
