//! Every operator and built-in: how it is written, and what the model says that it gives.

use super::model::Type::{self, Bool, Cell, Cells, Int, Offset, Pattern, Range};
use super::model::{Board, Pair, Pairs, SIDES, Value};

/// Gives `None` where the language has a run-time error.
type Meaning = fn(Board, &[Value]) -> Option<Value>;

#[derive(Debug)]
pub struct Operator {
    /// How the operator is written, with a `_` for each operand.
    pub text: &'static str,
    pub takes: &'static [Type],
    pub gives: Type,
    pub meaning: Meaning,
}

const fn operator(text: &'static str, takes: &'static [Type], gives: Type, meaning: Meaning) -> Operator {
    Operator { text, takes, gives, meaning }
}

/// Numbers are kept small, so that they can serve as ranges and offsets.
fn int(number: i64) -> Option<Value> {
    (number.abs() < 100_000).then_some(Value::Int(number))
}

fn truth(holds: bool) -> Option<Value> {
    Some(Value::Bool(holds))
}

fn cell(place: Option<Pair>) -> Option<Value> {
    Some(Value::Cell(place))
}

fn cells(places: impl IntoIterator<Item = Pair>) -> Option<Value> {
    Some(Value::Cells(places.into_iter().collect()))
}

fn pattern(offsets: impl IntoIterator<Item = Pair>) -> Option<Value> {
    Some(Value::Pattern(offsets.into_iter().collect()))
}

fn offset((rows, cols): Pair) -> Option<Value> {
    (rows.abs().max(cols.abs()) < 1000).then_some(Value::Offset((rows, cols)))
}

fn plus(one: Pair, other: Pair) -> Pair {
    (one.0 + other.0, one.1 + other.1)
}

fn times(factor: i64, offset: Pair) -> Pair {
    (factor * offset.0, factor * offset.1)
}

fn floored(dividend: i64, divisor: i64) -> Option<i64> {
    (divisor != 0).then(|| (dividend as f64 / divisor as f64).floor() as i64)
}

fn pick(_: Board, x: &[Value]) -> Option<Value> {
    Some(x[if x[0].truth() { 1 } else { 2 }].clone())
}

fn equal(_: Board, x: &[Value]) -> Option<Value> {
    truth(x[0] == x[1])
}

fn member(_: Board, x: &[Value]) -> Option<Value> {
    truth(x[1].elements().contains(&x[0]))
}

fn count(_: Board, x: &[Value]) -> Option<Value> {
    int(x[0].elements().len() as i64)
}

