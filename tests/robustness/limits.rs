//! Input past each limit gets that limit's code, and a short message.

use gridlaw::{Backend, Diagnostic, Game, Options, Source};

use super::{SMALL_GAME, lines};
use crate::support::Workspace;

const SHORT: usize = 1000;

/// Rust's default stack size for a spawned thread.
fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(2 << 20).spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

fn errors(rules: &str, options: &Options) -> Vec<Diagnostic> {
    let found = on_small_stack(|| gridlaw::check(&Source::new("game.rules", rules), options));
    found.into_iter().filter(|diagnostic| !diagnostic.is_warning()).collect()
}

#[track_caller]
fn assert_only(found: &[Diagnostic], code: &str) {
    let codes: Vec<&str> = found.iter().map(|error| error.code().name()).collect();
    assert_eq!(codes, [code]);
    let shown = found[0].render(false);
    assert!(shown.len() < SHORT, "{} bytes", shown.len());
}

#[track_caller]
fn refuses(items: &str, code: &str) {
    assert_only(&errors(&format!("{SMALL_GAME}{items}"), &Options::new()), code);
}

#[track_caller]
fn refuses_on_board(size: &str, items: &str, code: &str) {
    assert_only(&errors(&(SMALL_GAME.replace("8 by 8", size) + items), &Options::new()), code);
}

/// Loads, plays and drops the game with each back end, all on a small stack.
#[track_caller]
fn plays(items: &str) {
    let source = Source::new("game.rules", &format!("{SMALL_GAME}{items}"));
    for backend in [Backend::Reference, Backend::Interpreter, Backend::Native] {
        let is_over = on_small_stack(|| {
            let game = Game::from_source(&source, &Options::new().backend(backend)).unwrap();
            let mut state = game.start(0).unwrap();
            state.play_randomly(0, 10).unwrap();
            state.is_over()
        });
        assert!(is_over);
    }
}

fn in_brackets(depth: usize) -> String {
    format!("{}1{}", "(".repeat(depth), ")".repeat(depth))
}

#[test]
fn a_file_has_at_most_16_mib() {
    refuses(&" ".repeat(16 << 20), "limit-file-size");
}

#[test]
fn brackets_nest_64_deep() {
    plays(&format!("param p = {}", in_brackets(64)));
    refuses(&format!("param p = {}", in_brackets(65)), "limit-nesting");
    refuses(&format!("param p = {}", "[".repeat(100_000)), "limit-nesting");
    refuses(
        &format!("action A {{\n{}{}}}", "if n > 0 {\n".repeat(5000), "}\n".repeat(5000)),
        "limit-nesting",
    );
}

#[test]
fn an_expression_has_1000_operators() {
    plays(&format!("score n{}", " + n".repeat(1000)));
    refuses(&format!("score n{}", " + n".repeat(1001)), "limit-operators");
    for link in ["- ", "-", "not ", "1 +\n", "true and ", "if true then 1 else ", "me."] {
        refuses(&format!("score {}1", link.repeat(20_000)), "limit-operators");
    }
}

#[test]
fn chains_count_as_nesting() {
    let branches =
        |count| format!("action A {{ if n < 0 {{ }}{} }}", " else if n > 5 { n = 1 }".repeat(count));
    plays(&branches(1900));
    refuses(&branches(2100), "limit-nesting");

    let defs = |count| {
        lines(count, |i| format!("def d{} = d{i} + 1", i + 1)) + &format!("def d0 = n\nscore d{count}")
    };
    plays(&defs(600));
    refuses(&defs(2100), "limit-nesting");
}

#[test]
fn parameters_and_clauses_count_as_nesting() {
    let clauses = |count| format!("action A {{\n{}}}", lines(count, |i| format!("when n != {i} + 9")));
    plays(&clauses(1900));
    refuses(&clauses(2100), "limit-nesting");
    refuses(
        &format!("action A({} last in 1 to 1) {{ }}", lines(2100, |i| format!("c{i} in 1 to 1,"))),
        "limit-nesting",
    );
}

#[test]
fn extends_goes_32_files_deep() {
    let workspace = Workspace::new();
    workspace.write("0.rules", SMALL_GAME);
    for level in 1..=33 {
        workspace.write(&format!("{level}.rules"), format!("game \"Child\" extends \"{}.rules\"", level - 1));
    }
    let load = |name: &str| Game::load(workspace.path().join(name).to_str().unwrap());
    assert!(load("32.rules").is_ok());
    assert_only(load("33.rules").unwrap_err().diagnostics(), "limit-extends");
}

