//! Analysing a file lists each of its names, with what the name stands for.

use gridlaw::{Code, NameKind, Options, Reference, Source, TokenKind, analyse, tokens};

use super::shipped_files;
use crate::support::{Workspace, read};

fn references(source: &Source) -> Vec<Reference> {
    analyse(source, &Options::new()).references().to_vec()
}

/// `name:Kind`, then `=` for a declaration, or `>` and the declaration's line, or its file if that is another.
fn describe(source: &Source, reference: &Reference) -> String {
    let target = match reference.declaration() {
        _ if reference.is_declaration() => "=".to_owned(),
        Some((file, range)) if file == source => format!(">{}", line_of(source, range.start)),
        Some((file, _)) => format!(">{}", file.name()),
        None => String::new(),
    };
    format!("{}:{:?}{target}", reference.name(), reference.kind())
}

fn line_of(source: &Source, offset: usize) -> usize {
    source.original_text()[..offset].matches('\n').count() + 1
}

/// Each line of a file, with a description of the names on it. Gives the codes of the file's errors.
#[track_caller]
fn assert_names(file_name: &str, lines: &[(&str, &str)]) -> Vec<Code> {
    let text: String = lines.iter().map(|(line, _)| format!("{line}\n")).collect();
    let source = Source::new(file_name, &text);
    let analysis = analyse(&source, &Options::new());
    for (number, (line, expected)) in (1..).zip(lines) {
        let on_line =
            analysis.references().iter().filter(|found| line_of(&source, found.range().start) == number);
        let described: Vec<String> = on_line.map(|found| describe(&source, found)).collect();
        assert_eq!(described.join(" "), *expected, "line {number}: {line}");
    }
    analysis.diagnostics().iter().filter(|found| !found.is_warning()).map(|found| found.code()).collect()
}

#[test]
fn every_word_of_every_shipped_file_is_a_keyword_a_declaration_or_a_use() {
    let grammar = read("grammar/gridlaw.pest");
    let is_keyword = |word: &str| grammar.contains(&format!("\"{word}\""));
    for source in shipped_files() {
        let references = references(&source);
        let mut names = 0;
        for word in tokens(&source).filter(|token| token.kind() == TokenKind::Word) {
            let is_listed = references.iter().any(|reference| reference.range() == word.range());
            assert!(is_listed || is_keyword(word.text()), "{}: {word:?}", source.name());
            names += usize::from(is_listed);
        }
        assert!(names > 0, "{}", source.name());
        for reference in &references {
            assert_ne!(reference.kind(), NameKind::Unknown, "{}: {}", source.name(), reference.name());
            if let Some((file, range)) =
                reference.declaration().filter(|_| reference.kind() != NameKind::Game)
            {
                assert_eq!(&file.original_text()[range], reference.name(), "{}", source.name());
            }
        }
    }
}

#[test]
#[rustfmt::skip]
fn each_kind_of_name_leads_to_its_declaration() {
    let errors = assert_names("kinds.rules", &[
        ("param size: int = 3",                        "size:Param= int:Type"),
        ("board size by size",                         "size:Param>1 size:Param>1"),
        ("terrain wall '#'",                           "wall:Terrain="),
        ("player red { gold = size }",                 "red:Player= gold:Stat>5 size:Param>1"),
        ("stat gold = 0, max size",                    "gold:Stat= size:Param>1"),
        ("var food = none",                            "food:Var= none:BuiltIn"),
        ("layer height = 0",                           "height:Layer="),
        ("def high(at: cell) = height[at] > at.row",   "high:Def= at:Parameter= cell:Type height:Layer>7 at:Parameter>8 at:Parameter>8 row:BuiltIn"),
        ("priority fast > slow",                       "fast:Priority= slow:Priority="),
        ("action Cheap for red = Buy(1) { when free }", "Cheap:Action= red:Player>4 Buy:Family>11 free:Local>13"),
        ("action Buy(price: int, at in wall) {",       "Buy:Family= price:Parameter= int:Type at:Parameter= wall:Terrain>3"),
        ("  priority fast",                            "fast:Priority>9"),
        ("  let free = high(at)",                      "free:Local= high:Def>8 at:Parameter>11"),
        ("  cost gold: price",                         "gold:Stat>5 price:Parameter>11"),
        ("  if action is Buy { food |= me.home }",     "action:BuiltIn Buy:Family>11 food:Var>6 me:BuiltIn home:BuiltIn"),
        ("}",                                          ""),
        ("end when red.action is Cheap",               "red:Player>4 action:BuiltIn Cheap:Action>10"),
        ("test \"buying\" {",                          ""),
        ("  set size = 4",                             "size:Param>1"),
        ("  set Cheap.price = size",                   "Cheap:Action>10 price:Parameter>11 size:Param>1"),
        ("  given red.gold = 1",                       "red:Player>4 gold:Stat>5"),
        ("  expect red wins",                          "red:Player>4"),
        ("}",                                          ""),
    ]);
    assert!(errors.is_empty(), "{errors:?}");
}

