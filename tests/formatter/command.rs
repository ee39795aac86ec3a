//! What the command does to files.

use std::fs;

use crate::support::{Workspace, assert_mentions, assert_refused};

const UNTIDY: &str = "// café\r\nvar a=1\r\n";
const TIDY: &str = "// café\r\nvar a = 1\r\n";

#[test]
fn the_shipped_files_are_formatted() {
    let files = super::shipped_files();
    let paths = files.iter().map(|path| path.to_str().unwrap());
    let ran = Workspace::new().run(&Vec::from_iter(["fmt", "--check"].into_iter().chain(paths)));
    assert_eq!((ran.status, ran.stdout.as_str()), (0, ""), "{}", ran.stderr);
    assert_eq!(ran.stderr, format!("would change 0 of {} files\n", files.len()));
}

#[test]
fn check_names_the_first_line_that_would_change_and_writes_nothing() {
    let workspace = Workspace::new();
    let untidy = workspace.write("untidy.rules", UNTIDY);
    workspace.write("tidy.rules", TIDY);
    let ran = workspace.run(&["fmt", "--check", "untidy.rules", "tidy.rules"]);
    assert_eq!((ran.status, ran.stdout.as_str()), (1, "untidy.rules:2: not formatted\n"));
    assert_eq!(fs::read_to_string(untidy).unwrap(), UNTIDY);
    assert_eq!(workspace.run(&["fmt", "--check", "tidy.rules"]).success(), "");
}

#[test]
fn standard_input_goes_to_standard_output() {
    let workspace = Workspace::new();
    for (input, output) in [(UNTIDY, TIDY), (TIDY, TIDY), ("play tron\nr :UP", "play tron\nr: UP\n")] {
        let ran = workspace.run_with_input(&["fmt", "-"], input);
        assert_eq!((ran.status, ran.stdout.as_str(), ran.stderr.as_str()), (0, output, ""));
    }
    let ran = workspace.run_with_input(&["fmt", "-"], "var a = (");
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
}

#[test]
fn a_faulty_file_is_left_alone_and_the_others_are_formatted() {
    let workspace = Workspace::new();
    let (broken, good) = (workspace.write("broken.rules", "var a=(1"), workspace.write("good.rules", UNTIDY));
    let ran = workspace.run(&["fmt", "broken.rules", "missing.rules", "good.rules"]);
    assert_refused(
        &ran,
        &["is never closed", "there is no file `missing.rules`", "2 could not be formatted"],
    );
    assert_eq!(fs::read_to_string(broken).unwrap(), "var a=(1");
    assert_eq!(fs::read_to_string(good).unwrap(), TIDY);
}

#[test]
fn a_file_keeps_its_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|latin| latin as u8).collect(),
    ];
    let workspace = Workspace::new();
    for encode in encodings {
        let file = workspace.write("a.rules", encode(UNTIDY));
        workspace.run(&["fmt", "a.rules"]).success();
        assert_eq!(fs::read(file).unwrap(), encode(TIDY));
    }
}

#[test]
fn bytes_that_decoding_would_lose_stop_it() {
    let (workspace, bytes) = (Workspace::new(), b"\xef\xbb\xbfvar a=1 // caf\xe9\n");
    let file = workspace.write("a.rules", bytes);
    assert_refused(&workspace.run(&["fmt", "a.rules"]), &["cannot be written back", "UTF-8"]);
    assert_eq!(fs::read(file).unwrap(), bytes);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept_and_a_tidy_file_is_not_written() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    let workspace = Workspace::new();
    let (file, link) = (workspace.write("real/a.rules", UNTIDY), workspace.path().join("link.rules"));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    assert_mentions(&workspace.run(&["fmt", "link.rules"]).stderr, &["changed 1 of 1 file"]);
    let written = file.metadata().unwrap();
    assert!(link.is_symlink());
    assert_eq!((fs::read_to_string(&file).unwrap().as_str(), written.mode() & 0o777), (TIDY, 0o640));

    assert_mentions(&workspace.run(&["fmt", "link.rules"]).stderr, &["changed 0 of 1 file"]);
    assert_eq!(file.metadata().unwrap().ino(), written.ino());
}

#[test]
fn recordings_are_formatted_already() {
    let workspace = Workspace::new();
    workspace.write("small.map", "r--\n--g\n");
    for flags in [
        "battle random random",
        "tron random random --map small.map",
        "tron random json:false",
        "reversi random random",
        "kalah random random --max-steps 1",
        "squads random random --max-steps 20",
    ] {
        workspace.shell(&format!("set -f; gridlaw play {flags} --seed 1 --record last.match")).success();
        let recording = fs::read_to_string(workspace.path().join("last.match")).unwrap();
        assert_eq!(super::formatted("last.match", &recording), recording);
    }
}
