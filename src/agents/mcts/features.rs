//! The numbers of a state that the evaluator judges it by.

use std::ops::Range;

use crate::base::value::Type;
use crate::engine::{Match, Schema, Variable};

const MAX_FEATURES: usize = 32;

pub(super) struct Features(Vec<Feature>);

/// The sum of some neighbouring values of a variable. Most features have just one.
struct Feature {
    /// The variable's number in the schema.
    variable: usize,
    indices: Range<usize>,
}

impl Features {
    /// Stats and vars come first, and then the tables from the smallest, so that a large table crowds out nothing.
    /// A table whose entries do not all fit gives its total, for each player that has one.
    pub fn of(schema: &Schema) -> Features {
        let is_number =
            |variable: &&Variable| variable.ty == Type::Int && !variable.is_layer() && !variable.is_fixed;
        let mut variables: Vec<&Variable> = schema.variables.iter().filter(is_number).collect();
        variables.sort_by_key(|variable| variable.keys().map(|_| variable.count));
        let mut features = Vec::new();
        for variable in variables {
            let fits = features.len() + variable.count <= MAX_FEATURES;
            let width = variable.keys().filter(|_| !fits).map_or(1, <[_]>::len);
            let feature = |first| Feature { variable: variable.number, indices: first..first + width };
            features.extend((0..variable.count).step_by(width).map(feature));
        }
        features.truncate(MAX_FEATURES);
        Features(features)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn read(&self, state: &Match) -> impl Iterator<Item = f64> {
        let variables = &state.game().schema().variables;
        self.0.iter().map(|Feature { variable, indices }| {
            indices.clone().map(|index| state.value(&variables[*variable], index).int() as f64).sum()
        })
    }
}
