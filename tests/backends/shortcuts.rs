//! Some shortcuts are taken on every back end, so the reference cannot check them. Each is compared here with a
//! spelling that gets no shortcut, during random play.

use gridlaw::{Backend, Game, Options, Source};

use super::OPTIMISED;

/// Sets of 1, 1, 2, 4, 6, 8 and 10 words, and a torus on which neighbours coincide.
const BOARDS: [(usize, usize); 8] =
    [(5, 7), (8, 8), (10, 10), (16, 16), (19, 19), (16, 32), (25, 25), (2, 150)];

/// `zero` is state, so what uses it is neither folded nor made a table.
const RULES: &str = r##"
    player solo
    kind piece {
      rook { ways = sides }
      leaper { ways = [".#.#.", "#...#", ".....", "#...#", ".#.#."] }
      pawn { ways = [up] }
      wall { ways = [] }
    }
    var zero = 0
    var open = board
    var seeds: cells = none
    var grown: cells = none
    var walker = nowhere
    var wrong = 0
    layer man: piece

    def dark = cells(c in board: (c.row + c.col) % 2 == 1)
    def lap(n: int) = if n <= 3 then (0, n) else if n == 4 then nowhere else (1, cols - n % 4 - 1)

    effect walk(from: cell, way: offset) {
      walker = from + way
      for _ in 1 to rows * cols {
        if walker in open and walker != from {
          grown |= walker
          walker += way
        }
      }
    }

    action Try(at in board, sort in piece, n in 0 to 9) {
      man[at] = sort
      for _ in 1 to rows * cols / 20 { open -= random(board) }
      seeds = [at, random(board)]

      grown = seeds
      for _ in 1 to rows * cols { grown |= (grown + sides) & open }
      if flood(seeds, open) != grown { wrong = 1 }

      grown = none
      for way in sort.ways { walk(at, way) }
      if union(way in sort.ways: ray(at, way, open)) != grown { wrong = 2 }
      grown = none
      for way in sides { walk(at, way) }
      if union(way in sides: ray(at, way, open)) != grown { wrong = 3 }

      if at + sort.ways != cells(c in board: any(way in sort.ways: at + way == c)) { wrong = 4 }
      if union(way in sort.ways: seeds + way) != cells(c in board: any(way in sort.ways: c - way in seeds)) { wrong = 5 }

      let near = cells(c in board: any(way in around: at + way == c))
      if count(open & (at + around) - seeds) != count(c in near: c in open and c not in seeds) { wrong = 6 }
      if ((at + around) - open == none) != all(c in near: c in open) { wrong = 7 }

      if open & where(man, sort) != cells(c in open: man[c] == sort) { wrong = 8 }
      if dark != cells(c in board: (c.row + c.col + zero) % 2 == 1) { wrong = 9 }
      if lap(n) != lap(n + zero) { wrong = 10 }
      if can(Hop) != any(c in seeds: (c + sides) & open != none) { wrong = 11 }
      zero = 0
    }
    action Hop(from in seeds, onto in (from + sides) & open) { }
    end when wrong > 0"##;

#[test]
fn each_shortcut_gives_what_the_long_way_does() {
    for (index, (rows, cols)) in BOARDS.into_iter().enumerate() {
        for (number, shape) in ["", "edges wrap", "grid hex"].into_iter().enumerate() {
            // Hexagons have other directions and no square pictures.
            let rules = match shape {
                "grid hex" => RULES.replace("[up]", "[left]").replace("around", "sides"),
                _ => RULES.to_owned(),
            };
            let source = Source::new(
                "game.rules",
                &format!("game \"Ways\"\nboard {rows} by {cols}\n{shape}\n{rules}"),
            );
            let backends = [Backend::Reference, OPTIMISED[0], OPTIMISED[1]];
            let game =
                Game::from_source(&source, &Options::new().backend(backends[(index + number) % 3])).unwrap();
            for seed in 0..3 {
                let mut state = game.start(seed).unwrap();
                state.play_randomly(seed, 20).unwrap();
                assert_eq!(
                    (state.var("wrong").unwrap().to_string(), state.steps()),
                    ("0".to_owned(), 20),
                    "{rows} by {cols} {shape}"
                );
            }
        }
    }
}

#[test]
fn a_constant_that_fails_is_an_error_only_when_play_reaches_it() {
    let rules = "game \"Late\"\nplayer solo\nvar total = 0\n\
        def share(n: int) = if n > 5 then n * n + 1 else 60 / (n - 2) + n\n\
        action Part(n in 0 to 3) { total = share(n) }\n\
        action All { total = sum(n in 0 to 20: 60 / (n - 2)) }";
    let game = Game::from_source(&Source::new("game.rules", rules), &Options::new()).unwrap();
    let play = |action: &str| {
        let mut state = game.start(0).unwrap();
        let played = state.step(&[game.action(0, action).ok()]);
        played
            .map(|()| state.var("total").unwrap().to_string())
            .map_err(|error| error.diagnostics()[0].message().contains("zero"))
    };
    assert_eq!([play("Part(3)"), play("Part(2)"), play("All")], [Ok("63".to_owned()), Err(true), Err(true)]);
}