#[test]
#[rustfmt::skip]
fn kinds_tables_and_teams_lead_to_their_declarations() {
    let errors = assert_names("squad.rules", &[
        ("kind unit { knight { might = 2 },",          "unit:Kind= knight:Member= might:Field="),
        ("  archer { might = 1 } }",                   "archer:Member= might:Field>1"),
        ("player red { life = u.might }",              "red:Player= life:Stat>5 u:Local>5 might:Field>1"),
        ("team us = red",                              "us:Team= red:Player>3"),
        ("stat life[u in unit] = 0, max u.might",      "life:Stat= u:Local= unit:Kind>1 u:Local>5 might:Field>1"),
        ("var out: set of unit = archer",              "out:Var= unit:Kind>1 archer:Member>2"),
        ("priority fast",                              "fast:Priority="),
        ("order fast by life[knight]",                 "fast:Priority>7 life:Stat>5 knight:Member>1"),
        ("action Rest { priority fast }",              "Rest:Action= fast:Priority>7"),
        ("extend every action { when this == Rest }",  "this:BuiltIn Rest:Action>9"),
        ("show knight as red",                         "knight:Member>1 red:BuiltIn"),
        ("test \"resting\" {",                         ""),
        ("  set archer.might = 4",                     "archer:Member>2 might:Field>1"),
        ("  expect us wins",                           "us:Team>4"),
        ("}",                                          ""),
    ]);
    assert!(errors.is_empty(), "{errors:?}");
}

#[test]
#[rustfmt::skip]
fn a_name_means_what_the_checker_takes_it_for() {
    let errors = assert_names("scopes.rules", &[
        ("board 2 by 2",                           ""),
        ("player red",                             "red:Player="),
        ("stat row = 0",                           "row:Stat="),
        ("var x = 0",                              "x:Var="),
        ("action Go {",                            "Go:Action="),
        ("  let x = x",                            "x:Local= x:Var>4"),
        ("  for x in 0 to x {",                    "x:Local= x:Local>6"),
        ("    row = sum(x in 0 to x:",             "row:Stat>3 sum:BuiltIn x:Local= x:Local>7"),
        ("      x) + x",                           "x:Local>8 x:Local>7"),
        ("  }",                                    ""),
        ("  me.row = only(row(x)).row",            "me:BuiltIn row:Stat>3 only:BuiltIn row:BuiltIn x:Local>6 row:BuiltIn"),
        ("}",                                      ""),
        ("end when x > 0",                         "x:Var>4"),
        ("test \"\" { expect red.row == (0, 0).row }", "red:Player>2 row:Stat>3 row:BuiltIn"),
    ]);
    assert!(errors.is_empty(), "{errors:?}");
}

#[test]
#[rustfmt::skip]
fn a_variant_refers_to_its_parent() {
    let errors = assert_names("variant.rules", &[
        ("game \"V\" extends battle",            "battle:Game>battle.rules"),
        ("override param block = 1",             "block:Param= block:Param>battle.rules"),
        ("remove action Guard for first",        "Guard:Action>battle.rules first:Player>battle.rules"),
        ("extend action Skill { hp -= damage * block }",
         "Skill:Family>battle.rules hp:Stat>battle.rules damage:Parameter>battle.rules block:Param>2"),
        ("remove def absent",                    "absent:Unknown"),
        ("extend action Absent { hp = 1 }",      "Absent:Unknown hp:Stat>battle.rules"),
        ("stat mp = block",                      "mp:Stat= block:Param>2"),
    ]);
    assert!(errors.contains(&Code::NothingToRemove) && errors.contains(&Code::MissingOverride), "{errors:?}");
}

