import { text } from "../strings.js";
import { art, h, icon } from "../ui/dom.js";
import { openSheet, sheetText } from "./sheet.js";

/**
 * @import {Check, Receipt} from "../play/seal-log.js"
 * @import {Child} from "../ui/dom.js"
 * @typedef {({label: string} | null)[]} Named
 */

const say = sheetText.receipt;
const MARKS = {
  kept: "checked",
  last: "clock",
  unseen: "eye",
  broken: "warning",
  swapped: "warning",
};

/** @param {Named} seats @param {Receipt} receipt @param {Child[]} more */
export function receipt(seats, { checks, finding }, ...more) {
  const lines = checks.map((check) => line(seats, check));
  const sealed = checks.filter(({ seal }) => seal);
  const working = sealed.map(({ seal, opened }) =>
    h("p", { class: "working" }, say.hashOf, h("code", {}, opened), say.seal, h("code", {}, seal)),
  );
  openSheet(
    text.actions.receipt,
    finding === "broken" && h("p", { class: "warning" }, text.notes.tampered),
    finding === "unchecked" && h("p", { class: "finding" }, say.nothingChecked),
    h("ul", { class: "stack" }, lines),
    more,
    h("p", { class: "aside" }, say.proves),
    sealed.length > 0 && h("details", {}, h("summary", {}, say.working), working),
  );
}

/** @param {Named} seats @param {Check} check */
function line(seats, { seat, gesture, verdict, tapped }) {
  const hands = /** @type {(keyof typeof text.gestures)[]} */ (gesture?.split(",") ?? []);
  const threw = hands.map((hand) => text.gestures[hand]).join(" · ") || text.status.late;
  const who = text.caption.threw({ name: seats[seat]?.label ?? text.seat.free, gesture: threw });
  return h(
    "li",
    { class: `check ${verdict} side-${seat}` },
    art(hands.length === 1 ? hands[0] : "seal"),
    h("p", {}, h("b", {}, who), " ", say.verdicts[verdict], tapped === gesture && ` ${say.tapped}`),
    icon(MARKS[verdict]),
  );
}
