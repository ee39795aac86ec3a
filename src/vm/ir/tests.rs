//! Constant folding and the removal of masks both rest on intervals, so these must agree with `Op::eval`.

use proptest::prelude::{Just, Strategy, prop_assert, prop_assert_eq, prop_oneof};
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::{Builder, Interval, Op, Word};
use crate::vm::tests::{EVERY_OP, seeded};

/// A word near a value at which some operation changes its behaviour.
fn boundary_word() -> impl Strategy<Value = i64> + Clone {
    const BOUNDARIES: &[i64] = &[0, 0, 0, 64, 255, 1 << 32, 1 << 62, i64::MAX, i64::MIN];
    (select(BOUNDARIES), -3..=3_i64).prop_map(|(boundary, offset)| boundary.wrapping_add(offset))
}

/// An interval, and a word in it.
fn operand() -> impl Strategy<Value = (Interval, i64)> {
    let wide = (boundary_word(), boundary_word(), boundary_word(), 0..4_u8, proptest::num::u64::ANY);
    let wide = wide.prop_map(|(one, other, third, choice, random)| {
        let (low, high) = (one.min(other), one.max(other));
        let anywhere = low.wrapping_add_unsigned(random % high.abs_diff(low).saturating_add(1));
        (Interval::new(low, high), [low, high, third.clamp(low, high), anywhere][usize::from(choice)])
    });
    prop_oneof![1 => boundary_word().prop_map(|word| (Interval::exactly(word), word)), 3 => wide]
}

#[test]
fn intervals_and_shortcuts_agree_with_eval() {
    for &op in EVERY_OP {
        let cases = (Just(op), operand(), operand());
        let verdict = TestRunner::new(seeded(10_000)).run(&cases, |(op, (lefts, left), (rights, right))| {
            let result = op.eval(left, right);
            prop_assert!(Interval::exactly(result).is_within(Interval::of(op, lefts, rights)));

            let mut ir = Builder::default();
            let [left_word, right_word] = [lefts, rights].map(|values| {
                let variable = ir.local(1, values);
                ir.get(variable)
            });
            match ir.op(op, left_word, right_word) {
                Word::Constant(folded) => prop_assert_eq!(folded, result),
                word if word == left_word => prop_assert_eq!(left, result),
                word if word == right_word => prop_assert_eq!(right, result),
                Word::Register(_) => {}
            }
            Ok(())
        });
        verdict.unwrap();
    }
}

/// Stored seeds rely on the generator. The words are SplitMix64's well-known first ones for seed 0.
#[test]
fn the_generator_is_splitmix64() {
    let drawn = [1, 2, 3].map(|draws| Op::Mix.eval(Op::MIX_STEP.wrapping_mul(draws), 0) as u64);
    assert_eq!(drawn, [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f]);
}
