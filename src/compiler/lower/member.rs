//! Members of kinds: their fields and homes, the layers that hold them, and the rows that are members of `action`.

use std::rc::Rc;

use super::Lowerer;
use super::lowered::Lowered;
use super::pattern::{OneOf, Pattern};
use super::set::Set;
use crate::base::grid::CellSet;
use crate::base::value::Type;
use crate::compiler::site::Fault;
use crate::lang::check::typed::Expr;
use crate::vm::ir::{Op, Word};

impl<'a> Lowerer<'a> {
    /// `params` has the field of each member.
    pub(super) fn field(&mut self, member: &'a Expr, params: &[usize], ty: &Type) -> Lowered {
        let position = self.existing_member(member, params.len());
        if let Some(position) = position.constant() {
            return self.params[params[position as usize]].clone();
        }
        let values: Vec<Lowered> = params.iter().map(|&param| self.params[param].clone()).collect();
        match self.nth_constant(&values, ty, position) {
            Lowered::Pattern(Pattern::Stored(handle, _)) => {
                let known = |value: &Lowered| {
                    if let Pattern::Known(offsets) = value.pattern() { Some(offsets.clone()) } else { None }
                };
                let patterns: Option<Rc<[_]>> = values.iter().map(known).collect();
                Pattern::Stored(handle, patterns.map(|patterns| OneOf { patterns, position })).into()
            }
            other => other,
        }
    }

    pub(super) fn member_home(&mut self, member: &'a Expr, kind: usize) -> Set {
        let homes = self.member_homes[kind].clone();
        let position = self.existing_member(member, homes.len());
        self.nth_home(&homes, position)
    }

    pub(super) fn nth_home(&mut self, homes: &[Rc<CellSet>], position: Word) -> Set {
        if let Some(position) = position.constant() {
            return Set::Known(homes[position as usize].clone());
        }
        let words: Vec<i64> = homes.iter().flat_map(|home| home.words()).copied().collect();
        let (table, start) =
            (self.ir.table(&words), self.ir.op(Op::Mul, position, self.layout.geometry.words()));
        self.stored_set(table, start)
    }

    /// Works out a member, and fails if it is `nothing`.
    fn existing_member(&mut self, member: &'a Expr, members: usize) -> Word {
        let position = self.word(member);
        let is_nothing = self.ir.op(Op::Equal, position, members);
        self.fail_if(is_nothing, Fault::NoMember, &member.span, [Word::ZERO; 2]);
        self.ir.op(Op::Min, position, members - 1)
    }

    /// Fills a layer with the members of a kind as the picture shows them.
    pub(super) fn fill_as_pictured(&mut self, layer: usize, kind: usize) {
        let (cells, homes) = (self.geometry().cells(), &self.member_homes[kind]);
        let mut words = vec![homes.len() as i64; cells];
        for (member, home) in homes.iter().enumerate() {
            home.iter().for_each(|cell| words[cell] = member as i64);
        }
        let (picture, array) = (self.ir.table(&words), self.layout.variables[layer].array);
        self.loop_range([Word::ZERO, (cells - 1).into()], None, &mut |this, cell| {
            let member = this.ir.load(picture, cell);
            this.ir.store(array, cell, member);
        });
    }

    /// `where(layer, sought)`. Only the cells of `among` are looked at, if that is given.
    pub(super) fn cells_holding(&mut self, layer: usize, sought: &Lowered, among: Option<&Set>) -> Set {
        let cells = self.geometry().cells();
        self.gather(|this, found| {
            let mut look_at = |this: &mut Self, cell: Word| {
                let held = this.read(layer, cell);
                let is_sought = match sought {
                    Lowered::Word(one) => this.ir.op(Op::Equal, held.word(), *one),
                    several => this.is_member(&held, several),
                };
                let (word, bit) = (this.word_index(cell), this.ir.op(Op::ShiftLeft, is_sought, cell));
                this.ir.update_at(found, word, Op::Or, bit);
            };
            match among {
                Some(among) => this.for_cells(among, None, &mut look_at),
                None => this.loop_range([Word::ZERO, (cells - 1).into()], None, &mut look_at),
            }
        })
    }

    /// The member of `action` for each of some rows, or `None` if the rules use no action as a value.
    pub(super) fn members_for_rows(&self, rows: impl IntoIterator<Item = usize>) -> Option<Vec<i64>> {
        let kind = self.rules.action_kind.as_ref()?;
        rows.into_iter().map(|row| Some(kind.position(self.rules.rows[row].name.text())? as i64)).collect()
    }

    /// The row that a seat has chosen in this step, or `nothing`.
    pub(super) fn chosen_action(&mut self, seat: Word) -> Option<Word> {
        let kind = self.rules.action_kind.as_ref()?;
        // A row's mark is its index plus one, and the mark 0 stands for no choice.
        let mut by_mark = vec![kind.members().len() as i64];
        by_mark.extend(self.members_for_rows(0..self.rules.rows.len())?);
        let (table, mark) = (self.ir.table(&by_mark), self.ir.load(self.layout.chosen_row, seat));
        Some(self.ir.load(table, mark))
    }
}
