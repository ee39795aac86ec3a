//! proptest strategies for expressions, statements and whole programs.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::strategy::Union;

use super::expression::Expression;
use super::model::{Board, Pair, Type, Value};
use super::operator_table::{AGGREGATES, OPERATORS, Operator};
use super::program::{Assignment, Literal, NAMES_PER_TYPE, Program, Statement};
use crate::support::property::shrinking_to;

/// The types of assignments and `let`s. Sets come up most often, as they are the most complex to compile.
const ASSIGNED_TYPES: [Type; 6] =
    [Type::Cells, Type::Cells, Type::Cells, Type::Cell, Type::Offset, Type::Int];

/// A program with one statement from each of `statements`. Shrinking removes statements first.
pub fn program(board: Board, statements: Vec<BoxedStrategy<Statement>>) -> impl Strategy<Value = Program> {
    let removable = |statement: BoxedStrategy<Statement>| shrinking_to(None, statement.prop_map(Some));
    let statements: Vec<_> = statements.into_iter().map(removable).collect();
    let terrain = vec(select(Vec::from_iter("abbbbccddd".chars())), board.cells().count());
    (statements, literals(board), terrain).prop_map(move |(statements, literals, terrain)| {
        Program::new(board, &terrain, &literals, &Vec::from_iter(statements.into_iter().flatten()))
    })
}

/// Makes strategies that contain expressions. Those of each type and depth are built once, and shared.
#[derive(Default)]
pub struct Grammar {
    expressions: HashMap<(Type, u32), BoxedStrategy<Expression>>,
}

impl Grammar {
    /// An expression with at most `depth` levels of operators. A range always has its `to`, as no name holds one.
    pub fn expression(&mut self, ty: Type, depth: u32) -> BoxedStrategy<Expression> {
        if let Some(known) = self.expressions.get(&(ty, depth)) {
            return known.clone();
        }
        let strategy = match (ty, depth) {
            (Type::Range, _) => self.any_operator(ty, depth.saturating_sub(1)),
            (_, 0) => name(ty).boxed(),
            _ => {
                let nested = prop_oneof![1 => name(ty), 4 => self.any_operator(ty, depth - 1)];
                shrinking_to(Expression::InnermostName(ty), nested).boxed()
            }
        };
        self.expressions.insert((ty, depth), strategy.clone());
        strategy
    }

    fn any_operator(&mut self, ty: Type, operand_depth: u32) -> BoxedStrategy<Expression> {
        let operators = OPERATORS.iter().filter(|operator| operator.gives == ty);
        Union::new(operators.map(|operator| self.application(operator, operand_depth))).boxed()
    }

    pub fn application(
        &mut self,
        operator: &'static Operator,
        operand_depth: u32,
    ) -> BoxedStrategy<Expression> {
        let operands: Vec<_> = operator.takes.iter().map(|&ty| self.expression(ty, operand_depth)).collect();
        operands.prop_map(move |operands| Expression::Apply(operator, operands)).boxed()
    }

