// Small parts that several panels use.

import { byId, html } from "../../view/html/replay/elements.js";
import { prose } from "../../view/html/replay/story.js";

/** @import { Failure, Opponent } from "./types.d.ts" */

const TOAST_MS = 6000;
let toastTimer = 0;

/**
 * @param {string} className
 * @param {Node | string | (Node | string)[]} label
 * @param {() => unknown} onClick
 */
export function button(className, label, onClick) {
  const element = html("button", className, ...[label].flat());
  element.setAttribute("type", "button");
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {string} label What a screen reader calls it.
 * @param {Opponent[]} options
 * @param {string} value
 * @param {(value: string) => void} onChange
 */
export function agentMenu(label, options, value, onChange) {
  const menu = document.createElement("select");
  menu.append(...options.map((option) => new Option(option.label, option.agent)));
  menu.value = value;
  menu.ariaLabel = label;
  menu.addEventListener("change", () => onChange(menu.value));
  return menu;
}

/**
 * A message from the server, as a sentence with its quotations set as code.
 * @param {string} text
 */
export function sentence(text) {
  return prose(text.replace(/^[a-z]+(?=[ ,])/, (word) => word[0].toUpperCase() + word.slice(1)));
}

/**
 * A button that opens a line in the editor. `main.js` follows every element that has this data.
 * @param {{ file: string | null, line: number | null }} place
 */
export function placeLink({ file, line }) {
  if (file === null || line === null || !/\.(rules|match)$/i.test(file)) return [];
  const link = button("link place", `${file}:${line}`, () => {});
  Object.assign(link.dataset, { file, line });
  return [link];
}

/**
 * @param {string} className
 * @param {(Node | string)[]} content
 * @param {Node[]} buttons
 */
export function note(className, content, ...buttons) {
  return html("div", `notice ${className}`, html("p", "", ...content), ...buttons);
}

/** @param {Failure} failure */
export function failureText(failure) {
  return [...sentence(failure.message), " ", ...placeLink(failure)];
}

/**
 * Replaces an element's children. If one had the focus, it goes to the new button with the same text, or to `heir`.
 * @param {HTMLElement} element
 * @param {Node[]} children
 * @param {HTMLElement} [heir]
 */
export function refill(element, children, heir) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...children);
  if (focused === null) return;
  const same = [...element.querySelectorAll("button")].find((one) => one.textContent === focused.textContent);
  (same ?? heir)?.focus({ preventScroll: true });
}

/**
 * @param {string} text
 * @param {boolean} [isError]
 */
export function toast(text, isError = false) {
  const element = byId("toast");
  element.replaceChildren(note(isError ? "bad" : "", sentence(text)));
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => element.replaceChildren(), isError ? 2 * TOAST_MS : TOAST_MS);
}

/**
 * Asks for one line of text. Gives `null` if the person cancels.
 * @param {{ heading: string, label: string, value: string, confirm: string }} wording
 * @returns {Promise<string | null>}
 */
export function askText({ heading, label, value, confirm }) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  const input = /** @type {HTMLInputElement} */ (byId("question-input"));
  byId("question-heading").textContent = heading;
  byId("question-label").textContent = label;
  byId("question-confirm").textContent = confirm;
  byId("question-cancel").onclick = () => dialog.close("");
  input.value = value;
  dialog.returnValue = "";
  dialog.showModal();
  input.select();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve((dialog.returnValue && input.value.trim()) || null);
  });
}
