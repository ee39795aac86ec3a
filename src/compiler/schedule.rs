//! The order of a step, as data. This is the only place that states it.
//!
//! The engine's driver runs the list, and `lower/fused.rs` folds it into one program. A new kind of stage is a
//! variant here, and one arm in each of those.

use std::collections::BTreeSet;

use crate::lang::check::typed::{Hook, Rules};

/// The stages that follow the players' choice of actions, numbered as in the manual's "The order of a step".
///
/// The list ends early if a judging ends the match.
pub(super) fn schedule(rules: &Rules) -> Vec<Stage> {
    let hook = |hook: Hook| rules.hooks.contains_key(&hook).then_some(Stage::Hook(hook));
    let with_actions: BTreeSet<usize> =
        rules.routines.iter().map(|routine| routine.priority.unwrap_or(0)).collect();
    let mut stages = Vec::new();

    // 2. All the actions are judged for legality, on the same state. That state joins the remembered ones.
    stages.push(Stage::Judge);
    stages.extend(rules.memory.is_some().then_some(Stage::Remember));
    // 3. The legal ones are paid for.
    stages.push(Stage::Pay);
    // 4. `on illegal` runs for each of the other acting players.
    stages.push(Stage::OnIllegal);
    // 5. The legal actions run, by priority. Each priority is followed by its `after` hook.
    for priority in 0..rules.priorities.len().max(1) {
        let act = if rules.orders.contains_key(&priority) {
            Stage::ActInOrder { priority }
        } else {
            Stage::Act { priority }
        };
        stages.extend(with_actions.contains(&priority).then_some(act));
        stages.extend(hook(Hook::AfterPriority(priority)));
    }
    // 6. `after step` runs.
    stages.extend(hook(Hook::AfterStep));
    // 7. Results are judged.
    stages.push(Stage::Results);
    // 8. If the round is complete, `after round` runs, `round` goes up, and results are judged again.
    let round_end: Vec<Stage> =
        hook(Hook::AfterRound).into_iter().chain([Stage::NextRound, Stage::Results]).collect();
    stages.push(Stage::IfRoundEnds { stages: round_end.len() });
    stages.extend(round_end);
    // 9. `step` goes up and the turn passes.
    stages.push(Stage::NextStep);
    // 10. `on stuck` runs for those who are next to act and cannot, and results are then judged.
    stages.extend(rules.on_stuck.is_some().then_some(Stage::OnStuck));

    stages
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Judge,
    Remember,
    Pay,
    /// Runs the hook in seat order. In a game without it, the player loses.
    OnIllegal,
    /// Runs the actions of one priority in seat order. Cancelled ones are skipped.
    Act {
        priority: usize,
    },
    /// Runs the actions of one priority as its `order` says.
    ActInOrder {
        priority: usize,
    },
    Hook(Hook),
    /// Asks the rules for results, puts players out, and may end the match.
    Results,
    /// Counts the step within its round. The next so many stages run only if that completes the round.
    IfRoundEnds {
        stages: usize,
    },
    NextRound,
    NextStep,
    /// Also runs once before the first step.
    OnStuck,
}

/// How much of a step is played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Whole,
    /// All but the results. A player who plans a round must plan on, even if a step would end the match.
    Forecast,
    /// The actions, with no hook and no result. The step does not count.
    Actions,
    /// The actions' costs, without their effects.
    Costs,
    /// Nothing but the counting of steps and the passing of the turn.
    Counters,
}

impl Stage {
    #[inline]
    pub fn is_within(self, scope: Scope) -> bool {
        use Scope::{Actions, Costs, Counters, Forecast, Whole};
        match self {
            Stage::Judge | Stage::Pay => matches!(scope, Whole | Forecast | Actions | Costs),
            Stage::Act { .. } | Stage::ActInOrder { .. } => matches!(scope, Whole | Forecast | Actions),
            Stage::Remember | Stage::OnIllegal | Stage::Hook(_) => matches!(scope, Whole | Forecast),
            Stage::Results | Stage::OnStuck => scope == Whole,
            Stage::IfRoundEnds { .. } | Stage::NextRound | Stage::NextStep => {
                matches!(scope, Whole | Forecast | Counters)
            }
        }
    }
}
