use std::fmt;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::arguments::ArgumentEvaluator;
use super::legal_numbers::Numbering;
use super::{Forfeit, Match, Play};
use crate::base::diagnostic::wording::{counted, quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Error, Report, Source, Span};
use crate::base::grid::doubt_about;
use crate::base::value::Value;
use crate::compiler::{Compiled, Fault, Layout, Schema, SiteKind, Table, compile};
use crate::lang::check::{Map, Setup, check};
use crate::lang::syntax::tree::{Expr, Setting};
use crate::lang::syntax::{Section, habit_behind, parse_setting};
use crate::lang::variants::{Lineage, Rulebook};
use crate::vm::{Backend, Executable, Raised};

/// A compiled rule file. It never changes, is cheap to clone, and can be shared between threads.
///
/// Players are known by their seat: their index in [`Game::players`].
#[derive(Clone)]
pub struct Game(Arc<Parts>);

struct Parts {
    title: String,
    lineage: Lineage,
    /// Each as `NAME=VALUE`.
    settings: Vec<String>,
    /// Whether a map replaces the game's own board.
    has_map: bool,
    compiled: Compiled,
    executable: Executable,
    arguments: ArgumentEvaluator,
    map_doubt: Option<Diagnostic>,
    /// The optional players without a seat, and the teams that have only such players.
    unseated: Vec<Span>,
    /// The rows of each name, in lower case.
    rows_by_name: FxHashMap<String, Vec<usize>>,
    /// Each param's place in the schema.
    params_by_name: FxHashMap<String, usize>,
    /// By seat. They are made at their first use, since they can be large and few callers need them.
    numberings: OnceLock<Arc<[Numbering]>>,
}

impl Game {
    /// Checks and compiles a rulebook. Gives `None` if `report` has errors afterwards.
    pub(crate) fn build(
        book: &Rulebook,
        setup: &Setup,
        backend: Backend,
        report: &mut Report,
    ) -> Option<Game> {
        let mut rules = check(book, setup, report);
        rules.reports_coverage = setup.reports_coverage;
        rules.counts_operations = setup.counts_operations;
        rules.is_only_checked = setup.is_only_checked;
        if report.has_errors() {
            return None;
        }
        let (compiled, module) = compile(&rules, backend != Backend::Reference, report)?;
        let mut rows_by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (index, row) in compiled.table.rows.iter().enumerate() {
            rows_by_name.entry(row.name.text().to_lowercase()).or_default().push(index);
        }
        let params_by_name = compiled.schema.params.iter().map(|(name, _)| name.clone()).zip(0..).collect();
        let executable = Executable::new(module, backend);
        let (title, lineage) = (book.title.clone(), book.lineage.clone());
        let arguments = ArgumentEvaluator::new(book);
        let map = compiled.schema.drawing.as_ref().filter(|_| matches!(setup.map, Some(Map::File(_))));
        let map_doubt = map.and_then(doubt_about);
        let written = |setting: &Setting| setting.name.to(&setting.value.span).text().to_owned();
        Some(Game(Arc::new(Parts {
            title,
            lineage,
            settings: setup.settings.iter().map(written).collect(),
            has_map: setup.map.is_some(),
            compiled,
            executable,
            arguments,
            map_doubt,
            unseated: rules.unseated,
            rows_by_name,
            params_by_name,
            numberings: OnceLock::new(),
        })))
    }

    /// The text after `game`.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// What the game is made of: its board, its variables and its actions.
    #[inline]
    pub fn schema(&self) -> &Schema {
        &self.0.compiled.schema
    }

    /// The players' names, in seat order.
    pub fn players(&self) -> &[String] {
        &self.schema().players
    }

    /// The rows and columns of the board, if there is one.
    pub fn board_size(&self) -> Option<(usize, usize)> {
        self.schema().board_size()
    }

    /// The value of a `param`.
    pub fn param(&self, name: &str) -> Option<&Value> {
        self.0.params_by_name.get(name).map(|&place| &self.schema().params[place].1)
    }

    /// Whether any rule reads `step` or `round` after the start, so that the variables alone do not tell how a match goes on.
    pub fn reads_step_counter(&self) -> bool {
        self.compiled().play_needs.counters
    }

    /// Begins a match. The seed decides every `random` in it.
    pub fn start(&self, seed: u64) -> Result<Match, Error> {
        Ok(Match::start(self, seed, false)?)
    }

    /// Like [`Game::start`], but the match keeps what an [`Explanation`](crate::Explanation) of its last step needs.
    ///
    /// Such a match runs the rules as they were written, which is far slower. Its clones keep no such record.
    pub fn start_explained(&self, seed: u64) -> Result<Match, Error> {
        Ok(Match::start(self, seed, true)?)
    }

    /// The warnings about its map file. Unlike others, these are for whoever plays, not only for the rules' author.
    pub fn map_warnings(&self) -> &[Diagnostic] {
        self.0.map_doubt.as_slice()
    }

    /// Makes machine code at once, for a caller that is about to play many matches.
    pub(crate) fn expect_heavy_use(&self) {
        self.0.executable.compile_eagerly();
    }

    /// Whether any of its rules have been compiled to machine code so far.
    pub(crate) fn has_machine_code(&self) -> bool {
        self.0.executable.has_machine_code()
    }

    /// Whether [`Match::play_picked`] may be used.
    pub(crate) fn plays_picked(&self) -> bool {
        self.compiled().programs.fused.picked_step.is_some()
    }

