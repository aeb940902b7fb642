import { roomLink } from "../net/api.js";
import { text } from "../strings.js";
import { plain } from "../ui/dom.js";
import { nameOf } from "./seats.js";
import { remarks, verdict } from "./wording.js";

/**
 * What a player can send to a chat.
 *
 * @import {Result, View} from "../net/protocol.js"
 * @typedef {{text: string, url: string}} Message
 */

/** @param {View} room @param {Result} result */
export const resultLines = ({ rules }, result) => [
  verdict(rules, result),
  ...(rules.stake ? [text.rules.stake(rules.stake)] : []),
  ...remarks(result),
];

/** @param {View} room @param {Result} result @returns {Message} */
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
