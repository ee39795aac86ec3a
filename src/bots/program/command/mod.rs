//! Reads the command that starts a bot, and makes it work from a scratch folder.

mod paths;
mod startable;
mod words;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::message::Launch;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use paths::BaseFolder;

/// The command that starts a bot.
#[derive(Clone)]
pub(crate) struct BotCommand {
    pub(super) written: Span,
    pub(super) launch: Launch,
}

/// What is wrong with a command, and what to do about it.
struct CommandError {
    message: String,
    help: String,
}

impl BotCommand {
    /// Relative paths in the command count from `folder`.
    pub fn read(text: &Span, folder: &Path) -> Result<BotCommand, Diagnostic> {
        let not_started =
            |error: CommandError| error.at(Code::BotNotStarted, text, "this bot cannot be started");
        let mut base = BaseFolder::new(folder).map_err(not_started)?;
        words::refuse_curly_quotes(text, &base)?;
        let words = words::split(text.original_text(), &base)
            .map_err(|error| error.at(Code::BadAgent, text, "in this command"))?;
        let program = startable::find(&words, &base).map_err(not_started)?.into_os_string();
        let arguments: Vec<OsString> = words[1..].iter().map(|word| base.with_absolute_paths(word)).collect();
        let launch = Launch { program, arguments, links: base.into_links() };
        Ok(BotCommand { written: text.clone(), launch })
    }

    /// The command as a shell would take it, from any folder.
    pub fn shell_line(&self) -> String {
        shell_words::join(self.words().map(|word| word.to_string_lossy()))
    }

    /// The files that the command names: the program, its arguments, and Java's `-cp FOLDER CLASS`.
    /// An interpreter that was found on the path is not one of them.
    pub fn files(&self) -> Vec<PathBuf> {
        let is_on_path =
            !self.written.text().split_whitespace().next().is_some_and(|word| word.contains('/'));
        let named = self.words().skip(is_on_path.into()).map(PathBuf::from).filter(|path| path.is_absolute());
        let classes = named.clone().flat_map(|folder| {
            self.words().map(move |class| folder.join(class).with_added_extension("class"))
        });
        named.chain(classes).filter(|path| path.is_file()).collect()
    }

    fn words(&self) -> impl Iterator<Item = &OsString> + Clone {
        std::iter::once(&self.launch.program).chain(&self.launch.arguments)
    }
}

impl CommandError {
    fn new(message: impl Into<String>, help: impl Into<String>) -> CommandError {
        CommandError { message: message.into(), help: help.into() }
    }

    fn at(self, code: Code, text: &Span, label: &str) -> Diagnostic {
        Diagnostic::new(code, self.message).label(text, label).with_help(self.help)
    }
}
