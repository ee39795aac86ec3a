//! Patterns: sets of offsets, in the order in which they were written.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Lowerer;
use super::cell::TableKey;
use super::control::Body;
use super::lowered::{Pair, known_offset, pair_of};
use super::set::Set;
use super::set_table::Key;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::grid::Offset;
use crate::compiler::patterns;
use crate::vm::ir::{Array, Interval, Op, Space, Word};

const TABLE_DATA: Array = Array { space: Space::Table, start: 0, len: u32::MAX, values: Interval::ANY };

const MAX_PARTS: usize = 8;
const MAX_INDEXED_OFFSETS: usize = 32;

/// An offset's rows and columns, and whether it belongs to the pattern.
pub(super) type Entry = [Word; 3];

#[derive(Clone)]
pub(super) enum Pattern {
    Known(Rc<[Offset]>),
    /// A list such as `[facing, -facing]`, whose items may turn out to be equal, or absent.
    Listed(Rc<[Entry]>),
    /// A handle into the table's data, and what it can lead to, if that is known.
    Stored(Word, Option<OneOf>),
    /// Two patterns joined by `Or`, `And` or `AndNot`, whose entries cannot be listed.
    Combined(Op, Rc<[Pattern; 2]>),
}

/// One of a few constant patterns, as a field of some member is.
#[derive(Clone)]
pub(super) struct OneOf {
    pub patterns: Rc<[Rc<[Offset]>]>,
    pub position: Word,
}

impl Pattern {
    pub fn of(ways: Vec<Pair>) -> Pattern {
        Pattern::from_entries(ways.into_iter().map(|[rows, cols]| [rows, cols, Word::ONE]).collect())
    }

    pub fn from_entries(mut entries: Vec<Entry>) -> Pattern {
        entries.retain(|&[.., belongs]| belongs != Word::ZERO);
        let known = |&[rows, cols, belongs]: &Entry| belongs.constant().and(known_offset([rows, cols]));
        let Some(mut offsets) = entries.iter().map(known).collect::<Option<Vec<_>>>() else {
            return Pattern::Listed(entries.into());
        };
        let mut seen = FxHashSet::default();
        offsets.retain(|&offset| seen.insert(offset));
        Pattern::Known(offsets.into())
    }

    /// A superset of the pattern that ignores its `&` and `-`, if its entries can be listed.
    pub fn unfiltered(&self) -> Option<Pattern> {
        match self {
            Pattern::Listed(entries) => {
                Some(Pattern::of(entries.iter().map(|&[rows, cols, _]| [rows, cols]).collect()))
            }
            Pattern::Combined(..) => None,
            whole => Some(whole.clone()),
        }
    }

    fn parts(&self) -> usize {
        match self {
            Pattern::Combined(_, parts) => parts.iter().map(Pattern::parts).sum(),
            _ => 1,
        }
    }

