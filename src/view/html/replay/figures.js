// What stands on the board. Each variable is drawn by its type alone.

import { coloured, svg } from "./elements.js";
import { BLOCK, DISC, EMBLEMS, NEUTRAL_SHAPES, SQUARE, STITCHES, tile } from "./shapes.js";

/** @import { Grid } from "./shapes.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Figure, Terrain } from "./types.d.ts" */

const FLOOR_CHARACTERS = [" ", ".", "-"];
/** On a larger board, numbers and letters would be too small to read. */
const MAX_LETTERED_CELLS = 900;
const NEUTRAL_COLOURS = ["purple", "orange", "cyan", "grey"];
/** For each layer, the colours of the numbers above and below zero. */
const LAYER_COLOURS = [
  ["orange", "blue"],
  ["cyan", "red"],
  ["purple", "green"],
];

/**
 * Everything on the board except the players' tokens, lowest layer first.
 * @param {Grid} grid
 * @param {Timeline} timeline
 * @returns {Figure[]}
 */
export function figuresOf(grid, timeline) {
  const { terrains, variables, players } = timeline.replay;
  const numbered = variables.map((variable, number) => ({ ...variable, number }));
  const layers = numbered.filter(({ extent }) => extent === "layer");
  const sets = numbered.filter(({ extent, type }) => extent === "stat" && type === "cells");
  const neutral = numbered.filter(({ extent, type }) => extent === "var" && type.startsWith("cell"));
  const isFloor = (/** @type {Terrain} */ terrain) =>
    terrain.characters.some((one) => FLOOR_CHARACTERS.includes(one));
  return [
    ...terrains
      .filter((terrain) => !isFloor(terrain))
      .map((terrain, kind) => terrainFigure(grid, timeline, terrain, kind)),
    ...layers.map(({ number }, kind) => layerFigure(grid, timeline, number, kind)),
    ...sets.flatMap(({ number }) => players.map((_, seat) => setFigure(grid, timeline, number, seat))),
    ...neutral.map(({ number }, kind) => neutralFigure(grid, timeline, number, kind)),
  ];
}

/**
 * The stat that says where a player is, or -1.
 * @param {Timeline} timeline
 */
export function headStat(timeline) {
  return timeline.replay.variables.findIndex(
    (one) => one.extent === "stat" && one.type === "cell" && !one.isFixed,
  );
}

/**
 * @param {Grid} grid
 * @param {Timeline} timeline
 * @param {Terrain} terrain
 * @param {number} kind
 * @returns {Figure}
 */
function terrainFigure(grid, timeline, terrain, kind) {
  const shapes = (/** @type {number[]} */ cells) => {
    if (terrain.characters.includes("#")) return [grid.stamp("wall", SQUARE, cells)];
    const tint = coloured(NEUTRAL_COLOURS[kind % NEUTRAL_COLOURS.length], grid.stamp("tint", SQUARE, cells));
    const lettered = cells.length <= MAX_LETTERED_CELLS ? cells : [];
    return [tint, ...lettered.map((cell) => grid.glyph(cell, terrain.characters[0]))];
  };
  const drawn = shapes(terrain.cells);
  const isShown = !isSuperseded(timeline, terrain);
  return { name: terrain.name, isShown, sample: () => shapes([0]), draw: () => drawn };
}

/**
 * A terrain that only says where a variable starts would still show food that has been eaten, so it starts hidden.
 * @param {Timeline} timeline
 * @param {Terrain} terrain
 */
function isSuperseded(timeline, terrain) {
  const { steps, variables } = timeline.replay;
  const starts = steps[0].changes.filter(
    ([variable]) => !variables[variable].isFixed && variables[variable].type.startsWith("cell"),
  );
  const held = new Set(starts.flatMap(([, , value]) => value));
  return terrain.isOnlyForStart && terrain.cells.every((cell) => held.has(cell));
}

/**
 * A layer is a heat map with its numbers. Those below zero have a colour of their own.
 * @param {Grid} grid
 * @param {Timeline} timeline
 * @param {number} variable
 * @param {number} kind
 * @returns {Figure}
 */
function layerFigure(grid, timeline, variable, kind) {
  const SHADES = 6;
  const [above, below] = LAYER_COLOURS[kind % LAYER_COLOURS.length];
  const shade = (/** @type {number[]} */ cells, /** @type {number} */ depth) => {
    const path = coloured(depth < 0 ? below : above, grid.stamp("tint", SQUARE, cells));
    path.style.opacity = String((0.6 * Math.abs(depth)) / SHADES);
    return path;
  };
  const draw = () => {
    const numbers = timeline.values[variable];
    const cells = Array.from(numbers.keys()).filter((cell) => numbers[cell]);
    const size = (/** @type {number} */ cell) => Math.abs(Number(numbers[cell]));
    const largest = cells.reduce((most, cell) => Math.max(most, size(cell)), 0);
    const depths = Array.from({ length: SHADES }, (_, index) => [index + 1, -index - 1]).flat();
    const ofDepth = (/** @type {number} */ depth) =>
      cells.filter(
        (cell) => Math.sign(Number(numbers[cell])) * Math.ceil((SHADES * size(cell)) / largest) === depth,
      );
    const lettered = grid.rows * grid.cols <= MAX_LETTERED_CELLS && largest < 10000 ? cells : [];
    return [
      ...depths.map((depth) => shade(ofDepth(depth), depth)),
      ...lettered.map((cell) => grid.glyph(cell, String(numbers[cell]))),
    ];
  };
  const name = timeline.replay.variables[variable].name;
  return {
    name,
    isShown: !isBookkeeping(timeline, variable),
    sample: () => [shade([0], 4), grid.glyph(0, "12")],
    draw,
  };
}

