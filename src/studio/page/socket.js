// The connection to the studio's server.

/** @import { Events, Requests } from "./types.d.ts" */

/** The code with which the server closes a page's socket when another page takes over. */
const REPLACED = 1001;

/** @type {Map<string, ((data: never) => void)[]>} */
const listeners = new Map();
/** @type {Map<number, { resolve: (result: never) => void, reject: (error: Error) => void }>} */
const waiting = new Map();
/** @type {WebSocket | null} */
let socket = null;
let lastId = 0;

/** @param {(why: "refused" | "replaced" | "stopped") => void} onClose */
export function connect(onClose) {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return onClose("refused");
  let hasOpened = false;
  socket = new WebSocket(`ws://${location.host}/socket?token=${encodeURIComponent(token)}`);
  socket.addEventListener("open", () => {
    hasOpened = true;
  });
  socket.addEventListener("message", ({ data }) => receive(JSON.parse(data)));
  socket.addEventListener("close", ({ code }) => {
    onClose(!hasOpened ? "refused" : code === REPLACED ? "replaced" : "stopped");
  });
}

export function isConnected() {
  return socket?.readyState === WebSocket.OPEN;
}

/**
 * @template {keyof Events} Name
 * @param {Name} name
 * @param {(data: Events[Name]) => void} listener
 */
export function on(name, listener) {
  listeners.set(name, [...(listeners.get(name) ?? []), listener]);
}

/**
 * Sends a request that needs no answer.
 * @template {keyof Requests} Type
 * @param {Type} type
 * @param {Requests[Type][0]} fields
 */
export function tell(type, fields) {
  if (isConnected()) socket?.send(JSON.stringify({ type, ...fields }));
}

/**
 * @template {keyof Requests} Type
 * @param {Type} type
 * @param {Requests[Type][0]} fields
 * @returns {Promise<Requests[Type][1]>}
 */
export function ask(type, fields) {
  if (!isConnected()) return Promise.reject(new Error("the page is not connected to the studio"));
  lastId += 1;
  tell(type, { ...fields, id: lastId });
  return new Promise((resolve, reject) => waiting.set(lastId, { resolve, reject }));
}

/** @param {{ event?: string, data: never, id: number, result: never, error?: Events["failure"] }} message */
function receive({ event, data, id, result, error }) {
  if (event) {
    for (const listener of listeners.get(event) ?? []) listener(data);
    return;
  }
  const asker = waiting.get(id);
  waiting.delete(id);
  if (error) asker?.reject(new Error([error.message, error.help].filter(Boolean).join("; ")));
  else asker?.resolve(result);
}