    pub fn entries(&self) -> Option<Vec<Entry>> {
        match self {
            Pattern::Known(offsets) => {
                Some(offsets.iter().map(|way| [way.rows.into(), way.cols.into(), Word::ONE]).collect())
            }
            Pattern::Listed(entries) => Some(entries.to_vec()),
            Pattern::Stored(..) | Pattern::Combined(..) => None,
        }
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn stored_pattern(&mut self, handle: Word) -> Pattern {
        handle.constant().map_or(Pattern::Stored(handle, None), |handle| {
            Pattern::Known(patterns::read(&self.table.data, handle).into())
        })
    }

    pub(super) fn handle(&mut self, pattern: &Pattern) -> Word {
        let offsets = match pattern {
            Pattern::Stored(handle, _) => return *handle,
            Pattern::Known(offsets) => offsets.clone(),
            Pattern::Listed(_) | Pattern::Combined(..) => {
                self.refuse_pattern("be stored, or picked by an `if`")
            }
        };
        self.ir.spend(offsets.len() / 64);
        let geometry = self.geometry();
        let handle = self
            .handles
            .entry(offsets)
            .or_insert_with_key(|offsets| patterns::write(&mut self.table.data, offsets, geometry));
        (*handle).into()
    }

    /// Fills `array` with the entries, and any room after them with absent ones.
    pub(super) fn store_entries(&mut self, array: Array, entries: &[Entry]) {
        for index in 0..array.len as usize {
            self.ir.store(array, index, entries.as_flattened().get(index).copied().unwrap_or(Word::ZERO));
        }
    }

    pub(super) fn load_entries(&mut self, array: Array) -> Pattern {
        let truths = Array { values: Interval::TRUTH, ..array };
        let entries = (0..array.len as usize).step_by(3).map(|start| {
            [self.ir.load(array, start), self.ir.load(array, start + 1), self.ir.load(truths, start + 2)]
        });
        Pattern::from_entries(entries.collect())
    }

    fn refuse_pattern(&mut self, purpose: &str) -> Rc<[Offset]> {
        self.report.add(
            Diagnostic::new(
                Code::BadValue,
                format!("this pattern is worked out during play, so it cannot {purpose}"),
            )
            .label(self.here, "depends on the state, or on a row's argument")
            .with_help("work with the cells that it reaches instead, as in `pos + pattern`"),
        );
        Rc::new([])
    }

    /// `op` is `Or`, `And` or `AndNot`.
    pub(super) fn combine_patterns(&mut self, op: Op, left: &Pattern, right: &Pattern) -> Pattern {
        match (left, right, left.entries(), right.entries()) {
            (_, _, Some(left), Some(right)) if op == Op::Or => {
                self.ir.spend(left.len() + right.len());
                Pattern::from_entries([left, right].concat())
            }
            (Pattern::Known(left), Pattern::Known(right), ..) => {
                self.ir.spend(left.len() + right.len());
                let right: FxHashSet<&Offset> = right.iter().collect();
                Pattern::Known(
                    left.iter().filter(|offset| right.contains(offset) == (op == Op::And)).copied().collect(),
                )
            }
            (_, _, Some(mut entries), _) if op != Op::Or => {
                for [rows, cols, belongs] in &mut entries {
                    if self.is_within_limits() {
                        let is_shared = self.pattern_holds(right, [*rows, *cols]);
                        *belongs = self.ir.op(op, *belongs, is_shared);
                    }
                }
                Pattern::from_entries(entries)
            }
            // Each use repeats the work of every part, so the parts are kept few.
            _ if left.parts() + right.parts() <= MAX_PARTS => {
                Pattern::Combined(op, Rc::new([left.clone(), right.clone()]))
            }
            _ => Pattern::Known(self.refuse_pattern("be combined with so many others")),
        }
    }

    pub(super) fn shift_pattern(&mut self, pattern: &Pattern, by: Pair) -> Pattern {
        let Some(mut entries) = pattern.entries() else {
            return Pattern::Known(self.refuse_pattern("be moved"));
        };
        self.ir.spend(entries.len());
        for [rows, cols, _] in &mut entries {
            [*rows, *cols] = self.arithmetic(Op::Add, &[*rows, *cols].into(), &by.into()).pair();
        }
        Pattern::from_entries(entries)
    }

    pub(super) fn for_offsets(&mut self, pattern: &Pattern, stop: Option<Array>, body: Body<'_, 'a, Pair>) {
        match pattern {
            Pattern::Known(offsets) if self.can_unroll(offsets.len()) => {
                self.unrolled(offsets.iter().map(|&offset| pair_of(offset)).collect(), stop, body);
            }
            Pattern::Listed(ways) => self.unrolled((0..ways.len()).collect(), stop, &mut |this, position| {
                if this.is_within_limits() {
                    let [rows, cols, belongs] = ways[position];
                    let is_repeat = this.is_among([rows, cols], &ways[..position]);
                    let is_new = this.ir.op(Op::AndNot, belongs, is_repeat);
                    this.when(is_new, |this| body(this, [rows, cols]));
                }
            }),
            Pattern::Combined(op, parts) => self.for_combined(*op, parts, stop, body),
            Pattern::Stored(_, Some(one_of))
                if one_of.patterns.iter().all(|pattern| pattern.len() <= MAX_INDEXED_OFFSETS) =>
            {
                self.for_indexed(one_of, stop, body)
            }
            _ => {
                let handle = self.handle(pattern);
                let length = self.count_offsets(pattern);
                let last = self.ir.op(Op::Sub, length, 1);
                self.loop_range([Word::ZERO, last], stop, &mut |this, position| {
                    let skipped = this.ir.op(Op::Mul, position, 2);
                    let entry = this.ir.op(Op::Add, handle, skipped);
                    let way = [1, 2].map(|part| {
                        let address = this.ir.op(Op::Add, entry, part);
                        this.ir.load(TABLE_DATA, address)
                    });
                    body(this, way);
                });
            }
        }
    }

    /// Each offset is known to be one of a few, so that what follows from it can be looked up.
    fn for_indexed(
        &mut self,
        OneOf { patterns, position }: &OneOf,
        stop: Option<Array>,
        body: Body<'_, 'a, Pair>,
    ) {
        let mut all: Vec<Offset> = patterns.concat();
        all.sort();
        all.dedup();
        let longest = patterns.iter().map(|pattern| pattern.len()).max().unwrap_or(0);
        let index_of =
            |way: Option<&Offset>| way.and_then(|way| all.binary_search(way).ok()).unwrap_or(0) as i64;
        let indices: Vec<i64> =
            patterns.iter().flat_map(|pattern| (0..longest).map(|at| index_of(pattern.get(at)))).collect();
        let lasts: Vec<i64> = patterns.iter().map(|pattern| pattern.len() as i64 - 1).collect();
        let (indices, lasts, all) =
            (self.ir.table(&indices), self.ir.table(&lasts), Rc::<[Offset]>::from(all));
        let (start, last) = (self.ir.op(Op::Mul, *position, longest), self.ir.load(lasts, *position));
        self.loop_range([Word::ZERO, last], stop, &mut |this, at| {
            let entry = this.ir.op(Op::Add, start, at);
            let index = this.ir.load(indices, entry);
            let way = this.nth_offset(&all, index).pair();
            this.indexed_offsets.insert(way, (all.clone(), index));
            body(this, way);
        });
    }

    fn for_combined(
        &mut self,
        op: Op,
        [left, right]: &[Pattern; 2],
        stop: Option<Array>,
        body: Body<'_, 'a, Pair>,
    ) {
        // A union is all of the left, and then what only the right has.
        let (source, filter) = if op == Op::Or { (right, left) } else { (left, right) };
        if op == Op::Or {
            self.for_offsets(left, stop, body);
        }
        let goes_on = self.goes_on(Word::ONE, stop);
        self.when(goes_on, |this| {
            this.for_offsets(source, stop, &mut |this, way| {
                let is_shared = this.pattern_holds(filter, way);
                let belongs = if op == Op::And { is_shared } else { this.ir.not(is_shared) };
                this.when(belongs, |this| body(this, way));
            });
        });
    }

    fn is_among(&mut self, way: Pair, others: &[Entry]) -> Word {
        self.ir.spend(others.len());
        others.iter().fold(Word::ZERO, |found, &[rows, cols, belongs]| {
            let is_same = self.pairs_equal(way, [rows, cols]);
            let is_match = self.ir.op(Op::And, is_same, belongs);
            self.ir.op(Op::Or, found, is_match)
        })
    }

    pub(super) fn count_offsets(&mut self, pattern: &Pattern) -> Word {
        match pattern {
            Pattern::Known(offsets) => offsets.len().into(),
            Pattern::Stored(handle, _) => {
                self.ir.load(Array { values: Interval::up_to(super::MAX_STATE_WORDS), ..TABLE_DATA }, *handle)
            }
            Pattern::Listed(_) | Pattern::Combined(..) => {
                let most = pattern.entries().map_or(super::MAX_STATE_WORDS, |entries| entries.len());
                let count = self.ir.variable(0, Interval::up_to(most));
                self.for_offsets(pattern, None, &mut |this, _| _ = this.ir.update(count, Op::Add, 1));
                self.ir.get(count)
            }
        }
    }

    pub(super) fn pattern_holds(&mut self, pattern: &Pattern, way: Pair) -> Word {
        if let (Pattern::Known(offsets), Some(offset)) = (pattern, known_offset(way)) {
            self.ir.spend(offsets.len() / 64);
            return i64::from(offsets.contains(&offset)).into();
        }
        if let Pattern::Combined(op, parts) = pattern {
            let [left, right] = parts.each_ref().map(|part| self.pattern_holds(part, way));
            return self.ir.op(*op, left, right);
        }
        let found = self.ir.variable(0, Interval::TRUTH);
        self.for_offsets(pattern, None, &mut |this, member| {
            let is_same = this.pairs_equal(way, member);
            this.ir.update(found, Op::Or, is_same);
        });
        self.ir.get(found)
    }

    pub(super) fn patterns_equal(&mut self, left: &Pattern, right: &Pattern) -> Word {
        let (left_count, right_count) = (self.count_offsets(left), self.count_offsets(right));
        let same_size = self.ir.op(Op::Equal, left_count, right_count);
        let is_equal = self.ir.variable(same_size, Interval::TRUTH);
        self.for_offsets(left, None, &mut |this, way| {
            let is_shared = this.pattern_holds(right, way);
            this.ir.update(is_equal, Op::And, is_shared);
        });
        self.ir.get(is_equal)
    }

    /// `set + pattern`.
    pub(super) fn spread(&mut self, set: &Set, pattern: &Pattern) -> Set {
        match (set, pattern) {
            (Set::Single(centre), _) => Set::Spread(*centre, pattern.clone()),
            (_, Pattern::Known(offsets)) if offsets.len() <= 16 => {
                offsets.iter().fold(self.no_cells(), |union, &offset| {
                    let shifted = self.shift(set, pair_of(offset));
                    self.combine(Op::Or, &union, &shifted)
                })
            }
            _ => self.gather(|this, reached| {
                this.for_cells(set, None, &mut |this, centre| this.insert_around(centre, pattern, reached));
            }),
        }
    }

    pub(super) fn pattern_around(&mut self, centre: Word, pattern: &Pattern) -> Set {
        let looked_up = match pattern {
            Pattern::Known(offsets) => {
                self.look_up_set(Key::Around(Rc::new([offsets.clone()])), Word::ZERO, centre)
            }
            Pattern::Stored(_, Some(one_of)) => {
                self.look_up_set(Key::Around(one_of.patterns.clone()), one_of.position, centre)
            }
            _ => None,
        };
        looked_up.unwrap_or_else(|| self.gather(|this, reached| this.insert_around(centre, pattern, reached)))
    }

    fn insert_around(&mut self, centre: Word, pattern: &Pattern, reached: Array) {
        self.for_offsets(pattern, None, &mut |this, way| {
            let cell = this.moved(centre, way);
            this.insert(reached, cell);
        });
    }

    /// `target in centre + pattern`.
    pub(super) fn pattern_reaches(&mut self, centre: Word, pattern: &Pattern, target: Word) -> Word {
        let is_reached = match pattern {
            Pattern::Listed(ways) => ways.iter().fold(Word::ZERO, |found, &[rows, cols, belongs]| {
                let reached = self.moved(centre, [rows, cols]);
                let is_same = self.ir.op(Op::Equal, reached, target);
                let is_match = self.ir.op(Op::And, is_same, belongs);
                self.ir.op(Op::Or, found, is_match)
            }),
            Pattern::Combined(..) => {
                let reached = self.pattern_around(centre, pattern);
                self.contains(&reached, target)
            }
            _ => self.bitmap_has(pattern, centre, target),
        };
        let (has_centre, has_target) = (self.is_somewhere(centre), self.is_somewhere(target));
        let both_exist = self.ir.op(Op::And, has_centre, has_target);
        self.ir.op(Op::And, is_reached, both_exist)
    }

    fn bitmap_has(&mut self, pattern: &Pattern, centre: Word, target: Word) -> Word {
        let geometry = self.geometry();
        let (from, to) =
            (self.look_up(TableKey::PatternKey, centre), self.look_up(TableKey::PatternKey, target));
        let difference = self.ir.op(Op::Sub, to, from);
        let bit = self.ir.op(Op::Add, difference, patterns::centre(geometry));
        let handle = self.handle(pattern);
        let bitmap = self.ir.op(Op::Sub, handle, patterns::bitmap_words(geometry));
        let word_index = self.ir.op(Op::ShiftRight, bit, 6);
        let address = self.ir.op(Op::Add, bitmap, word_index);
        let word = self.ir.load(TABLE_DATA, address);
        self.ir.bit(word, bit)
    }
}
