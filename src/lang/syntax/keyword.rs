//! The one table of keywords. Tests hold the pest grammar and the TextMate grammar to it.

use std::sync::LazyLock;

use super::tree::{HookKind, ItemKind, ResultKind};

/// What a keyword does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It begins a definition of this kind.
    Defines(ItemKind),
    /// It begins an item that is not a definition.
    Item,
    /// It begins a statement.
    Statement,
    /// It begins a line of a script, but not of a test.
    ScriptLine,
    /// It begins a line of a script or of a test.
    TestLine,
    /// It is part of an expression, so it can never be a name.
    Reserved,
    /// It stands later in a line.
    Inner,
}

/// Each keyword, or run of keywords, once for each of its roles. Messages list them in this order.
const KEYWORDS: &[(&str, Role)] = &[
    ("game", Role::Item),
    ("param", Role::Defines(ItemKind::Param)),
    ("board", Role::Defines(ItemKind::Board)),
    ("edges", Role::Defines(ItemKind::Edges)),
    ("grid", Role::Defines(ItemKind::Grid)),
    ("coordinates", Role::Defines(ItemKind::Coordinates)),
    ("terrain", Role::Defines(ItemKind::Terrain)),
    ("player", Role::Defines(ItemKind::Player)),
    ("team", Role::Defines(ItemKind::Team)),
    ("kind", Role::Defines(ItemKind::Kind)),
    ("stat", Role::Defines(ItemKind::Stat)),
    ("var", Role::Defines(ItemKind::Var)),
    ("layer", Role::Defines(ItemKind::Layer)),
    ("def", Role::Defines(ItemKind::Def)),
    ("effect", Role::Defines(ItemKind::Effect)),
    ("turns", Role::Defines(ItemKind::Turns)),
    ("remember", Role::Defines(ItemKind::Remember)),
    ("priority", Role::Defines(ItemKind::Priority)),
    ("order", Role::Defines(ItemKind::Order)),
    ("action", Role::Defines(ItemKind::Action)),
    ("on start", Role::Defines(ItemKind::Hook(HookKind::OnStart))),
    ("on illegal", Role::Defines(ItemKind::Hook(HookKind::OnIllegal))),
    ("on stuck", Role::Defines(ItemKind::Hook(HookKind::OnStuck))),
    ("after step", Role::Defines(ItemKind::Hook(HookKind::AfterStep))),
    ("after round", Role::Defines(ItemKind::Hook(HookKind::AfterRound))),
    ("after", Role::Defines(ItemKind::Hook(HookKind::AfterPriority))),
    ("lose when", Role::Defines(ItemKind::Result(ResultKind::Lose))),
    ("win when", Role::Defines(ItemKind::Result(ResultKind::Win))),
    ("end when", Role::Defines(ItemKind::Result(ResultKind::End))),
    ("draw when", Role::Defines(ItemKind::Result(ResultKind::Draw))),
    ("score", Role::Defines(ItemKind::Score)),
    ("estimate", Role::Defines(ItemKind::Estimate)),
    ("show", Role::Defines(ItemKind::Show)),
    ("test", Role::Item),
    ("override", Role::Item),
    ("remove", Role::Item),
    ("extend", Role::Item),
    ("extend every action", Role::Defines(ItemKind::EveryAction)),
    ("priority", Role::Statement),
    ("cost", Role::Statement),
    ("when", Role::Statement),
    ("afterwards", Role::Statement),
    ("let", Role::Statement),
    ("if", Role::Statement),
    ("for", Role::Statement),
    ("lose", Role::Statement),
    ("win", Role::Statement),
    ("draw", Role::Statement),
    ("cancel", Role::Statement),
    ("again", Role::Statement),
    ("play", Role::ScriptLine),
    ("set", Role::TestLine),
    ("seed", Role::TestLine),
    ("map", Role::TestLine),
    ("given", Role::TestLine),
    ("expect", Role::TestLine),
    ("agent", Role::TestLine),
    ("bot", Role::TestLine),
    ("digest", Role::TestLine),
    ("limit", Role::TestLine),
    ("opening", Role::TestLine),
    ("and", Role::Reserved),
    ("or", Role::Reserved),
    ("not", Role::Reserved),
    ("in", Role::Reserved),
    ("is", Role::Reserved),
    ("if", Role::Reserved),
    ("then", Role::Reserved),
    ("else", Role::Reserved),
    ("extends", Role::Inner),
    ("by", Role::Inner),
    ("wrap", Role::Inner),
    ("hex", Role::Inner),
    ("square", Role::Inner),
    ("a1", Role::Inner),
    ("from", Role::Inner),
    ("top", Role::Inner),
    ("min", Role::Inner),
    ("max", Role::Inner),
    ("simultaneous", Role::Inner),
    ("alternate", Role::Inner),
    ("steps", Role::Inner),
    ("together", Role::Inner),
    ("optional", Role::Inner),
    ("of", Role::Inner),
    ("as", Role::Inner),
    ("to", Role::Inner),
    ("wins", Role::Inner),
    ("loses", Role::Inner),
    ("unfinished", Role::Inner),
];

/// Where a line stands, which decides the keywords that can begin it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineContext {
    /// In a rule file, outside any braces.
    TopLevel,
    /// In an action or a hook.
    Block,
    Script,
    Test,
    /// Among a player's start values, or in a setting or an action that stands alone.
    Values,
}