    pub(crate) fn has_estimate(&self) -> bool {
        self.compiled().estimate.is_some()
    }

    /// Whether any rule draws at random after the start.
    pub(crate) fn has_chance(&self) -> bool {
        self.compiled().play_needs.draws
    }

    /// The error for a seat that the game does not have.
    pub(super) fn check_seat(&self, seat: usize) -> Result<(), Diagnostic> {
        let seats = self.players().len();
        if seat < seats {
            return Ok(());
        }
        Err(Diagnostic::new(
            Code::UnknownName,
            format!("there is no seat {seat} in a game for {}", counted(seats, "player")),
        )
        .with_help("seats are counted from 0, in the order of `Game::players`"))
    }

    pub(crate) fn seat_named(&self, name: &Span) -> Result<usize, Diagnostic> {
        self.check_is_seated(name)?;
        self.schema().seat(name.text()).ok_or_else(|| {
            Diagnostic::new(Code::UnknownName, format!("there is no player called {}", quoted(name.text())))
                .label(name, "not in this game")
                .with_help(habit_behind(name, Section::UnknownPlayer).unwrap_or_else(|| {
                    suggest(name.text(), "player", self.players().iter().map(String::as_str))
                }))
        })
    }

    /// The error for a player or a team that the rules declare, but that this board leaves out.
    pub(crate) fn check_is_seated(&self, name: &Span) -> Result<(), Diagnostic> {
        let Some(declared) = self.0.unseated.iter().find(|declared| declared.text() == name.text()) else {
            return Ok(());
        };
        Err(Diagnostic::new(Code::UnknownName, format!("{} has no seat on this board", quoted(name.text())))
            .label(name, "named here")
            .label(declared, "declared here")
            .with_help("an `optional` player has a seat only on a map that shows their character"))
    }

    /// Puts a run-time error of a rule into words.
    pub(crate) fn rule_error(&self, raised: Raised) -> Diagnostic {
        let sites = &self.compiled().sites;
        let site = &sites[raised.site.0 as usize];
        let error = site.error(raised.words, self.layout());
        let SiteKind::Fault(Fault::Conflict { variable }) = site.kind else { return error };
        let (other, schema) = (&sites[raised.words[0] as usize], self.schema());
        let place = schema.place_name(&schema.variables[variable], raised.words[1] as usize);
        let player = other.seat.map_or("", |seat| &schema.players[seat]);
        error.label(&other.span, format!("`{player}` gives `{place}` another value here"))
    }

    /// What a referee plays for a player with no legal action.
    pub(crate) fn play_when_stuck(&self) -> Play {
        if self.schema().has_on_illegal { Play::Nothing } else { Play::Forfeit(Forfeit::Illegal) }
    }

    /// The priority of a play's action. A play that is no action has none.
    pub(crate) fn priority_of(&self, play: Play) -> Option<usize> {
        match play {
            Play::Act(action) => Some(self.schema().rows[action.row()].priority),
            Play::Nothing | Play::Forfeit(_) => None,
        }
    }

    /// Whether the rules have an `order` for a priority.
    pub(crate) fn has_order(&self, priority: usize) -> bool {
        self.compiled().programs.orders.contains_key(&priority)
    }

    pub(crate) fn source(&self) -> &Source {
        &self.0.lineage.own_file().source
    }

    pub(super) fn lineage(&self) -> &Lineage {
        &self.0.lineage
    }

    pub(super) fn settings(&self) -> &[String] {
        &self.0.settings
    }

    /// The rows of the map, if one replaces the game's own board.
    pub(super) fn map_rows(&self) -> Option<Vec<String>> {
        self.schema().drawing.as_ref().filter(|_| self.0.has_map).map(|picture| picture.lines())
    }

    /// Tells these rules from others, whatever their comments and layout. Settings and the map are no part of it.
    pub fn digest(&self) -> String {
        self.0.lineage.digest()
    }

    #[inline]
    pub(super) fn compiled(&self) -> &Compiled {
        &self.0.compiled
    }

    #[inline]
    pub(super) fn layout(&self) -> &Layout {
        &self.0.compiled.layout
    }

    #[inline]
    pub(super) fn dispatch_table(&self) -> &Table {
        &self.0.compiled.table
    }

    pub(super) fn numberings(&self) -> &Arc<[Numbering]> {
        let of_each_seat = || (0..self.players().len()).map(|seat| Numbering::new(self, seat)).collect();
        self.0.numberings.get_or_init(of_each_seat)
    }

    #[inline]
    pub(super) fn executable(&self) -> &Executable {
        &self.0.executable
    }

    /// The value of a constant that is written as `text`, such as the name of a terrain.
    pub(crate) fn constant(&self, text: &str) -> Option<Value> {
        let setting = parse_setting(&Source::new("constant", &format!("_ = {text}"))).ok()?;
        self.argument_value(&setting.value).ok()
    }

    pub(super) fn argument_value(&self, argument: &Expr) -> Result<Value, Diagnostic> {
        self.0.arguments.value(argument, self.schema())
    }

    /// The rows that are called `name`, in any letter case.
    pub(super) fn rows_like(&self, name: &str) -> &[usize] {
        self.0.rows_by_name.get(&name.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// Whether this game and `other` come from one load of the rules.
    pub(crate) fn is(&self, other: &Game) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Game({:?})", self.title())
    }
}
