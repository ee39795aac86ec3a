//! The sentences that the terminal report and the page share. They are unescaped, and may hold a user's text.

use super::counts::Counts;
use super::report::{Failure, Point, Report, Subject};
use super::seat_order::ReproScript;
use super::study::shell_word;
use super::sweep::SweptValue;
use crate::base::diagnostic::wording::{counted, series, thousands};
use crate::base::statistics::counts_differ;

/// A share as in "47.3%". One that is not quite 0 or 1 is never shown as 0.0% or 100.0%.
pub(super) fn percent(share: f64) -> String {
    match format!("{:.1}%", 100.0 * share) {
        rounded if rounded == "0.0%" && share > 0.0 => "<0.1%".to_owned(),
        rounded if rounded == "100.0%" && share < 1.0 => ">99.9%".to_owned(),
        rounded => rounded,
    }
}

/// An interval in percent, as in "46.3–48.3".
pub(super) fn percent_range([low, high]: [f64; 2]) -> String {
    format!("{:.1}–{:.1}", 100.0 * low, 100.0 * high)
}

pub(super) fn title(report: &Report) -> String {
    match &report.subjects[..] {
        [only] => only.title.clone(),
        several => counted(several.len(), "rule file"),
    }
}

/// How the study was run, as in "10,000 matches of random play at each setting, seed 0".
pub(super) fn conditions(report: &Report) -> String {
    let (plan, self_play) = (&report.plan, &report.plan.self_play);
    let mut text =
        format!("{} of {} play", counted(self_play.games, "match"), self_play.agent.written.text());
    if report.has_sweep() {
        text += " at each setting";
    } else if report.compares_files() {
        text += " each";
    }
    if let Some(map) = &plan.map {
        text += &format!(" on {}", map.name());
    }
    if !plan.fixed_settings.is_empty() {
        text += &format!(", with {}", series(plan.fixed_settings.iter().cloned(), "and"));
    }
    format!("{text}, seed {}", self_play.seed)
}

/// How even one rule file is. The first sentence is the headline.
pub(super) fn verdict(report: &Report, subject: &Subject) -> Vec<String> {
    let Some(point) = subject.featured() else {
        return vec!["No match could be played to its end.".to_owned()];
    };
    if !report.has_sweep() {
        return split_of_wins(subject, &point.counts);
    }
    let Some(closest) = subject.closest() else {
        return vec![
            "No setting can be called even: at each, over 90% of matches are drawn or unfinished.".into(),
        ];
    };
    // A member against itself is even in any fair game, so a matchup table leads with its worst pair.
    let mut sentences =
        furthest_from_even(report, subject).filter(|_| report.plan.sweeps.are_matchups()).unwrap_or_default();
    sentences.push(format!("Closest to even: {}.", report.plan.sweeps.describe(&point.setting)));
    sentences.push(split_of_wins(subject, &point.counts).join(" "));
    let alike: Vec<&Point> = closest.alike.iter().map(|&place| &subject.points[place]).collect();
    if !alike.is_empty() {
        sentences.push(format!("These matches cannot tell it from {}.", settings(report, &alike)));
    }
    let undecided: Vec<&Point> = subject.points.iter().filter(|point| point.counts.gap().is_none()).collect();
    if !undecided.is_empty() {
        let passed_over = settings(report, &undecided);
        sentences
            .push(format!("Passed over, as over 90% of matches are drawn or unfinished: {passed_over}."));
    }
    sentences
}

fn furthest_from_even(report: &Report, subject: &Subject) -> Option<Vec<String>> {
    let gaps = subject.points.iter().filter_map(|point| Some((point, point.counts.gap()?.size)));
    let (point, _) = gaps.rev().max_by(|(_, one), (_, other)| one.total_cmp(other))?;
    let headline = format!("Furthest from even: {}.", report.plan.sweeps.describe(&point.setting));
    Some(vec![headline, split_of_wins(subject, &point.counts).join(" ")])
}

/// Who is in each team, if the game has teams.
pub(super) fn teams(subject: &Subject) -> Option<String> {
    let each = subject.sides.iter().map(|team| format!("{} ({})", team.name, team.players.join(", ")));
    let opening = if subject.sides.len() == 1 { "The only team is" } else { "The teams are" };
    subject.has_teams.then(|| format!("{opening} {}.", series(each, "and")))
}

/// Which of several rule files is closest to even.
pub(super) fn comparison(report: &Report) -> Option<String> {
    let closest = report.closest().filter(|_| report.compares_files())?;
    let points: Vec<(&Subject, &Point)> = report.points().collect();
    let (best, point) = points[closest.index];
    let mut rivals: Vec<String> = closest.alike.iter().map(|&place| points[place].0.game.clone()).collect();
    rivals.dedup();
    rivals.retain(|game| *game != best.game);
    let doubt = match rivals.is_empty() {
        true => String::new(),
        false => format!(", though these matches cannot tell it from {}", series(rivals, "or")),
    };
    Some(format!("Closest to even of all: {}{}{doubt}.", best.game, at(report, &point.setting)))
}

