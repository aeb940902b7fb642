import { roomLink } from "../net/api.js";
import { modeOf } from "../play/modes.js";
import { plain, scoreLine, text } from "../strings.js";
import { nameOf } from "./seats.js";

/**
 * @import {Message} from "../device/share.js"
 * @import {Rules} from "../net/protocol.js"
 * @import {Result, Round, View} from "./protocol.js"
 */

/**
 * Why a round ended as it did: "Paper covers rock".
 * @param {Round & {late?: number[]}} round @param {number | null} [reader] Their seat.
 */
export function explain({ why, picks, winners, late = [] }, reader = null) {
  const best = picks[winners[0]];
  const beaten = Object.entries(best ? text.beats[best] : {})
    .filter(([gesture]) => picks.some((pick) => pick === gesture))
    .map(([, sentence]) => sentence);
  const own = reader !== null && (picks[reader] ? beaten : late.includes(reader) && text.why.late);
  const sentences = { ...text.why, beaten, beaten_and_late: own || [...beaten, text.why.late] };
  return [sentences[why]].flat().join(text.between);
}

/** What must be said wherever a result is. @param {Result} result @returns {string[]} */
export const remarks = ({ undo_used, handed_back }) => [
  ...(undo_used ? [text.caption.undoUsed] : []),
  ...(handed_back ? [text.result.changedHands] : []),
];

/** "Sam beat Ana 2–1". @param {Rules} rules @param {Result} result */
export function verdict(rules, { seats, winner }) {
  const [one, other] = winner ? [seats[winner], seats[0]] : seats;
  if (!modeOf({ rules }).scored) return text.result.outlasted(one?.label ?? "");
  const sentence = winner === null ? text.result.drew : text.result.beat;
  const score = scoreLine(one?.score ?? 0, other?.score ?? 0);
  const [first, second] = [one, other].map((player) => player?.label ?? "");
  return sentence({ winner: first, loser: second, one: first, other: second, score });
}

/**
 * The server stores the computer's name in English, and each page shows it in its own language.
 * @param {{rules: Rules}} room @param {number} seat @param {string} label
 */
export const shownLabel = (room, seat, label) =>
  seat === modeOf(room).computer ? text.modes.computer : label;

/** @template {View | Result} T @param {{rules: Rules}} room @param {T} holder @returns {T} */
export function withComputersName(room, holder) {
  const named = { name: text.modes.computer, label: text.modes.computer };
  const seats = holder.seats.map((player, seat) =>
    player && seat === modeOf(room).computer ? { ...player, ...named } : player,
  );
  const result = "result" in holder && holder.result && withComputersName(room, holder.result);
  return { ...holder, seats, ...(result && { result }) };
}

/** @param {View} room @param {Result} result */
export const resultLines = ({ rules }, result) => [
  verdict(rules, result),
  ...(rules.stake ? [text.rules.stake(rules.stake)] : []),
  ...remarks(result),
];

/** What a player can send to a chat. @param {View} room @param {Result} result @returns {Message} */
export const resultMessage = (room, result) => ({
  text: resultLines(room, result).map(plain).join(text.between),
  url: `${roomLink(room.code)}/s/${result.series}`,
});

/** @param {View} room @returns {Message} */
export function nudgeMessage(room) {
  const { due, offer, claim, code } = room;
  const line = due.length === 1 && text.nudges[offer?.kind ?? "pick"](nameOf(room, due[0]));
  return { text: claim ? text.nudges.claim : plain(line || text.invitation), url: roomLink(code) };
}
