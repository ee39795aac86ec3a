//! Copies of a game's rule files, to keep with its recordings so that they replay on any machine.

use crate::base::diagnostic::Source;
use crate::engine::catalog::shipped_games;
use crate::lang::syntax::tree::GameRef;
use crate::lang::variants::Rulebook;

pub(crate) struct RuleCopies {
    /// Each copy's file name and text, to be saved in one folder. Shipped games are copied too.
    pub files: Vec<(String, String)>,
}

impl RuleCopies {
    /// The copy of the rule file that is played. The others are its ancestors.
    pub const MAIN_FILE: &str = "game.rules";

    /// Each parent after `extends` is changed to the name of its copy. The digest ignores that line.
    pub fn of(book: &Rulebook) -> RuleCopies {
        let sources = || book.lineage.files.iter().rev().map(|file| &file.source);
        let copy = |(index, source): (usize, &Source)| {
            let mut text = source.text().to_owned();
            // A file's links are in written order. Replacing the last first keeps the others' offsets valid.
            for link in
                book.lineage.parent_links.iter().rev().filter(|link| link.written.span().source() == source)
            {
                let Some(parent) = sources().position(|file| link.parent.as_ref() == Some(file)) else {
                    continue;
                };
                match &link.written {
                    GameRef::Path(path) => text.replace_range(path.range(), &file_name(parent)),
                    GameRef::Shipped(name) => {
                        text.replace_range(name.range(), &format!("\"{}\"", file_name(parent)))
                    }
                }
            }
            (file_name(index), text)
        };
        RuleCopies { files: sources().enumerate().map(copy).collect() }
    }

    /// What follows `play` in a script, if `folder` leads from the script to the copies.
    pub fn reference(folder: &str) -> String {
        format!("\"{folder}/{}\"", RuleCopies::MAIN_FILE)
    }
}

pub(super) fn shipped_name(source: &Source) -> Option<&'static str> {
    shipped_games().find(|name| source.path().is_none() && source.name().strip_suffix(".rules") == Some(name))
}

fn file_name(index: usize) -> String {
    if index == 0 { RuleCopies::MAIN_FILE.to_owned() } else { format!("parent_{index}.rules") }
}
