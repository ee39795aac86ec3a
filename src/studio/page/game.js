// The game that is played, tested and tuned.

import { openFile, showFile } from "./files.js";
import { ask, on, tell } from "./socket.js";
import { askText } from "./widgets.js";

/** @import { OpenFile } from "./file.js" */
/** @import { Failure, Game, MatchRecord } from "./types.d.ts" */

export const selected = {
  /** @type {OpenFile | null} A rule file or a script. */
  file: null,
  /** @type {Game | null} The last rules that had no errors. */
  game: null,
  /** @type {Failure | null} The first error of the present text. */
  error: null,
  /** @type {MatchRecord} */
  record: {},
  /** @type {Record<string, string>} The values that are being tried. */
  settings: {},
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onGameChange(listener) {
  listeners.push(listener);
}

function announce() {
  for (const listener of listeners) listener();
}

/** @returns {MatchRecord} */
export function newRecord() {
  return { seed: Math.floor(Math.random() * 1_000_000) };
}

/**
 * @param {string} uri
 * @param {{ record: MatchRecord, settings: Record<string, string> }} [carried] What to go on with.
 */
export async function selectGame(uri, carried) {
  const file = await openFile(uri);
  const isScript = /\.match$/i.test(file.name);
  const record = carried?.record ?? (isScript ? { test: file.name, followsTest: true } : newRecord());
  Object.assign(selected, { file, game: null, error: null, record, settings: {} });
  tell("select", { uri: file.uri, record });
  if (carried) tune(carried.settings);
  showFile(file);
  announce();
  return file;
}

/** @param {Record<string, string>} settings */
export function tune(settings) {
  selected.settings = settings;
  tell("tune", { settings });
}

/**
 * Asks for a title, makes the variant and selects it. One of the selected game goes on with its match and values.
 * @param {string} uri The parent.
 * @param {string} parentTitle
 */
export async function startVariant(uri, parentTitle) {
  const title = await askText({
    heading: `A variant of ${parentTitle}`,
    label: "Its title, which also names its file",
    value: "My variant",
    confirm: "Create",
  });
  if (title === null) return null;
  const isCarried = uri === selected.file?.uri && !selected.record.test;
  const file = await selectGame(
    await ask("createVariant", { uri, title }),
    isCarried ? { ...selected } : undefined,
  );
  showFile(file, file.text.length);
  return file;
}

/** The game's own rule file. For a shipped game, it is that of a new variant, if the person wants one. */
export async function writableRules() {
  if (selected.game === null) return null;
  const { files, title } = selected.game;
  const file = await openFile(files[0].uri);
  return file.isShipped ? startVariant(file.uri, title) : file;
}

on("rules", ({ uri, game, error }) => {
  if (uri !== selected.file?.uri) return;
  Object.assign(selected, { game: game ?? selected.game, error: error ?? null });
  announce();
});
