import { text } from "../strings.js";
import { lookOf } from "../ui/modes.js";

/**
 * The server stores the computer's name in English, and each page shows it in its own language.
 *
 * @import {Result, Rules, View} from "../net/protocol.js"
 */

/** @param {{rules: Rules}} room @param {number} seat @param {string} label */
export const shownLabel = (room, seat, label) =>
  seat === lookOf(room).computer ? text.modes.computer : label;

/** @template {View | Result} T @param {{rules: Rules}} room @param {T} holder @returns {T} */
export function withComputersName(room, holder) {
  const named = { name: text.modes.computer, label: text.modes.computer };
  const seats = holder.seats.map((player, seat) =>
    player && seat === lookOf(room).computer ? { ...player, ...named } : player,
  );
  const result = "result" in holder && holder.result && withComputersName(room, holder.result);
  return { ...holder, seats, ...(result && { result }) };
}
