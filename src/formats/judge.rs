//! The battle's online-judge format.
//!
//! The rules are compiled once. Each case then swaps its own skills into the table, as rows.

use std::fmt;
use std::io::{self, Read, Write};
use std::str::FromStr;

use rustc_hash::FxHashMap;
use serde_json::json;

use super::words::{MAX_WORD_BYTES, Place, Words};
use super::{stat_slot, unfit};
use crate::catalog::unreadable;
use crate::compile::{Row, Slot, Table};
use crate::diagnostic::wording::{counted, names, quoted, suggest, thousands};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::grid::Offset;
use crate::sim::{Action, Game, Match, Outcome, Play, Plays, set_bits};
use crate::value::{Type, Value};

const ACTIONS_PER_ROUND: usize = 3;
const MAX_SKILLS: usize = 10_000;
/// Wasted actions beyond these are only counted.
const MAX_WARNINGS: usize = 10;
const ROLES: [&str; 2] = ["first", "second"];

/// Answers input in the battle's online-judge format, a line for each case, and gives the warnings.
///
/// The input is streamed. If a case is wrong, the lines of those before it have been written.
pub fn judge(game: &Game, input: impl Read, mut output: impl Write) -> Result<Vec<Diagnostic>, Error> {
    let mut warnings = Vec::new();
    match judge_stream(game, "input", input, &mut warnings, |answer| writeln!(output, "{answer}")) {
        Ok(()) => Ok(warnings),
        Err(JudgeError::Input(error)) => Err(error),
        Err(JudgeError::Output(cause)) => {
            Err(Diagnostic::new(Code::UnwritableFile, format!("cannot write the answers: {cause}")).into())
        }
    }
}

pub(crate) enum JudgeError {
    Input(Error),
    Output(io::Error),
}

impl From<Diagnostic> for JudgeError {
    fn from(diagnostic: Diagnostic) -> JudgeError {
        JudgeError::Input(diagnostic.into())
    }
}

pub(crate) fn judge_stream(
    game: &Game,
    name: &str,
    input: impl Read,
    warnings: &mut Vec<Diagnostic>,
    mut write: impl FnMut(Answer) -> io::Result<()>,
) -> Result<(), JudgeError> {
    let mut judge = Judge::new(game, Words::new(name, input), warnings)?;
    let cases: u64 = judge.number("the number of cases")?;
    for case in 1..=cases {
        judge.case().map_err(|error| error.during(&format!("in case {case}")))?;
        write(judge.answer(case)).map_err(JudgeError::Output)?;
        judge.cases_done += 1;
    }
    Ok(judge.finish(cases)?)
}

