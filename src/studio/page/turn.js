// A person's turn: joins the board, the buttons and the keys to the picker.

import { byId, coloured, svg } from "../../view/html/replay/elements.js";
import { cellName } from "../../view/html/replay/panels.js";
import { CROSS, disc } from "../../view/html/replay/shapes.js";
import { drawAnswer, drawChoices } from "./choices.js";
import { Picker } from "./picker.js";
import { ask, tell } from "./socket.js";

/** @import { Board } from "../../view/html/replay/board.js" */
/** @import { Action, Answer, Prompt, Question, Row } from "./types.d.ts" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** With more targets than this, nearly every empty cell is one, and marks would only hide the board. */
const MAX_MARKED_TARGETS = 48;

const overlay = svg("g", { id: "overlay" });
/** @type {{ picker: Picker, number: number, board: Board | null, onAct: () => void } | null} */
let turn = null;
/** @type {Answer | null} */
let answer = null;
let isHint = false;
let lastQuestion = 0;
/** @type {number | null} The cell under the pointer, or the one that the arrow keys have reached. */
let cursor = null;

/**
 * @param {Prompt} prompt
 * @param {number} number
 * @param {Board | null} board
 * @param {() => void} onAct
 */
export function beginTurn(prompt, number, board, onAct) {
  if (turn?.picker.prompt === prompt) return;
  turn = { picker: new Picker(prompt, (action) => play(action.number)), number, board, onAct };
  if (cursor !== null && cursor >= (board ? board.grid.rows * board.grid.cols : 0)) cursor = null;
  redraw();
}

/** @param {boolean} keepsButtons Whether they stay, greyed, for a turn that will soon follow. */
export function endTurn(keepsButtons) {
  turn = null;
  overlay.remove();
  explain(null);
  byId("choices").classList.add("waiting");
  if (!keepsButtons) drawChoices(null, handlers);
}

/** @param {number} action */
function play(action) {
  if (turn === null) return;
  const { number, onAct } = turn;
  tell("act", { turn: number, action });
  onAct();
}

const handlers = {
  /** @param {Row} row */
  chooseRow(row) {
    if (turn?.picker.actionsOf(row).length === 0) return void explain({ row: row.index });
    turn?.picker.chooseRow(row);
    redraw();
  },
  /** @param {Action[]} actions */
  narrow(actions) {
    turn?.picker.narrow(actions);
    redraw();
  },
  /**
   * A hint stays when the pointer leaves. So does a refusal, since it may have a button.
   * @param {Question | null} question
   */
  explain(question) {
    if (question !== null || !(answer?.refusedBy || isHint)) explain(question);
  },
};

function redraw() {
  if (turn === null) return;
  byId("choices").classList.remove("waiting");
  drawChoices(turn.picker, handlers);
  explain(null);
}

/** @param {Question | null} question */
function explain(question) {
  isHint = false;
  return showAnswer(question && turn ? ask("explain", { question }) : null);
}

export function askForHint() {
  if (turn === null) return;
  isHint = true;
  drawAnswer({ name: "Thinking", lines: ["for a second…"], cells: [] }, play);
  showAnswer(ask("hint", {}));
}

/**
 * Shows an answer when it comes, unless another has been asked for since.
 * @param {Promise<Answer | null> | null} coming
 */
async function showAnswer(coming) {
  lastQuestion += 1;
  const number = lastQuestion;
  const told = coming && (await coming);
  if (number !== lastQuestion) return undefined;
  answer = told;
  drawAnswer(answer, play);
  drawOverlay();
  return told;
}

function drawOverlay() {
  if (!turn?.board) return;
  const { picker, board } = turn;
  const { grid, timeline } = board;
  const targets = picker.targets.size <= MAX_MARKED_TARGETS ? [...picker.targets] : [];
  const pieces = new Set(
    picker.stage.actions.flatMap(({ cells }) => (cells.length > 1 ? (cells[0] ?? []) : [])),
  );
  const isPiece = (/** @type {number} */ cell) => picker.depth === 0 && pieces.has(cell);
  overlay.replaceChildren(
    grid.stamp("chosen", grid.inset(0.96), picker.stage.cells),
    grid.stamp(
      answer?.refusedBy ? "alert" : "reach",
      answer?.refusedBy ? CROSS : grid.inset(0.9),
      answer?.cells ?? [],
    ),
    grid.stamp("movable", grid.inset(0.92), targets.filter(isPiece)),
    grid.stamp(
      "target",
      disc(Math.min(0.15, grid.width / 44)),
      targets.filter((cell) => !isPiece(cell)),
    ),
    grid.stamp("cursor", grid.inset(0.98), cursor === null ? [] : [cursor]),
  );
  byId("board").append(coloured(timeline.replay.players[picker.prompt.seat].look.colour, overlay));
}

