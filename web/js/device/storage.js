/**
 * What the device remembers. Where storage is blocked or full, the tab's history entry keeps it
 * instead, so that a reload still finds its seat.
 *
 * @import {GameStorage, Saved} from "../play/seal-log.js"
 */

const PREFIX = "roshambo:";

/** @type {Record<string, unknown>} */
const spare = { ...history.state };

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return spare[key] ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value Null forgets it. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    delete spare[key];
  } catch {
    spare[key] = value;
    history.replaceState(spare, "");
  }
}

/** Change the address without loading a page. @param {string} address */
export function pushAddress(address, inPlace = false) {
  const isSpare = inPlace || spare.addedAt;
  delete spare.addedAt;
  history[isSpare ? "replaceState" : "pushState"](spare, "", address);
}

let reloadsOnBack = false;
let takeBack = () => false;

/** Back and Forward between such addresses load nothing either, unless told to. */
export function followHistory() {
  reloadsOnBack = true;
}

/**
 * Add a history entry for Back to use up. It is reused and never removed, since going back takes a
 * while, and would cancel whatever is opened meanwhile.
 * @param {() => boolean} onBack False if it had nothing to do, so Back goes on to the page before.
 */
export function catchBack(onBack) {
  takeBack = onBack;
  if (spare.addedAt) return;
  spare.addedAt = location.href;
  history.pushState(spare, "");
}

addEventListener("popstate", ({ state }) => {
  const isCaught = spare.addedAt === location.href && !state?.addedAt;
  spare.addedAt = state?.addedAt;
  if (!isCaught) return reloadsOnBack && location.reload();
  history.replaceState(spare, "");
  if (!takeBack()) history.back();
});

export const newToken = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/**
 * Where this device keeps a room's token and notes. Each room has a token of its own, so that
 * handing one to another device gives away only that seat.
 * @param {string} code
 * @returns {GameStorage}
 */
export function storageFor(code) {
  const token = keptToken(code) ?? newToken();
  remember(`token:${code}`, token);
  remember(`missing:${code}`, null);
  remember("visited", [...new Set([code, ...visited()])]);
  return {
    token,
    read: () => recall(`notes:${code}`),
    write: (notes) => remember(`notes:${code}`, notes),
  };
}

/** For the watch page, which must never be anyone's seat. @returns {GameStorage} */
export function throwawayStorage() {
  /** @type {Saved | null} */
  let kept = null;
  return { token: newToken(), read: () => kept, write: (notes) => (kept = notes) };
}

/** A fragment is never sent to a server, so the token stays out of logs. @param {string} token */
export const seatFragment = (token) => `#seat=${token}`;

export const tokenInLink = () => /^#seat=([0-9a-f]{32,256})/i.exec(location.hash)?.[1];

/** @param {string} code @returns {string | null} */
export const keptToken = (code) => recall(`token:${code}`);

/** The token that a seat is being moved to. It outlasts a lost reply. @param {string} code @returns {string | null} */
export const movingToken = (code) => recall(`moving:${code}`);

/** The codes of all the rooms for which this device has a token, newest first. @returns {string[]} */
export const visited = () =>
  [...new Set([...(recall("visited") ?? []), ...bookmarks()])].filter(keptToken);

/**
 * Those that the list of games is expected to show, which is all that it has to go on until the
 * server answers. Dropping one forgets nothing.
 * @returns {string[]}
 */
export const bookmarks = () =>
  /** @type {{code: string}[]} */ (recall("bookmarks") ?? [])
    .map(({ code }) => code)
    .filter(keptToken);

/** @param {string[]} codes */
export function setBookmarks(codes) {
  const saved = codes.map((code) => ({ code }));
  remember("bookmarks", saved);
}

/** @param {string} code @param {boolean} isWanted */
export function bookmark(code, isWanted) {
  const others = bookmarks().filter((each) => each !== code);
  setBookmarks(isWanted ? [code, ...others] : others);
}

/** Give up a room's seat for good. @param {string} code */
export function forget(code) {
  for (const kept of ["token", "notes", "moving", "missing"]) remember(`${kept}:${code}`, null);
  remember("visited", visited());
}

/**
 * A room that the server can't find may be in a store that will come back, and others' moves may
 * have kept it alive until now. So it has surely expired only once it has been missing for as long
 * as a room is kept. A server that is set up wrongly may be wrong about that too, so the longest
 * time that was ever given holds.
 * @param {string} code @param {boolean} isFound @param {number} retention In milliseconds.
 */
export function noteWhetherFound(code, isFound, retention) {
  const longest = Math.max(retention, recall("retention") ?? 0);
  remember("retention", longest);
  const since = isFound ? null : (recall(`missing:${code}`) ?? Date.now());
  remember(`missing:${code}`, since);
  if (since && Date.now() - since > longest) forget(code);
}
