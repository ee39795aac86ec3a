// The balance figures, as they come in.

import { byId, coloured, html } from "../../view/html/replay/elements.js";
import { onGameChange, selected } from "./game.js";
import { on, tell } from "./socket.js";
import { agentMenu, failureText, note } from "./widgets.js";

/** @import { Figures, Opponent } from "./types.d.ts" */

/** @param {Opponent[]} opponents */
export function startBalance(opponents) {
  const menu = agentMenu("Who plays the balance games", opponents, opponents[0].agent, (agent) =>
    tell("balance", { agent }),
  );
  byId("balance-agent").replaceChildren(menu);
}

on("balance", ({ figures, error }) => {
  // The old figures stay, greyed, until there are new ones, so that the controls below do not jump.
  byId("figures").classList.toggle("waiting", !figures && !error);
  byId("balance-progress").style.width = `${figures ? (100 * figures.games) / figures.plannedGames : 0}%`;
  byId("games-played").textContent = figures
    ? `${figures.games.toLocaleString("en")} ${figures.games === 1 ? "game" : "games"}`
    : error
      ? ""
      : "playing…";
  if (error) byId("figures").replaceChildren(note("bad", failureText(error)));
  if (!figures) return;
  byId("figures").replaceChildren(
    html("div", "shares", ...figures.results.flatMap(result)),
    summary(figures),
  );
  byId("action-shares").replaceChildren(
    ...figures.actions.flatMap(([name, share]) => [
      html("span", "", name),
      meter("grey", share / Math.max(...figures.actions.map(([, most]) => most), Number.MIN_VALUE), null),
      html("span", "amount", percent(share)),
    ]),
  );
});

onGameChange(() => {
  if (selected.game === null)
    for (const id of ["figures", "action-shares", "games-played"]) byId(id).replaceChildren();
});

/** @param {Figures["results"][0]} result */
function result({ label, colour, share, interval }) {
  const range = html("span", "faint", `${(100 * interval[0]).toFixed(1)}–${percent(interval[1])}`);
  range.title = "The 95% interval";
  return [
    html("span", "", label),
    meter(colour, share, interval),
    html("span", "amount", html("strong", "", percent(share)), range),
  ];
}

/**
 * @param {string} colour
 * @param {number} share
 * @param {[number, number] | null} interval
 */
function meter(colour, share, interval) {
  const part = (/** @type {string} */ className, /** @type {number[]} */ [from, to]) => {
    const element = html("span", className);
    Object.assign(element.style, { left: `${100 * from}%`, width: `${100 * (to - from)}%` });
    return element;
  };
  return coloured(
    colour,
    html("span", "meter", part("share", [0, share]), ...(interval ? [part("interval", interval)] : [])),
  );
}

/** @param {Figures} figures */
function summary({ isUneven, meanSteps, scores }) {
  const sentences = [`A match lasts ${meanSteps.toFixed(1)} steps on average.`];
  if (isUneven !== null)
    sentences.unshift(isUneven ? "The gap is more than chance." : "Any gap is within chance.");
  if (scores.length > 0)
    sentences.push(`Mean score: ${scores.map(([side, mean]) => `${side} ${mean.toFixed(1)}`).join(", ")}.`);
  return html("p", "faint", sentences.join(" "));
}

/** @param {number} share */
function percent(share) {
  return `${(100 * share).toFixed(1)}%`;
}
