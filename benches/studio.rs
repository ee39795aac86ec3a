//! Edits the battle in the studio's page, and reports how soon the board and the balance figures follow.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/support/browser.rs"]
mod browser;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/support/studio.rs"]
mod studio;

use browser::Browser;
use studio::Studio;

const EDITS: u32 = 100;
const ROUNDS: u32 = 10;

/// Changes the fighters' health in the editor. Gives the milliseconds until the frame after the one that shows
/// the new health, and until the balance has new figures.
const EDIT: &str = "async (health) => {
    const { shownFile: { view, text } } = await import('/studio/page/files.js');
    const until = (element, holds) => new Promise((go) => {
        const observer = new MutationObserver(() => holds() && (observer.disconnect(), go()));
        observer.observe(element, { subtree: true, childList: true });
    });
    const from = text.indexOf('stat hp = ') + 'stat hp = '.length;
    const count = document.getElementById('games-played');
    const start = performance.now();
    const drawn = until(players, () => players.textContent.includes(`hp${health}`))
        .then(() => new Promise((go) => requestAnimationFrame(() => setTimeout(go))))
        .then(() => performance.now() - start);
    const balanced = until(count, () => count.textContent === 'playing…')
        .then(() => until(count, () => count.textContent.includes('game')))
        .then(() => performance.now() - start);
    view.dispatch({ changes: { from, to: text.indexOf(',', from), insert: String(health) } });
    return Promise.all([drawn, balanced]);
}";

fn main() {
    let Some(mut browser) = Browser::start() else { return };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("battle.rules"), include_str!("../rules/battle.rules")).unwrap();
    let studio = Studio::start(folder.path(), &["battle.rules"]);
    browser.resize(1280, 800);
    browser.visit(&studio.address);
    browser.until("document.querySelector('#seats select')");
    let steps = format!("Array({}).fill({{ first: 'Guard', second: 'EnergyUp' }})", 3 * ROUNDS);
    browser.value(&format!("import('/studio/page/socket.js').then(({{ tell }}) => tell('start', {{ record: {{ steps: {steps} }} }}))"));
    browser.until_text("#counter", &format!("/ {}", 3 * ROUNDS));

    let mut delays = [Vec::new(), Vec::new()];
    for edit in 0..EDITS {
        let measured = browser.value(&format!("({EDIT})({})", 50 + edit % 49));
        for (list, delay) in delays.iter_mut().zip(measured.as_array().unwrap()) {
            list.push(delay.as_f64().unwrap());
        }
    }
    println!(
        "{EDITS} edits of the battle, with a match of {ROUNDS} rounds, its tests and the balance running"
    );
    for (what, mut list) in ["the board", "the first balance figures"].into_iter().zip(delays) {
        list.sort_by(f64::total_cmp);
        println!("{what}: median {:.0} ms, worst {:.0} ms", list[list.len() / 2], list[list.len() - 1]);
    }
}
