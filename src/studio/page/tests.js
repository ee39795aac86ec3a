// The results of the selected file's tests. Each opens as a match.

import { byId, html } from "../../view/html/replay/elements.js";
import { selected } from "./game.js";
import { on, tell } from "./socket.js";
import { button, placeLink, refill, sentence } from "./widgets.js";

/** @import { TestResult } from "./types.d.ts" */

on("tests", ({ uri, results }) => {
  if (uri !== selected.file?.uri) return;
  const failed = results?.filter(({ failure }) => failure !== null) ?? [];
  const passed = results?.filter(({ failure }) => failure === null) ?? [];
  const summary = byId("tests-summary");
  summary.textContent = results === null ? "Tests wait until the errors are mended" : tally(passed, failed);
  summary.className = failed.length > 0 ? "failed" : passed.length > 0 ? "passed" : "faint";
  refill(byId("failed-tests"), failed.map(entry));
  refill(byId("passed-tests"), passed.map(entry));
});

/**
 * @param {TestResult[]} passed
 * @param {TestResult[]} failed
 */
function tally(passed, failed) {
  const count = passed.length + failed.length;
  if (count === 0) return "No tests yet. Play a match, and keep it as one";
  if (count === 1) return failed.length > 0 ? "The test fails" : "The test passes";
  if (failed.length === 0) return `All ${count} tests pass`;
  return `${failed.length} of ${count} tests ${failed.length === 1 ? "fails" : "fail"}`;
}

/** @param {TestResult} result */
function entry({ title, failure }) {
  const why = failure ? [html("span", "help", ...sentence(failure.message))] : [];
  const label = [
    html("span", "wording", html("span", "", title), ...why),
    html("span", "faint line", "watch"),
  ];
  const watch = button("entry", label, () => tell("start", { record: { test: title, followsTest: true } }));
  return html("li", failure ? "error" : "pass", watch, ...(failure ? placeLink(failure) : []));
}
