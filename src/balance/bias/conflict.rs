//! A conflict as it is reported: in a sentence, in JSON, and as a script.

use std::path::Path;

use serde_json::json;

use super::conflict_set::Example;
use super::difference::{Fact, Subject, fact};
use super::given_lines::GivenLine;
use super::shrink::{follow, played_in};
use super::trial::Trials;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::wording::{printable, quoted};
use crate::contest::referee::{Played, Recorder, queues};
use crate::engine::Game;
use crate::engine::catalog::ConfiguredGame;
use crate::view::play_name;

/// Two actions of one priority, and a step in which their order matters.
pub(crate) struct Conflict {
    /// The two players and their actions, in seat order.
    sides: [Side; 2],
    /// The name of the actions' priority, if the game has priorities.
    priority: Option<String>,
    /// Whether an `order … by` put the two actions level.
    is_tie: bool,
    subject: Subject,
    in_seat_order: Fact,
    in_other_order: Fact,
    /// The match's seed, if anything was drawn.
    seed: Option<u64>,
    /// The step at which a match from the ordinary start reached the conflict.
    step: u64,
    given_lines: Vec<GivenLine>,
    lead_up: Vec<Played>,
    last_step: Vec<Played>,
}

struct Side {
    player: String,
    action: String,
}

impl Conflict {
    /// Replays the example in both orders, to describe the difference.
    pub(super) fn new(game: &Game, example: &Example, step: u64, trials: &mut Trials) -> Option<Conflict> {
        let Example { route, plays, exchange, subject } = example;
        let (mut state, lead_up) = follow(game, route, trials)?;
        let last_step = played_in(&mut state, plays)?;
        trials.play_as_usual(&state, plays);
        trials.replay(&state, plays, exchange.order());
        let (usual, other) = (&trials.usual, &trials.other);
        let side =
            |seat: usize| Side { player: game.players()[seat].clone(), action: play_name(game, plays[seat]) };
        let has_drawn = trials.has_action_drawn() || usual.state.generator() as u64 != route.seed;
        let priority = game.priority_of(plays[exchange.later])?;
        Some(Conflict {
            sides: [exchange.earlier, exchange.later].map(side),
            priority: game.schema().priorities.get(priority).cloned(),
            is_tie: game.has_order(priority),
            subject: *subject,
            in_seat_order: fact(*subject, usual, other),
            in_other_order: fact(*subject, other, usual),
            seed: has_drawn.then_some(route.seed),
            step,
            given_lines: route.given_lines.clone(),
            lead_up,
            last_step,
        })
    }

    pub fn summary(&self) -> String {
        let (now, otherwise) = (&self.in_seat_order.clause, &self.in_other_order.clause);
        printable(&format!("{}, so {now}; in the other order {otherwise}.", self.who_runs_first()))
    }

    /// The change to the rules that makes the two actions run together, as a clause.
    pub(super) fn remedy(&self) -> String {
        let order = self.priority.as_ref().map_or("order".to_owned(), |name| format!("order {name}"));
        match self.is_tie {
            true => format!("write `{order} by …, together` or `{order} together`"),
            false => format!("write `{order} together`"),
        }
    }

    fn who_runs_first(&self) -> String {
        let told = |side: &Side| format!("{} by {}", quoted(&side.action), quoted(&side.player));
        format!("{} runs before {}", told(&self.sides[0]), told(&self.sides[1]))
    }

    pub(super) fn to_json(&self) -> serde_json::Value {
        let actions =
            self.sides.each_ref().map(|side| json!({ "player": side.player, "action": side.action }));
        json!({
            "actions": actions,
            "priority": self.priority,
            "step": self.step,
            "differs": self.subject.name(),
            "summary": self.summary(),
        })
    }

    /// The text of a `.match` file that is to be saved in `folder`, which must exist.
    pub fn script(&self, configured: &ConfiguredGame, folder: &Path) -> Result<String, Diagnostic> {
        let opening = Recorder::new(configured, folder)?.opening(self.seed);
        let [lead_up, last_step] =
            [&self.lead_up, &self.last_step].map(|plays| queues(&configured.game, plays, |_| String::new()));
        let explanation = comment(&format!(
            "{}, only because of their seats.\nSo {}. In the other order {}.",
            self.who_runs_first(),
            self.in_seat_order.clause,
            self.in_other_order.clause
        ));
        let last_step = last_step.trim_end();
        let ending = match &self.in_seat_order.claim {
            Some(claim) => format!("{last_step}\nexpect {claim}\n"),
            None => comment(&format!("To see it fail, play this step:\n{last_step}")) + "expect unfinished\n",
        };
        Ok(format!("{opening}\n{}{lead_up}{explanation}{ending}", self.given_text()))
    }

    fn given_text(&self) -> String {
        if self.given_lines.is_empty() {
            return String::new();
        }
        let lines: String = self.given_lines.iter().map(|given| given.text.as_str()).collect();
        format!("// A sampled match had these values before step {}.\n{lines}\n", self.step)
    }
}

fn comment(text: &str) -> String {
    printable(text).lines().map(|line| format!("// {line}\n")).collect()
}
