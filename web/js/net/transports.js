import { post, root } from "./api.js";
import { viewIn } from "./protocol.js";

/** @import {AnyState, Frame, Transport} from "./protocol.js" */

const POLL_TIMEOUT_MS = 30_000;
const IS_A_CROWD = !!document.querySelector("meta[name=crowd][content=yes]");

/**
 * A proxy sends a room's players to one app, and spreads those who say "crowd" over all. A retry
 * says it too, since that app may be frozen. @param {boolean} isRetry
 */
const query = (isRetry) => (IS_A_CROWD || isRetry ? "?crowd" : "");

/** @param {string} code @returns {Transport} */
export const overSocket = (code) => (hello, onFrame, onClose, isRetry) => {
  /** @type {WebSocket | undefined} */
  let socket;
  try {
    socket = new WebSocket(`${root.replace(/^http/, "ws")}ws/${code}${query(isRetry)}`);
    socket.onopen = () => socket?.send(JSON.stringify(hello));
    socket.onmessage = ({ data }) => onFrame(JSON.parse(data));
    socket.onclose = onClose;
  } catch {
    // Some browsers forbid sockets outright.
    queueMicrotask(onClose);
  }
  return { send: (frame) => socket?.send(JSON.stringify(frame)), close: () => socket?.close() };
};

/** The same frames over plain HTTP. @param {string} code @returns {Transport} */
export const overPolling =
  (code) =>
  ({ token, name, looking }, onFrame, onClose, isRetry) => {
    const route = (/** @type {string} */ name) => `rooms/${code}/${name}${query(isRetry)}`;
    let polling = new AbortController();
    let closed = false;
    /** @type {unknown} */
    let cursor;
    /** @type {AnyState | undefined} */
    let newest;

    async function poll() {
      polling.abort();
      if (closed) return;
      polling = new AbortController();
      const { signal } = polling;
      const timeout = setTimeout(onClose, POLL_TIMEOUT_MS);
      signal.onabort = () => clearTimeout(timeout);
      try {
        const reply = await post(route("poll"), { token, cursor, looking }, signal);
        if (signal.aborted) return;
        cursor = reply.cursor;
        for (const frame of reply.frames ?? [reply]) deliver(frame);
        if (reply.frames) poll();
        else onClose();
      } catch {
        if (!signal.aborted) onClose();
      }
    }

    /** @param {Frame} frame */
    function deliver(frame) {
      if (frame.type === "state") newest = frame;
      onFrame(frame);
    }

    /** Two requests can overtake each other, and the view must not go backwards.
     * @param {Frame} reply */
    function answered(reply) {
      if (reply.type !== "state") onFrame(reply);
      else if (newest && viewIn(newest).version >= viewIn(reply).version) {
        onFrame({ ...newest, ack: reply.ack });
      } else {
        deliver(reply);
        poll();
      }
    }

    poll();
    return {
      send(command) {
        if (command.type === "look") {
          looking = !!command.looking;
          poll();
        } else post(route("commands"), { token, name, command }).then(answered, onClose);
      },
      close() {
        closed = true;
        polling.abort();
      },
    };
  };
