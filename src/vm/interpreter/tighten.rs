//! A peephole pass that merges bytecode instructions, since dispatching each one is the interpreter's main cost.

use std::ops::Range;

use super::code::{Address, BitTransform, Code, Kind};

/// A copy is kept if its register is still in use more than this many instructions later.
const MAX_REACH: usize = 400;

#[derive(Clone, Copy)]
pub(super) struct Literals<'a> {
    /// The value of every literal. The first is 0, and lies at the address `zero`.
    pub values: &'a [i64],
    pub zero: Address,
    pub all_ones: Address,
}

pub(super) fn tighten(code: Vec<Code>, registers: Range<Address>, literals: Literals) -> Vec<Code> {
    let mut tightener = Tightener { code, registers, literals };
    tightener.read_in_place();
    tightener.drop_removed();
    tightener.merge_neighbours();
    tightener.drop_removed();
    tightener.form_runs();
    tightener.code
}

struct Tightener<'a> {
    code: Vec<Code>,
    registers: Range<Address>,
    literals: Literals<'a>,
}

impl Tightener<'_> {
    fn register(&self, address: Address) -> Option<usize> {
        self.registers.contains(&address).then(|| (address - self.registers.start) as usize)
    }

    /// For each register: how often it is read, and the last position at which it is.
    fn uses(&self) -> Vec<(usize, usize)> {
        let mut uses = vec![(0, 0); self.registers.len()];
        for (position, code) in self.code.iter().enumerate() {
            for register in code.read().iter().filter_map(|&address| self.register(address)) {
                uses[register] = (uses[register].0 + 1, position);
            }
        }
        uses
    }

    /// Drops the copy of a word into a register, if the word stays as it is while the register is in use.
    fn read_in_place(&mut self) {
        let uses = self.uses();
        let is_loop_end = |(position, code): &(usize, &Code)| code.is_jump() && code.to as usize <= *position;
        let loops: Vec<Range<usize>> = self
            .code
            .iter()
            .enumerate()
            .filter(is_loop_end)
            .map(|(end, jump)| jump.to as usize..end)
            .collect();
        for position in 0..self.code.len() {
            let Code { kind: Kind::Copy, to, inputs: [from, ..] } = self.code[position] else { continue };
            let Some(last_use) = self.register(to).map(|register| uses[register].1.max(position)) else {
                continue;
            };
            // A use inside a later loop keeps the register in use until the end of that loop.
            let repeats = loops.iter().filter(|body| position < body.start && body.start <= last_use);
            let end = repeats.map(|body| body.end).fold(last_use, usize::max);
            if end - position > MAX_REACH
                || self.code[position..end].iter().any(|code| code.written().contains(&from))
            {
                continue;
            }
            for code in &mut self.code[position..=last_use] {
                code.read_mut()
                    .iter_mut()
                    .filter(|address| **address == to)
                    .for_each(|address| *address = from);
            }
            self.code[position].kind = Kind::Removed;
        }
    }

    /// Merges an instruction into the next, if nothing else reads its result.
    fn merge_neighbours(&mut self) {
        let uses = self.uses();
        let mut is_target = vec![false; self.code.len() + 1];
        for jump in self.code.iter().filter(|code| code.is_jump()) {
            is_target[jump.to as usize] = true;
        }
        for position in (1..self.code.len()).filter(|&position| !is_target[position]) {
            let (first, second) = (self.code[position - 1], self.code[position]);
            let is_private = first.kind != Kind::Store
                && first
                    .written()
                    .next()
                    .and_then(|result| self.register(result))
                    .is_some_and(|register| uses[register] == (1, position));
            if let Some(merged) = self.merged(first, second).filter(|_| is_private) {
                self.code[position - 1].kind = Kind::Removed;
                self.code[position] = merged;
            }
        }
    }

    fn merged(&self, first: Code, second: Code) -> Option<Code> {
        let Literals { zero, all_ones, .. } = self.literals;
        let ([a, b, c, d], [left, right, ..]) = (self.as_merge(first).unwrap_or(first).inputs, second.inputs);
        let other = if left == first.to { right } else { left };
        let (kind, inputs) = match (self.as_merge(first), second.kind) {
            (_, Kind::Copy) => (first.kind, first.inputs),
            (Some(shift), Kind::And) if (c, d) == (all_ones, zero) => (shift.kind, [a, b, other, zero]),
            (Some(shift), Kind::Or) if d == zero => (shift.kind, [a, b, c, other]),
            (_, Kind::JumpIfEqual | Kind::JumpIfNotEqual) if right == zero => {
                let (kind, is_swapped) = conditional_jump(first.kind, second.kind == Kind::JumpIfNotEqual)?;
                (kind, if is_swapped { [b, a, zero, zero] } else { [a, b, zero, zero] })
            }
            (_, Kind::Load | Kind::LoadConstant) if first.kind == Kind::Add => {
                (second.kind, [a, zero, zero, second.inputs[3].checked_add(self.small_literal(b)?)?])
            }
            (_, Kind::FailIf) if second.inputs[2] == first.to => match first.kind {
                Kind::AddOverflows if [[a, b], [b, a]].contains(&[left, right]) => {
                    (Kind::FailIfAddOverflows, [left, right, zero, zero])
                }
                Kind::SubOverflows if [a, b] == [left, right] => {
                    (Kind::FailIfSubOverflows, [left, right, zero, zero])
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(Code { kind, to: second.to, inputs })
    }

    /// Turns each run of bit operations into `Bits` instructions. A single operation is quicker as it is.
    fn form_runs(&mut self) {
        let as_bits: Vec<Option<Code>> = self.code.iter().map(|&code| self.as_bits(code)).collect();
        let mut start = 0;
        for run in as_bits.chunk_by(|one, next| one.is_some() && next.is_some()) {
            if run.len() > 1 {
                self.code[start..]
                    .iter_mut()
                    .zip(run.iter().flatten())
                    .for_each(|(code, bits)| *code = *bits);
            }
            start += run.len();
        }
    }

    fn as_bits(&self, code: Code) -> Option<Code> {
        let Literals { zero, all_ones, .. } = self.literals;
        let Code { kind, to, inputs: [a, b, c, d] } = self.as_merge(code).unwrap_or(code);
        let (plain, count) =
            (BitTransform::default(), || self.small_literal(b).map(|count| (count % 64) as u8));
        let ([source, mask, joined], transform) = match kind {
            Kind::Copy => ([a, all_ones, zero], plain),
            Kind::And => ([a, b, zero], plain),
            Kind::Or => ([a, all_ones, b], plain),
            Kind::AndNot => ([b, a, zero], BitTransform { flips: true, ..plain }),
            Kind::ShiftLeftMerge => ([a, c, d], BitTransform { left: count()?, ..plain }),
            Kind::ShiftRightMerge => ([a, c, d], BitTransform { right: count()?, ..plain }),
            _ => return None,
        };
        Some(Code { kind: Kind::Bits, to, inputs: [source, mask, joined, transform.pack()] })
    }

    fn small_literal(&self, address: Address) -> Option<u32> {
        let index = address.checked_sub(self.literals.zero)?;
        u32::try_from(*self.literals.values.get(index as usize)?).ok()
    }

    /// A shift as a `ShiftLeftMerge` or `ShiftRightMerge`, which can absorb a following `And` and `Or`.
    fn as_merge(&self, code: Code) -> Option<Code> {
        let inputs = [code.inputs[0], code.inputs[1], self.literals.all_ones, self.literals.zero];
        match code.kind {
            Kind::ShiftLeft => Some(Code { kind: Kind::ShiftLeftMerge, inputs, ..code }),
            Kind::ShiftRight => Some(Code { kind: Kind::ShiftRightMerge, inputs, ..code }),
            Kind::ShiftLeftMerge | Kind::ShiftRightMerge => Some(code),
            _ => None,
        }
    }

    fn drop_removed(&mut self) {
        let mut new_positions = vec![0];
        for code in &self.code {
            new_positions
                .push(new_positions[new_positions.len() - 1] + u32::from(code.kind != Kind::Removed));
        }
        self.code.retain(|code| code.kind != Kind::Removed);
        for jump in self.code.iter_mut().filter(|code| code.is_jump()) {
            jump.to = new_positions[jump.to as usize];
        }
    }
}

/// The jump that is taken when a comparison `holds`, or when it does not, and whether its operands swap.
fn conditional_jump(comparison: Kind, holds: bool) -> Option<(Kind, bool)> {
    Some(match (comparison, holds) {
        (Kind::Equal, true) | (Kind::NotEqual | Kind::Xor, false) => (Kind::JumpIfEqual, false),
        (Kind::Equal, false) | (Kind::NotEqual | Kind::Xor, true) => (Kind::JumpIfNotEqual, false),
        (Kind::Less, true) => (Kind::JumpIfLess, false),
        (Kind::Less, false) => (Kind::JumpIfAtMost, true),
        (Kind::AtMost, true) => (Kind::JumpIfAtMost, false),
        (Kind::AtMost, false) => (Kind::JumpIfLess, true),
        (Kind::Below, true) => (Kind::JumpIfBelow, false),
        (Kind::Below, false) => (Kind::JumpIfNotBelow, false),
        _ => return None,
    })
}
