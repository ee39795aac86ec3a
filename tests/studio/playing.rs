//! Playing in the page.

use super::page::Page;
use crate::support::{assert_mentions, read};

/// Plays the person's turns by clicking at random, with a fixed seed, until the match is over.
const CLICK_TO_THE_END: &str = "(async () => {
    let seed = 1;
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const any = (selector) => { const all = document.querySelectorAll(selector); return all[Math.floor(random() * all.length)]; };
    const status = document.getElementById('status').dataset;
    const channel = new MessageChannel();
    for (const end = Date.now() + 30000; status.state !== 'over' && Date.now() < end; ) {
        const button = status.state === 'turn' && (any('.values button') ?? any('.rows button:not(.illegal)'));
        if (status.state !== 'turn') {
            document.getElementById('last').click();
            await new Promise((go) => setTimeout(go, 1));
        } else if (button && !(choices.textContent.includes('on the board') && random() < 0.9)) {
            button.click();
        } else {
            const box = board.getBoundingClientRect();
            const place = { clientX: box.x + random() * box.width, clientY: box.y + random() * box.height };
            board.dispatchEvent(new PointerEvent('pointerdown', place));
            await new Promise((go) => { channel.port1.onmessage = go; channel.port2.postMessage(0); });
        }
    }
    return status.state;
})()";

#[test]
fn every_shipped_game_can_be_played_to_its_end_without_typing() {
    let Some(mut page) = Page::open(&["tron_four"], &[]) else { return };
    // An opponent that tries to win keeps the matches short.
    for seat in 1..4 {
        page.seat(seat, "mcts:iterations=100");
    }
    page.value("Math.random = () => 0.5");
    for game in gridlaw::shipped_games() {
        page.tap("#games");
        page.tap(&format!("#shipped-games [data-name='{game}.rules'] .open"));
        let title = gridlaw::Game::load(game).unwrap().title().to_owned();
        page.until(&format!("document.getElementById('game-title').textContent === {title:?}"));
        page.until_text("#counter", "0 / 0");
        page.until_status("turn");
        if game == "sokoban" {
            solve_sokoban(&mut page);
        }
        assert!(
            (0..4).any(|_| page.value(CLICK_TO_THE_END) == "over"),
            "{game}: {}",
            page.text("#play-pane")
        );
        assert_eq!(page.text("#match-notes"), "", "{game}");
    }
}

/// Chance would not solve it, so the arrow keys follow the solution in the game's first test.
fn solve_sokoban(page: &mut Page) {
    let rules = read("rules/sokoban.rules");
    let solution = rules.split("test ").find(|test| test.contains("can be solved")).unwrap();
    page.value("document.getElementById('board-frame').focus()");
    for way in solution.split("Go(").skip(1) {
        page.until_status("turn");
        page.press_chord(&format!("Arrow{}{}", way[..1].to_uppercase(), &way[1..way.find(')').unwrap()]));
    }
    page.until_text("#status", "keeper wins");
}

/// How many cells the overlay marks in one way.
fn marked(class: &str) -> String {
    format!("document.querySelector('#overlay .{class}')?.getAttribute('d').split('M').length - 1")
}

#[test]
fn a_piece_shows_its_targets_and_a_pinned_one_says_why_it_cannot_move() {
    let Some(mut page) = Page::open(&["chess"], &[]) else { return };
    page.seat(1, "");
    // Eight pawns and two knights.
    page.until(&format!("{} === 10", marked("movable")));
    page.tap_cell(7, 6);
    page.until(&format!("{} === 2", marked("target")));
    // 1. e4 d6 2. Bb5+ Nc6 3. a3, which leaves the knight pinned.
    for [from, onto] in [
        [(6, 4), (4, 4)],
        [(1, 3), (2, 3)],
        [(7, 5), (3, 1)],
        [(0, 1), (2, 2)],
        [(6, 0), (5, 0)],
        [(2, 2), (3, 4)],
    ] {
        page.until_status("turn");
        page.tap_cell(from.0, from.1);
        page.until(&format!("{} === 1", marked("chosen")));
        page.tap_cell(onto.0, onto.1);
    }
    page.until_text("#answer", "Move(c6, e5) is refused");
    assert_mentions(&page.text("#answer"), &["afterwards", "chess.rules:"]);
    page.tap("#answer .place");
    page.until_text(".cm-activeLine", "afterwards");
}

