//! Solves a small matrix game as a linear program.
//!
//! With all payoffs made positive, the columns' side maximises the sum of its weights, while no row gains more than 1.
//! The rows' weights are that program's dual solution, which the final tableau holds too.

/// Smaller numbers in the tableau are rounding errors.
const EPSILON: f64 = 1e-11;
/// The steepest pivot is quick, but can go round in circles. After this many pivots for each row and column,
/// Bland's rule takes over, which cannot.
const STEEP_PIVOTS: usize = 4;
const MAX_PIVOTS: usize = 200;

/// The probabilities of the rows, and those of the columns. Payoffs must be from -1 to 1.
pub(super) fn equilibrium(payoffs: &[Vec<f64>]) -> [Vec<f64>; 2] {
    let (rows, columns) = (payoffs.len(), payoffs[0].len());
    let mut tableau = Tableau::new(payoffs);
    for pivots in 0..MAX_PIVOTS * (rows + columns) {
        let Some(column) = tableau.entering(pivots < STEEP_PIVOTS * (rows + columns)) else { break };
        let Some(row) = tableau.leaving(column) else { break };
        tableau.pivot(row, column);
    }
    let mut weights = vec![0.0; columns + rows];
    for (constraint, &variable) in tableau.constraints.iter().zip(&tableau.basic) {
        if variable < columns {
            weights[variable] = constraint[columns];
        }
    }
    for (&price, &variable) in tableau.objective.iter().zip(&tableau.nonbasic) {
        if variable >= columns {
            weights[variable] = price;
        }
    }
    [normalised(&weights[columns..]), normalised(&weights[..columns])]
}

fn normalised(weights: &[f64]) -> Vec<f64> {
    let cleaned: Vec<f64> =
        weights.iter().map(|&weight| if weight > EPSILON { weight } else { 0.0 }).collect();
    let total: f64 = cleaned.iter().sum();
    let share = |weight: &f64| if total > 0.0 { weight / total } else { 1.0 / weights.len() as f64 };
    cleaned.iter().map(share).collect()
}

/// The variables are numbered: first the columns' weights, and then each row's slack.
struct Tableau {
    /// Each ends with its right-hand side.
    constraints: Vec<Vec<f64>>,
    objective: Vec<f64>,
    /// The variable of each constraint, and that of each column of the tableau.
    basic: Vec<usize>,
    nonbasic: Vec<usize>,
}

impl Tableau {
    fn new(payoffs: &[Vec<f64>]) -> Tableau {
        let (rows, columns) = (payoffs.len(), payoffs[0].len());
        let constraint = |row: &Vec<f64>| row.iter().map(|payoff| payoff + 2.0).chain([1.0]).collect();
        Tableau {
            constraints: payoffs.iter().map(constraint).collect(),
            objective: vec![-1.0; columns],
            basic: (columns..columns + rows).collect(),
            nonbasic: (0..columns).collect(),
        }
    }

    fn entering(&self, wants_steepest: bool) -> Option<usize> {
        let improving = (0..self.objective.len()).filter(|&column| self.objective[column] < -EPSILON);
        if wants_steepest {
            improving.min_by(|&one, &other| self.objective[one].total_cmp(&self.objective[other]))
        } else {
            improving.min_by_key(|&column| self.nonbasic[column])
        }
    }

    fn leaving(&self, column: usize) -> Option<usize> {
        let ratio =
            |row: usize| self.constraints[row][self.objective.len()].max(0.0) / self.constraints[row][column];
        let limiting = (0..self.basic.len()).filter(|&row| self.constraints[row][column] > EPSILON);
        limiting.min_by(|&one, &other| {
            ratio(one).total_cmp(&ratio(other)).then(self.basic[one].cmp(&self.basic[other]))
        })
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let mut pivot_row = std::mem::take(&mut self.constraints[row]);
        let divisor = std::mem::replace(&mut pivot_row[column], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= divisor);
        let others = self.constraints.iter_mut().filter(|other| !other.is_empty());
        for other in others.chain([&mut self.objective]) {
            let factor = std::mem::take(&mut other[column]);
            other.iter_mut().zip(&pivot_row).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
        self.constraints[row] = pivot_row;
        std::mem::swap(&mut self.basic[row], &mut self.nonbasic[column]);
    }
}
