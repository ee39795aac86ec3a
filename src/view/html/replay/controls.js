// Starts the page, and ties the buttons, the slider and the keys to the timeline.

import { Board } from "./board.js";
import { byId } from "./elements.js";
import { drawPlayers } from "./panels.js";
import { drawStory } from "./story.js";
import { Timeline } from "./timeline.js";

/** @import { Replay } from "./types.d.ts" */

/** Play begins at the slowest speed that ends the match within this many seconds. */
const PLEASANT_LENGTH = 20;
const GLIDE_SECONDS = 0.14;
/** Safari refuses more than 100 changes of address in 30 seconds. */
const ADDRESS_DELAY_MS = 320;

/** @type {Replay} */
const shownReplay = JSON.parse(byId("data").textContent ?? "");
const shownTimeline = new Timeline(shownReplay);
const shownBoard =
  shownReplay.board && new Board(shownReplay.board, shownTimeline, byId("board"), byId("legend"));
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
let timer = 0;
let addressTimer = 0;
/** Space presses a control only if the keyboard led to it. A click leaves the focus on a control too. */
let isTabbing = false;

/** @param {number} step */
function show(step) {
  const isGliding =
    Math.abs(step - shownTimeline.step) === 1 && (timer === 0 || 1 / Number(speed.value) > GLIDE_SECONDS);
  byId("board").style.setProperty("--pace", `${isGliding ? GLIDE_SECONDS : 0}s`);
  shownTimeline.goTo(step);
  shownBoard?.draw();
  drawPlayers(shownTimeline);
  drawStory(shownTimeline, "Press play, or step with the arrow keys.");
  slider.value = String(shownTimeline.step);
  byId("counter").textContent = `${shownTimeline.step} / ${shownTimeline.last}`;
  if (addressTimer === 0) addressTimer = setTimeout(writeAddress, ADDRESS_DELAY_MS);
}

/** Keeps the step in the address, so that a reload or a copied link opens at it. */
function writeAddress() {
  addressTimer = 0;
  // A page inside a notebook's frame has no address of its own, and may not change the notebook's.
  if (location.protocol !== "about:" && (location.hash || shownTimeline.step > 0)) {
    history.replaceState(null, "", `#${shownTimeline.step}`);
  }
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(tick, 1000 / Number(speed.value)) : 0;
  byId("play").setAttribute("aria-pressed", String(isPlaying));
  // Steps are not announced during playback, as a screen reader could not keep up.
  byId("story").setAttribute("aria-live", isPlaying ? "off" : "polite");
}

function tick() {
  show(shownTimeline.step + 1);
  if (shownTimeline.step === shownTimeline.last) setPlaying(false);
}

function playOrPause() {
  if (timer === 0 && shownTimeline.step === shownTimeline.last) show(0);
  setPlaying(timer === 0);
}

/** @param {number} step */
function jump(step) {
  setPlaying(false);
  show(step);
}

/** An address that ends in `#12` opens at that step. */
function followAddress() {
  jump(Number.parseInt(location.hash.slice(1), 10) || 0);
}

/** On a narrow screen the board gets the height that is left, and the heading may take any number of lines. */
function measureHeading() {
  byId("stage").style.setProperty("--above-stage", `${byId("stage").offsetTop}px`);
}

/** Each button's id, its key, and what both do. @type {[string, string, () => void][]} */
const COMMANDS = [
  ["first", "Home", () => jump(0)],
  ["back", "ArrowLeft", () => jump(shownTimeline.step - 1)],
  ["play", " ", playOrPause],
  ["forward", "ArrowRight", () => jump(shownTimeline.step + 1)],
  ["last", "End", () => jump(shownTimeline.last)],
];

/** @param {KeyboardEvent} event */
function pressKey(event) {
  isTabbing ||= event.key === "Tab";
  const command = COMMANDS.find(([, key]) => key === event.key);
  const pressesAControl =
    event.key === " " &&
    isTabbing &&
    event.target instanceof Element &&
    event.target.matches("button, select, label input");
  if (!command || pressesAControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  command[2]();
}

byId("title").textContent = shownReplay.title;
byId("result").textContent = shownReplay.result;
byId("counter").style.minWidth = `${2 * String(shownTimeline.last).length + 2}ch`;
slider.max = String(shownTimeline.last);
speed.value =
  [...speed.options].find(({ value }) => shownTimeline.last <= PLEASANT_LENGTH * Number(value))?.value ??
  "60";

for (const [id, , command] of COMMANDS) byId(id).addEventListener("click", command);
document.addEventListener("keydown", pressKey);
document.addEventListener("pointerdown", () => {
  isTabbing = false;
});
slider.addEventListener("input", () => jump(Number(slider.value)));
speed.addEventListener("change", () => setPlaying(timer !== 0));
window.addEventListener("hashchange", followAddress);
window.addEventListener("resize", measureHeading);
measureHeading();
followAddress();
