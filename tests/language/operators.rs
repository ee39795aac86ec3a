//! Random programs, played by the engine and by the model, on boards of every kind.

use gridlaw::{Game, Options, Source};
use proptest::prelude::*;

use super::expression::Expression;
use super::model::{Board, Value};
use super::operator_table::OPERATORS;
use super::program::{Program, Statement};
use super::strategies::{Grammar, program};
use crate::support::property;

/// A set of cells is stored in 64-bit words. These boards need less than one word, exactly one, two to four,
/// a whole number of words, and more than four. The last are single rows and columns.
const SIZES: [(i64, i64); 12] =
    [(1, 1), (3, 4), (7, 9), (8, 8), (5, 13), (8, 16), (15, 15), (5, 64), (19, 17), (1, 7), (1, 70), (66, 1)];

const PROGRAMS_PER_BOARD: u32 = 2;

fn check_on_every_board(statements: impl Fn(&mut Grammar, Board) -> Vec<BoxedStrategy<Statement>>) {
    let mut grammar = Grammar::default();
    let mut compared = 0;
    for (rows, cols) in SIZES {
        for wraps in [false, true] {
            let board = Board { rows, cols, wraps };
            let programs = program(board, statements(&mut grammar, board));
            let counts =
                property::check(&format!("{board:?}"), PROGRAMS_PER_BOARD, programs, compare_with_model);
            compared += counts.iter().sum::<usize>();
        }
    }
    assert!(compared > 200, "only {compared} expressions had a value");
}

/// Gives the number of values that were compared.
fn compare_with_model(program: Program) -> Result<usize, TestCaseError> {
    let game = Game::from_source(&Source::new("game.rules", &program.rules()), &Options::new())?;
    let mut played = game.start(0)?;
    for name in ["Load", "Run"] {
        played.step(&[Some(game.action(0, name)?)])?;
    }
    for (name, expected) in &program.expected {
        prop_assert_eq!(
            &Value::of(played.var(name).unwrap()),
            expected,
            "the engine's {} is not the model's",
            name
        );
    }
    Ok(program.expected.len())
}

fn checked(expression: BoxedStrategy<Expression>) -> BoxedStrategy<Statement> {
    expression.prop_map(Statement::Check).boxed()
}

#[test]
fn each_operator_agrees_with_the_model_on_constants_and_variables() {
    check_on_every_board(|grammar, _| {
        let operators = OPERATORS.iter().cycle().take(4 * OPERATORS.len());
        operators.map(|operator| checked(grammar.application(operator, 0))).collect()
    });
}

#[test]
fn nested_expressions_agree_with_the_model() {
    check_on_every_board(|grammar, _| {
        OPERATORS.iter().map(|operator| checked(grammar.application(operator, 3))).collect()
    });
}

#[test]
fn aggregates_agree_with_the_model() {
    check_on_every_board(|grammar, _| vec![checked(grammar.aggregate()); 20]);
}

#[test]
fn testing_each_cell_gives_the_same_set_as_building_it() {
    check_on_every_board(|grammar, board| vec![checked(grammar.membership_test(board)); 6]);
}

#[test]
fn assignments_lets_and_loops_see_the_right_values() {
    check_on_every_board(|grammar, _| {
        let assignment = grammar.assignment_statement();
        let block = [grammar.let_statement(), assignment.clone(), grammar.loop_statement(), assignment];
        block.iter().cycle().take(10 * block.len()).cloned().collect()
    });
}
