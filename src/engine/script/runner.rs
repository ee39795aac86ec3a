//! Plays a script.

use super::Script;
use super::plan::{Claim, Intent, Order, Queued};
use super::queue::Queue;
use crate::base::cancellation::Cancellation;
use crate::base::diagnostic::wording::{counted, quoted};
use crate::base::diagnostic::{Code, Diagnostic, Error, Report, Span};
use crate::engine::{Match, Outcome, Play, Plays, Refused};

/// A script that has been played to its end.
#[derive(Debug)]
pub struct Playthrough {
    pub(crate) state: Match,
    /// Warnings, and any `expect` that failed.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// How many steps had been played when an `expect` first failed.
    pub(crate) first_failure: Option<u64>,
}

impl Playthrough {
    /// The match as the script left it.
    pub fn state(&self) -> &Match {
        &self.state
    }

    /// Takes the match, to play on from there.
    pub fn into_state(self) -> Match {
        self.state
    }

    /// What was odd but did not stop the match, such as actions left over after its end.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Turns failed expectations into an error.
    pub(super) fn passed(self) -> Result<Playthrough, Error> {
        let mut report = Report::default();
        self.diagnostics.iter().for_each(|diagnostic| report.add(diagnostic.clone()));
        report.or_errors(Some(self))
    }
}

type Watcher<'w> = Option<&'w mut dyn FnMut(&Match)>;

pub(super) fn run(
    script: &Script,
    watch: Watcher,
    cancellation: &Cancellation,
) -> Result<Playthrough, Error> {
    let state = script.begin(watch.is_some())?;
    let queues = vec![Queue::default(); script.game().players().len()];
    let mut runner =
        Runner { script, state, queues, watch, cancellation, report: Report::default(), first_failure: None };
    script.plan.warning.iter().for_each(|warning| runner.report.add(warning.clone()));
    runner.tell_watcher();
    if let Err(fatal) = runner.follow_orders() {
        runner.report.add(fatal);
        return runner.report.or_errors(None);
    }
    Ok(Playthrough {
        state: runner.state,
        diagnostics: runner.report.into_sorted(),
        first_failure: runner.first_failure,
    })
}

struct Runner<'s, 'w> {
    script: &'s Script,
    state: Match,
    queues: Vec<Queue<'s>>,
    watch: Watcher<'w>,
    cancellation: &'s Cancellation,
    report: Report,
    first_failure: Option<u64>,
}