/** @param {number | null} cell */
function pointAt(cell) {
  if (cell === cursor || !turn?.board) return;
  cursor = cell;
  const actions = cell === null ? [] : turn.picker.actionsAt(cell, turn.board.grid.cols);
  byId("board").classList.toggle("clickable", actions.length > 0);
  handlers.explain(turn.picker.completes(actions) ? { number: actions[0].number } : null);
  drawOverlay();
}

/** @param {number} cell */
async function clickCell(cell) {
  const setting = turn?.board?.timeline.replay.board;
  if (!turn || !setting) return;
  const { picker } = turn;
  const columns = setting.columnLabels.length;
  if (picker.actionsAt(cell, columns).length === 0) {
    const isChosen = picker.stage.cells.at(-1) === cell;
    if (isChosen || picker.beginsAt(cell)) picker.dropValues();
    if (isChosen) return redraw();
  }
  const actions = picker.actionsAt(cell, columns);
  if (actions.length > 0) return handlers.narrow(actions);

  const told = await explain({ cell, values: picker.stage.values, row: picker.stage.row?.index });
  const takesAPiece = (/** @type {Row} */ { parameters }) =>
    parameters.length > 1 && parameters[0].type === "cell";
  if (told !== null || !picker.prompt.rows.some(takesAPiece)) return;
  picker.dropValues();
  picker.chooseStuckCell(cell, cellName(setting, cell));
  redraw();
  explain({ values: picker.stage.values, row: picker.stage.row?.index });
}

/**
 * An arrow key plays the action that goes its way. In a game that has none, it moves the cursor.
 * @param {[number, number]} way
 * @param {boolean} movesCursor
 */
function pressArrow([down, across], movesCursor) {
  if (turn === null) return;
  const { actions } = turn.picker.prompt;
  if (!movesCursor && actions.some(({ ways }) => ways.length > 0)) {
    const meant = actions.filter(({ ways }) => ways.some((way) => way[0] === down && way[1] === across));
    if (meant.length === 1) play(meant[0].number);
    else if (meant.length === 0) explain({ way: [down, across] });
  } else if (turn.board) {
    const { grid } = turn.board;
    if (cursor === null) return pointAt([...turn.picker.targets][0] ?? 0);
    const { row, col } = grid.place(cursor);
    pointAt(grid.cellAt(grid.point({ row: row + down, col: col + across })) ?? cursor);
  }
}

/**
 * Gives whether the key was used.
 * @param {KeyboardEvent} event
 */
export function pressInTurn({ key, shiftKey, target }) {
  if (turn === null) return false;
  const { picker } = turn;
  if (key in ARROWS) {
    pressArrow(ARROWS[key], shiftKey);
    byId("board-frame").focus();
  } else if (/^[0-9]$/.test(key)) {
    // With a single row, a digit is its value, as in `Drop(3)`.
    const valued = picker.stage.row
      ? picker.stage.actions.filter(({ values }) => values[picker.depth] === key)
      : [];
    const row = picker.prompt.rows[Number(key) - 1];
    if (valued.length > 0) handlers.narrow(valued);
    else if (row) handlers.chooseRow(row);
  } else if ((key === "Enter" || key === " ") && target === byId("board-frame") && cursor !== null) {
    clickCell(cursor);
  } else if (key === "Escape") {
    picker.back();
    redraw();
  } else {
    return false;
  }
  return true;
}

/** @param {MouseEvent} event */
function cellUnder({ clientX, clientY }) {
  const picture = /** @type {SVGSVGElement | null} */ (overlay.ownerSVGElement);
  const point = new DOMPoint(clientX, clientY).matrixTransform(picture?.getScreenCTM()?.inverse());
  return turn?.board?.grid.cellAt(point) ?? null;
}

byId("board").addEventListener("pointermove", (event) => pointAt(cellUnder(event)));
byId("board").addEventListener("pointerleave", () => pointAt(null));
// A click would be lost if the shape under the pointer were drawn again between the press and the release.
byId("board").addEventListener("pointerdown", (event) => {
  const cell = event.button === 0 ? cellUnder(event) : null;
  if (cell !== null) clickCell(cell);
});