fn split_of_wins(subject: &Subject, counts: &Counts) -> Vec<String> {
    let sides = counts.sides();
    if counts.decided() == 0 {
        return vec!["No match is won or lost.".to_owned()];
    }
    let of_decided = |count: u64| percent(count as f64 / counts.decided() as f64);
    let mut ranking: Vec<usize> = (0..subject.sides.len()).collect();
    ranking.sort_by_key(|&side| std::cmp::Reverse(sides[side]));
    let (best, worst) = (ranking[0], ranking[ranking.len() - 1]);
    let (leader, most) = (&subject.sides[best].name, of_decided(sides[best]));
    if ranking.len() == 1 {
        return vec![format!("Of the matches that are won or lost, {leader} wins {most}.")];
    }
    let noise = match counts_differ(&sides) {
        Some(true) => format!("The {}s differ by more than noise.", subject.side_noun()),
        Some(false) => format!("The {}s differ by no more than noise.", subject.side_noun()),
        None => "There are too few wins to tell a difference from noise.".to_owned(),
    };
    let (last, fewest) = (&subject.sides[worst].name, of_decided(sides[worst]));
    let split = match ranking.len() {
        2 => format!("Of the wins, {leader} has {most} and {last} {fewest}."),
        _ => format!("Of the wins, {leader} has the most ({most}) and {last} the fewest ({fewest})."),
    };
    vec![noise, split]
}

pub(super) fn length(counts: &Counts) -> String {
    let (shortest, longest) = (thousands(counts.shortest), thousands(counts.longest));
    match counts.shortest == counts.longest {
        true => format!("Every match lasts {}.", counted(counts.longest, "step")),
        false => format!(
            "A match lasts {:.1} steps on average, from {shortest} to {longest}.",
            counts.mean_steps()
        ),
    }
}

pub(super) fn scores(report: &Report, subject: &Subject) -> Option<String> {
    let point = subject.featured()?;
    let means = point.counts.mean_scores()?;
    let each = means.iter().zip(subject.side_names()).map(|(mean, side)| format!("{mean:.1} for {side}"));
    Some(format!("The mean score{} is {}.", at(report, &point.setting), series(each, "and")))
}

/// How often a player lost by an illegal action. No rule states such a loss, so it could be taken for imbalance.
pub(super) fn forfeits(subject: &Subject) -> Option<String> {
    let total =
        |count: fn(&Counts) -> u64| subject.points.iter().map(|point| count(&point.counts)).sum::<u64>();
    let (forfeited, games) = (total(|counts| counts.forfeited), total(|counts| counts.games));
    (forfeited > 0).then(|| {
        format!(
            "In {} of matches a player lost by having no legal action, or by planning one that turned out \
             illegal. Write `on illegal` to say what should happen then.",
            percent(forfeited as f64 / games as f64)
        )
    })
}

/// A sentence about the matches that `--max-steps` cut off, if there are any.
pub(super) fn unfinished(report: &Report) -> Option<String> {
    let self_play = &report.plan.self_play;
    let matches: u64 = report.points().map(|(_, point)| point.counts.unfinished).sum();
    let (count, limit) = (counted(matches, "match"), counted(self_play.max_steps, "step"));
    let mut text = format!("Left unfinished: {count}, at the limit of {limit} that --max-steps sets.");
    if let Some((_, point)) = report.points().find(|(_, point)| point.counts.games < self_play.games) {
        let trial = point.counts.games;
        text += &format!(
            " Where none of the first {trial} finished, no more were played; give --max-steps to play all."
        );
    }
    (matches > 0).then_some(text)
}

pub(super) fn unused_actions(report: &Report, subject: &Subject) -> Vec<String> {
    let mut sentences = Vec::new();
    let never_used = subject.never_used();
    if !never_used.is_empty() {
        sentences.push(format!("Never used: {}.", never_used.join(", ")));
    }
    let used = || subject.actions.iter().filter(|action| subject.ever_uses(action, None));
    for (seat, player) in subject.players.iter().enumerate() {
        let unused =
            used().filter(|action| action.owners.contains(&seat) && !subject.ever_uses(action, Some(seat)));
        let names: Vec<&str> = unused.map(|action| action.name.as_str()).collect();
        if !names.is_empty() {
            sentences.push(format!("Never used by {player}: {}.", names.join(", ")));
        }
    }
    // Actions that are unused at the same settings share a sentence.
    let mut unused_at: Vec<(String, Vec<&str>)> = Vec::new();
    for action in used() {
        // One member's action is idle for the other members as a matter of course, so only numbers are blamed.
        let is_unused = |point: &Point| point.counts.uses(action, None) == 0;
        let is_idle = |point: &&Point| is_unused(point) && subject.with_same_numbers(point).all(is_unused);
        let idle: Vec<&Point> = subject.points.iter().filter(is_idle).collect();
        let places = settings(report, &idle);
        match unused_at.iter_mut().find(|(known, _)| *known == places) {
            _ if idle.is_empty() => {}
            Some((_, names)) => names.push(&action.name),
            None => unused_at.push((places, vec![&action.name])),
        }
    }
    sentences.extend(
        unused_at.iter().map(|(places, names)| format!("Never used at {places}: {}.", names.join(", "))),
    );
    if sentences.is_empty() && !subject.points.is_empty() {
        sentences.push("Every action is used.".to_owned());
    }
    sentences
}

