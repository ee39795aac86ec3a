//! The rows of the table: their arguments, and a number for every action that they can ever offer.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Lowerer;
use super::control::iteration_count;
use super::lowered::Lowered;
use super::pattern::Pattern;
use crate::base::diagnostic::wording::{quoted, thousands};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::grid::Offset;
use crate::base::value::Type;
use crate::compiler::{Choice, Row, Universe};
use crate::lang::check::typed::{self, Clause, Expr, ExprKind, Local};
use crate::vm::ir::{Array, Interval, Word};

const MAX_CHOICES: usize = 1 << 20;

impl<'a> Lowerer<'a> {
    pub(super) fn rows(&mut self) {
        let seats = self.layout.seats();
        self.table.rows_by_seat = vec![Vec::new(); seats];
        let (mut numbers, mut actions) = (vec![0_usize; seats], vec![0_usize; seats]);
        for (index, declared) in self.rules.rows.iter().enumerate() {
            self.here = &declared.name;
            let row = self.row(index, declared);
            let count = row.choices.iter().map(|choice| choice.universe.len()).fold(1, usize::saturating_mul);
            for &seat in &declared.owners {
                actions[seat] = actions[seat].saturating_add(count);
                if actions[seat] > MAX_CHOICES || self.has_given_up {
                    return self.give_up(too_many_choices(&declared.name, actions[seat] as u64));
                }
                // A row with a cell to choose starts on a word, so that a set of cells is a run of its bits.
                let first = if innermost_cell(&self.rules.routines[row.routine]).is_some() {
                    numbers[seat].next_multiple_of(64)
                } else {
                    numbers[seat]
                };
                self.table.rows_by_seat[seat].push((index, first));
                numbers[seat] = first + row.numbers;
            }
            self.table.rows.push(row);
        }
        self.layout.legal =
            numbers.iter().map(|count| self.layout.place(count.div_ceil(64).max(1), Interval::ANY)).collect();
    }

    fn row(&mut self, index: usize, declared: &'a typed::Row) -> Row {
        let routine = &self.rules.routines[declared.routine];
        self.me = None;
        let arguments: Vec<Lowered> =
            declared.arguments.iter().map(|argument| self.constant(argument)).collect();
        let words = arguments.iter().flat_map(|argument| self.encode_constant(argument)).collect();
        self.row_arguments.push(arguments);

        let mut choices: Vec<Choice> = Vec::new();
        for (position, parameter) in routine.parameters.iter().enumerate() {
            let Some(domain) = &parameter.domain else { continue };
            let universe = self.universe(index, position, &choices, domain);
            let (name, domain, radix) = (parameter.name.clone(), domain.span.clone(), universe.len());
            choices.push(Choice { name, domain, ty: parameter.ty.clone(), universe, stride: 0, radix });
        }
        let numbers = self.number(&mut choices, innermost_cell(routine));
        Row {
            name: declared.name.clone(),
            mark: index as i64 + 1,
            signature: signature(declared.name.text(), &choices),
            owners: declared.owners.iter().fold(0, |owners, seat| owners | 1 << seat),
            routine: declared.routine,
            arguments: words,
            handovers: Vec::new(),
            costs: self.shown_costs(index, &choices),
            choices,
            numbers,
        }
    }

    /// Gives each choice its stride, and the count of all numbers. The last choice counts fastest,
    /// unless there is an `innermost` cell, which then does.
    fn number(&self, choices: &mut [Choice], innermost: Option<usize>) -> usize {
        if let Some(innermost) = innermost {
            choices[innermost].radix = 64 * self.geometry().words();
        }
        let others = (0..choices.len()).rev().filter(|&index| Some(index) != innermost);
        innermost.into_iter().chain(others).fold(1, |stride, index| {
            choices[index].stride = stride;
            stride.saturating_mul(choices[index].radix)
        })
    }

    /// Binds a row's typed parameters to its arguments.
    pub(super) fn bind_arguments(&mut self, row: usize) {
        let parameters = self.rules.routines[self.rules.rows[row].routine].parameters.iter().enumerate();
        let typed =
            parameters.filter(|(_, parameter)| parameter.domain.is_none()).map(|(index, _)| Local(index));
        self.locals = typed.zip(self.row_arguments[row].iter().cloned()).collect();
        self.this_action = self.members_for_rows([row]).map(|members| members[0].into());
    }

