// The board and its legend.

import { html, svg, swatch } from "./elements.js";
import { drawingOf } from "./figures.js";
import { Grid } from "./grid.js";
import { ground, rulers } from "./ground.js";
import { marksOver, marksUnder } from "./marks.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { BoardSetting, Figure } from "./types.d.ts" */

/** The room that a border takes outside the cells. */
const BORDER_ROOM = 0.2;

/**
 * Whether a figure lies over the cells that a step marks, which would tint its letters.
 * @param {Figure} figure
 */
function isRaised(figure) {
  return figure.form === "numbers" ? figure.isTiled : ["token", "members", "counters"].includes(figure.form);
}

export class Board {
  /**
   * @param {BoardSetting} board
   * @param {Timeline} timeline
   * @param {Element} picture The `svg` element to draw in.
   * @param {Element} legend
   */
  constructor(board, timeline, picture, legend) {
    const { scene } = timeline.replay;
    const grid = new Grid(board.rowLabels.length, board.columnLabels.length, board.isHex);
    this.grid = grid;
    this.timeline = timeline;
    this.layers = scene.figures.map((figure) => ({
      figure,
      drawing: drawingOf(grid, timeline, figure),
      element: svg("g", {}),
    }));
    this.underlay = svg("g", {});
    this.overlay = svg("g", {});

    const borders = this.layers.filter(({ figure }) => figure.form === "border");
    const stack = this.layers.filter((layer) => !borders.includes(layer));
    const lowestRaised = stack.findIndex(({ figure }) => isRaised(figure));
    const elements = stack.map(({ element }) => element);
    elements.splice(lowestRaised < 0 ? elements.length : lowestRaised, 0, this.underlay);

    const [margin, room] = [Math.max(grid.width, grid.height) / 24, borders.length > 0 ? BORDER_ROOM : 0];
    const [before, after] = [margin + room, margin / 8 + room];
    const box = [-before, -before, grid.width + before + after, grid.height + before + after];
    picture.setAttribute("viewBox", box.join(" "));
    picture.replaceChildren(
      // The floor covers the inner half of each border's line.
      ...borders.map(({ element }) => element),
      ground(grid, scene),
      rulers(grid, board, margin * 0.55, margin / 2 + room),
      ...elements,
      this.overlay,
    );
    const listed = this.layers.filter(({ drawing }) => drawing.samples.length > 0);
    const names = new Set(listed.map(({ figure }) => figure.name));
    legend.replaceChildren(...Array.from(names, (name) => this.#legendEntry(name)));
  }

  draw() {
    for (const { figure, drawing, element } of this.layers) {
      const drawn = figure.isShown ? drawing.draw() : [];
      // An element that is put in again would jump to its new place, and not glide.
      if (drawn.length === 1 && drawn[0] === element.firstChild) continue;
      element.replaceChildren();
      for (const shape of drawn) element.append(shape);
    }
    this.underlay.replaceChildren(...marksUnder(this.grid, this.timeline));
    this.overlay.replaceChildren(...marksOver(this.grid, this.timeline));
  }

  /** @param {string} name */
  #legendEntry(name) {
    const layers = this.layers.filter(({ figure }) => figure.name === name);
    const box = document.createElement("input");
    box.type = "checkbox";
    box.checked = layers[0].figure.isShown;
    box.addEventListener("change", () => {
      for (const { figure } of layers) figure.isShown = box.checked;
      this.draw();
    });
    // The values of a table can be many, and then look alike.
    const samples = layers.flatMap(({ drawing }) => drawing.samples.map(swatch));
    return html("label", "", box, ...new Map(samples.map((one) => [one.innerHTML, one])).values(), name);
  }
}