/**
 * A layer that is written only where the players have been repeats what their trails show, so it starts hidden.
 * @param {Timeline} timeline
 * @param {number} layer
 */
function isBookkeeping(timeline, layer) {
  const { steps, variables } = timeline.replay;
  const changes = steps.flatMap((step) => step.changes);
  const ofPlayers = changes.filter(
    ([variable]) => variables[variable].extent === "stat" && variables[variable].type.startsWith("cell"),
  );
  const occupied = new Set(ofPlayers.flatMap(([, , value]) => value));
  return changes.every(([variable, cell]) => variable !== layer || occupied.has(cell));
}

/**
 * A player's set is a zone if it never changes, a trail if the player has a token, and otherwise pieces.
 * @param {Grid} grid
 * @param {Timeline} timeline
 * @param {number} variable
 * @param {number} seat
 * @returns {Figure}
 */
function setFigure(grid, timeline, variable, seat) {
  const { variables, players } = timeline.replay;
  const head = headStat(timeline);
  // Black and white pieces need no emblem, as colour-blind readers can tell them apart.
  const emblem = ["black", "white"].includes(players[seat].colour) ? "" : EMBLEMS[seat];
  const stitch = (/** @type {string} */ d) =>
    seat === 0 ? [] : [svg("path", { class: "stitch", d, "stroke-dasharray": STITCHES[seat] })];
  const shapes = (/** @type {number[]} */ cells, /** @type {number[]} */ route) => {
    if (variables[variable].isFixed)
      return ["zone-rim", "zone"].map((look) => grid.stamp(look, tile(0.9), cells));
    if (head < 0) return [grid.stamp("piece", DISC, cells), grid.stamp("emblem", emblem, cells)];
    const [ridden, line] = [new Set(route), grid.line(route)];
    const loose = cells.filter((cell) => !ridden.has(cell));
    return [
      grid.stamp("piece", BLOCK, loose),
      grid.stamp("emblem", emblem, loose),
      svg("path", { class: "track", d: line }),
      ...stitch(line),
    ];
  };
  const group = (/** @type {SVGElement[]} */ children, /** @type {boolean} */ isOut) => [
    coloured(players[seat].colour, svg("g", { class: isOut ? "faded" : "" }, children)),
  ];
  const draw = () => {
    const cells = timeline.cells(variable, seat);
    const route = head < 0 ? [] : routeThrough(cells, timeline.history(head, seat));
    return group(
      shapes(inOrder(cells), route),
      timeline.step < timeline.last && timeline.now.out.includes(seat),
    );
  };
  const sample = () => {
    const isTrail = head >= 0 && !variables[variable].isFixed;
    const line = "M.3 .5h.4";
    return group(
      isTrail ? [svg("path", { class: "track", d: line }), ...stitch(line)] : shapes([0], []),
      false,
    );
  };
  return { name: `${players[seat].name}.${variables[variable].name}`, isShown: true, sample, draw };
}

/**
 * The path that a player's token took, oldest cell first, as far back as it stays within `cells`.
 * @param {Set<number>} cells
 * @param {Iterable<unknown>} places The head's, the latest first.
 */
function routeThrough(cells, places) {
  /** @type {Set<number>} */
  const route = new Set();
  for (const place of places) {
    if (typeof place !== "number" || route.has(place)) continue;
    if (route.size > 0 && !cells.has(place)) break;
    route.add(place);
  }
  return [...route].some((cell) => cells.has(cell)) ? [...route].reverse() : [];
}

/**
 * @param {Grid} grid
 * @param {Timeline} timeline
 * @param {number} variable
 * @param {number} kind
 * @returns {Figure}
 */
function neutralFigure(grid, timeline, variable, kind) {
  const { name, type } = timeline.replay.variables[variable];
  const shapes = (/** @type {Iterable<number>} */ cells) => {
    const path = grid.stamp("piece", NEUTRAL_SHAPES[kind % NEUTRAL_SHAPES.length], cells);
    return [coloured(NEUTRAL_COLOURS[kind % NEUTRAL_COLOURS.length], path)];
  };
  const place = () => timeline.values[variable].filter((cell) => typeof cell === "number");
  const draw = () => shapes(type === "cells" ? inOrder(timeline.cells(variable, 0)) : place());
  return { name, isShown: true, sample: () => shapes([0]), draw };
}

/**
 * The cells are sorted, so that a step is drawn the same whether it is reached forwards or backwards.
 * @param {Set<number>} cells
 */
function inOrder(cells) {
  return [...cells].sort((one, other) => one - other);
}