pub(crate) struct Answer {
    case: u64,
    /// The role, and its HP and MP.
    winner: Option<(&'static str, i64, i64)>,
}

impl Answer {
    pub fn to_json(&self) -> serde_json::Value {
        match self.winner {
            Some((role, hp, mp)) => {
                json!({"case": self.case, "result": "win", "winner": role, "hp": hp, "mp": mp})
            }
            None => json!({"case": self.case, "result": "draw", "winner": null, "hp": null, "mp": null}),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some((role, hp, mp)) => write!(formatter, "Case #{}: The {role} role wins. {hp} {mp}", self.case),
            None => write!(formatter, "Case #{}: Draw Game!", self.case),
        }
    }
}

/// What the format needs from the rule file.
struct Binding {
    /// A row of the family `Skill`, without its arguments.
    skill: Row,
    /// The rows of every other family, by seat and name.
    common: [FxHashMap<Vec<u8>, u32>; 2],
    hp: Slot,
    mp: Slot,
}

impl Binding {
    fn new(game: &Game) -> Result<Binding, Diagnostic> {
        let lacks = |need: &str| {
            unfit("the judge's format", game.source().name(), need, "use `battle`, or a variant of it")
        };
        let compiled = game.compiled();
        if game.players().len() != 2 || compiled.alternate {
            return Err(lacks("two players with simultaneous turns"));
        }
        let is_skill = |(index, routine): &(usize, &crate::compile::Routine)| {
            let types = routine.typed.iter().map(|(_, slot)| slot.ty);
            routine.name.text() == "Skill"
                && routine.family == *index
                && routine.chosen.is_empty()
                && types.eq([Type::Int, Type::Int, Type::Pattern])
        };
        let (family, routine) = compiled
            .routines
            .iter()
            .enumerate()
            .find(is_skill)
            .ok_or_else(|| lacks("a family `Skill(damage: int, energy: int, range: pattern)`"))?;
        let common = [0, 1].map(|seat| {
            let is_common = |row: &Row| {
                row.is_owned_by(seat)
                    && row.choices.is_empty()
                    && compiled.routines[row.routine].family != family
            };
            let rows = compiled.table.rows.iter().enumerate().filter(|(_, row)| is_common(row));
            rows.map(|(index, row)| (row.name.text().as_bytes().to_vec(), index as u32)).collect()
        });
        let number = |name: &str| {
            stat_slot(game, name, Type::Int)
                .ok_or_else(|| lacks(&format!("a stat `{name}` that holds a number")))
        };
        let (name, arguments, choices, costs) = (routine.name.clone(), Vec::new(), Vec::new(), Vec::new());
        let skill =
            Row { name, mark: 0, owners: 0b11, routine: family, arguments, choices, numbers: 1, costs };
        Ok(Binding { skill, common, hp: number("hp")?, mp: number("mp")? })
    }
}

struct Judge<'a, R> {
    game: &'a Game,
    binding: Binding,
    words: Words<R>,
    last_word: Place,
    table: Table,
    /// The rows of the common actions and of this case's skills, by seat and name.
    actions: [FxHashMap<Vec<u8>, u32>; 2],
    start: Match,
    state: Match,
    /// Kept to explain a wasted action, for as long as those are shown.
    before_step: Match,
    cases_done: u64,
    warnings: &'a mut Vec<Diagnostic>,
    wasted: usize,
}

impl<'a, R: Read> Judge<'a, R> {
    fn new(game: &'a Game, words: Words<R>, warnings: &'a mut Vec<Diagnostic>) -> Result<Self, JudgeError> {
        let binding = Binding::new(game)?;
        let start = game.start(0).map_err(JudgeError::Input)?;
        let (table, state) = (game.dispatch_table().clone(), start.clone());
        Ok(Judge {
            game,
            actions: binding.common.clone(),
            binding,
            words,
            last_word: 0..0,
            table,
            before_step: start.clone(),
            start,
            state,
            cases_done: 0,
            warnings,
            wasted: 0,
        })
    }

    fn case(&mut self) -> Result<(), Diagnostic> {
        let rounds: u64 = self.number("the number of rounds")?;
        let skill_counts = [self.skill_count()?, self.skill_count()?];
        let first_skill = self.game.dispatch_table().rows.len();
        self.table.rows.truncate(first_skill);
        self.table.data.truncate(self.game.dispatch_table().data.len());
        for (seat, count) in skill_counts.into_iter().enumerate() {
            // One case with thousands of skills must not slow down all later ones.
            if self.actions[seat].len() > 4 * self.binding.common[seat].len() + 32 {
                self.actions[seat] = self.binding.common[seat].clone();
            }
            self.actions[seat].retain(|_, row| (*row as usize) < first_skill);
            for _ in 0..count {
                self.skill(seat)?;
            }
        }
        self.state.clone_from(&self.start);
        for _ in 0..rounds {
            self.round()?;
        }
        if !self.state.is_over() {
            let problem = format!("the battle has no result after its {}", counted(rounds, "round"));
            return Err(self
                .bad(problem, "the case ends here")
                .with_help("every case must be fought to its end; add rounds"));
        }
        Ok(())
    }

    fn skill_count(&mut self) -> Result<usize, Diagnostic> {
        let count = self.number("a number of skills")?;
        if count > MAX_SKILLS {
            let message = format!(
                "{count} skills is more than the limit of {} for one player",
                thousands(MAX_SKILLS as u64)
            );
            return Err(Diagnostic::new(Code::LimitChoices, message)
                .label(&self.words.span(&self.last_word), "too many"));
        }
        Ok(count)
    }

