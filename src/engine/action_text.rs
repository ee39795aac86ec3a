//! Reads actions as people, scripts and bots write them: `Guard`, `Drop(3)`, `Step((1, 0), left)`.

use super::{Action, Game};
use crate::base::diagnostic::wording::{counted, names, quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Error, Source, Span};
use crate::base::grid::{Cell, Offset};
use crate::base::value::{Type, Value};
use crate::compiler::{Choice, Row, Universe};
use crate::lang::check::number;
use crate::lang::syntax::parse_move;
use crate::lang::syntax::tree::{Call, Expr, ExprKind, Move};

/// Why a text gives no action.
pub(crate) enum ActionError {
    /// It names nothing that the player has.
    Unknown(Diagnostic),
    /// It is well formed, but one of its values is never legal.
    OutOfDomain(Diagnostic),
}

impl From<Diagnostic> for ActionError {
    fn from(diagnostic: Diagnostic) -> ActionError {
        ActionError::Unknown(diagnostic)
    }
}

impl From<ActionError> for Diagnostic {
    fn from(error: ActionError) -> Diagnostic {
        let (ActionError::Unknown(diagnostic) | ActionError::OutOfDomain(diagnostic)) = error;
        diagnostic
    }
}

impl Game {
    /// Reads one of a player's actions, as a script would write it. It need not be legal.
    ///
    /// It is an error if the game has no such seat, or the player has no such action.
    pub fn action(&self, player: usize, text: &str) -> Result<Action, Error> {
        self.check_seat(player)?;
        self.parse_action(player, &Source::new("action", text.trim()))
    }

    pub(crate) fn parse_action(&self, seat: usize, source: &Source) -> Result<Action, Error> {
        Ok(self.read_action(seat, &parse_call(source)?).map_err(Diagnostic::from)?)
    }

    pub(crate) fn read_action(&self, seat: usize, call: &Call) -> Result<Action, ActionError> {
        let index = self.row_named(seat, &call.name)?;
        let row = &self.dispatch_table().rows[index];
        if call.arguments().len() != row.choices.len()
            || call.arguments().iter().any(|given| given.body.is_some())
        {
            return Err(wrong_arguments(call, row).into());
        }
        let mut values = Vec::new();
        for (argument, choice) in call.arguments().iter().zip(&row.choices) {
            values.push(self.typed_argument(&argument.value, choice)?);
        }
        let mut number = 0;
        for ((value, argument), choice) in values.iter().zip(call.arguments()).zip(&row.choices) {
            let index = choice.universe.index_of(value, self.layout());
            number += choice.stride
                * index.ok_or_else(|| out_of_domain(call, &argument.value.span, value, choice))?;
        }
        Ok(Action::new(self.dispatch_table(), index, number))
    }

    /// The wrong letter case will do, where only one row can be meant.
    fn row_named(&self, seat: usize, name: &Span) -> Result<usize, Diagnostic> {
        let rows = &self.dispatch_table().rows;
        let alike = self.rows_like(name.text());
        let is_owned = |row: &Row| row.is_owned_by(seat);
        let own: Vec<usize> = alike.iter().copied().filter(|&index| is_owned(&rows[index])).collect();
        let exact = alike.iter().copied().filter(|&index| rows[index].name.text() == name.text());
        let player = quoted(&self.players()[seat]);
        let unknown = |message: String| Diagnostic::new(Code::UnknownAction, message);
        let suggestion = || {
            suggest(name.text(), "action", rows.iter().filter(|row| is_owned(row)).map(|row| row.name.text()))
        };
        match (
            exact.clone().find(|index| own.contains(index)),
            exact.chain(alike.iter().copied()).next(),
            &own[..],
        ) {
            (Some(index), ..) => Ok(index),
            (_, Some(other), _) if own.is_empty() || rows[other].name.text() == name.text() => {
                Err(unknown(format!("{} is not one of {player}'s actions", quoted(name.text())))
                    .label(name, format!("chosen for {player}"))
                    .label(&rows[other].name, "is for another player")
                    .with_help(suggestion()))
            }
            (_, _, [only]) => Ok(*only),
            (_, _, []) => Err(unknown(format!("there is no action called {}", quoted(name.text())))
                .label(name, "not in this game")
                .with_help(suggestion())),
            _ => Err(unknown(format!(
                "{} could be {}",
                quoted(name.text()),
                names(own.iter().map(|&index| rows[index].name.text()))
            ))
            .label(name, "these differ only in letter case")
            .with_help("write the name exactly as the rule file does")),
        }
    }

    fn typed_argument(&self, argument: &Expr, choice: &Choice) -> Result<Value, Diagnostic> {
        let (value, wanted) = (self.argument(argument)?, &choice.ty);
        if value.ty() == *wanted {
            return Ok(value);
        }
        Err(Diagnostic::new(
            Code::TypeMismatch,
            format!("expected {}, but this is {}", wanted.described(), value.ty().described()),
        )
        .label(&argument.span, value.ty().described())
        .label(&choice.name, format!("this calls for {}", wanted.described()))
        .with_help(format!("give one of {}", quoted(choice.domain.text()))))
    }

