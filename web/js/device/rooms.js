import { recall, remember } from "./storage.js";

/**
 * @import {Notes} from "../match/seal-log.js"
 * @typedef {{token: string, read(): Notes | null, write(notes: Notes): void}} RoomStorage
 */

const MOST_ROOMS = 200;

export const newToken = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/**
 * Where this device keeps a room's token and notes. Each room has a token of its own, so that
 * handing one to another device gives away only that seat.
 * @param {string} code
 * @returns {RoomStorage}
 */
export function storageFor(code) {
  const token = keptToken(code) ?? newToken();
  remember(`token:${code}`, token);
  const codes = [...new Set([code, ...(recall("visited") ?? [])])];
  for (const oldest of codes.splice(MOST_ROOMS)) {
    remember(`token:${oldest}`, null);
    remember(`notes:${oldest}`, null);
    remember(`moving:${oldest}`, null);
    dropBookmark(oldest);
  }
  remember("visited", codes);
  return {
    token,
    read: () => recall(`notes:${code}`),
    write: (notes) => remember(`notes:${code}`, notes),
  };
}

/** For the watch page, which must never be anyone's seat. @returns {RoomStorage} */
export function throwawayStorage() {
  /** @type {Notes | null} */
  let kept = null;
  return { token: newToken(), read: () => kept, write: (notes) => (kept = notes) };
}

/** @param {string} code @returns {string | null} */
export const keptToken = (code) => recall(`token:${code}`);

/** The token that a seat is being moved to. It outlasts a lost reply. @param {string} code @returns {string | null} */
export const movingToken = (code) => recall(`moving:${code}`);

/** The codes of the rooms in which this device has a seat, newest first. @returns {string[]} */
export const bookmarks = () =>
  /** @type {{code: string}[]} */ (recall("bookmarks") ?? [])
    .map(({ code }) => code)
    .filter(keptToken);

/** @param {string[]} codes */
const keep = (codes) =>
  remember(
    "bookmarks",
    codes.map((code) => ({ code })),
  );

/** @param {string} code */
export const addBookmark = (code) => keep([...new Set([code, ...bookmarks()])]);

/** @param {string} code */
export const dropBookmark = (code) => keep(bookmarks().filter((each) => each !== code));