#[test]
#[rustfmt::skip]
fn a_queue_names_the_action_of_its_own_player() {
    assert_names("queues.rules", &[
        ("player red",                           "red:Player="),
        ("player blue",                          "blue:Player="),
        ("action Go(way in sides) for red { }",  "Go:Action= way:Parameter= sides:BuiltIn red:Player>1"),
        ("action Go for blue { }",               "Go:Action= blue:Player>2"),
        ("end when red.action is Go",            "red:Player>1 action:BuiltIn Go:Action>3 Go:Action>4"),
        ("test \"\" {",                          ""),
        ("  red: Go(up) GO(UP) Stop(upp)",       "red:Player>1 Go:Action>3 up:BuiltIn GO:Action>3 UP:BuiltIn Stop:Unknown upp:Unknown"),
        ("  blue: Go * 2 !timeout !nap",         "blue:Player>2 Go:Action>4 timeout:Forfeit nap:Unknown"),
        ("}",                                    ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn names_are_found_inside_and_around_mistakes() {
    let errors = assert_names("mistakes.rules", &[
        ("player red",                           "red:Player="),
        ("stat gold = 0",                        "gold:Stat="),
        ("def a = missing(gold) + gold.x(red)",  "a:Def= missing:Unknown gold:Stat>2 gold:Stat>2 x:Unknown red:Player>1"),
        ("def b(n: number) = 0 < n < b(gold)",   "b:Def= n:Parameter= number:Unknown n:Parameter>4 b:Def>4 gold:Stat>2"),
        ("action Row = Absent(gold) { lose red }", "Row:Action= Absent:Unknown gold:Stat>2 red:Player>1"),
        ("action Go(n in 1 to 2) {",             "Go:Action= n:Parameter="),
        ("  if n && glod { gold = abs(n) }",     "n:Parameter>6 glod:Unknown gold:Stat>2 abs:BuiltIn n:Parameter>6"),
        ("  gold = n",                           "gold:Stat>2 n:Parameter>6"),
        ("  when gold > n",                      "gold:Stat>2 n:Parameter>6"),
        ("}",                                    ""),
        ("win when (n + gold",                   "n:Unknown gold:Stat>2"),
    ]);
    assert!(errors.contains(&Code::ForeignSyntax) && errors.contains(&Code::UnknownName), "{errors:?}");

    let errors = assert_names("orphan.rules", &[
        ("game \"V\" extends absent",            "absent:Unknown"),
        ("override def own = inherited + own",   "own:Def= inherited:Unknown own:Def>2"),
    ]);
    assert_eq!(errors, [Code::MissingParent]);
}

#[test]
#[rustfmt::skip]
fn a_script_refers_to_its_game() {
    let errors = assert_names("game.match", &[
        ("play battle",          "battle:Game>battle.rules"),
        ("agent first \"mcts\"", "first:Player>battle.rules"),
        ("first: Guard Gaurd",   "first:Player>battle.rules Guard:Action>battle.rules Gaurd:Unknown"),
        ("expect first.hp >",    "first:Player>battle.rules hp:Stat>battle.rules"),
    ]);
    assert_eq!(errors, [Code::UnknownAction, Code::Syntax]);
    assert_names("lost.match", &[("play absent", "absent:Unknown"), ("expect step > 0", "step:BuiltIn")]);
}

#[test]
fn a_script_still_refers_to_a_game_with_a_syntax_error() {
    let workspace = Workspace::new();
    workspace.write("broken.rules", "player red\nstat gold = ;\n");
    let script =
        Source::read(workspace.write("game.match", "play \"broken.rules\"\nexpect red wins\n")).unwrap();
    let kinds: Vec<NameKind> = references(&script).iter().map(Reference::kind).collect();
    assert_eq!(kinds, [NameKind::Game, NameKind::Player]);
}

#[test]
fn ranges_count_bytes_of_the_original_text() {
    let text = "\u{feff}// 😀\r\nparam dure\u{301}e = 1\r\nend when step > durée\r\n";
    let source = Source::new("saved.rules", text);
    let last = references(&source).pop().unwrap();
    let (_, declared) = last.declaration().unwrap();
    assert_eq!((&text[last.range()], &text[declared]), ("durée", "dure\u{301}e"));
}

#[test]
fn every_prefix_of_a_game_has_references_that_are_words() {
    let text = read("rules/tic_tac_toe.rules");
    for (end, _) in text.char_indices().step_by(3) {
        let source = Source::new("typed.rules", &text[..end]);
        let words: Vec<_> = tokens(&source)
            .filter(|token| token.kind() == TokenKind::Word)
            .map(|word| word.range())
            .collect();
        assert!(references(&source).iter().all(|reference| words.contains(&reference.range())), "{end}");
    }
}

#[test]
fn only_some_appearances_of_a_name_count_as_a_use() {
    let rules = r#"
        player red { only_started = 1 }
        stat only_started = 0
        var only_tested = 0
        param set_in_a_test = 1
        param in_a_comment = 1
        def half(used: int, spare: int) = used / 2
        action Go(chosen in 1 to 2) {
          let for_extensions = 1
          when true
          let idle = half(1, 2)
          for each in players { win }
        }
        test "" {
          set set_in_a_test = 2
          expect (only_tested // in_a_comment
            == 0)
        }
    "#;
    let analysis = analyse(&Source::new("unused.rules", rules), &Options::new());
    let unused: Vec<&str> =
        analysis.diagnostics().iter().map(|warning| warning.message().split('`').nth(1).unwrap()).collect();
    assert_eq!(unused, ["only_started", "only_tested", "in_a_comment", "spare", "idle"]);
}
