import catalogue from "../words/page.js";
import { worded } from "./language.js";

/** @typedef {import("./language.js").Words} Words */

/** Every word of the first load. The sheets and tournaments load their own. */
export const text = worded(catalogue);

/** Word joiners keep it on one line. @param {number} one @param {number} other */
export const scoreLine = (one, other) => `${one}\u2060–\u2060${other}`;

/**
 * The sentence for a key that the server sent, which may be from a later release.
 * @param {object} sentences @param {string | null} key @returns {string | undefined}
 */
export const lookUp = (sentences, key) => /** @type {any} */ (sentences)[key ?? ""];
