use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Match;
use crate::base::diagnostic::{Error, Report, Source};
use crate::base::value::Value;
use crate::compiler::{Compiled, Layout, Table, compile};
use crate::lang::check::{Rulebook, Setup, check};
use crate::lang::syntax::digest;
use crate::vm::{Backend, Executable};

/// A compiled rule file. It never changes, is cheap to clone, and can be shared between threads.
///
/// Players are known by their seat: their index in [`Game::players`].
#[derive(Clone)]
pub struct Game(Arc<Parts>);

struct Parts {
    title: String,
    /// The rule file, then the one that it extends, and so on.
    lineage: Vec<Source>,
    compiled: Compiled,
    executable: Executable,
    /// The rows of each name, in lower case.
    rows_by_name: FxHashMap<String, Vec<usize>>,
}

impl Game {
    /// Checks and compiles a rulebook. Gives `None` if `report` has errors afterwards.
    pub(crate) fn build(book: &Rulebook, setup: &Setup, report: &mut Report) -> Option<Game> {
        let rules = check(book, setup, report);
        if report.has_errors() {
            return None;
        }
        let (compiled, module) = compile(&rules, setup.backend != Backend::Reference, report)?;
        let mut rows_by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (index, row) in compiled.table.rows.iter().enumerate() {
            rows_by_name.entry(row.name.text().to_lowercase()).or_default().push(index);
        }
        let executable = Executable::new(module, setup.backend);
        let (title, lineage) = (book.title.clone(), book.lineage.clone());
        Some(Game(Arc::new(Parts { title, lineage, compiled, executable, rows_by_name })))
    }

    /// The text after `game`.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The players' names, in seat order.
    pub fn players(&self) -> &[String] {
        &self.layout().seat_names
    }

    /// The rows and columns of the board, if there is one.
    pub fn board_size(&self) -> Option<(usize, usize)> {
        let geometry = self.layout().geometry;
        (geometry.cells() > 0).then_some((geometry.rows, geometry.cols))
    }

    /// The value of a `param`.
    pub fn param(&self, name: &str) -> Option<&Value> {
        let compiled = self.compiled();
        compiled.param_places.get(name).map(|&place| &compiled.params[place].1)
    }

    /// Begins a match. The seed decides every `random` in it.
    pub fn start(&self, seed: u64) -> Result<Match, Error> {
        let mut started = Match::set_up(self, seed, false)?;
        started.begin()?;
        Ok(started)
    }

    /// Says that a long job is coming, so that machine code is made at once.
    pub(crate) fn expect_heavy_use(&self) {
        self.0.executable.compile_eagerly();
    }

    /// Whether any of its rules have been compiled to machine code so far.
    pub(crate) fn has_machine_code(&self) -> bool {
        self.0.executable.has_machine_code()
    }

    pub(crate) fn source(&self) -> &Source {
        &self.0.lineage[0]
    }

    /// Tells these rules from others, whatever their comments and layout. Settings and the map are no part of it.
    pub(crate) fn digest(&self) -> String {
        digest(self.0.lineage.iter().rev())
    }

    pub(crate) fn compiled(&self) -> &Compiled {
        &self.0.compiled
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.0.compiled.layout
    }

    pub(crate) fn dispatch_table(&self) -> &Table {
        &self.0.compiled.table
    }

    pub(super) fn executable(&self) -> &Executable {
        &self.0.executable
    }

    /// The rows that are called `name`, in any letter case.
    pub(super) fn rows_like(&self, name: &str) -> &[usize] {
        self.0.rows_by_name.get(&name.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    pub(super) fn is(&self, other: &Game) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Game({:?})", self.title())
    }
}
