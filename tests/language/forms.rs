//! Every operator and built-in: how it is written, and what the model says that it gives.

use super::model::Type::{self, Bool, Cell, Cells, Int, Offset, Pattern, Range};
use super::model::{Board, Pair, Pairs, Plain, SIDES};

/// Gives `None` where the language has a run-time error.
type Meaning = fn(Board, &[Plain]) -> Option<Plain>;

/// The text has a `_` for each operand.
pub struct Form {
    pub text: &'static str,
    pub takes: &'static [Type],
    pub gives: Type,
    pub meaning: Meaning,
}

const fn form(text: &'static str, takes: &'static [Type], gives: Type, meaning: Meaning) -> Form {
    Form { text, takes, gives, meaning }
}

/// Numbers are kept small, so that they can serve as ranges and offsets.
fn int(number: i64) -> Option<Plain> {
    (number.abs() < 100_000).then_some(Plain::Int(number))
}

fn truth(holds: bool) -> Option<Plain> {
    Some(Plain::Bool(holds))
}

fn cell(place: Option<Pair>) -> Option<Plain> {
    Some(Plain::Cell(place))
}

fn cells(places: impl IntoIterator<Item = Pair>) -> Option<Plain> {
    Some(Plain::Cells(places.into_iter().collect()))
}

fn ways(offsets: impl IntoIterator<Item = Pair>) -> Option<Plain> {
    Some(Plain::Pattern(offsets.into_iter().collect()))
}

fn offset((rows, cols): Pair) -> Option<Plain> {
    (rows.abs().max(cols.abs()) < 1000).then_some(Plain::Offset((rows, cols)))
}

fn plus(one: Pair, other: Pair) -> Pair {
    (one.0 + other.0, one.1 + other.1)
}

fn times(factor: i64, way: Pair) -> Pair {
    (factor * way.0, factor * way.1)
}

fn floored(dividend: i64, divisor: i64) -> Option<i64> {
    (divisor != 0).then(|| (dividend as f64 / divisor as f64).floor() as i64)
}

fn pick(_: Board, x: &[Plain]) -> Option<Plain> {
    Some(x[if x[0].truth() { 1 } else { 2 }].clone())
}

fn equal(_: Board, x: &[Plain]) -> Option<Plain> {
    truth(x[0] == x[1])
}

fn member(_: Board, x: &[Plain]) -> Option<Plain> {
    truth(x[1].elements().contains(&x[0]))
}

fn count(_: Board, x: &[Plain]) -> Option<Plain> {
    int(x[0].elements().len() as i64)
}

