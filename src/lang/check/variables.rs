//! Stats, vars and layers: their types, bounds and start values.

use rustc_hash::FxHashMap;

use super::Checker;
use super::globals::Summary;
use super::scope::{Need, Place};
use super::typed::{Expr, ExprKind, Index, Variable};
use crate::base::diagnostic::wording::{closest, quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Span, duplicate};
use crate::base::value::Type;
use crate::lang::syntax::tree::{self, Body, Bound, ItemKind, Quantity, VariableKind};
use crate::lang::syntax::{Section, habit_behind};

/// The start values in the players' blocks, by seat and stat.
type OwnStarts<'a> = FxHashMap<(usize, &'a str), &'a (Span, tree::Expr)>;

/// The name and the type of a table's key.
type Key = (Span, Type);

impl<'a> Checker<'a> {
    pub(super) fn declare_variable(&mut self, name: &Span, kind: VariableKind) -> usize {
        let indices = match kind {
            VariableKind::Stat => vec![Index::Seat],
            VariableKind::Var => Vec::new(),
            VariableKind::Layer => vec![Index::Cell],
        };
        self.rules.variables.push(Variable {
            name: name.clone(),
            indices,
            ty: Type::Invalid,
            starts: Vec::new(),
            min: None,
            max: None,
            is_assigned: false,
            is_paid: false,
        });
        self.rules.variables.len() - 1
    }

    /// Finds a variable's type. If the type comes from the start value, the checked value is kept in `starts`.
    pub(super) fn infer_variable(&mut self, index: usize, quantity: &Quantity) -> Summary {
        let key = quantity.index.as_ref().map(|(key, domain)| {
            let ((domain, element), _) = self.within(Place::Constant, |checker| checker.domain(domain));
            self.rules.variables[index].indices.push(Index::Table(domain));
            (key.clone(), element)
        });
        let variable = &self.rules.variables[index];
        let (name, place) = (variable.name.clone(), start_place(variable));
        let mut ty = match (&quantity.ty, &quantity.value) {
            (Some(ty), _) => self.named_type(ty),
            (None, Some(value)) => {
                let value = self.with_key(place, key.as_ref(), |checker| checker.expr(value));
                self.rules.variables[index].starts.push(value);
                self.rules.variables[index].starts[0].ty.clone()
            }
            (None, None) => {
                self.report.add(
                    Diagnostic::new(
                        Code::Incomplete,
                        format!("{} has neither a start value nor a type", quoted(name.text())),
                    )
                    .label(&name, "what does it hold?")
                    .with_help(format!("write `{0} = 0`, or a type such as `{0}: cell`", name.text())),
                );
                Type::Invalid
            }
        };
        if self.rules.variables[index].is_layer() {
            self.within(Place::Constant, |checker| checker.require(Need::Board, &name, &name));
            if !matches!(ty, Type::Int | Type::Member(_) | Type::Invalid) {
                let help = match ty.kind() {
                    Some(kind) => format!("give the kind as its type: `layer {}: {}`", name.text(), kind.name()),
                    None => "to mark some cells, use a set: `var marked = none`, or `stat owned = none` for each player's own".to_owned(),
                };
                self.report.add(
                    Diagnostic::new(
                        Code::TypeMismatch,
                        "a layer holds a number, or a member of a kind, for each cell",
                    )
                    .label(&name, format!("this would hold {}", ty.described()))
                    .with_help(help),
                );
                ty = Type::Invalid;
            }
        }
        self.rules.variables[index].ty = ty.clone();
        Summary { parameters: key.into_iter().collect(), ..Summary::plain(index, ty) }
    }

    /// Checks a start value or a bound, in which a table's key can be used.
    fn with_key(&mut self, place: Place, key: Option<&Key>, check: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let (checked, _) = self.within(place, |checker| {
            if let Some((name, ty)) = key {
                checker.bind(name, ty.clone());
            }
            check(checker)
        });
        checked
    }

    /// A layer of a kind that has no start value starts as the picture shows.
    fn pictured_start(&self, index: usize) -> Option<Expr> {
        let layer = &self.rules.variables[index];
        let kind = self.kind_named(layer.ty.kind()?.name()).filter(|_| layer.is_layer())?;
        Some(Expr::leaf(ExprKind::Pictured(kind), layer.ty.clone(), &layer.name))
    }

    pub(super) fn check_starts(&mut self) {
        let own_starts = self.own_starts();
        for index in 0..self.rules.variables.len() {
            let name = self.rules.variables[index].name.clone();
            let Body::Variable(_, quantity) = &self.globals[name.text()].definition.body else { continue };
            let key = self.summary(&name).and_then(|mut summary| summary.parameters.pop());
            let key = key.as_ref();
            let variable = &self.rules.variables[index];
            let (ty, place, is_per_seat) =
                (variable.ty.clone(), start_place(variable), variable.is_per_seat());
            if ty.needs_board() {
                self.within(Place::Constant, |checker| checker.require(Need::Board, &name, &name));
            }
            let shared = self.rules.variables[index].starts.pop().or_else(|| {
                let (value, declared) = (quantity.value.as_ref()?, quantity.ty.as_ref()?);
                Some(self.with_key(place, key, |checker| checker.expr_like(value, &ty, &declared.span)))
            });
            let has_own_start = |seat| {
                own_starts.contains_key(&(seat, name.text())) || self.setup.start(name.text(), seat).is_some()
            };
            let is_given = shared.is_some() || (0..self.rules.seats.len()).any(has_own_start);
            self.rules.variables[index].starts = if is_per_seat && !is_given {
                vec![self.report_missing_start(index, None); self.rules.seats.len()]
            } else if is_per_seat {
                (0..self.rules.seats.len())
                    .map(|seat| self.seat_start(index, seat, key, &own_starts, shared.as_ref()))
                    .collect()
            } else {
                let start = shared.or_else(|| self.pictured_start(index));
                vec![start.unwrap_or_else(|| self.report_missing_start(index, None))]
            };
            self.check_bounds(index, key, &quantity.bounds);
        }
    }

