use crate::compiler::random::{draw_below, draw_word};
use crate::vm::ir::Op;

/// A stream of random numbers for agents, apart from any match's own. It is SplitMix64.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rng(pub(super) i64);

impl Rng {
    pub fn new(seed: u64) -> Rng {
        // Neighbouring seeds, and a match's generator with the same seed, must not give the same stream.
        Rng(Op::Mix.eval(!seed as i64, 0))
    }

    /// A source of one draw, which is unrelated to that of any other seed. It is quicker to make than a stream.
    #[inline]
    pub fn for_one_draw(seed: u64) -> Rng {
        Rng(Op::MIX_STEP.wrapping_mul(!seed as i64))
    }

    /// The seed of one of many things that `seed` decides, such as a tournament's games.
    ///
    /// It has 53 bits, which any reader of JSON keeps exactly.
    pub fn sub_seed(seed: u64, number: u64) -> u64 {
        let mut rng = Rng::new(seed);
        rng.0 = rng.0.wrapping_add(Op::MIX_STEP.wrapping_mul(number as i64));
        rng.next() >> 11
    }

    pub fn next(&mut self) -> u64 {
        let (state, word) = draw_word(self.0, Op::eval);
        self.0 = state;
        word as u64
    }

    /// A number from 0 to below `count`. It is 0 if `count` is 0.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        let (state, number) = draw_below(self.0, count as i64, Op::eval);
        self.0 = state;
        number as usize
    }

    /// The place of one of the weights, each as likely as its share of their sum. It is 0 if none is positive.
    pub fn weighted(&mut self, weights: impl Iterator<Item = f64> + Clone) -> usize {
        let (mut point, mut drawn) = (self.fraction() * weights.clone().sum::<f64>(), 0);
        for (index, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
            (drawn, point) = (index, point - weight);
            if point < 0.0 {
                break;
            }
        }
        drawn
    }

    /// A number from 0 to below 1.
    pub fn fraction(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1u64 << 53) as f64
    }
}
