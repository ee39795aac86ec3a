//! Keeps the page's balance figures up to date.

use serde_json::json;

use super::opponents::Opponent;
use super::socket::Outbox;
use super::worker::Worker;
use crate::balance::SelfPlay;
use crate::engine::catalog::ConfiguredGame;

/// Each begins the figures again.
pub(super) enum Job {
    Rules(ConfiguredGame),
    Agent(Opponent),
}

pub(super) fn worker(outbox: Outbox) -> Worker<Job> {
    let (mut rules, mut agent) = (None, Opponent::default());
    Worker::spawn(move |jobs, cancellation| {
        for job in jobs {
            match job {
                Job::Rules(configured) => rules = Some(configured),
                Job::Agent(chosen) => agent = chosen,
            }
        }
        let Some(configured) = &rules else { return };
        outbox.event("balance", json!({}));
        let report = |figures| outbox.event("balance", json!({"figures": figures}));
        let self_play = SelfPlay::new(agent.spec(), None, 0, None);
        if let Err(error) =
            self_play.and_then(|self_play| self_play.play_live(configured, cancellation, report))
        {
            outbox.event("balance", json!({"error": error.to_json()}));
        }
    })
}
