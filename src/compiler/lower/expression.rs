//! Expressions: the dispatch from each kind of node to the code for its subject.

use super::lowered::Lowered;
use super::pattern::Pattern;
use super::set::Set;
use super::{Lowerer, Watch};
use crate::base::value::Type;
use crate::compiler::encoding::all_bits;
use crate::compiler::{Encoding, SiteKind, TraceEvent};
use crate::lang::check::typed::{Builtin, Expr, ExprKind, Local};
use crate::vm::ir::{Op, Signal, Word};

impl<'a> Lowerer<'a> {
    pub(super) fn expr(&mut self, expr: &'a Expr) -> Lowered {
        let outer = (std::mem::replace(&mut self.here, &expr.span), self.watch);
        let is_watched = self.watch != Watch::Nothing && !is_transparent(expr);
        if is_watched {
            self.watch = Watch::Nothing;
        }
        let outer_line = self.enter_line(&expr.span);
        let value = if self.is_within_limits() { self.node(expr) } else { self.placeholder(&expr.ty) };
        self.leave_line(outer_line);
        (self.here, self.watch) = outer;
        if is_watched && !is_spelt_out(expr) {
            self.report_value(expr, &value);
        }
        value
    }

    pub(super) fn word(&mut self, expr: &'a Expr) -> Word {
        self.expr(expr).word()
    }

    /// The condition of an `if`. For coverage, it reports whether it holds.
    pub(super) fn decision(&mut self, condition: &'a Expr) -> Word {
        let holds = self.word(condition);
        if self.rules.reports_coverage && self.feature_use.is_none() {
            let site = self.site(&condition.span, SiteKind::Note(TraceEvent::Decided));
            self.ir.free_note(Signal { site, words: [holds, Word::ZERO] });
        }
        holds
    }

    /// A condition that reports the values that it compares.
    pub(super) fn watched(&mut self, condition: &'a Expr, watch: Watch) -> Word {
        self.watch = watch;
        let holds = self.word(condition);
        self.watch = Watch::Nothing;
        holds
    }

    fn report_value(&mut self, expr: &Expr, value: &Lowered) {
        let words = match (value, value.signal_words()) {
            (_, Some(words)) => words,
            (Lowered::Set(set), _) if self.watch == Watch::Everything => {
                self.store_set(self.layout.watched, Word::ZERO, set);
                [Word::ZERO; 2]
            }
            _ => return,
        };
        self.note(TraceEvent::Watched(expr.ty.clone()), &expr.span, words);
    }

    fn node(&mut self, expr: &'a Expr) -> Lowered {
        let operands = &expr.operands[..];
        match &expr.kind {
            ExprKind::Invalid => self.placeholder(&expr.ty),
            ExprKind::Literal(value) => self.literal(value),
            ExprKind::Seat(seat) => Word::from(*seat).into(),
            ExprKind::Me => self.me.expect("`me` is checked to be there").into(),
            ExprKind::Local(local) => self.locals[local].clone(),
            ExprKind::Current => self.current.clone().expect("only an assignment reads its own place"),
            ExprKind::Param(param) => self.params[*param].clone(),
            ExprKind::Terrain(terrain) => {
                self.terrains_in_play.insert(*terrain);
                Set::Known(self.terrains[*terrain].clone()).into()
            }
            ExprKind::Variable(variable) => {
                let index = self.index_into(*variable, operands);
                self.read(*variable, index)
            }
            ExprKind::Field(params) => self.field(&operands[0], params, &expr.ty),
            ExprKind::MemberHome(kind) => self.member_home(&operands[0], *kind).into(),
            ExprKind::Pictured(_) => unreachable!("only a layer starts as pictured"),
            ExprKind::Where(layer) => {
                let sought = self.expr(&operands[0]);
                self.cells_holding(*layer, &sought, None).into()
            }
            ExprKind::Builtin(Builtin::Intersection) if let ExprKind::Where(layer) = operands[1].kind => {
                let among = self.operand(Builtin::Intersection, &operands[0]);
                let sought = self.expr(&operands[1].operands[0]);
                self.cells_holding(layer, &sought, Some(among.set())).into()
            }
            ExprKind::Aggregate(..)
            | ExprKind::Builtin(Builtin::Flood | Builtin::Route | Builtin::Nearer)
                if let Some(value) = self.folded(expr) =>
            {
                value
            }
            ExprKind::Def { def, personal } => self.def(*def, *personal, operands),
            ExprKind::Aggregate(how, local) => self.aggregate(*how, *local, &operands[0], &operands[1]),
            ExprKind::Chose(named) => self.chose(&operands[0], named.family, &named.rows).into(),
            ExprKind::Can(named) => {
                let seat = self.word(&operands[0]);
                self.can(seat, &self.rules.rows_among(named)).into()
            }
            ExprKind::NamedCell(name) => self.named_cell(*name, &expr.span).into(),
            ExprKind::Builtin(Builtin::If) => {
                let condition = self.decision(&operands[0]);
                self.choose(
                    self.layout.encoding(&expr.ty),
                    condition,
                    |this| this.expr(&operands[1]),
                    |this| this.expr(&operands[2]),
                )
            }
            ExprKind::Builtin(Builtin::And) => {
                let left = self.word(&operands[0]);
                self.and_then(left, |this| this.word(&operands[1])).into()
            }
            ExprKind::Builtin(Builtin::Or) => {
                let left = self.word(&operands[0]);
                self.or_else(left, |this| this.word(&operands[1])).into()
            }
            ExprKind::Builtin(builtin) => {
                let values: Vec<Lowered> =
                    operands.iter().map(|operand| self.operand(*builtin, operand)).collect();
                self.builtin(*builtin, &values, expr)
            }
        }
    }

