// What stands above the editor: the tabs, its commands, and notes on the shown file.

import { byId, html } from "../../view/html/replay/elements.js";
import { closeFile, onFilesChange, openFile, openFiles, saveAll, showFile, shownFile } from "./files.js";
import { onGameChange, selected, selectGame, startVariant } from "./game.js";
import { formatDocument } from "./libraries.js";
import { rename } from "./rename.js";
import { button, note, refill, toast } from "./widgets.js";

/** @import { OpenFile } from "./file.js" */

export function format() {
  if (shownFile && !shownFile.isShipped) formatDocument(shownFile.view);
}

export async function renameAtCursor() {
  if (shownFile && !shownFile.isShipped) await rename(shownFile.view);
}

function draw() {
  const files = [...openFiles.values()];
  const parents = selected.game?.files.filter(({ uri }) => !openFiles.has(uri)) ?? [];
  refill(byId("tabs"), [...files.map(tab), ...parents.map(closedTab)]);
  refill(byId("file-notes"), shownFile ? notes(shownFile) : [], shownFile?.view.contentDOM);
  const isUnsaved = files.some((file) => file.isUnsaved);
  byId("save").textContent = isUnsaved ? "Save" : "Saved";
  byId("save").ariaDisabled = String(!isUnsaved);
  for (const id of ["format", "rename"]) byId(id).ariaDisabled = String(shownFile?.isShipped ?? true);
  document.title = `${isUnsaved ? "• " : ""}${selected.game ? `${selected.game.title} · ` : ""}gridlaw studio`;
}

/** @param {OpenFile} file */
function tab(file) {
  const name = button("tab-name", file.name, () => showFile(file));
  name.ariaCurrent = String(file === shownFile);
  const element = html("div", "tab", name);
  element.classList.toggle("unsaved", file.isUnsaved);
  element.classList.toggle("played", file === selected.file);
  if (file !== selected.file && openFiles.size > 1) {
    const close = button("tab-close", "×", () => closeFile(file));
    close.ariaLabel = `Close ${file.name}`;
    element.append(close);
  }
  return element;
}

/**
 * A file that the game is built on has a tab before it is opened.
 * @param {{ name: string, uri: string }} parent
 */
function closedTab({ name, uri }) {
  return html(
    "div",
    "tab parent",
    button("tab-name", name, async () => showFile(await openFile(uri))),
  );
}

/** @param {OpenFile} file */
function notes(file) {
  if (file.conflict !== null) return conflictNotes(file, file.conflict);
  if (file.isMissing) return [note("warn", ["This file has been deleted. Save writes it again."])];
  const isPlayed = file === selected.file;
  const buttons = isPlayed ? [] : [button("small", "Play this file", () => selectGame(file.uri))];
  if (!file.isShipped)
    return isPlayed ? [] : [note("", [`The board shows ${selected.file?.name}.`], ...buttons)];
  const title = (isPlayed && selected.game?.title) || file.name;
  buttons.push(
    button(isPlayed ? "small primary" : "small", "Start a variant", () => startVariant(file.uri, title)),
  );
  return [note("", ["A shipped game is read-only."], ...buttons)];
}

/**
 * @param {OpenFile} file
 * @param {string} onDisk
 */
function conflictNotes(file, onDisk) {
  const choice = (/** @type {string} */ label, /** @type {"mine" | "disk"} */ chosen) =>
    button("small", label, async () => {
      const copy = await file.choose(chosen);
      if (copy !== null) toast(`The other text is saved as \`${(await openFile(copy)).name}\`.`);
    });
  const text =
    "This file has changed both here and on disk. The text that you do not choose is kept as a copy.";
  const [ours, baseLines] = [new Set(file.text.split("\n")), new Set(file.base?.split("\n"))];
  const news = onDisk.split("\n").filter((line) => !ours.has(line) && !baseLines.has(line));
  const preview = news.length > 0 ? [html("pre", "", `New on disk:\n${news.slice(0, 8).join("\n")}`)] : [];
  return [
    note("warn conflict", [text], ...preview, choice("Keep mine", "mine"), choice("Take the disk's", "disk")),
  ];
}

byId("save").addEventListener("click", saveAll);
byId("format").addEventListener("click", format);
byId("rename").addEventListener("click", renameAtCursor);
onFilesChange(draw);
onGameChange(draw);
