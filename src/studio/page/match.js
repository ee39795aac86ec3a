// Shows the match, with the replay page's drawing code, and moves through its steps.

import { Board } from "../../view/html/replay/board.js";
import { byId } from "../../view/html/replay/elements.js";
import { drawPlayers } from "../../view/html/replay/panels.js";
import { drawStory } from "../../view/html/replay/story.js";
import { Timeline } from "../../view/html/replay/timeline.js";
import { newRecord, onGameChange, selected } from "./game.js";
import { drawSeats } from "./seats.js";
import { on, tell } from "./socket.js";
import { drawMatchNotes, drawStatus } from "./status.js";
import { askForHint, beginTurn, endTurn, pressInTurn } from "./turn.js";

/** @import { Failure, MatchUpdate } from "./types.d.ts" */

/** How long each new step stays on the board before the next one comes. */
const PACE_MS = 450;
/** With more steps than this waiting, they are shown faster. */
const MAX_BACKLOG = 8;
const GLIDE_SECONDS = 0.14;

const slider = /** @type {HTMLInputElement} */ (byId("slider"));
/** @type {{ update: MatchUpdate, timeline: Timeline, board: Board | null } | null} */
let match = null;
/** @type {Failure | null} Why there is no match, although the rules have loaded. */
let failure = null;
/** Whether new steps are shown as they come, or the person is looking at an earlier one. */
let isFollowing = true;
let paceTimer = 0;

on("match", (update) => {
  failure = update && "error" in update ? update.error : null;
  if (update === null || "error" in update) return clear();
  selected.record = update.record;
  const { replay, firstStep } = update;
  if (firstStep > 0 && match !== null) {
    const { steps } = match.timeline.replay;
    for (const step of replay.steps) steps.push(step);
    Object.assign(match.timeline.replay, {
      players: replay.players,
      rules: replay.rules,
      result: replay.result,
    });
    match.update = update;
    return isFollowing ? follow() : show(match.timeline.step);
  }
  const timeline = new Timeline(replay);
  if (replay.board === null) for (const id of ["board", "legend"]) byId(id).replaceChildren();
  const board = replay.board && new Board(replay.board, timeline, byId("board"), byId("legend"));
  match = { update, timeline, board };
  drawSeats(replay.players, awaitUpdate);
  goTo(update.failingStep ?? update.difference?.step ?? timeline.last);
});

function clear() {
  match = null;
  endTurn(false);
  for (const id of ["board", "legend", "players", "story", "status", "seats"]) byId(id).replaceChildren();
  drawNotes();
}

/** Shows the next new step, unless the last one has only just been shown. */
function follow() {
  if (match === null || !isFollowing) return;
  const { step, last } = match.timeline;
  if (paceTimer !== 0 || step === last) return show(step);
  const backlog = last - step;
  show(step + Math.ceil(backlog / (8 * MAX_BACKLOG)));
  const next = () => {
    paceTimer = 0;
    if (match && match.timeline.step < match.timeline.last) follow();
  };
  paceTimer = window.setTimeout(next, backlog > MAX_BACKLOG ? PACE_MS / MAX_BACKLOG : PACE_MS);
}

function stopPacing() {
  clearTimeout(paceTimer);
  paceTimer = 0;
}

/** @param {number} step */
function goTo(step) {
  if (match === null) return;
  stopPacing();
  isFollowing = step >= match.timeline.last;
  show(step);
}

/** @param {number} step */
function show(step) {
  if (match === null) return;
  const { update, timeline, board } = match;
  byId("board").style.setProperty("--pace", `${Math.abs(step - timeline.step) <= 1 ? GLIDE_SECONDS : 0}s`);
  timeline.goTo(step);
  drawStory(timeline);
  const isAtEnd = timeline.step === timeline.last;
  const prompt = isAtEnd ? update.prompt : null;
  withChanges(timeline, prompt?.forecast ?? null, () => {
    board?.draw();
    drawPlayers(timeline);
  });
  if (prompt) beginTurn(prompt, update.turn, board, awaitUpdate);
  else endTurn(isFollowing && !update.isOver && !update.isHalted);

  Object.assign(slider, { max: timeline.last, value: timeline.step });
  byId("counter").textContent = `${timeline.step} / ${timeline.last}`;
  byId("hint").ariaDisabled = String(!update.prompt);
  byId("undo").ariaDisabled = String(!update.canUndo);
  drawStatus(update, timeline, isFollowing, playFromHere, () => goTo(Infinity));
  drawNotes();
}

/** Offers no turn until the server has answered. Its answer is then shown at once. */
function awaitUpdate() {
  if (match === null) return;
  stopPacing();
  endTurn(true);
  match.update = { ...match.update, prompt: null, isHalted: false };
  drawStatus(match.update, match.timeline, isFollowing, playFromHere, () => goTo(Infinity));
}

/**
 * Calls `draw` while the timeline shows a forecast, as one more step.
 * @param {Timeline} timeline
 * @param {Timeline["now"]["changes"] | null} changes
 * @param {() => void} draw
 */
function withChanges(timeline, changes, draw) {
  if (changes === null) return draw();
  timeline.replay.steps.push({ heading: "", out: timeline.now.out, changes, parts: [] });
  timeline.goTo(timeline.last);
  draw();
  timeline.goTo(timeline.last - 1);
  timeline.replay.steps.pop();
}

function drawNotes() {
  drawMatchNotes(match?.update ?? null, failure, goTo);
}

function playFromHere() {
  if (match === null) return;
  tell("playFrom", { step: match.timeline.step });
  isFollowing = true;
}

/** Each button's id, its key, and what both do. @type {[string, string, () => void][]} */
const COMMANDS = [
  ["first", "Home", () => goTo(0)],
  ["back", "PageUp", () => goTo(Math.max(0, (match?.timeline.step ?? 0) - 1))],
  ["forward", "PageDown", () => goTo((match?.timeline.step ?? 0) + 1)],
  ["last", "End", () => goTo(Infinity)],
  ["undo", "u", () => tell("undo", {})],
  ["hint", "h", askForHint],
  ["new-match", "n", () => tell("start", { record: newRecord() })],
];

for (const [id, , command] of COMMANDS) byId(id).addEventListener("click", command);
slider.addEventListener("input", () => goTo(Number(slider.value)));
byId("play-pane").addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input, select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const command = COMMANDS.find(([, key]) => key === event.key);
  command?.[2]();
  if (command || pressInTurn(event)) event.preventDefault();
});
onGameChange(drawNotes);
