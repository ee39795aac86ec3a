//! The page's files, built into the program. They are the same for every user, and hold nothing private.

use std::borrow::Cow;

use crate::view::html::{REPLAY_SCRIPTS, Replay};

macro_rules! embed {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("page/", $name))),)*]
    };
}

const FILES: &[(&str, &str)] = embed! {
    "balance.js",
    "choices.js",
    "chooser.js",
    "colours.js",
    "editor.css",
    "editor.js",
    "file.js",
    "files.js",
    "game.js",
    "index.html",
    "inputs.js",
    "keep.js",
    "language.js",
    "layout.css",
    "libraries.js",
    "libraries.licences.txt",
    "main.js",
    "match.js",
    "memory.js",
    "picker.js",
    "play.css",
    "problems.js",
    "rename.js",
    "seats.js",
    "socket.js",
    "status.js",
    "tabs.js",
    "tests.js",
    "tuning.css",
    "tuning.js",
    "turn.js",
    "widgets.js",
};

pub(super) struct Asset {
    pub media_type: &'static str,
    pub text: Cow<'static, str>,
}

/// A file's path is the one that it has below `src/`, so that imports mean the same to a browser and a type checker.
pub(super) fn find(path: &str) -> Option<Asset> {
    let path = if path == "/" { "/studio/page/index.html" } else { path };
    let among = |folder: &str, files: &[(&str, &'static str)]| {
        let name = path.strip_prefix(folder)?;
        files.iter().find(|(known, _)| *known == name).map(|&(_, text)| Cow::from(text))
    };
    let text = match path {
        "/view/html/replay/replay.css" => Replay::style_sheet().into(),
        _ => among("/studio/page/", FILES).or_else(|| among("/view/html/replay/", REPLAY_SCRIPTS))?,
    };
    let media_type = match path.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        _ => "text/plain",
    };
    Some(Asset { media_type, text })
}
