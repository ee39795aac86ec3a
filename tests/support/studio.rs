//! A running `gridlaw studio`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub struct Studio {
    process: Child,
    /// As it was printed, with the token.
    pub address: String,
}

impl Studio {
    pub fn start(folder: &Path, arguments: &[&str]) -> Studio {
        let mut process = Command::new(env!("CARGO_BIN_EXE_gridlaw"))
            .args(["studio", "--no-open"])
            .args(arguments)
            .current_dir(folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        Studio { process, address: address.trim().to_owned() }
    }

    /// Such as `127.0.0.1:4000`.
    pub fn host(&self) -> &str {
        self.address.split('/').nth(2).unwrap()
    }

    pub fn token(&self) -> &str {
        self.address.split_once("#token=").unwrap().1
    }
}

/// It is killed, so that no test depends on an orderly end.
impl Drop for Studio {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