    fn skill(&mut self, seat: usize) -> Result<(), Diagnostic> {
        let name = self.word("a skill's name")?.to_vec();
        if let Some(taken) = self.actions[seat].insert(name, self.table.rows.len() as u32) {
            let is_common = (taken as usize) < self.game.dispatch_table().rows.len();
            let (name, other) = (
                quoted(&self.words.text(&self.last_word)),
                if is_common { "a common action" } else { "another skill of this player" },
            );
            return Err(self
                .bad(format!("{name} is already the name of {other}"), "taken")
                .with_help("give the skill another name"));
        }
        let mut arguments = Vec::with_capacity(3);
        arguments.push(self.number("the skill's damage")?);
        arguments.push(self.number("the skill's cost")?);
        let range = Value::Pattern(self.range()?);
        self.game.layout().encode(&range, &mut arguments, &mut self.table.data);
        self.table.rows.push(Row { arguments, ..self.binding.skill.clone() });
        Ok(())
    }

    fn range(&mut self) -> Result<Vec<Offset>, Diagnostic> {
        const WHAT: &str = "a row of the skill's range";
        let mut offsets = Vec::with_capacity(9);
        for rows in -1..=1 {
            let marks = self.word(WHAT)?;
            if marks.len() != 3 || marks.iter().any(|mark| !b"#.".contains(mark)) {
                return Err(self
                    .unexpected(WHAT)
                    .with_help("a range is three rows, each three of `#` and `.`"));
            }
            offsets.extend(
                (-1..=1)
                    .zip(marks)
                    .filter(|(_, mark)| **mark == b'#')
                    .map(|(cols, _)| Offset::new(rows, cols)),
            );
        }
        Ok(offsets)
    }

    fn round(&mut self) -> Result<(), Diagnostic> {
        let mut steps = [Plays::default(); ACTIONS_PER_ROUND];
        let mut places: [[Place; 2]; ACTIONS_PER_ROUND] = Default::default();
        for seat in 0..2 {
            for step in 0..ACTIONS_PER_ROUND {
                steps[step][seat] = Play::Act(Action { row: self.action(seat)?, choice: 0 });
                places[step][seat] = self.last_word.clone();
            }
        }
        for (plays, places) in steps.iter().zip(&places) {
            if self.state.is_over() {
                break;
            }
            if self.wasted < MAX_WARNINGS {
                self.before_step.clone_from(&self.state);
            }
            match self.state.advance_with(&self.table, plays) {
                Ok(0) => {}
                Ok(refused) => set_bits(refused)
                    .try_for_each(|seat| self.warn_of_waste(seat, plays[seat], &places[seat]))?,
                Err(error) => {
                    return Err(self
                        .state
                        .explain_at(error, &self.table, plays, |seat| Some(self.words.span(&places[seat]))));
                }
            }
        }
        Ok(())
    }

    fn warn_of_waste(&mut self, seat: usize, play: Play, place: &Place) -> Result<(), Diagnostic> {
        self.wasted += 1;
        let (Play::Act(action), ..=MAX_WARNINGS) = (play, self.wasted) else { return Ok(()) };
        let before = &mut self.before_step;
        if let Some(refused) =
            before.refusal(&self.table, seat, action).map_err(|raised| before.failure(raised))?
        {
            let (span, case, role) = (self.words.span(place), self.cases_done + 1, ROLES[seat]);
            let message = format!(
                "in case {case}, the {role} role's {} is wasted: {}",
                quoted(span.text()),
                refused.reason
            );
            let warning = Diagnostic::new(Code::WastedAction, message).label(&span, "not legal");
            self.warnings.push(warning.label(&refused.clause, "refused by this"));
        }
        Ok(())
    }

