//! Makes programs count their operations for each line of the rules.
//!
//! While a program is written, a marker is left wherever the line changes. A later pass puts counters in their place.

use rustc_hash::FxHashMap;

use super::Lowerer;
use crate::base::diagnostic::Span;
use crate::compiler::Profile;
use crate::vm::ir::{Array, Block, Instruction, Interval, Op, Program, Register, Signal, SiteId, Word};

/// The site of the notes that are markers. Their first word is a line's number in the profile.
const MARKER: SiteId = SiteId(u32::MAX);

/// Number 0 is for code that belongs to no line.
#[derive(Default)]
pub(super) struct Lines {
    numbers: FxHashMap<String, usize>,
    spans: Vec<Span>,
    current: usize,
}

impl Lowerer<'_> {
    /// From here on, code counts for the line on which `span` starts. Gives the line to go back to.
    #[inline]
    pub(super) fn enter_line(&mut self, span: &Span) -> usize {
        let Some(Lines { numbers, spans, current }) = &mut self.profile else { return 0 };
        let outer = *current;
        let number = *numbers.entry(span.file_and_line()).or_insert_with(|| {
            spans.push(span.clone());
            spans.len()
        });
        self.leave_line(number);
        outer
    }

    #[inline]
    pub(super) fn leave_line(&mut self, next: usize) {
        if self.profile.as_mut().is_some_and(|lines| std::mem::replace(&mut lines.current, next) != next) {
            self.ir.free_note(Signal { site: MARKER, words: [next.into(), Word::ZERO] });
        }
    }

    /// Replaces the markers in the plain programs and in `fast`, if the game is profiled.
    pub(super) fn count_operations(&mut self, fast: &mut [Program]) -> Option<Profile> {
        let spans = self.profile.take()?.spans;
        let counts = self.layout.place(spans.len() + 1, Interval::ANY);
        for Program { body, registers, .. } in self.programs.iter_mut().chain(fast) {
            add_counters(body, 0, &mut Counters { counts, registers });
        }
        Some(Profile { lines: std::iter::once(None).chain(spans.into_iter().map(Some)).collect(), counts })
    }
}

struct Counters<'p> {
    counts: Array,
    registers: &'p mut Vec<Interval>,
}

fn add_counters(block: &mut Block, mut line: usize, counters: &mut Counters) {
    let mut operations = 0;
    for mut instruction in std::mem::take(block) {
        match &mut instruction {
            Instruction::Note(Signal { site: MARKER, words: [Word::Constant(next), _] }) => {
                block.extend(counters.add(line, std::mem::take(&mut operations)));
                line = *next as usize;
                continue;
            }
            Instruction::Note(_) => operations -= 1,
            Instruction::If { then, otherwise, .. } => {
                add_counters(then, line, counters);
                add_counters(otherwise, line, counters);
            }
            Instruction::Loop { body, .. } => add_counters(body, line, counters),
            _ => {}
        }
        operations += 1;
        block.push(instruction);
    }
    block.extend(counters.add(line, operations));
}

impl Counters<'_> {
    fn add(&mut self, line: usize, operations: i64) -> Vec<Instruction> {
        if operations == 0 {
            return Vec::new();
        }
        let [before, after] = [0, 1].map(|index| Register(self.registers.len() as u32 + index));
        self.registers.extend([Interval::ANY; 2]);
        let (array, index) = (self.counts, line.into());
        vec![
            Instruction::Load { result: before, array, index },
            Instruction::Compute {
                result: after,
                op: Op::Add,
                left: Word::Register(before),
                right: operations.into(),
            },
            Instruction::Store { array, index, value: Word::Register(after) },
        ]
    }
}
