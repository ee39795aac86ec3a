//! Standard input and standard error as a dialogue: key by key in a terminal, and line by line otherwise.

#![allow(clippy::disallowed_methods, reason = "the core uses the terminal here")]

use std::io::{self, BufRead, IsTerminal, Read, Write};

use console::{Key, Term};

use crate::base::diagnostic::wording::printable;
use crate::base::grid::Offset;
use crate::view::widest_line;

const MAX_LINE_BYTES: u64 = 4096;
const WIDTH_OF_A_FILE: usize = 100;
const CONTROL_D: char = '\u{4}';

pub(super) enum Typed {
    Line(String),
    Arrow(Offset),
    /// The end of the input, Ctrl-D or Ctrl-C.
    End,
}

pub(super) struct Keyboard {
    terminal: Option<Term>,
    /// The text that this turn has put on the screen.
    shown: String,
}

impl Keyboard {
    pub fn new() -> Keyboard {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let is_terminal = io::stdin().is_terminal() && io::stderr().is_terminal() && !is_dumb;
        Keyboard { terminal: is_terminal.then(Term::stderr), shown: String::new() }
    }

    pub fn width(&self) -> usize {
        self.terminal.as_ref().map_or(WIDTH_OF_A_FILE, |terminal| usize::from(terminal.size().1).max(1))
    }

    pub fn show(&mut self, text: &str) {
        _ = anstream::stderr().write_all(text.as_bytes());
        self.shown.push_str(text);
    }

    /// Erases this turn's text from the screen, so that the match's earlier steps stay in view.
    pub fn erase(&self) {
        let rows_of = |line: &str| widest_line(line).div_ceil(self.width()).max(1);
        if let Some(terminal) = &self.terminal {
            let rows = self.shown.lines().map(rows_of).sum();
            _ = terminal.move_cursor_up(rows).and_then(|()| terminal.clear_to_end_of_screen());
        }
    }

    pub fn read(&mut self, prompt: &str) -> Typed {
        self.show(prompt);
        let typed = match self.terminal.clone() {
            Some(terminal) => self.read_keys(&terminal),
            None => self.read_line(),
        };
        if self.terminal.is_some() || !io::stdin().is_terminal() {
            self.show("\n");
        }
        typed.unwrap_or(Typed::End)
    }

    fn read_keys(&mut self, terminal: &Term) -> io::Result<Typed> {
        let mut line = String::new();
        loop {
            let way = match terminal.read_key_raw()? {
                Key::Enter => return Ok(Typed::Line(line)),
                Key::CtrlC | Key::Char(CONTROL_D) => return Ok(Typed::End),
                Key::ArrowUp => Offset::new(-1, 0),
                Key::ArrowDown => Offset::new(1, 0),
                Key::ArrowLeft => Offset::new(0, -1),
                Key::ArrowRight => Offset::new(0, 1),
                key => {
                    self.edit(&mut line, &key, terminal)?;
                    continue;
                }
            };
            if line.is_empty() {
                return Ok(Typed::Arrow(way));
            }
        }
    }

    fn edit(&mut self, line: &mut String, key: &Key, terminal: &Term) -> io::Result<()> {
        match *key {
            Key::Backspace if line.pop().is_some() => {
                self.shown.pop();
                terminal.clear_chars(1)?;
            }
            Key::Char(letter) if !letter.is_control() => {
                line.push(letter);
                self.show(&printable(&letter.to_string()));
            }
            _ => {}
        }
        Ok(())
    }

    fn read_line(&mut self) -> io::Result<Typed> {
        let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
        input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
        // The length of a line is limited, so that a stream without line ends is not read for ever.
        if bytes.is_empty() || bytes.len() as u64 == MAX_LINE_BYTES {
            return Ok(Typed::End);
        }
        let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        if !input.is_terminal() {
            self.show(&printable(&line));
        }
        Ok(Typed::Line(line))
    }
}
