//! A step explained line by line, each line with the rule that caused it. The terminal and the replay page
//! both show explanations.

use rustc_hash::FxHashMap;

use super::events::{describe, play_name, play_of};
use super::verdict::verdict;
use crate::base::diagnostic::{Location, Span};
use crate::base::grid::Cell;
use crate::base::value::Value;
use crate::engine::{Actor, Entry, Event, Game, Match, Play};

/// What happened in the last step of a match, or at its start, and which rule did it.
///
/// ```
/// use gridlaw::{Explanation, Game, Value};
///
/// let game = Game::load("battle")?;
/// let mut fight = game.start_explained(0)?;
/// fight.step(&[Some(game.action(0, "WindScar")?), Some(game.action(1, "Guard")?)])?;
///
/// let explanation = Explanation::of(&fight);
/// let first = explanation.parts.iter().find(|part| part.seat == Some(0)).unwrap();
/// let cost = first.lines[0].change.as_ref().unwrap();
/// assert_eq!(game.schema().variables[cost.variable].name, "mp");
/// assert_eq!((&cost.before, &cost.after), (&Value::Int(100), &Value::Int(50)));
/// assert_eq!(first.lines[0].rule().unwrap().file, "battle.rules");
/// # Ok::<(), gridlaw::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The step, counted from 1, or 0 for the start.
    pub step: u64,
    /// A heading for people, such as "round 2, step 4".
    pub heading: String,
    /// Each player's part, in the order in which their actions ran, and then those of the hooks and the results.
    pub parts: Vec<ExplanationPart>,
}

/// What one player, one hook, or one judging of results did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExplanationPart {
    /// The player, if it is a player's part.
    pub seat: Option<usize>,
    /// What that player played.
    pub play: Option<Play>,
    /// Whether the player's action ran, and was neither refused nor cancelled.
    pub has_run: bool,
    /// The play as a script writes it, or the name of the stage.
    pub label: String,
    /// What happened, in at least one line. A long run of changes to one layer is cut short.
    pub lines: Vec<ExplanationLine>,
}

/// One thing that happened.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExplanationLine {
    /// The event in words for people. The wording may change between releases.
    pub text: String,
    /// The change to the state, if the line tells of one.
    pub change: Option<Change>,
    pub(crate) span: Option<Span>,
    /// Whether the line tells of a loss, a win or the end of the match.
    pub(crate) is_result: bool,
    /// The cells at which an action was refused.
    pub(crate) refused_at: Vec<Cell>,
}

/// A change to one value of a stat, var or layer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The variable's place in [`Schema::variables`](crate::Schema::variables).
    pub variable: usize,
    /// The index among the variable's values: a stat's seat, a layer's cell counted row by row, or 0.
    /// In a table, it counts the keys of each seat in turn.
    pub index: usize,
    /// The old value. For a set of cells, only the cells that left it.
    pub before: Value,
    /// The new value. For a set of cells, only the cells that joined it.
    pub after: Value,
    /// Whether an action's cost was paid.
    pub is_cost: bool,
}

impl ExplanationLine {
    /// The location of the rule that caused this line, if a rule did.
    pub fn rule(&self) -> Option<Location> {
        self.span.as_ref().map(Span::location)
    }

    pub(super) fn remark(text: String) -> ExplanationLine {
        ExplanationLine { text, change: None, span: None, is_result: false, refused_at: Vec::new() }
    }
}

impl Explanation {
    /// Explains a match that comes from [`Game::start_explained`], [`Script::watch`](crate::Script::watch)
    /// or [`Options::explain`](crate::Options::explain). For any other match there are no parts.
    pub fn of(state: &Match) -> Explanation {
        let parts = state.entries().map(|entries| parts(state, entries)).unwrap_or_default();
        Explanation { step: state.steps(), heading: heading(state), parts }
    }
}

fn heading(state: &Match) -> String {
    match (state.steps(), state.game().schema().steps_per_round) {
        (0, _) => "start".to_owned(),
        (step, 1) => format!("step {step}"),
        (step, _) => format!("round {}, step {step}", state.rounds()),
    }
}

