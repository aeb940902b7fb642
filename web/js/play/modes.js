/**
 * What the pages show in each way to play. What is allowed comes from the server.
 *
 * @import {Gesture, Rules} from "../net/protocol.js"
 * @typedef {object} Mode
 * @property {boolean} scored Two face each other. Otherwise a crowd thins to its last one.
 * @property {boolean} guests The others are people on other devices.
 * @property {boolean} passed One phone goes from hand to hand.
 * @property {number} [computer] Its seat.
 */

/** @type {Record<Rules["mode"], Mode>} */
const MODES = {
  online: { scored: true, guests: true, passed: false },
  local: { scored: true, guests: false, passed: true },
  computer: { scored: true, guests: false, passed: false, computer: 1 },
  group: { scored: false, guests: true, passed: false },
  settle: { scored: false, guests: true, passed: false },
};

/** @param {{rules: Pick<Rules, "mode">}} room */
export const modeOf = ({ rules }) => MODES[rules.mode];

/** @type {Record<Rules["gestures"], Gesture[]>} */
export const GESTURES = {
  classic: ["rock", "paper", "scissors"],
  five: ["rock", "paper", "scissors", "lizard", "spock"],
};
