use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use lsp_server::Message;

use super::output::{Failure, Outcome, remark};
use crate::base::diagnostic::wording::brief;
use crate::lsp::{Server, read_message};
use crate::view::style::plain;

const PAUSE_IN_TYPING: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Changes nothing. Some editors add it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(super) fn run() -> Outcome {
    let (sender, incoming) = mpsc::channel();
    thread::spawn(move || read_messages(&sender));
    let mut server = Server::default();
    while let Some(first) = next_message(&incoming, &mut server) {
        // Files are checked only once the waiting messages are done, so fast typing builds up no backlog.
        for message in std::iter::once(first).chain(incoming.try_iter()) {
            if send(server.handle(message)).is_err() {
                return Ok(());
            }
            if let Some(was_shut_down) = server.exit() {
                return if was_shut_down { Ok(()) } else { Err(Failure::Shown) };
            }
        }
        if send(server.publish_quick_diagnostics()).is_err() {
            break;
        }
    }
    Ok(())
}

/// Finishes the deferred checks if it has to wait. Gives `None` once the editor has gone.
fn next_message(incoming: &Receiver<Message>, server: &mut Server) -> Option<Message> {
    if let Ok(message) = incoming.recv_timeout(PAUSE_IN_TYPING) {
        return Some(message);
    }
    send(server.publish_diagnostics()).ok()?;
    incoming.recv().ok()
}

fn read_messages(sender: &Sender<Message>) {
    let mut input = io::stdin().lock();
    while let Ok(Some(message)) = read_message(&mut input) {
        match message {
            Ok(message) => _ = sender.send(message),
            Err(fault) => remark(&format!("a message was passed over: {}\n", plain(&brief(&fault)))),
        }
    }
}

/// It fails only if the editor has gone.
fn send(messages: Vec<Message>) -> io::Result<()> {
    messages.iter().try_for_each(|message| message.write(&mut io::stdout().lock()))
}
