//! Reads messages from a stream of bytes, and finds the next one after any that is malformed.
//!
//! `lsp_server::Message::read` trusts `Content-Length`: it allocates that many bytes, and waits for them all.

use std::io::{self, BufRead, Read};

use lsp_server::Message;
use serde::Deserialize;

const LENGTH_HEADER: &str = "content-length:";

/// Gives the next message, or what is wrong with it. At the end of the input it gives `None`.
pub(crate) fn read_message(input: &mut impl BufRead) -> io::Result<Option<Result<Message, String>>> {
    let Some(length) = read_headers(input)? else { return Ok(None) };
    let Ok(length) = length.parse() else {
        return Ok(Some(Err(format!("`{length}` is not a length"))));
    };
    // Reading stops where the JSON ends, so a length that is too great takes nothing from the next message.
    match Message::deserialize(&mut serde_json::Deserializer::from_reader(input.take(length))) {
        Err(cause) if cause.is_io() => Err(cause.into()),
        message => Ok(Some(message.map_err(|cause| cause.to_string()))),
    }
}

/// Reads to the first empty line after a `Content-Length`, and gives that header's value.
fn read_headers(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut length = None;
    for line in input.split(b'\n') {
        let line = String::from_utf8_lossy(&line?).to_ascii_lowercase();
        // What is left of a malformed message stands before the header, on the same line.
        if let Some((_, value)) = line.rsplit_once(LENGTH_HEADER) {
            length = Some(value.trim().to_owned());
        } else if line.trim().is_empty() && length.is_some() {
            return Ok(length);
        }
    }
    Ok(None)
}
