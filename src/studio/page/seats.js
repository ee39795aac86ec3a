// Who plays each seat.

import { byId, html, swatch } from "../../view/html/replay/elements.js";
import { icon } from "../../view/html/replay/icons.js";
import { tell } from "./socket.js";
import { agentMenu } from "./widgets.js";

/** @import { Player } from "../../view/html/replay/types.d.ts" */
/** @import { Opponent } from "./types.d.ts" */

const MAX_SEATS = 8;
const USUAL_OPPONENT = "search:ms=300";

/** @type {(string | null)[]} By seat. `null` is a person. */
export let agents = Array.from({ length: MAX_SEATS }, (_, seat) => (seat === 0 ? null : USUAL_OPPONENT));
/** @type {Opponent[]} */
let options = [];
let drawn = "";

/**
 * @param {Opponent[]} opponents
 * @param {(string | null)[]} [remembered]
 */
export function startSeats(opponents, remembered) {
  options = [{ agent: "", label: "A person" }, ...opponents];
  agents = remembered ?? agents;
  tell("seats", { agents });
}

/**
 * @param {Player[]} players
 * @param {() => void} onChange
 */
export function drawSeats(players, onChange) {
  // A menu that is made again would lose the focus.
  const key = JSON.stringify(players.map(({ name, look }) => [name, look]));
  if (key === drawn && byId("seats").hasChildNodes()) return;
  drawn = key;
  const seats = players.map(({ name, look }, seat) => {
    const menu = agentMenu(`Who plays ${name}`, options, agents[seat] ?? "", (agent) => {
      agents[seat] = agent || null;
      // The turn that is being offered may no longer be a person's.
      onChange();
      tell("seats", { agents });
    });
    return html("label", "seat", swatch([icon(look)]), html("span", "", name), menu);
  });
  byId("seats").replaceChildren(...seats);
}
