//! The studio's page in a browser, and what a person does there.

use std::fs;
use std::ops::{Deref, DerefMut};

use crate::support::Workspace;
use crate::support::browser::Browser;
use crate::support::studio::Studio;

pub struct Page {
    browser: Browser,
    pub studio: Option<Studio>,
    pub workspace: Workspace,
}

impl Page {
    /// Starts a studio in a folder with these files. Gives `None` if there is no browser.
    pub fn open(arguments: &[&str], files: &[(&str, &str)]) -> Option<Page> {
        let mut page = Page { browser: Browser::start()?, studio: None, workspace: Workspace::new() };
        for (name, text) in files {
            page.workspace.write(name, text);
        }
        page.resize(1920, 1080);
        page.start_studio(arguments);
        Some(page)
    }

    pub fn start_studio(&mut self, arguments: &[&str]) {
        let studio = Studio::start(self.workspace.path(), arguments);
        self.visit(&studio.address);
        self.studio = Some(studio);
    }

    /// Clicks an element, as soon as there is one.
    #[track_caller]
    pub fn tap(&mut self, selector: &str) {
        self.until(&format!("document.querySelector({selector:?})?.checkVisibility()"));
        self.click(selector, 0.5);
    }

    /// Clicks the first visible button that has this text in it.
    #[track_caller]
    pub fn tap_button(&mut self, text: &str) {
        let button = format!(
            "[...document.querySelectorAll('button')].find((one) => one.checkVisibility() && one.textContent.includes({text:?}))"
        );
        self.until(&button);
        self.value(&format!("{button}.click()"));
    }

    pub fn tap_cell(&mut self, row: usize, col: usize) {
        let place = self.value(&format!(
            "{{ const {{ x, y }} = new DOMPoint({col}.5, {row}.5).matrixTransform(board.getScreenCTM()); [x, y] }}"
        ));
        self.click_at(&place);
    }

    /// Waits until the match is in a state: `turn`, `over`, `looking` or `paused`.
    #[track_caller]
    pub fn until_status(&mut self, state: &str) {
        self.until(&format!("document.getElementById('status').dataset.state === {state:?}"));
    }

    /// Chooses actions by their buttons, each when the page asks.
    #[track_caller]
    pub fn play(&mut self, actions: &str) {
        for action in actions.split(' ') {
            self.until_status("turn");
            self.tap(&format!("[data-action={action}]"));
        }
    }

    /// `agent` is empty for a person.
    pub fn seat(&mut self, seat: usize, agent: &str) {
        self.until_status("turn");
        self.value(&format!(
            "{{ const menu = document.querySelectorAll('#seats select')[{seat}];
                menu.value = {agent:?}; menu.dispatchEvent(new Event('change')); }}"
        ));
        self.until_status("turn");
    }

    /// Replaces what a field holds.
    #[track_caller]
    pub fn fill(&mut self, selector: &str, text: &str) {
        self.tap(selector);
        self.value(&format!("document.querySelector({selector:?}).select()"));
        self.type_text(text);
    }

    /// Answers the dialog that asks for a name.
    #[track_caller]
    pub fn answer(&mut self, text: &str) {
        self.fill("#question-input", text);
        self.press_chord("Enter");
    }

    /// Types at the end of the shown file.
    #[track_caller]
    pub fn append(&mut self, text: &str) {
        self.tap(".cm-content");
        self.press_chord("Control+End");
        self.type_text(text);
    }

    /// Waits until the shown file has this text in it.
    #[track_caller]
    pub fn until_editor_has(&mut self, text: &str) {
        self.until(&format!("(await import('/studio/page/files.js')).shownFile?.text.includes({text:?})"));
    }

    /// Puts the cursor into the first place that has this text.
    pub fn move_cursor_to(&mut self, text: &str) {
        self.until_editor_has(text);
        self.value(&format!(
            "import('/studio/page/files.js').then(({{ shownFile: {{ view, text }} }}) => {{
                view.dispatch({{ selection: {{ anchor: text.indexOf({text:?}) + 1 }} }}); view.focus(); }})"
        ));
    }

    pub fn saved(&self, name: &str) -> String {
        fs::read_to_string(self.workspace.path().join(name)).unwrap()
    }
}

impl Deref for Page {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.browser
    }
}

impl DerefMut for Page {
    fn deref_mut(&mut self) -> &mut Browser {
        &mut self.browser
    }
}

/// Every test also shows that the console stayed empty, and that nothing was loaded from elsewhere.
impl Drop for Page {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.value("0");
            assert_eq!(self.problems, [""; 0]);
        }
    }
}