    fn def(&mut self, def: usize, personal: bool, operands: &'a [Expr]) -> Lowered {
        let mut values: Vec<Lowered> = operands.iter().map(|operand| self.expr(operand)).collect();
        let me = if personal { Some(values.remove(0).word()) } else { self.me };
        let arguments = values.into_iter().enumerate().map(|(index, value)| (Local(index), value)).collect();
        let outer = (std::mem::replace(&mut self.me, me), std::mem::replace(&mut self.locals, arguments));
        let value = self.def_from_table(def).unwrap_or_else(|| self.expr(&self.rules.defs[def]));
        (self.me, self.locals) = outer;
        value
    }

    fn chose(&mut self, player: &'a Expr, family: Option<usize>, rows: &[usize]) -> Word {
        let seat = self.word(player);
        let by_family = family.map(|family| (self.layout.chosen_family, family));
        let by_row = rows.iter().map(|&row| (self.layout.chosen_row, row));
        let tests: Vec<_> = by_family.into_iter().chain(by_row).collect();
        tests.into_iter().fold(Word::ZERO, |found, (marks, index)| {
            let mark = self.ir.load(marks, seat);
            let is_it = self.ir.op(Op::Equal, mark, index + 1);
            self.ir.op(Op::Or, found, is_it)
        })
    }

