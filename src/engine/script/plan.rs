//! From a script's lines to what the runner follows.

use super::provenance::{Provenance, other_rules};
use crate::base::diagnostic::wording::{quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Report, Span, duplicate};
use crate::base::grid::MapFile;
use crate::engine::catalog::{DEFAULT_MAX_STEPS, Options};
use crate::engine::{Action, ActionError, Forfeit, Game, Play};
use crate::lang::check::{Map, Probe, Setup, number};
use crate::lang::syntax::tree::{Expectation, Expr, Move, QueueEntry, ScriptLine, ScriptLineKind};
use crate::lang::variants::Rulebook;
use crate::vm::ir::ProgramId;

const MAX_REPEATS: usize = 1_000_000;

/// A script before its game is compiled.
pub(super) struct Draft<'a> {
    pub setup: Setup,
    /// The lines that shape the game. Scripts with the same ones can share it.
    pub setup_text: String,
    seed: Option<(u64, Span)>,
    limit: Option<(u64, Span)>,
    pub lines: &'a [ScriptLine],
}

pub(super) struct Plan {
    pub seed: u64,
    pub max_steps: u64,
    pub givens: Vec<Option<ProgramId>>,
    pub start_lines: Vec<Span>,
    pub orders: Vec<Order>,
    pub provenance: Provenance,
    /// The warning that the rules differ from those of the recording.
    pub warning: Option<Diagnostic>,
}

pub(super) enum Order {
    Queue { seat: usize, moves: Vec<Queued> },
    Expect { claim: Claim, span: Span },
}

pub(super) struct Queued {
    pub intent: Intent,
    /// At least 1.
    pub times: usize,
    pub span: Span,
}

pub(super) enum Intent {
    Act(Action),
    Nothing,
    /// `planned` is what the player had planned for the round before it forfeited. It is never played.
    Forfeit {
        forfeit: Forfeit,
        remark: String,
        planned: Vec<Play>,
    },
    /// An action that is illegal in every state, and why.
    NeverLegal(Box<Diagnostic>),
}

pub(super) enum Claim {
    /// The seats of a player or a team.
    Wins(Vec<usize>),
    Loses(Vec<usize>),
    Draw,
    Unfinished,
    Holds(Option<ProgramId>),
}

