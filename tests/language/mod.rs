//! The language against its definition: random programs against a naive model, and one test for each ruling.

mod actions;
mod arguments;
mod chance;
mod choices;
mod effects;
mod expression;
mod harness;
mod items;
mod model;
mod operator_table;
mod operators;
mod priority_hooks;
mod program;
mod scripts;
mod steps;
mod strategies;
mod values;
mod variants;