impl LineContext {
    /// The keywords that can begin a line here.
    pub fn openers(self) -> Vec<&'static str> {
        let mut openers: Vec<&str> = self.phrases().map(first_word).collect();
        openers.dedup();
        openers
    }

    pub fn is_opener(self, word: &str) -> bool {
        self.phrases().any(|phrase| phrase.starts_with(word) && first_word(phrase) == word)
    }

    /// The keywords, and runs of keywords, that can begin a line here.
    pub fn phrases(self) -> impl Iterator<Item = &'static str> {
        let begins_line = move |role: Role| match role {
            Role::Defines(_) | Role::Item => self == LineContext::TopLevel,
            Role::Statement => self == LineContext::Block,
            Role::ScriptLine => self == LineContext::Script,
            Role::TestLine => matches!(self, LineContext::Script | LineContext::Test),
            Role::Reserved | Role::Inner => false,
        };
        KEYWORDS.iter().filter(move |(_, role)| begins_line(*role)).map(|(phrase, _)| *phrase)
    }
}

fn first_word(phrase: &str) -> &str {
    phrase.split_once(' ').map_or(phrase, |(first, _)| first)
}

/// The words that can never be names.
pub(super) fn reserved() -> &'static [&'static str] {
    static RESERVED: LazyLock<Vec<&str>> = LazyLock::new(|| {
        KEYWORDS.iter().filter(|(_, role)| *role == Role::Reserved).map(|(word, _)| *word).collect()
    });
    &RESERVED
}

/// Every word of the table, some of them several times.
pub(super) fn words() -> impl Iterator<Item = &'static str> {
    KEYWORDS.iter().flat_map(|(phrase, _)| phrase.split(' '))
}

pub(crate) fn is_keyword(word: &str) -> bool {
    words().any(|keyword| keyword == word)
}

pub(crate) fn is_reserved(word: &str) -> bool {
    reserved().contains(&word)
}

impl ItemKind {
    /// The keywords that begin a definition of this kind.
    pub fn keyword(self) -> &'static str {
        let row = KEYWORDS.iter().find(|(_, role)| *role == Role::Defines(self));
        row.expect("every kind of definition is in the table").0
    }

    /// The kind of definition that begins with `words`. More words may follow its keywords.
    pub fn beginning_with(words: &[&str]) -> Option<ItemKind> {
        KEYWORDS.iter().find_map(|&(phrase, role)| {
            let Role::Defines(kind) = role else { return None };
            let is_written =
                phrase.split(' ').enumerate().all(|(index, word)| words.get(index) == Some(&word));
            is_written.then_some(kind)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use pest::Parser;
    use serde_json::Value as Json;

    use super::super::lexer::{Lexer, TokenKind};
    use super::super::{Grammar, Rule};
    use super::{LineContext, reserved, words};

    const GRAMMAR: &str = include_str!("../../../grammar/gridlaw.pest");
    const TEXTMATE_GRAMMAR: &str = include_str!("../../../integrations/vscode/gridlaw.tmLanguage.json");

    fn table_words() -> BTreeSet<&'static str> {
        words().collect()
    }

    #[test]
    fn the_grammar_has_the_words_of_the_table_and_no_others() {
        let literals = GRAMMAR.lines().flat_map(|line| Lexer::new(line, 0));
        let words: BTreeSet<&str> = literals
            .filter(|token| token.kind == TokenKind::Quoted)
            .map(|literal| literal.text.trim_matches('"'))
            .filter(|text| text.starts_with(char::is_alphabetic))
            .collect();
        assert_eq!(words, table_words());
    }

    /// Gathers the words in the expressions of a TextMate pattern that colours keywords, and of those inside it.
    fn textmate_keywords<'a>(pattern: &'a Json, words: &mut BTreeSet<&'a str>) {
        let captures = pattern["captures"].as_object().into_iter().flat_map(|captures| captures.values());
        let mut scopes = captures.chain([pattern]).filter_map(|named| named["name"].as_str());
        if scopes.any(|scope| scope.starts_with("keyword") || scope.starts_with("storage")) {
            let expression = pattern["match"].as_str().unwrap();
            let runs = expression.split(|mark: char| !mark.is_alphanumeric() && mark != '\\');
            // The letter after a backslash names a class of characters.
            let pieces = runs.flat_map(|run| run.split('\\').enumerate());
            let texts = pieces.filter_map(|(index, piece)| piece.get(usize::from(index > 0)..));
            words.extend(texts.filter(|text| text.len() > 1));
        }
        for inner in pattern["patterns"].as_array().into_iter().flatten() {
            textmate_keywords(inner, words);
        }
    }

    #[test]
    fn the_textmate_grammar_has_the_words_of_the_table_and_no_others() {
        let (grammar, mut words): (Json, _) =
            (serde_json::from_str(TEXTMATE_GRAMMAR).unwrap(), BTreeSet::new());
        for pattern in grammar["repository"].as_object().unwrap().values() {
            textmate_keywords(pattern, &mut words);
        }
        assert_eq!(words, table_words());
    }

    #[test]
    fn the_grammar_refuses_only_the_reserved_words_as_names() {
        for word in table_words() {
            assert_eq!(Grammar::parse(Rule::name, word).is_err(), reserved().contains(&word), "{word}");
        }
    }

    #[test]
    fn a_line_can_begin_with_just_the_keywords_that_the_table_says() {
        for (context, rule, before) in [
            (LineContext::TopLevel, Rule::rule_file, ""),
            (LineContext::Block, Rule::rule_file, "on start { "),
            (LineContext::Test, Rule::rule_file, "test \"\" { "),
            (LineContext::Script, Rule::script, ""),
        ] {
            // A keyword begins a line if pest, right after it, wants more than it wants after a name.
            let failure = |word: &str| {
                let error = Grammar::parse(rule, &format!("{before}{word:20}@")).unwrap_err();
                (error.location, error.variant)
            };
            for word in table_words().into_iter().filter(|word| !reserved().contains(word)) {
                assert_eq!(failure(word) != failure("some_name"), context.is_opener(word), "{before}{word}");
            }
        }
    }
}