    /// Binds a row's parameters, the `chosen` ones to any value that they can have.
    fn bind_unknown_choices(&mut self, row: usize, chosen: &[Choice]) {
        self.bind_arguments(row);
        let routine = self.rules.rows[row].routine;
        let parameters = self.rules.routines[routine].parameters.iter().enumerate();
        for ((index, _), choice) in parameters.filter(|(_, parameter)| parameter.domain.is_some()).zip(chosen)
        {
            let mut slot = self.frames[routine].parameters[index];
            if let (Type::Int, &Universe::Run { low, count: count @ 1.. }) = (&choice.ty, &choice.universe) {
                slot.array =
                    Array { values: Interval::new(low, low.saturating_add(count as i64 - 1)), ..slot.array };
            }
            let value = self.load(slot, Word::ZERO);
            self.locals.insert(Local(index), value);
        }
    }

    fn universe(&mut self, row: usize, position: usize, earlier: &[Choice], domain: &'a Expr) -> Universe {
        let parameter = &self.rules.routines[self.rules.rows[row].routine].parameters[position];
        match &parameter.ty {
            Type::Cell => Universe::Run { low: 0, count: self.geometry().cells() },
            Type::Player => Universe::Run { low: 0, count: self.layout.seats() },
            Type::Member(kind) => Universe::Run { low: 0, count: kind.members().len() },
            Type::Offset => Universe::Offsets(self.offsets(row, earlier, domain)),
            Type::Bool
            | Type::Cells
            | Type::Pattern
            | Type::Players
            | Type::Members(_)
            | Type::Range
            | Type::Invalid => {
                unreachable!("no domain has members of this type")
            }
            Type::Int => {
                let (bounds, is_constant) = self.bounds_of(row, earlier, domain);
                let count = iteration_count(bounds.low, bounds.high);
                // Arithmetic on a stat without bounds, as in `gold / 2`, has bounds that only look known.
                if !is_constant && (bounds.low == i64::MIN || bounds.high == i64::MAX || count > 1 << 40) {
                    self.give_up(unbounded(&parameter.name, &domain.span));
                } else if count > MAX_CHOICES as u64 {
                    let help = "choose from a shorter range, or pick a large number in several steps";
                    self.give_up(too_many_choices(&domain.span, count).with_help(help));
                } else {
                    return Universe::Run { low: bounds.low, count: count as usize };
                }
                Universe::Run { low: 0, count: 0 }
            }
        }
    }

    /// The lowest and highest that a range can reach, for any owner, and whether it is a constant. It may be empty.
    fn bounds_of(&mut self, row: usize, earlier: &[Choice], range: &'a Expr) -> (Interval, bool) {
        let mut is_constant = true;
        let for_each_owner = self.rules.rows[row].owners.iter().map(|&seat| {
            self.me = Some(seat.into());
            let mut bounds = Interval::ANY;
            let constant = self.evaluate(&Type::Range, |this| {
                this.bind_unknown_choices(row, earlier);
                let [low, high] = this.expr(range).pair();
                bounds = Interval::new(this.ir.interval(low).low, this.ir.interval(high).high);
                [low, high].into()
            });
            match constant {
                Ok(Some(Lowered::Pair([Word::Constant(low), Word::Constant(high)]))) => {
                    Interval::new(low, high)
                }
                _ => {
                    is_constant = false;
                    bounds
                }
            }
        });
        let bounds = for_each_owner.reduce(Interval::hull).unwrap_or(Interval::new(1, 0));
        (bounds, is_constant)
    }

