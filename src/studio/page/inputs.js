// An input for each type of value. All take and give values as a rule file writes them.

import { html } from "../../view/html/replay/elements.js";
import { button } from "./widgets.js";

/** @import { Control } from "./types.d.ts" */

/**
 * @typedef {object} Input
 * @property {HTMLElement[]} elements
 * @property {(value: string) => void} show
 */

/**
 * @param {Control} control
 * @param {(value: string) => void} onChange
 * @returns {Input}
 */
export function inputFor(control, onChange) {
  if (control.choices.length > 0) return menu(control, onChange);
  if (control.type === "int") return number(control, onChange);
  if (control.type === "pattern" && /^\["[.#]+"/.test(control.written)) return picture(control, onChange);
  const field = labelled(document.createElement("input"), control);
  field.spellcheck = false;
  field.addEventListener("change", () => onChange(field.value.trim() || control.written));
  return inputOf(field);
}

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Control} control
 */
function labelled(element, { name }) {
  element.ariaLabel = name;
  return element;
}

/**
 * A field that is being used keeps its value, as the server's answer may be about an earlier one.
 * @param {(HTMLInputElement | HTMLSelectElement)[]} elements
 * @returns {Input}
 */
function inputOf(...elements) {
  const show = (/** @type {string} */ value) => {
    for (const element of elements.filter((one) => one !== document.activeElement)) element.value = value;
  };
  return { elements, show };
}

/**
 * @param {Control} control
 * @param {(value: string) => void} onChange
 */
function menu(control, onChange) {
  const element = labelled(document.createElement("select"), control);
  element.append(...[...new Set([...control.choices, control.written])].map((choice) => new Option(choice)));
  element.addEventListener("change", () => onChange(element.value));
  return inputOf(element);
}

/**
 * The slider reaches to twice the file's value. The field beside it takes any.
 * @param {Control} control
 * @param {(value: string) => void} onChange
 */
function number(control, onChange) {
  const written = Number(control.written);
  const [slider, field] = [0, 1].map(() => labelled(document.createElement("input"), control));
  Object.assign(slider, {
    type: "range",
    min: Math.min(0, 2 * written),
    max: Math.max(10, 2 * written),
    tabIndex: -1,
  });
  field.type = "number";
  for (const element of [slider, field]) {
    element.addEventListener("input", () => /^-?\d+$/.test(element.value) && onChange(element.value));
  }
  return inputOf(slider, field);
}

/**
 * A pattern as a grid of switches.
 * @param {Control} control
 * @param {(value: string) => void} onChange
 * @returns {Input}
 */
function picture(control, onChange) {
  const side = JSON.parse(control.written).length;
  const switches = Array.from({ length: side * side }, (_, index) => {
    const element = button("", "", () => {
      element.ariaPressed = String(element.ariaPressed !== "true");
      const marks = switches.map(({ ariaPressed }) => (ariaPressed === "true" ? "#" : ".")).join("");
      const rows = Array.from({ length: side }, (_, row) => `"${marks.slice(row * side, (row + 1) * side)}"`);
      onChange(`[${rows.join(", ")}]`);
    });
    element.ariaLabel = `${control.name}, row ${Math.floor(index / side) + 1}, column ${(index % side) + 1}`;
    return element;
  });
  const grid = html("div", "pattern", ...switches);
  grid.style.setProperty("--side", String(side));
  const show = (/** @type {string} */ value) => {
    const marks = value.replace(/[^.#]/g, "");
    if (marks.length !== switches.length) return;
    for (const [index, element] of switches.entries()) element.ariaPressed = String(marks[index] === "#");
  };
  return { elements: [grid], show };
}
