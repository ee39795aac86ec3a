//! Who may talk to a studio, and what they may ask of it.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;
use tungstenite::Message;
use tungstenite::protocol::frame::coding::CloseCode;

use super::client::Client;
use crate::support::studio::Studio;
use crate::support::{Workspace, assert_mentions};

const UPGRADE: &str =
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

fn send(studio: &Studio, target: &str, headers: &str) -> TcpStream {
    let mut stream = TcpStream::connect(studio.host()).unwrap();
    // The studio may stop reading a request that is too long.
    _ = write!(stream, "GET {target} HTTP/1.1\r\n{headers}\r\n");
    stream
}

fn status(studio: &Studio, target: &str, headers: &str) -> String {
    let mut start = [0; 12];
    _ = send(studio, target, headers).read_exact(&mut start);
    String::from_utf8_lossy(&start[9..]).into_owned()
}

#[test]
fn the_address_is_local_and_has_a_new_token_of_128_bits() {
    let workspace = Workspace::new();
    let [one, other] = [(); 2].map(|()| Studio::start(workspace.path(), &[]));
    assert!(one.address.starts_with("http://127.0.0.1:"), "{}", one.address);
    assert!(one.token().len() == 32 && u128::from_str_radix(one.token(), 16).is_ok());
    assert_ne!(one.token(), other.token());
}

#[test]
fn only_the_static_files_are_served_without_the_token_and_they_hold_nothing_private() {
    let workspace = Workspace::new();
    workspace.write("private_name.rules", super::GLASS);
    let studio = Studio::start(workspace.path(), &["private_name.rules"]);
    let host = format!("Host: {}\r\n", studio.host());
    for target in ["/", "/studio/page/main.js", "/view/html/replay/board.js"] {
        let mut response = String::new();
        send(&studio, target, &host).read_to_string(&mut response).unwrap();
        assert_mentions(&response, &["200 OK", "default-src 'none'", "frame-ancestors 'none'"]);
        for private in [studio.token(), "private_name", workspace.path().to_str().unwrap()] {
            assert!(!response.contains(private), "{target} holds {private}");
        }
    }
    let (token, upgrade) = (studio.token(), format!("{host}{UPGRADE}"));
    let wrong = [
        "/socket",
        "/socket?token=",
        &format!("/socket?token={}", &token[1..]),
        &format!("/socket?token={token}0"),
    ];
    for target in wrong.into_iter().chain(["/private_name.rules", "/studio/page/../../private_name.rules"]) {
        assert_eq!(status(&studio, target, &upgrade), "403", "{target}");
    }
    assert_eq!(status(&studio, "/", &upgrade), "200");
    assert_eq!(status(&studio, &format!("/private_name.rules?token={token}"), &host), "404");
    assert_eq!(status(&studio, &format!("/socket?token={token}"), &upgrade), "101");
}

#[test]
fn every_request_needs_the_right_host_and_origin() {
    let workspace = Workspace::new();
    let studio = Studio::start(workspace.path(), &[]);
    let (host, port) = (studio.host(), studio.host().split_once(':').unwrap().1);
    let wrong = [
        String::new(),
        format!("Host: example.test:{port}\r\n"),
        format!("Host: 127.0.0.1.example.test:{port}\r\n"),
        "Host: 127.0.0.1:1\r\n".to_owned(),
        format!("Host: {host}\r\nHost: example.test\r\n"),
        format!("Host: {host}\r\nOrigin: http://example.test\r\n"),
        format!("Host: {host}\r\nOrigin: http://127.0.0.1:1\r\n"),
        format!("Host: {host}\r\nOrigin: null\r\n"),
    ];
    for (target, answer) in [("/".to_owned(), "200"), (format!("/socket?token={}", studio.token()), "101")] {
        for headers in &wrong {
            assert_eq!(status(&studio, &target, &format!("{headers}{UPGRADE}")), "403", "{target} {headers}");
        }
        for name in ["127.0.0.1", "localhost"] {
            let headers = format!("Host: {name}:{port}\r\nOrigin: http://{name}:{port}\r\n{UPGRADE}");
            assert_eq!(status(&studio, &target, &headers), answer);
        }
    }
}

#[test]
fn a_message_that_is_too_large_ends_its_connection_and_nothing_else() {
    let workspace = Workspace::new();
    let studio = Studio::start(workspace.path(), &[]);
    let long_header = format!("Host: {}\r\nCookie: {}\r\n", studio.host(), "x".repeat(100_000));
    assert_ne!(status(&studio, "/", &long_header), "200");

    let mut client = Client::connect(&studio);
    client.event("hello", |_| true);
    // Only the head of a frame, which announces 9 MiB.
    client.socket.get_mut().write_all(&[0x81, 0xff, 0, 0, 0, 0, 0, 0x90, 0, 0, 0, 0, 0, 0]).unwrap();
    let Message::Close(Some(frame)) = client.socket.read().unwrap() else { panic!("it is not closed") };
    assert_eq!(frame.code, CloseCode::Size);

    let mut client = Client::connect(&studio);
    client.socket.send(Message::text("not JSON")).unwrap();
    assert_mentions(client.event("failure", |_| true)["message"].as_str().unwrap(), &["not understood"]);
    assert!(client.ask(json!({"type": "list"})).is_ok());
}

#[test]
fn the_page_can_name_no_program_as_an_agent() {
    let workspace = Workspace::new();
    let studio = Studio::start(workspace.path(), &[]);
    let mut client = Client::connect(&studio);
    client.select("shipped:tic_tac_toe.rules", json!([]));
    let program = "json:touch started";
    for request in
        [json!({"type": "seats", "agents": [program, program]}), json!({"type": "balance", "agent": program})]
    {
        assert_mentions(&client.ask(request).unwrap_err(), &["no such agent"]);
    }
    assert_eq!(client.prompt()["prompt"]["seat"], 0);
    assert!(!workspace.path().join("started").exists());
}

#[test]
fn a_second_page_takes_over_from_the_first() {
    let workspace = Workspace::new();
    let studio = Studio::start(workspace.path(), &[]);
    let mut first = Client::connect(&studio);
    first.event("hello", |_| true);
    assert!(Client::connect(&studio).ask(json!({"type": "list"})).is_ok());
    let Message::Close(Some(frame)) = first.socket.read().unwrap() else { panic!("it is not closed") };
    assert_eq!(frame.code, CloseCode::Away);
}
