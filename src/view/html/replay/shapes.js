// Paths on the board, where a cell is one unit wide. Each is written from a cell's centre.

import { svg } from "./elements.js";

export const SQUARE = "m-.5-.5h1v1h-1z";
export const DISC = "m-.38 0a.38.38 0 1 0 .76 0a.38.38 0 1 0-.76 0z";
export const BLOCK = "m-.28-.28h.56v.56h-.56z";
export const CROSS = "m-.22-.22l.44.44m0-.44l-.44.44";
/** Rays that stand around a token. */
export const BURST =
  "m.52 0h.2m-1.24 0h-.2m.72 .52v.2m0-1.24v-.2m.37 1.09l.14.14m-.88-.88l-.14-.14m.88 .14l.14-.14m-.88 .88l-.14.14";

/** The shapes for vars, which belong to no player. */
export const NEUTRAL_SHAPES = [
  "m0-.32l.32.32l-.32.32l-.32-.32z",
  "m0-.3l.3.54h-.6z",
  "m-.1-.3h.2v.2h.2v.2h-.2v.2h-.2v-.2h-.2v-.2h.2z",
  BLOCK,
];

/** Each seat's emblem, which tells pieces apart without their colour. */
export const EMBLEMS = [
  "",
  "m-.17 0a.17.17 0 1 0 .34 0a.17.17 0 1 0-.34 0z",
  "m-.16 0h.32m-.16-.16v.32",
  "m0-.17l.16.29h-.32z",
  "m-.13-.13h.26v.26h-.26z",
  "m-.13-.13l.26.26m0-.26l-.26.26",
  "m-.17 0h.34",
  "m0-.17v.34",
];

/** Each seat's dashes, which tell trails apart without their colour. */
export const STITCHES = ["", ".01 .32", ".3 .2", "none", ".3 .2 .01 .2", ".7 .3", ".01 .12 .01 .4", ".1 .9"];

/**
 * A square with round corners.
 * @param {number} side
 */
export function tile(side) {
  const edge = side - 0.2;
  return `m${-edge / 2} ${-side / 2}h${edge}q.1 0 .1.1v${edge}q0 .1-.1.1h${-edge}q-.1 0-.1-.1v${-edge}q0-.1.1-.1z`;
}

export class Grid {
  /** @param {{ rows: number, cols: number }} size */
  constructor({ rows, cols }) {
    this.rows = rows;
    this.cols = cols;
  }

  /** @param {number} cell */
  place(cell) {
    return { row: Math.floor(cell / this.cols), col: cell % this.cols };
  }

  /** @param {number} cell */
  centre(cell) {
    const { row, col } = this.place(cell);
    return `${col + 0.5} ${row + 0.5}`;
  }

  /**
   * One path, with `shape` on each of the cells.
   * @param {string} className
   * @param {string} shape
   * @param {Iterable<number>} cells
   */
  stamp(className, shape, cells) {
    return svg("path", {
      class: className,
      d: Array.from(cells, (cell) => `M${this.centre(cell)}${shape}`).join(""),
    });
  }

  /**
   * A line through the cells, which breaks where two are not neighbours.
   * @param {number[]} cells
   */
  line(cells) {
    const leg = (/** @type {number} */ cell, /** @type {number} */ index) => {
      const [from, to] = [this.place(cells[index - 1] ?? cell), this.place(cell)];
      const isJoined = index > 0 && Math.abs(from.row - to.row) <= 1 && Math.abs(from.col - to.col) <= 1;
      return isJoined ? `L${this.centre(cell)}` : `M${this.centre(cell)}h0`;
    };
    return cells.map(leg).join("");
  }

  /**
   * @param {number} cell
   * @param {string} text
   */
  glyph(cell, text) {
    const { row, col } = this.place(cell);
    return svg("text", { class: "glyph", x: col + 0.5, y: row + 0.5 }, [text]);
  }
}
