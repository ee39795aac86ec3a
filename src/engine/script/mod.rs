//! Match scripts, and the `test` blocks that are scripts inside a rule file.

mod analysis;
mod coverage;
mod fixes;
mod inspect;
mod plan;
mod provenance;
mod queue;
mod runner;
mod start;
mod uncompiled;

pub(crate) use crate::compiler::TargetKind;
pub use analysis::Analysis;
pub(crate) use coverage::{Coverage, Finding};
pub(crate) use inspect::analyse_names;
pub use inspect::{TestResult, analyse, check, test};
pub(crate) use provenance::Provenance;
pub use runner::Playthrough;

use std::path::Path;

use crate::base::cancellation::Cancellation;
use crate::base::diagnostic::{Code, Diagnostic, Error, Report, Source, Span, duplicate};
use crate::engine::catalog::{self, ConfiguredGame, Options};
use crate::engine::{Game, Match, Play};
use crate::lang::check::Setup;
use crate::lang::syntax::parse_script;
use crate::lang::syntax::tree::ScriptFile;
use crate::lang::variants::Rulebook;
use plan::{Draft, Intent, Order, Plan};
use uncompiled::check_uncompiled;

/// A `.match` file, compiled together with its game.
pub struct Script {
    configured: ConfiguredGame,
    plan: Plan,
}

impl Script {
    /// Loads a script, and the game and map that it names.
    pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Script, Error> {
        Script::from_source(&Source::read(path)?, options)
    }

    /// Compiles the text of a script.
    pub fn from_source(source: &Source, options: &Options) -> Result<Script, Error> {
        catalog::refuse_rules(source)?;
        let mut report = Report::default();
        let file = parse_script(source, &mut report);
        let (_, script) = Script::compile(source, &file, options, &mut report);
        report.or_errors(script)
    }

    /// Also gives the game's rulebook, if there is one, even if it has errors.
    fn compile(
        source: &Source,
        file: &ScriptFile,
        options: &Options,
        report: &mut Report,
    ) -> (Option<Rulebook>, Option<Script>) {
        let Some((book, verdict)) = rulebook_for(file, source, options, report) else { return (None, None) };
        let script = match verdict {
            Ok(()) => {
                Script::compile_all(&book, vec![Draft::read(&file.lines, options, report)], options, report)
                    .pop()
            }
            Err(error) => {
                report.add_all(error);
                if book.is_complete {
                    check_uncompiled(&[Draft::read(&file.lines, options, report)], &book, report);
                }
                None
            }
        };
        if report.has_errors() && book.is_complete {
            provenance::other_rules(&file.lines, &book).into_iter().for_each(|warning| report.add(warning));
        }
        (Some(book), script)
    }

    /// Compiles scripts that have the same settings and map, with one game for them all.
    fn compile_all(
        book: &Rulebook,
        mut drafts: Vec<Draft>,
        options: &Options,
        report: &mut Report,
    ) -> Vec<Script> {
        let flags = options.setup().map_err(|error| report.add_all(error)).unwrap_or_default();
        let first = &drafts[0].setup;
        let setup = Setup {
            settings: first.settings.iter().cloned().chain(flags.settings).collect(),
            map: flags.map.or_else(|| first.map.clone()),
            probes: drafts.iter().flat_map(|draft| draft.setup.probes.iter().cloned()).collect(),
            ..flags
        };
        let game = catalog::compile(book, &setup, options.backend).map_err(|error| report.add_all(error));
        let Ok(game) = game else {
            // The flags' settings and map are part of what failed to compile.
            drafts[0].setup = Setup { probes: drafts[0].setup.probes.clone(), ..setup };
            check_uncompiled(&drafts, book, report);
            return Vec::new();
        };
        let mut first_probe = 0;
        let resolve = |draft: Draft| {
            let probes = &game.compiled().programs.probes[first_probe..];
            first_probe += draft.setup.probes.len();
            let plan = draft.resolve(&game, book, probes, options, report);
            Script { configured: ConfiguredGame::new(game.clone(), plan.max_steps), plan }
        };
        drafts.into_iter().map(resolve).collect()
    }

    /// The game, as the script's settings and map make it.
    pub fn game(&self) -> &Game {
        &self.configured.game
    }

    pub(crate) fn configured(&self) -> &ConfiguredGame {
        &self.configured
    }

    pub(crate) fn seed(&self) -> u64 {
        self.plan.seed
    }

    pub(crate) fn provenance(&self) -> &Provenance {
        &self.plan.provenance
    }

    /// What a player had planned for a round when it forfeited in it.
    pub(crate) fn abandoned_plan(&self, player: usize) -> &[Play] {
        for order in &self.plan.orders {
            let Order::Queue { seat, moves } = order else { continue };
            for queued in moves.iter().filter(|_| *seat == player) {
                if let Intent::Forfeit { planned, .. } = &queued.intent {
                    return planned;
                }
            }
        }
        &[]
    }

    /// Plays the match. An illegal action, a run-time error or a failed `expect` is an error.
    pub fn run(&self) -> Result<Playthrough, Error> {
        runner::run(self, None, &Cancellation::default())?.passed()
    }

    /// Like [`Script::run`], but `watch` sees the match at its start and after each step, ready for an
    /// [`Explanation`](crate::Explanation). An `expect` that fails is not an error, but is among the warnings.
    pub fn watch(&self, mut watch: impl FnMut(&Match)) -> Result<Playthrough, Error> {
        runner::run(self, Some(&mut watch), &Cancellation::default())
    }

    /// Like [`Script::watch`], but no step is begun after it is cancelled.
    pub(crate) fn watch_until(
        &self,
        cancellation: &Cancellation,
        mut watch: impl FnMut(&Match),
    ) -> Result<Playthrough, Error> {
        runner::run(self, Some(&mut watch), cancellation)
    }

    /// The match at its start, after the `given` lines.
    pub(crate) fn begin(&self, keeps_journal: bool) -> Result<Match, Diagnostic> {
        let mut state = Match::set_up(self.game(), self.plan.seed, keeps_journal)?;
        for &given in &self.plan.givens {
            state.run(given)?;
        }
        state.begin()?;
        Ok(state)
    }

    /// The lines that decide how the match starts.
    pub(crate) fn start_lines(&self) -> impl Iterator<Item = &str> {
        self.plan.start_lines.iter().map(Span::text)
    }
}

fn rulebook_for(
    file: &ScriptFile,
    source: &Source,
    options: &Options,
    report: &mut Report,
) -> Option<(Rulebook, Result<(), Error>)> {
    let Some(game) = file.plays.first() else {
        if file.damage.is_none() {
            let first_line = file.lines.first().map_or(source.span(0..0), |line| line.span.clone());
            report.add(
                Diagnostic::new(Code::Incomplete, "this script does not say which game it plays")
                    .label(&first_line, "the script begins here")
                    .with_help("begin it with `play NAME` for a shipped game, or `play \"my.rules\"`"),
            );
        }
        return None;
    };
    for other in file.plays.iter().skip(1) {
        report.add(duplicate("the game to play", other.span(), game.span()));
    }
    let rules =
        options.follow(game).map_err(|missing| report.add(missing.label(game.span(), "named here"))).ok()?;
    catalog::read_rulebook_despite_errors(&rules, options).map_err(|wrong_file| report.add(wrong_file)).ok()
}
