//! What an expression can see and use, by where it stands.

use rustc_hash::FxHashMap;

use super::Checker;
use super::typed::{Expr, Local};
use crate::base::diagnostic::wording::{quoted, thousands};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::value::Type;
use crate::lang::syntax::tree;

/// The limit on the depth of an expression, which bounds the recursion of every later phase.
pub(super) const MAX_DEPTH: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    BoardSize,
    Constant,
    /// An argument of an action that is being played.
    Argument,
    StatStart,
    GameStart,
    Legality,
    Effect,
    OnIllegal,
    OnStuck,
    Hook,
    PlayerResult,
    GameResult,
    Estimate,
    Script,
    /// A `def` or a named effect may need anything. Its needs are checked where it is used.
    Def,
}

/// Something that an expression needs, and that only some places offer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    State,
    Me,
    Random,
    /// What the players chose in this step.
    Choices,
    /// The row that is being judged or run.
    This,
    /// The actions that are legal now.
    LegalActions,
    /// The passing of the turn that is still to come.
    Turn,
    Board,
}

impl Place {
    pub fn offers(self, need: Need) -> bool {
        use Place::{
            Argument, BoardSize, Constant, Def, Effect, Estimate, GameResult, GameStart, Hook, Legality,
            OnIllegal, OnStuck, PlayerResult, StatStart,
        };
        match need {
            Need::State => !matches!(self, BoardSize | Constant | Argument),
            Need::Me => {
                matches!(
                    self,
                    StatStart | Legality | Effect | OnIllegal | OnStuck | PlayerResult | Estimate | Def
                )
            }
            Need::Random => matches!(self, StatStart | GameStart | Effect | OnIllegal | OnStuck | Hook | Def),
            Need::Choices => {
                matches!(self, Effect | OnIllegal | OnStuck | Hook | PlayerResult | GameResult | Def)
            }
            Need::This => matches!(self, Legality | Effect | Def),
            Need::LegalActions => self.offers(Need::State) && !matches!(self, StatStart | GameStart),
            Need::Turn => self != OnStuck,
            Need::Board => self != BoardSize,
        }
    }
}

#[derive(Clone)]
pub(super) struct Scope {
    pub place: Place,
    /// The locals in scope, innermost last.
    bindings: Vec<Binding>,
    innermost: FxHashMap<String, usize>,
    next_local: usize,
    /// What has been needed here so far, each with its first cause.
    pub needs: Vec<(Need, Span)>,
    pub deepest: usize,
    /// How many blocks enclose the current statement.
    pub open_blocks: usize,
}

#[derive(Clone)]
struct Binding {
    name: Span,
    local: Local,
    ty: Type,
    shadows: Option<usize>,
}

impl Scope {
    pub fn new(place: Place) -> Scope {
        Scope {
            place,
            bindings: Vec::new(),
            innermost: FxHashMap::default(),
            next_local: 0,
            needs: Vec::new(),
            deepest: 0,
            open_blocks: 0,
        }
    }

    pub fn bind(&mut self, name: &Span, ty: Type) -> Local {
        let local = self.unnamed_local();
        self.bind_local(local, name, ty)
    }

    /// Reserves the first local numbers for parameters. An aggregate in one parameter's domain
    /// would otherwise take the next parameter's number.
    pub fn reserve_parameters(&mut self, count: usize) {
        self.next_local = count;
    }

    /// The number of the next local.
    pub fn local_count(&self) -> usize {
        self.next_local
    }

    /// A local that has no name in the rules.
    pub fn unnamed_local(&mut self) -> Local {
        self.next_local += 1;
        Local(self.next_local - 1)
    }

    /// Binds the next parameter. Only earlier parameters may be in scope.
    pub fn bind_parameter(&mut self, name: &Span, ty: Type) {
        self.bind_local(Local(self.bindings.len()), name, ty);
    }

    fn bind_local(&mut self, local: Local, name: &Span, ty: Type) -> Local {
        let shadows = self.innermost.insert(name.text().to_owned(), self.bindings.len());
        self.bindings.push(Binding { name: name.clone(), local, ty, shadows });
        local
    }

    pub fn look_up(&self, name: &str) -> Option<(Local, Type)> {
        let binding = &self.bindings[*self.innermost.get(name)?];
        Some((binding.local, binding.ty.clone()))
    }

    pub fn declaration(&self, name: &str) -> Option<&Span> {
        self.innermost.get(name).map(|&index| &self.bindings[index].name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.bindings.iter().rev().map(|binding| binding.name.text())
    }

    pub fn mark(&self) -> usize {
        self.bindings.len()
    }

    /// Forgets the names bound since `mark`.
    pub fn unwind(&mut self, mark: usize) {
        for binding in self.bindings.drain(mark..).rev() {
            match binding.shadows {
                Some(outer) => self.innermost.insert(binding.name.text().to_owned(), outer),
                None => self.innermost.remove(binding.name.text()),
            };
        }
    }
}

impl Checker<'_> {
    /// Checks something in a scope of its own, and gives that scope as it was left.
    pub(super) fn within<T>(&mut self, place: Place, check: impl FnOnce(&mut Self) -> T) -> (T, Scope) {
        self.resume(Scope::new(place), check)
    }

