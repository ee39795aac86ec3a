// The source of `libraries.js`, which is committed so that building gridlaw needs no Node.js. `npm run bundle` writes it.

export { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
export { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
export { bracketMatching, indentOnInput, indentService } from "@codemirror/language";
export { lintGutter, setDiagnostics } from "@codemirror/lint";
export {
  findReferencesKeymap,
  formatDocument,
  hoverTooltips,
  jumpToDefinition,
  LSPClient,
  LSPPlugin,
  serverCompletion,
  signatureHelp,
} from "@codemirror/lsp-client";
export { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
export { EditorState, StateEffect, StateField } from "@codemirror/state";
export {
  Decoration,
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
