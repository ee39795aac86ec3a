// The buttons for a player's actions and their values, and what is said of the one that is pointed at.

import { byId, html } from "../../view/html/replay/elements.js";
import { prose } from "../../view/html/replay/story.js";
import { button, placeLink, refill } from "./widgets.js";

/** @import { Picker } from "./picker.js" */
/** @import { Action, Answer, Question, Row } from "./types.d.ts" */

/**
 * @typedef {object} Handlers
 * @property {(row: Row) => void} chooseRow
 * @property {(actions: Action[]) => void} narrow
 * @property {(question: Question | null) => void} explain
 */

/** The rest can be clicked on the board. */
const MAX_BUTTONS_FOR_CELLS = 24;
const MAX_BUTTONS = 500;

/**
 * @param {Picker | null} picker
 * @param {Handlers} handlers
 */
export function drawChoices(picker, handlers) {
  const rows = picker === null || picker.stages[0].row ? [] : picker.prompt.rows;
  const rowButtons = picker ? rows.map((row, place) => rowButton(picker, row, place, handlers)) : [];
  const groups = picker && (picker.stage.row || picker.depth > 0) ? valueGroups(picker, handlers) : [];
  const omitted = picker?.prompt.omitted
    ? [html("p", "faint", `${picker.prompt.omitted} more are left out.`)]
    : [];
  refill(byId("choices"), [html("div", "rows", ...rowButtons), ...groups, ...omitted], byId("board-frame"));
}

/**
 * @param {Picker} picker
 * @param {Row} row
 * @param {number} place
 * @param {Handlers} handlers
 */
function rowButton(picker, row, place, handlers) {
  const isLegal = picker.actionsOf(row).length > 0;
  const key = place < 9 ? [html("kbd", "", String(place + 1))] : [];
  const label = [...key, row.parameters.length > 0 ? `${row.name}…` : row.name];
  if (row.cost) label.push(html("span", "cost", row.cost));
  const element = button(isLegal ? "action" : "action illegal", label, () => handlers.chooseRow(row));
  element.dataset.action = row.name;
  if (row.parameters.length > 0) element.ariaPressed = String(picker.stage.row === row);
  return row.parameters.length === 0 || !isLegal ? explained(element, { row: row.index }, handlers) : element;
}

/**
 * For each row that is still possible, a button for each next value.
 * @param {Picker} picker
 * @param {Handlers} handlers
 */
function valueGroups(picker, handlers) {
  const { depth, stage } = picker;
  return picker.prompt.rows.flatMap((row) => {
    const own = stage.actions.filter((action) => action.row === row.index);
    if (own.length === 0) return [];
    /** @type {Map<string, Action[]>} */
    const byValue = new Map();
    for (const action of own) {
      const value = action.values[depth] ?? action.name;
      if (!byValue.get(value)?.push(action)) byValue.set(value, [action]);
    }
    const parameter = row.parameters[depth];
    const heading = parameter ? [html("span", "faint", `${row.name}: ${parameter.name}`)] : [];
    if (byValue.size > MAX_BUTTONS_FOR_CELLS && parameter?.type === "cell") {
      return [html("div", "values", html("span", "faint", `${row.name}: choose a cell on the board`))];
    }
    const buttons = Array.from(byValue, ([value, actions]) => {
      const element = button("action", value, () => handlers.narrow(actions));
      return picker.completes(actions)
        ? explained(element, { number: actions[0].number }, handlers)
        : element;
    });
    const rest = buttons.length > MAX_BUTTONS ? [valueMenu(byValue, handlers)] : buttons;
    return [html("div", "values", ...heading, ...rest)];
  });
}

/**
 * @param {Map<string, Action[]>} byValue
 * @param {Handlers} handlers
 */
function valueMenu(byValue, handlers) {
  const menu = document.createElement("select");
  menu.ariaLabel = "The value";
  for (const value of byValue.keys()) menu.append(new Option(value));
  return html(
    "span",
    "",
    menu,
    " ",
    button("action", "Choose", () => handlers.narrow(byValue.get(menu.value) ?? [])),
  );
}

/**
 * @param {HTMLElement} element
 * @param {Question} question
 * @param {Handlers} handlers
 */
function explained(element, question, { explain }) {
  element.addEventListener("pointerenter", () => explain(question));
  element.addEventListener("pointerleave", () => explain(null));
  element.addEventListener("focus", () => element.matches(":focus-visible") && explain(question));
  return element;
}

/**
 * @param {Answer | null} answer
 * @param {(number: number) => void} play
 */
export function drawAnswer(answer, play) {
  const element = byId("answer");
  element.classList.toggle("refusal", Boolean(answer?.refusedBy));
  if (answer === null) return refill(element, [], byId("board-frame"));
  const { name, lines, refusedBy, anyway } = answer;
  const told = html(
    "p",
    "",
    html("strong", "", name),
    refusedBy ? " is refused: " : " ",
    ...prose(lines.join("; ")),
  );
  const rule = refusedBy
    ? [html("p", "", ...placeLink(refusedBy), " ", html("code", "", refusedBy.text))]
    : [];
  const insist = typeof anyway === "number" ? [button("small", "Choose it anyway", () => play(anyway))] : [];
  refill(element, [told, ...rule, ...insist], byId("board-frame"));
}
