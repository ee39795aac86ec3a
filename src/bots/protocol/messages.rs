//! The messages of the protocols `json` and `json-short`. Fields may be added; `docs/bots.md` has those that are promised.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value as Json, json};

use crate::agents::Turn;
use crate::base::grid::{Notation, Tiling};
use crate::base::value::Value;
use crate::bots::SeatConfig;
use crate::engine::{Action, Game, Observation, Play, Region};

use crate::view::{match_json, state_json, table_json};

/// The protocol's version. It changes only if a bot that was written for the previous one could go wrong.
pub(crate) const VERSION: u64 = 1;

pub(super) fn start(config: &SeatConfig) -> Json {
    let (configured, game) = (config.configured, &config.configured.game);
    let mut table = table_json(game);
    json!({
        "type": "start",
        "version": VERSION,
        "title": game.title(),
        "digest": game.digest(),
        "players": game.players(),
        "you": game.players()[config.seat],
        "teams": table["teams"].take(),
        "kinds": table["kinds"].take(),
        "turns": if game.schema().turns_alternate { "alternate" } else { "simultaneous" },
        "steps_per_round": game.schema().steps_per_round,
        "max_steps": configured.max_steps,
        "time_ms": config.limits.each_move.as_millis() as u64,
        "first_time_ms": config.limits.first_move.as_millis() as u64,
        "memory_mb": config.limits.memory_mb,
        "board": board(game),
        "params": table["params"].take(),
        "settings": configured.settings,
        "map": configured.map,
        "priorities": table["priorities"].take(),
        "actions": actions_by_name(&table["rows"]),
    })
}

pub(super) fn turn<'a>(turn: &'a Turn<'a>, form: LegalForm) -> TurnMessage<'a> {
    let game = turn.game();
    let written =
        |play: &Play| if let Play::Act(action) = play { Some(game.action_name(*action)) } else { None };
    let state = |seen: Observation| state_json(&seen.to_match(0));
    TurnMessage {
        state: state(turn.forecast()),
        legal: LegalList { turn, form },
        planned: turn.planned.iter().map(written).collect(),
        known: turn.looks_ahead().then(|| state(turn.observation())),
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "turn")]
pub(super) struct TurnMessage<'a> {
    state: Json,
    legal: LegalList<'a>,
    planned: Vec<Option<String>>,
    known: Option<Json>,
}

/// How a turn gives each legal action.
#[derive(Clone, Copy)]
pub(super) enum LegalForm {
    /// An object with the action's text, name and choices.
    Parts,
    Text,
}

/// The legal actions are written one at a time. There can be a million, and a tree of them all would take many
/// times the memory of their text.
struct LegalList<'a> {
    turn: &'a Turn<'a>,
    form: LegalForm,
}

impl Serialize for LegalList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (game, actions) = (self.turn.game(), self.turn.legal_actions());
        match self.form {
            LegalForm::Parts => serializer.collect_seq(actions.map(|action| legal_action(game, action))),
            LegalForm::Text => serializer.collect_seq(actions.map(|action| game.action_name(action))),
        }
    }
}

/// The final result as `play --json` prints it, or `None` if the game's `score` fails, which the referee
/// reports.
pub(super) fn end(end: &Observation) -> Option<Json> {
    let Ok(Json::Object(mut result)) = match_json(&mut end.to_match(0)) else { return None };
    result.shift_insert(0, "type".to_owned(), "end".into());
    Some(result.into())
}

fn board(game: &Game) -> Option<Json> {
    let ((rows, cols), schema) = (game.board_size()?, game.schema());
    let grid = match schema.geometry.tiling {
        Tiling::Square => "square",
        Tiling::Hex => "hex",
    };
    let coordinates = match schema.geometry.notation {
        Notation::Numbers => None,
        Notation::Letters { is_from_top: false } => Some("a1"),
        Notation::Letters { is_from_top: true } => Some("a1 from top"),
    };
    let drawn = |region: &Region| (region.name.clone(), Value::Cells(region.cells()).to_json());
    Some(object([
        ("rows", rows.into()),
        ("cols", cols.into()),
        ("wraps", schema.edges_wrap().into()),
        ("grid", grid.into()),
        ("coordinates", coordinates.into()),
        ("terrain", schema.terrains.iter().map(drawn).collect()),
        ("homes", schema.homes.iter().map(drawn).collect()),
    ]))
}

/// The rows of `table --json`, without the paths of the referee's files.
fn actions_by_name(rows: &Json) -> Map<String, Json> {
    const FIELDS: [&str; 6] = ["family", "owners", "priority", "costs", "arguments", "choices"];
    let entry = |row: &Json| {
        Some((row["name"].as_str()?.to_owned(), object(FIELDS.map(|field| (field, row[field].clone())))))
    };
    rows.as_array().into_iter().flatten().filter_map(entry).collect()
}

fn legal_action(game: &Game, action: Action) -> Json {
    let row = &game.schema().rows[action.row()];
    let choices = row.choices.iter().zip(game.action_arguments(action));
    object([
        ("action", game.action_name(action).into()),
        ("name", row.name.as_str().into()),
        ("choices", choices.map(|((name, _), value)| (name.as_str(), value.to_json())).collect()),
    ])
}

/// Builds an object without copying its parts as `json!` does, which matters in a message for every move.
fn object<const N: usize>(fields: [(&str, Json); N]) -> Json {
    fields.into_iter().collect()
}
