//! Checks and tests a file, whether it holds rules or a script.

use rustc_hash::FxHashMap;

use super::Script;
use super::analysis::{Analysis, Parsed};
use super::plan::Draft;
use super::start::try_start;
use super::uncompiled::check_uncompiled;
use crate::base::diagnostic::{Diagnostic, Error, Report, Source};
use crate::engine::Game;
use crate::engine::catalog::{self, Options};
use crate::lang::syntax::parse_script;
use crate::lang::syntax::tree::ScriptFile;
use crate::lang::variants::Rulebook;

/// Tests are costly to check if they have more setups than this, since each setup is a compilation.
const MAX_SETUPS_PER_KEYSTROKE: usize = 2;

/// The result of one `test` block, or of one script.
#[derive(Debug)]
#[non_exhaustive]
pub struct TestResult {
    /// The test's title, or the script's file name.
    pub title: String,
    /// Its errors if it failed, and otherwise its warnings.
    pub diagnostics: Vec<Diagnostic>,
}

impl TestResult {
    /// Whether the test ran, and met all of its expectations.
    pub fn passed(&self) -> bool {
        self.diagnostics.iter().all(Diagnostic::is_warning)
    }

    pub(crate) fn of(title: String, script: &Script) -> TestResult {
        let diagnostics =
            script.run().map_or_else(|error| error.diagnostics().to_vec(), |played| played.diagnostics);
        TestResult { title, diagnostics }
    }
}

/// Finds every error and warning in a rule file, with its tests, or in a script. Nothing is played.
pub fn check(source: &Source, options: &Options) -> Vec<Diagnostic> {
    analyse(source, options).diagnostics
}

/// Like [`check()`], but also tells what each name in the file stands for, as an editor needs.
///
/// ```
/// use gridlaw::{NameKind, Options, Source, analyse};
///
/// let source = Source::new("short.rules", "game \"Short\" extends battle\nwin when hp > tagret\n");
/// let analysis = analyse(&source, &Options::new());
/// assert_eq!(analysis.diagnostics()[0].message(), "there is nothing called `tagret`");
///
/// let [_parent, hp, typo] = analysis.references() else { panic!("there are three names") };
/// assert_eq!((hp.kind(), hp.range()), (NameKind::Stat, 37..39));
/// let (file, range) = hp.declaration().unwrap();
/// assert_eq!((file.name(), &file.original_text()[range]), ("battle.rules", "hp"));
/// assert_eq!(typo.kind(), NameKind::Unknown);
/// ```
pub fn analyse(source: &Source, options: &Options) -> Analysis {
    let (mut report, mut options) = (Report::default(), options.clone());
    options.is_only_checked = true;
    let Loaded { parsed, game, scripts } = load(source, &options, &mut report);
    let has_uncompiled_tests = matches!(&parsed, Parsed::Rules(book) if scripts.len() < book.tests.len());
    let mut analysis = Analysis::new(report.into_sorted(), parsed, game);
    analysis.is_provisional = options.defers_costly_tests && has_uncompiled_tests;
    analysis
}

/// Like [`analyse`], but only for the names. Nothing is compiled, and no diagnostic is kept.
pub(crate) fn analyse_names(source: &Source, options: &Options) -> Analysis {
    let report = &mut Report::default();
    let read =
        |rules: &Source, report: &mut Report| Rulebook::read(rules, &|parent| options.follow(parent), report);
    let parsed = if catalog::is_script(source) {
        let file = parse_script(source, report);
        let rules = file.plays.first().and_then(|game| options.follow(game).ok());
        Parsed::Script { source: source.clone(), book: rules.map(|rules| read(&rules, report)), file }
    } else {
        Parsed::Rules(read(source, report))
    };
    Analysis::new(Vec::new(), parsed, None)
}

/// Runs the `test` blocks of a rule file, or the `expect` lines of a script.
pub fn test(source: &Source, options: &Options) -> Result<Vec<TestResult>, Error> {
    Ok(Script::tests_in(source, options)?
        .into_iter()
        .map(|(title, script)| TestResult::of(title, &script))
        .collect())
}

impl Script {
    /// The tests of a rule file, or a script by itself, each with its title.
    pub(crate) fn tests_in(source: &Source, options: &Options) -> Result<Vec<(String, Script)>, Error> {
        let (mut report, mut options) = (Report::default(), options.clone());
        options.defers_costly_tests = false;
        let scripts = load(source, &options, &mut report).scripts;
        report.or_errors(Some(scripts))
    }
}

/// A file, parsed and compiled as far as its errors allow.
struct Loaded {
    parsed: Parsed,
    game: Option<Game>,
    /// Its tests, or the script that it is, each with its title.
    scripts: Vec<(String, Script)>,
}

fn load(source: &Source, options: &Options, report: &mut Report) -> Loaded {
    if catalog::is_script(source) {
        return load_script(source, options, report);
    }
    let setup = options.setup().map_err(|error| report.add_all(error)).unwrap_or_default();
    let book = Rulebook::read(source, &|parent| options.follow(parent), report);
    if !book.is_complete {
        return Loaded { parsed: Parsed::Rules(book), game: None, scripts: Vec::new() };
    }
    let game = Game::build(&book, &setup, options.backend, report);
    match game.as_ref().map_or(Ok(None), try_start) {
        Ok(warning) => warning.into_iter().for_each(|warning| report.add(warning)),
        Err(failure) => report.add_all(failure),
    }
    let scripts = compile_tests(&book, options, report);
    Loaded { parsed: Parsed::Rules(book), game, scripts }
}

fn load_script(source: &Source, options: &Options, report: &mut Report) -> Loaded {
    let parsed = |file, book| Parsed::Script { source: source.clone(), file, book };
    if let Err(wrong_file) = catalog::refuse_rules(source) {
        report.add(wrong_file);
        return Loaded { parsed: parsed(ScriptFile::default(), None), game: None, scripts: Vec::new() };
    }
    let file = parse_script(source, report);
    let (book, script) = Script::compile(source, &file, options, report);
    let game = script.as_ref().map(|script| script.game().clone());
    let scripts = script.into_iter().map(|script| (source.name().to_owned(), script)).collect();
    Loaded { parsed: parsed(file, book), game, scripts }
}

fn compile_tests(book: &Rulebook, options: &Options, report: &mut Report) -> Vec<(String, Script)> {
    // Tests with the same settings and map share one compiled game.
    let mut groups: Vec<(Vec<usize>, Vec<Draft>)> = Vec::new();
    let mut group_of: FxHashMap<String, usize> = FxHashMap::default();
    for (index, test) in book.tests.iter().enumerate() {
        let draft = Draft::read(&test.lines, options, report);
        let group = *group_of.entry(draft.setup_text.clone()).or_insert(groups.len());
        groups.resize_with(groups.len().max(group + 1), Default::default);
        groups[group].0.push(index);
        groups[group].1.push(draft);
    }
    let is_deferred = options.defers_costly_tests && groups.len() > MAX_SETUPS_PER_KEYSTROKE;
    let is_broken = report.has_errors();
    let mut scripts = Vec::new();
    for (indices, drafts) in groups {
        if report.is_full() {
            break;
        } else if is_broken || is_deferred {
            check_uncompiled(&drafts, book, report);
        } else {
            scripts.extend(indices.into_iter().zip(Script::compile_all(book, drafts, options, report)));
        }
    }
    scripts.sort_by_key(|(index, _)| *index);
    scripts.into_iter().map(|(index, script)| (book.tests[index].title.text().to_owned(), script)).collect()
}
