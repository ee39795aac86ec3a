//! Finding games: the shipped ones by name, and others by path.

mod configured_game;
mod confinement;
mod file_stamps;
mod files;
mod map_files;
mod options;
mod packed_game;
mod shipped;

pub use options::Options;
pub use shipped::shipped_games;

pub(crate) use crate::lang::file_kind::{is_script, refuse_rules};
pub(crate) use configured_game::ConfiguredGame;
pub(crate) use confinement::Confinement;
pub(crate) use file_stamps::FileStamps;
pub(crate) use files::{folder_of, open_input, read_with_bytes, spelling_on_disk, unreadable, unwritable};
pub(crate) use options::DEFAULT_MAX_STEPS;
pub(crate) use shipped::source as shipped_source;

use crate::base::diagnostic::{Diagnostic, Error, Report, Source, Span};
use crate::base::stack::with_deep_stack;
use crate::engine::{Backend, Game};
use crate::lang::check::{Map, Setup};
use crate::lang::syntax::tree::GameRef;
use crate::lang::variants::Rulebook;
use files::beside;

impl Game {
    /// Loads a shipped game by its name, or a rule file by its path.
    pub fn load(game: &str) -> Result<Game, Error> {
        Game::load_with(game, &Options::new())
    }

    /// Like [`Game::load`], with other settings or another map.
    pub fn load_with(game: &str, options: &Options) -> Result<Game, Error> {
        Game::from_source(&Source::of_game(game)?, options)
    }

    /// Compiles the text of a rule file.
    pub fn from_source(source: &Source, options: &Options) -> Result<Game, Error> {
        // Each phase needs a deep stack. Making one for them all is quicker.
        with_deep_stack(|| compile(&read_rulebook(source)?, &options.setup()?, options.backend))?
    }
}

impl Source {
    /// The rule file of a shipped game, or else the file at that path.
    pub fn of_game(game: &str) -> Result<Source, Error> {
        let looks_like_a_path = game == "-" || game.contains(['.', '/', '\\']) || files::is_file(game);
        match shipped::source(game) {
            Err(_) if looks_like_a_path => Source::read(game),
            Err(unknown) if files::is_file(format!("{game}.rules")) => {
                Err(unknown.with_help(format!("for your own file, write `{game}.rules`")).into())
            }
            found => Ok(found?),
        }
    }
}

/// Reads a rule file and all that it extends. If it has syntax errors, the rest is checked too.
pub(crate) fn read_rulebook(source: &Source) -> Result<Rulebook, Error> {
    let (book, verdict) = read_rulebook_despite_errors(source, &Options::new())?;
    verdict.map(|()| book)
}

/// Gives what could be read together with its errors, unless the file is a script.
pub(crate) fn read_rulebook_despite_errors(
    source: &Source,
    options: &Options,
) -> Result<(Rulebook, Result<(), Error>), Diagnostic> {
    crate::lang::file_kind::refuse_a_script(source)?;
    let mut report = Report::default();
    let book = Rulebook::read(source, &|parent| options.follow(parent), &mut report);
    if book.is_complete && report.has_errors() {
        Game::build(&book, &Setup::default(), Backend::Reference, &mut report);
    }
    Ok((book, report.or_errors(Some(()))))
}

/// Compiles a rulebook, and drops its warnings.
pub(crate) fn compile(book: &Rulebook, setup: &Setup, backend: Backend) -> Result<Game, Error> {
    let mut report = Report::default();
    let game = Game::build(book, setup, backend, &mut report);
    report.or_errors(game)
}

/// Compiles a rulebook with settings and a map's rows as a [`ConfiguredGame`] has them.
pub(crate) fn compile_as_written(
    book: &Rulebook,
    settings: &[&str],
    map: Option<&[&str]>,
    backend: Backend,
) -> Result<Game, Error> {
    let mut setup = settings.iter().copied().fold(Options::new(), Options::set).setup()?;
    let drawn = |(number, row): (usize, &&str)| Source::fragment("map", row.to_string(), number, 0).whole();
    setup.map = map.map(|rows| Map::Rows(rows.iter().enumerate().map(drawn).collect()));
    compile(book, &setup, backend)
}

fn follow(reference: &GameRef, options: &Options) -> Result<Source, Diagnostic> {
    match reference {
        GameRef::Shipped(name) => {
            shipped::source(name.text()).map_err(|unknown| point_to_file(name, unknown))
        }
        GameRef::Path(path) => beside(path, options),
    }
}

/// An unknown name may be meant for a rule file in the same folder.
fn point_to_file(name: &Span, unknown: Diagnostic) -> Diagnostic {
    let file = format!("{}.rules", name.text());
    if !name.source().path().is_some_and(|path| files::is_file(path.with_file_name(&file))) {
        return unknown;
    }
    let before = &name.source().text()[..name.range().start];
    let keyword = if before.trim_end().ends_with("play") { "play" } else { "extends" };
    unknown.with_help(format!("for the file beside this one, write `{keyword} \"{file}\"`"))
}
