import { scoreLine, text } from "../strings.js";
import { lookOf } from "../ui/modes.js";

/** @import {Result, Round, Rules} from "../net/protocol.js" */

/**
 * Why a round ended as it did: "Paper covers rock".
 * @param {Round & {late?: number[]}} round @param {number | null} [reader] Their seat.
 */
export function explain({ why, picks, winners, reason, late = [] }, reader = null) {
  const best = picks[winners[0]];
  const beaten = Object.entries(best ? text.beats[best] : {})
    .filter(([gesture]) => picks.some((pick) => pick === gesture))
    .map(([, sentence]) => sentence);
  const own = reader !== null && (picks[reader] ? beaten : late.includes(reader) && text.why.late);
  const sentences = { ...text.why, beaten, beaten_and_late: own || [...beaten, text.why.late] };
  return [sentences[why] ?? reason].flat().join(text.between);
}

/** What must be said wherever a result is. @param {Result} result @returns {string[]} */
export const remarks = ({ undo_used, handed_back }) => [
  ...(undo_used ? [text.caption.undoUsed] : []),
  ...(handed_back ? [text.result.changedHands] : []),
];

/** "Sam beat Ana 2–1". @param {Rules} rules @param {Result} result */
export function verdict(rules, { seats, winner }) {
  const [one, other] = winner ? [seats[winner], seats[0]] : seats;
  if (!lookOf({ rules }).scored) return text.result.outlasted(one?.label ?? "");
  const sentence = winner === null ? text.result.drew : text.result.beat;
  const score = scoreLine(one?.score ?? 0, other?.score ?? 0);
  const [first, second] = [one, other].map((player) => player?.label ?? "");
  return sentence({ winner: first, loser: second, one: first, other: second, score });
}
