// What the board marks for one step only: tested cells, changed pieces, refusals and losses.

import { coloured, svg } from "./elements.js";
import { headStat } from "./figures.js";
import { BLOCK, BURST, CROSS, tile } from "./shapes.js";

/** @import { Grid } from "./shapes.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * The marks that lie under the tokens.
 * @param {Grid} grid
 * @param {Timeline} timeline
 */
export function marksUnder(grid, timeline) {
  const { players, variables } = timeline.replay;
  // Each seat's tiles have their own size, so that all show where areas overlap.
  const areas = timeline.now.parts.flatMap(({ seat, tested }) =>
    seat === null || !tested
      ? []
      : [coloured(players[seat].colour, grid.stamp("tested", tile(0.94 - 0.09 * seat), tested))],
  );
  const remains = (timeline.now.remains ?? [])
    .filter(([variable]) => variables[variable].type === "cells")
    .map(([, seat, cells]) => coloured(players[seat].colour, grid.stamp("remains", BLOCK, cells)));
  return [...areas, ...remains, news(grid, timeline)];
}

/**
 * The marks that lie over the tokens.
 * @param {Grid} grid
 * @param {Timeline} timeline
 */
export function marksOver(grid, timeline) {
  const head = headStat(timeline);
  const places = head < 0 ? [] : timeline.losers.map((seat) => timeline.place(head, seat));
  const refused = timeline.now.parts.flatMap(({ refusedAt }) => refusedAt ?? []);
  const lost = places.filter((cell) => typeof cell === "number");
  return [...outlined(grid, "refused", CROSS, refused), ...outlined(grid, "lost", BURST, lost)];
}

/**
 * Lines with a halo, which show on any background.
 * @param {Grid} grid
 * @param {string} className
 * @param {string} shape
 * @param {number[]} cells
 */
function outlined(grid, className, shape, cells) {
  if (cells.length === 0) return [];
  return [
    svg(
      "g",
      { class: "alert" },
      ["halo", className].map((look) => grid.stamp(look, shape, cells)),
    ),
  ];
}

/**
 * Outlines the pieces that this step added, removed or captured. A game with moving tokens needs no outlines.
 * @param {Grid} grid
 * @param {Timeline} timeline
 */
function news(grid, timeline) {
  const isNeeded = timeline.step > 0 && headStat(timeline) < 0;
  const changed = timeline.now.changes.flatMap(([, , value]) => (Array.isArray(value) ? value : []));
  return grid.stamp("news", tile(0.88), new Set(isNeeded ? changed : []));
}
