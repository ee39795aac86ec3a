//! The wrapper that `docs/sandbox.md` gives, run as it stands there.
#![cfg(target_os = "linux")]

use super::fixture::{BotFixture, assert_fault, assert_won, build_java_bot, can_run};
use crate::support::read;

/// A fixture with the page's wrapper, or `None` if bubblewrap does not work here.
fn sandbox_fixture() -> Option<BotFixture> {
    let fixture = BotFixture::new("");
    let page = read("docs/sandbox.md");
    let (_, rest) = page.split_once("```sh unchecked\n").unwrap();
    fixture.executable("sandbox.sh", rest.split_once("```").unwrap().0);
    can_run(&fixture.0, "bwrap --unshare-all --ro-bind / / --dev /dev --proc /proc true").then_some(fixture)
}

/// The agent of an entrant in the page's roster.
fn agent(entrant: &str) -> String {
    let page = read("docs/sandbox.md");
    page.lines().find(|line| line.starts_with(&format!("{entrant} = "))).unwrap().to_owned()
}

#[test]
fn a_python_bot_plays_and_sees_only_its_own_folders() {
    let Some(fixture) = sandbox_fixture() else { return };
    let program = r#"import os, socket, sys
own = os.path.dirname(__file__)
assert os.listdir(own + '/..') == ['ann'] and not os.path.exists(own + '/../../map.txt')
assert not os.access(own, os.W_OK)
assert 'eth0' not in dict(socket.if_nameindex()).values()
open('notes', 'w').close()
for line in sys.stdin:
    if '"turn"' in line:
        print('RIGHT', flush=True)
"#;
    fixture.0.write("entries/ann/bot.py", program);
    fixture.0.write("entries/bob/secret.txt", "");
    assert_won(&fixture.play_as_red(&agent("ann"), &["--memory-mb", "256"]));
}

#[test]
fn a_java_bot_plays() {
    let Some(fixture) = sandbox_fixture() else { return };
    if build_java_bot(&fixture, "entries/bob") {
        assert_won(&fixture.play_as_red(&agent("bob"), &["--memory-mb", "256"]));
    }
}

#[test]
fn memory_is_measured_inside_it() {
    let Some(fixture) = sandbox_fixture() else { return };
    fixture.0.write("entries/ann/bot.py", "import time\nheld = b'x' * (150 << 20)\ntime.sleep(1000)");
    let result = fixture.play_as_red(&agent("ann"), &["--memory-mb", "100"]);
    assert_fault(&result, 1, "memory", "it used more than the 100 MiB allowed");
}