    fn action(&mut self, seat: usize) -> Result<u32, Diagnostic> {
        self.word("an action")?;
        let name = self.words.bytes(&self.last_word);
        match self.actions[seat].get(name) {
            Some(&row) => Ok(row),
            None => self.action_in_other_case(seat),
        }
    }

    #[cold]
    fn action_in_other_case(&self, seat: usize) -> Result<u32, Diagnostic> {
        let written = self.words.text(&self.last_word);
        let rows = self.actions[seat].iter();
        let mut known: Vec<(u32, String)> =
            rows.map(|(name, &row)| (row, String::from_utf8_lossy(name).into_owned())).collect();
        known.sort();
        let alike: Vec<&(u32, String)> =
            known.iter().filter(|(_, name)| name.to_lowercase() == written.to_lowercase()).collect();
        let help = match alike[..] {
            [(row, _)] => return Ok(*row),
            [] if self.actions[1 - seat].contains_key(written.as_bytes()) => {
                "that is the other player's skill".to_owned()
            }
            [] => suggest(&written, "action", known.iter().map(|(_, name)| name.as_str())),
            _ => format!(
                "{} differ only in letter case; write one exactly",
                names(alike.iter().map(|(_, name)| name.as_str()))
            ),
        };
        let message = format!("the {} role has no action called {}", ROLES[seat], quoted(&written));
        Err(Diagnostic::new(Code::UnknownAction, message)
            .label(&self.words.span(&self.last_word), "not known")
            .with_help(help))
    }

    fn answer(&self, case: u64) -> Answer {
        let Outcome::Win(seat) = self.state.outcome() else { return Answer { case, winner: None } };
        let [hp, mp] = [self.binding.hp, self.binding.mp].map(|slot| self.state.words(slot, seat)[0]);
        Answer { case, winner: Some((ROLES[seat], hp, mp)) }
    }

    fn finish(&mut self, cases: u64) -> Result<(), Diagnostic> {
        if let Some(unshown) = self.wasted.checked_sub(self.warnings.len()).filter(|&unshown| unshown > 0) {
            self.warnings.push(Diagnostic::new(
                Code::WastedAction,
                format!("{} more wasted", counted(unshown, "action")),
            ));
        }
        let Some(extra) = self.words.next().map_err(|cause| unreadable(self.words.name(), &cause))? else {
            return Ok(());
        };
        self.last_word = extra;
        let problem = format!("the input goes on after its {}", counted(cases, "case"));
        Err(self
            .bad(problem, "not part of any case")
            .with_help("correct the number of cases, which is the first word, or the last case's rounds"))
    }

    #[inline]
    fn word(&mut self, what: &str) -> Result<&[u8], Diagnostic> {
        let Some(place) = self.words.next().map_err(|cause| unreadable(self.words.name(), &cause))? else {
            let help = "the input is cut short, or one of its counts is too high";
            return Err(self
                .bad(format!("the input ends where {what} should be"), "the last word")
                .with_help(help));
        };
        self.last_word = place;
        if self.last_word.len() > MAX_WORD_BYTES {
            return Err(self.unexpected(what));
        }
        Ok(self.words.bytes(&self.last_word))
    }

    fn number<T: FromStr>(&mut self, what: &str) -> Result<T, Diagnostic> {
        let number = std::str::from_utf8(self.word(what)?).ok().and_then(|digits| digits.parse().ok());
        number.ok_or_else(|| self.unexpected(what).with_help("write a whole number that fits in 64 bits; if this is not meant to be one, a count above is wrong"))
    }

    fn unexpected(&self, what: &str) -> Diagnostic {
        if self.words.bytes(&self.last_word).contains(&0) {
            return Diagnostic::new(
                Code::NotText,
                format!("`{}` is binary data, or UTF-16 with no byte-order mark", self.words.name()),
            );
        }
        self.bad(format!("expected {what}, but found {}", quoted(&self.words.text(&self.last_word))), "here")
    }

    fn bad(&self, problem: String, label: &str) -> Diagnostic {
        Diagnostic::new(Code::BadJudgeInput, problem).label(&self.words.span(&self.last_word), label)
    }
}
