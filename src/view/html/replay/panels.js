// The players' stats.

import { byId, coloured, html, swatch } from "./elements.js";
import { icon } from "./icons.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { BoardSetting, Entry, Place, Player } from "./types.d.ts" */

/** @param {Timeline} timeline */
export function drawPlayers(timeline) {
  const cards = timeline.replay.players.map((player, seat) => {
    const name = nameOf(player);
    if (player.team !== null) name.append(html("span", "team", player.team));
    if (player.agent !== null) name.append(html("span", "agent", player.agent));
    const isOut = timeline.now.out.includes(seat);
    const fate = (timeline.step === timeline.last && player.fate) || (isOut && "out");
    if (fate) name.append(html("span", "badge", fate));
    return coloured(player.look.colour, html("div", "card", name, statList(timeline, seat)));
  });
  const vars = statList(timeline, null);
  if (vars.hasChildNodes())
    cards.push(coloured("grey", html("div", "card", html("strong", "", "The game"), vars)));
  byId("players").replaceChildren(...cards);
}

/** @param {Player} player */
export function nameOf(player) {
  return html("div", "name", swatch([icon(player.look)]), html("strong", "", player.name));
}

/**
 * @param {Timeline} timeline
 * @param {number | null} seat The player whose values are listed, or null for those of the game.
 */
function statList(timeline, seat) {
  const list = html("div", "stats");
  for (const [
    variable,
    { name, isPerSeat, isTable, entries, omitted },
  ] of timeline.replay.variables.entries()) {
    if (isPerSeat !== (seat !== null)) continue;
    const rows = entries.flatMap((entry, key) => {
      const place = { variable, index: (seat ?? 0) * entries.length + key };
      return valueText(timeline, place) === omitted ? [] : statRow(timeline, place, entry);
    });
    if (isTable && rows.length > 0) list.append(html("span", "table-name", name));
    for (const part of rows) list.append(part);
  }
  return list;
}

/**
 * @param {Timeline} timeline
 * @param {Place} place
 * @param {Entry} entry
 */
function statRow(timeline, place, { name, min, max }) {
  const number = Number(timeline.value(place));
  const { type, isTable } = timeline.replay.variables[place.variable];
  const change = type === "int" ? number - Number(timeline.previous(place)) : 0;
  const amount = html("span", "amount", valueText(timeline, place));
  if (change !== 0) amount.prepend(html("span", "change", change > 0 ? `▲${change}` : `▼${-change}`));
  const meter = max === null ? [] : [bar(number, min ?? Math.min(0, max - 1), max)];
  return [html("span", isTable ? "faint key" : "faint", name), ...meter, amount];
}

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
function bar(value, min, max) {
  const filling = html("span", "");
  filling.style.width = `${Math.max(0, (100 * (value - min)) / (max - min || 1))}%`;
  const meter = html("span", "bar", filling);
  meter.title = `${value} of ${max}`;
  return meter;
}

/**
 * @param {Timeline} timeline
 * @param {Place} place
 */
function valueText(timeline, place) {
  const { variables, board } = timeline.replay;
  const value = timeline.value(place);
  switch (variables[place.variable].type) {
    case "cells": {
      const { size } = timeline.cells(place);
      return ["none", "1 cell"][size] ?? `${size} cells`;
    }
    case "cell":
      return typeof value === "number" && board ? cellName(board, value) : "nowhere";
    default:
      return String(value ?? "nothing");
  }
}

/**
 * @param {BoardSetting} board
 * @param {number} cell
 */
export function cellName({ rowLabels, columnLabels, hasCoordinates }, cell) {
  const [row, col] = [
    rowLabels[Math.floor(cell / columnLabels.length)],
    columnLabels[cell % columnLabels.length],
  ];
  return hasCoordinates ? col + row : `(${row}, ${col})`;
}