    /// An argument is read without compiling, since bots and people send one for every move.
    fn argument(&self, expr: &Expr) -> Result<Value, Diagnostic> {
        let value = match &expr.kind {
            ExprKind::Number => Some(Value::Int(number(&expr.span)?)),
            ExprKind::Group(inner) => Some(self.argument(inner)?),
            ExprKind::Named(Call { name, arguments: None, .. }) => Some(self.named_argument(name)?),
            ExprKind::Cell(row, col) => match (self.argument(row)?, self.argument(col)?) {
                (Value::Int(row), Value::Int(col)) => Some(Value::Cell(cell(row, col))),
                _ => None,
            },
            ExprKind::Prefix(minus, operand) if minus.symbol == "-" => {
                calculate(Value::Int(-1), "*", self.argument(operand)?)
            }
            ExprKind::Infix(left, operator, right) => {
                calculate(self.argument(left)?, operator.symbol, self.argument(right)?)
            }
            _ => None,
        };
        value.ok_or_else(|| {
            Diagnostic::new(Code::BadValue, "an action's argument must be a plain value")
                .label(&expr.span, "cannot be worked out here")
                .with_help(
                    "write a number, a cell such as `(1, 0)`, an offset such as `up + 2 * left`, or a player",
                )
        })
    }

    fn named_argument(&self, name: &Span) -> Result<Value, Diagnostic> {
        let (text, geometry) = (name.text(), self.layout().geometry);
        let direction =
            geometry.tiling.directions().iter().copied().find(|(known, _)| known.eq_ignore_ascii_case(text));
        match (self.param(text), direction, text) {
            (Some(value), ..) => Ok(value.clone()),
            _ if self.layout().seat(text).is_some() => Ok(Value::Player(text.to_owned())),
            (_, Some((_, offset)), _) => Ok(Value::Offset(offset)),
            (.., "rows") => Ok(Value::Int(geometry.rows as i64)),
            (.., "cols") => Ok(Value::Int(geometry.cols as i64)),
            (.., "nowhere") => Ok(Value::Cell(None)),
            _ => {
                let known = geometry
                    .tiling
                    .directions()
                    .iter()
                    .map(|&(known, _)| -> &str { known })
                    .chain(self.players().iter().map(String::as_str));
                let params = self.schema().params.iter().map(|(param, _)| param.as_str());
                Err(Diagnostic::new(
                    Code::UnknownName,
                    format!("{} is not a direction, a player or a param", quoted(text)),
                )
                .label(name, "not known in an action's argument")
                .with_help(suggest(text, "usable name", known.chain(params))))
            }
        }
    }
}

/// Parses an action that stands alone, for [`Game::read_action`].
pub(crate) fn parse_call(source: &Source) -> Result<Call, Error> {
    Ok(match parse_move(source)? {
        Move::Action(call) => call,
        Move::Nothing(span) => Call { name: span.clone(), arguments: None, span },
    })
}

fn cell(row: i64, col: i64) -> Option<Cell> {
    Some(Cell { row: row.try_into().ok()?, col: col.try_into().ok()? })
}

fn calculate(left: Value, symbol: &str, right: Value) -> Option<Value> {
    let apply = |left: i64, right: i64| match symbol {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        _ => None,
    };
    let by_parts = |left: Offset, right: Offset| {
        Some(Offset::new(apply(left.rows, right.rows)?, apply(left.cols, right.cols)?))
    };
    match (left, symbol, right) {
        (Value::Int(left), _, Value::Int(right)) => apply(left, right).map(Value::Int),
        (Value::Offset(left), "+" | "-", Value::Offset(right)) => by_parts(left, right).map(Value::Offset),
        (Value::Int(times), "*", Value::Offset(way)) | (Value::Offset(way), "*", Value::Int(times)) => {
            by_parts(Offset::new(times, times), way).map(Value::Offset)
        }
        _ => None,
    }
}

fn wrong_arguments(call: &Call, row: &Row) -> Diagnostic {
    let wanted = counted(row.choices.len(), "argument");
    let parameters: Vec<&str> = row.choices.iter().map(|choice| choice.name.text()).collect();
    let name = row.name.text();
    let form =
        if parameters.is_empty() { name.to_owned() } else { format!("{name}({})", parameters.join(", ")) };
    Diagnostic::new(Code::WrongArguments, format!("{} takes {wanted}", quoted(name)))
        .label(&call.span, counted(call.arguments().len(), "argument"))
        .label(&row.name, format!("takes {wanted}"))
        .with_help(format!("write {}, with just the values", quoted(&form)))
}

fn out_of_domain(call: &Call, argument: &Span, value: &Value, choice: &Choice) -> ActionError {
    let reach = match (&choice.ty, &choice.universe) {
        (Type::Int, &Universe::Run { low, count }) => {
            format!("this goes from {low} to {}", low + (count as i64 - 1))
        }
        (Type::Cell, _) => "this is on the board".to_owned(),
        _ => "the choices".to_owned(),
    };
    let message = format!(
        "{} is never legal: {value} is not in {}",
        quoted(call.span.text()),
        quoted(choice.domain.text())
    );
    ActionError::OutOfDomain(
        Diagnostic::new(Code::IllegalAction, message)
            .label(argument, "cannot be chosen")
            .label(&choice.domain, reach)
            .with_help(format!("choose another value for {}", quoted(choice.name.text()))),
    )
}
