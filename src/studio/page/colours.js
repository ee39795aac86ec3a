// Colours the editor's text by the language server's semantic tokens, so that the page needs no grammar of its own.

import { askAbout, client, onChecked } from "./language.js";
import { Decoration, EditorView, StateEffect, StateField } from "./libraries.js";

/** How many numbers the protocol has for each token. */
const TOKEN_LENGTH = 5;

const recolour = StateEffect.define(
  /** @type {{ map?: (set: typeof Decoration.none) => typeof set }} */ ({}),
);

export const colours = StateField.define({
  create: () => Decoration.none,
  update: (set, { changes, effects }) =>
    effects.find((effect) => effect.is(recolour))?.value ?? set.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

onChecked(async (view) => {
  /** @type {{ data: number[] } | null} */
  const tokens = await askAbout(view, "textDocument/semanticTokens/full", {});
  const types = client.serverCapabilities?.semanticTokensProvider?.legend.tokenTypes;
  if (tokens === null || !types) return;
  const marks = types.map((type) => Decoration.mark({ class: `code-${type}` }));
  const ranges = [];
  let [line, column] = [1, 0];
  for (let at = 0; at < tokens.data.length; at += TOKEN_LENGTH) {
    const [linesDown, across, length, type] = tokens.data.slice(at, at + TOKEN_LENGTH);
    [line, column] = [line + linesDown, linesDown === 0 ? column + across : across];
    const start = view.state.doc.line(line).from + column;
    ranges.push(marks[type].range(start, start + length));
  }
  view.dispatch({ effects: recolour.of(Decoration.set(ranges)) });
});
