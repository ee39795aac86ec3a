//! The agents of a tournament, from the command line and from a roster file.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Error, Report, Source, Span};
use crate::bots::{AgentKind, AgentSpec};
use crate::engine::catalog::{folder_of, spelling_on_disk};

/// Reads the command line's agents, then the roster's. Each gets a name of its own.
pub(crate) fn read_agents(arguments: &[String], roster: Option<&Path>) -> Result<Vec<AgentSpec>, Error> {
    let here = Path::new(".");
    let mut entries: Vec<(Span, &Path)> =
        arguments.iter().map(|text| (Source::new("AGENT", text).whole(), here)).collect();
    if let Some(path) = roster {
        let folder = folder_of(path);
        entries.extend(roster_entries(&Source::read(path)?, folder).into_iter().map(|entry| (entry, folder)));
    }
    let mut report = Report::default();
    let mut agents = Vec::new();
    let mut named = FxHashMap::default();
    for (entry, folder) in entries {
        match AgentSpec::read(&entry, folder).and_then(|agent| validate(agent, &entry, &mut named)) {
            Ok(agent) => agents.push(agent),
            Err(diagnostic) => report.add(diagnostic),
        }
    }
    number_duplicates(&mut agents);
    report.or_errors(Some(agents))
}

/// Refuses an agent that is a person, or whose given name is already in `named`.
fn validate(
    agent: AgentSpec,
    entry: &Span,
    named: &mut FxHashMap<String, Span>,
) -> Result<AgentSpec, Diagnostic> {
    if matches!(agent.kind, AgentKind::Human) {
        return Err(Diagnostic::new(Code::BadAgent, "a person cannot play in a tournament")
            .label(&agent.written, "its games run unattended")
            .with_help("to play a match yourself, use `gridlaw play`"));
    }
    if entry.text().trim() != agent.written.text()
        && let Some(first) = named.insert(agent.name.clone(), entry.clone())
    {
        return Err(Diagnostic::new(
            Code::BadAgent,
            format!("two agents are called {}", quoted(&agent.name)),
        )
        .label(entry, "the second")
        .label(&first, "the first")
        .with_help("give each a name of its own"));
    }
    Ok(agent)
}

fn is_named(agent: &AgentSpec) -> bool {
    agent.name != agent.written.text()
}

/// Numbers the unnamed agents that are written alike: `random random` become `random-1` and `random-2`.
fn number_duplicates(agents: &mut [AgentSpec]) {
    let mut taken = FxHashSet::default();
    let shared: FxHashSet<String> =
        agents.iter().map(|agent| agent.name.clone()).filter(|name| !taken.insert(name.clone())).collect();
    let mut last_numbers = FxHashMap::default();
    for agent in agents.iter_mut().filter(|agent| shared.contains(&agent.name) && !is_named(agent)) {
        let number = last_numbers.entry(agent.name.clone()).or_insert(0);
        agent.name = loop {
            *number += 1;
            let name = format!("{}-{number}", agent.name);
            if taken.insert(name.clone()) {
                break name;
            }
        };
    }
}

fn roster_entries(roster: &Source, folder: &Path) -> Vec<Span> {
    let lines = (0..).map_while(|line| roster.line_range(line)).map(|range| roster.span(range));
    let entries = lines.map(|line| line.part(0..comment_start(line.text())));
    entries.filter(|entry| !entry.text().trim().is_empty()).map(|entry| unquoted(entry, folder)).collect()
}

/// A comment begins with `#` or `//`, at the start of a word and outside quotes.
fn comment_start(line: &str) -> usize {
    let (mut open_quote, mut begins_word) = (None, true);
    for (at, character) in line.char_indices() {
        match (open_quote, character) {
            (None, '#' | '/') if begins_word && (character == '#' || line[at..].starts_with("//")) => {
                return at;
            }
            (None, '\'' | '"') if line[at + 1..].contains(character) => open_quote = Some(character),
            (Some(quote), _) if quote == character => open_quote = None,
            _ => {}
        }
        begins_word = character.is_whitespace();
    }
    line.len()
}

/// Removes the quotes from a line that was copied from a shell, such as `json:'python3 bot.py'`.
fn unquoted(entry: Span, folder: &Path) -> Span {
    let Some((head, command)) = entry.original_text().split_once(':') else { return entry };
    let exists = |path: &str| folder.join(spelling_on_disk(path, |path| folder.join(path))).exists();
    match shell_words::split(command).as_deref() {
        Ok([word]) if word.contains(' ') && !exists(word) => {
            Source::in_place_of(&entry, &format!("{head}:{word}")).whole()
        }
        _ => entry,
    }
}