#[rustfmt::skip]
pub const FORMS: &[Form] = &[
    form("_ + _", &[Int, Int], Int, |_, x| int(x[0].int() + x[1].int())),
    form("_ - _", &[Int, Int], Int, |_, x| int(x[0].int() - x[1].int())),
    form("_ * _", &[Int, Int], Int, |_, x| int(x[0].int() * x[1].int())),
    form("_ / _", &[Int, Int], Int, |_, x| int(floored(x[0].int(), x[1].int())?)),
    form("_ % _", &[Int, Int], Int, |_, x| int(x[0].int() - x[1].int() * floored(x[0].int(), x[1].int())?)),
    form("-_", &[Int], Int, |_, x| int(-x[0].int())),
    form("min(_, _)", &[Int, Int], Int, |_, x| int(x[0].int().min(x[1].int()))),
    form("max(_, _)", &[Int, Int], Int, |_, x| int(x[0].int().max(x[1].int()))),
    form("abs(_)", &[Int], Int, |_, x| int(x[0].int().abs())),
    form("sign(_)", &[Int], Int, |_, x| int(x[0].int().signum())),
    form("rows", &[], Int, |board, _| int(board.rows)),
    form("cols", &[], Int, |board, _| int(board.cols)),
    form("_.row", &[Cell], Int, |_, x| int(x[0].cell()?.0)),
    form("_.col", &[Cell], Int, |_, x| int(x[0].cell()?.1)),
    form("count(_)", &[Cells], Int, count),
    form("count(_)", &[Pattern], Int, count),
    form("count(_)", &[Range], Int, count),
    form("distance(_, _)", &[Cell, Cell], Int, |board, x| {
        let (rows, cols) = board.between(x[0].cell()?, x[1].cell()?);
        int(rows.abs() + cols.abs())
    }),
    form("if _ then _ else _", &[Bool, Int, Int], Int, pick),

    form("_ < _", &[Int, Int], Bool, |_, x| truth(x[0].int() < x[1].int())),
    form("_ <= _", &[Int, Int], Bool, |_, x| truth(x[0].int() <= x[1].int())),
    form("_ > _", &[Int, Int], Bool, |_, x| truth(x[0].int() > x[1].int())),
    form("_ >= _", &[Int, Int], Bool, |_, x| truth(x[0].int() >= x[1].int())),
    form("_ == _", &[Int, Int], Bool, equal),
    form("_ == _", &[Bool, Bool], Bool, equal),
    form("_ == _", &[Cell, Cell], Bool, equal),
    form("_ == _", &[Offset, Offset], Bool, equal),
    form("_ == _", &[Cells, Cells], Bool, equal),
    form("_ == _", &[Pattern, Pattern], Bool, equal),
    form("_ != _", &[Cells, Cells], Bool, |_, x| truth(x[0] != x[1])),
    form("_ in _", &[Cell, Cells], Bool, member),
    form("_ in _", &[Offset, Pattern], Bool, member),
    form("_ in _", &[Int, Range], Bool, member),
    form("_ not in _", &[Cell, Cells], Bool, |_, x| truth(!x[1].elements().contains(&x[0]))),
    form("not _", &[Bool], Bool, |_, x| truth(!x[0].truth())),
    form("_ and _", &[Bool, Bool], Bool, |_, x| truth(x[0].truth() && x[1].truth())),
    form("_ or _", &[Bool, Bool], Bool, |_, x| truth(x[0].truth() || x[1].truth())),
    form("line(_, _)", &[Cells, Int], Bool, |board, x| truth(board.has_line(x[0].set(), x[1].int()))),

    form("(_, _)", &[Int, Int], Cell, |board, x| cell(board.cell(x[0].int(), x[1].int()))),
    form("_ + _", &[Cell, Offset], Cell, |board, x| cell(x[0].cell().and_then(|at| board.moved(at, x[1].way())))),
    form("_ - _", &[Cell, Offset], Cell, |board, x| {
        cell(x[0].cell().and_then(|at| board.moved(at, times(-1, x[1].way()))))
    }),
    form("slide(_, _)", &[Cell, Offset], Cell, |board, x| cell(x[0].cell().map(|at| board.slide(at, x[1].way())))),
    form("only(_)", &[Cells], Cell, |_, x| (x[0].set().len() == 1).then(|| x[0].elements().remove(0))),
    form("if _ then _ else _", &[Bool, Cell, Cell], Cell, pick),

    form("_ + _", &[Offset, Offset], Offset, |_, x| offset(plus(x[0].way(), x[1].way()))),
    form("_ - _", &[Offset, Offset], Offset, |_, x| offset(plus(x[0].way(), times(-1, x[1].way())))),
    form("_ * _", &[Int, Offset], Offset, |_, x| offset(times(x[0].int(), x[1].way()))),
    form("_ * _", &[Offset, Int], Offset, |_, x| offset(times(x[1].int(), x[0].way()))),
    form("-_", &[Offset], Offset, |_, x| offset(times(-1, x[0].way()))),
    form("_ - _", &[Cell, Cell], Offset, |board, x| offset(board.between(x[0].cell()?, x[1].cell()?))),
    form("sign(_)", &[Offset], Offset, |_, x| offset((x[0].way().0.signum(), x[0].way().1.signum()))),
    form("clockwise(_)", &[Offset], Offset, |_, x| offset((x[0].way().1, -x[0].way().0))),
    form("if _ then _ else _", &[Bool, Offset, Offset], Offset, pick),

    form("board", &[], Cells, |board, _| cells(board.cells())),
    form("none | _", &[Cell], Cells, |_, x| cells(x[0].cell())),
    form("_ | _", &[Cells, Cell], Cells, |_, x| cells(x[0].set().iter().copied().chain(x[1].cell()))),
    form("_ - _", &[Cells, Cell], Cells, |_, x| cells(x[0].set() - &x[1].cell().into_iter().collect())),
    form("_ | _", &[Cells, Cells], Cells, |_, x| cells(x[0].set() | x[1].set())),
    form("_ & _", &[Cells, Cells], Cells, |_, x| cells(x[0].set() & x[1].set())),
    form("_ - _", &[Cells, Cells], Cells, |_, x| cells(x[0].set() - x[1].set())),
    form("_ + _", &[Cells, Offset], Cells, |board, x| cells(board.shift(x[0].set(), x[1].way()))),
    form("_ - _", &[Cells, Offset], Cells, |board, x| cells(board.shift(x[0].set(), times(-1, x[1].way())))),
    form("_ + _", &[Cells, Pattern], Cells, |board, x| cells(board.spread(x[0].set(), x[1].set()))),
    form("_ + _", &[Cell, Pattern], Cells, |board, x| {
        cells(board.spread(&x[0].cell().into_iter().collect(), x[1].set()))
    }),
    form("row(_)", &[Int], Cells, |board, x| cells(board.cells().filter(|at| at.0 == x[0].int()))),
    form("column(_)", &[Int], Cells, |board, x| cells(board.cells().filter(|at| at.1 == x[0].int()))),
    form("ray(_, _, _)", &[Cells, Offset, Cells], Cells, |board, x| cells(board.ray(x[0].set(), x[1].way(), x[2].set()))),
    form("ray(_, _, _)", &[Cell, Offset, Cells], Cells, |board, x| {
        cells(board.ray(&x[0].cell().into_iter().collect(), x[1].way(), x[2].set()))
    }),
    form("flood(_, _)", &[Cells, Cells], Cells, |board, x| cells(board.reach(x[0].set(), &SIDES, x[1].set()))),
    form("if _ then _ else _", &[Bool, Cells, Cells], Cells, pick),

    form("[_, _, _]", &[Offset, Offset, Offset], Pattern, |_, x| ways(x.iter().map(Plain::way))),
    form("_ | _", &[Pattern, Pattern], Pattern, |_, x| ways(x[0].set() | x[1].set())),
    form("_ & _", &[Pattern, Pattern], Pattern, |_, x| ways(x[0].set() & x[1].set())),
    form("_ - _", &[Pattern, Pattern], Pattern, |_, x| ways(x[0].set() - x[1].set())),
    form("[_, _] | [_]", &[Offset, Offset, Offset], Pattern, |_, x| ways(x.iter().map(Plain::way))),
    form("[_, _] + _", &[Offset, Offset, Offset], Pattern, |_, x| ways(x[..2].iter().map(|it| plus(it.way(), x[2].way())))),
    form("sides - _", &[Pattern], Pattern, |_, x| ways(&Pairs::from(SIDES) - x[0].set())),
    form("[_, _] & _", &[Offset, Offset, Pattern], Pattern, |_, x| ways(&Pairs::from([x[0].way(), x[1].way()]) & x[2].set())),
    form("if _ then [_] else sides", &[Bool, Offset], Pattern, |_, x| {
        if x[0].truth() { ways([x[1].way()]) } else { ways(SIDES) }
    }),
    form("_ to _", &[Int, Int], Range, |_, x| {
        (x[1].int() - x[0].int() < 100).then(|| Plain::Range(x[0].int(), x[1].int()))
    }),
];

/// The meaning is given each element, followed by the body's value for it.
#[rustfmt::skip]
pub const AGGREGATES: &[Form] = &[
    form("any", &[Bool], Bool, |_, x| truth(bodies(x).any(Plain::truth))),
    form("all", &[Bool], Bool, |_, x| truth(bodies(x).all(Plain::truth))),
    form("count", &[Bool], Int, |_, x| int(bodies(x).filter(|body| body.truth()).count() as i64)),
    form("sum", &[Int], Int, |_, x| int(bodies(x).map(Plain::int).sum())),
    form("min", &[Int], Int, |_, x| int(bodies(x).map(Plain::int).min()?)),
    form("max", &[Int], Int, |_, x| int(bodies(x).map(Plain::int).max()?)),
    form("union", &[Cells], Cells, |_, x| cells(bodies(x).flat_map(Plain::set).copied())),
    form("cells", &[Bool], Cells, |_, x| cells(x.chunks(2).filter(|it| it[1].truth()).filter_map(|it| it[0].cell()))),
];

fn bodies(elements_and_bodies: &[Plain]) -> impl Iterator<Item = &Plain> {
    elements_and_bodies.iter().skip(1).step_by(2)
}
