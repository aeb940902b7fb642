/** Whether the server can be reached. `navigator.onLine` can't say: it may be down, or on loopback. */

import { root, timeLimit } from "./api.js";

const PATIENCE_MS = 4000;
const RETRY_MS = 3000;

let retry = 0;
let onChange = () => {};

export const server = {
  /** It is taken to be, until a check fails. */
  isReachable: true,

  /** Ask now, and go on asking for as long as the answer is no. */
  async check() {
    /** @type {RequestInit} */
    const request = { method: "HEAD", redirect: "manual", signal: timeLimit(PATIENCE_MS) };
    const reply = await fetch(`${root}sw.js`, request).catch(() => null);
    const isReachable = !!reply && reply.status < 500;
    clearTimeout(retry);
    if (!isReachable) retry = setTimeout(server.check, RETRY_MS * (1 + Math.random()));
    if (isReachable !== server.isReachable) {
      server.isReachable = isReachable;
      onChange();
    }
    return isReachable;
  },

  /** @param {() => void} listener Called whenever `isReachable` changes. */
  watch(listener) {
    onChange = listener;
    for (const event of ["online", "offline", "focus"]) addEventListener(event, server.check);
    server.check();
  },
};
