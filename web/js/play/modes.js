/**
 * What the pages show in each way to play. What is allowed comes from the server.
 *
 * @import {Gesture, Rules} from "../net/protocol.js"
 * @typedef {object} Mode
 * @property {boolean} scored Two face each other. Otherwise a crowd thins to its last one.
 * @property {boolean} guests The others are people on other devices.
 * @property {boolean} passed One phone goes from hand to hand.
 * @property {number} [computer] Its seat.
 * @property {("clock" | "winner_stays")[]} options Those that only some modes take.
 */

/** @type {Record<Rules["mode"], Mode>} */
const MODES = {
  online: { scored: true, guests: true, passed: false, options: ["clock", "winner_stays"] },
  local: { scored: true, guests: false, passed: true, options: [] },
  computer: { scored: true, guests: false, passed: false, computer: 1, options: [] },
  group: { scored: false, guests: true, passed: false, options: ["clock"] },
};

/** @param {{rules: Pick<Rules, "mode">}} room */
export const modeOf = ({ rules }) => MODES[rules.mode];

/** @type {Record<Rules["gestures"], Gesture[]>} */
export const GESTURES = {
  classic: ["rock", "paper", "scissors"],
  five: ["rock", "paper", "scissors", "lizard", "spock"],
};
