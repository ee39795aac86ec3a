//! Reads `grammar/habits.txt`.

use std::sync::LazyLock;

use super::line::Line;
use super::pattern::{Match, Pattern};
use crate::base::diagnostic::Code;

/// The mistakes that a part of the table is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Section {
    /// A syntax error outside any braces.
    Item,
    /// A syntax error in an action, an effect or a hook.
    Statement,
    /// A syntax error among members, fields or start values.
    Values,
    /// A syntax error in a script or a test.
    Script,
    UnknownValue,
    UnknownField,
    UnknownMemberField,
    UnknownStat,
    UnknownEffect,
    UnknownType,
    UnknownAction,
    UnknownPriority,
    UnknownPlayer,
    /// An unknown value that is no misspelling either.
    Undeclared,
    /// A built-in function is given what it does not take.
    WrongArguments,
    /// A key follows something that is no table or layer.
    NotIndexed,
    /// A table or a layer stands without a key.
    MissingKey,
}

pub(super) struct Habit {
    sections: Vec<Section>,
    pub code: Code,
    /// It is empty for an unknown name, since the checker words that error.
    pub message: &'static str,
    pub help: &'static str,
    patterns: Vec<Pattern>,
}

static HABITS: LazyLock<Vec<Habit>> = LazyLock::new(|| read(include_str!("../../../../grammar/habits.txt")));

/// Each match of a section's patterns with a line, in the order of the table.
pub(super) fn matches(section: Section, line: &Line) -> impl Iterator<Item = (&'static Habit, Match)> {
    let habits = HABITS.iter().filter(move |habit| habit.sections.contains(&section));
    habits.flat_map(move |habit| {
        let found = habit.patterns.iter().flat_map(move |pattern| pattern.matches(line));
        found.map(move |found| (habit, found))
    })
}

fn read(table: &'static str) -> Vec<Habit> {
    let (mut habits, mut sections) = (Vec::<Habit>::new(), Vec::new());
    let (mut code, mut message) = (Code::Syntax, "");
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
        match line.split_once(": ") {
            _ if line.starts_with(' ') => {
                habits.last_mut().expect("a pattern follows a help").patterns.push(Pattern::new(line));
            }
            Some(("section", names)) => (sections, message) = (names.split(", ").map(section).collect(), ""),
            Some(("syntax", text)) => (code, message) = (Code::Syntax, text),
            Some(("foreign-syntax", text)) => (code, message) = (Code::ForeignSyntax, text),
            Some(("help", help)) => {
                habits.push(Habit { sections: sections.clone(), code, message, help, patterns: Vec::new() });
            }
            _ => unreachable!("the table of habits has no lines like {line:?}"),
        }
    }
    habits
}

fn section(name: &str) -> Section {
    match name {
        "item" => Section::Item,
        "statement" => Section::Statement,
        "values" => Section::Values,
        "script" => Section::Script,
        "unknown value" => Section::UnknownValue,
        "unknown field" => Section::UnknownField,
        "unknown stat" => Section::UnknownStat,
        "missing key" => Section::MissingKey,
        "unknown player" => Section::UnknownPlayer,
        "unknown priority" => Section::UnknownPriority,
        "unknown member field" => Section::UnknownMemberField,
        "unknown effect" => Section::UnknownEffect,
        "unknown type" => Section::UnknownType,
        "unknown action" => Section::UnknownAction,
        "undeclared" => Section::Undeclared,
        "wrong arguments" => Section::WrongArguments,
        "not indexed" => Section::NotIndexed,
        _ => unreachable!("the table of habits has no section {name:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::{HABITS, Section};

    #[test]
    fn every_habit_is_complete() {
        for habit in HABITS.iter() {
            let is_syntax = matches!(
                habit.sections[0],
                Section::Item | Section::Statement | Section::Values | Section::Script
            );
            assert_eq!(habit.message.is_empty(), !is_syntax, "{}", habit.help);
            assert!(!habit.patterns.is_empty(), "{}", habit.help);
            for pattern in &habit.patterns {
                assert_eq!(pattern.stray_hole(), None, "{}", habit.help);
            }
        }
    }
}
