//! Bad input gets one clear error, before any match is played.

use super::{assert_says, balance, lottery};

#[test]
fn each_mistake_is_named_once() {
    let workspace = lottery();
    for (flags, complaint) in [
        ("--sweep odds", "`odds` is a number, not a member of a kind"),
        ("--sweep odd", "did you mean `odds`?"),
        ("--sweep odds,drawn", "has no name"),
        ("--sweep odds=5", "has no range"),
        ("--sweep =1..2", "has no name"),
        ("--sweep odds=1..", "a number is missing"),
        ("--sweep odds=1..2:", "a number is missing"),
        ("--sweep odds=0.5..2", "`0.5` is not a whole number"),
        ("--sweep odds=1..99999999999999999999", "is not a whole number that the rules can hold"),
        ("--sweep odds=1..9:0", "step cannot be 0"),
        ("--sweep odds=1..9:-1", "this step goes down"),
        ("--sweep odds=1..2501", "2,501 settings, and the limit is 2,500"),
        ("--sweep odds=-9223372036854775808..9223372036854775807", "the limit is 2,500"),
        ("--sweep odds=1..100 --sweep drawn=1..100", "10,000 settings"),
        ("--sweep odds=1..2 --sweep odds=3..4", "`odds` is swept twice"),
        ("--sweep odds=1..2 --sweep drawn=1..2 --sweep sides=1..2", "at most two"),
        ("--sweep odd=1..20", "did you mean `odds`?"),
        ("--sweep Roll.size=1..20", "no row called `Roll`"),
        ("--sweep odds=1..20 --set drawm=1", "did you mean `drawn`?"),
        ("--sweep odds=1..20 --set drawn=up", "no setting loads"),
        ("tron --sweep odds=1..20", "in `tron`: there is no param called `odds`"),
        ("absent.rules", "absent.rules"),
        ("--agent human", "cannot be played by a person"),
        ("--agent json:cat", "use `gridlaw arena`"),
        ("--agent mcst", "did you mean `mcts`?"),
        ("--html lottery.rules", "no name for a web page"),
        ("--html absent/page.html", "absent/page.html"),
    ] {
        let ran = balance(&workspace, &format!("lottery.rules --games 1000000000000 {flags}"));
        assert_eq!(
            (ran.status, ran.stdout.as_str(), ran.stderr.matches("error[").count()),
            (1, "", 1),
            "{flags}"
        );
        assert_says(&ran.stderr, complaint);
    }
}

#[test]
fn only_numbers_can_be_swept() {
    let ran = balance(&lottery(), "battle --sweep WindScar.range=1..20");
    assert_eq!(ran.status, 1);
    assert_says(&ran.stderr, "only numbers can be swept");
}

#[test]
fn wrong_usage_exits_with_2() {
    for arguments in ["--json", "tron --games 0", "tron --jobs 0"] {
        assert_eq!(balance(&lottery(), arguments).status, 2, "{arguments}");
    }
}
