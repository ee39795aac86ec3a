// What is said of the match: whose turn it is, and how the last edit changed it.

import { byId, html, swatch } from "../../view/html/replay/elements.js";
import { icon } from "../../view/html/replay/icons.js";
import { prose } from "../../view/html/replay/story.js";
import { selected } from "./game.js";
import { button, failureText, note, refill } from "./widgets.js";

/** @import { Timeline } from "../../view/html/replay/timeline.js" */
/** @import { Failure, MatchUpdate, Prompt } from "./types.d.ts" */

/** Rounds with more steps than this show only those that are planned. */
const MAX_SLOTS = 6;

/**
 * @param {MatchUpdate} update
 * @param {Timeline} timeline
 * @param {boolean} isFollowing
 * @param {() => void} playFromHere
 * @param {() => void} goToEnd
 */
export function drawStatus({ prompt, isOver, isHalted }, timeline, isFollowing, playFromHere, goToEnd) {
  const isAtEnd = timeline.step === timeline.last;
  const put = (/** @type {string} */ state, /** @type {Node[]} */ ...parts) => {
    byId("status").dataset.state = state;
    refill(byId("status"), parts, byId("board-frame"));
  };
  if (!isAtEnd && !isFollowing) {
    const looking = html("span", "", timeline.step === 0 ? "The start" : `After step ${timeline.step}`);
    put(
      "looking",
      looking,
      button("small", "Play from here", playFromHere),
      button("small", "Go to the end", goToEnd),
    );
  } else if (isAtEnd && prompt) {
    const { name, look } = timeline.replay.players[prompt.seat];
    const verb = prompt.planned.length + prompt.stepsLeft > 1 ? "plans" : "to play";
    put(
      "turn",
      swatch([icon(look)]),
      html("span", "", html("strong", "", name), ` ${verb}`),
      ...slots(prompt),
    );
  } else if (isAtEnd && isOver) {
    put("over", html("strong", "", timeline.replay.result));
  } else if (isAtEnd && isHalted) {
    put("paused", html("span", "", "Paused"), button("small", "Play on from here", playFromHere));
  } else {
    put("busy", html("span", "faint", isAtEnd ? "Thinking…" : "Playing…"));
  }
}

/** @param {Prompt} prompt */
function slots({ planned, stepsLeft }) {
  if (planned.length + stepsLeft === 1) return [];
  const open = Array.from({ length: Math.min(stepsLeft, MAX_SLOTS) }, (_, index) =>
    html("span", index === 0 ? "slot next" : "slot", String(planned.length + index + 1)),
  );
  return [...planned.map((name) => html("span", "slot filled", name)), ...open];
}

/**
 * @param {MatchUpdate | null} update
 * @param {Failure | null} failure Why no match could be started.
 * @param {(step: number) => void} goTo
 */
export function drawMatchNotes(update, failure, goTo) {
  const notes = [];
  if (selected.error && selected.game) {
    notes.push(note("warn stale", ["The file has errors, so these are the last rules that had none."]));
  } else if (selected.error) {
    notes.push(note("bad", ["The game can be played once this is mended. ", ...failureText(selected.error)]));
  }
  if (failure) notes.push(note("bad", failureText(failure)));
  const { record, difference, stop } = update ?? {};
  if (record?.test) {
    const verdict = !record.followsTest ? "Played on from" : stop ? "This test fails:" : "This test passes:";
    notes.push(note("test", [`${verdict} `, html("strong", "", record.test)]));
  }
  if (difference) {
    const place = difference.step === 0 ? "The start" : `Step ${difference.step}`;
    const link = button("link", `${place} is the first to differ.`, () => goTo(difference.step));
    notes.push(note("difference", [link, " ", ...prose(difference.lines.join("; "))]));
  }
  if (stop) notes.push(note("bad stop", failureText(stop)));
  refill(byId("match-notes"), notes, byId("board-frame"));
}
