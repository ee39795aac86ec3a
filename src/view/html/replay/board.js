// The board and its legend.

import { byId, html, svg, swatch, token } from "./elements.js";
import { figuresOf, headStat } from "./figures.js";
import { marksOver, marksUnder } from "./marks.js";
import { Grid } from "./shapes.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { Figure } from "./types.d.ts" */

/** Roughly the most row or column numbers to draw along one edge of the board. */
const MAX_RULER_MARKS = 20;

export class Board {
  /**
   * @param {{ rows: number, cols: number }} size
   * @param {Timeline} timeline
   */
  constructor(size, timeline) {
    this.grid = new Grid(size);
    this.timeline = timeline;
    this.figures = figuresOf(this.grid, timeline);
    this.scene = svg("g", {});
    this.overlay = svg("g", {});
    this.tokens = this.#makeTokens();

    const margin = Math.max(size.rows, size.cols) / 24;
    const edge = margin / 8;
    const board = byId("board");
    board.setAttribute(
      "viewBox",
      `${-margin} ${-margin} ${size.cols + margin + edge} ${size.rows + margin + edge}`,
    );
    board.append(
      ...this.#ground(),
      this.#rulers(margin),
      this.scene,
      ...this.tokens.map(({ element }) => element),
      this.overlay,
    );
    byId("legend").append(...this.figures.map((figure) => this.#legendEntry(figure)));
  }

  draw() {
    const shown = this.figures.filter((figure) => figure.isShown).flatMap((figure) => figure.draw());
    this.scene.replaceChildren(svg("g", {}, shown), ...marksUnder(this.grid, this.timeline));
    this.overlay.replaceChildren(...marksOver(this.grid, this.timeline));
    this.#placeTokens();
  }

  #ground() {
    const { rows, cols } = this.grid;
    const across = Array.from({ length: rows + 1 }, (_, row) => `M0 ${row}h${cols}`);
    const down = Array.from({ length: cols + 1 }, (_, col) => `M${col} 0v${rows}`);
    const floor = svg("rect", { class: "floor", width: cols, height: rows });
    return [floor, svg("path", { class: "grid", d: [...across, ...down].join("") })];
  }

  /** @param {number} margin */
  #rulers(margin) {
    const { rows, cols } = this.grid;
    const every = [1, 5, 10, 25].find((gap) => Math.max(rows, cols) <= gap * MAX_RULER_MARKS) ?? 1000;
    const marks = (/** @type {number} */ count) =>
      Array.from({ length: Math.ceil(count / every) }, (_, mark) => mark * every);
    return svg("g", { class: "ruler", "font-size": margin * 0.55 }, [
      ...marks(cols).map((col) => svg("text", { x: col + 0.5, y: -margin / 2 }, [String(col)])),
      ...marks(rows).map((row) => svg("text", { x: -margin / 2, y: row + 0.5 }, [String(row)])),
    ]);
  }

  /** A token stays in the page from step to step, so that its move can be animated. */
  #makeTokens() {
    const { variables, players } = this.timeline.replay;
    const places = variables.flatMap(({ extent, type }, variable) =>
      extent === "stat" && type === "cell" ? [variable] : [],
    );
    const head = headStat(this.timeline);
    // A token is smaller than a large cell, to show what lies under it, and larger on tiny cells, to stay visible.
    const side = Math.max(this.grid.rows, this.grid.cols);
    const fullSize = side < 8 ? 0.75 : Math.max(1, side / 30);
    return places.flatMap((variable) =>
      players.map((player, seat) => {
        const title = svg("title", {}, [`${player.name}.${variables[variable].name}`]);
        const element = svg("g", {}, [title, token(player, "head")]);
        return { element, variable, seat, size: variable === head ? fullSize : 0.55 };
      }),
    );
  }

  /** Tokens on one cell shrink, and stand in a ring. */
  #placeTokens() {
    const cellOf = (/** @type {{ variable: number, seat: number }} */ { variable, seat }) =>
      this.timeline.place(variable, seat);
    for (const own of this.tokens) {
      const cell = cellOf(own);
      own.element.style.display = typeof cell === "number" ? "" : "none";
      if (typeof cell !== "number") continue;
      const sharing = this.tokens.filter((other) => cellOf(other) === cell);
      const size = sharing.length > 1 ? Math.min(own.size, 0.58) : own.size;
      const angle = Math.PI * (1.25 + (2 * sharing.indexOf(own)) / sharing.length);
      const apart = sharing.length > 1 ? 0.28 : 0;
      const { row, col } = this.grid.place(cell);
      const x = col + (1 - size) / 2 + apart * Math.cos(angle);
      const y = row + (1 - size) / 2 + apart * Math.sin(angle);
      own.element.style.transform = `translate(${x}px, ${y}px) scale(${size})`;
      own.element.setAttribute("class", this.timeline.now.out.includes(own.seat) ? "token out" : "token");
    }
  }

  /** @param {Figure} figure */
  #legendEntry(figure) {
    const box = document.createElement("input");
    box.type = "checkbox";
    box.checked = figure.isShown;
    box.addEventListener("change", () => {
      figure.isShown = box.checked;
      this.draw();
    });
    return html("label", "", box, swatch(figure.sample()), figure.name);
  }
}
