// Where the cells of a square or a hexagonal board lie.

import { svg } from "./elements.js";
import { hexagon, SQUARE, tile } from "./shapes.js";

/** @import { Edge } from "./types.d.ts" */

/** From the centre of a hexagon to a corner. */
const HEX_RADIUS = 1 / Math.sqrt(3);

export class Grid {
  /**
   * @param {number} rows
   * @param {number} cols
   * @param {boolean} isHex Whether each row lies half a cell to the right of the one above.
   */
  constructor(rows, cols, isHex) {
    this.rows = rows;
    this.cols = cols;
    this.isHex = isHex;
    this.width = cols + (isHex ? (rows - 1) / 2 : 0);
    this.height = isHex ? HEX_RADIUS * (1.5 * rows + 0.5) : rows;
    /** The outline of a whole cell. */
    this.cell = isHex ? hexagon(1) : SQUARE;
  }

  get cells() {
    return Array.from({ length: this.rows * this.cols }, (_, cell) => cell);
  }

  /**
   * The outline of a cell, made smaller.
   * @param {number} width
   */
  inset(width) {
    return this.isHex ? hexagon(width) : tile(width);
  }

  /** @param {number} cell */
  place(cell) {
    return { row: Math.floor(cell / this.cols), col: cell % this.cols };
  }

  /**
   * The centre of a place, which may lie off the board or between cells.
   * @param {{ row: number, col: number }} place
   */
  point({ row, col }) {
    if (!this.isHex) return { x: col + 0.5, y: row + 0.5 };
    return { x: col + 0.5 + row / 2, y: Number((HEX_RADIUS * (1 + 1.5 * row)).toFixed(4)) };
  }

  /**
   * The cell that a point lies in, if any.
   * @param {{ x: number, y: number }} point
   */
  cellAt({ x, y }) {
    const above = Math.floor(this.isHex ? (y / HEX_RADIUS - 1) / 1.5 : y - 0.5);
    const [one, other] = [above, above + 1].map((row) => {
      const place = { row, col: Math.floor(this.isHex ? x - row / 2 : x) };
      const centre = this.point(place);
      return { ...place, distance: Math.hypot(centre.x - x, centre.y - y) };
    });
    const { row, col } = one.distance < other.distance ? one : other;
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols ? row * this.cols + col : null;
  }

  /** @param {number} cell */
  centre(cell) {
    const { x, y } = this.point(this.place(cell));
    return `${x} ${y}`;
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
   * A line along the outside of the cells of one edge.
   * @param {Edge} edge
   */
  outline(edge) {
    const isAcross = edge === "top" || edge === "bottom";
    const sign = edge === "top" || edge === "left" ? -1 : 1;
    const [far, near] = [HEX_RADIUS, HEX_RADIUS / 2];
    // Each cell's corners on the bottom edge, or on the right one. The opposite edges are these turned half round.
    const hexCorners = isAcross
      ? [
          [-0.5, near],
          [0, far],
          [0.5, near],
        ]
      : [
          [0.5, -near],
          [0.5, near],
        ];
    const corners = this.isHex ? hexCorners : [isAcross ? [-0.5, 0.5] : [0.5, -0.5], [0.5, 0.5]];
    const [lastRow, lastCol] = [this.rows - 1, this.cols - 1];
    const points = Array.from({ length: isAcross ? this.cols : this.rows }, (_, along) => {
      const [row, col] = isAcross ? [lastRow, along] : [along, lastCol];
      const { x, y } = this.point(sign > 0 ? { row, col } : { row: lastRow - row, col: lastCol - col });
      return corners.map(([across, down]) => `${x + sign * across} ${y + sign * down}`);
    });
    return `M${points.flat().join("L")}`;
  }

  /**
   * @param {string} className
   * @param {number} cell
   * @param {string} text
   */
  text(className, cell, text) {
    return svg("text", { class: className, ...this.point(this.place(cell)) }, [text]);
  }
}

/** A board of one cell, on which samples and tokens are drawn. */
export const ONE_CELL = new Grid(1, 1, false);
