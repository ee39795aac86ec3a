use std::io;
use std::sync::mpsc::{self, Sender};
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
    loop {
        let next = incoming.recv_timeout(PAUSE_IN_TYPING).ok().or_else(|| {
            send(server.publish_diagnostics()).ok()?;
            incoming.recv().ok()
        });
        let Some(first) = next else { break };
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
