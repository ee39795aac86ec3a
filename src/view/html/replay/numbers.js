// The three ways to draw a layer of numbers.

import { coloured, svg } from "./elements.js";
import { ONE_CELL } from "./grid.js";
import { icon, MAX_LETTERED_CELLS } from "./icons.js";
import { disc } from "./shapes.js";

/** @import { Grid } from "./grid.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Counters, Drawing, Numbers } from "./types.d.ts" */

const HEAT_SHADES = 6;
/** A tile's colour deepens with each doubling of its number, this many times. */
const TILE_SHADES = 11;
/** A hole has room for a ring of this many counters around its number. */
const MAX_COUNTERS = 14;

/**
 * A layer as a heat map with its numbers.
 * @param {Grid} grid
 * @param {Timeline} timeline
 * @param {Numbers} layer
 * @returns {Drawing}
 */
export function heatDrawing(grid, timeline, { variable, colours: [above, below] }) {
  const shade = (/** @type {Grid} */ on, /** @type {number[]} */ cells, /** @type {number} */ depth) => {
    const path = coloured(depth < 0 ? below : above, on.stamp("tint", on.cell, cells));
    path.style.opacity = String((0.6 * Math.abs(depth)) / HEAT_SHADES);
    return path;
  };
  const draw = () => {
    const [numbers, cells] = [timeline.values[variable], timeline.filled(variable)];
    const size = (/** @type {number} */ cell) => Math.abs(Number(numbers[cell]));
    const largest = cells.reduce((most, cell) => Math.max(most, size(cell)), 0);
    const depths = Array.from({ length: HEAT_SHADES }, (_, index) => [index + 1, -index - 1]).flat();
    const depthOf = (/** @type {number} */ cell) =>
      Math.sign(Number(numbers[cell])) * Math.ceil((HEAT_SHADES * size(cell)) / largest);
    const ofDepth = (/** @type {number} */ depth) => cells.filter((cell) => depthOf(cell) === depth);
    const lettered = grid.rows * grid.cols <= MAX_LETTERED_CELLS && largest < 10000 ? cells : [];
    return [
      ...depths.map((depth) => shade(grid, ofDepth(depth), depth)),
      ...lettered.map((cell) => grid.text("glyph", cell, String(numbers[cell]))),
    ];
  };
  return { samples: [[shade(ONE_CELL, [0], 4), ONE_CELL.text("glyph", 0, "12")]], draw };
}

/**
 * A layer as tiles, each with its number as large as fits.
 * @param {Grid} grid
 * @param {Timeline} timeline
 * @param {Numbers} layer
 * @returns {Drawing}
 */
export function tilesDrawing(grid, timeline, { variable, colours: [above, below] }) {
  const numbered = (/** @type {Grid} */ on, /** @type {number} */ cell, /** @type {string} */ number) => {
    const depth = Math.min(1, Math.log2(Math.abs(Number(number))) / TILE_SHADES);
    const text = on.text("", cell, number);
    text.setAttribute("font-size", String(Math.min(0.48, 1.15 / number.length)));
    const parts = [
      on.stamp("", on.inset(0.9), [cell]),
      ...(on.rows * on.cols <= MAX_LETTERED_CELLS ? [text] : []),
    ];
    const tile = svg("g", { class: depth > 0.5 ? "tile deep" : "tile" }, parts);
    tile.style.setProperty("--depth", `${Math.round(8 + 92 * depth)}%`);
    return coloured(Number(number) < 0 ? below : above, tile);
  };
  const draw = () =>
    timeline.filled(variable).map((cell) => numbered(grid, cell, String(timeline.values[variable][cell])));
  return { samples: [[numbered(ONE_CELL, 0, "8")]], draw };
}

/**
 * A layer as holes, each with its number in a ring of that many counters.
 * @param {Grid} grid
 * @param {Timeline} timeline
 * @param {Counters} layer
 * @returns {Drawing}
 */
export function countersDrawing(grid, timeline, { variable, holes, look }) {
  const colours = new Map(holes);
  const hole = (/** @type {number} */ cell) => {
    const number = String(timeline.values[variable][cell] ?? 0);
    const { x, y } = grid.point(grid.place(cell));
    const counters = Array.from({ length: Math.min(Number(number), MAX_COUNTERS) }, (_, index) => {
      const turn = `rotate(${(360 * index) / Math.min(Number(number), MAX_COUNTERS)})`;
      const transform = `translate(${x} ${y}) ${turn} translate(0 -.32) scale(.17) translate(-.5 -.5)`;
      return svg("g", { transform }, [icon(look)]);
    });
    const text = grid.text("", cell, number);
    text.setAttribute("font-size", String(Math.min(0.36, 0.62 / number.length)));
    const parts = [grid.stamp("hollow", disc(0.45), [cell]), ...counters, text];
    return coloured(colours.get(cell) ?? look.colour, svg("g", { class: "hole" }, parts));
  };
  const draw = () => Array.from(new Set([...colours.keys(), ...timeline.filled(variable)]), hole);
  return { samples: [[icon(look)]], draw };
}
