//! Teams, tables, members and coordinates, in the standings and in explanations.

use crate::support::{Workspace, assert_mentions};

/// What `run --explain` prints, with each run of blanks as one.
fn explained(rules: &str, moves: &str) -> String {
    let workspace = Workspace::new();
    workspace.write("g.rules", rules);
    workspace.write("m.match", format!("play \"g.rules\"\n{moves}"));
    let text = workspace.run(&["run", "m.match", "--explain"]).success();
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
}

#[test]
fn teams_members_and_tables_appear_by_name() {
    let rules = "game \"G\"\nplayer ann\nplayer bob\nteam us = ann, bob\nkind card { ace, two, three, four, five }\n\
                 stat best = ace\nstat hand = card\nstat pile = [ace, two]\nstat seen[c in [ace, two]] = 0\n\
                 var tally[i in 1 to 20] = 0\naction Wait { }\n\
                 action Play { hand -= two\npile -= ace\nseen[two] = 3\ntally[17] = 4 }";
    let parts = [
        "player team best hand pile\nann us ace all but two two\nbob us ace all ace, two\n",
        "seen ace two\nann 0 3\nbob 0 0\n",
        "tally 17\n4\n",
    ];
    assert_mentions(&explained(rules, "ann: Play\nbob: Wait"), &parts);
}

#[test]
fn cells_are_written_by_their_coordinates() {
    let rules = "game \"G\"\nplayer a\nboard 3 by 3\ncoordinates a1\nstat pos = a1\nvar seen = none\n\
                 layer heat = 0\naction Go { pos += up\nseen |= pos\nheat[random(pos | pos)] = 1 }";
    let parts = ["a.pos a1 → a2", "seen gains a2", "gives a2", "heat[a2] 0 → 1", "player pos\na a2\n"];
    assert_mentions(&explained(rules, "a: Go"), &parts);
}

#[test]
fn an_order_and_a_sum_are_explained() {
    let rules = "game \"G\"\nplayer a\nplayer b\nplayer c { speed = 9 }\nstat speed = 2\nvar pot = 10\n\
                 order by speed, together\naction Take { pot -= 3 }\naction Wait { }";
    let parts = [
        "c Wait takes its place in the order by `speed`, which is 9 g.rules:7\nchanges nothing\n",
        "together pot 10 → 4, as the changes add up g.rules:7",
    ];
    assert_mentions(&explained(rules, "a: Take\nb: Take\nc: Wait"), &parts);
}