    /// The built-ins whose operands are all worked out first.
    fn builtin(&mut self, builtin: Builtin, values: &[Lowered], expr: &'a Expr) -> Lowered {
        let word = |index: usize| values[index].word();
        let set = |index: usize| values[index].set();
        let geometry = self.geometry();
        match builtin {
            Builtin::If | Builtin::And | Builtin::Or => unreachable!("these do not work out every operand"),
            Builtin::Not => self.ir.not(word(0)).into(),
            Builtin::Equal => self.equal(&values[0], &values[1]).into(),
            Builtin::In => self.is_member(&values[0], &values[1]).into(),
            Builtin::NotEqual | Builtin::NotIn => {
                let positive = if builtin == Builtin::NotIn { Builtin::In } else { Builtin::Equal };
                let holds = self.builtin(positive, values, expr).word();
                self.ir.not(holds).into()
            }
            Builtin::Less => self.ir.op(Op::Less, word(0), word(1)).into(),
            Builtin::AtMost => self.ir.op(Op::AtMost, word(0), word(1)).into(),
            Builtin::Greater => self.ir.op(Op::Less, word(1), word(0)).into(),
            Builtin::AtLeast => self.ir.op(Op::AtMost, word(1), word(0)).into(),

            Builtin::Add => self.arithmetic(Op::Add, &values[0], &values[1]),
            Builtin::Sub => self.arithmetic(Op::Sub, &values[0], &values[1]),
            Builtin::Mul => self.arithmetic(Op::Mul, &values[0], &values[1]),
            Builtin::Negate => self.negate(&values[0]),
            Builtin::Div => self.divide(Op::Div, word(0), word(1)).into(),
            Builtin::Mod => self.divide(Op::Mod, word(0), word(1)).into(),
            Builtin::Min | Builtin::Max => {
                let op = if builtin == Builtin::Min { Op::Min } else { Op::Max };
                values[1..].iter().fold(word(0), |best, next| self.ir.op(op, best, next.word())).into()
            }
            Builtin::Abs => self.absolute(word(0)).into(),
            Builtin::Sign if expr.ty == Type::Int => self.sign(word(0)).into(),
            Builtin::Sign => self.first_move(values[0].pair()).into(),
            Builtin::Range => [word(0), word(1)].into(),
            Builtin::Random => {
                let drawn = self.random(&values[0], &expr.operands[0].span);
                if let Some(words) = drawn.signal_words() {
                    self.note(TraceEvent::Drew(expr.ty.clone()), &expr.span, words);
                }
                drawn
            }

            Builtin::Round => self.counter(self.layout.round).into(),
            Builtin::Step => self.counter(self.layout.step).into(),
            Builtin::Players => self.group(self.layout.alive.values.high.into()),
            Builtin::Alive => {
                let alive = self.alive();
                self.group(alive)
            }
            Builtin::Foe => self.ir.op(Op::Xor, word(0), 1).into(),
            Builtin::Foes => {
                let (alive, team) = (self.alive(), self.team_of(word(0)));
                let others = self.ir.op(Op::AndNot, alive, team);
                self.group(others)
            }
            Builtin::Allies => {
                let (alive, team, own) =
                    (self.alive(), self.team_of(word(0)), self.ir.op(Op::ShiftLeft, 1, word(0)));
                let teammates = self.ir.op(Op::AndNot, team, own);
                let allies = self.ir.op(Op::And, teammates, alive);
                self.group(allies)
            }
            Builtin::This => self.this_action.expect("`this` is checked to be in an action").into(),
            Builtin::ActionOf => self.chosen_action(word(0)).expect("the rules use actions as values").into(),
            Builtin::Home => self.nth_home(&self.homes.clone(), word(0)).into(),

            Builtin::Rows => Word::from(geometry.rows).into(),
            Builtin::Cols => Word::from(geometry.cols).into(),
            Builtin::Cell => self.cell_at([word(0), word(1)], Word::ONE).into(),
            Builtin::RowOf | Builtin::ColOf => {
                let parts = match &values[0] {
                    Lowered::Pair(offset) => *offset,
                    _ => {
                        self.require_all_somewhere(values, expr);
                        self.coordinates(word(0))
                    }
                };
                parts[usize::from(builtin == Builtin::ColOf)].into()
            }
            Builtin::Move => self.moved(word(0), values[1].pair()).into(),
            Builtin::MoveBack | Builtin::ShiftBack => {
                let forwards = if builtin == Builtin::MoveBack { Builtin::Move } else { Builtin::Shift };
                let back = self.negate(&values[1]);
                self.builtin(forwards, &[values[0].clone(), back], expr)
            }
            Builtin::Between => {
                self.require_all_somewhere(values, expr);
                self.between(word(0), word(1)).into()
            }
            Builtin::Distance => {
                self.require_all_somewhere(values, expr);
                self.distance(word(0), word(1)).into()
            }
            Builtin::Slide => self.slide(word(0), values[1].pair()).into(),
            Builtin::Clockwise => self.clockwise(values[0].pair()).into(),

            Builtin::Board => self.whole_board().into(),
            Builtin::Row | Builtin::Column => self.stripe(builtin == Builtin::Row, word(0)).into(),
            Builtin::List => self.list(values, self.layout.encoding(&expr.ty)),
            Builtin::Union => self.set_operation(Op::Or, &values[0], &values[1]),
            Builtin::Intersection => self.set_operation(Op::And, &values[0], &values[1]),
            Builtin::Difference => self.set_operation(Op::AndNot, &values[0], &values[1]),
            Builtin::Shift if expr.ty == Type::Pattern => {
                self.shift_pattern(values[0].pattern(), values[1].pair()).into()
            }
            Builtin::Shift => self.shift(set(0), values[1].pair()).into(),
            Builtin::Spread => self.spread(set(0), values[1].pattern()).into(),
            Builtin::Count => self.count(&values[0]).into(),
            Builtin::Only => self.only(&values[0], expr.ty.clone(), &expr.operands[0].span),
            Builtin::Ray => self.ray(set(0), values[1].pair(), set(2)).into(),
            Builtin::Flood => match values.get(2) {
                None => self.flood(set(0), set(1)).into(),
                Some(ways) => {
                    self.flood_by(set(0), set(1), ways.pattern(), values.get(3).map(Lowered::word)).into()
                }
            },
            Builtin::Route => self.route(set(0), set(1), set(2)).into(),
            Builtin::Nearer => self.nearer(set(0), set(1), set(2)).into(),
            Builtin::Repeats => self.repeats().into(),
            Builtin::Line => self.line(set(0), word(1)).into(),
        }
    }

