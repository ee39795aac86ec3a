// Draws a look.

import { coloured, svg } from "./elements.js";
import { ONE_CELL } from "./grid.js";
import { disc, EMBLEMS, SHAPES } from "./shapes.js";

/** @import { Grid } from "./grid.js" */
/** @import { Look } from "./types.d.ts" */

/** On more cells than this, numbers and letters would be too small to read. */
export const MAX_LETTERED_CELLS = 900;
/** Asks for a symbol in the colour of its text, where a font also has it as an emoji. */
const AS_TEXT = "\ufe0e";

/**
 * A look on each of the cells.
 * @param {Grid} grid
 * @param {Look} look
 * @param {number[]} cells
 */
export function icons(grid, look, cells) {
  return coloured(look.colour, svg("g", {}, iconParts(grid, look, cells)));
}

/**
 * A look by itself, to stand in a line of text.
 * @param {Look} look
 */
export function icon(look) {
  return icons(ONE_CELL, look, [0]);
}

/**
 * @param {Grid} grid
 * @param {Look} look
 * @param {number[]} cells
 * @returns {SVGElement[]}
 */
function iconParts(grid, look, cells) {
  const written = (/** @type {string} */ className, /** @type {string} */ text) =>
    cells.map((cell) => grid.text(className, cell, text));
  switch (look.icon) {
    case "wall":
      return [grid.stamp(look.isColoured ? "wall coloured" : "wall", grid.cell, cells)];
    case "shape":
      return [grid.stamp("piece", SHAPES[look.shape], cells), grid.stamp("emblem", emblemOf(look), cells)];
    case "badge":
      return [grid.stamp("head", disc(0.44), cells), ...written("initial", look.text)];
    case "symbol":
      return written("symbol", look.text + AS_TEXT);
    case "picture":
      return written("picture", look.text);
    case "label":
      return cells.length <= MAX_LETTERED_CELLS && !isBlank(look) ? written("glyph", look.text) : [];
  }
}

/** @param {Look} look */
export function isBlank(look) {
  return look.icon === "label" && look.text === " ";
}

/** @param {Look} look */
export function emblemOf(look) {
  return look.icon === "shape" && look.emblem !== null ? EMBLEMS[look.emblem] : "";
}
