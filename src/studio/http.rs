//! As much HTTP as the page needs: one request without a body on each connection.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

/// Other programs on this machine may have left large cookies, which a browser sends to every port.
const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 100;
const PATIENCE: Duration = Duration::from_secs(10);

/// The page may load only the studio's own files, talk only to the studio, and stand in no other page's frame.
const SECURITY_HEADERS: &str = "\
Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r
X-Content-Type-Options: nosniff\r
Referrer-Policy: no-referrer\r
";

pub(super) struct Head {
    pub method: String,
    target: String,
    headers: Vec<(String, String)>,
}

impl Head {
    /// Gives `None` if the request is malformed, too large or too slow.
    pub fn read(stream: &mut TcpStream) -> Option<Head> {
        stream.set_read_timeout(Some(PATIENCE)).ok()?;
        let (mut bytes, mut length) = (vec![0; MAX_HEAD_BYTES], 0);
        loop {
            length += stream.read(&mut bytes[length..]).ok().filter(|&count| count > 0)?;
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            if request.parse(&bytes[..length]).ok()?.is_complete() {
                let owned = |header: &httparse::Header| {
                    (header.name.to_owned(), String::from_utf8_lossy(header.value).into_owned())
                };
                return Some(Head {
                    method: request.method?.to_owned(),
                    target: request.path?.to_owned(),
                    headers: request.headers.iter().map(owned).collect(),
                });
            }
        }
    }

    pub fn path(&self) -> &str {
        self.target.split_once('?').map_or(&self.target, |(path, _)| path)
    }

    pub fn query(&self) -> &str {
        self.target.split_once('?').map_or("", |(_, query)| query)
    }

    /// The value of a header that is given exactly once.
    pub fn header(&self, name: &'static str) -> Option<&str> {
        let mut values = self.headers_named(name);
        values.next().filter(|_| values.next().is_none())
    }

    pub fn headers_named(&self, name: &'static str) -> impl Iterator<Item = &str> {
        let named = self.headers.iter().filter(move |(given, _)| given.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value.as_str())
    }
}

pub(super) fn send(mut stream: TcpStream, status: &str, media_type: &str, body: &str) -> io::Result<()> {
    stream.set_write_timeout(Some(PATIENCE))?;
    let length = body.len();
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {media_type}; charset=utf-8\r\nContent-Length: {length}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n{SECURITY_HEADERS}\r\n{body}"
    );
    stream.write_all(response.as_bytes())
}

pub(super) fn refuse(stream: TcpStream, status: &str) -> io::Result<()> {
    send(
        stream,
        status,
        "text/plain",
        &format!("{status}. Open the address that `gridlaw studio` printed.\n"),
    )
}
