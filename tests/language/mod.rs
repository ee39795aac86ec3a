//! The language against its definition: random programs against a naive model, and one test for each ruling.

mod action_values;
mod actions;
mod arguments;
mod chance;
mod chance_perft;
mod choices;
mod effects;
mod expression;
mod flood;
mod harness;
mod items;
mod kinds;
mod model;
mod operator_table;
mod operators;
mod order;
mod priority_hooks;
mod program;
mod scripts;
mod steps;
mod strategies;
mod tables;
mod teams;
mod values;
mod variants;
