// The players' stats.

import { byId, coloured, html, swatch, token } from "./elements.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { Player } from "./types.d.ts" */

/** @param {Timeline} timeline */
export function drawPlayers(timeline) {
  const cards = timeline.replay.players.map((player, seat) => {
    const name = nameOf(player);
    if (player.agent !== null) name.append(html("span", "agent", player.agent));
    const isOut = timeline.now.out.includes(seat);
    const fate = (timeline.step === timeline.last && player.fate) || (isOut && "out");
    if (fate) name.append(html("span", "badge", fate));
    return coloured(player.colour, html("div", "card", name, statList(timeline, "stat", seat)));
  });
  const vars = statList(timeline, "var", 0);
  if (vars.hasChildNodes())
    cards.push(coloured("grey", html("div", "card", html("strong", "", "The game"), vars)));
  byId("players").replaceChildren(...cards);
}

/** @param {Player} player */
export function nameOf(player) {
  return html("div", "name", swatch([token(player)]), html("strong", "", player.name));
}

/**
 * @param {Timeline} timeline
 * @param {string} extent
 * @param {number} index
 */
function statList(timeline, extent, index) {
  const list = html("div", "stats");
  for (const [number, variable] of timeline.replay.variables.entries()) {
    if (variable.extent !== extent || variable.isFixed) continue;
    list.append(html("span", "faint", variable.name));
    const value = timeline.values[number][index];
    if (variable.max !== null)
      list.append(bar(Number(value), variable.min ?? Math.min(0, variable.max - 1), variable.max));
    const amount = html("span", "amount", valueText(timeline, number, index));
    const change = variable.type === "int" ? Number(value) - Number(timeline.previous(number, index)) : 0;
    if (change !== 0) amount.prepend(html("span", "change", change > 0 ? `▲${change}` : `▼${-change}`));
    list.append(amount);
  }
  return list;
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
 * @param {number} variable
 * @param {number} index
 */
function valueText(timeline, variable, index) {
  const { variables, board } = timeline.replay;
  const value = timeline.values[variable][index];
  switch (variables[variable].type) {
    case "cells": {
      const { size } = timeline.cells(variable, index);
      return size === 1 ? "1 cell" : `${size} cells`;
    }
    case "cell":
      return typeof value === "number" && board
        ? `(${Math.floor(value / board.cols)}, ${value % board.cols})`
        : "nowhere";
    default:
      return String(value);
  }
}
