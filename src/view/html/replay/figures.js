// Draws each figure of the scene. The scene says how it looks, and the timeline where it is.

import { coloured, svg } from "./elements.js";
import { ONE_CELL } from "./grid.js";
import { emblemOf, icon, icons, isBlank } from "./icons.js";
import { countersDrawing, heatDrawing, tilesDrawing } from "./numbers.js";
import { BLOCK, STITCHES } from "./shapes.js";
import { tokenDrawing } from "./tokens.js";

/** @import { Grid } from "./grid.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { CellSet, Drawing, Figure, Look, Members, Place } from "./types.d.ts" */

/** @type {Drawing} */
const NOTHING = { samples: [], draw: () => [] };

/**
 * @param {Grid} grid
 * @param {Timeline} timeline
 * @param {Figure} figure
 * @returns {Drawing}
 */
export function drawingOf(grid, timeline, figure) {
  const still = (
    /** @type {number[]} */ cells,
    /** @type {(grid: Grid, cells: number[]) => SVGElement[]} */ shapes,
  ) => {
    const drawn = shapes(grid, cells);
    return { samples: [shapes(ONE_CELL, [0])], draw: () => drawn };
  };
  switch (figure.form) {
    case "floor":
      return NOTHING;
    case "terrain":
      if (!figure.isTinted && isBlank(figure.look)) return NOTHING;
      return still(figure.cells, (on, cells) => [
        ...(figure.isTinted ? [coloured(figure.look.colour, on.stamp("tint", on.cell, cells))] : []),
        icons(on, figure.look, cells),
      ]);
    case "zone":
      return still(figure.cells, (on, cells) => [
        ...["zone-rim", "zone"].map((look) =>
          coloured(figure.look.colour, on.stamp(look, on.inset(0.9), cells)),
        ),
        icons(on, figure.look, cells),
      ]);
    case "border":
      return still([], (on) => {
        const d = on === grid ? grid.outline(figure.edge) : "M.15 .5h.7";
        return ["border-rim", "border"].map((look) =>
          coloured(figure.colour, svg("path", { class: look, d })),
        );
      });
    case "numbers":
      return figure.isTiled ? tilesDrawing(grid, timeline, figure) : heatDrawing(grid, timeline, figure);
    case "counters":
      return countersDrawing(grid, timeline, figure);
    case "set":
      return setDrawing(grid, timeline, figure);
    case "members":
      return membersDrawing(grid, timeline, figure);
    case "token":
      return tokenDrawing(grid, timeline, figure);
  }
}

/**
 * @param {Grid} grid
 * @param {Timeline} timeline
 * @param {CellSet} set
 * @returns {Drawing}
 */
function setDrawing(grid, timeline, { place, seat, look, beneath, trailOf }) {
  const track = (/** @type {string} */ d) => [
    svg("path", { class: "track", d }),
    ...(seat ? [svg("path", { class: "stitch", d, "stroke-dasharray": STITCHES[seat] })] : []),
  ];
  const trail = (/** @type {number[]} */ cells, /** @type {Place} */ head) => {
    const route = routeThrough(timeline.cells(place), timeline.history(head));
    const ridden = new Set(route);
    const loose = cells.filter((cell) => !ridden.has(cell));
    const blocks = [grid.stamp("piece", BLOCK, loose), grid.stamp("emblem", emblemOf(look), loose)];
    return coloured(look.colour, svg("g", {}, [...blocks, ...track(grid.line(route))]));
  };
  const draw = () => {
    // The cells are sorted, so that a step is drawn the same whether it is reached forwards or backwards.
    const cells = [...timeline.cells(place)]
      .filter((cell) => beneath.every((layer) => !timeline.values[layer][cell]))
      .sort((one, other) => one - other);
    const drawn = trailOf ? trail(cells, trailOf) : icons(grid, look, cells);
    const isOut = seat !== null && timeline.step < timeline.last && timeline.now.out.includes(seat);
    drawn.classList.toggle("faded", isOut);
    return [drawn];
  };
  return {
    samples: [[trailOf ? coloured(look.colour, svg("g", {}, track("M.3 .5h.4"))) : icon(look)]],
    draw,
  };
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
 * @param {Members} layer
 * @returns {Drawing}
 */
function membersDrawing(grid, timeline, { variable, owners, members }) {
  const draw = () => {
    /** @type {Map<Look, number[]>} */
    const cellsByLook = new Map();
    for (const cell of timeline.filled(variable)) {
      const member = members.find(({ name }) => name === timeline.values[variable][cell]);
      const owner = owners.find(({ place }) => timeline.cells(place).has(cell));
      const look = owner ? member?.owned[owner.seat] : member?.unowned;
      if (look && !cellsByLook.get(look)?.push(cell)) cellsByLook.set(look, [cell]);
    }
    return Array.from(cellsByLook, ([look, cells]) => icons(grid, look, cells));
  };
  const samples = members.map(({ name, owned, unowned }) => [
    svg("title", {}, [name]),
    icon(owners.length > 0 ? owned[0] : unowned),
  ]);
  return { samples, draw };
}
