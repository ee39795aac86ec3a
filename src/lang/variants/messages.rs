//! The errors and warnings of merging.

use super::entry::{Change, Entry};
use super::identity::is_additive;
use crate::base::diagnostic::wording::{closest, names, quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Span, duplicate};
use crate::lang::syntax::tree::{GameRef, Heading};

const MAX_PLACES: usize = 8;

pub(super) fn clash(new: &Heading, old: &Heading) -> Diagnostic {
    let name = quoted(new.span().text());
    if new.keyword.source() == old.keyword.source() {
        return duplicate(&name, new.span(), old.span());
    }
    let other_way = if new.name.is_some() { ", or choose another name" } else { "" };
    Diagnostic::new(
        Code::MissingOverride,
        format!("{name} is already defined in `{}`", old.keyword.source().name()),
    )
    .label(new.span(), "defined again here")
    .label(old.span(), "inherited from here")
    .with_help(format!("to replace it, write `override {}`{other_way}", title_of(new).replace('`', "")))
    .with_fix(&new.keyword.part(0..0), "override ")
}

/// `entries` are at least two, and `parents` those of the file that inherits them all.
pub(super) fn conflict(entries: &[&Entry], parents: &[GameRef]) -> Diagnostic {
    let heading = entries[0].heading();
    let mut files: Vec<&str> = entries.iter().map(|entry| entry.heading().keyword.source().name()).collect();
    files.dedup();
    let message = format!("{} conflict over {}{}", names(files), title_of(heading), owners_of(heading));
    let mut diagnostic = Diagnostic::new(Code::ParentConflict, message)
        .label(&with_quotes(&parents[0]).to(&with_quotes(&parents[parents.len() - 1])), "combined here");
    for entry in entries.iter().take(MAX_PLACES) {
        let verb = match entry.change {
            Change::Declares(_) => "declared here",
            Change::Overrides(_) => "overridden here",
            Change::Removes(_) => "removed here",
        };
        diagnostic = diagnostic.label(entry.heading().span(), verb);
    }
    let item = as_written(heading);
    let child = parents[0].span().source().name();
    let mut help = format!("settle it in `{child}`, with `override {item} …` or `remove {item}`");
    if is_additive(heading.kind) {
        help.push_str("; either one drops all that are inherited");
    }
    diagnostic.with_help(help)
}

fn with_quotes(parent: &GameRef) -> Span {
    match parent {
        GameRef::Shipped(name) => name.clone(),
        GameRef::Path(path) => path.source().span(path.range().start - 1..path.range().end + 1),
    }
}

/// `heading` follows `verb`, but names nothing inherited. `alike` are the names of its kind that do exist.
pub(super) fn absent(verb: &str, heading: &Heading, parents: &[GameRef], alike: &[&Span]) -> Diagnostic {
    let name = heading.span().text();
    let code = if verb == "remove" { Code::NothingToRemove } else { Code::NothingToOverride };
    let diagnostic = Diagnostic::new(code, format!("there is no {} to {verb}", title_of(heading)))
        .label(heading.span(), "not inherited");
    if parents.is_empty() {
        return diagnostic.with_help(format!(
            "this file extends no game; begin it with `game \"Title\" extends PARENT`, or leave out `{verb}`"
        ));
    }
    let mut diagnostic = parents
        .iter()
        .fold(diagnostic, |diagnostic, parent| diagnostic.label(parent.span(), "this game has none"));
    if let Some(likely) = closest(name, alike.iter().map(|other| other.text())) {
        let declared = alike.iter().find(|other| other.text() == likely).unwrap_or(&alike[0]);
        diagnostic = diagnostic.label(declared, "it has this");
    }
    let mut help = match heading.name {
        Some(_) => suggest(name, heading.kind.keyword(), alike.iter().map(|other| other.text())),
        None => "remove this line".into(),
    };
    if code == Code::NothingToOverride {
        let to_add = format!("to add a new one, leave out `{verb}`");
        help =
            help.reworded(|known| if heading.name.is_some() { format!("{known}\n{to_add}") } else { to_add });
    }
    diagnostic.with_help(help)
}

pub(super) fn extended_for_some(extension: &Heading, action: &Heading) -> Diagnostic {
    let message = format!("{} cannot be extended for only some of its players", title_of(extension));
    Diagnostic::new(Code::Misplaced, message)
        .label(&extension.owners[0], "only for some")
        .label(action.span(), "others have it too")
        .with_help("leave out `for`, and test the player inside the block with `if me == PLAYER`")
}

/// `extensions` are the names after `extend` in the blocks that overriding `heading` discards.
pub(super) fn discarded_extensions(heading: &Heading, extensions: &[Span]) -> Diagnostic {
    let mut files: Vec<&str> = extensions.iter().map(|name| name.source().name()).collect();
    files.dedup();
    let title = title_of(heading);
    let message = format!("overriding {title} discards what `extend` adds to it in {}", names(files));
    let diagnostic =
        Diagnostic::new(Code::DiscardedExtension, message).label(heading.span(), "starts afresh");
    let help = format!(
        "to keep the extensions, put this `override` in a separate variant, and extend both\n\
         to drop them quietly, `remove {}`, then declare it and any rows anew",
        as_written(heading)
    );
    let shown = extensions.iter().take(MAX_PLACES);
    shown.fold(diagnostic, |diagnostic, name| diagnostic.label(name, "discarded")).with_help(help)
}

/// What follows `override` or `remove` to identify a definition.
fn as_written(heading: &Heading) -> String {
    title_of(heading).replace('`', "") + &owners_of(heading)
}

fn owners_of(heading: &Heading) -> String {
    let owners: Vec<&str> = heading.owners.iter().map(Span::text).collect();
    if owners.is_empty() { String::new() } else { format!(" for {}", owners.join(", ")) }
}

/// How a message names a definition: "stat `hp`", or "`after step`".
fn title_of(heading: &Heading) -> String {
    match &heading.name {
        Some(name) => format!("{} {}", heading.kind.keyword(), quoted(name.text())),
        None => match &heading.priority {
            Some(priority) => quoted(&format!("{} {}", heading.kind.keyword(), priority.text())),
            None => quoted(heading.kind.keyword()),
        },
    }
}