    pub(super) fn resume<T>(&mut self, scope: Scope, check: impl FnOnce(&mut Self) -> T) -> (T, Scope) {
        let outer = std::mem::replace(&mut self.scope, scope);
        let checked = check(self);
        (checked, std::mem::replace(&mut self.scope, outer))
    }

    pub(super) fn standalone(&mut self, place: Place, expr: &tree::Expr, wanted: Type) -> Expr {
        self.within(place, |checker| checker.expr_of(expr, wanted)).0
    }

    /// Checks something whose locals go out of scope when it ends.
    pub(super) fn nested<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.scope.mark();
        let checked = check(self);
        self.scope.unwind(mark);
        checked
    }

    /// Whether nesting `levels` deeper from here stays within the limit. If not, that is reported.
    pub(super) fn has_room(&mut self, levels: usize, span: &Span) -> bool {
        let depth = self.depth + levels;
        if depth > MAX_DEPTH {
            let limit = thousands(MAX_DEPTH as u64);
            let message =
                format!("with each `def` written out, this passes the nesting limit of {limit} levels");
            self.report.add(Diagnostic::new(Code::LimitNesting, message).label(span, "too deep"));
            return false;
        }
        self.scope.deepest = self.scope.deepest.max(depth);
        true
    }

    /// Records that `span` needs something, because of `cause`. If this place does not offer it,
    /// reports that and gives false.
    pub(super) fn require(&mut self, need: Need, span: &Span, cause: &Span) -> bool {
        if need == Need::Board && !self.has_board {
            self.report_missing_board(span);
            return false;
        }
        if self.scope.place.offers(need) {
            if !self.scope.needs.iter().any(|(known, _)| *known == need) {
                self.scope.needs.push((need, cause.clone()));
            }
            return true;
        }
        let (problem, help) = self.explain_unavailable(need, span, cause);
        let mut diagnostic =
            Diagnostic::new(Code::NotAvailable, format!("{} {problem}", quoted(span.text())));
        diagnostic = diagnostic.label(span, "not available here");
        if cause != span {
            diagnostic = diagnostic.label(cause, "because of this");
        }
        self.report.add(diagnostic.with_help(help));
        false
    }

    fn explain_unavailable(&self, need: Need, span: &Span, cause: &Span) -> (&'static str, String) {
        let help = match need {
            Need::Me if span.text() == "me" => "name a player, or loop with `for p in players`".to_owned(),
            Need::Me if span.text() == "action" => {
                "write `actions` for all of them, or `p.action` for the one that a player chose".to_owned()
            }
            Need::Me if matches!(cause.text(), "win" | "lose") => {
                format!("say who, as in `{} p`", cause.text())
            }
            Need::Me if cause.text() == "again" => "write it among an action's effects".to_owned(),
            Need::Me
                if self.kind_of(span.text().split('(').next().unwrap_or_default().trim())
                    == Some(tree::ItemKind::Effect) =>
            {
                "give the effect a parameter such as `p: player`, and call it inside `for p in players`"
                    .to_owned()
            }
            Need::Me => {
                let seat = self.rules.seats.first().map_or("p", |seat| seat.name.text());
                let name = span.text();
                format!("say whose: `{seat}.{name}`, or `p.{name}` inside `for p in players`")
            }
            Need::State => "only numbers, params and other constants can be used here".to_owned(),
            Need::Random => {
                "draw in an effect, a hook or a start value, and keep the result in a `var`".to_owned()
            }
            Need::Choices => "ask in an action's effects, a hook or a result".to_owned(),
            Need::This => "for the row that a player chose in this step, write `p.action`".to_owned(),
            Need::LegalActions => "ask in a clause, an effect, a hook or a result".to_owned(),
            Need::Turn => {
                "to let a stuck player pass, give it an action such as `Pass`, or write `on illegal { }`"
                    .to_owned()
            }
            Need::Board => "use numbers, or params that do not mention the board".to_owned(),
        };
        let problem = match need {
            Need::Me => "belongs to a player, but this rule is not about any one player",
            Need::State => "can change during a match, but a constant is needed here",
            Need::Random => "draws at random, which is not allowed here",
            Need::Choices => "asks what was chosen in this step, which is not known here",
            Need::This => "is about the action that is being played, but this rule is no action",
            Need::LegalActions => "asks which actions are legal, which is not known here",
            Need::Turn => "keeps the turn after a step, but `on stuck` runs between steps",
            Need::Board => "depends on the board, so it cannot give the board's size",
        };
        (problem, help)
    }

    fn report_missing_board(&mut self, span: &Span) {
        if !std::mem::replace(&mut self.missing_board_is_reported, true) {
            self.report_missing(
                Diagnostic::new(
                    Code::NotAvailable,
                    format!("{} needs a board, but this game has none", quoted(span.text())),
                )
                .label(span, "needs a board")
                .with_help("declare one, as in `board 8 by 8`"),
            );
        }
    }
}
