import { get } from "../net/api.js";
import { shownLabel } from "../room/computer.js";
import { miniature } from "../room/duel.js";
import { explain } from "../room/wording.js";
import { h } from "../ui/dom.js";
import { eventually } from "./sheet.js";
import { sheetText } from "./strings.js";

/** @import {PastRound, View} from "../net/protocol.js" */

const say = sheetText.results;

/** A series' rounds, in order. @param {View} room @param {number} series */
export const rounds = (room, series) =>
  eventually(history(room.code, series).then((found) => list(room, found)));

/** @param {string} code @param {number} series */
async function history(code, series) {
  /** @type {PastRound[]} */
  const found = [];
  for (let after = 0; after !== null; ) {
    const page = await get(`rooms/${code}/history?series=${series}&limit=500&after=${after}`);
    found.push(...page.rounds);
    after = page.next;
  }
  return found;
}

/** @param {View} room @param {PastRound[]} found */
const list = (room, found) =>
  found.length
    ? h(
        "ol",
        { class: "rounds" },
        found.map((round) => entry(room, round)),
      )
    : h("p", {}, say.none);

/** @param {View} room @param {PastRound} round */
function entry(room, round) {
  const { picks, labels, winners, undone, voided } = round;
  const seats = [...picks.keys()].filter((seat) => picks[seat] || picks.length === 2);
  const mark = (undone && say.undone) || (voided && say.voided);
  const who = winners.flatMap((seat, index) => [
    index ? ", " : "",
    { name: shownLabel(room, seat, labels[seat] ?? "") },
  ]);
  return h(
    "li",
    { class: mark && "struck" },
    h("span", { class: "hands" }, miniature(round, seats)),
    h("p", {}, h("b", {}, who), h("span", {}, explain(round))),
    mark && h("small", {}, mark),
  );
}
