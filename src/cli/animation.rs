//! Shows a match in the terminal, drawing each step over the previous one.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use console::{Term, truncate_str};

use super::output::{Failure, Outcome, print};
use crate::engine::Match;
use crate::view::frame;

const WIDTH_OF_A_FILE: usize = 100;
/// Unless the user sets the delay, an animation lasts about this long, within the bounds on one step's delay.
const PLEASANT_LENGTH: Duration = Duration::from_secs(20);
const QUICKEST_STEP: Duration = Duration::from_millis(30);
const SLOWEST_STEP: Duration = Duration::from_millis(1000);

pub(super) struct Animation {
    /// `None` if the output is not a terminal. The frames then follow each other without a pause.
    terminal: Option<Term>,
    delay: Duration,
    /// How many lines the last frame took.
    drawn: usize,
}

impl Animation {
    pub fn new(delay: Duration) -> Animation {
        let is_terminal = io::stdout().is_terminal() && !console::is_dumb();
        Animation { terminal: is_terminal.then(Term::stdout), delay, drawn: 0 }
    }

    pub fn pleasant_delay(steps: u64) -> Duration {
        PLEASANT_LENGTH.div_f64(steps.max(1) as f64).clamp(QUICKEST_STEP, SLOWEST_STEP)
    }

    /// Draws a frame. No terminal mode is changed, so Ctrl-C leaves nothing to restore.
    pub fn show(&mut self, state: &Match) -> Outcome {
        let Some(terminal) = &self.terminal else {
            return print(&(frame(state, WIDTH_OF_A_FILE) + "\n"));
        };
        let (height, width) = terminal.size();
        let (height, width) = (usize::from(height).max(2), usize::from(width).max(1));
        // A frame must fit the screen: the cursor cannot return to a line that has scrolled away, and
        // wrapping would spoil the count of lines.
        let frame = frame(state, width);
        let lines: Vec<_> =
            frame.lines().take(height - 1).map(|line| truncate_str(line, width - 1, "…")).collect();
        terminal.move_cursor_up(self.drawn).map_err(Failure::Output)?;
        for line in &lines {
            terminal.clear_line().map_err(Failure::Output)?;
            print(&format!("{line}\n"))?;
        }
        terminal.clear_to_end_of_screen().map_err(Failure::Output)?;
        self.drawn = lines.len();
        thread::sleep(self.delay);
        Ok(())
    }

    /// Erases the last frame, because the summary that follows shows the final board too.
    pub fn erase(&self) -> Outcome {
        let Some(terminal) = &self.terminal else { return Ok(()) };
        terminal
            .move_cursor_up(self.drawn)
            .and_then(|()| terminal.clear_to_end_of_screen())
            .map_err(Failure::Output)
    }
}
