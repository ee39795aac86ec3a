// What the board marks for one step only: tested cells, changed pieces, refusals and losses.

import { coloured, svg } from "./elements.js";
import { BLOCK, BURST, CROSS } from "./shapes.js";

/** @import { Grid } from "./grid.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Figure } from "./types.d.ts" */

/**
 * The marks that lie under the tokens.
 * @param {Grid} grid
 * @param {Timeline} timeline
 */
export function marksUnder(grid, timeline) {
  const { players, scene } = timeline.replay;
  // Where numbers fill the cells, nothing aims at an area, and the marks would only frame the numbers.
  const isCovered = scene.figures.some(
    (figure) => figure.form === "counters" || (figure.form === "numbers" && figure.isTiled),
  );
  const marksAreas = !isCovered || playersTokens(timeline).length > 0;
  // Each seat's tiles have their own size, so that all show where areas overlap.
  const areas = timeline.now.parts.flatMap(({ seat, tested }) =>
    seat === null || !tested || !marksAreas
      ? []
      : [coloured(players[seat].look.colour, grid.stamp("tested", grid.inset(0.94 - 0.09 * seat), tested))],
  );
  const remains = scene.figures.flatMap((figure) =>
    figure.form === "set" && timeline.remains(figure.place).length > 0
      ? [coloured(figure.look.colour, grid.stamp("remains", BLOCK, timeline.remains(figure.place)))]
      : [],
  );
  return [...areas, ...remains, news(grid, timeline)];
}

/**
 * The marks that lie over the tokens.
 * @param {Grid} grid
 * @param {Timeline} timeline
 */
export function marksOver(grid, timeline) {
  const places = playersTokens(timeline)
    .filter(({ seat }) => timeline.losers.some((loser) => loser === seat))
    .map(({ place }) => timeline.cellOf(place));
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
  const isNeeded = timeline.step > 0 && playersTokens(timeline).length === 0;
  const changedIn = (/** @type {Figure} */ figure) =>
    timeline.now.changes.flatMap(([variable, index, value]) => {
      if (figure.form === "members" && figure.variable === variable) return [index];
      return figure.form === "set" && figure.place.variable === variable && Array.isArray(value) ? value : [];
    });
  const changed = isNeeded ? timeline.replay.scene.figures.flatMap(changedIn) : [];
  return grid.stamp("news", grid.inset(0.92), new Set(changed));
}

/**
 * The tokens that say where the players are.
 * @param {Timeline} timeline
 */
function playersTokens(timeline) {
  return timeline.replay.scene.figures.flatMap((figure) =>
    figure.form === "token" && figure.seat !== null && !figure.isSmall ? [figure] : [],
  );
}