fn parts(state: &Match, entries: &[Entry]) -> Vec<ExplanationPart> {
    let mut lines = lines(state.game(), &without_redundant_draws(entries));
    let result = |text| ExplanationLine { is_result: true, ..ExplanationLine::remark(text) };
    lines.extend(verdict(state, entries).map(|text| (Actor::Results, result(text))));
    let part = |run: &[(Actor, ExplanationLine)]| {
        let actor = run[0].0;
        let seat = if let Actor::Player(seat) = actor { Some(seat) } else { None };
        let lines: Vec<&ExplanationLine> = run.iter().map(|(_, line)| line).collect();
        ExplanationPart {
            seat,
            play: seat.map(|_| play_of(actor, entries)),
            has_run: entries.iter().any(|entry| entry.actor == actor && matches!(entry.event, Event::Ran)),
            label: label(state.game(), actor, entries),
            lines: fold_layer_changes(state.game(), &lines),
        }
    };
    lines.chunk_by(|(one, _), (next, _)| one == next).map(part).collect()
}

/// The lines of a step, each with who did it. A player's lines stand together, at the moment when their action runs.
fn lines(game: &Game, entries: &[&Entry]) -> Vec<(Actor, ExplanationLine)> {
    let is_player = |entry: &Entry| matches!(entry.actor, Actor::Player(_));
    let settles_a_play = |entry: &Entry| {
        matches!(
            entry.event,
            Event::Ran | Event::Skipped | Event::Refused(_) | Event::Chose(Play::Nothing | Play::Forfeit(_))
        )
    };
    let line = |entry: &&Entry| Some((entry.actor, describe(game, &entry.event)?));

    let mut lines = Vec::new();
    for entry in entries {
        if !is_player(entry) {
            lines.extend(line(entry));
        } else if settles_a_play(entry) {
            let own = entries.iter().filter(|own| own.actor == entry.actor);
            lines.extend(own.clone().filter_map(line));
            if own.filter(|own| !matches!(own.event, Event::Ordered { .. })).find_map(line).is_none() {
                lines.push((entry.actor, ExplanationLine::remark("changes nothing".to_owned())));
            }
        }
    }
    lines
}

/// Leaves out a random draw that the next change shows anyway, and those that a loop makes in bulk.
fn without_redundant_draws(entries: &[Entry]) -> Vec<&Entry> {
    const MOST_BY_ONE_RULE: usize = 8;
    let mut draws_at: FxHashMap<usize, usize> = FxHashMap::default();
    for entry in entries {
        if let Event::Drew { span, .. } = &entry.event {
            *draws_at.entry(span.range().start).or_default() += 1;
        }
    }
    let is_redundant = |index: usize| {
        let Event::Drew { value, span } = &entries[index].event else { return false };
        let is_shown_next = match entries.get(index + 1).map(|next| &next.event) {
            Some(Event::Changed { after, span: statement, .. }) => {
                after == value && statement.text().contains(span.text())
            }
            _ => false,
        };
        is_shown_next || draws_at[&span.range().start] > MOST_BY_ONE_RULE
    };
    (0..entries.len()).filter(|&index| !is_redundant(index)).map(|index| &entries[index]).collect()
}

/// Cuts short each long run of changes to one layer by one rule.
fn fold_layer_changes(game: &Game, lines: &[&ExplanationLine]) -> Vec<ExplanationLine> {
    const SHOWN: usize = 3;
    let variables = &game.schema().variables;
    let layer_of = |line: &ExplanationLine| {
        line.change.as_ref().map(|change| change.variable).filter(|&variable| variables[variable].is_layer())
    };
    let is_same_run = |one: &&ExplanationLine, next: &&ExplanationLine| {
        (layer_of(one), &one.span) == (layer_of(next), &next.span)
    };
    let mut folded = Vec::new();
    for run in lines.chunk_by(is_same_run) {
        match layer_of(run[0]) {
            Some(layer) if run.len() > SHOWN + 1 => {
                let text = format!("… and {} more changes to {}", run.len() - SHOWN, variables[layer].name);
                folded.extend(run[..SHOWN].iter().copied().cloned());
                folded.push(ExplanationLine { span: run[0].span.clone(), ..ExplanationLine::remark(text) });
            }
            _ => folded.extend(run.iter().copied().cloned()),
        }
    }
    folded
}

/// A player's action, or the name of a stage.
fn label(game: &Game, actor: Actor, entries: &[Entry]) -> String {
    match actor {
        Actor::Player(_) => play_name(game, play_of(actor, entries)),
        Actor::Start => "set-up".to_owned(),
        Actor::Hook(hook) => hook.name(&game.schema().priorities),
        Actor::Together => "together".to_owned(),
        Actor::OnStuck => "on stuck".to_owned(),
        Actor::Results => "result".to_owned(),
    }
}