#[rustfmt::skip]
pub const OPERATORS: &[Operator] = &[
    operator("_ + _", &[Int, Int], Int, |_, x| int(x[0].int() + x[1].int())),
    operator("_ - _", &[Int, Int], Int, |_, x| int(x[0].int() - x[1].int())),
    operator("_ * _", &[Int, Int], Int, |_, x| int(x[0].int() * x[1].int())),
    operator("_ / _", &[Int, Int], Int, |_, x| int(floored(x[0].int(), x[1].int())?)),
    operator("_ % _", &[Int, Int], Int, |_, x| int(x[0].int() - x[1].int() * floored(x[0].int(), x[1].int())?)),
    operator("-_", &[Int], Int, |_, x| int(-x[0].int())),
    operator("min(_, _)", &[Int, Int], Int, |_, x| int(x[0].int().min(x[1].int()))),
    operator("max(_, _)", &[Int, Int], Int, |_, x| int(x[0].int().max(x[1].int()))),
    operator("abs(_)", &[Int], Int, |_, x| int(x[0].int().abs())),
    operator("sign(_)", &[Int], Int, |_, x| int(x[0].int().signum())),
    operator("rows", &[], Int, |board, _| int(board.rows)),
    operator("cols", &[], Int, |board, _| int(board.cols)),
    operator("_.row", &[Cell], Int, |_, x| int(x[0].cell()?.0)),
    operator("_.col", &[Cell], Int, |_, x| int(x[0].cell()?.1)),
    operator("count(_)", &[Cells], Int, count),
    operator("count(_)", &[Pattern], Int, count),
    operator("count(_)", &[Range], Int, count),
    operator("distance(_, _)", &[Cell, Cell], Int, |board, x| {
        let (rows, cols) = board.between(x[0].cell()?, x[1].cell()?);
        int(rows.abs() + cols.abs())
    }),
    operator("if _ then _ else _", &[Bool, Int, Int], Int, pick),

    operator("_ < _", &[Int, Int], Bool, |_, x| truth(x[0].int() < x[1].int())),
    operator("_ <= _", &[Int, Int], Bool, |_, x| truth(x[0].int() <= x[1].int())),
    operator("_ > _", &[Int, Int], Bool, |_, x| truth(x[0].int() > x[1].int())),
    operator("_ >= _", &[Int, Int], Bool, |_, x| truth(x[0].int() >= x[1].int())),
    operator("_ == _", &[Int, Int], Bool, equal),
    operator("_ == _", &[Bool, Bool], Bool, equal),
    operator("_ == _", &[Cell, Cell], Bool, equal),
    operator("_ == _", &[Offset, Offset], Bool, equal),
    operator("_ == _", &[Cells, Cells], Bool, equal),
    operator("_ == _", &[Pattern, Pattern], Bool, equal),
    operator("_ != _", &[Cells, Cells], Bool, |_, x| truth(x[0] != x[1])),
    operator("_ in _", &[Cell, Cells], Bool, member),
    operator("_ in _", &[Offset, Pattern], Bool, member),
    operator("_ in _", &[Int, Range], Bool, member),
    operator("_ not in _", &[Cell, Cells], Bool, |_, x| truth(!x[1].elements().contains(&x[0]))),
    operator("not _", &[Bool], Bool, |_, x| truth(!x[0].truth())),
    operator("_ and _", &[Bool, Bool], Bool, |_, x| truth(x[0].truth() && x[1].truth())),
    operator("_ or _", &[Bool, Bool], Bool, |_, x| truth(x[0].truth() || x[1].truth())),
    operator("line(_, _)", &[Cells, Int], Bool, |board, x| truth(board.has_line(x[0].set(), x[1].int()))),

    operator("(_, _)", &[Int, Int], Cell, |board, x| cell(board.cell(x[0].int(), x[1].int()))),
    operator("_ + _", &[Cell, Offset], Cell, |board, x| cell(x[0].cell().and_then(|at| board.moved(at, x[1].offset())))),
    operator("_ - _", &[Cell, Offset], Cell, |board, x| {
        cell(x[0].cell().and_then(|at| board.moved(at, times(-1, x[1].offset()))))
    }),
    operator("slide(_, _)", &[Cell, Offset], Cell, |board, x| cell(x[0].cell().map(|at| board.slide(at, x[1].offset())))),
    operator("only(_)", &[Cells], Cell, |_, x| (x[0].set().len() == 1).then(|| x[0].elements().remove(0))),
    operator("if _ then _ else _", &[Bool, Cell, Cell], Cell, pick),

    operator("_ + _", &[Offset, Offset], Offset, |_, x| offset(plus(x[0].offset(), x[1].offset()))),
    operator("_ - _", &[Offset, Offset], Offset, |_, x| offset(plus(x[0].offset(), times(-1, x[1].offset())))),
    operator("_ * _", &[Int, Offset], Offset, |_, x| offset(times(x[0].int(), x[1].offset()))),
    operator("_ * _", &[Offset, Int], Offset, |_, x| offset(times(x[1].int(), x[0].offset()))),
    operator("-_", &[Offset], Offset, |_, x| offset(times(-1, x[0].offset()))),
    operator("_ - _", &[Cell, Cell], Offset, |board, x| offset(board.between(x[0].cell()?, x[1].cell()?))),
    operator("sign(_)", &[Offset], Offset, |_, x| offset((x[0].offset().0.signum(), x[0].offset().1.signum()))),
    operator("clockwise(_)", &[Offset], Offset, |_, x| offset((x[0].offset().1, -x[0].offset().0))),
    operator("if _ then _ else _", &[Bool, Offset, Offset], Offset, pick),

    operator("board", &[], Cells, |board, _| cells(board.cells())),
    operator("none | _", &[Cell], Cells, |_, x| cells(x[0].cell())),
    operator("_ | _", &[Cells, Cell], Cells, |_, x| cells(x[0].set().iter().copied().chain(x[1].cell()))),
    operator("_ - _", &[Cells, Cell], Cells, |_, x| cells(x[0].set() - &x[1].cell().into_iter().collect())),
    operator("_ | _", &[Cells, Cells], Cells, |_, x| cells(x[0].set() | x[1].set())),
    operator("_ & _", &[Cells, Cells], Cells, |_, x| cells(x[0].set() & x[1].set())),
    operator("_ - _", &[Cells, Cells], Cells, |_, x| cells(x[0].set() - x[1].set())),
    operator("_ + _", &[Cells, Offset], Cells, |board, x| cells(board.shift(x[0].set(), x[1].offset()))),
    operator("_ - _", &[Cells, Offset], Cells, |board, x| cells(board.shift(x[0].set(), times(-1, x[1].offset())))),
    operator("_ + _", &[Cells, Pattern], Cells, |board, x| cells(board.spread(x[0].set(), x[1].set()))),
    operator("_ + _", &[Cell, Pattern], Cells, |board, x| {
        cells(board.spread(&x[0].cell().into_iter().collect(), x[1].set()))
    }),
    operator("row(_)", &[Int], Cells, |board, x| cells(board.cells().filter(|at| at.0 == x[0].int()))),
    operator("column(_)", &[Int], Cells, |board, x| cells(board.cells().filter(|at| at.1 == x[0].int()))),
    operator("ray(_, _, _)", &[Cells, Offset, Cells], Cells, |board, x| cells(board.ray(x[0].set(), x[1].offset(), x[2].set()))),
    operator("ray(_, _, _)", &[Cell, Offset, Cells], Cells, |board, x| {
        cells(board.ray(&x[0].cell().into_iter().collect(), x[1].offset(), x[2].set()))
    }),
    operator("flood(_, _)", &[Cells, Cells], Cells, |board, x| cells(board.reach(x[0].set(), &SIDES, x[1].set()))),
    operator("if _ then _ else _", &[Bool, Cells, Cells], Cells, pick),

    operator("[_, _, _]", &[Offset, Offset, Offset], Pattern, |_, x| pattern(x.iter().map(Value::offset))),
    operator("_ | _", &[Pattern, Pattern], Pattern, |_, x| pattern(x[0].set() | x[1].set())),
    operator("_ & _", &[Pattern, Pattern], Pattern, |_, x| pattern(x[0].set() & x[1].set())),
    operator("_ - _", &[Pattern, Pattern], Pattern, |_, x| pattern(x[0].set() - x[1].set())),
    operator("[_, _] | [_]", &[Offset, Offset, Offset], Pattern, |_, x| pattern(x.iter().map(Value::offset))),
    operator("[_, _] + _", &[Offset, Offset, Offset], Pattern, |_, x| pattern(x[..2].iter().map(|it| plus(it.offset(), x[2].offset())))),
    operator("sides - _", &[Pattern], Pattern, |_, x| pattern(&Pairs::from(SIDES) - x[0].set())),
    operator("[_, _] & _", &[Offset, Offset, Pattern], Pattern, |_, x| pattern(&Pairs::from([x[0].offset(), x[1].offset()]) & x[2].set())),
    operator("if _ then [_] else sides", &[Bool, Offset], Pattern, |_, x| {
        if x[0].truth() { pattern([x[1].offset()]) } else { pattern(SIDES) }
    }),
    operator("_ to _", &[Int, Int], Range, |_, x| {
        (x[1].int() - x[0].int() < 100).then(|| Value::Range(x[0].int(), x[1].int()))
    }),
];

/// An aggregate's `meaning` gets a flat list: each element of the domain, followed by the body's value for it.
#[rustfmt::skip]
pub const AGGREGATES: &[Operator] = &[
    operator("any", &[Bool], Bool, |_, x| truth(bodies(x).any(Value::truth))),
    operator("all", &[Bool], Bool, |_, x| truth(bodies(x).all(Value::truth))),
    operator("count", &[Bool], Int, |_, x| int(bodies(x).filter(|body| body.truth()).count() as i64)),
    operator("sum", &[Int], Int, |_, x| int(bodies(x).map(Value::int).sum())),
    operator("min", &[Int], Int, |_, x| int(bodies(x).map(Value::int).min()?)),
    operator("max", &[Int], Int, |_, x| int(bodies(x).map(Value::int).max()?)),
    operator("union", &[Cells], Cells, |_, x| cells(bodies(x).flat_map(Value::set).copied())),
    operator("cells", &[Bool], Cells, |_, x| cells(x.chunks(2).filter(|it| it[1].truth()).filter_map(|it| it[0].cell()))),
];

fn bodies(elements_and_bodies: &[Value]) -> impl Iterator<Item = &Value> {
    elements_and_bodies.iter().skip(1).step_by(2)
}
