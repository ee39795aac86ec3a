// Renames in every file of the folder. CodeMirror's own command would pass over those that are not open.

import { openFile, openFiles } from "./files.js";
import { applyEdits, askAbout } from "./language.js";
import { askText, toast } from "./widgets.js";

/** @import { EditorView } from "./libraries.js" */
/** @import { TextEdit, WorkspaceEdit } from "./types.d.ts" */

/** @param {EditorView} view */
export async function rename(view) {
  const cursor = view.state.selection.main.head;
  const line = view.state.doc.lineAt(cursor);
  const position = { line: line.number - 1, character: cursor - line.from };
  /** @type {TextEdit["range"] | null} */
  const range = await askAbout(view, "textDocument/prepareRename", { position });
  if (range === null) return;
  const value = line.text.slice(range.start.character, range.end.character);
  const newName = await askText({ heading: "Rename", label: "The new name", value, confirm: "Rename" });
  view.focus();
  if (newName === null || newName === value) return;

  /** @returns {Promise<WorkspaceEdit | null>} */
  const request = () => askAbout(view, "textDocument/rename", { position, newName });
  await Promise.all(Object.keys((await request())?.changes ?? {}).map(openFile));
  // The first answer told which files to open. Only this one is about the texts that their editors hold.
  const changes = Object.entries((await request())?.changes ?? {});
  if (changes.length === 0 || changes.some(([uri]) => !openFiles.has(uri))) {
    throw new Error("nothing was renamed, as a file changed meanwhile");
  }
  for (const [uri, edits] of changes) applyEdits((await openFile(uri)).view, edits);
  if (changes.length > 1) toast(`Renamed in ${changes.length} files. Save writes them all.`);
}