impl<'s> Runner<'s, '_> {
    fn follow_orders(&mut self) -> Result<(), Diagnostic> {
        for order in &self.script.plan.orders {
            match order {
                Order::Queue { seat, moves } => self.queues[*seat].entries.extend(moves),
                Order::Expect { claim, span } => {
                    self.play_queued()?;
                    self.check(claim, span)?;
                    if self.report.has_errors() {
                        self.first_failure.get_or_insert(self.state.steps());
                    }
                }
            }
        }
        self.play_queued()?;
        self.warn_of_leftovers();
        Ok(())
    }

    fn play_queued(&mut self) -> Result<(), Diagnostic> {
        while !self.state.is_over()
            && self.state.steps() < self.script.plan.max_steps
            && !self.cancellation.is_cancelled()
        {
            let Some(waiting) = self.state.alive().find_map(|seat| self.queues[seat].front()) else {
                break;
            };
            self.play_step(&waiting.span)?;
        }
        Ok(())
    }

    /// `waiting` is an action that cannot be played unless this step is.
    fn play_step(&mut self, waiting: &Span) -> Result<(), Diagnostic> {
        let mut plays = Plays::default();
        let mut taken = vec![None; self.queues.len()];
        for seat in self.state.acting() {
            let queued = self.queues[seat].take_one();
            plays[seat] = self.play_for(seat, queued, waiting)?;
            taken[seat] = queued;
        }
        self.state.advance_as_written(&plays, |seat| Some(taken[seat]?.span.clone()))?;
        for (seat, queued) in taken.iter().enumerate() {
            if let Some(Queued { intent: Intent::Forfeit { forfeit, remark, .. }, .. }) = queued {
                self.state.note_forfeit(seat, *forfeit, remark);
            }
        }
        self.tell_watcher();
        Ok(())
    }

    fn play_for(&mut self, seat: usize, queued: Option<&Queued>, waiting: &Span) -> Result<Play, Diagnostic> {
        let has_hook = self.script.game().schema().has_on_illegal;
        let (step, player) = (self.state.steps() + 1, &self.script.game().players()[seat]);
        match queued.map(|queued| &queued.intent) {
            Some(Intent::Act(action)) => Ok(Play::Act(*action)),
            Some(Intent::Forfeit { forfeit, .. }) => Ok(Play::Forfeit(*forfeit)),
            Some(Intent::NeverLegal(why)) => {
                let why = why.clone().during(&format!("in step {step}"));
                if !has_hook {
                    return Err(why);
                }
                // An argument outside its domain never reaches the rules, so no clause can explain the refusal.
                self.report.add(why.with_code(Code::WastedAction));
                Ok(Play::Nothing)
            }
            Some(_) if has_hook => Ok(Play::Nothing),
            None if !self.state.list_actions(seat)?.is_empty() => Err(Diagnostic::new(
                Code::MissingAction,
                format!("the script has no action for `{player}` in step {step}"),
            )
            .label(waiting, format!("this cannot be played until `{player}` has acted"))
            .with_help(format!("add an action to a line that begins with `{player}:`"))),
            None if has_hook => Ok(Play::Nothing),
            _ => {
                let problem = if queued.is_some() { "does nothing" } else { "has no legal action" };
                Err(Diagnostic::new(
                    Code::IllegalAction,
                    format!("in step {step}, `{player}` {problem}, and the rules do not say what then"),
                )
                .label(queued.map_or(waiting, |queued| &queued.span), "the script cannot go on")
                .with_help(
                    "say what happens in `on illegal { … }`, or give the player an action such as `Pass`",
                ))
            }
        }
    }

    fn tell_watcher(&mut self) {
        if let Some(watch) = &mut self.watch {
            watch(&self.state);
        }
    }

    fn check(&mut self, claim: &Claim, span: &Span) -> Result<(), Diagnostic> {
        let outcome = self.state.outcome();
        let has_won = |seats: &[usize]| self.state.winners().any(|winner| seats.contains(&winner));
        let holds = match claim {
            Claim::Wins(seats) => has_won(seats),
            Claim::Loses(seats) => {
                let is_out = !self.state.alive().any(|seat| seats.contains(&seat));
                (is_out || outcome.winner().is_some()) && !has_won(seats)
            }
            Claim::Draw => outcome == Outcome::Draw,
            Claim::Unfinished => outcome == Outcome::Unfinished,
            Claim::Holds(program) => {
                if let Some(watched) = self.state.check_expectation(*program)? {
                    let values = Refused::values(&watched, "is", self.script.game().schema())
                        .unwrap_or_else(|| "it is false".to_owned());
                    let mut failure = self.failed(span, &values);
                    for (part, value) in watched.iter().take(6) {
                        failure = failure.label(
                            part,
                            crate::base::diagnostic::wording::clipped(
                                &self.script.game().schema().text_of(value),
                                200,
                            ),
                        );
                    }
                    self.report.add(failure);
                }
                return Ok(());
            }
        };
        if !holds {
            let actual = match outcome {
                Outcome::Win(side) | Outcome::TeamWin(side) => {
                    format!("`{}` has won", self.script.game().schema().side_name(side))
                }
                Outcome::Draw => "the match is drawn".to_owned(),
                Outcome::Loss => format!("`{}` has lost", self.script.game().schema().side_name(0)),
                Outcome::Unfinished => "the match is unfinished".to_owned(),
            };
            self.report.add(self.failed(span, &actual));
        }
        Ok(())
    }

    fn failed(&self, expectation: &Span, actual: &str) -> Diagnostic {
        let message =
            format!("this expectation fails after {}: {actual}", counted(self.state.steps(), "step"));
        Diagnostic::new(Code::ExpectFailed, message)
            .label(&expectation.part(0.."expect".len()), "not met")
            .with_help("add `--explain` to see each step")
    }

    fn warn_of_leftovers(&mut self) {
        for (seat, queue) in self.queues.iter().enumerate() {
            let Some(first) = queue.front() else { continue };
            let player = quoted(&self.script.game().players()[seat]);
            let (reason, help) = match () {
                () if self.state.is_over() => {
                    (format!("the match ended in step {}", self.state.steps()), "remove them")
                }
                () if !self.state.is_alive(seat) => (format!("{player} is out"), "remove them"),
                () => {
                    (format!("the match was stopped at step {}", self.state.steps()), "raise `--max-steps`")
                }
            };
            self.report.add(
                Diagnostic::new(
                    Code::LeftoverActions,
                    format!("{player} has {} left over: {reason}", counted(queue.len(), "action")),
                )
                .label(&first.span, "never played, from here on")
                .with_help(help),
            );
        }
    }
}
