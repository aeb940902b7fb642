import { get } from "../net/api.js";
import { miniature } from "../room/duel.js";
import { explain } from "../room/wording.js";
import { h } from "../ui/dom.js";
import { eventually } from "./sheet.js";
import { sheetText } from "./strings.js";

/** @import {PastRound} from "../net/protocol.js" */

const say = sheetText.results;

/** A series' rounds, in order. @param {string} code @param {number} series */
export const rounds = (code, series) => eventually(history(code, series).then(list));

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

/** @param {PastRound[]} found */
const list = (found) =>
  found.length ? h("ol", { class: "rounds" }, found.map(entry)) : h("p", {}, say.none);

/** @param {PastRound} round */
function entry(round) {
  const { picks, labels, winners, undone, voided } = round;
  const seats = [...picks.keys()].filter((seat) => picks[seat] || picks.length === 2);
  const mark = (undone && say.undone) || (voided && say.voided);
  const who = winners.flatMap((seat, index) => [index ? ", " : "", { name: labels[seat] ?? "" }]);
  return h(
    "li",
    { class: mark && "struck" },
    h("span", { class: "hands" }, miniature(round, seats)),
    h("p", {}, h("b", {}, who), h("span", {}, explain(round))),
    mark && h("small", {}, mark),
  );
}
