// The dialog that offers the folder's files and the shipped games.

import { byId, html } from "../../view/html/replay/elements.js";
import { selected, selectGame, startVariant } from "./game.js";
import { ask } from "./socket.js";
import { button } from "./widgets.js";

/** @import { Listed } from "./types.d.ts" */

const dialog = /** @type {HTMLDialogElement} */ (byId("chooser"));

export async function showChooser() {
  const { own, omitted, shipped } = await ask("list", {});
  const more =
    omitted > 0 ? [html("p", "faint", `… and ${omitted} more. Name one on the command line.`)] : [];
  byId("own-section").hidden = own.length === 0;
  byId("own-games").replaceChildren(...own.map(card), ...more);
  byId("shipped-games").replaceChildren(...shipped.map(card));
  byId("chooser-close").hidden = selected.file === null;
  dialog.showModal();
  dialog.querySelector("li")?.querySelector("button")?.focus();
}

/** @param {Listed} listed */
function card({ uri, name, title, summary, isScript, hasDraft }) {
  const heading = html("strong", "", title ?? name, ...(hasDraft ? [html("span", "badge", "unsaved")] : []));
  const open = button("open", [heading, html("span", "faint", summary)], async () => {
    await selectGame(uri);
    dialog.close();
  });
  const variant = button("small", "Start a variant", async () => {
    const file = await startVariant(uri, title ?? name);
    if (file === null) return;
    dialog.close();
    file.view.focus();
  });
  variant.ariaLabel = `Start a variant of ${title ?? name}`;
  const foot = html(
    "div",
    "foot",
    html("code", "faint", uri.startsWith("file:") ? name : name.replace(".rules", "")),
    ...(isScript ? [] : [variant]),
  );
  const element = html("li", "game", open, foot);
  element.dataset.name = name;
  return element;
}

byId("games").addEventListener("click", showChooser);
byId("chooser-close").addEventListener("click", () => dialog.close());
dialog.addEventListener("cancel", (event) => {
  if (selected.file === null) event.preventDefault();
});