    /// The offsets of a constant pattern, filtered or not. Any other pattern may hold every offset that fits on the board.
    fn offsets(&mut self, row: usize, earlier: &[Choice], pattern: &'a Expr) -> Vec<Offset> {
        let mut all = Pattern::Known([].into());
        for &seat in &self.rules.rows[row].owners {
            self.me = Some(seat.into());
            let mut widest = None;
            let constant = self.evaluate(&Type::Pattern, |this| {
                this.bind_unknown_choices(row, earlier);
                widest = this.expr(pattern).pattern().unfiltered();
                widest.clone().map_or_else(|| this.placeholder(&Type::Pattern), Lowered::from)
            });
            let own = match (widest, constant) {
                (Some(own @ Pattern::Known(_)), _) | (Some(_), Ok(Some(Lowered::Pattern(own)))) => Some(own),
                _ => None,
            };
            let Some(own) = own else {
                let reach = |size: usize| (size as i64 - 1).max(1);
                let (rows, cols) = (reach(self.geometry().rows), reach(self.geometry().cols));
                return (-rows..=rows)
                    .flat_map(|row| (-cols..=cols).map(move |col| Offset::new(row, col)))
                    .collect();
            };
            all = self.combine_patterns(crate::vm::ir::Op::Or, &all, &own);
        }
        match all {
            Pattern::Known(offsets) => offsets.to_vec(),
            _ => Vec::new(),
        }
    }

    /// The costs as `table` shows them: a number wherever the row's arguments settle it.
    fn shown_costs(&mut self, row: usize, choices: &[Choice]) -> Vec<(String, Result<i64, Span>)> {
        let declared = &self.rules.rows[row];
        let clauses = &self.rules.routines[declared.routine].clauses;
        let mut costs = Vec::new();
        for (position, clause) in clauses.iter().enumerate() {
            let Clause::Cost { stat, amount, .. } = clause else { continue };
            let amounts: Vec<Option<i64>> = declared
                .owners
                .iter()
                .map(|&seat| self.settled_cost(row, seat, choices, &clauses[..position], amount))
                .collect();
            let settled = amounts
                .first()
                .copied()
                .flatten()
                .filter(|&first| amounts.iter().all(|&other| other == Some(first)));
            costs.push((
                self.rules.variables[*stat].name.text().to_owned(),
                settled.ok_or_else(|| amount.span.clone()),
            ));
        }
        costs
    }

    fn settled_cost(
        &mut self,
        row: usize,
        seat: usize,
        choices: &[Choice],
        above: &'a [Clause],
        amount: &'a Expr,
    ) -> Option<i64> {
        self.me = Some(seat.into());
        let (_, amount) = self.separately(|this| {
            this.bind_unknown_choices(row, choices);
            for clause in above {
                if let Clause::Let { local, value } = clause {
                    let value = this.expr(value);
                    this.locals.insert(*local, value);
                }
            }
            this.word(amount)
        });
        amount.constant()
    }
}

/// Which of the chosen parameters is the last cell that no later domain depends on.
pub(super) fn innermost_cell(routine: &typed::Routine) -> Option<usize> {
    let chosen: Vec<(usize, &Expr)> = routine
        .parameters
        .iter()
        .enumerate()
        .filter_map(|(index, parameter)| Some((index, parameter.domain.as_ref()?)))
        .collect();
    (0..chosen.len()).rev().find(|&position| {
        let (index, domain) = chosen[position];
        domain.ty == Type::Cells
            && !chosen[position + 1..].iter().any(|(_, later)| mentions(later, Local(index)))
    })
}

pub(super) fn mentions(expr: &Expr, local: Local) -> bool {
    matches!(expr.kind, ExprKind::Local(found) if found == local)
        || expr.operands.iter().any(|operand| mentions(operand, local))
}

fn signature(name: &str, choices: &[Choice]) -> u32 {
    let numbering: Vec<_> =
        choices.iter().map(|choice| (choice.ty.name(), &choice.universe, choice.stride)).collect();
    let hash = FxBuildHasher.hash_one((name, numbering));
    (hash ^ hash >> 32) as u32
}

fn too_many_choices(place: &Span, count: u64) -> Diagnostic {
    let (count, limit) = (thousands(count), thousands(MAX_CHOICES as u64));
    Diagnostic::new(
        Code::LimitChoices,
        format!("a player could have {count} choices in a step, and the limit is {limit}"),
    )
    .label(place, "the limit is passed here")
    .with_help("a cell counts as the whole board; choose an offset instead, or split the move over two steps")
}

fn unbounded(parameter: &Span, range: &Span) -> Diagnostic {
    Diagnostic::new(
        Code::UnboundedChoice,
        format!("there is no telling how far the choice of {} can go", quoted(parameter.text())),
    )
    .label(range, "has no known bounds")
    .with_help("give each stat in it a `min` and a `max`, or bound it here, as in `1 to min(gold, 10)`")
}
