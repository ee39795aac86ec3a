// The pieces that stand for single cells. Each stays in the page from step to step, so that its move can be animated.

import { coloured, svg } from "./elements.js";
import { icon } from "./icons.js";

/** @import { Grid } from "./grid.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Drawing, Figure, Note, Token } from "./types.d.ts" */

/** The size of a note's letters, and the room beside them, as parts of the token's size. */
const NOTE_SIZE = 0.28;
const NOTE_PADDING = 0.1;
const MAX_NOTE_WIDTH = 1.25;

const measurer = document.createElement("canvas").getContext("2d");

/**
 * @param {Grid} grid
 * @param {Timeline} timeline
 * @param {Figure & Token} token
 * @returns {Drawing}
 */
export function tokenDrawing(grid, timeline, token) {
  const notes = svg("g", {});
  const element = svg("g", {}, [svg("title", {}, [token.name]), icon(token.look), notes]);
  const draw = () => {
    const cell = timeline.cellOf(token.place);
    if (cell === null) return [];
    element.style.transform = stand(grid, timeline, token, cell);
    const isOut = token.seat !== null && timeline.now.out.includes(token.seat);
    element.setAttribute("class", isOut ? "token out" : "token");
    notes.replaceChildren(...label(timeline, token.notes));
    return [element];
  };
  return { samples: [[icon(token.look)]], draw };
}

/**
 * The transform that puts a token on its cell. Tokens on one cell shrink, and stand in a ring.
 * @param {Grid} grid
 * @param {Timeline} timeline
 * @param {Figure & Token} token
 * @param {number} cell
 */
function stand(grid, timeline, token, cell) {
  const sharing = timeline.replay.scene.figures.filter(
    (other) => other.form === "token" && other.isShown && timeline.cellOf(other.place) === cell,
  );
  // A token is smaller than a large cell, to show what lies under it, and larger on tiny cells, to stay visible.
  const side = Math.max(grid.rows, grid.cols);
  const alone = token.isSmall ? 0.55 : side < 8 ? 0.75 : Math.max(1, side / 30);
  // Discs may overlap a little, but a note must stay in view. Then up to four tokens take a corner each.
  const hasNotes = sharing.some((other) => other.form === "token" && other.notes.length > 0);
  const [shrunk, radius] = hasNotes ? [0.4, 0.35] : [0.58, 0.28];
  const [size, apart] = sharing.length > 1 ? [Math.min(alone, shrunk), radius] : [alone, 0];
  const places = hasNotes && sharing.length === 3 ? 4 : sharing.length;
  const angle = Math.PI * (1.25 + (2 * sharing.indexOf(token)) / places);
  const { x, y } = grid.point(grid.place(cell));
  const [left, top] = [x - size / 2 + apart * Math.cos(angle), y - size / 2 + apart * Math.sin(angle)];
  return `translate(${left}px, ${top}px) scale(${size})`;
}

/**
 * A token's notes, on a plate at its foot.
 * @param {Timeline} timeline
 * @param {Note[]} notes
 */
function label(timeline, notes) {
  const spans = notes.flatMap(({ place, prefix, colour, marks }) => {
    const value = timeline.value(place);
    if (value === null) return [];
    const span = svg("tspan", {}, [`${prefix ?? ""}${new Map(marks).get(String(value)) ?? value}`]);
    return [" ", colour === null ? span : coloured(colour, span)];
  });
  if (spans.length === 0) return [];
  const text = svg("text", { "font-size": NOTE_SIZE }, spans.slice(1));
  const width = NOTE_SIZE * widthInEms(text.textContent) + 2 * NOTE_PADDING;
  const plate = svg("rect", { x: -width / 2, y: -0.17, width, height: 0.34, rx: 0.17 });
  const transform = `translate(.5 .95) scale(${Math.min(1, MAX_NOTE_WIDTH / width)})`;
  return [svg("g", { class: "note", transform }, [plate, text])];
}

/**
 * The width of a note's text. It is measured on a canvas, because a token that is not yet in the page has no size.
 * @param {string} text
 */
function widthInEms(text) {
  if (measurer === null) return text.length;
  measurer.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;
  return measurer.measureText(text).width / 100;
}
