//! The top-level modules are layers, and each uses only those before it.

use std::ffi::OsStr;
use std::fs;

use super::game_words::files_under;
use crate::support::root;

const LAYERS: [&str; 14] = [
    "base", "lang", "vm", "compiler", "engine", "formats", "view", "agents", "bots", "contest", "balance",
    "lsp", "studio", "cli",
];
const MAX_MODULES: usize = 14;

fn layers_after(layer: &str) -> &'static [&'static str] {
    &LAYERS[LAYERS.iter().position(|other| *other == layer).unwrap() + 1..]
}

/// Whether a line holds `path` as whole words. Doc comments do not count, as they may link to any layer.
fn mentions(line: &str, path: &str) -> bool {
    let is_doc_comment = ["///", "//!"].iter().any(|mark| line.trim_start().starts_with(mark));
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    !is_doc_comment
        && line.match_indices(path).any(|(start, _)| {
            !line[..start].ends_with(is_in_word) && !line[start + path.len()..].starts_with(is_in_word)
        })
}

#[track_caller]
fn assert_never_mention(layers: &[&str], paths: &[impl AsRef<str>]) {
    let mut found = Vec::new();
    let files = layers.iter().flat_map(|layer| files_under(&root().join("src").join(layer)));
    for file in files.filter(|file| file.extension() == Some(OsStr::new("rs"))) {
        for (index, line) in fs::read_to_string(&file).unwrap().lines().enumerate() {
            if paths.iter().any(|path| mentions(line, path.as_ref())) {
                found.push(format!("{}:{}: {line}", file.display(), index + 1));
            }
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn paths_are_found_in_code_but_not_in_doc_links_or_longer_words() {
    assert!(mentions("use crate::vm::ir::Word;", "crate::vm"));
    assert!(mentions("#[derive(clap::Args)]", "clap"));
    assert!(!mentions("    /// See [`Word`](crate::vm::ir::Word).", "crate::vm"));
    assert!(!mentions("use crate::client;", "crate::cli"));
}

#[test]
fn the_modules_are_few_and_each_is_a_layer() {
    let paths = fs::read_dir(root().join("src")).unwrap().map(|entry| entry.unwrap().path());
    let modules: Vec<String> = paths
        .map(|path| path.file_stem().unwrap().to_string_lossy().into_owned())
        .filter(|name| !name.starts_with('.') && name != "lib" && name != "main")
        .collect();
    assert!(modules.len() <= MAX_MODULES, "{modules:?}");
    for module in &modules {
        assert!(LAYERS.contains(&module.as_str()), "`{module}` has no place in `LAYERS`");
    }
}

#[test]
fn no_layer_uses_a_later_one() {
    for layer in LAYERS {
        let later: Vec<String> = layers_after(layer).iter().map(|later| format!("crate::{later}")).collect();
        assert_never_mention(&[layer], &later);
    }
}

#[test]
fn the_engine_hides_the_compiler_and_the_vm_from_later_layers() {
    assert_never_mention(layers_after("engine"), &["crate::compiler", "crate::vm"]);
}

#[test]
fn only_the_command_line_uses_clap_and_indicatif() {
    let others: Vec<&str> = LAYERS.into_iter().filter(|layer| *layer != "cli").collect();
    assert_never_mention(&others, &["clap", "clap_complete", "indicatif"]);
}
