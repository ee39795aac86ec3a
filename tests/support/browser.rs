//! Drives headless Chromium over the DevTools protocol, on a pipe.
//!
//! `CHROMIUM` names the program, if it is not on the path under a usual name. Without a browser the
//! tests that need one are skipped, unless `GRIDLAW_REQUIRE_BROWSER` is set.

use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

const NAMES: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
];
/// The longest wait for a message, so that a browser that hangs cannot hang the tests.
const TIMEOUT: Duration = Duration::from_secs(120);

pub struct Browser {
    process: Child,
    commands: ChildStdin,
    messages: Receiver<Value>,
    session: Option<String>,
    sent: u64,
    /// The server whose files the page may load.
    origin: Option<String>,
    /// Every exception, console message and request for another file. A sound page causes none.
    pub problems: Vec<String>,
    _profile: tempfile::TempDir,
}

impl Browser {
    pub fn start() -> Option<Browser> {
        let Some(program) = find_program() else {
            assert!(env::var_os("GRIDLAW_REQUIRE_BROWSER").is_none(), "no Chromium was found");
            let test = thread::current().name().unwrap_or("a test").to_owned();
            // `eprintln!` would be captured, and then hidden as the test passes.
            _ = writeln!(io::stderr(), "skipped {test}: no Chromium is on the path, and CHROMIUM is not set");
            return None;
        };
        let profile = tempfile::tempdir().unwrap();
        // The browser wants its pipe on descriptors 3 and 4. As root, it starts only without its sandbox.
        let launcher =
            r#"[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox; exec "$@" 3<&0 4>&1 </dev/null >/dev/null"#;
        let mut process = Command::new("sh")
            .args(["-c", launcher, "sh"])
            .arg(program)
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (commands, output) = (process.stdin.take().unwrap(), process.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            for message in BufReader::new(output).split(0).map_while(Result::ok) {
                _ = sender.send(serde_json::from_slice(&message).unwrap());
            }
        });
        let mut browser = Browser {
            process,
            commands,
            messages,
            session: None,
            sent: 0,
            origin: None,
            problems: Vec::new(),
            _profile: profile,
        };
        browser.open_tab();
        Some(browser)
    }

    fn open_tab(&mut self) {
        let tab = self.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached =
            self.call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        self.session = attached["sessionId"].as_str().map(str::to_owned);
        for domain in ["Page", "Runtime", "Log", "Network"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
    }

    pub fn open(&mut self, page: &Path) {
        self.send("Page.navigate", json!({"url": format!("file://{}", page.display())}));
        self.wait_for(|message| message["method"] == "Page.loadEventFired");
    }

    pub fn visit(&mut self, address: &str) {
        self.origin = address.split_once("/#").map(|(origin, _)| format!("{origin}/"));
        self.send("Page.navigate", json!({"url": address}));
        self.wait_for(|message| message["method"] == "Page.loadEventFired");
    }

    /// Waits until a JavaScript expression is truthy.
    #[track_caller]
    pub fn until(&mut self, condition: &str) {
        let patience = TIMEOUT.as_millis() / 2;
        let has_held = self.value(&format!(
            "(async () => {{
                for (const end = Date.now() + {patience}; Date.now() < end; await new Promise((go) => setTimeout(go, 2))) {{
                    if ({condition}) return true;
                }}
            }})()"
        ));
        if has_held != true {
            let page = self.text("body").replace('\n', " | ");
            panic!("never: {condition}\n{:?}\n{page}", self.problems);
        }
    }

    /// Waits until some element that a selector finds has this text in it.
    #[track_caller]
    pub fn until_text(&mut self, selector: &str, text: &str) {
        self.until(&format!(
            "[...document.querySelectorAll({selector:?})].some((one) => one.textContent.includes({text:?}))"
        ));
    }

    pub fn type_text(&mut self, text: &str) {
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Presses a key as a keyboard does, with modifiers as in `Control+s`.
    pub fn press_chord(&mut self, chord: &str) {
        let key = chord.rsplit('+').next().unwrap();
        let held = [("Alt+", 1), ("Control+", 2), ("Shift+", 8)]
            .into_iter()
            .filter(|(name, _)| chord.contains(name));
        let modifiers: u8 = held.map(|(_, bit)| bit).sum();
        let (code, text) = if key == "Enter" { (13, "\r") } else { (0, "") };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({"type": kind, "key": key, "modifiers": modifiers, "windowsVirtualKeyCode": code, "text": text});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    pub fn reload(&mut self) {
        self.send("Page.reload", json!({}));
        self.wait_for(|message| message["method"] == "Page.loadEventFired");
    }

    /// The value of a JavaScript expression, once any promise has settled.
    pub fn value(&mut self, expression: &str) -> Value {
        let request = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let outcome = self.call("Runtime.evaluate", request);
        assert!(outcome["exceptionDetails"].is_null(), "{expression}: {outcome}");
        outcome["result"]["value"].clone()
    }

    /// The text of an element, as a reader sees it.
    pub fn text(&mut self, selector: &str) -> String {
        self.value(&format!("document.querySelector({selector:?}).innerText")).as_str().unwrap().to_owned()
    }

    pub fn count(&mut self, selector: &str) -> u64 {
        self.value(&format!("document.querySelectorAll({selector:?}).length")).as_u64().unwrap()
    }

    pub fn press(&mut self, key: &str) {
        for kind in ["rawKeyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key}));
        }
    }

    /// Clicks in an element, `across` of the way from its left edge to its right.
    pub fn click(&mut self, selector: &str, across: f64) {
        let place = self.place_in(selector, across);
        self.click_at(&place);
    }

    /// `place` is an array of x and y.
    pub fn click_at(&mut self, place: &Value) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event =
                json!({"type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn hover(&mut self, selector: &str) {
        let place = self.place_in(selector, 0.5);
        self.call("Input.dispatchMouseEvent", json!({"type": "mouseMoved", "x": place[0], "y": place[1]}));
    }

    fn place_in(&mut self, selector: &str, across: f64) -> Value {
        self.value(&format!(
            "{{ const element = document.querySelector({selector:?}); element.scrollIntoView();
                const box = element.getBoundingClientRect(); [box.x + {across} * box.width, box.y + box.height / 2] }}"
        ))
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let screen = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    pub fn download_into(&mut self, folder: &Path) {
        self.call("Page.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": folder}));
    }

    pub fn emulate_a_phone_in_dark_mode(&mut self) {
        self.resize(360, 740);
        self.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": "dark"}]}),
        );
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        let id = self.send(method, parameters);
        let answer = self.wait_for(|message| message["id"] == id);
        assert!(answer["error"].is_null(), "{method}: {answer}");
        answer["result"].clone()
    }

    fn send(&mut self, method: &str, parameters: Value) -> u64 {
        self.sent += 1;
        let mut command = json!({"id": self.sent, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            command["sessionId"] = json!(session);
        }
        self.commands.write_all(format!("{command}\0").as_bytes()).unwrap();
        self.sent
    }

    fn wait_for(&mut self, is_awaited: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(TIMEOUT).expect("the browser has stopped answering");
            let is_problem = match message["method"].as_str() {
                Some("Runtime.exceptionThrown" | "Runtime.consoleAPICalled" | "Log.entryAdded") => true,
                Some("Network.requestWillBeSent") => {
                    let address = message["params"]["request"]["url"].as_str().unwrap();
                    let is_own = self.origin.as_ref().is_some_and(|origin| address.starts_with(origin));
                    message["params"]["type"] != "Document" && !address.starts_with("data:") && !is_own
                }
                _ => false,
            };
            if is_problem {
                self.problems.push(message["params"].to_string());
            }
            if is_awaited(&message) {
                return message;
            }
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // `Browser.close` ends Chromium's child processes too, which must happen before its profile is removed.
        _ = self.commands.write_all(b"{\"id\":0,\"method\":\"Browser.close\"}\0");
        while self.messages.recv_timeout(Duration::from_secs(10)).is_ok() {}
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn find_program() -> Option<PathBuf> {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH")?).collect();
    let mut candidates = NAMES.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    env::var_os("CHROMIUM").map(PathBuf::from).or_else(|| candidates.find(|path| path.is_file()))
}
