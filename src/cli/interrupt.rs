//! Putting off Ctrl-C until there has been a chance to save.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

#[derive(Default)]
pub(super) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// From now on, the first Ctrl-C is only noted. A second still ends the program at once.
    pub fn put_off(&self) {
        // If the system refuses, Ctrl-C works as it always does.
        _ = flag::register_conditional_default(SIGINT, self.0.clone())
            .and_then(|_| flag::register(SIGINT, self.0.clone()));
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }

    /// Dies of the signal if it has come, so that a shell's loop stops too.
    pub fn obey(&self) {
        if self.has_come() {
            _ = low_level::emulate_default_handler(SIGINT);
        }
    }
}
