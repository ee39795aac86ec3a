//! One page's conversation with the studio. Files are handled here, and all slow work is passed to a worker.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lsp_server::{Message, Notification};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::drafts::Draft;
use super::folder::{Folder, uri_of};
use super::opponents::Opponent;
use super::play::{self, Command};
use super::protocol::{Request, misuse};
use super::rules::{self, FileWatch, Project};
use super::socket::{Inbox, Outbox, Received};
use super::worker::Worker;
use super::{balance, listing, test_runs, value_edit};
use crate::base::diagnostic::{Diagnostic, Source};
use crate::engine::catalog::Options;
use crate::lsp::Server;

const TIME_BETWEEN_LOOKS_AT_THE_DISK: Duration = Duration::from_millis(300);

struct Session<'a> {
    folder: &'a Folder,
    outbox: Outbox,
    /// By URI.
    open_files: BTreeMap<String, OpenFile>,
    /// The URI of the game that is played.
    selected: Option<String>,
    /// How often a game has been selected. It tells the rules of an earlier one, which may arrive late.
    selection: u64,
    settings: BTreeMap<String, String>,
    /// The files that the rules were loaded from, and those that their tests were.
    watches: [FileWatch; 2],
    language_server: Worker<Message>,
    loader: Worker<Project>,
    tests: Worker<Project>,
    play: Arc<Worker<Command>>,
    balance: Arc<Worker<balance::Job>>,
}

struct OpenFile {
    /// The editor's text.
    source: Source,
    /// What the page was last told that the disk holds.
    on_disk: Option<String>,
}

pub(super) fn run(folder: &Folder, opening: Option<&str>, mut inbox: Inbox, outbox: Outbox) {
    let name = folder.confinement.folder().file_name().unwrap_or_default().to_string_lossy();
    outbox.event("hello", json!({"folder": name, "opening": opening, "opponents": Opponent::all_json()}));
    let mut session = Session::new(folder, outbox);
    let mut last_look = Instant::now();
    loop {
        match inbox.receive() {
            Received::Text(text) => session.take(&text),
            Received::Nothing => {}
            Received::End => return,
        }
        if last_look.elapsed() >= TIME_BETWEEN_LOOKS_AT_THE_DISK {
            session.look_at_the_disk();
            last_look = Instant::now();
        }
    }
}

