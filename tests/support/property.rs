//! The settings of every property test, and a strategy that makes generated programs shrink quickly.
//!
//! The seed is fixed, so every run tries the same cases, and no file of failures is kept.
//! For a longer search, `PROPTEST_CASES` replaces each test's own number of cases.

use std::cell::RefCell;
use std::env;
use std::fmt::Debug;

use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

const SEED: u64 = 1;
const MAX_SHRINK_STEPS: u32 = 20_000;

/// Runs `test` on `cases` values of `strategy`, and panics with the smallest value that fails.
///
/// `label` is mixed into the seed, so that calls in a loop try different values. Gives what each case
/// returned, so that the caller can check that the cases were not all trivial.
#[track_caller]
pub fn check<S: Strategy, T>(
    label: &str,
    cases: u32,
    strategy: S,
    test: impl Fn(S::Value) -> Result<T, TestCaseError>,
) -> Vec<T> {
    let seed = label.bytes().fold(SEED, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
    let config = Config {
        cases: env::var("PROPTEST_CASES").map_or(cases, |text| text.parse().expect("a number of cases")),
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_shrink_iters: MAX_SHRINK_STEPS,
        ..Config::default()
    };
    let results = RefCell::new(Vec::new());
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        let result = test(value)?;
        results.borrow_mut().push(result);
        Ok(())
    });
    match outcome {
        Ok(()) => results.into_inner(),
        Err(TestError::Fail(reason, value)) => {
            panic!("{label}: {reason}\nThe smallest failing case:\n{value:?}")
        }
        Err(TestError::Abort(reason)) => panic!("{label}: {reason}"),
    }
}

/// Generates what `strategy` does, but tries `simplest` as the first step of shrinking.
///
/// proptest's unions shrink within the chosen alternative, and then through each earlier one. In a nested
/// expression that takes exponentially many steps. This removes an irrelevant part of a program in one.
pub fn shrinking_to<S: Strategy>(simplest: S::Value, strategy: S) -> ShrinkingTo<S> {
    ShrinkingTo { simplest, strategy }
}

#[derive(Debug)]
pub struct ShrinkingTo<S: Strategy> {
    simplest: S::Value,
    strategy: S,
}

pub struct ShrinkingToTree<T: ValueTree> {
    simplest: T::Value,
    generated: T,
    state: Simplest,
}

/// What is known of the simplest value as a replacement for the generated one.
enum Simplest {
    Untried,
    OnTrial,
    Kept,
    Rejected,
}

impl<S: Strategy<Value: Clone>> Strategy for ShrinkingTo<S> {
    type Tree = ShrinkingToTree<S::Tree>;
    type Value = S::Value;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let generated = self.strategy.new_tree(runner)?;
        Ok(ShrinkingToTree { simplest: self.simplest.clone(), generated, state: Simplest::Untried })
    }
}

impl<T: ValueTree<Value: Clone + Debug>> ValueTree for ShrinkingToTree<T> {
    type Value = T::Value;

    fn current(&self) -> T::Value {
        match self.state {
            Simplest::OnTrial | Simplest::Kept => self.simplest.clone(),
            Simplest::Untried | Simplest::Rejected => self.generated.current(),
        }
    }

    fn simplify(&mut self) -> bool {
        match self.state {
            Simplest::Untried => {
                self.state = Simplest::OnTrial;
                true
            }
            Simplest::OnTrial | Simplest::Kept => {
                self.state = Simplest::Kept;
                false
            }
            Simplest::Rejected => self.generated.simplify(),
        }
    }

    fn complicate(&mut self) -> bool {
        match self.state {
            Simplest::OnTrial => {
                self.state = Simplest::Rejected;
                true
            }
            Simplest::Untried | Simplest::Kept => false,
            Simplest::Rejected => self.generated.complicate(),
        }
    }
}
