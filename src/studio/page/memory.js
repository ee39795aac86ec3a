// What a reload brings back: the tabs, the match, the seats and the values that are being tried.
// Unsaved text is not here, as the server keeps it.

import { openFile, openFiles, showFile, shownFile } from "./files.js";
import { selected, selectGame } from "./game.js";
import { agents } from "./seats.js";

/** @import { MatchRecord } from "./types.d.ts" */

/**
 * @typedef {object} Memory
 * @property {string} token It tells this run of the studio from an earlier one on the same port.
 * @property {string[]} tabs
 * @property {string} played
 * @property {string} shown
 * @property {MatchRecord} record
 * @property {Record<string, string>} settings
 * @property {(string | null)[]} agents
 */

const KEY = "gridlaw studio";
const token = location.hash;

/** @type {Memory | null} */
const stored = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
export const remembered = stored?.token === token ? stored : null;

/** @param {Memory} memory */
export async function restore({ tabs, played, shown, record, settings }) {
  // A file may have been deleted meanwhile.
  await Promise.allSettled(tabs.map(openFile));
  if (!openFiles.has(played)) return;
  await selectGame(played, { record, settings });
  const file = openFiles.get(shown);
  if (file) showFile(file);
}

window.addEventListener("pagehide", () => {
  if (selected.file === null || shownFile === null) return;
  const { file, record, settings } = selected;
  /** @type {Memory} */
  const memory = {
    token,
    tabs: [...openFiles.keys()],
    played: file.uri,
    shown: shownFile.uri,
    record,
    settings,
    agents,
  };
  sessionStorage.setItem(KEY, JSON.stringify(memory));
});
