//! Copies of a game's rule files, to keep with its recordings so that they replay on any machine.

use crate::base::diagnostic::Source;
use crate::engine::catalog::shipped_games;
use crate::lang::syntax::tree::GameRef;
use crate::lang::variants::Rulebook;

pub(crate) struct RuleCopies {
    /// Each copy's file name and text, to be saved in one folder. A shipped game is not copied.
    pub files: Vec<(String, String)>,
    shipped: Option<&'static str>,
}

impl RuleCopies {
    /// Each path after `extends` is changed to name the parent's copy. The digest ignores that line.
    pub fn of(book: &Rulebook) -> RuleCopies {
        let own_files: Vec<&Source> =
            book.lineage.iter().filter(|source| shipped_name(source).is_none()).collect();
        let copy = |(index, source): (usize, &&Source)| {
            let mut text = source.text().to_owned();
            // A file's links are in written order. Replacing the last first keeps the others' offsets valid.
            for link in book.parent_links.iter().rev() {
                if let GameRef::Path(path) = &link.written
                    && path.source() == *source
                    && let Some(parent) = own_files.iter().position(|file| link.parent.as_ref() == Some(file))
                {
                    text.replace_range(path.range(), &file_name(parent));
                }
            }
            (file_name(index), text)
        };
        RuleCopies {
            files: own_files.iter().enumerate().map(copy).collect(),
            shipped: shipped_name(&book.source),
        }
    }

    /// What follows `play` in a script, if `folder` leads from the script to the copies.
    pub fn reference(&self, folder: &str) -> String {
        self.shipped.map_or_else(|| format!("\"{folder}/{}\"", file_name(0)), str::to_owned)
    }
}

pub(super) fn shipped_name(source: &Source) -> Option<&'static str> {
    shipped_games().find(|name| source.path().is_none() && source.name().strip_suffix(".rules") == Some(name))
}

fn file_name(index: usize) -> String {
    if index == 0 { "game.rules".to_owned() } else { format!("parent_{index}.rules") }
}
