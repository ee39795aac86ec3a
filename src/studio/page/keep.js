// Keeps the match as a test, a script or a replay page.

import { byId } from "../../view/html/replay/elements.js";
import { replaceText } from "./editor.js";
import { openFile, showFile } from "./files.js";
import { selected, writableRules } from "./game.js";
import { ask } from "./socket.js";
import { askText, toast } from "./widgets.js";

/** A browser needs a download's address for a while after the click. */
const DOWNLOAD_MS = 60_000;

byId("keep-test").addEventListener("click", async () => {
  const wording = {
    heading: "Keep the match as a test",
    label: "What it shows",
    value: "",
    confirm: "Add the test",
  };
  const title = await askText(wording);
  if (title === null) return;
  const block = await ask("keep", { keepsake: { as: "test", title } });
  const file = await writableRules();
  if (file === null) return;
  replaceText(file.view, `${file.text.trimEnd()}\n\n${block}`);
  showFile(file, file.text.length - block.length);
  if (await file.save()) toast(`The test is in \`${file.name}\`.`);
});

byId("keep-script").addEventListener("click", async () => {
  const value = `${fileStem()} match`.replaceAll("_", " ");
  const title = await askText({
    heading: "Keep the match as a script",
    label: "Its name",
    value,
    confirm: "Save",
  });
  if (title === null) return;
  const file = await openFile(await ask("keep", { keepsake: { as: "script", title } }));
  showFile(file);
  toast(`Saved. \`gridlaw run ${file.name}\` plays it.`);
});

// The studio writes no page into the folder, so this is a download.
byId("keep-replay").addEventListener("click", async () => {
  const page = await ask("keep", { keepsake: { as: "replay" } });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  link.download = `${fileStem()}.html`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
});

function fileStem() {
  return selected.file?.name.replace(/^.*\/|\.\w+$/g, "") ?? "";
}
