//! `Game::pack` and `Game::unpack`.

use gridlaw::{Code, Game, Options, Source, Value, shipped_games};

use crate::support::Workspace;

#[test]
fn every_shipped_game_comes_back_with_its_digest() {
    for name in shipped_games() {
        let game = Game::load(name).unwrap();
        let unpacked = Game::unpack(&game.pack()).unwrap();
        assert_eq!((unpacked.digest(), unpacked.pack()), (game.digest(), game.pack()), "{name}");
    }
}

#[test]
fn a_packed_game_needs_none_of_its_files() {
    let workspace = Workspace::new();
    workspace.write("base.rules", "game \"Base\" extends tron\r\nparam west = 1\r\nparam east = 1\r\n");
    workspace.write("a/left.rules", "game \"Left\" extends \"../base.rules\"\noverride param west = 2\n");
    workspace.write("right.rules", "game \"Right\" extends \"base.rules\"\noverride param east = 3\n");
    let path =
        workspace.write("both.rules", "// é\r\ngame \"Both\" extends \"a/left.rules\", \"right.rules\"\r\n");
    let options = Options::new().set("west=(2 + 3)").map(Source::new("map", "r -\n- g\n"));
    let game = Game::load_with(path.to_str().unwrap(), &options).unwrap();
    let (packed, digest) = (game.pack(), game.digest());
    drop(workspace);

    let unpacked = Game::unpack(&packed).unwrap();
    assert_eq!((unpacked.digest(), unpacked.board_size()), (digest, Some((2, 3))));
    assert_eq!(
        ["west", "east"].map(|name| unpacked.param(name).cloned()),
        [5, 3].map(|n| Some(Value::Int(n)))
    );
}

#[test]
fn a_damaged_text_is_an_error() {
    let packed = Game::load("tron_four").unwrap().pack();
    let damaged = [
        String::new(),
        packed[..packed.len() / 2].to_owned(),
        packed.replace("\"version\":1", "\"version\":2"),
        packed.replace("\"map\":null", "\"map\":[]"),
        r#"{"version":1,"files":[],"settings":[],"map":null}"#.to_owned(),
    ];
    for text in damaged {
        assert_eq!(Game::unpack(&text).unwrap_err().diagnostics()[0].code(), Code::WrongFile);
    }
}
