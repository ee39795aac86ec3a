//! Which settings are played, and which is called closest to even.

use serde_json::{Value, json};

use super::{assert_says, balance, lottery, points};

#[test]
fn a_range_has_both_its_ends() {
    let workspace = lottery();
    for (range, values) in [
        ("20..60:20", json!([20, 40, 60])),
        ("20..60:15", json!([20, 35, 50, 60])),
        ("1..3", json!([1, 2, 3])),
        ("7..7", json!([7])),
        ("1..2:100", json!([1, 2])),
        ("-3..-1", json!([-3, -2, -1])),
        ("5..-5:4", json!([5, 1, -3, -5])),
        ("3..1:-1", json!([3, 2, 1])),
    ] {
        let report =
            balance(&workspace, &format!("lottery.rules --games 1 --json --sweep odds={range}")).json();
        let played: Value = points(&report).iter().map(|point| point["settings"]["odds"].clone()).collect();
        assert_eq!(played, values, "{range}");
    }
}

#[test]
fn two_sweeps_make_a_grid() {
    let study = "lottery.rules --games 400 --sweep odds=0..100:50 --sweep drawn=0..100:100";
    let report = balance(&lottery(), &format!("{study} --json")).json();
    assert_eq!(points(&report).len(), 6);
    assert_eq!(points(&report)[4]["settings"], json!({"odds": 100, "drawn": 0}));
    assert_eq!(points(&report)[4]["win_share"], json!([1.0, 0.0]));
    assert_eq!(points(&report)[5]["draw_share"], 1.0);
    assert_eq!(report["closest_to_even"]["settings"], json!({"odds": 50, "drawn": 0}));
    let text = balance(&lottery(), study).success();
    assert_says(&text, "odds ↓ drawn → 0 100 0 0 · 50 [");
    assert_says(&text, "drawn or unfinished: drawn=100.");
}

#[test]
fn the_closest_setting_is_named_with_those_that_cannot_be_told_from_it() {
    let workspace = lottery();
    let clear = balance(&workspace, "lottery.rules --games 2000 --sweep odds=10..90:20 --json").json();
    let closest = json!({"game": "lottery.rules", "settings": {"odds": 50}, "point": 2, "alike": []});
    assert_eq!(clear["closest_to_even"], closest);

    let study = "lottery.rules --games 2000 --set sides=1000 --sweep odds=499..501";
    let unclear = balance(&workspace, &format!("{study} --json")).json();
    assert_eq!(unclear["closest_to_even"]["alike"].as_array().unwrap().len(), 2);
    assert_says(&balance(&workspace, study).success(), "These matches cannot tell it from odds=");
}

#[test]
fn draws_do_not_make_a_setting_even() {
    let workspace = lottery();
    let text =
        balance(&workspace, "lottery.rules --games 2000 --set odds=70 --sweep drawn=0..100:97").success();
    assert_says(&text, "Closest to even: drawn=0. The seats differ by more than noise.");
    assert_says(&text, "drawn or unfinished: drawn=97 or 100.");
    let text = balance(&workspace, "lottery.rules --games 200 --sweep drawn=99..100").success();
    assert_says(&text, "No setting can be called even");
}

#[test]
fn a_sweep_overrules_a_setting_of_the_same_name() {
    let text = balance(&lottery(), "lottery.rules --games 9 --set odds=7 --sweep odds=100..100").success();
    assert_says(&text, "ann has 100.0%");
    assert!(!text.contains("odds=7"), "{text}");
}

#[test]
fn a_rows_argument_can_price_it_out_of_the_game() {
    let text = balance(&lottery(), "battle --games 5 --sweep WindScar.energy=50..150:100").success();
    assert_says(&text, "Never used at WindScar.energy=150: WindScar.");
}