    pub fn aggregate(&mut self) -> BoxedStrategy<Expression> {
        let of_kind = |aggregate: &'static Operator| {
            let domain = match aggregate.text {
                "cells" => self.of_any_type(&[Type::Cells], 1),
                _ => self.of_any_type(&[Type::Cells, Type::Range, Type::Pattern], 1),
            };
            (domain, self.expression(aggregate.takes[0], 2)).prop_map(move |(domain, body)| {
                Expression::Aggregate { aggregate, domain: Box::new(domain), body: Box::new(body) }
            })
        };
        Union::new(AGGREGATES.iter().map(of_kind)).boxed()
    }

    /// The engine works out the set again for each cell, and limits a step's work, so large boards are sampled.
    pub fn membership_test(&mut self, board: Board) -> BoxedStrategy<Expression> {
        let cells: Vec<Pair> = board.cells().collect();
        let sample_size = cells.len().min(24);
        (self.expression(Type::Cells, 3), subsequence(cells, sample_size))
            .prop_map(|(set, sample)| Expression::MembersOf { set: Box::new(set), sample })
            .boxed()
    }

    pub fn let_statement(&mut self) -> BoxedStrategy<Statement> {
        self.of_any_type(&ASSIGNED_TYPES, 1).prop_map(Statement::Let).boxed()
    }

    pub fn assignment_statement(&mut self) -> BoxedStrategy<Statement> {
        self.assignment().prop_map(Statement::Assign).boxed()
    }

    pub fn loop_statement(&mut self) -> BoxedStrategy<Statement> {
        (self.of_any_type(&[Type::Cells, Type::Range], 1), self.expression(Type::Bool, 1), self.assignment())
            .prop_map(|(domain, guard, assignment)| Statement::Loop { domain, guard, assignment })
            .boxed()
    }

    fn assignment(&mut self) -> BoxedStrategy<Assignment> {
        (1..NAMES_PER_TYPE, self.of_any_type(&ASSIGNED_TYPES, 2))
            .prop_map(|(variable, value)| Assignment { variable, value })
            .boxed()
    }

    fn of_any_type(&mut self, types: &[Type], depth: u32) -> BoxedStrategy<Expression> {
        Union::new(types.iter().map(|&ty| self.expression(ty, depth))).boxed()
    }
}

/// The innermost name is favoured, so that a loop's body depends on its element.
fn name(ty: Type) -> impl Strategy<Value = Expression> {
    prop_oneof![
        1 => Just(Expression::InnermostName(ty)),
        2 => any::<Index>().prop_map(move |index| Expression::Name(ty, index)),
    ]
}

/// The values of a program's constants, except for the sets of cells, which come from the terrain.
fn literals(board: Board) -> impl Strategy<Value = Vec<Literal>> {
    let literal = |ty, text, value| Literal { ty, text, value };
    let int = (-2..9i64).prop_map(move |number| literal(Type::Int, number.to_string(), Value::Int(number)));
    let bool =
        any::<bool>().prop_map(move |truth| literal(Type::Bool, truth.to_string(), Value::Bool(truth)));
    let cell = proptest::option::weighted(5.0 / 6.0, (coordinate(board.rows), coordinate(board.cols)))
        .prop_map(move |cell| {
            let text = cell.map_or("nowhere".to_owned(), |cell| format!("{cell:?}"));
            literal(Type::Cell, text, Value::Cell(cell))
        });
    let single_offset = offset(board)
        .prop_map(move |offset| literal(Type::Offset, offset_text(offset), Value::Offset(offset)));
    let pattern =
        Union::new([1, 3, 5, 25].map(|length| vec(offset(board), length))).prop_map(move |offsets| {
            let texts: Vec<String> = offsets.iter().copied().map(offset_text).collect();
            literal(
                Type::Pattern,
                format!("[{}]", texts.join(", ")),
                Value::Pattern(offsets.into_iter().collect()),
            )
        });
    let of_each_type = [int.boxed(), bool.boxed(), cell.boxed(), single_offset.boxed(), pattern.boxed()];
    of_each_type.map(|strategy| vec(strategy, NAMES_PER_TYPE)).prop_map(|literals| literals.concat())
}

/// Half of the coordinates are on an edge of the board, where faults are likeliest.
fn coordinate(size: i64) -> impl Strategy<Value = i64> {
    prop_oneof![1 => Just(0), 1 => Just(size - 1), 2 => 0..size]
}

/// Mostly an offset to a neighbour, and sometimes one that can reach beyond the board.
fn offset(board: Board) -> impl Strategy<Value = Pair> {
    let up_to = |rows: i64, cols: i64| (-rows..=rows, -cols..=cols);
    prop_oneof![3 => up_to(1, 1), 1 => up_to(board.rows + 1, board.cols + 1)]
}

pub fn offset_text((rows, cols): Pair) -> String {
    format!("({rows} * down + {cols} * right)")
}