impl<'a> Session<'a> {
    fn new(folder: &'a Folder, outbox: Outbox) -> Session<'a> {
        let watches = [FileWatch::default(), FileWatch::default()];
        let play = Arc::new(play::worker(folder.clone(), outbox.clone()));
        let balance = Arc::new(balance::worker(outbox.clone()));
        Session {
            folder,
            open_files: BTreeMap::new(),
            selected: None,
            selection: 0,
            settings: BTreeMap::new(),
            language_server: language_server(folder, outbox.clone()),
            loader: rules::loader(outbox.clone(), watches[0].clone(), play.clone(), balance.clone()),
            tests: test_runs::worker(outbox.clone(), watches[1].clone()),
            watches,
            play,
            balance,
            outbox,
        }
    }

    fn take(&mut self, text: &str) {
        let message: Json = serde_json::from_str(text).unwrap_or_default();
        let id = message["id"].as_u64();
        match Request::deserialize(&message) {
            Ok(request) => self.handle(id, request),
            Err(cause) => {
                self.outbox.reply(id, Err(misuse(format!("this request is not understood: {cause}"))))
            }
        }
    }

    fn handle(&mut self, id: Option<u64>, request: Request) {
        let outcome = match request {
            Request::List => Ok(listing::list(self.folder)),
            Request::Open { uri } => self.open(&uri),
            Request::Edit { uri, text, base } => self.edit(&uri, text, base),
            Request::Close { uri } => self.close(&uri),
            Request::Save { uri, text, base } => self.save(&uri, text, base),
            Request::SaveCopy { uri, label, text } => {
                self.folder.save_copy(&uri, &label, &text).map(Json::from)
            }
            Request::CreateVariant { uri, title } => self.folder.create_variant(&uri, &title).map(Json::from),
            Request::WriteValue { name, value } => self
                .project()
                .and_then(|project| value_edit::with_value(&project, &name, &value))
                .map(Json::from),
            Request::Select { uri, record } => {
                (self.selected, self.selection) = (Some(uri), self.selection + 1);
                self.settings.clear();
                self.play.send(Command::Select { selection: self.selection, record });
                return self.reload();
            }
            Request::Tune { settings } => {
                self.settings = settings;
                return self.reload();
            }
            Request::Lsp { message } => return self.language_server.send(message),
            Request::Balance { agent } => return self.balance.send(balance::Job::Agent(agent)),
            Request::Start { record } => return self.play.send(Command::Start(record)),
            Request::Seats { agents } => return self.play.send(Command::Seats(agents)),
            Request::Act { turn, action } => return self.play.send(Command::Act { turn, action }),
            Request::Undo => return self.play.send(Command::Undo),
            Request::PlayFrom { step } => return self.play.send(Command::PlayFrom(step)),
            Request::Explain { question } => return self.play.send(Command::Explain { id, question }),
            Request::Hint => return self.play.send(Command::Hint { id }),
            Request::Keep { keepsake } => return self.play.send(Command::Keep { id, keepsake }),
        };
        self.outbox.reply(id, outcome);
    }

    fn open(&mut self, uri: &str) -> Result<Json, Diagnostic> {
        let stored = self.folder.read(uri)?;
        let (uri, name) = (uri_of(&stored.source), stored.source.name());
        let is_shipped = stored.source.path().is_none();
        let draft = self.folder.draft(name).filter(|_| !is_shipped);
        if stored.text.is_none() && draft.is_none() {
            return Err(misuse(format!("there is no file `{name}`")));
        }
        let answer =
            json!({"uri": uri, "name": name, "isShipped": is_shipped, "text": stored.text, "draft": draft});
        self.open_files.entry(uri).or_insert(OpenFile { source: stored.source, on_disk: stored.text });
        Ok(answer)
    }

    fn edit(&mut self, uri: &str, text: String, base: Option<String>) -> Result<Json, Diagnostic> {
        let path = self.folder.path(uri)?;
        let file = self.open_files.get_mut(uri).ok_or_else(|| misuse("this file is not open"))?;
        let name = file.source.name().to_owned();
        if file.source.original_text() != text {
            file.source = Source::edited(&name, Some(path), &text);
            self.reload();
        }
        if base.as_ref() == Some(&text) {
            self.folder.drop_draft(&name);
        } else {
            self.folder.keep_draft(&Draft { name, text, base })?;
        }
        Ok(Json::Null)
    }

    fn close(&mut self, uri: &str) -> Result<Json, Diagnostic> {
        if let Some(file) = self.open_files.remove(uri).filter(|file| file.source.path().is_some()) {
            self.folder.drop_draft(file.source.name());
            self.reload();
        }
        Ok(Json::Null)
    }

    /// Gives what the file holds afterwards. If that is not `text`, the file had been changed by someone else.
    fn save(&mut self, uri: &str, text: String, base: Option<String>) -> Result<Json, Diagnostic> {
        let stored = self.folder.read(uri)?;
        if stored.text.is_some() && stored.text != base {
            return Ok(json!(stored.text));
        }
        self.folder.write(&stored, &text)?;
        if let Some(file) = self.open_files.get_mut(uri) {
            file.on_disk = Some(text.clone());
        }
        Ok(json!(text))
    }

    fn look_at_the_disk(&mut self) {
        for (uri, file) in &mut self.open_files {
            if let Ok(stored) = self.folder.read(uri)
                && stored.text != file.on_disk
            {
                self.outbox.event("disk", json!({"uri": uri, "text": stored.text}));
                file.on_disk = stored.text;
            }
        }
        if self.watches.each_ref().map(FileWatch::take_change).contains(&true) {
            let changed =
                Notification::new("workspace/didChangeWatchedFiles".to_owned(), json!({"changes": []}));
            self.language_server.send(changed.into());
            self.reload();
        }
    }

    fn reload(&self) {
        if let Ok(project) = self.project() {
            self.loader.send(project.clone());
            self.tests.send(project);
        }
    }

    fn project(&self) -> Result<Project, Diagnostic> {
        let selected = self.selected.as_ref().and_then(|uri| self.open_files.get(uri));
        let source = selected.ok_or_else(|| misuse("no game is open"))?.source.clone();
        let mut options = Options::new();
        options.confinement = Some(self.folder.confinement.clone());
        options.open_files = self.open_files.values().map(|file| file.source.clone()).collect();
        Ok(Project { source, options, settings: self.settings.clone(), selection: self.selection })
    }
}

fn language_server(folder: &Folder, outbox: Outbox) -> Worker<Message> {
    let mut server = Server::confined(folder.confinement.clone());
    Worker::spawn(move |messages, cancellation| {
        let send =
            |messages: Vec<Message>| messages.iter().for_each(|message| outbox.event("lsp", json!(message)));
        messages.into_iter().for_each(|message| send(server.handle(message)));
        if !cancellation.is_cancelled() {
            send(server.publish_diagnostics());
        }
    })
}
