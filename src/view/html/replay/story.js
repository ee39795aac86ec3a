// The story of a step, and its gist for a small screen.

import { byId, html, swatch } from "./elements.js";
import { icon } from "./icons.js";
import { nameOf } from "./panels.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { Line, Part, Replay } from "./types.d.ts" */

/** More lines of a part than this would not fit in the gist. */
const MAX_GIST_LINES = 4;
/** A quotation in a message. A backtick within the quoted text does not end it. */
const QUOTATION = /(?<=^|[\s(])`(.+?)`(?=$|[\s,.:;?)'])/;

/**
 * @param {Timeline} timeline
 * @param {string} [hint] What to do at the start.
 */
export function drawStory(timeline, hint) {
  const { replay, now } = timeline;
  const results = now.parts.flatMap((part) => resultsOf(replay, part));
  const others = now.parts.map((part) => ({ ...part, lines: part.lines.filter((line) => !line[2]) }));
  const told = others.filter((part) => part.seat !== null || part.lines.length > 0);
  const hints = hint && timeline.step === 0 && timeline.last > 0 ? [html("p", "faint", hint)] : [];

  byId("story").replaceChildren(
    html("h2", "", now.heading),
    ...hints,
    ...(results.length > 0 ? [html("div", "part results", ...linesOf(replay, results, null))] : []),
    ...told.map((part) => partOf(replay, part)),
  );
  byId("gist").replaceChildren(
    html("strong", "", now.heading),
    ...results.map(([text]) => html("p", "results", ...prose(text))),
    ...others.flatMap((part) => gistOf(replay, part)),
  );
}

/**
 * The lines of a part that tell of results. A forfeit names no player, as it stands in its player's part.
 * @param {Replay} replay
 * @param {Part} part
 * @returns {Line[]}
 */
function resultsOf(replay, { seat, lines }) {
  return lines
    .filter((line) => line[2])
    .map(([text, rule]) => [
      seat !== null && rule === null ? `${replay.players[seat].name} ${text}` : text,
      rule,
    ]);
}

/**
 * A player's action, and the first things that it did.
 * @param {Replay} replay
 * @param {Part} part
 */
function gistOf(replay, { seat, label, lines }) {
  if (seat === null) return [];
  const texts = lines.slice(0, MAX_GIST_LINES).map(([text]) => text);
  const outcome = html("span", "faint", ...prose(texts.join("; ")));
  const play = html("p", "", label === "-" ? "" : `${label} `, outcome);
  return [html("div", "play", swatch([icon(replay.players[seat].look)]), play)];
}

/**
 * @param {Replay} replay
 * @param {Part} part
 */
function partOf(replay, part) {
  const who = part.seat === null ? html("div", "name faint") : nameOf(replay.players[part.seat]);
  if (part.label !== "-") who.append(html("span", "", part.label));
  const heading = html("div", "told", who, ...ruleOf(replay, part.rule));
  return html("div", "part", heading, ...linesOf(replay, part.lines, part.rule));
}

/**
 * Each line beside its rule. A rule is not repeated on the next line.
 * @param {Replay} replay
 * @param {Line[]} lines
 * @param {number | null} ruleAbove
 */
function linesOf(replay, lines, ruleAbove) {
  return lines.map(([text, rule], index) => {
    const isRepeat = rule === (index === 0 ? ruleAbove : lines[index - 1][1]);
    return html("div", "told", html("p", "", ...prose(text)), ...ruleOf(replay, isRepeat ? null : rule));
  });
}

/**
 * A sentence, with its quotations set as code.
 * @param {string} text
 */
export function prose(text) {
  return text.split(QUOTATION).map((piece, index) => (index % 2 === 1 ? html("code", "", piece) : piece));
}

/**
 * A line of a rule file. Its file is named only if the game has several.
 * @param {Replay} replay
 * @param {number | null} number
 */
function ruleOf(replay, number) {
  if (number === null) return [];
  const { file, line, text } = replay.rules[number];
  const hasOneFile = replay.rules.every((rule) => rule.file === file);
  const place = html(
    "span",
    "faint",
    hasOneFile ? String(line) : `${file.replace(/^.*[/\\]|\.rules$/g, "")}:${line}`,
  );
  const rule = html("code", "rule", place, html("span", "", text));
  rule.title = `${file}:${line}`;
  Object.assign(rule.dataset, { file, line });
  return [rule];
}
