// Errors and warnings with their quick fixes: in the text, and as a list under the editor.

import { byId, html } from "../../view/html/replay/elements.js";
import { applyEdits, askAbout, offsetOf, onChecked } from "./language.js";
import { setDiagnostics } from "./libraries.js";
import { button, refill, sentence } from "./widgets.js";

/** @import { EditorView } from "./libraries.js" */
/** @import { CodeAction, ServerDiagnostic } from "./types.d.ts" */

/**
 * @typedef {object} Problem
 * @property {number} from
 * @property {number} to
 * @property {number} line
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {{ name: string, apply: () => void }[]} actions
 */

/** The server checks each fix before it offers it, so it is asked only when typing pauses. */
const FIX_DELAY_MS = 250;

/** @type {WeakMap<EditorView, Problem[]>} */
const problemsOf = new WeakMap();
/** @type {WeakMap<EditorView, number>} */
const fixTimers = new WeakMap();
/** @type {EditorView | null} */
let listed = null;

onChecked((view, found) => {
  show(view, found, []);
  clearTimeout(fixTimers.get(view));
  const text = view.state.doc;
  const addFixes = async () => {
    if (view.state.doc !== text) return;
    const range = { start: { line: 0, character: 0 }, end: { line: text.lines, character: 0 } };
    /** @type {CodeAction[] | null} */
    const fixes = await askAbout(view, "textDocument/codeAction", { range, context: { diagnostics: [] } });
    if (fixes?.length) show(view, found, fixes);
  };
  if (found.length > 0 && !view.state.readOnly)
    fixTimers.set(view, window.setTimeout(addFixes, FIX_DELAY_MS));
});

/**
 * @param {EditorView} view
 * @param {ServerDiagnostic[]} found
 * @param {CodeAction[]} fixes
 */
function show(view, found, fixes) {
  const text = view.state.doc;
  const action = (/** @type {CodeAction} */ { title, edit }) => ({
    name: title.replaceAll("`", ""),
    apply: () => {
      // A fix fits only the text that it was made for.
      if (view.state.doc === text) applyEdits(view, Object.values(edit.changes)[0]);
      view.focus();
    },
  });
  const problems = found.map(({ range, severity, message }) => {
    const isFor = (/** @type {ServerDiagnostic} */ other) =>
      other.message === message && other.range.start.line === range.start.line;
    return /** @type {Problem} */ ({
      from: offsetOf(view, range.start),
      to: offsetOf(view, range.end),
      line: range.start.line + 1,
      severity: severity === 1 ? "error" : "warning",
      message,
      actions: fixes.filter((fix) => fix.diagnostics.some(isFor)).map(action),
    });
  });
  problemsOf.set(view, problems);
  const marks = problems.map((problem) => ({ ...problem, renderMessage: () => wording(problem) }));
  view.dispatch(setDiagnostics(view.state, marks));
  if (view === listed) listProblems(view);
}

/** @param {Problem} problem */
function wording({ message }) {
  const [first, ...rest] = message.split("\n");
  const help = rest.map((line) => html("span", "help", ...sentence(line.replace(/^help: /, ""))));
  return html("span", "wording", html("span", "", ...sentence(first)), ...help);
}

/**
 * Makes the list follow an editor.
 * @param {EditorView | null} view
 */
export function listProblems(view) {
  listed = view;
  const problems = (view && problemsOf.get(view)) ?? [];
  const entry = (/** @type {Problem} */ problem) => {
    const goThere = () => {
      view?.dispatch({
        selection: { anchor: Math.min(problem.from, view.state.doc.length) },
        scrollIntoView: true,
      });
      view?.focus();
    };
    const fixes = problem.actions.map(({ name, apply }) => button("small", name, apply));
    const place = html("span", "faint line", `${problem.severity}, line ${problem.line}`);
    return html("li", problem.severity, button("entry", [wording(problem), place], goThere), ...fixes);
  };
  refill(byId("problems"), problems.map(entry));
}

/**
 * Applies the fix of a problem on the cursor's line.
 * @param {EditorView} view
 */
export function fixHere(view) {
  const line = view.state.doc.lineAt(view.state.selection.main.head).number;
  const here = problemsOf.get(view)?.filter((problem) => problem.line === line) ?? [];
  here.flatMap(({ actions }) => actions)[0]?.apply();
  return true;
}
