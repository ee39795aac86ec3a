// Runs the TextMate grammar through the tokeniser that VS Code uses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm").buffer);
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync("gridlaw.tmLanguage.json", "utf8")),
});
const grammar = await registry.loadGrammar("source.gridlaw");

/**
 * Checks that a line's keywords are just the words that are marked with `^`.
 * @param {string} marked
 */
function assertKeywords(marked) {
  assert.ok(grammar);
  const line = marked.replaceAll("^", "");
  const pieces = grammar.tokenizeLine(line, null).tokens.map(({ startIndex, endIndex, scopes }) => {
    const text = line.slice(startIndex, endIndex);
    return scopes.some((scope) => /^(keyword|storage)\./.test(scope)) ? text.replace(/\w+/g, "^$&") : text;
  });
  assert.equal(pieces.join(""), marked);
}

test("keywords are coloured in their places", () => {
  [
    '^game "Late" ^extends tron, "other.rules"',
    "^board 3 ^by size",
    "^coordinates ^a1 ^from ^top",
    "^override ^grid ^square",
    "^remove ^edges ^wrap",
    "^player green 'g' ^optional",
    "^stat hp[u ^in unit]: ^set ^of gem = none, ^min 0, ^max max(1, 2)",
    "^turns ^simultaneous, 3 ^steps",
    "^remember men ^for 1 ^step",
    "^order fast ^by speed, ^together",
    "^extend ^every ^action { ^afterwards ^not in_check }",
    "^action Go ^for red (n ^in 1 ^to 3) { ^cost mp: n }",
    "^on ^stuck { ^if foe.action ^is ^not Go { ^lose } ^else { ^draw } }",
    "^after fast { ^for p ^in players { ^cancel p } }",
    "^draw ^when ^if a ^then b ^or c ^else d ^and e",
    "^show hp ^as '♥', rock ^as gray",
    '^test "t" { ^expect red ^wins }',
    "^expect ^unfinished",
    "^limit 20 ^steps",
    "^opening 1 ^step",
  ].forEach(assertKeywords);
});

test("a keyword that serves as a name is not coloured", () => {
  [
    "^stat score = 0",
    "  score += cost",
    "  cost[u] = foe.score",
    "  draw(hand)",
    "^def far(from: cell, to: cell) = distance(from, to) > step",
    "^terrain square '.'",
    "  board - top",
    "map: Go(a1)",
    "^def größe = gewinn + éin",
  ].forEach(assertKeywords);
});

test("comments and quotes hide what they hold", () => {
  [
    '^game "if // not" ^extends tron // or else',
    "^terrain quote '\"' '/' // and",
    '^test "left open if',
  ].forEach(assertKeywords);
});
