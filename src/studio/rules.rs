//! Compiles the editor's texts, and hands the rules on if they have no errors.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde_json::{Value as Json, json};

use super::folder::uri_of;
use super::play::Command;
use super::socket::Outbox;
use super::worker::Worker;
use super::{balance, tuning};
use crate::base::diagnostic::{Diagnostic, Error, Source};
use crate::engine::catalog::{ConfiguredGame, FileStamps, Options, is_script, read_rulebook_despite_errors};
use crate::engine::script::analyse_names;
use crate::lang::variants::Rulebook;

/// The selected file, as the editor has it at one moment.
#[derive(Clone)]
pub(super) struct Project {
    /// A rule file or a script.
    pub source: Source,
    /// They let open files stand in for saved ones, and keep reading within the folder.
    pub options: Options,
    /// The values that are being tried.
    pub settings: BTreeMap<String, String>,
    pub selection: u64,
}

impl Project {
    /// The selected rules, or those that the selected script plays.
    pub fn rulebook(&self) -> Result<Rulebook, Error> {
        let played = is_script(&self.source).then(|| analyse_names(&self.source, &self.options));
        let source =
            played.as_ref().and_then(|script| script.rulebook()).map_or(&self.source, |book| &book.source);
        let (book, verdict) = read_rulebook_despite_errors(source, &self.options)?;
        verdict.map(|()| book)
    }
}

/// Rules that can be played, with the values that are being tried.
#[derive(Clone)]
pub(super) struct Rules {
    pub project: Project,
    pub configured: ConfiguredGame,
}

pub(super) fn loader(
    outbox: Outbox,
    watch: FileWatch,
    play: Arc<Worker<Command>>,
    balance: Arc<Worker<balance::Job>>,
) -> Worker<Project> {
    let mut last_balanced = None;
    Worker::for_newest(move |project: Project, cancellation| {
        let loaded = watch.record(|| load(&project));
        if cancellation.is_cancelled() {
            return;
        }
        let uri = uri_of(&project.source);
        let (configured, description) = match loaded {
            Ok(loaded) => loaded,
            Err(error) => {
                return outbox.event("rules", json!({"uri": uri, "error": first(&error).to_json()}));
            }
        };
        outbox.event("rules", json!({"uri": uri, "game": description}));
        // A comment, a test or a `show` changes no figure.
        let identity = Some((project.selection, configured.game.digest(), configured.settings.clone()));
        play.send(Command::Rules(Rules { project, configured: configured.clone() }));
        if identity != last_balanced {
            last_balanced = identity;
            balance.send(balance::Job::Rules(configured));
        }
    })
}

/// Gives the game, and what the page is told of it. Values that cannot be used are reported, and left out.
fn load(project: &Project) -> Result<(ConfiguredGame, Json), Error> {
    let book = project.rulebook()?;
    let compile = |options: &Options| -> Result<ConfiguredGame, Error> {
        let configured = ConfiguredGame::compile(&book, options)?;
        configured.game.start(0)?;
        Ok(configured)
    };
    let written = compile(&project.options)?;
    let settings = tuning::settings_for(&written.game, &project.settings);
    let tuned = match settings.is_empty() {
        true => Ok(written.clone()),
        false => compile(&settings.iter().fold(project.options.clone(), Options::set)),
    };
    let files = book
        .lineage
        .files
        .iter()
        .rev()
        .map(|file| json!({"name": file.source.name(), "uri": uri_of(&file.source)}));
    let description = json!({
        "title": book.title,
        "files": files.collect::<Json>(),
        "controls": tuning::controls(&written.game, &tuned.as_ref().unwrap_or(&written).game),
        "tuningError": tuned.as_ref().err().map(|error| first(error).to_json()),
    });
    Ok((tuned.unwrap_or(written), description))
}

/// The first diagnostic that is no warning.
pub(super) fn first(error: &Error) -> Diagnostic {
    let all = error.diagnostics();
    all.iter().find(|found| !found.is_warning()).unwrap_or(&all[0]).clone()
}

/// The files that a worker last read, such as parents and maps that are not open in the editor.
#[derive(Clone, Default)]
pub(super) struct FileWatch(Arc<Mutex<FileStamps>>);

impl FileWatch {
    pub fn record<T>(&self, work: impl FnOnce() -> T) -> T {
        let (result, stamps) = FileStamps::record(work);
        *self.0.lock().expect("nothing panics while it holds the stamps") = stamps;
        result
    }

    /// Whether any has changed since it was read, or since the last call.
    pub fn take_change(&self) -> bool {
        let mut stamps = self.0.lock().expect("nothing panics while it holds the stamps");
        let now = stamps.refreshed();
        std::mem::replace(&mut *stamps, now) != *stamps
    }
}
