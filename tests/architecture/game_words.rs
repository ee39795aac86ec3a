//! The engine knows neither game, so its code uses none of their words.

use std::path::{Path, PathBuf};

use crate::support::root;

const ENGINE: [&str; 6] = ["grammar", "src/base", "src/lang", "src/vm", "src/compiler", "src/engine"];
/// The list of shipped games has to name them.
const CATALOG: &str = "src/engine/catalog/shipped.rs";
const GAME_WORDS: [&str; 8] = ["hp", "mp", "shield", "skill", "heal", "trail", "tron", "battle"];

pub(super) fn files_under(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    std::fs::read_dir(path).unwrap().flat_map(|entry| files_under(&entry.unwrap().path())).collect()
}

/// The games' words in a line, also as parts of `snake_case` and `CamelCase` names.
fn game_words(line: &str) -> Vec<String> {
    let letters: Vec<char> = line.chars().collect();
    let mut spaced = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let follows_lower = index > 0 && letters[index - 1].is_lowercase();
        let precedes_lower = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && (follows_lower || precedes_lower) {
            spaced.push(' ');
        }
        spaced.push(letter.to_ascii_lowercase());
    }
    let words = spaced.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| GAME_WORDS.contains(word)).map(str::to_owned).collect()
}

#[test]
fn words_are_found_inside_names_but_not_inside_other_words() {
    assert_eq!(
        game_words("max_hp2 = SkillRow::new(MPCost, \"Tron\", canHeal)"),
        ["hp", "skill", "mp", "tron", "heal"]
    );
    assert!(game_words("compile(strong.trailing_zeros())").is_empty());
}

#[test]
fn the_engine_uses_no_word_of_either_game() {
    let mut found = Vec::new();
    let files = ENGINE.iter().flat_map(|part| files_under(&root().join(part)));
    for file in files.filter(|file| !file.ends_with(CATALOG)) {
        for (index, line) in std::fs::read_to_string(&file).unwrap().lines().enumerate() {
            let is_doc_comment = ["///", "//!"].iter().any(|mark| line.trim_start().starts_with(mark));
            if !is_doc_comment && !game_words(line).is_empty() {
                found.push(format!("{}:{}: {line}", file.display(), index + 1));
            }
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}
