//! The actions that a person may choose, each with a number to type.

use crate::agents::Turn;
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Diagnostic, Source};
use crate::base::value::Type;
use crate::engine::{Action, ActionRow, Game, Match};

pub(super) struct Menu {
    pub game: Game,
    pub seat: usize,
    /// The state that the action is chosen on.
    pub state: Match,
    /// Whether `state` is only a forecast, so that an action that is illegal in it may turn out legal.
    pub is_forecast: bool,
    pub items: Vec<Item>,
    /// Every action that has a number, though it may be illegal now.
    numbered: Vec<Item>,
}

#[derive(Clone)]
pub(super) struct Item {
    pub number: String,
    pub action: Action,
}

impl Menu {
    pub fn new(turn: &Turn) -> Menu {
        let (game, seat) = (turn.game().clone(), turn.seat());
        let (state, is_forecast) = (turn.forecast().to_match(0), !turn.planned.is_empty());
        let mut menu = Menu { game, seat, state, is_forecast, items: Vec::new(), numbered: Vec::new() };
        let in_order = |(index, action): (usize, Action)| Item { number: (index + 1).to_string(), action };
        let rows: Vec<(usize, &ActionRow)> = menu.rows().collect();
        let (items, numbered) = match rows[..] {
            // If the only action takes one number, that is its number in the menu, so that `3` means
            // `Drop(3)`.
            [(_, only)] if takes_one_number(only) => {
                let by_value =
                    |action| Item { number: menu.game.action_arguments(action)[0].to_string(), action };
                (turn.legal_actions().map(by_value).collect(), Vec::new())
            }
            // Illegal actions are numbered too, so that a number keeps its meaning from turn to turn.
            _ if rows.iter().all(|(_, row)| row.choices.is_empty()) => {
                let all: Vec<Item> = rows
                    .iter()
                    .filter_map(|&(row, _)| menu.game.first_action_of(row))
                    .enumerate()
                    .map(in_order)
                    .collect();
                let legal: Vec<Action> = turn.legal_actions().collect();
                (all.iter().filter(|item| legal.contains(&item.action)).cloned().collect(), all)
            }
            _ => (turn.legal_actions().enumerate().map(in_order).collect(), Vec::new()),
        };
        (menu.items, menu.numbered) = (items, numbered);
        menu
    }

    /// The seat's rows, each with its place in the table.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &ActionRow)> {
        self.game.schema().rows.iter().enumerate().filter(|(_, row)| row.owners.contains(&self.seat))
    }

    pub fn has_row_called(&self, name: &str) -> bool {
        self.rows().any(|(_, row)| row.name.as_str().eq_ignore_ascii_case(name))
    }

    pub fn legal_action_of(&self, row: usize) -> Option<Action> {
        self.items.iter().map(|item| item.action).find(|action| action.row() == row)
    }

    pub fn with_number(&self, number: &str) -> Option<Action> {
        self.items.iter().chain(&self.numbered).find(|item| item.number == number).map(|item| item.action)
    }

    /// Reads an action as a script writes it.
    pub fn parse(&self, written: &str) -> Result<Action, Diagnostic> {
        let parsed = self.game.parse_action(self.seat, &Source::new("input", written));
        parsed.map_err(|error| error.diagnostics()[0].clone())
    }

    pub fn is_legal(&self, action: Action) -> bool {
        self.items.iter().any(|item| item.action == action)
    }

    /// Whether each value of the action is one that its parameter offers now.
    pub fn is_in_domains(&self, action: Action) -> bool {
        !matches!(self.state.clone().refusal(self.seat, action), Ok(Some(refused)) if refused.is_by_domain)
    }

    /// Returns the action if it is legal, or else the reason why it is not.
    pub fn approve(&mut self, action: Action) -> Result<Action, String> {
        if self.is_legal(action) {
            return Ok(action);
        }
        let name = quoted(&self.game.action_name(action));
        let why = match self.state.refusal(self.seat, action) {
            Ok(Some(refused)) => format!(": {} ({})", refused.reason, refused.clause.file_and_line()),
            _ => String::new(),
        };
        Err(if self.is_forecast {
            format!("{name} would not be legal{why}; put `!` after it to plan it anyway")
        } else {
            format!("{name} is not legal now{why}")
        })
    }
}

fn takes_one_number(row: &ActionRow) -> bool {
    matches!(&row.choices[..], [(_, Type::Int)])
}
