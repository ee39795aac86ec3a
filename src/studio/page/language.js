// The client of the language server.

import { hoverTooltips, LSPClient, LSPPlugin, serverCompletion, signatureHelp } from "./libraries.js";
import { on, tell } from "./socket.js";

/** @import { EditorView } from "./libraries.js" */
/** @import { Position, ServerDiagnostic, TextEdit } from "./types.d.ts" */

/** Slow rules take long to check, and a late answer is better than an error. */
const TIMEOUT_MS = 600_000;

/** @type {((view: EditorView, found: ServerDiagnostic[]) => void)[]} */
const diagnosticListeners = [];

export const client = new LSPClient({
  timeout: TIMEOUT_MS,
  extensions: [serverCompletion(), hoverTooltips(), signatureHelp()],
  notificationHandlers: {
    "textDocument/publishDiagnostics": (_, { uri, version, diagnostics }) => {
      const file = client.workspace.getFile(uri);
      const view = file?.getView();
      if (view && version === file?.version) {
        for (const listener of diagnosticListeners) listener(view, diagnostics);
      }
      return true;
    },
  },
});

export function startLanguageServer() {
  client.connect({
    send: (message) => tell("lsp", { message: JSON.parse(message) }),
    subscribe: (handler) => on("lsp", (message) => handler(JSON.stringify(message))),
    unsubscribe: () => {},
  });
}

/**
 * The listener is called each time that the server has checked an editor's text.
 * @param {(view: EditorView, found: ServerDiagnostic[]) => void} listener
 */
export function onChecked(listener) {
  diagnosticListeners.push(listener);
}

/**
 * Asks about an editor's file. Gives `null` if its text has changed before the answer comes.
 * @template Result
 * @param {EditorView} view
 * @param {string} method
 * @param {object} params
 * @returns {Promise<Result | null>}
 */
export async function askAbout(view, method, params) {
  const [plugin, text] = [LSPPlugin.get(view), view.state.doc];
  if (plugin === null) return null;
  client.sync();
  /** @type {Result} */
  const result = await client.request(method, { textDocument: { uri: plugin.uri }, ...params });
  return view.state.doc === text ? result : null;
}

/**
 * Where a position in the text that the server has lies in the editor's text.
 * @param {EditorView} view
 * @param {Position} position
 */
export function offsetOf(view, position) {
  const plugin = LSPPlugin.get(view);
  return plugin?.unsyncedChanges.mapPos(plugin.fromPosition(position, plugin.syncedDoc)) ?? 0;
}

/**
 * @param {EditorView} view
 * @param {TextEdit[]} edits
 */
export function applyEdits(view, edits) {
  const changes = edits.map(({ range, newText }) => ({
    from: offsetOf(view, range.start),
    to: offsetOf(view, range.end),
    insert: newText,
  }));
  view.dispatch({ changes });
}
