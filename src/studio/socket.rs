//! The two directions of the page's WebSocket. Each has a thread, so that neither waits for the other.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use serde_json::{Value as Json, json};
use tungstenite::handshake::derive_accept_key;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use crate::base::diagnostic::Diagnostic;

/// There is room for two copies of the largest file, with their escapes.
const MAX_MESSAGE_BYTES: usize = 8 << 20;
/// [`Inbox::receive`] returns at least this often.
const PAUSE: Duration = Duration::from_millis(100);

pub(super) fn accept(mut stream: TcpStream, key: &str) -> io::Result<(Inbox, Outbox)> {
    let answer = derive_accept_key(key.as_bytes());
    let upgrade = "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade";
    stream.write_all(format!("{upgrade}\r\nSec-WebSocket-Accept: {answer}\r\n\r\n").as_bytes())?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PAUSE))?;

    let (sender, outgoing) = mpsc::channel::<Message>();
    let mut writer = WebSocket::from_raw_socket(stream.try_clone()?, Role::Server, None);
    thread::Builder::new().spawn(move || {
        for message in outgoing {
            let is_last = message.is_close();
            if writer.send(message).is_err() || is_last {
                break;
            }
        }
        _ = writer.get_ref().shutdown(Shutdown::Both);
    })?;
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let reader = WebSocket::from_raw_socket(ReadOnly(stream), Role::Server, Some(config));
    Ok((Inbox { reader, replies: sender.clone() }, Outbox(sender)))
}

pub(super) struct Inbox {
    reader: WebSocket<ReadOnly>,
    replies: Sender<Message>,
}

pub(super) enum Received {
    Text(String),
    Nothing,
    End,
}

impl Inbox {
    pub fn receive(&mut self) -> Received {
        let code = match self.reader.read() {
            Ok(Message::Text(text)) => return Received::Text(text.to_string()),
            Ok(Message::Ping(data)) => {
                _ = self.replies.send(Message::Pong(data));
                return Received::Nothing;
            }
            Ok(Message::Close(_)) => CloseCode::Normal,
            Ok(_) => return Received::Nothing,
            Err(Error::Io(cause)) if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                return Received::Nothing;
            }
            Err(Error::Capacity(_)) => CloseCode::Size,
            // A page that is still there to hear this has been replaced by another.
            Err(_) => CloseCode::Away,
        };
        _ = self.replies.send(Message::Close(Some(CloseFrame { code, reason: "".into() })));
        Received::End
    }
}

/// Drops what is written, as the reader's own answers to pings could land inside one of the writer's messages.
struct ReadOnly(TcpStream);

impl Read for ReadOnly {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for ReadOnly {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Sends to the page. What is sent after the page has gone is dropped.
#[derive(Clone)]
pub(super) struct Outbox(Sender<Message>);

impl Outbox {
    pub fn event(&self, name: &str, data: Json) {
        self.send(&json!({"event": name, "data": data}));
    }

    /// Answers a request. One without an id wants no answer, but the page still hears of its failure.
    pub fn reply(&self, id: Option<u64>, outcome: Result<Json, Diagnostic>) {
        match (id, outcome) {
            (Some(id), Ok(result)) => self.send(&json!({"id": id, "result": result})),
            (Some(id), Err(error)) => self.send(&json!({"id": id, "error": error.to_json()})),
            (None, Ok(_)) => {}
            (None, Err(error)) => self.event("failure", error.to_json()),
        }
    }

    fn send(&self, message: &Json) {
        _ = self.0.send(Message::text(message.to_string()));
    }
}
