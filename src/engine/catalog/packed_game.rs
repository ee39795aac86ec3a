//! A game as one text, which holds all its rule files, its settings and its map.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::compile_as_written;
use crate::base::diagnostic::{Code, Diagnostic, Error, Report, Source};
use crate::base::stack::with_deep_stack;
use crate::engine::{Backend, Game};
use crate::lang::syntax::tree::GameRef;
use crate::lang::variants::Rulebook;

const VERSION: u32 = 1;

impl Game {
    /// Writes all that the game was made from as one text, to be stored or sent to another process.
    ///
    /// ```
    /// use gridlaw::{Game, Options, Value};
    ///
    /// let packed = Game::load_with("battle", &Options::new().set("block=20"))?.pack();
    /// assert_eq!(Game::unpack(&packed)?.param("block"), Some(&Value::Int(20)));
    /// # Ok::<(), gridlaw::Error>(())
    /// ```
    pub fn pack(&self) -> String {
        serde_json::to_string(&PackedGame::of(self)).expect("texts and numbers are JSON")
    }

    /// Makes a game from what [`Game::pack`] wrote, in this release or an earlier one. It reads no file.
    pub fn unpack(text: &str) -> Result<Game, Error> {
        let packed: PackedGame = serde_json::from_str(text).map_err(|cause| damaged(&cause.to_string()))?;
        if packed.version != VERSION {
            return Err(damaged(&format!("it has version {}, not {VERSION}", packed.version)).into());
        }
        let settings: Vec<&str> = packed.settings.iter().map(String::as_str).collect();
        let map: Option<Vec<&str>> =
            packed.map.as_ref().map(|rows| rows.iter().map(String::as_str).collect());
        if map.as_ref().is_some_and(Vec::is_empty) {
            return Err(damaged("its map has no rows").into());
        }
        with_deep_stack(|| {
            compile_as_written(&packed.rulebook()?, &settings, map.as_deref(), Backend::default())
        })?
    }

    /// The rules as they were when the game was loaded, to be compiled with other settings.
    pub(crate) fn rulebook(&self) -> Result<Rulebook, Error> {
        PackedGame::of(self).rulebook()
    }
}

#[derive(Serialize, Deserialize)]
struct PackedGame {
    version: u32,
    /// The rule file itself is last.
    files: Vec<PackedFile>,
    settings: Vec<String>,
    map: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
struct PackedFile {
    name: String,
    path: Option<String>,
    text: String,
    /// For each parent, the byte of the normalised text at which it is named, and its place among the files.
    parents: Vec<(usize, usize)>,
}

impl PackedGame {
    fn of(game: &Game) -> PackedGame {
        let lineage = game.lineage();
        let parents_of = |source: &Source| {
            let links = lineage.parent_links.iter().filter(|link| link.written.span().source() == source);
            links
                .filter_map(|link| {
                    Some((link.written.span().range().start, lineage.index_of(link.parent.as_ref()?)?))
                })
                .collect()
        };
        let pack = |source: &Source| PackedFile {
            name: source.name().to_owned(),
            path: source.path().map(|path| path.to_string_lossy().into_owned()),
            text: source.original_text().to_owned(),
            parents: parents_of(source),
        };
        PackedGame {
            version: VERSION,
            files: lineage.files.iter().map(|file| pack(&file.source)).collect(),
            settings: game.settings().to_vec(),
            map: game.map_rows(),
        }
    }

    fn rulebook(&self) -> Result<Rulebook, Error> {
        let unpack =
            |file: &PackedFile| Source::edited(&file.name, file.path.as_ref().map(PathBuf::from), &file.text);
        let sources: Vec<Source> = self.files.iter().map(unpack).collect();
        let parent_named = |written: &GameRef| {
            let child = sources.iter().position(|source| source == written.span().source())?;
            let (_, parent) =
                self.files[child].parents.iter().find(|(at, _)| *at == written.span().range().start)?;
            sources.get(*parent).cloned()
        };
        let own = sources.last().ok_or_else(|| damaged("it has no rule file"))?;
        let load = |written: &GameRef| parent_named(written).ok_or_else(|| damaged("it lacks a parent"));
        let mut report = Report::default();
        let book = Rulebook::read(own, &load, &mut report);
        report.or_errors(Some(book))
    }
}

fn damaged(why: &str) -> Diagnostic {
    Diagnostic::new(Code::WrongFile, format!("this is no packed game that this release can read: {why}"))
        .with_help("if a later release of gridlaw packed it, use that one")
}
