//! Zero-sum games in which one side picks a row and the other a column, at the same time.
//!
//! The row's side gains the payoff. The double-oracle method solves a small game of some rows and columns, adds each
//! side's best reply to that solution, and repeats. So it needs few payoffs of a large game, and can be stopped at any time.

mod simplex;

/// A game counts as solved once the two sides' guarantees are this close.
const TOLERANCE: f64 = 1e-12;

pub(crate) const ROWS: usize = 0;
pub(crate) const COLUMNS: usize = 1;

pub(crate) struct MatrixGame {
    /// The rows' side, and the columns'.
    sides: [Side; 2],
}

/// A mixed strategy, with the least that it gains against any reply.
pub(crate) struct Strategy {
    /// Rows or columns, each with its probability.
    pub mix: Vec<(usize, f64)>,
    pub guarantee: f64,
}

struct Side {
    size: usize,
    /// The choices in the small game, each with what this side gains by it against every choice of the other.
    known: Vec<(usize, Vec<f64>)>,
    best: Strategy,
}

impl MatrixGame {
    /// `first_row` is a guess at a good row. Neither side may lack a choice.
    pub fn new(sizes: [usize; 2], first_row: usize) -> MatrixGame {
        let side = |size, first| {
            let best = Strategy { mix: vec![(first, 1.0)], guarantee: f64::NEG_INFINITY };
            Side { size, known: Vec::new(), best }
        };
        MatrixGame { sides: [side(sizes[ROWS], first_row), side(sizes[COLUMNS], 0)] }
    }

    /// The best strategy found so far for `ROWS` or `COLUMNS`. Its guarantee is counted from all of the other side's
    /// choices, so it holds whatever rounding there was in finding it.
    pub fn strategy(&self, side: usize) -> &Strategy {
        &self.sides[side].best
    }

    /// Goes on until the game is solved, or `payoff` fails. That takes a row and a column.
    pub fn solve<E>(&mut self, mut payoff: impl FnMut(usize, usize) -> Result<f64, E>) -> Result<(), E> {
        self.add(ROWS, self.sides[ROWS].best.mix[0].0, &mut payoff)?;
        let reply = self.sides[ROWS].try_weights(&[1.0]);
        self.add(COLUMNS, reply, &mut payoff)?;
        loop {
            let [rows, columns] = &mut self.sides;
            let small_row = |gains: &[f64]| columns.known.iter().map(|&(column, _)| gains[column]).collect();
            let small_game: Vec<Vec<f64>> = rows.known.iter().map(|(_, gains)| small_row(gains)).collect();
            let weights = simplex::equilibrium(&small_game);
            let (column, row) = (rows.try_weights(&weights[ROWS]), columns.try_weights(&weights[COLUMNS]));
            if rows.best.guarantee + columns.best.guarantee >= -TOLERANCE {
                return Ok(());
            }
            let has_new_row = self.add(ROWS, row, &mut payoff)?;
            let has_new_column = self.add(COLUMNS, column, &mut payoff)?;
            if !has_new_row && !has_new_column {
                return Ok(());
            }
        }
    }

    /// Adds a choice to the small game. Gives false if it is there already.
    fn add<E>(
        &mut self,
        side: usize,
        choice: usize,
        payoff: &mut impl FnMut(usize, usize) -> Result<f64, E>,
    ) -> Result<bool, E> {
        if self.sides[side].known.iter().any(|(known, _)| *known == choice) {
            return Ok(false);
        }
        let other = &self.sides[1 - side];
        let mut gains = vec![f64::NAN; other.size];
        for (reply, other_gains) in &other.known {
            gains[*reply] = -other_gains[choice];
        }
        for (reply, gain) in gains.iter_mut().enumerate().filter(|(_, gain)| gain.is_nan()) {
            *gain = if side == ROWS { payoff(choice, reply)? } else { -payoff(reply, choice)? };
        }
        self.sides[side].known.push((choice, gains));
        Ok(true)
    }
}

impl Side {
    /// Keeps a mix of the known choices if it guarantees more than any before. Gives the other side's best reply to it.
    fn try_weights(&mut self, weights: &[f64]) -> usize {
        let mut expected = vec![0.0; self.known[0].1.len()];
        let mut mix = Vec::new();
        for ((choice, gains), &weight) in self.known.iter().zip(weights).filter(|(_, weight)| **weight > 0.0)
        {
            expected.iter_mut().zip(gains).for_each(|(sum, gain)| *sum += weight * gain);
            mix.push((*choice, weight));
        }
        let worst = expected.into_iter().enumerate().min_by(|one, other| one.1.total_cmp(&other.1));
        let (reply, guarantee) = worst.expect("each side has a choice");
        if guarantee > self.best.guarantee {
            self.best = Strategy { mix, guarantee };
        }
        reply
    }
}