/// A sentence for each distinct failure. One that happened in a match comes with the command that repeats it.
pub(super) fn failures(report: &Report, subject: &Subject) -> Vec<(String, Option<String>)> {
    let kind = |failure: &Failure| {
        (failure.seed.is_some(), failure.diagnostic.code(), failure.diagnostic.location())
    };
    let mut groups: Vec<Vec<&Failure>> = Vec::new();
    for failure in &subject.failures {
        match groups.iter_mut().find(|group| kind(group[0]) == kind(failure)) {
            Some(group) => group.push(failure),
            None => groups.push(vec![failure]),
        }
    }
    let describe = |group: &Vec<&Failure>| {
        let (first, diagnostic) = (group[0], &group[0].diagnostic);
        let what = if first.seed.is_some() { "A rule fails" } else { "The rules do not load" };
        let place = diagnostic.span().filter(|span| span.source().name() != "--set");
        let place = place.map_or(String::new(), |span| format!(" ({})", span.file_and_line()));
        let mut text = format!("{what}{}: {}{place}.", at(report, &first.setting), diagnostic.message());
        if group.len() > 1 {
            let others: Vec<&[SweptValue]> = group[1..].iter().map(|failure| &failure.setting[..]).collect();
            text += &format!(" Likewise at {}.", list_of_settings(report, &others));
        }
        (text, report.plan.replay_command(subject, first))
    };
    groups.iter().map(describe).collect()
}

pub(super) fn how_to_watch(repro_script: &ReproScript) -> String {
    match &repro_script.file {
        Ok(path) => format!("To watch it: gridlaw run {} --explain", shell_word(&path.to_string_lossy())),
        Err(why) => format!("Its script is not saved: {}.", why.message()),
    }
}

/// The caption of a map of [`Counts::advantage`].
pub(super) fn advantage_caption(subject: &Subject) -> String {
    match subject.side_names()[..] {
        [only] => format!("Share of the decided matches that {only} wins, in percent; 50 is even"),
        [first, _] => format!("Share of the wins that go to {first}, in percent; 50 is even"),
        _ => format!(
            "Gap between the best and the worst {}'s share of the wins, in percent; 0 is even",
            subject.side_noun()
        ),
    }
}

/// A suffix that names a setting, as in " at speed=2". It is empty without a sweep.
pub(super) fn at(report: &Report, setting: &[SweptValue]) -> String {
    if setting.is_empty() { String::new() } else { format!(" at {}", report.plan.sweeps.describe(setting)) }
}

/// A suffix that names the settings of [`Subject::matches_for_action_use`], as in " at speed=2 and every hero".
pub(super) fn where_actions_are_counted(report: &Report, subject: &Subject) -> String {
    let sweeps = &report.plan.sweeps;
    let Some(Point { setting, .. }) = subject.featured() else { return String::new() };
    match sweeps.0.iter().position(|sweep| sweep.is_over_members) {
        None => at(report, setting),
        Some(_) if sweeps.0.iter().all(|sweep| sweep.is_over_members) => " at all settings".to_owned(),
        Some(axis) => {
            format!(" at {} and every {}", sweeps.assignments(setting)[1 - axis], sweeps.0[axis].name)
        }
    }
}

fn settings(report: &Report, points: &[&Point]) -> String {
    list_of_settings(report, &points.iter().map(|point| &point.setting[..]).collect::<Vec<_>>())
}

/// Lists settings, as in "speed=2, 3 or 5", or for two sweeps "2/1 or 3/1 (speed/reach)".
fn list_of_settings(report: &Report, settings: &[&[SweptValue]]) -> String {
    if let [only] = settings {
        return report.plan.sweeps.describe(only);
    }
    let sweeps = &report.plan.sweeps.0;
    let all: usize = sweeps.iter().map(|sweep| sweep.values.len()).product();
    // Settings that fill whole rows or columns of the grid are named by the values of that one sweep.
    for (axis, sweep) in sweeps.iter().enumerate() {
        let is_listed = |value: &&SweptValue| settings.iter().any(|setting| setting[axis] == **value);
        let values: Vec<String> = sweep.values.iter().filter(is_listed).map(SweptValue::to_string).collect();
        if values.len() * (all / sweep.values.len()) == settings.len() {
            return format!("{}={}", sweep.name, series(values, "or"));
        }
    }
    let names: Vec<&str> = sweeps.iter().map(|sweep| sweep.name.as_str()).collect();
    let values =
        |setting: &&[SweptValue]| setting.iter().map(SweptValue::to_string).collect::<Vec<_>>().join("/");
    format!("{} ({})", series(settings.iter().map(values), "or"), names.join("/"))
}
