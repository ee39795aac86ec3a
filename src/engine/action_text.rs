//! Reads actions as people, scripts and bots write them: `Guard`, `Drop(3)`, `Step((1, 0), left)`.

use super::{Action, Game};
use crate::base::diagnostic::wording::{counted, names, quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Error, Source, Span};
use crate::base::grid::CellName;
use crate::base::value::{Kind, Type, Value};
use crate::compiler::{Choice, Row, Schema, Universe};
use crate::lang::syntax::tree::{Call, Expr, Move};
use crate::lang::syntax::{Section, habit_behind, parse_move};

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
            let error = wrong_arguments(call, row);
            return Err(match habit_behind(&call.name, Section::UnknownAction) {
                Some(habit) => error.with_help(habit).into(),
                None => error.into(),
            });
        }
        let mut values = Vec::new();
        for (argument, choice) in call.arguments().iter().zip(&row.choices) {
            values.push(self.typed_argument(&argument.value, choice)?);
        }
        let mut number = 0;
        for ((value, argument), choice) in values.iter().zip(call.arguments()).zip(&row.choices) {
            let index = choice.universe.index_of(value, self.layout());
            number += choice.stride
                * index
                    .ok_or_else(|| out_of_domain(call, &argument.value.span, value, choice, self.schema()))?;
        }
        Ok(Action::new(self.dispatch_table(), index, number))
    }

    /// Finds a row by its name. The wrong letter case is accepted where only one row can be meant.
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
                .with_help(habit_behind(name, Section::UnknownAction).unwrap_or_else(suggestion))),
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
        let wanted = &choice.ty;
        // Recordings and bots write a member or a cell by its name, even where one of the rules' own names hides that.
        if let (Type::Member(kind), Some(name)) = (wanted, argument.as_name())
            && let Some(member) = member_named(kind, name.text())
        {
            return Ok(Value::Member(kind.clone(), Some(member.clone())));
        }
        let cell_name =
            argument.as_name().and_then(|name| CellName::parse(&name.text().to_ascii_lowercase()));
        if let (Type::Cell, Some(cell)) =
            (wanted, cell_name.and_then(|name| self.schema().geometry.named_cell(name)))
        {
            return Ok(Value::Cell(Some(cell)));
        }
        let value = self.argument_value(argument)?;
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
}

/// Parses an action that stands alone, for [`Game::read_action`].
pub(crate) fn parse_call(source: &Source) -> Result<Call, Error> {
    Ok(match parse_move(source)? {
        Move::Action(call) => call,
        Move::Nothing(span) => Call { name: span.clone(), arguments: None, span },
    })
}

/// The wrong letter case is accepted where only one member can be meant.
fn member_named<'a>(kind: &'a Kind, name: &str) -> Option<&'a String> {
    let alike: Vec<&String> =
        kind.members().iter().filter(|member| member.to_lowercase() == name.to_lowercase()).collect();
    alike.iter().copied().find(|&member| member == name || alike.len() == 1)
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

fn out_of_domain(
    call: &Call,
    argument: &Span,
    value: &Value,
    choice: &Choice,
    schema: &Schema,
) -> ActionError {
    let reach = match (&choice.ty, &choice.universe) {
        (Type::Int, &Universe::Run { low, count }) => {
            format!("this goes from {low} to {}", low + (count as i64 - 1))
        }
        (Type::Cell, _) => "this is on the board".to_owned(),
        _ => "the choices".to_owned(),
    };
    // A cell off the board has the value `nowhere`, which would not tell which argument is meant.
    let value = if *value == Value::Cell(None) { argument.text().to_owned() } else { schema.text_of(value) };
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
