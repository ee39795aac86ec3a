//! A value of the language while it is being compiled.

use std::rc::Rc;

use super::Lowerer;
use super::pattern::Pattern;
use super::set::Set;
use crate::base::grid::Offset;
use crate::base::value::{Type, Value};
use crate::compiler::{Encoding, Slot};
use crate::vm::ir::{Op, Word};

#[derive(Clone)]
pub(super) enum Lowered {
    /// A number, a truth, a cell's index or a seat.
    Word(Word),
    /// A set with a bit for each of so many members, such as a group of players.
    Bits(Word, usize),
    /// An offset's rows and columns, or a range's ends.
    Pair(Pair),
    Set(Set),
    Pattern(Pattern),
}

pub(super) type Pair = [Word; 2];

pub(super) fn pair_of(offset: Offset) -> Pair {
    [offset.rows.into(), offset.cols.into()]
}

pub(super) fn known_offset([rows, cols]: Pair) -> Option<Offset> {
    Some(Offset::new(rows.constant()?, cols.constant()?))
}

/// The checker has made sure that each value is of the kind that is asked for.
impl Lowered {
    pub fn word(&self) -> Word {
        let (Lowered::Word(word) | Lowered::Bits(word, _)) = self else {
            unreachable!("checked to be one word")
        };
        *word
    }

    pub fn pair(&self) -> Pair {
        let Lowered::Pair(pair) = self else { unreachable!("checked to be an offset or a range") };
        *pair
    }

    pub fn set(&self) -> &Set {
        let Lowered::Set(set) = self else { unreachable!("checked to be cells") };
        set
    }

    pub fn pattern(&self) -> &Pattern {
        let Lowered::Pattern(pattern) = self else { unreachable!("checked to be a pattern") };
        pattern
    }

    /// The words that a signal can carry, if the value is that small.
    pub fn signal_words(&self) -> Option<Pair> {
        match self {
            Lowered::Word(word) | Lowered::Bits(word, _) => Some([*word, Word::ZERO]),
            Lowered::Pair(pair) => Some(*pair),
            Lowered::Set(_) | Lowered::Pattern(_) => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        match self {
            Lowered::Set(set) => matches!(set, Set::Known(_)),
            Lowered::Pattern(pattern) => matches!(pattern, Pattern::Known(_)),
            Lowered::Word(_) | Lowered::Bits(..) | Lowered::Pair(_) => {
                self.signal_words().and_then(known_offset).is_some()
            }
        }
    }
}

impl From<Word> for Lowered {
    fn from(word: Word) -> Lowered {
        Lowered::Word(word)
    }
}

impl From<Pair> for Lowered {
    fn from(pair: Pair) -> Lowered {
        Lowered::Pair(pair)
    }
}

impl From<Set> for Lowered {
    fn from(set: Set) -> Lowered {
        Lowered::Set(set)
    }
}

impl From<Pattern> for Lowered {
    fn from(pattern: Pattern) -> Lowered {
        Lowered::Pattern(pattern)
    }
}

impl Lowerer<'_> {
    /// Stands in for a value that could not be worked out, after that has been reported.
    pub(super) fn placeholder(&mut self, ty: &Type) -> Lowered {
        match self.layout.encoding(ty) {
            Encoding::Pattern => Pattern::Known(Rc::new([])).into(),
            encoding => self.decode_constant(encoding, &vec![0; self.layout.width(encoding)]),
        }
    }

    /// The group of players that has a bit for each seat in `bits`.
    pub(super) fn group(&self, bits: Word) -> Lowered {
        Lowered::Bits(bits, self.layout.seats())
    }

    pub(super) fn literal(&mut self, value: &Value) -> Lowered {
        if let Value::Pattern(offsets) = value {
            self.ir.spend(offsets.len() / 16);
            return Pattern::Known(offsets.as_slice().into()).into();
        }
        let mut words = Vec::new();
        self.layout.encode(value, &mut words, &mut self.table.data);
        self.decode_constant(self.layout.encoding(&value.ty()), &words)
    }

    /// The constant that is stored as `words`.
    pub(super) fn decode_constant(&mut self, encoding: Encoding, words: &[i64]) -> Lowered {
        match encoding {
            Encoding::Word => Word::from(words[0]).into(),
            Encoding::Bits(members) => Lowered::Bits(words[0].into(), members),
            Encoding::Pair => [Word::from(words[0]), words[1].into()].into(),
            Encoding::Cells => self.known_set(words.to_vec()).into(),
            Encoding::Pattern => self.stored_pattern(words[0].into()).into(),
        }
    }

    /// The words that a constant is stored as.
    pub(super) fn encode_constant(&mut self, constant: &Lowered) -> Vec<i64> {
        match constant {
            Lowered::Set(Set::Known(set)) => set.words().to_vec(),
            Lowered::Pattern(pattern) => self.handle(pattern).constant().into_iter().collect(),
            Lowered::Pair(pair) => pair.iter().filter_map(|word| word.constant()).collect(),
            Lowered::Word(word) | Lowered::Bits(word, _) => word.constant().into_iter().collect(),
            Lowered::Set(_) => unreachable!("a constant set is known"),
        }
    }

    pub(super) fn load(&mut self, slot: Slot, index: Word) -> Lowered {
        let start = self.ir.op(Op::Mul, index, slot.width);
        match slot.encoding {
            Encoding::Cells => self.stored_set(slot.array, start).into(),
            Encoding::Pair => {
                let second = self.ir.op(Op::Add, start, 1);
                [self.ir.load(slot.array, start), self.ir.load(slot.array, second)].into()
            }
            Encoding::Pattern => {
                let handle = self.ir.load(slot.array, start);
                self.stored_pattern(handle).into()
            }
            Encoding::Word => self.ir.load(slot.array, start).into(),
            Encoding::Bits(members) => Lowered::Bits(self.ir.load(slot.array, start), members),
        }
    }

    pub(super) fn store(&mut self, slot: Slot, index: Word, value: &Lowered) {
        let start = self.ir.op(Op::Mul, index, slot.width);
        match value {
            Lowered::Word(word) | Lowered::Bits(word, _) => self.ir.store(slot.array, start, *word),
            Lowered::Pair([first, second]) => {
                let next = self.ir.op(Op::Add, start, 1);
                self.ir.store(slot.array, start, *first);
                self.ir.store(slot.array, next, *second);
            }
            Lowered::Set(set) => self.store_set(slot.array, start, set),
            Lowered::Pattern(pattern) => {
                let handle = self.handle(pattern);
                self.ir.store(slot.array, start, handle);
            }
        }
    }
}
