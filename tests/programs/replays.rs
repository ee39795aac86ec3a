//! A recording replays to the same result, and no bot learns the seed.

use super::fixture::{BotFixture, PER_MOVE, assert_won};

#[test]
fn each_forfeit_replays_to_the_same_result() {
    let never_legal_twice = r#"while read -r line; do
        case $line in '{"type":"turn"'*) echo 'Mark((1, 1))' ;; esac
    done"#;
    for (game, protocol, script, limit, forfeit) in [
        ("tron", "waterloo", "prompt; echo 2; sleep 1000", "50", "timeout"),
        ("tron", "waterloo", r#"prompt; echo 2; echo "no \"$PWD\"" >&2; exit 1"#, "60000", "crash"),
        ("tron", "json", "turn; echo RIGHT; turn; pwd", "60000", "unreadable"),
        ("tic_tac_toe", "json", never_legal_twice, "60000", "illegal"),
    ] {
        let fixture = BotFixture::new(script);
        let (bot, seat) = (format!("{protocol}:sh bot.sh"), if game == "tron" { "r" } else { "x" });
        let play = |recording| {
            let limits = ["--time-ms", limit, "--first-time-ms", "60000"];
            fixture
                .play(game, &[&[&bot, "random", "--seed", "7", "--record", recording], &limits[..]].concat())
        };
        let played = play("one.match").json();
        assert_eq!(played["players"][seat]["forfeit"], forfeit, "{played}");

        let replayed = fixture.0.run(&["run", "one.match", "--json"]).json();
        for field in ["result", "winner", "steps"] {
            assert_eq!(replayed[field], played[field], "{forfeit}");
        }
        for field in ["fault", "forfeit", "rank", "stats"] {
            assert_eq!(replayed["players"][seat][field], played["players"][seat][field], "{forfeit}");
        }

        play("two.match").success();
        assert_eq!(fixture.read("one.match"), fixture.read("two.match"), "no remark varies from run to run");
    }
}

#[test]
fn a_bot_is_told_the_same_whatever_the_seed() {
    // The name of the bot's scratch folder is random, and is the only thing that may differ.
    let spy = r#"{ echo "$0 $*"; env | sort; ls -A; } | sed "s|$PWD|FOLDER|" >>"$workspace/told"
        pwd >>"$workspace/folders"
        while read -r line; do
          printf '%s\n' "$line" >>"$workspace/told"
          case $line in '{"type":"turn"'*) echo RIGHT ;; esac
        done
        echo RIGHT"#;
    for agent in [PER_MOVE, "json:sh bot.sh"] {
        let fixture = BotFixture::new(spy);
        let told = ["918273645", "546372819"].map(|seed| {
            fixture.0.write("told", "");
            assert_won(&fixture.play_as_red(agent, &["--seed", seed, "--record", &format!("{seed}.match")]));
            assert!(!fixture.read("folders").contains(seed));
            fixture.read("told")
        });
        assert!(told[0].contains("PWD=FOLDER"));
        assert_eq!(told[0], told[1]);
    }
}
