//! The page's editor.

use super::GLASS;
use super::page::Page;

#[test]
fn a_newcomer_starts_a_variant_changes_a_rule_and_plays_it() {
    let Some(mut page) = Page::open(&[], &[("glass.rules", GLASS)]) else { return };
    page.until_text("#own-games", "Glass");
    assert_eq!(page.count("#shipped-games li"), gridlaw::shipped_games().count() as u64);
    page.tap("[data-name='battle.rules'] .small");
    page.answer("Low on energy");
    page.until_status("turn");
    page.append("override stat mp = 40, max 40\n");
    page.until("document.querySelector('[data-action=WindScar].illegal')");
    page.press_chord("Control+s");
    page.until_text("#save", "Saved");
    let saved = page.saved("low_on_energy.rules");
    assert!(
        saved.starts_with("game \"Low on energy\" extends battle\n") && saved.ends_with("max 40\n"),
        "{saved}"
    );
    page.play("Guard Guard Guard");
    page.until_text("#counter", "3 / 3");
}

#[test]
fn the_editor_has_the_language_servers_help() {
    let Some(mut page) = Page::open(&["glass.rules"], &[("glass.rules", GLASS)]) else { return };
    page.until_text(".code-keyword", "extends");
    page.hover(".code-variable");
    page.until_text(".cm-tooltip-hover", "regen = 10");

    page.append("win   when foe.hpp < 5\n");
    page.until_text("#problems", "There is no stat called hpp");
    page.until_text(".cm-lintRange-error", "hpp");
    page.until_text("#match-notes", "the last rules that had none");
    page.play("Guard");
    page.until_text(".slot.filled", "Guard");
    page.tap_button("Change to hp");
    page.until("problems.children.length === 0");
    page.tap("#format");
    page.until_editor_has("\nwin when foe.hp < 5\n");

    page.append("draw when heal_");
    page.until_text(".cm-tooltip-autocomplete", "heal_cost");
    // The list moves and is renewed as answers come in, so one click at its place can miss.
    let press = "dispatchEvent(new MouseEvent('mousedown', { bubbles: true }))";
    page.until(&format!("document.querySelector('.cm-tooltip-autocomplete li')?.{press} === undefined"));
    page.until_editor_has("draw when heal_cost");

    page.move_cursor_to("heal_cost");
    page.press_chord("F12");
    page.until_text(".cm-activeLine", "param heal_cost = 60");
    page.until_text("#file-notes", "read-only");
    page.type_text("changed");
    assert!(!page.text(".cm-content").contains("changed"));
}

#[test]
fn a_rename_reaches_files_that_are_not_open() {
    let parent = "game \"Parent\" extends battle\naction Nap = Move(stay)\n";
    let script = "\u{feff}play \"parent.rules\"\r\nfirst: Nap\r\nsecond: Nap\r\n";
    let files = [
        ("parent.rules", parent),
        ("child.rules", "game \"Child\" extends \"parent.rules\"\nremove action Nap\n"),
        ("duel.match", script),
    ];
    let Some(mut page) = Page::open(&["child.rules"], &files) else { return };
    page.tap(".tab.parent button");
    page.move_cursor_to("Nap = ");
    page.press_chord("F2");
    page.answer("Guard");
    page.until_text("#toast", "would clash");
    page.press_chord("F2");
    page.answer("Rest");
    page.until_text("#toast", "Renamed in 3 files");
    page.tap("#save");
    page.until_text("#save", "Saved");
    for (name, text) in files {
        assert_eq!(page.saved(name), text.replace("Nap", "Rest"));
    }
}

#[test]
fn tests_run_as_you_type_and_a_failing_one_opens_as_a_match() {
    let Some(mut page) = Page::open(&["glass.rules"], &[("glass.rules", GLASS)]) else { return };
    page.until_text("#tests-summary", "The test passes");
    page.append("override action BladeStrike for first = Skill(20, 25, [\".#.\", \".#.\", \".#.\"])\n");
    page.until_text("#failed-tests", "the match is unfinished");
    page.tap("#failed-tests .entry");
    page.until_text("#match-notes", "This test fails: one hit is enough");
    page.until_text("#story", "30 → 10");

    page.tap(".cm-content");
    page.press_chord("Control+z");
    page.until_text("#match-notes", "This test passes");
    page.until_text("#status", "first wins");
}

#[test]
fn a_script_opens_as_its_match() {
    let files =
        [("duel.match", "play tron\nmap \"small.txt\"\nr: RIGHT\ng: LEFT\n"), ("small.txt", "r---g\n")];
    let Some(mut page) = Page::open(&["duel.match"], &files) else { return };
    page.until_text("#counter", "1 / 1");
    page.seat(1, "");
    page.play("RIGHT LEFT");
    page.until_text("#status", "draw");
}

#[test]
fn markup_in_a_file_stays_text() {
    let markup = "<img src=x onerror=alert(1)>";
    let rules = format!(
        "// {markup}\ngame \"{markup}\" extends battle\n\n// ``` {markup}\nparam extra = 1     // {markup}\n\
         win when hp < extra     // {markup}\ntest \"{markup}\" {{\n  expect draw\n}}\n"
    );
    let Some(mut page) = Page::open(&[], &[("<img src=x>.rules", &rules)]) else { return };
    page.until_text("#own-games strong", markup);
    page.tap("#own-games .open");
    page.tap("#failed-tests .entry");
    page.until_text("#match-notes", markup);
    page.until_text("#game-title", markup);
    page.until_text(".code-variable", "extra");
    page.hover(".code-variable");
    page.until_text(".cm-tooltip-hover", markup);
    assert_eq!(page.count("img:not(.cm-widgetBuffer)"), 0);
    page.append("draw when ext");
    page.until_text(".cm-completionInfo", markup);
    assert_eq!(page.count("img:not(.cm-widgetBuffer)"), 0);
}
