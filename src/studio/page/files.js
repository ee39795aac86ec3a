// The open files, and which of them the editor shows.

import { byId } from "../../view/html/replay/elements.js";
import { OpenFile } from "./file.js";
import { client } from "./language.js";
import { EditorView } from "./libraries.js";
import { listProblems } from "./problems.js";
import { ask, on, tell } from "./socket.js";
import { toast } from "./widgets.js";

/** @type {Map<string, OpenFile>} By URI, in the order of the tabs. */
export const openFiles = new Map();
/** @type {OpenFile | null} */
export let shownFile = null;
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onFilesChange(listener) {
  listeners.push(listener);
}

function announce() {
  for (const listener of listeners) listener();
}

/**
 * Opens a file in a tab, unless it is open. The editor goes on showing what it did.
 * @param {string} uri
 */
export async function openFile(uri) {
  const known = openFiles.get(uri);
  if (known) return known;
  const opened = await ask("open", { uri });
  const file = openFiles.get(opened.uri) ?? new OpenFile(opened, announce);
  openFiles.set(file.uri, file);
  announce();
  return file;
}

/**
 * @param {OpenFile} file
 * @param {number} [offset] Where to put the cursor.
 */
export function showFile(file, offset) {
  if (file !== shownFile) {
    shownFile = file;
    byId("editor").replaceChildren(file.view.dom);
    offset ??= file.view.state.selection.main.head;
    listProblems(file.view);
    announce();
  }
  if (offset === undefined) return;
  file.view.dispatch({
    selection: { anchor: offset },
    effects: EditorView.scrollIntoView(offset, { y: "center" }),
  });
}

/**
 * @param {string} uri
 * @param {number} line
 */
export async function showLine(uri, line) {
  const file = await openFile(uri);
  const text = file.view.state.doc;
  showFile(file, text.line(Math.min(line, text.lines)).from);
  file.view.focus();
}

/**
 * The file must not be the only one.
 * @param {OpenFile} file
 */
export function closeFile(file) {
  if (file.isUnsaved && !confirm(`Close ${file.name}, and drop its unsaved changes?`)) return;
  openFiles.delete(file.uri);
  file.view.destroy();
  tell("close", { uri: file.uri });
  if (file === shownFile) showFile([...openFiles.values()][0]);
  announce();
}

/** A rename can change several files, which make sense only together. */
export async function saveAll() {
  for (const file of openFiles.values()) {
    if (!file.isUnsaved || (await file.save())) continue;
    showFile(file);
    toast(`\`${file.name}\` was not saved, as another program has changed it.`, true);
  }
}

on("disk", ({ uri, text }) => openFiles.get(uri)?.followDisk(text));

client.workspace.displayFile = async (uri) => {
  const file = await openFile(uri);
  showFile(file);
  file.view.focus();
  return file.view;
};