    fn require_all_somewhere(&mut self, cells: &[Lowered], expr: &Expr) {
        for (cell, operand) in cells.iter().zip(&expr.operands) {
            self.require_somewhere(cell.word(), &operand.span);
        }
    }

    /// The bits of a seat and its teammates.
    fn team_of(&mut self, seat: Word) -> Word {
        if self.layout.teams.is_empty() {
            return self.ir.op(Op::ShiftLeft, 1, seat);
        }
        let teams: Vec<i64> =
            (0..self.layout.seats()).map(|seat| self.layout.with_teammates(1 << seat)).collect();
        let table = self.ir.table(&teams);
        self.ir.load(table, seat)
    }

    fn equal(&mut self, left: &Lowered, right: &Lowered) -> Word {
        match left {
            Lowered::Word(word) | Lowered::Bits(word, _) => self.ir.op(Op::Equal, *word, right.word()),
            Lowered::Pair(pair) => self.pairs_equal(*pair, right.pair()),
            Lowered::Set(set) => self.sets_equal(set, right.set()),
            Lowered::Pattern(pattern) => self.patterns_equal(pattern, right.pattern()),
        }
    }

    fn set_operation(&mut self, op: Op, left: &Lowered, right: &Lowered) -> Lowered {
        match left {
            Lowered::Set(set) => self.combine(op, set, right.set()).into(),
            Lowered::Pattern(pattern) => self.combine_patterns(op, pattern, right.pattern()).into(),
            Lowered::Bits(bits, members) => Lowered::Bits(self.ir.op(op, *bits, right.word()), *members),
            Lowered::Word(_) | Lowered::Pair(_) => unreachable!("checked to be a set"),
        }
    }

    fn list(&mut self, items: &[Lowered], encoding: Encoding) -> Lowered {
        match encoding {
            Encoding::Word | Encoding::Pair => unreachable!("a list is a set"),
            Encoding::Pattern => Pattern::of(items.iter().map(Lowered::pair).collect()).into(),
            Encoding::Bits(members) => {
                let bits = items.iter().fold(Word::ZERO, |bits, member| {
                    let bit = self.ir.op(Op::ShiftLeft, 1, member.word());
                    self.ir.op(Op::Or, bits, bit)
                });
                // The bit after the last member's is that of `nothing`.
                let may_have_nothing =
                    items.iter().any(|member| self.ir.interval(member.word()).high >= members as i64);
                Lowered::Bits(
                    if may_have_nothing { self.ir.op(Op::And, bits, all_bits(members)) } else { bits },
                    members,
                )
            }
            Encoding::Cells => {
                let known = self
                    .set_of(items.iter().filter_map(|cell| cell.word().constant()).map(|cell| cell as usize));
                let others = items.iter().map(Lowered::word).filter(|cell| cell.constant().is_none());
                Lowered::Set(others.fold(known, |set, cell| self.combine(Op::Or, &set, &Set::Single(cell))))
            }
        }
    }
}

/// Whether it says more to report an expression's operands than its value.
fn is_transparent(expr: &Expr) -> bool {
    use Builtin::{And, AtLeast, AtMost, Equal, Greater, In, Less, Not, NotEqual, NotIn, Or};
    matches!(
        expr.kind,
        ExprKind::Builtin(And | Or | Not | Equal | NotEqual | Less | AtMost | Greater | AtLeast | In | NotIn)
    )
}

/// Whether an expression's text already shows its value.
fn is_spelt_out(expr: &Expr) -> bool {
    match expr.kind {
        ExprKind::Literal(_)
        | ExprKind::Seat(_)
        | ExprKind::NamedCell(_)
        | ExprKind::Builtin(Builtin::Board) => true,
        ExprKind::Builtin(Builtin::Cell | Builtin::List | Builtin::Negate | Builtin::Range) => {
            expr.operands.iter().all(is_spelt_out)
        }
        _ => false,
    }
}
