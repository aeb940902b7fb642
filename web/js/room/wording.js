import { scoreLine, text } from "../strings.js";
import { lookOf } from "../ui/modes.js";

/** @import {Result, Round, Rules} from "../net/protocol.js" */

/** Why a round ended as it did: "Paper covers rock". @param {Round} round */
export function explain({ why, picks, winners, reason }) {
  const best = picks[winners[0]];
  const beaten = Object.entries(best ? text.beats[best] : {})
    .filter(([gesture]) => picks.some((pick) => pick === gesture))
    .map(([, sentence]) => sentence);
  const { tie, all_beaten, late } = text.why;
  const sentences = { beaten, beaten_and_late: [...beaten, late], tie, all_beaten, late };
  return [sentences[why] ?? reason].flat().join(text.between);
}

/** "Sam beat Ana 2–1". @param {Rules} rules @param {Result} result */
export function verdict(rules, { seats, winner }) {
  const [one, other] = winner ? [seats[winner], seats[0]] : seats;
  if (!lookOf({ rules }).scored) return text.result.outlasted(one?.label ?? "");
  const sentence = winner === null ? text.result.drew : text.result.beat;
  const score = scoreLine(one?.score ?? 0, other?.score ?? 0);
  const [first, second] = [one, other].map((player) => player?.label ?? "");
  return sentence({ winner: first, loser: second, one: first, other: second, score });
}
