//! What a person sees on their turn: the board and the stats, and the legal actions.

use super::menu::{Item, Menu};
use crate::agents::Turn;
use crate::base::diagnostic::Error;
use crate::base::value::Value;
use crate::view::style::{self, BOLD, DIM, WARM, paint, plain};
use crate::view::{board, columns, play_name, side_by_side, standings, widest_line};

/// Actions beyond this many are listed only on request.
const MAX_LISTED: usize = 48;
const GAP: usize = 2;

pub(super) fn turn(turn: &Turn, menu: &mut Menu, width: usize) -> Result<String, Error> {
    let board = board(&menu.state);
    // Ranking a forecast state may fail. The standings of the real state are then shown instead.
    let stats = standings(&mut menu.state).or_else(|_| standings(&mut turn.observation().to_match(0)))?;
    let room = width.saturating_sub(widest_line(&board) + GAP);
    let panel = format!("{stats}\n{}", actions(menu, MAX_LISTED, room));
    let below = actions(menu, MAX_LISTED, width);
    let body = if widest_line(&panel) <= room && panel.lines().count() <= board.lines().count() {
        side_by_side(&board, &panel, GAP)
    } else if widest_line(&stats) <= room && !board.is_empty() {
        format!("{}\n{below}", side_by_side(&board, &stats, GAP))
    } else {
        format!("{board}{stats}\n{below}")
    };
    Ok(format!("\n{}\n\n{body}", heading(turn)))
}

fn heading(turn: &Turn) -> String {
    let (game, step) = (turn.game(), turn.forecast().steps());
    let mut player = paint(style::of_player(game.schema(), turn.seat()).bold(), &game.players()[turn.seat()]);
    if let Some(team) = game.schema().team_of(turn.seat()) {
        player += &format!(" (team {})", game.schema().side_name(team));
    }
    let hint = paint(DIM, "(? for help)");
    let length = game.schema().steps_per_round;
    if length == 1 {
        return format!("{}: {player} to play {hint}", paint(BOLD, &format!("step {}", step + 1)));
    }
    let round = paint(BOLD, &format!("round {}", step / length + 1));
    let plan = format!("{round}: {player} plans step {} of {length}", step % length + 1);
    if turn.planned.is_empty() {
        return format!("{plan} {hint}");
    }
    let planned: Vec<String> = turn.planned.iter().map(|&play| play_name(game, play)).collect();

    let caveat = if turn.has_made_up_draws {
        "\n(shown as if nobody else acts, and with made-up random draws)"
    } else {
        " (shown as if nobody else acts)"
    };
    format!("{plan}, after {}{}", plain(&planned.join(" ")), paint(DIM, caveat))
}

/// Lists the first `most` legal actions, each with its costs and its row's arguments.
pub(super) fn actions(menu: &Menu, most: usize, width: usize) -> String {
    let table = menu.game.table();
    let digits = menu.items.iter().map(|item| item.number.len()).max().unwrap_or(0);
    let describe = |Item { number, action }: &Item| {
        let costs = menu.state.costs(menu.seat, *action);
        let costs: Vec<String> = costs.iter().map(|(stat, amount)| format!("{amount} {stat}")).collect();
        // An offset is not shown, because a move's name already tells its direction.
        let is_shown = |(_, value): &&(String, Value)| !matches!(value, Value::Offset(_));
        let given = table[action.row()].arguments.iter().filter(is_shown);
        let given: Vec<String> =
            given.map(|(name, value)| format!("{name} {}", compact(menu, value))).collect();
        let name = format!(
            "{} {}",
            paint(BOLD, &format!("{number:>digits$}")),
            plain(&menu.game.action_name(*action))
        );
        let details = [(WARM, costs), (DIM, given)].map(|(look, parts)| paint(look, &parts.join(", ")));
        let is_bare = details.iter().all(|detail| widest_line(detail) == 0);
        [name].into_iter().chain(details.into_iter().filter(|_| !is_bare)).collect()
    };
    let rows: Vec<Vec<String>> = menu.items.iter().take(most).map(describe).collect();
    // Actions without details are listed several to a line, as far as that keeps their order.
    let (bare, detailed) = rows.split_at(rows.iter().take_while(|row| row.len() == 1).count());
    let across = (width / widest_line(&columns(bare, "  ")).max(1)).max(1);
    let bare: Vec<Vec<String>> = bare.chunks(across).map(<[_]>::concat).collect();
    let unlisted = menu.items.len().saturating_sub(most);
    let more =
        if unlisted > 0 { format!("  … {unlisted} more; `all` lists them\n") } else { String::new() };
    columns(&bare, "  ") + &columns(detailed, "  ") + &more
}

/// A value on one line. A pattern's rows are joined, as in `.#./###/.#.`.
fn compact(menu: &Menu, value: &Value) -> String {
    let summary = value.summary_on(menu.game.schema().geometry);
    match value {
        Value::Pattern(_) => summary.replace("\", \"", "/").replace("[\"", "").replace("\"]", ""),
        _ => summary,
    }
}
