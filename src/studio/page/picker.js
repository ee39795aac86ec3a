// Narrows a player's legal actions down to one, value by value. It knows nothing of how they are drawn.

/** @import { Action, Prompt, Row } from "./types.d.ts" */

/**
 * @typedef {object} Stage
 * @property {Action[]} actions Those that fit what has been chosen.
 * @property {string[]} values The values that have been chosen.
 * @property {number[]} cells The cells of those values.
 * @property {Row} [row] The row, if that has been chosen.
 */

export class Picker {
  /**
   * @param {Prompt} prompt
   * @param {(action: Action) => void} onChosen
   */
  constructor(prompt, onChosen) {
    this.prompt = prompt;
    this.onChosen = onChosen;
    const row = prompt.rows.length === 1 && prompt.rows[0].parameters.length > 0 ? prompt.rows[0] : undefined;
    /** @type {Stage[]} */
    this.stages = [{ actions: prompt.actions, values: [], cells: [], row }];
  }

  get stage() {
    return this.stages[this.stages.length - 1];
  }

  /** The place of the value that is chosen next. */
  get depth() {
    return this.stage.values.length;
  }

  /** The cells that can be clicked next. */
  get targets() {
    return new Set(this.stage.actions.flatMap(({ cells }) => cells[this.depth] ?? []));
  }

  /** @param {Row} row */
  actionsOf(row) {
    return this.prompt.actions.filter((action) => action.row === row.index);
  }

  /** @param {Row} row */
  chooseRow(row) {
    const actions = this.actionsOf(row);
    if (row.parameters.length === 0) this.onChosen(actions[0]);
    else this.stages = [this.stages[0], { actions, values: [], cells: [], row }];
  }

  /**
   * Chooses the next value, which these actions share.
   * @param {Action[]} actions
   */
  narrow(actions) {
    const [first] = actions;
    if (this.completes(actions)) return this.onChosen(first);
    const { values, cells, row } = this.stage;
    const [value, cell] = [first.values[this.depth] ?? "", first.cells[this.depth]];
    this.stages.push({
      actions,
      row,
      values: [...values, value],
      cells: cell === null ? cells : [...cells, cell],
    });
  }

  /**
   * Whether choosing the next value of these actions leaves nothing to choose.
   * @param {Action[]} actions
   */
  completes(actions) {
    return actions.length === 1 && actions[0].cells.length <= this.depth + 1;
  }

  /**
   * The actions whose next value is at a cell. Where each value is the number of its cell's column, any cell of
   * that column will do.
   * @param {number} cell
   * @param {number} columns
   */
  actionsAt(cell, columns) {
    const { actions } = this.stage;
    const isColumn = (/** @type {Action} */ { values, cells }) =>
      cells[0] !== null && values.join() === String(cells[0] % columns);
    if (actions.every(isColumn)) return actions.filter(({ values }) => values[0] === String(cell % columns));
    return actions.filter(({ cells }) => cells[this.depth] === cell);
  }

  /**
   * Whether a cell begins a legal action, so that a click on it can mean another piece.
   * @param {number} cell
   */
  beginsAt(cell) {
    return (
      this.#beforeValues()
        .at(-1)
        ?.actions.some(({ cells }) => cells.length > 1 && cells[0] === cell) ?? false
    );
  }

  /**
   * Chooses a cell with which no legal action begins, so that a click on a target can ask why.
   * @param {number} cell
   * @param {string} name
   */
  chooseStuckCell(cell, name) {
    this.stages.push({ actions: [], values: [name], cells: [cell], row: this.stage.row });
  }

  dropValues() {
    this.stages = this.#beforeValues();
  }

  /** Gives false if nothing has been chosen. */
  back() {
    return this.stages.length > 1 && this.stages.pop() !== undefined;
  }

  #beforeValues() {
    return this.stages.filter(({ values }) => values.length === 0);
  }
}
