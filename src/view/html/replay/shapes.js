// Paths on the board, where a cell is one unit wide. Each is written from a cell's centre.

/** @import { Shape } from "./types.d.ts" */

export const SQUARE = "m-.5-.5h1v1h-1z";
export const BLOCK = "m-.28-.28h.56v.56h-.56z";
export const CROSS = "m-.22-.22l.44.44m0-.44l-.44.44";
/** Rays that stand around a token. */
export const BURST =
  "m.52 0h.2m-1.24 0h-.2m.72 .52v.2m0-1.24v-.2m.37 1.09l.14.14m-.88-.88l-.14-.14m.88 .14l.14-.14m-.88 .88l-.14.14";

/** @type {Record<Shape, string>} */
export const SHAPES = {
  disc: disc(0.4),
  block: tile(0.72),
  diamond: "m0-.32l.32.32l-.32.32l-.32-.32z",
  triangle: "m0-.3l.3.54h-.6z",
  plus: "m-.1-.3h.2v.2h.2v.2h-.2v.2h-.2v-.2h-.2v-.2h.2z",
  cross: "m0-.09l.24-.24l.09.09l-.24.24l.24.24l-.09.09l-.24-.24l-.24.24l-.09-.09l.24-.24l-.24-.24l.09-.09z",
  // The inner circle runs the other way round, and so is left empty.
  ring: `${disc(0.34)}m.12 0a.22.22 0 1 1 .44 0a.22.22 0 1 1-.44 0z`,
};

/** Each seat's emblem, which tells pieces apart without their colour. */
export const EMBLEMS = [
  "",
  disc(0.17),
  "m-.16 0h.32m-.16-.16v.32",
  "m0-.17l.16.29h-.32z",
  "m-.13-.13h.26v.26h-.26z",
  "m-.13-.13l.26.26m0-.26l-.26.26",
  "m-.17 0h.34",
  "m0-.17v.34",
];

/** Each seat's dashes, which tell trails apart without their colour. */
export const STITCHES = ["", ".01 .32", ".3 .2", "none", ".3 .2 .01 .2", ".7 .3", ".01 .12 .01 .4", ".1 .9"];

/** @param {number} radius */
export function disc(radius) {
  const half = `a${radius} ${radius} 0 1 0`;
  return `m${-radius} 0${half} ${2 * radius} 0${half} ${-2 * radius} 0z`;
}

/**
 * A square with round corners.
 * @param {number} side
 */
export function tile(side) {
  const edge = side - 0.2;
  return `m${-edge / 2} ${-side / 2}h${edge}q.1 0 .1.1v${edge}q0 .1-.1.1h${-edge}q-.1 0-.1-.1v${-edge}q0-.1.1-.1z`;
}

/**
 * A hexagon that stands on a corner.
 * @param {number} width
 */
export function hexagon(width) {
  const [half, side, rise] = [2, Math.sqrt(3), Math.sqrt(12)].map((parts) => (width / parts).toFixed(4));
  return `m0-${side}l${half} ${rise}v${side}l-${half} ${rise}l-${half}-${rise}v-${side}z`;
}