impl<'a> Draft<'a> {
    pub fn read(lines: &'a [ScriptLine], options: &Options, report: &mut Report) -> Draft<'a> {
        let mut draft =
            Draft { setup: Setup::default(), setup_text: String::new(), seed: None, limit: None, lines };
        let (mut first_play, mut first_map) = (None, None);
        for line in lines {
            match &line.kind {
                ScriptLineKind::Queue { .. } | ScriptLineKind::Expect(_) => {
                    _ = first_play.get_or_insert(&line.span)
                }
                _ => first_play.into_iter().for_each(|first| report.add(too_late(&line.span, first))),
            }
            if let ScriptLineKind::MapFile(_) | ScriptLineKind::MapPicture(_) = line.kind
                && let Some(first) = first_map.replace(&line.span)
            {
                report.add(duplicate("the map", &line.span, first));
            }
            if let Err(diagnostic) = draft.take_in(line, options) {
                report.add(diagnostic);
            }
        }
        draft
    }

    fn take_in(&mut self, line: &ScriptLine, options: &Options) -> Result<(), Diagnostic> {
        if let ScriptLineKind::Set(_) | ScriptLineKind::MapFile(_) | ScriptLineKind::MapPicture(_) = line.kind
        {
            self.setup_text.extend([line.span.original_text(), "\n"]);
        }
        match &line.kind {
            ScriptLineKind::Set(setting) => self.setup.settings.push(setting.clone()),
            ScriptLineKind::MapPicture(rows) => self.setup.map = Some(Map::Rows(rows.clone())),
            ScriptLineKind::MapFile(path) => {
                let map =
                    MapFile::beside(path, options).map_err(|missing| missing.label(path, "named here"))?;
                self.setup.map = Some(Map::File(map));
            }
            ScriptLineKind::Seed(digits) => {
                if let Some((_, first)) = self.seed.replace((number(digits)?, line.span.clone())) {
                    return Err(duplicate("the seed", &line.span, &first));
                }
            }
            ScriptLineKind::Limit(digits) => {
                if let Some((_, first)) = self.limit.replace((number(digits)?, line.span.clone())) {
                    return Err(duplicate("the step limit", &line.span, &first));
                }
            }
            ScriptLineKind::Given(_) | ScriptLineKind::Expect(_) => self.setup.probes.extend(Probe::of(line)),
            ScriptLineKind::Queue { .. }
            | ScriptLineKind::Agent { .. }
            | ScriptLineKind::Bot { .. }
            | ScriptLineKind::Digest(_)
            | ScriptLineKind::Opening(_) => {}
        }
        Ok(())
    }

    /// `probes` begins with the programs of this script's `given` and `expect` lines.
    pub fn resolve(
        self,
        game: &Game,
        book: &Rulebook,
        probes: &[Option<ProgramId>],
        options: &Options,
        report: &mut Report,
    ) -> Plan {
        let seed = options.seed.or(self.seed.map(|(seed, _)| seed)).unwrap_or(0);
        let max_steps = options.max_steps.or(self.limit.map(|(steps, _)| steps)).unwrap_or(DEFAULT_MAX_STEPS);
        let (provenance, warning) =
            (Provenance::read(self.lines, game, report), other_rules(self.lines, book));
        let start_lines =
            self.lines.iter().filter(|line| shapes_the_start(line)).map(|line| line.span.clone()).collect();
        let mut plan = Plan {
            seed,
            max_steps,
            givens: Vec::new(),
            start_lines,
            orders: Vec::new(),
            provenance,
            warning,
        };
        let mut probes = probes.iter().copied();
        for line in self.lines {
            let order = match &line.kind {
                _ if report.is_full() => break,
                ScriptLineKind::Queue { player, moves } => queue(game, player, moves, report),
                ScriptLineKind::Expect(expectation) => claim(game, expectation, &mut probes)
                    .map(|claim| Order::Expect { claim, span: line.span.clone() }),
                ScriptLineKind::Given(_) => {
                    plan.givens.extend(probes.next());
                    continue;
                }

                _ => continue,
            };
            plan.orders.extend(order.map_err(|diagnostic| report.add(diagnostic)));
        }
        plan
    }
}

fn shapes_the_start(line: &ScriptLine) -> bool {
    use ScriptLineKind::{Given, MapFile, MapPicture, Seed, Set};
    matches!(line.kind, Set(_) | Seed(_) | MapFile(_) | MapPicture(_) | Given(_))
}

fn queue(game: &Game, player: &Span, moves: &[QueueEntry], report: &mut Report) -> Result<Order, Diagnostic> {
    let seat = game.seat_named(player)?;
    let mut queued = Vec::new();
    // In `Walk up`, the second word is part of the first one's mistake.
    let mut corrected_up_to = 0;
    for entry in moves {
        if report.is_full() {
            break;
        }
        match read_entry(game, seat, entry) {
            Ok(entry) => queued.push(entry),
            Err(error) if error.span().is_some_and(|span| span.range().start < corrected_up_to) => {}
            Err(error) => {
                corrected_up_to = error.fix().last().map_or(0, |(span, _)| span.range().end);
                report.add(error);
            }
        }
    }
    Ok(Order::Queue { seat, moves: queued })
}

fn read_entry(game: &Game, seat: usize, entry: &QueueEntry) -> Result<Queued, Diagnostic> {
    let (written, times) = match entry {
        QueueEntry::Repeated { written, times } => (written, times),
        QueueEntry::Forfeit { kind, remark, planned } => {
            let remark = remark.as_ref().map_or("", Span::text).to_owned();
            let play = |written: &Move| match written {
                Move::Action(call) => game.read_action(seat, call).map(Play::Act),
                Move::Nothing(_) => Ok(Play::Nothing),
            };
            let planned = planned.iter().map(play).collect::<Result<_, _>>()?;
            let intent = Intent::Forfeit { forfeit: forfeit(kind)?, remark, planned };
            return Ok(Queued { intent, times: 1, span: kind.clone() });
        }
    };
    let intent = match written {
        Move::Nothing(_) => Intent::Nothing,
        Move::Action(call) => match game.read_action(seat, call) {
            Ok(action) => Intent::Act(action),
            Err(ActionError::OutOfDomain(why)) => Intent::NeverLegal(Box::new(why)),
            Err(ActionError::Unknown(diagnostic)) => return Err(diagnostic),
        },
    };
    Ok(Queued { intent, times: times.as_ref().map_or(Ok(1), repeats)?, span: written.span().clone() })
}

fn forfeit(kind: &Span) -> Result<Forfeit, Diagnostic> {
    Forfeit::named(kind.text()).ok_or_else(|| {
        Diagnostic::new(Code::UnknownName, format!("there is no forfeit called {}", quoted(kind.text())))
            .label(kind, "`!` begins a forfeit")
            .with_help(suggest(kind.text(), "forfeit", Forfeit::ALL.map(Forfeit::name)))
    })
}

fn repeats(digits: &Span) -> Result<usize, Diagnostic> {
    number(digits).ok().filter(|times| (1..=MAX_REPEATS).contains(times)).ok_or_else(|| {
        Diagnostic::new(Code::BadValue, "an action cannot be repeated this many times")
            .label(digits, "out of range")
            .with_help(format!("write a number from 1 to {MAX_REPEATS}"))
    })
}

fn claim(
    game: &Game,
    expectation: &Expectation,
    probes: &mut impl Iterator<Item = Option<ProgramId>>,
) -> Result<Claim, Diagnostic> {
    let seats = |side: &Expr| match game.schema().teams.iter().find(|team| team.name == side.span.text()) {
        Some(team) => Ok(team.seats.clone()),
        None => {
            game.check_is_seated(&side.span)?;
            game.seat_named(&side.span).map(|seat| vec![seat]).map_err(|no_player| {
                if game.schema().teams.is_empty() { no_player } else { unknown_side(game, &side.span) }
            })
        }
    };
    Ok(match expectation {
        Expectation::Wins(player) => Claim::Wins(seats(player)?),
        Expectation::Loses(player) => Claim::Loses(seats(player)?),
        Expectation::Draw => Claim::Draw,
        Expectation::Unfinished => Claim::Unfinished,
        Expectation::Holds(_) => Claim::Holds(probes.next().flatten()),
    })
}

fn unknown_side(game: &Game, name: &Span) -> Diagnostic {
    let known = game.schema().teams.iter().map(|team| &team.name).chain(game.players());
    Diagnostic::new(Code::UnknownName, format!("there is no team or player called {}", quoted(name.text())))
        .label(name, "not in this game")
        .with_help(suggest(name.text(), "name", known.map(String::as_str)))
}

fn too_late(line: &Span, first_play: &Span) -> Diagnostic {
    Diagnostic::new(
        Code::Misplaced,
        "this line sets the match up, so it must come before the match is played",
    )
    .label(line, "too late")
    .label(first_play, "play begins here")
    .with_help("move it above the first action and the first `expect`")
}
