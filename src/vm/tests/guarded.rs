//! Runs a program on each back end, with guard words around all that it is given.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::vm::ir::{Program, ProgramId};
use crate::vm::{Interpreter, Lookups, Raised};

pub(super) const SHARED_WORDS: usize = 32;
pub(super) const CONSTANTS: [i64; 8] = [0, 1, 100, -100, 1000, 2, 3, -1];
const TABLE: [i64; 3] = [5, 200, -200];
const GUARD_WORDS: usize = 2048;

/// What a run returned, and the shared words after it. It is `None` if the program was refused or panicked.
pub(super) type Outcome = Option<(Result<(), Raised>, Vec<i64>)>;

/// The outcome on the interpreter as written, then tightened, and then as machine code if the build has that.
///
/// `shared` gives the first shared words. Panics if any back end touches a guard word.
pub(super) fn run_everywhere(program: &Program, shared: &[i64]) -> Vec<Outcome> {
    vec![
        interpret(program, shared, 1),
        interpret(program, shared, 0),
        #[cfg(feature = "native")]
        run_natively(program, shared),
    ]
}

fn interpret(program: &Program, shared: &[i64], plain: usize) -> Outcome {
    let assemble = || Interpreter::new(std::slice::from_ref(program), SHARED_WORDS, plain);
    let interpreter = catch_unwind(assemble).ok()?;
    between_guards(interpreter.memory(), shared, |memory, lookups| {
        // A stray store can change a literal, and so make a loop endless. Each loop has a note to count.
        let mut notes = 0;
        interpreter.run(ProgramId(0), memory, lookups, |_, _| {
            notes += 1;
            assert!(notes < 1000, "the loop is endless");
        })
    })
}

#[cfg(feature = "native")]
fn run_natively(program: &Program, shared: &[i64]) -> Outcome {
    let compile = || crate::vm::native::Code::compile(program, &CONSTANTS, SHARED_WORDS as u32);
    let code = catch_unwind(compile).ok()?.ok()?;
    let memory = vec![0; SHARED_WORDS + program.local_words];
    between_guards(memory, shared, |memory, lookups| code.run(memory, lookups.table))
}

/// A write outside changes a guard word. A read outside makes two runs with different guard words differ.
fn between_guards(
    mut memory: Vec<i64>,
    shared: &[i64],
    run: impl Fn(&mut [i64], Lookups) -> Result<(), Raised>,
) -> Outcome {
    memory[..shared.len()].copy_from_slice(shared);
    let [one, other] = [0x1111_2222_3333_4445, -0x5555_6666_7777_0008].map(|guard| {
        let [mut memory, mut constants, mut table] =
            [&memory[..], &CONSTANTS, &TABLE].map(|words| Guarded::new(words, guard));
        let lookups = Lookups { constants: constants.inside(), table: table.inside() };
        let result = catch_unwind(AssertUnwindSafe(|| run(memory.inside(), lookups)));
        assert!(
            [&memory, &constants, &table].iter().all(|words| words.is_intact()),
            "a guard word was written"
        );
        Some((result.ok()?, memory.inside()[..SHARED_WORDS].to_vec()))
    });
    assert_eq!(one, other, "a guard word was read");
    one
}

struct Guarded {
    words: Vec<i64>,
    guard: i64,
}

impl Guarded {
    fn new(inside: &[i64], guard: i64) -> Guarded {
        let guards = [guard; GUARD_WORDS];
        Guarded { words: [&guards, inside, &guards].concat(), guard }
    }

    fn inside(&mut self) -> &mut [i64] {
        let end = self.words.len() - GUARD_WORDS;
        &mut self.words[GUARD_WORDS..end]
    }

    fn is_intact(&self) -> bool {
        let (before, after) = (&self.words[..GUARD_WORDS], &self.words[self.words.len() - GUARD_WORDS..]);
        before.iter().chain(after).all(|&word| word == self.guard)
    }
}
