//! Works out the arguments of played actions. They go through the checker and the compiler like any constant.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::stack::with_deep_stack;
use crate::base::value::Value;
use crate::compiler::{Schema, evaluate};
use crate::lang::check::{Settled, check_argument};
use crate::lang::syntax::tree::{Definition, Expr};
use crate::lang::variants::Rulebook;

/// Bounds on the cache, so that a bot cannot make it grow without end.
const MAX_CACHED_VALUES: usize = 1 << 16;
const MAX_CACHED_TEXT_BYTES: usize = 64;

pub(super) struct ArgumentEvaluator {
    definitions: Arc<[Definition]>,
    /// Values by their text. Scripts and bots send the same few arguments again and again.
    cache: Mutex<FxHashMap<String, Value>>,
}

impl ArgumentEvaluator {
    pub fn new(book: &Rulebook) -> ArgumentEvaluator {
        ArgumentEvaluator { definitions: book.definitions.clone(), cache: Mutex::default() }
    }

    /// The argument's value, or the first error in it.
    pub fn value(&self, argument: &Expr, schema: &Schema) -> Result<Value, Diagnostic> {
        let text = argument.span.text();
        let lock_cache = || self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = lock_cache().get(text) {
            return Ok(value.clone());
        }
        let value = with_deep_stack(|| self.compile(argument, schema))??;
        let mut cache = lock_cache();
        let is_small = text.len() <= MAX_CACHED_TEXT_BYTES && value.ty().element().is_none();
        if is_small && cache.len() < MAX_CACHED_VALUES {
            cache.insert(text.to_owned(), value.clone());
        }
        Ok(value)
    }

    fn compile(&self, argument: &Expr, schema: &Schema) -> Result<Value, Diagnostic> {
        let book = Rulebook::of(self.definitions.clone());
        let settled = Settled { params: &schema.params, players: &schema.players };
        let mut report = Report::default();
        let (rules, checked) = check_argument(&book, &settled, argument, &mut report);
        let value = if report.has_errors() { None } else { evaluate(&rules, &checked, schema, &mut report) };
        report.or_errors(value).map_err(|error| error.diagnostics()[0].clone())
    }
}
