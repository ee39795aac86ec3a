//! Works out what a bot was sent in a recorded match, by asking a stand-in as the referee asked the bot.

use super::protocol::Protocol;
use super::{BotLimits, SeatConfig};
use crate::agents::{Agent, Planner, Reply, Turn};
use crate::base::diagnostic::wording::{counted, quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Error, Source};
use crate::engine::script::Script;
use crate::engine::{Match, Play};

pub(crate) struct InputRequest<'a> {
    pub player: &'a str,
    pub step: u64,
    /// In the place of the recording's own.
    pub protocol: Option<Protocol>,
    /// Whether the earlier turns are wanted too, for a bot that remembers them.
    pub from_start: bool,
}

/// The exact text that the player's bot reads for a step, after its greeting.
pub(crate) fn past_input(script: &Script, request: &InputRequest) -> Result<String, Error> {
    let configured = script.configured();
    let seat = configured.game.seat_named(&Source::new("--player", request.player).whole())?;
    let protocol = request.protocol.map_or_else(|| recorded_protocol(script, seat), Ok)?;
    protocol.check_fit(configured)?;

    // A failure in a later step does not matter here, so it is reported only if the step is never reached.
    let mut plays = Vec::new();
    _ = script.watch(|state| plays.extend(state.last_plays().filter(|own| own.0 == seat).map(|own| own.1)));
    if let Some(Play::Forfeit(_)) = plays.last() {
        plays.splice(plays.len() - 1.., script.abandoned_plan(seat).iter().copied());
    }
    let keeps_earlier = request.from_start && protocol.stays_alive();
    let mut agent = ReplayAgent {
        protocol,
        step: request.step,
        keeps_earlier,
        plays,
        played: 0,
        earlier: String::new(),
        input: None,
    };
    let (mut planner, mut last_step) = (None, 0);
    let replayed = script.watch(|state| {
        let planner = planner.get_or_insert_with(|| planner_of(script, state, seat));
        last_step = state.steps();
        agent.follow(planner, state, script.provenance().opening_steps, seat);
    });
    match (agent.input, replayed) {
        (Some(input), _) => {
            let config = SeatConfig { configured, seat, limits: recorded_limits(script, seat), log: None };
            Ok(protocol.greeting(&config) + &input)
        }
        (None, Err(error)) if request.step > last_step => Err(error),
        (None, _) => Err(never_asked(script, request, last_step).into()),
    }
}

/// The shell command that sends a bot its input for a step of a recording again.
pub(crate) fn replay_command(
    recording: &str,
    step: u64,
    player: &str,
    protocol: Protocol,
    bot: &str,
) -> String {
    let history = if protocol.stays_alive() { " --from-start" } else { "" };
    // A path that begins with `-` would pass for a flag.
    let recording = if recording.starts_with('-') { format!("./{recording}") } else { recording.to_owned() };
    let (recording, player) = (shell_words::quote(&recording), shell_words::quote(player));
    format!("gridlaw run {recording} --input-at {step} --player {player}{history} | {bot}")
}

fn planner_of(script: &Script, start: &Match, seat: usize) -> Planner {
    let mut planners = Planner::for_each_seat(start, script.seed(), script.configured().max_steps);
    planners.nth(seat).expect("the game has this seat").1
}

/// A recording without a `bot` line may still name its agent by the command, as in `waterloo:./bot`.
fn recorded_protocol(script: &Script, seat: usize) -> Result<Protocol, Diagnostic> {
    let provenance = script.provenance();
    let Some(bot) = &provenance.bots[seat] else {
        let before_colon = provenance.agents[seat].as_deref().and_then(|agent| agent.split(':').next());
        return Ok(before_colon.and_then(Protocol::named).unwrap_or(Protocol::Json));
    };
    let name = bot.protocol.text();
    Protocol::named(name).ok_or_else(|| {
        Diagnostic::new(Code::BadAgent, format!("there is no protocol called {}", quoted(name)))
            .label(&bot.protocol, "not known")
            .with_help(suggest(name, "protocol", Protocol::ALL.map(Protocol::name)))
    })
}

fn recorded_limits(script: &Script, seat: usize) -> BotLimits {
    match &script.provenance().bots[seat] {
        Some(bot) => BotLimits::new(
            bot.time_ms.unwrap_or(BotLimits::DEFAULT_TIME_MS),
            bot.first_time_ms,
            bot.memory_mb,
        ),
        None => BotLimits::new(BotLimits::DEFAULT_TIME_MS, None, None),
    }
}

fn never_asked(script: &Script, request: &InputRequest, last_step: u64) -> Diagnostic {
    let opening_steps = script.provenance().opening_steps;
    let help = if request.step <= opening_steps {
        format!(
            "the match began with an opening of {}, for which no bot is asked",
            counted(opening_steps, "step")
        )
    } else if request.step > last_step {
        format!("the match has {}", counted(last_step, "step"))
    } else {
        "a bot is asked only for a step in which it acts and has a legal action; `--trace` shows who acts"
            .to_owned()
    };
    let message = format!("{} was not asked for an action in step {}", quoted(request.player), request.step);
    Diagnostic::new(Code::BadValue, message).with_help(help)
}

/// Answers each turn as the bot did, and keeps the prompts.
struct ReplayAgent {
    protocol: Protocol,
    /// The step whose input is wanted.
    step: u64,
    keeps_earlier: bool,
    /// All of the seat's plays, and how many of them the match has played so far.
    plays: Vec<Play>,
    played: usize,
    earlier: String,
    input: Option<String>,
}

impl ReplayAgent {
    /// Does for one seat what the referee does before the next step.
    fn follow(&mut self, planner: &mut Planner, state: &Match, opening_steps: u64, seat: usize) {
        let is_in_opening = state.steps() < opening_steps;
        if state.is_over() || state.steps() >= self.step || planner.has_quit {
            return;
        }
        if !is_in_opening && planner.must_plan(state) && planner.plan(self, state).is_err() {
            planner.has_quit = true;
        }
        if state.is_acting(seat) {
            self.played += 1;
            if !is_in_opening && planner.has_a_play() {
                planner.take_play();
            }
        }
    }
}

impl Agent for ReplayAgent {
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        let step = turn.forecast().steps() + 1;
        if self.keeps_earlier {
            self.earlier += &self.protocol.prompt(turn);
        }
        // A player may plan a step twice, if another's turn changes the round. The later plan is the one played.
        if step == self.step {
            self.input =
                Some(if self.keeps_earlier { self.earlier.clone() } else { self.protocol.prompt(turn) });
        }
        Ok(match self.plays.get(self.played + turn.planned().len()) {
            Some(Play::Act(action)) => Reply::Act(*action),
            Some(Play::Nothing) => Reply::NeverLegal(String::new()),
            // The recording does not say what was planned for a step that was never played.
            Some(Play::Forfeit(_)) | None => Reply::Quit,
        })
    }
}
