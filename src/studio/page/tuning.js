// A control for each param and each row's argument. A value is only tried until it is written into the file.

import { byId, html } from "../../view/html/replay/elements.js";
import { replaceText } from "./editor.js";
import { showFile } from "./files.js";
import { onGameChange, selected, tune, writableRules } from "./game.js";
import { inputFor } from "./inputs.js";
import { ask } from "./socket.js";
import { button, note, sentence, toast } from "./widgets.js";

/** @import { Control } from "./types.d.ts" */

/** @type {Map<string, { key: string, element: HTMLElement, refresh: (control: Control) => void }>} By name. */
let rows = new Map();

function draw() {
  const { controls, tuningError } = selected.game ?? { controls: [], tuningError: null };
  const earlier = rows;
  rows = new Map();
  for (const control of controls) {
    // A control is kept while it can be, since it may be in the middle of a drag.
    const key = JSON.stringify({ ...control, value: null });
    const kept = earlier.get(control.name);
    rows.set(control.name, kept?.key === key ? kept : { key, ...row(control) });
    rows.get(control.name)?.refresh(control);
  }
  const isSame = rows.size === earlier.size && [...rows].every(([name, one]) => earlier.get(name) === one);
  if (!isSame || rows.size === 0) layOut();
  const complaint = tuningError
    ? [note("bad", ["The file's own values are in use. ", ...sentence(tuningError.message)])]
    : [];
  byId("tuning-notes").replaceChildren(...complaint);
}

/** The params come first. The arguments of a row, or the fields of a member, stand under its name. */
function layOut() {
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map([["", []]]);
  // Rows that differ only in their direction are seldom what a designer tunes.
  const isMove = (/** @type {string} */ name) =>
    selected.game?.controls.some((one) => one.name === name && one.type === "offset");
  for (const [name, { element }] of [...rows].sort(
    ([one], [other]) => Number(isMove(one)) - Number(isMove(other)),
  )) {
    const group = name.includes(".") ? name.split(".")[0] : "";
    groups.set(group, [...(groups.get(group) ?? []), element]);
  }
  const sections = [...groups]
    .filter(([, elements]) => elements.length > 0)
    .map(([group, elements]) =>
      html(
        "div",
        elements.length === 1 && group ? "group single" : "group",
        ...(group ? [html("h3", "", group)] : []),
        ...elements,
      ),
    );
  const hint = html("p", "faint", ...sentence("Each `param` that the rules declare gets a control here."));
  byId("controls-list").replaceChildren(...(sections.length > 0 ? sections : [hint]));
}

/** @param {Control} control */
function row(control) {
  const { name, written } = control;
  let latest = control;
  const set = (/** @type {string} */ value) => {
    const { [name]: _, ...others } = selected.settings;
    tune(value === written ? others : { ...others, [name]: value });
    refresh(value === written ? { ...latest, value } : latest);
  };
  const input = inputFor(control, set);
  const reset = button("small", "Reset", () => {
    set(written);
    element.focus();
  });
  const write = button("small primary", "Write to file", () => writeValue(name));
  const tried = html(
    "div",
    "tried",
    html("span", "faint", control.type === "pattern" ? "" : `was ${written}`),
    reset,
    write,
  );
  const element = html(
    "div",
    "control",
    html("span", "label", name.split(".").at(-1) ?? ""),
    ...input.elements,
    tried,
  );
  element.dataset.name = name;
  element.tabIndex = -1;
  const refresh = (/** @type {Control} */ now) => {
    latest = now;
    input.show(selected.settings[name] ?? now.value);
    element.classList.toggle("changed", (selected.settings[name] ?? written) !== written);
  };
  return { element, refresh };
}

/** @param {string} name */
async function writeValue(name) {
  const value = selected.settings[name];
  if (selected.game?.tuningError) throw new Error("a value that the rules cannot use is not written");
  const file = await writableRules();
  if (file === null) return;
  const before = file.text;
  const text = await ask("writeValue", { name, value });
  if (file.text !== before) throw new Error("the value was not written, as the file changed meanwhile");
  showFile(file, replaceText(file.view, text) + 1);
  const { [name]: _, ...others } = selected.settings;
  tune(others);
  if (await file.save()) toast(`\`${name}\` is now ${value} in \`${file.name}\`.`);
}

onGameChange(draw);
