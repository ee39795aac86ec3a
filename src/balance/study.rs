//! Plays each rule file at each setting. Self-play keeps only one compiled game at a time.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::bias::{self, Findings};
use super::report::{Failure, Point, Report, Subject};
use super::seat_order::SeatOrder;
use super::self_play::SelfPlay;
use super::sweep::{Setting, Sweeps, SweptValue};
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Error, Source};
use crate::base::grid::MapFile;
use crate::engine::catalog::{ConfiguredGame, DEFAULT_MAX_STEPS, Options, read_rulebook};
use crate::lang::variants::Rulebook;

/// The settings of a study, which apply to every rule file.
pub(crate) struct Plan {
    pub self_play: SelfPlay,
    pub sweeps: Sweeps,
    /// The settings that are not swept, each as `NAME=VALUE`.
    pub fixed_settings: Vec<String>,
    pub map: Option<MapFile>,
    /// Where the check for hidden seat bias saves its scripts. Without a folder there is no check.
    pub script_folder: Option<PathBuf>,
}

pub(crate) struct Study {
    plan: Plan,
    subjects: Vec<(Rulebook, Subject)>,
}

impl Study {
    /// Reports, before any match is played, every mistake that does not depend on the setting.
    pub fn new(games: &[String], mut plan: Plan) -> Result<Study, Error> {
        let read = |game: &String| read_rulebook(&Source::of_game(game)?);
        let books = games.iter().map(read).collect::<Result<Vec<Rulebook>, Error>>()?;
        let unswept = plan.options(&[]);
        for sweep in plan.sweeps.0.iter_mut().filter(|sweep| sweep.is_over_members) {
            for (game, book) in games.iter().zip(&books) {
                sweep.add_members(book, &unswept).map_err(|error| match games.len() {
                    1 => error,
                    _ => in_game(error.diagnostics()[0].clone(), game).into(),
                })?;
            }
        }
        plan.sweeps.check_size()?;
        let mut subjects = Vec::new();
        for (game, book) in games.iter().zip(books) {
            let configured = plan.first_that_loads(&book, (games.len() > 1).then_some(game))?;
            subjects.push((book, Subject::new(game, &configured.game)));
        }
        Ok(Study { plan, subjects })
    }

    /// Plays the study. `watch` is called with the numbers of finished and of all matches. It is an error if
    /// no setting can be played.
    pub fn run(self, watch: impl Fn(u64, u64) + Sync) -> Result<Report, Error> {
        let Study { plan, subjects: unplayed } = self;
        let (settings, games) = (plan.sweeps.settings(), plan.self_play.games);
        let total = games.saturating_mul((unplayed.len() * settings.len()) as u64);
        let done = AtomicU64::new(0);
        let advance = |more: u64| watch(done.fetch_add(more, Ordering::Relaxed) + more, total);
        let mut subjects = Vec::new();
        for (book, mut subject) in unplayed {
            for setting in &settings {
                advance(0);
                let done_afterwards = done.load(Ordering::Relaxed).saturating_add(games);
                match plan.measure(&book, setting, &advance) {
                    Ok(point) => subject.points.push(point),
                    Err(failure) => subject.failures.push(*failure),
                }
                done.store(done_afterwards, Ordering::Relaxed);
            }
            subject.seat_order = plan.check_seat_order(&book, &subject);
            subjects.push(subject);
        }
        if subjects.iter().all(|subject| subject.points.is_empty()) {
            return Err(plan.nothing_played(&subjects[0]).into());
        }
        Ok(Report { plan, subjects })
    }
}

impl Plan {
    fn measure(
        &self,
        book: &Rulebook,
        setting: &Setting,
        advance: &(impl Fn(u64) + Sync),
    ) -> Result<Point, Box<Failure>> {
        let failure = |error: Error, seed: Option<u64>| {
            Box::new(Failure { setting: setting.clone(), diagnostic: error.diagnostics()[0].clone(), seed })
        };
        let configured = self.configured(book, setting).map_err(|error| failure(error, None))?;
        let played = self.self_play.play(&configured, advance);
        let counts = played.map_err(|failed| failure(failed.error, Some(failed.seed)))?;
        Ok(Point { setting: setting.clone(), counts })
    }

    /// A number seldom changes which actions interfere, but a member often does. So each member is checked.
    fn check_seat_order(&self, book: &Rulebook, subject: &Subject) -> Option<SeatOrder> {
        let (folder, featured) = (self.script_folder.as_ref()?, subject.featured()?);
        // A script should not carry a limit that the user never asked for.
        let max_steps = self.self_play.asked_max_steps.unwrap_or(DEFAULT_MAX_STEPS);
        let configured =
            |point: &Point| Some(ConfiguredGame { max_steps, ..self.configured(book, &point.setting).ok()? });
        // A setting at which no match starts is left out here, since self-play reports it.
        let check = |point| Some((point, bias::check(&configured(point)?, self.self_play.seed).ok()?));
        let points: Vec<&Point> = subject.with_same_numbers(featured).collect();
        let checked: Vec<(&Point, Findings)> = points.into_par_iter().filter_map(check).collect();

        let settings_checked = checked.len();
        let steps_tried = checked.iter().map(|(_, findings)| findings.steps_tried).sum();
        let biased = checked.into_iter().find(|(_, findings)| !findings.conflicts.is_empty());
        let (point, findings) = biased.unwrap_or((featured, Findings::default()));
        let findings = Findings { steps_tried, ..findings };
        Some(SeatOrder::new(&configured(point)?, &point.setting, findings, settings_checked, folder))
    }

