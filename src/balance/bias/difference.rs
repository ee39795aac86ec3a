//! What differs between two endings of a step, and how to say it.

use std::collections::BTreeSet;

use super::trial::Ending;
use crate::base::diagnostic::wording::{brief, quoted};
use crate::base::value::Value;
use crate::engine::{Match, Outcome, Schema, StepError, Variable};

/// Something that can differ between two endings. The variants are ordered from the most severe to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Subject {
    /// Who has won, or who is out.
    Result,
    /// Whether a rule fails.
    Error,
    /// A stat, var or layer, by its number in the schema.
    Variable(usize),
}

impl Subject {
    /// A sort key by severity, in which all variables are equal.
    pub fn severity(self) -> Subject {
        self.min(Subject::Variable(0))
    }

    /// The subject's name in the JSON report.
    pub fn name(self) -> &'static str {
        match self {
            Subject::Result => "result",
            Subject::Error => "error",
            Subject::Variable(_) => "state",
        }
    }
}

pub(super) fn differing_subjects(usual: &Ending, other: &Ending) -> Vec<Subject> {
    match (&usual.error, &other.error) {
        (None, None) => {}
        (Some(_), Some(_)) => return Vec::new(),
        _ => return vec![Subject::Error],
    }
    let (usual, other) = (&usual.state, &other.state);
    let mut subjects = Vec::new();
    if usual.fingerprint() == other.fingerprint() {
        return subjects;
    }
    let mut seats = 0..usual.game().players().len();
    // A fate is a whole team's, so it does not tell which member is out.
    let standing = |state: &Match, seat: usize| (state.fate(seat), state.is_alive(seat));
    if usual.is_over() != other.is_over() || seats.any(|seat| standing(usual, seat) != standing(other, seat))
    {
        subjects.push(Subject::Result);
    }
    for (place, variable) in usual.game().schema().variables.iter().enumerate() {
        if first_unequal(variable, usual, other).is_some() {
            subjects.push(Subject::Variable(place));
        }
    }
    subjects
}

fn first_unequal(variable: &Variable, usual: &Match, other: &Match) -> Option<usize> {
    (0..variable.count).find(|&index| usual.value(variable, index) != other.value(variable, index))
}

/// One statement that holds in an ending, and not in the other.
pub(super) struct Fact {
    /// The fact as a clause of a sentence.
    pub clause: String,
    /// The fact as the condition of an `expect` line, or `None` for a step that fails.
    pub claim: Option<String>,
}

/// A statement about `subject` that holds in `ending`, and not in `rival`.
pub(super) fn fact(subject: Subject, ending: &Ending, rival: &Ending) -> Fact {
    let (state, rival) = (&ending.state, &rival.state);
    match (subject, &ending.error) {
        (_, Some(StepError::Failed(raised))) => Fact {
            clause: format!("a rule fails ({})", state.game().rule_error(*raised).message()),
            claim: None,
        },
        (Subject::Error, _) => Fact { clause: "no rule fails".to_owned(), ..outcome_fact(state) },
        (Subject::Result, _) => result_fact(state, rival),
        (Subject::Variable(place), _) => variable_fact(&state.game().schema().variables[place], state, rival),
    }
}

fn stated(clause: String, claim: String) -> Fact {
    Fact { clause, claim: Some(claim) }
}

fn outcome_fact(state: &Match) -> Fact {
    match state.outcome() {
        Outcome::Win(side) | Outcome::TeamWin(side) => {
            let winner = state.game().schema().side_name(side);
            stated(format!("{} wins", quoted(winner)), format!("{winner} wins"))
        }
        Outcome::Unfinished => stated("the match goes on".to_owned(), "unfinished".to_owned()),
        Outcome::Draw => stated("the match is drawn".to_owned(), "draw".to_owned()),
        Outcome::Loss => {
            let loser = state.game().schema().side_name(0);
            stated(format!("{} loses", quoted(loser)), format!("{loser} loses"))
        }
    }
}

fn result_fact(state: &Match, rival: &Match) -> Fact {
    let schema = state.game().schema();
    let seats = || (0..schema.players.len()).filter(|_| state.outcome() == rival.outcome());
    if let Some(seat) = seats().find(|&seat| state.is_alive(seat) != rival.is_alive(seat)) {
        let (player, name) = (&schema.players[seat], quoted(&schema.players[seat]));
        return match state.is_alive(seat) {
            true => stated(format!("{name} stays in"), format!("{player} in alive")),
            // A fallen member may yet win with its team.
            false if !schema.teams.is_empty() => {
                stated(format!("{name} is out"), format!("{player} not in alive"))
            }
            false => stated(format!("{name} is out"), format!("{player} loses")),
        };
    }
    let Some(seat) = seats().find(|&seat| state.fate(seat) != rival.fate(seat)) else {
        return outcome_fact(state);
    };
    let rank = if state.fate(seat) > rival.fate(seat) { "higher" } else { "lower" };
    Fact {
        clause: format!("{} ranks {rank}", quoted(schema.side_name(schema.side_of(seat)))),
        ..outcome_fact(state)
    }
}

fn variable_fact(variable: &Variable, state: &Match, rival: &Match) -> Fact {
    let index = first_unequal(variable, state, rival).unwrap_or_default();
    let schema = state.game().schema();
    let place = schema.place_name(variable, index);
    let value = state.value(variable, index).get();
    let clause = format!("{} is {}", quoted(&place), brief(&schema.text_of(&value)));
    if let Some((own, others)) = value.members().zip(rival.value(variable, index).get().members()) {
        return membership_fact(&place, &own, &others, schema);
    }
    match value {
        Value::Range(low, high) if low <= high => {
            let (ends, size) = (format!("{low} in {place} and {high} in {place}"), high.abs_diff(low));
            stated(clause, format!("{ends} and count({place}) - 1 == {size}"))
        }
        Value::Range(..) => stated(clause, format!("count({place}) == 0")),
        Value::Bool(true) => stated(clause, place),
        Value::Bool(false) => stated(clause, format!("not {place}")),
        _ => stated(clause, format!("{place} == {}", schema.text_of(&value))),
    }
}

/// Names the least member that only one of two sets has, so that both endings are described by the same
/// member.
fn membership_fact(place: &str, own: &[Value], others: &[Value], schema: &Schema) -> Fact {
    let (own, others): (BTreeSet<&Value>, BTreeSet<&Value>) = (own.iter().collect(), others.iter().collect());
    let Some(member) = own.symmetric_difference(&others).next() else {
        let clause = format!("{} has an order of its own", quoted(place));
        return stated(clause, format!("count({place}) == {}", own.len()));
    };
    let (relation, member) = (if own.contains(member) { "in" } else { "not in" }, schema.text_of(member));
    stated(format!("{member} is {relation} {}", quoted(place)), format!("{member} {relation} {place}"))
}
