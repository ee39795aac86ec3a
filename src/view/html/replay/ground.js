// The empty board, and its rulers.

import { coloured, svg } from "./elements.js";

/** @import { Grid } from "./grid.js" */
/** @import { BoardSetting, Scene } from "./types.d.ts" */

/** Roughly the most row or column labels to draw along one edge of the board. */
const MAX_RULER_MARKS = 26;

/**
 * @param {Grid} grid
 * @param {Scene} scene
 */
export function ground(grid, { ground, groundColour }) {
  const floor = grid.isHex
    ? grid.stamp("floor", grid.cell, grid.cells)
    : svg("rect", { class: "floor", width: grid.cols, height: grid.rows });
  const pattern = { cells: cellLines, plain: null, checkered: darkCells, lines: crossingLines }[ground];
  const element = svg("g", { class: `ground ${ground}` }, pattern ? [floor, pattern(grid)] : [floor]);
  element.classList.toggle("coloured", groundColour !== null);
  return groundColour === null ? element : coloured(groundColour, element);
}

/** @param {Grid} grid */
function cellLines(grid) {
  if (grid.isHex) return grid.stamp("grid", grid.cell, grid.cells);
  const across = Array.from({ length: grid.rows + 1 }, (_, row) => `M0 ${row}h${grid.cols}`);
  const down = Array.from({ length: grid.cols + 1 }, (_, col) => `M${col} 0v${grid.rows}`);
  return svg("path", { class: "grid", d: [...across, ...down].join("") });
}

/** @param {Grid} grid */
function darkCells(grid) {
  const isDark = (/** @type {number} */ cell) => {
    const { row, col } = grid.place(cell);
    return (grid.rows - 1 - row + col) % (grid.isHex ? 3 : 2) === 0;
  };
  return grid.stamp("dark", grid.cell, grid.cells.filter(isDark));
}

/** @param {Grid} grid */
function crossingLines(grid) {
  const { rows, cols } = grid;
  const join = (/** @type {number} */ from, /** @type {number} */ to) =>
    `M${grid.centre(from)}L${grid.centre(to)}`;
  const across = Array.from({ length: rows }, (_, row) => join(row * cols, row * cols + cols - 1));
  const down = Array.from({ length: cols }, (_, col) => join(col, (rows - 1) * cols + col));
  const slanted = (grid.isHex ? grid.cells : [])
    .filter((cell) => cell >= cols && cell % cols < cols - 1)
    .map((cell) => join(cell, cell - cols + 1));
  return svg("path", { class: "grid", d: [...across, ...down, ...slanted].join("") });
}

/**
 * The columns' labels above the board, and the rows' at its left.
 * @param {Grid} grid
 * @param {BoardSetting} board
 * @param {number} size The size of the letters.
 * @param {number} distance From the edge of the board to the middle of a label.
 */
export function rulers(grid, { rowLabels, columnLabels }, size, distance) {
  const every = [1, 5, 10, 25].find((gap) => Math.max(grid.rows, grid.cols) <= gap * MAX_RULER_MARKS) ?? 1000;
  const columns = columnLabels.map((label, col) => ({ label, x: col + 0.5, y: -distance }));
  const rows = rowLabels.map((label, row) => {
    const { x, y } = grid.point({ row, col: 0 });
    return { label, x: x - 0.5 - distance, y };
  });
  const marks = [columns, rows].flatMap((line) => line.filter((_, index) => index % every === 0));
  return svg(
    "g",
    { class: "ruler", "font-size": size },
    marks.map(({ label, x, y }) => svg("text", { x, y }, [label])),
  );
}
