//! The page's controls and balance figures, and keeping a match.

use super::GLASS;
use super::page::Page;
use crate::support::assert_mentions;

#[test]
fn a_value_is_tried_in_the_match_and_the_balance_and_then_written() {
    let Some(mut page) = Page::open(&["battle"], &[]) else { return };
    page.seat(1, "");
    page.play("MoveRight BladeStrike Guard DoubleLeft EnergyUp Guard");
    page.until_text("#counter", "/ 3");
    page.fill("[data-name='PoisonPowder.damage'] [type=number]", "0");
    // `second` can now do no harm.
    page.until("/second wins0.0%0.0–/.test(figures.textContent)");
    page.tap("[data-name='PoisonPowder.damage'] .tried button");
    page.until("/second wins[1-9]/.test(figures.textContent)");

    page.fill("[data-name='BladeStrike.damage'] [type=number]", "45");
    page.until_text(".difference", "Step 2 is the first to differ. second.hp is 55, and was 70");
    page.until_text("#counter", "2 / 3");
    page.tap("[data-name='BladeStrike.range'] .pattern button");
    page.tap("[data-name='BladeStrike.damage'] .primary");
    page.answer("Sharp");
    page.until_text("#toast", "is now 45 in sharp.rules");
    page.until("document.querySelectorAll('.control.changed').length === 1");
    page.tap("[data-name='BladeStrike.range'] .primary");
    page.until_text("#toast", "BladeStrike.range is now");
    let saved = page.saved("sharp.rules");
    assert!(
        saved.ends_with(
            "\noverride action BladeStrike for first = Skill(45, 25, [\"##.\", \".#.\", \".#.\"])\n"
        ),
        "{saved}"
    );
    page.until_text("#counter", "/ 3");

    page.fill("[data-name='MoveUp.way'] input", "sideways");
    page.press_chord("Enter");
    page.until_text("#tuning-notes", "sideways");
}

#[test]
fn a_match_is_kept_as_a_test_a_script_and_a_replay() {
    let Some(mut page) = Page::open(&["glass.rules"], &[("glass.rules", GLASS)]) else { return };
    page.fill("[data-name=block] [type=number]", "0");
    page.until("document.querySelector('[data-name=block].changed')");
    page.seat(1, "");
    page.play("MoveRight BladeStrike Guard DoubleLeft Guard Guard");
    page.until_status("over");

    page.tap("#keep-test");
    page.answer("a \"guard\" is useless");
    page.until_text("#tests-summary", "All 2 tests pass");
    page.until_text("#toast", "The test is in");
    let block = "test \"a 'guard' is useless\" {\n  set block = 0\n  first: MoveRight BladeStrike\n  second: DoubleLeft Guard\n  expect first wins";
    assert_mentions(&page.saved("glass.rules"), &[block, "expect first.hp == 30 and second.hp == 0"]);

    page.tap("#keep-script");
    page.answer("Quick win");
    page.until_text("#toast", "quick_win.match");
    assert_mentions(
        &page.workspace.run(&["run", "quick_win.match"]).success(),
        &["first wins after 2 steps"],
    );
    page.workspace.run(&["fmt", "--check", "glass.rules", "quick_win.match"]).success();

    let replay = page.workspace.path().join("glass.html");
    page.download_into(replay.parent().unwrap());
    page.tap("#keep-replay");
    let is_there = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        replay.exists()
    };
    assert!((0..3000).any(is_there));
    crate::support::browser::Browser::open(&mut page, &replay);
    assert_mentions(&page.text("header"), &["first wins after 2 steps", "block = 0"]);
}