    fn configured(&self, book: &Rulebook, setting: &[SweptValue]) -> Result<ConfiguredGame, Error> {
        ConfiguredGame::compile(book, &self.options(setting))
    }

    fn options(&self, setting: &[SweptValue]) -> Options {
        let options = self.assignments(setting).into_iter().fold(Options::new(), Options::set);
        self.map.iter().cloned().fold(options, Options::with_map).max_steps(self.self_play.max_steps)
    }

    fn assignments(&self, setting: &[SweptValue]) -> Vec<String> {
        [self.fixed_settings.clone(), self.sweeps.assignments(setting)].concat()
    }

    /// Loads the rules at the first setting that works. If `game` is given, an error about a setting names
    /// it.
    fn first_that_loads(&self, book: &Rulebook, game: Option<&String>) -> Result<ConfiguredGame, Error> {
        let settings = self.sweeps.settings();
        let error = match self.configured(book, &settings[0]) {
            Ok(configured) => return Ok(configured),
            Err(error) => error,
        };
        let unknown = error.diagnostics().iter().find(|found| found.code() == Code::UnknownSetting);
        if unknown.is_none()
            && let Some(configured) =
                settings[1..].iter().find_map(|setting| self.configured(book, setting).ok())
        {
            return Ok(configured);
        }
        let cause = match unknown {
            Some(unknown) => self.blame_sweep(unknown, &settings[0]),
            None if self.sweeps.0.is_empty() => return Err(error),
            None => self.blame_sweep(&error.diagnostics()[0], &settings[0]).during("no setting loads"),
        };
        Err(game.into_iter().fold(cause, |cause, game| in_game(cause, game)).into())
    }

    /// Rewords an error about a swept value, which the compiler reports as a `--set` that the user never
    /// wrote.
    fn blame_sweep(&self, diagnostic: &Diagnostic, setting: &[SweptValue]) -> Diagnostic {
        let blamed = diagnostic.span().map(|span| span.source().text());
        let mut sweeps = self.sweeps.0.iter().zip(self.sweeps.assignments(setting));
        match sweeps.find(|(_, assignment)| blamed == Some(assignment)) {
            Some((sweep, _)) => sweep.blamed_for(diagnostic),
            None => diagnostic.clone(),
        }
    }

    fn nothing_played(&self, subject: &Subject) -> Diagnostic {
        let failure = subject.failures.iter().find(|failure| failure.seed.is_some());
        let failure = failure.unwrap_or(&subject.failures[0]);
        let again =
            self.replay_command(subject, failure).map(|command| format!("to see it again:\n{command}"));
        let help: Vec<&str> = failure.diagnostic.help().into_iter().chain(again.as_deref()).collect();
        let diagnostic = failure.diagnostic.clone().with_help(help.join("\n"));
        match subject.failures.len() {
            1 => diagnostic,
            _ => diagnostic
                .during(&format!("every setting fails; at {}", self.sweeps.describe(&failure.setting))),
        }
    }

    /// The command that plays the match in which a rule failed.
    pub(super) fn replay_command(&self, subject: &Subject, failure: &Failure) -> Option<String> {
        let mut words = vec!["gridlaw", "play", &subject.game];
        words.extend(subject.players.iter().map(|_| self.self_play.agent.written.text()));
        let assignments = self.assignments(&failure.setting);
        words.extend(assignments.iter().flat_map(|assignment| ["--set", assignment]));
        let map = self.map.as_ref().map(MapFile::name);
        words.extend(map.iter().flat_map(|map| ["--map", map]));
        // A search looks ahead as far as the step limit, so repeating its match needs the same limit.
        let SelfPlay { agent, max_steps, .. } = &self.self_play;
        let needs_limit = agent.kind.budget().is_some() || *max_steps > DEFAULT_MAX_STEPS;
        let mut words: Vec<String> = words.into_iter().map(shell_word).collect();
        words.extend(needs_limit.then(|| format!("--max-steps {max_steps}")));
        Some(format!("{} --seed {}", words.join(" "), failure.seed?))
    }
}

fn in_game(cause: Diagnostic, game: &str) -> Diagnostic {
    cause.during(&format!("in {}", quoted(game)))
}

/// Quotes a word for a shell if necessary. An `=` needs no quotes after a command's name.
pub(super) fn shell_word(word: &str) -> String {
    let is_plain = shell_words::quote(&word.replace('=', "_")) == word.replace('=', "_");
    if is_plain { word.to_owned() } else { shell_words::quote(word).into_owned() }
}
