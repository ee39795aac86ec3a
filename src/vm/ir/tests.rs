//! Every fold rests on intervals, so they are held to `Op::eval` on awkward words.

use fastrand::Rng;

use super::{Builder, Interval, Op, Word, with_every_op};

macro_rules! list {
    ($($op:ident)*) => {
        [$(Op::$op),*]
    };
}

fn awkward(random: &mut Rng) -> i64 {
    let landmark = [0, 0, 0, 64, 255, 1 << 32, 1 << 62, i64::MAX, i64::MIN][random.usize(..9)];
    landmark.wrapping_add(random.i64(-3..=3))
}

/// An interval, and a word in it.
fn sample(random: &mut Rng) -> (Interval, i64) {
    let (one, other) = (awkward(random), awkward(random));
    let values = if random.u8(..4) == 0 {
        Interval::exactly(one)
    } else {
        Interval::new(one.min(other), one.max(other))
    };
    let inside = [
        values.low,
        values.high,
        random.i64(values.low..=values.high),
        awkward(random).clamp(values.low, values.high),
    ];
    (values, inside[random.usize(..4)])
}

#[test]
fn intervals_and_shortcuts_agree_with_eval() {
    let mut random = Rng::with_seed(1);
    for op in with_every_op!(list) {
        for _ in 0..20_000 {
            let ((lefts, left), (rights, right)) = (sample(&mut random), sample(&mut random));
            let (result, case) = (op.eval(left, right), (op, lefts, left, rights, right));
            assert!(Interval::exactly(result).is_within(Interval::of(op, lefts, rights)), "{case:?}");

            let mut ir = Builder::default();
            let [left_word, right_word] = [lefts, rights].map(|values| {
                let variable = ir.local(1, values);
                ir.get(variable)
            });
            match ir.op(op, left_word, right_word) {
                Word::Constant(folded) => assert_eq!(folded, result, "{case:?}"),
                word if word == left_word => assert_eq!(left, result, "{case:?}"),
                word if word == right_word => assert_eq!(right, result, "{case:?}"),
                Word::Register(_) => {}
            }
        }
    }
}

/// Stored seeds rely on this. The words are SplitMix64's well-known first ones for seed 0.
#[test]
fn the_generator_is_splitmix64() {
    let drawn = [1, 2, 3].map(|draws| Op::Mix.eval(Op::MIX_STEP.wrapping_mul(draws), 0) as u64);
    assert_eq!(drawn, [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f]);
}
