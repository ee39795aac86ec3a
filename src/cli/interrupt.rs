//! Defers Ctrl-C until the match has been saved.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

#[derive(Default)]
pub(super) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// From this call on, the first Ctrl-C only sets a flag. A second still ends the program at once.
    pub fn defer(&self) {
        // If the handlers cannot be installed, Ctrl-C keeps its default effect.
        _ = flag::register_conditional_default(SIGINT, self.0.clone())
            .and_then(|_| flag::register(SIGINT, self.0.clone()));
    }

    pub fn is_pending(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }

    /// Raises SIGINT again if one was deferred, so that a shell loop around the program stops too.
    pub fn raise_if_pending(&self) {
        if self.is_pending() {
            _ = low_level::emulate_default_handler(SIGINT);
        }
    }
}
