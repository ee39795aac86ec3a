//! The battle's online-judge format.
//!
//! The rules are compiled once. Each case then swaps its own skills into the table, as rows.

mod answer;
mod binding;
mod names;
mod words;

use std::io::{self, Read, Write};
use std::str::FromStr;

use answer::Answer;
use binding::Binding;
use names::Names;
use words::{MAX_WORD_BYTES, Place, Words};

use crate::base::diagnostic::wording::{counted, names, quoted, suggest, thousands};
use crate::base::diagnostic::{Code, Diagnostic, Error};
use crate::base::grid::Offset;
use crate::base::value::Value;
use crate::engine::catalog::unreadable;
use crate::engine::{Game, Match, Play, Plays, set_bits};

const ACTIONS_PER_ROUND: usize = 3;
const MAX_SKILLS: usize = 10_000;
/// Wasted actions beyond this many are counted, but get no warning of their own.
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
    let words = Words::new(name, input).map_err(|cause| unreadable(name, &cause))?;
    let mut judge = Judge::new(game, words, warnings)?;
    let cases: u64 = judge.number("the number of cases")?;
    for case in 1..=cases {
        judge.case().map_err(|error| error.during(&format!("in case {case}")))?;
        write(judge.answer(case)).map_err(JudgeError::Output)?;
        judge.cases_done += 1;
    }
    Ok(judge.finish(cases)?)
}

struct Judge<'a, R> {
    game: &'a Game,
    binding: Binding<'a>,
    words: Words<R>,
    last_word: Place,

    /// The rows of the common actions and of this case's skills, by seat and name.
    actions: [Names; 2],
    start: Match,
    state: Match,
    /// The state before the step. It is kept to explain a wasted action, until `MAX_WARNINGS` is reached.
    before_step: Match,
    cases_done: u64,
    warnings: &'a mut Vec<Diagnostic>,
    wasted: usize,
}

impl<'a, R: Read> Judge<'a, R> {
    fn new(game: &'a Game, words: Words<R>, warnings: &'a mut Vec<Diagnostic>) -> Result<Self, JudgeError> {
        let binding = Binding::new(game)?;
        let start = game.start(0).map_err(JudgeError::Input)?;
        let state = start.clone();
        Ok(Judge {
            game,
            actions: binding.common.clone(),
            binding,
            words,
            last_word: 0..0,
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
        self.binding.table.reset();
        for (seat, count) in skill_counts.into_iter().enumerate() {
            self.actions[seat].reset_to(&self.binding.common[seat]);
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
        self.word("a skill's name")?;
        let name = self.words.bytes(&self.last_word);
        if let Some(taken) = self.actions[seat].insert(name, self.binding.table.row_count() as u32) {
            let is_common = (taken as usize) < self.game.schema().rows.len();
            let (name, other) = (
                quoted(&self.words.text(&self.last_word)),
                if is_common { "a common action" } else { "another skill of this player" },
            );
            return Err(self
                .bad(format!("{name} is already the name of {other}"), "taken")
                .with_help("give the skill another name"));
        }
        let damage = Value::Int(self.number("the skill's damage")?);
        let cost = Value::Int(self.number("the skill's cost")?);
        let range = Value::Pattern(self.range()?);
        self.binding.table.add_row(&[damage, cost, range]);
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
                let row = self.action(seat)?;
                steps[step][seat] = Play::Act(self.binding.table.action(row as usize));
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
            let written = |seat: usize| Some(self.words.span(&places[seat]));
            for seat in set_bits(self.binding.table.advance(&mut self.state, plays, written)?) {
                self.warn_of_waste(seat, plays[seat], &places[seat])?;
            }
        }
        Ok(())
    }

    fn warn_of_waste(&mut self, seat: usize, play: Play, place: &Place) -> Result<(), Diagnostic> {
        self.wasted += 1;
        let (Play::Act(action), ..=MAX_WARNINGS) = (play, self.wasted) else { return Ok(()) };
        if let Some(refused) = self.binding.table.refusal(&mut self.before_step, seat, action)? {
            let (span, case, role) = (self.words.span(place), self.cases_done + 1, ROLES[seat]);
            let message = format!(
                "in case {case}, the {role} role's {} is wasted: {}",
                quoted(span.text()),
                refused.reason
            );
            let warning = Diagnostic::new(Code::WastedAction, message).label(&span, "not legal");
            let help = "the case is judged all the same, with `on illegal` in the action's place";
            self.warnings.push(warning.label(&refused.clause, "refused by this").with_help(help));
        }
        Ok(())
    }

    #[inline(always)]
    fn action(&mut self, seat: usize) -> Result<u32, Diagnostic> {
        self.word("an action")?;
        match self.actions[seat].get(self.words.bytes_from(&self.last_word), self.last_word.len()) {
            Some(row) => Ok(row),
            None => self.action_in_other_case(seat),
        }
    }

    #[cold]
    fn action_in_other_case(&self, seat: usize) -> Result<u32, Diagnostic> {
        let written = self.words.text(&self.last_word);
        if let Some(row) = self.actions[seat].get_in_any_case(&written) {
            return Ok(row);
        }
        let known = self.actions[seat].sorted();
        let alike: Vec<&(u32, String)> =
            known.iter().filter(|(_, name)| name.to_lowercase() == written.to_lowercase()).collect();
        let help = match alike[..] {
            [] if self.actions[1 - seat].get(written.as_bytes(), written.len()).is_some() => {
                "that is the other player's skill".to_owned()
            }
            [] => suggest(&written, "action", known.iter().map(|(_, name)| name.as_str())).to_string(),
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
        let Some(seat) = self.state.winners().next() else { return Answer { case, winner: None } };
        let [hp, mp] = [self.binding.hp, self.binding.mp].map(|stat| self.state.value(stat, seat).int());
        Answer { case, winner: Some((ROLES[seat], hp, mp)) }
    }

    fn finish(&mut self, cases: u64) -> Result<(), Diagnostic> {
        if let Some(unshown) = self.wasted.checked_sub(self.warnings.len()).filter(|&unshown| unshown > 0) {
            self.warnings.push(Diagnostic::new(
                Code::WastedAction,
                format!("wasted actions that are not shown: {}", thousands(unshown as u64)),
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

    #[inline(always)]
    fn word(&mut self, what: &str) -> Result<&[u8], Diagnostic> {
        match self.words.next() {
            Ok(Some(place)) if place.len() <= MAX_WORD_BYTES => self.last_word = place,
            unusable => return Err(self.lacks_word(unusable, what)),
        }
        Ok(self.words.bytes(&self.last_word))
    }

    #[cold]
    fn lacks_word(&mut self, read: io::Result<Option<Place>>, what: &str) -> Diagnostic {
        match read {
            Err(cause) => unreadable(self.words.name(), &cause),
            Ok(None) => self
                .bad(format!("the input ends where {what} should be"), "the last word")
                .with_help("the input is cut short, or one of its counts is too high"),
            Ok(Some(too_long)) => {
                self.last_word = too_long;
                self.unexpected(what)
            }
        }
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
