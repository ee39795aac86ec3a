//! Which players have a seat, and their teams.

use rustc_hash::FxHashMap;

use super::Checker;
use super::globals::legend;
use super::scope::Place;
use super::typed::{Board, Expr, ExprKind, Team};
use crate::base::diagnostic::wording::{quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::value::{Type, Value};
use crate::lang::syntax::tree::{Body, Definition, ItemKind};

pub(crate) const MAX_SEATS: usize = 8;

impl<'a> Checker<'a> {
    /// Seats every player but those who are optional and not in the picture.
    pub(super) fn choose_seats(&mut self) {
        for player in self.definitions_of(ItemKind::Player) {
            if !self.takes_a_seat(player) {
                self.rules.unseated.push(player.heading.span().clone());
                continue;
            }
            if self.seated.len() == MAX_SEATS {
                return self.report.add(
                    Diagnostic::new(
                        Code::LimitPlayers,
                        format!("this game passes the limit of {MAX_SEATS} players"),
                    )
                    .label(player.heading.span(), "one too many")
                    .with_help("remove this player and those after it; inherited players count too"),
                );
            }
            self.seat(player);
        }
    }

    pub(super) fn seat(&mut self, player: &'a Definition) {
        self.rules.seats.push(legend(player.heading.span(), player.characters()));
        self.seated.push(player);
    }

    fn takes_a_seat(&mut self, player: &Definition) -> bool {
        let Some(optional) = optional_mark(player) else { return true };
        let characters = legend(player.heading.span(), player.characters()).characters;
        if characters.is_empty() {
            self.report.add(
                Diagnostic::new(Code::Incomplete, "an optional player needs a character")
                    .label(optional, "no picture could show this player")
                    .with_help(format!("write `player {} 'x' optional`", player.heading.span().text())),
            );
        }
        matches!(&self.rules.board, Some(Board::Picture(picture)) if !picture.cells_drawn_with(&characters).is_empty())
    }

    pub(super) fn seat_of(&self, name: &str) -> Option<usize> {
        self.rules.seats.iter().position(|seat| seat.name.text() == name)
    }

    /// The seat of a player whom a rule or a script names.
    pub(super) fn named_seat(&mut self, name: &Span) -> Option<usize> {
        let player = self.player_named(name)?;
        let seat = self.seat_of(name.text());
        let Some(optional) = optional_mark(player) else { return seat };
        let diagnostic = if !matches!(self.scope.place, Place::Script | Place::Argument) {
            Diagnostic::new(
                Code::NotAvailable,
                format!("a rule cannot name {}, who may have no seat", quoted(name.text())),
            )
            .label(name, "named here")
            .with_help("go through the players with `for p in players`, or give this one a stat of its own")
        } else if seat.is_none() {
            Diagnostic::new(Code::NotAvailable, format!("{} has no seat on this board", quoted(name.text())))
                .label(name, "named here")
                .with_help("use a map that shows this player's character")
        } else {
            return seat;
        };
        self.report.add(diagnostic.label(optional, "has a seat only if the picture shows it"));
        None
    }

    pub(super) fn player_value(&mut self, name: &Span, span: &Span) -> Option<Expr> {
        Some(Expr::leaf(ExprKind::Seat(self.named_seat(name)?), Type::Player, span))
    }

    fn player_named(&mut self, name: &Span) -> Option<&'a Definition> {
        if self.kind_of(name.text()) == Some(ItemKind::Player) {
            return Some(self.globals[name.text()].definition);
        }
        self.report_unknown(name, |checker| {
            Diagnostic::new(Code::UnknownName, format!("there is no player called {}", quoted(name.text())))
                .label(name, "not declared")
                .with_help(suggest(name.text(), "player", checker.names_of(ItemKind::Player)))
        });
        None
    }

    /// A team's name stands for its seated players.
    pub(super) fn team_value(&self, team: &Definition) -> Value {
        let name_of = |seat: usize| self.rules.seats[seat].name.text().to_owned();
        Value::Players(self.seats_of(team).into_iter().map(name_of).collect())
    }

    pub(super) fn seats_of(&self, team: &Definition) -> Vec<usize> {
        let is_listed = |seat: &usize| {
            listed_players(team).iter().any(|name| name.text() == self.rules.seats[*seat].name.text())
        };
        (0..self.rules.seats.len()).filter(is_listed).collect()
    }

    pub(super) fn check_teams(&mut self) {
        let Some(first_team) = self.definitions_of(ItemKind::Team).next() else { return };
        let mut first_mentions: FxHashMap<&str, &Span> = FxHashMap::default();
        let mut has_unknown_player = false;
        for team in self.definitions_of(ItemKind::Team) {
            for name in listed_players(team) {
                if self.player_named(name).is_none() {
                    has_unknown_player = true;
                } else if let Some(first) = first_mentions.insert(name.text(), name) {
                    self.report.add(
                        Diagnostic::new(
                            Code::Duplicate,
                            format!("{} is put in a team twice", quoted(name.text())),
                        )
                        .label(name, "again here")
                        .label(first, "first here")
                        .with_help("every player is in exactly one team"),
                    );
                }
            }
            let seats = self.seats_of(team);
            if seats.is_empty() {
                self.rules.unseated.push(team.heading.span().clone());
            } else {
                self.rules.teams.push(Team { name: team.heading.span().text().to_owned(), seats });
            }
        }
        // An unknown name is most likely the missing player, misspelt.
        if has_unknown_player {
            return;
        }
        for player in self.definitions_of(ItemKind::Player).map(|player| player.heading.span()) {
            if !first_mentions.contains_key(player.text()) {
                self.report_missing(
                    Diagnostic::new(Code::Incomplete, format!("{} is in no team", quoted(player.text())))
                        .label(player, "has no team")
                        .label(first_team.heading.span(), "once there are teams, every player is in one")
                        .with_help(format!(
                            "add the player to a team, or write `team NAME = {}`",
                            player.text()
                        )),
                );
            }
        }
    }
}

fn optional_mark(player: &Definition) -> Option<&Span> {
    if let Body::Player { optional, .. } = &player.body { optional.as_ref() } else { None }
}

fn listed_players(team: &Definition) -> &[Span] {
    if let Body::Team(players) = &team.body { players } else { &[] }
}
