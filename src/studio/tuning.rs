//! The values that can be tried without editing the file: params, members' fields and rows' arguments.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::base::value::Value;
use crate::engine::Game;

/// Each value, by the name that `--set` takes.
fn values(game: &Game) -> Vec<(String, Value)> {
    let mut values = game.schema().params.clone();
    for row in game.table() {
        for (argument, value) in row.arguments {
            // Players can have rows of one name, which a setting changes together.
            let name = format!("{}.{argument}", row.name);
            if values.iter().all(|(known, _)| *known != name) {
                values.push((name, value));
            }
        }
    }
    values
}

/// The settings as `NAME = VALUE`, without those whose name has gone from the rules or whose value is in them.
pub(super) fn settings_for(written: &Game, tried: &BTreeMap<String, String>) -> Vec<String> {
    let setting = |(name, value): (String, Value)| {
        let text = tried.get(&name).filter(|text| **text != written.schema().text_of(&value))?;
        Some(format!("{name} = {text}"))
    };
    values(written).into_iter().filter_map(setting).collect()
}

/// A control for each value of `written`. `tuned` is the same rules with settings.
pub(super) fn controls(written: &Game, tuned: &Game) -> Json {
    let tuned_values: BTreeMap<String, Value> = values(tuned).into_iter().collect();
    let control = |(name, value): (String, Value)| {
        let choices = match &value {
            Value::Bool(_) => vec!["false".to_owned(), "true".to_owned()],
            Value::Player(_) => written.players().to_vec(),
            Value::Member(kind, _) => kind.members().to_vec(),
            _ => Vec::new(),
        };
        json!({
            "type": value.ty().name(),
            "written": written.schema().text_of(&value),
            "value": tuned.schema().text_of(tuned_values.get(&name).unwrap_or(&value)),
            "choices": choices,
            "name": name,
        })
    };
    values(written).into_iter().map(control).collect()
}