#[test]
fn a_round_is_planned_blind_and_can_be_undone_or_played_again_from_any_step() {
    let Some(mut page) = Page::open(&["battle"], &[]) else { return };
    page.seat(1, "");
    page.hover("[data-action=BladeOfBlood]");
    page.until_text("#answer", "pays 25 mp");
    // The cross is cut off by the board's edge.
    page.until(&format!("{} === 4", marked("reach")));

    page.play("WindScar WindScar Heal");
    page.until_text("#answer", "Heal is refused: it costs 60 mp, but the player has 0");
    page.tap("#undo");
    page.until("document.querySelectorAll('.slot.filled').length === 1");
    page.play("MoveRight Heal");
    page.tap_button("Choose it anyway");
    page.until_text("#status", "second plans");
    assert!(!page.text("#status").contains("WindScar") && !page.text("#players").contains("50"));
    page.play("Guard Guard Guard");
    page.until_text("#counter", "3 / 3");
    page.until_text("#story", "it costs 60 mp");

    page.tap("#first");
    page.tap("#forward");
    page.tap_button("Play from here");
    page.until_text("#counter", "1 / 1");
    page.play("Guard Guard Guard Guard");
    page.until_text("#counter", "3 / 3");
    page.tap("#undo");
    page.until_text("#counter", "0 / 0");
}

#[test]
fn the_keyboard_alone_plays_against_an_agent() {
    let Some(mut page) = Page::open(&["tic_tac_toe"], &[]) else { return };
    page.until_status("turn");
    for key in ["F6", "F6", "ArrowRight", "ArrowRight", "ArrowDown"] {
        page.press_chord(key);
    }
    page.until_text("#answer", "(1, 1)");
    page.press_chord("Enter");
    page.until_text("#counter", "2 / 2");
    page.until_status("turn");
    page.press_chord("Enter");
    page.until_text("#answer", "is refused");
    page.press_chord("PageUp");
    page.until_text("#story", "(1, 1)");
    page.press_chord("u");
    page.until_text("#counter", "0 / 0");
}

#[test]
fn an_action_that_names_no_cell_is_chosen_where_it_acts() {
    // A column, a pit, a move, and a unit with its target.
    let cases = [
        ("connect_four", &[(0, 3)][..], "Drop(3)"),
        ("kalah", &[(2, 1)], "Sow(1)"),
        ("tron", &[(2, 1)], "DOWN"),
        ("squads", &[(0, 0), (0, 1)], "Walk(archer, (0, 1))"),
        ("breakthrough", &[(1, 0), (2, 1)], "Step((1, 0), right)"),
    ];
    let Some(mut page) = Page::open(&["tron"], &[]) else { return };
    for (game, cells, action) in cases {
        page.start_studio(&[game]);
        page.seat(1, "random");
        cells.iter().for_each(|&(row, col)| page.tap_cell(row, col));
        page.until_text("#story", action);
    }
}

#[test]
fn a_hint_names_the_winning_move() {
    let Some(mut page) = Page::open(&["tic_tac_toe"], &[]) else { return };
    page.seat(1, "");
    for (number, (row, col)) in [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().enumerate() {
        page.until_status("turn");
        page.tap_cell(row, col);
        page.until_text("#counter", &format!("{0} / {0}", number + 1));
    }
    page.until_status("turn");
    page.tap("#hint");
    page.until_text("#answer", "Mark((0, 2)) is sure to win");
}