#[test]
fn a_game_has_8_players() {
    plays(&lines(6, |i| format!("player p{i}")));
    refuses(&lines(700, |i| format!("player p{i}")), "limit-players");
}

#[test]
fn a_board_has_65_536_cells() {
    assert!(errors(&SMALL_GAME.replace("8 by 8", "256 by 256"), &Options::new()).is_empty());
    refuses_on_board("256 by 257", "", "limit-board");
    refuses_on_board("4294967296 by 4294967296", "", "limit-board");
}

#[test]
fn settings_and_maps_are_held_to_the_limits() {
    let rules = SMALL_GAME.replace("8 by 8", "size by size") + "param size = 8";
    assert_only(&errors(&rules, &Options::new().set("size=1000")), "limit-board");
    assert_only(&errors(&rules, &Options::new().set(format!("size={}", in_brackets(5000)))), "limit-nesting");

    let map = Source::new("map.txt", &format!("r{}g", "-".repeat(65_535)));
    assert_only(Game::load_with("tron", &Options::new().map(map)).unwrap_err().diagnostics(), "limit-board");
}

#[test]
fn a_state_has_16_mib() {
    refuses_on_board("256 by 256", &lines(33, |i| format!("layer l{i} = 0")), "limit-state");
}

#[test]
fn defs_that_double_sixty_times_pass_the_code_limit() {
    let defs = lines(60, |i| format!("def d{} = d{i} + d{i}", i + 1));
    refuses(&format!("def d0 = n\n{defs}score d60"), "limit-code");
}

#[test]
fn an_item_has_500_000_words_and_symbols() {
    refuses(&format!("param p = [{}up]", "up, ".repeat(250_000)), "limit-code");
}

#[test]
fn copies_of_a_large_constant_count_as_code() {
    refuses_on_board("256 by 256", &lines(300, |i| format!("param p{i} = board")), "limit-code");
}

#[test]
fn a_player_has_1_048_576_choices() {
    refuses("action A(i in 1 to 1048576) { n = i }", "limit-choices");
    refuses("action A(a in board, b in board, c in board, d in board) { }", "limit-choices");
}

#[test]
fn a_loop_that_is_sure_to_be_too_long_is_refused_at_load() {
    refuses("action A { for i in 1 to 1000000000000 { n += 1 } }", "limit-work");
    refuses("param p = sum(i in 1 to 100000: sum(j in 1 to 100000: i + j))", "limit-work");
}

#[test]
fn a_hundred_diagnostics_are_shown() {
    for mistake in [|i| format!("param p{i} = = 1"), |i| format!("param p{i} = missing{i}")] {
        let found = errors(&format!("{SMALL_GAME}{}", lines(2000, mistake)), &Options::new());
        assert_eq!(found.len(), 100);
        assert_only(&found[99..], "limit-diagnostics");
    }
}

#[test]
fn an_error_in_a_long_line_shows_a_short_excerpt() {
    refuses(&format!("param p = {}missing", " ".repeat(2_000_000)), "unknown-name");
    refuses(&format!("param p = {}", "q".repeat(200_000)), "unknown-name");
}

#[test]
fn absurd_counts_in_judge_input_reserve_nothing() {
    let game = Game::load("battle").unwrap();
    let refusal = |input: &str| gridlaw::judge(&game, input.as_bytes(), std::io::sink()).unwrap_err();
    assert_only(refusal("999999999999999999").diagnostics(), "bad-judge-input");
    assert_only(refusal("1 999999999999999999 0 0").diagnostics(), "bad-judge-input");
    assert_only(refusal("1 1 999999999 0").diagnostics(), "limit-choices");
}

#[test]
fn endless_binary_input_is_refused() {
    let game = Game::load("battle").unwrap();
    assert_only(
        gridlaw::judge(&game, std::io::repeat(0), std::io::sink()).unwrap_err().diagnostics(),
        "not-text",
    );
    #[cfg(unix)]
    assert_only(Source::read("/dev/zero").unwrap_err().diagnostics(), "limit-file-size");
}
