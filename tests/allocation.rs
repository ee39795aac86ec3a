//! A step allocates nothing. This is a program of its own because it replaces the allocator.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use fastrand::Rng;
use gridlaw::{Action, Backend, Game, MatchBatch, Options, Source, shipped_games};

thread_local! {
    // Counted by thread, since tests run side by side.
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

/// Compiling a rule to machine code allocates, once. So each match is played twice, and the second counts.
fn assert_random_steps_allocate_nothing(name: &str, options: &Options) {
    for backend in [Backend::Reference, Backend::Interpreter, Backend::Native] {
        let game = Game::load_with(name, &options.clone().backend(backend)).unwrap();
        allocations_in_random_steps(&game);
        assert_eq!(allocations_in_random_steps(&game), 0, "{name} on {backend:?}");
    }
}

fn allocations_in_random_steps(game: &Game) -> usize {
    let mut allocations = 0;
    for seed in 0..10 {
        let (mut state, mut random) = (game.start(seed).unwrap(), Rng::with_seed(seed));
        while !state.is_over() && state.steps() < 200 {
            let actions: Vec<Option<Action>> =
                state.acting().map(|seat| random.choice(state.legal_actions(seat).unwrap())).collect();
            allocations += allocations_in(|| state.step(&actions).unwrap());
        }
        assert!(state.steps() > 0);
    }
    allocations
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(allocations_in(|| drop(black_box(Box::new(1)))), 1);
}

#[test]
fn a_step_of_any_shipped_game_allocates_nothing() {
    for name in shipped_games() {
        assert_random_steps_allocate_nothing(name, &Options::new());
    }
}

#[test]
fn a_step_on_a_wide_board_allocates_nothing() {
    let free = "-".repeat(100);
    let map = Source::new("map.txt", &format!("r{free}\n-{free}\n{free}g\n"));
    assert_random_steps_allocate_nothing("tron", &Options::new().map(map));
}

/// Heroes of equal speed attack together, which the default pair never does.
#[test]
fn actions_that_run_together_allocate_nothing() {
    assert_random_steps_allocate_nothing("battle_heroes", &Options::new().set("first_hero=demon"));
}

#[test]
fn an_illegal_action_and_a_rewind_allocate_nothing() {
    let game = Game::load("tron").unwrap();
    let start = game.start(0).unwrap();
    let (mut state, actions) = (start.clone(), [0, 1].map(|seat| game.action(seat, "UP").ok()));
    assert_eq!(allocations_in(|| state.step(&actions).unwrap()), 0);
    assert!(state.is_over());
    assert_eq!(allocations_in(|| state.clone_from(&start)), 0);
    assert!(!state.is_over());
}

#[test]
fn a_batch_allocates_nothing_once_its_plans_have_their_room() {
    for name in ["connect_four", "battle", "twenty48"] {
        let game = Game::load_with(name, &Options::new().backend(Backend::Interpreter)).unwrap();
        let mut batch = MatchBatch::new(&game, &Options::new().max_steps(60));
        batch.push(0).unwrap();
        let mut play = || {
            batch.restart(0, 1).unwrap();
            for seed in 0..60 {
                let numbers =
                    [0, 1].map(|seat| batch.legal_numbers(0, seat).and_then(|legal| legal.draw(seed)));
                batch.step(0, |seat| numbers[seat].unwrap_or(0)).unwrap();
            }
        };
        play();
        assert_eq!(allocations_in(play), 0, "{name}");
    }
}
