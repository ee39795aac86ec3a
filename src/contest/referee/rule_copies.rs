//! Copies of a game's rule files, to keep with its recordings so that they replay on any machine.

use crate::base::diagnostic::{Report, Source, Span};
use crate::engine::catalog::shipped_games;
use crate::lang::check::Rulebook;
use crate::lang::syntax::parse_rules;
use crate::lang::syntax::tree::{GameRef, Item};

pub(crate) struct RuleCopies {
    /// Names and texts, to be saved in one folder. A shipped game needs none.
    pub files: Vec<(String, String)>,
    shipped: Option<&'static str>,
}

impl RuleCopies {
    /// Each copy's `extends` is pointed at the next copy. That leaves the digest as it is.
    pub fn of(book: &Rulebook) -> RuleCopies {
        let copy = |(generation, source): (usize, &Source)| {
            let mut text = source.text().to_owned();
            if let Some(path) = parent_path(source) {
                text.replace_range(path.range(), &file_name(generation + 1));
            }
            (file_name(generation), text)
        };
        let own_files = book.lineage.iter().take_while(|source| shipped_name(source).is_none());
        RuleCopies { files: own_files.enumerate().map(copy).collect(), shipped: shipped_name(&book.source) }
    }

    /// What follows `play` in a script, if `folder` leads from the script to the copies.
    pub fn reference(&self, folder: &str) -> String {
        self.shipped.map_or_else(|| format!("\"{folder}/{}\"", file_name(0)), str::to_owned)
    }
}

pub(super) fn shipped_name(source: &Source) -> Option<&'static str> {
    shipped_games().find(|name| source.path().is_none() && source.name().strip_suffix(".rules") == Some(name))
}

fn file_name(generation: usize) -> String {
    if generation == 0 { "game.rules".to_owned() } else { format!("parent_{generation}.rules") }
}

fn parent_path(source: &Source) -> Option<Span> {
    parse_rules(source, &mut Report::default()).items.into_iter().find_map(|item| match item {
        Item::Game { parent: Some(GameRef::Path(path)), .. } => Some(path),
        _ => None,
    })
}
