// Starts the page, and handles what belongs to no one panel.

import { byId } from "../../view/html/replay/elements.js";
import { startBalance } from "./balance.js";
import { showChooser } from "./chooser.js";
import { openFile, openFiles, saveAll, showLine, shownFile } from "./files.js";
import { onGameChange, selected, selectGame } from "./game.js";
import "./keep.js";
import { startLanguageServer } from "./language.js";
import "./match.js";
import { remembered, restore } from "./memory.js";
import { startSeats } from "./seats.js";
import { ask, connect, on } from "./socket.js";
import { format, renameAtCursor } from "./tabs.js";
import "./tests.js";
import "./tuning.js";
import { button, note, sentence, toast } from "./widgets.js";

const WHY_CLOSED = {
  refused: "This address does not lead to a running studio. Open the one that `gridlaw studio` printed last.",
  replaced: "The studio is now open in another tab, which has your unsaved text.",
  stopped:
    "The studio has stopped. Your unsaved text is kept, and comes back when you run `gridlaw studio` again.",
};

on("hello", async ({ folder, opening, opponents }) => {
  byId("folder-name").textContent = folder;
  startLanguageServer();
  startSeats(opponents, remembered?.agents);
  startBalance(opponents);
  if (remembered) await restore(remembered);
  if (selected.file === null) await (opening === null ? showChooser() : selectGame(opening));
  const { own } = await ask("list", {});
  await Promise.all(own.filter(({ hasDraft }) => hasDraft).map(({ uri }) => openFile(uri)));
});

on("failure", ({ message }) => toast(message, true));

onGameChange(() => {
  byId("game-title").textContent = selected.game?.title ?? selected.file?.name ?? "";
});

// A request that the server refuses ends its command with the server's reason. A fault of the page is logged too.
window.addEventListener("unhandledrejection", (event) => {
  toast(event.reason.message, true);
  if (!(event.reason instanceof TypeError || event.reason instanceof RangeError)) event.preventDefault();
});

// A rule that is cited anywhere opens in the editor. The story cites a file without its folder.
document.addEventListener("click", ({ target }) => {
  const cited = target instanceof Element ? target.closest("[data-file]") : null;
  if (!(cited instanceof HTMLElement)) return;
  const { file, line } = cited.dataset;
  const known = [...(selected.game?.files ?? []), ...openFiles.values()];
  const found =
    known.find(({ name }) => name === file) ?? known.find(({ name }) => name.endsWith(`/${file}`));
  if (found) showLine(found.uri, Number(line));
});

document.addEventListener("keydown", (event) => {
  const command = document.querySelector("dialog[open]") ? undefined : commandFor(event);
  if (command === undefined) return;
  event.preventDefault();
  command();
});

/** @param {KeyboardEvent} event */
function commandFor({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  if (ctrlKey || metaKey) return { s: saveAll, o: showChooser }[key];
  if (shiftKey && altKey && code === "KeyF") return format;
  return { F2: renameAtCursor, F6: switchPane }[key];
}

function switchPane() {
  if (shownFile?.view.hasFocus) byId("board-frame").focus();
  else shownFile?.view.focus();
}

for (const tab of document.querySelectorAll("#side-tabs button")) {
  tab.addEventListener("click", () => {
    for (const other of document.querySelectorAll("#side-tabs button"))
      other.ariaCurrent = String(other === tab);
    byId("side-panes").dataset.shown = tab.getAttribute("value") ?? "";
  });
}

byId("show-keys").addEventListener("click", () =>
  /** @type {HTMLDialogElement} */ (byId("keys")).showModal(),
);
// A new address for the same port differs only in its fragment, for which a browser loads nothing.
window.addEventListener("hashchange", () => location.reload());

connect((why) => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const takeOver = why === "replaced" ? [button("small", "Use it here", () => location.reload())] : [];
  byId("connection").replaceChildren(note("bad", sentence(WHY_CLOSED[why]), ...takeOver));
  document.body.classList.add("disconnected");
});
