// Makes the editor of one file.

import { colours } from "./colours.js";
import { client } from "./language.js";
import * as libraries from "./libraries.js";
import { fixHere } from "./problems.js";
import { isConnected } from "./socket.js";

const { EditorState, EditorView } = libraries;

const INDENT = 2;
const SYNC_DELAY_MS = 30;
let syncTimer = 0;

/**
 * @param {{ uri: string, name: string, isShipped: boolean }} file
 * @param {string} text
 * @param {() => void} onChange
 */
export function makeEditor({ uri, name, isShipped }, text, onChange) {
  const extensions = [
    libraries.lineNumbers(),
    libraries.lintGutter(),
    libraries.history(),
    libraries.drawSelection(),
    libraries.highlightActiveLine(),
    libraries.highlightSelectionMatches(),
    libraries.highlightSpecialChars(),
    libraries.bracketMatching(),
    libraries.closeBrackets(),
    libraries.indentOnInput(),
    libraries.indentService.of((context, at) =>
      indentation(context.state.doc, at, context.lineAt(at, 1).text),
    ),
    libraries.keymap.of([
      // Tab does nothing else, so that it can lead out of the editor.
      { key: "Tab", run: libraries.acceptCompletion },
      { key: "F12", run: libraries.jumpToDefinition, preventDefault: true },
      { key: "Mod-.", run: fixHere },
      ...libraries.findReferencesKeymap,
      ...libraries.closeBracketsKeymap,
      ...libraries.defaultKeymap,
      ...libraries.historyKeymap,
      ...libraries.searchKeymap,
    ]),
    EditorView.domEventHandlers({ mousedown: followControlClick }),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": name }),
    EditorState.languageData.of(() => [{ commentTokens: { line: "//" }, indentOnInput: /^\s*[}\]]$/ }]),
    EditorState.readOnly.of(isShipped),
    // Without the server, nothing would keep what is typed.
    EditorState.changeFilter.of(() => isConnected() && !isShipped),
    EditorView.updateListener.of(({ docChanged }) => {
      if (!docChanged) return;
      onChange();
      clearTimeout(syncTimer);
      syncTimer = window.setTimeout(() => client.sync(), SYNC_DELAY_MS);
    }),
    colours,
    client.plugin(uri, "gridlaw"),
  ];
  return new EditorView({ doc: text, extensions });
}

/**
 * A line is indented like the one before it, one level more after an opening bracket, and one less if it closes one.
 * @param {libraries.EditorState["doc"]} text
 * @param {number} start Where the line starts, or where a line is being broken.
 * @param {string} line
 */
function indentation(text, start, line) {
  const before =
    text
      .sliceString(Math.max(0, start - 2000), start)
      .trimEnd()
      .split("\n")
      .at(-1) ?? "";
  const levels = Number(/[{[]\s*(\/\/.*)?$/.test(before)) - Number(/^\s*[}\]]/.test(line));
  return Math.max(0, before.length - before.trimStart().length + INDENT * levels);
}

/**
 * @param {MouseEvent} event
 * @param {libraries.EditorView} view
 */
function followControlClick(event, view) {
  const anchor = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
  if (anchor === null) return false;
  view.dispatch({ selection: { anchor } });
  return libraries.jumpToDefinition(view);
}

/**
 * Changes only the part that differs, so that the cursor stays and the change can be undone.
 * @param {libraries.EditorView} view
 * @param {string} text
 * @returns {number} Where the change begins.
 */
export function replaceText(view, text) {
  const old = view.state.doc.toString();
  const most = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === text[start]) start += 1;
  while (start + end < most && old.at(-1 - end) === text.at(-1 - end)) end += 1;
  view.dispatch({
    changes: { from: start, to: old.length - end, insert: text.slice(start, text.length - end) },
  });
  return start;
}
