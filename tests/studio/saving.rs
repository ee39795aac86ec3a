//! The page, the disk and other editors: no text is lost between them.

use std::fs;

use super::GLASS;
use super::page::Page;

fn open() -> Option<Page> {
    Page::open(&["glass.rules"], &[("glass.rules", GLASS)])
}

#[test]
fn a_change_on_disk_appears_and_if_both_sides_have_changes_neither_is_lost() {
    let Some(mut page) = open() else { return };
    page.until_status("turn");
    page.workspace.write("glass.rules", GLASS.replace("Glass", "Renamed"));
    page.until_text("#game-title", "Renamed");
    page.until_editor_has("Renamed");

    for (number, choice) in ["Keep mine", "Take the disk"].into_iter().enumerate() {
        let base = page.saved("glass.rules");
        let (mine, theirs) = (format!("// mine {number}\n"), format!("{base}// theirs {number}\n"));
        page.append(&mine);
        page.until("document.querySelector('.tab.unsaved')");
        page.workspace.write("glass.rules", &theirs);
        page.press_chord("Control+s");
        page.until_text(".conflict", &format!("// theirs {number}"));
        assert_eq!(page.saved("glass.rules"), theirs);
        page.tap_button(choice);
        let (kept, copy, copied) = match number {
            0 => (base + &mine, "glass_from_disk.rules", theirs),
            _ => (theirs, "glass_from_studio.rules", base + &mine),
        };
        page.until_text("#toast", copy);
        page.until_editor_has(&kept);
        assert_eq!((page.saved("glass.rules"), page.saved(copy)), (kept, copied));
    }
}

#[test]
fn unsaved_text_survives_a_reload_and_a_restart_on_another_port() {
    let Some(mut page) = open() else { return };
    page.append("override param block = 21\n");
    page.until("document.querySelector('[data-name=block] input')?.value === '21'");
    page.play("Guard Guard Guard");
    page.until_text("#counter", "/ 3");
    page.reload();
    page.until_editor_has("block = 21");
    page.until_text("#counter", "3 / 3");

    page.studio = None;
    page.until_text("#connection", "The studio has stopped");
    // The browser reports the broken socket.
    page.problems.retain(|problem| !problem.contains("WebSocket"));
    page.append("lost");
    assert!(!page.text(".cm-content").contains("lost"));
    assert_eq!(page.saved("glass.rules"), GLASS);

    page.workspace.write("glass.rules", format!("{GLASS}// meanwhile\n"));
    page.start_studio(&[]);
    page.until_text("#own-games", "unsaved");
    page.tap("#own-games .open");
    page.until_text(".conflict", "// meanwhile");
    page.tap_button("Keep mine");
    page.until_text("#toast", "glass_from_disk.rules");
    assert_eq!(page.saved("glass.rules"), format!("{GLASS}override param block = 21\n"));
    assert!(!page.workspace.path().join(".gridlaw-drafts").exists());
}

#[test]
fn a_deleted_file_can_be_saved_again() {
    let Some(mut page) = open() else { return };
    page.until_status("turn");
    fs::remove_file(page.workspace.path().join("glass.rules")).unwrap();
    page.until_text("#file-notes", "has been deleted");
    page.tap("#save");
    page.until_text("#save", "Saved");
    assert_eq!(page.saved("glass.rules"), GLASS);
}