    fn own_starts(&mut self) -> OwnStarts<'a> {
        let mut own_starts = OwnStarts::default();
        for (seat, player) in self.seated.clone().into_iter().enumerate() {
            let Body::Player { starts, .. } = &player.body else { continue };
            for start in starts {
                let name = &start.0;
                if self.kind_of(name.text()) != Some(ItemKind::Stat) {
                    self.unknown_stat(name);
                    // The stat that was meant would otherwise be reported as lacking a value.
                    let meant = closest(name.text(), self.names_of(ItemKind::Stat))
                        .filter(|_| !self.report.is_full());
                    own_starts.extend(meant.map(|meant| ((seat, meant), start)));
                } else if let Some(first) = own_starts.insert((seat, name.text()), start) {
                    self.report.add(duplicate(
                        &format!("the start of {}", quoted(name.text())),
                        name,
                        &first.0,
                    ));
                }
            }
        }
        own_starts
    }

    fn seat_start(
        &mut self,
        index: usize,
        seat: usize,
        key: Option<&Key>,
        own_starts: &OwnStarts,
        shared: Option<&Expr>,
    ) -> Expr {
        let (name, ty) = (self.rules.variables[index].name.clone(), self.rules.variables[index].ty.clone());
        if let Some(value) = self.setup.start(name.text(), seat) {
            return self.conform(Expr::literal(value.clone(), &name), &ty, None);
        }
        match (own_starts.get(&(seat, name.text())), shared) {
            (Some((written, _)), _) if written.text() != name.text() => Expr::invalid(written),
            (Some((_, value)), _) => {
                self.with_key(Place::StatStart, key, |checker| checker.expr_like(value, &ty, &name))
            }
            (None, Some(shared)) => shared.clone(),
            (None, None) => self.report_missing_start(index, Some(seat)),
        }
    }

    fn report_missing_start(&mut self, index: usize, seat: Option<usize>) -> Expr {
        let variable = &self.rules.variables[index];
        let (name, text) = (variable.name.clone(), variable.name.text());
        let diagnostic = match seat.map(|seat| &self.rules.seats[seat].name) {
            _ if variable.ty == Type::Invalid => return Expr::invalid(&name),
            Some(player) => Diagnostic::new(
                Code::Incomplete,
                format!("`{}` has no start value for `{text}`", player.text()),
            )
            .label(player, format!("does not give `{text}`"))
            .label(&name, "has no value for all players")
            .with_help(format!("write `player {} {{ {text} = … }}`, or `stat {text} = …`", player.text())),
            None => Diagnostic::new(Code::Incomplete, format!("`{text}` has no start value"))
                .label(&name, "starts as what?")
                .with_help(if variable.is_per_seat() {
                    format!(
                        "add `=` and a value, or give each player one, as in `player red {{ {text} = … }}`"
                    )
                } else {
                    "add `=` and a value".to_owned()
                }),
        };
        self.report_missing(diagnostic);
        Expr::invalid(&name)
    }

    fn check_bounds(&mut self, index: usize, key: Option<&Key>, bounds: &[Bound]) {
        for bound in bounds {
            let value =
                self.with_key(Place::Constant, key, |checker| checker.expr_of(&bound.value, Type::Int));
            let variable = &mut self.rules.variables[index];
            let (word, slot) =
                if bound.is_max { ("`max`", &mut variable.max) } else { ("`min`", &mut variable.min) };
            if let Some(first) = slot.replace(value) {
                self.report.add(duplicate(word, &bound.span, &first.span));
            } else if !variable.ty.fits(&Type::Int) {
                self.report.add(
                    Diagnostic::new(Code::TypeMismatch, format!("only a number can have a {word}"))
                        .label(&bound.span, "a bound")
                        .label(&variable.name, format!("holds {}", variable.ty.described()))
                        .with_help("remove the bound"),
                );
            }
        }
    }

    pub(super) fn unknown_stat(&mut self, name: &Span) {
        self.report_unknown(name, |checker| {
            let text = name.text();
            let diagnostic =
                Diagnostic::new(Code::UnknownName, format!("there is no stat called {}", quoted(text)));
            if let Some(other) = checker.globals.get(text).map(|global| &global.definition.heading) {
                return diagnostic
                    .label(name, "not a stat")
                    .label(other.span(), format!("this is a `{}`", other.kind.keyword()))
                    .with_help(format!("only a `stat` is kept for each player; write just `{text}`, or declare it with `stat`"));
            }
            if let Some(habit) = habit_behind(name, Section::UnknownStat) {
                return diagnostic.label(name, "not declared").with_help(habit);
            }
            let mut help = suggest(text, "stat", checker.names_of(ItemKind::Stat));
            if !help.has_replacement() {
                help = help.reworded(|known| format!("{known}; declare a new one with `stat {text} = 0`"));
            }
            diagnostic.label(name, "not declared").with_help(help)
        });
    }
}

fn start_place(variable: &Variable) -> Place {
    if variable.is_per_seat() { Place::StatStart } else { Place::GameStart }
}
