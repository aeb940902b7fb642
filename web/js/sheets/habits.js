import { get } from "../net/api.js";
import { nameOf } from "../room/seats.js";
import { text } from "../strings.js";
import { art, h, spoken } from "../ui/dom.js";
import { lookOf } from "../ui/modes.js";
import { GESTURES } from "../ui/row.js";
import { eventually, openSheet } from "./sheet.js";
import { sheetText } from "./strings.js";

/**
 * @import {Habits, Move, View} from "../net/protocol.js"
 * @import {ScreenState} from "../room/seats.js"
 */

const say = sheetText.habits;
const MOVES = /** @type {Move[]} */ (Object.keys(say.moves));
const OUTCOMES = /** @type {(keyof typeof say.after)[]} */ (Object.keys(say.after));

/** What this device's players give away. @param {ScreenState} state */
export function habits({ room, you }) {
  const seats = lookOf(room).passed ? [0, 1] : [you ?? 0];
  const pictures = get(`rooms/${room.code}/habits`).then((reply) =>
    seats.map((seat) =>
      h(
        "section",
        { class: `stack side-${seat}` },
        seats.length > 1 && h("h3", {}, { name: nameOf(room, seat) }),
        picture(room, reply.seats[seat]),
      ),
    ),
  );
  openSheet(text.actions.habits, eventually(pictures));
}

/** @param {View} room @param {Habits} habits */
function picture(room, { gestures, throws, enough, favourite, after }) {
  const most = Math.max(1, ...Object.values(gestures));
  const columns = GESTURES[room.rules.gestures].map((gesture) =>
    h(
      "li",
      { class: gesture === favourite && "favourite", "--share": gestures[gesture] / most },
      art(gesture),
      h("b", {}, spoken(`${text.gestures[gesture]} `), `${gestures[gesture]}`),
    ),
  );
  const podium = h("ul", { class: "podium" }, columns);
  if (!enough) return [podium, h("p", { class: "finding" }, say.tooFew(throws))];
  return [
    podium,
    h(
      "p",
      { class: "finding" },
      favourite ? say.favourite(text.gestures[favourite]) : say.noFavourite,
    ),
    OUTCOMES.map((outcome) => reaction(say.after[outcome], after[outcome])),
    h(
      "p",
      { class: "legend" },
      MOVES.map((move) => h("span", {}, h("i", { class: move }), say.moves[move])),
    ),
  ];
}

/** @param {string} when @param {Habits["after"]["win"]} moves */
function reaction(when, moves) {
  const parts = MOVES.filter((move) => moves[move]).map((move) =>
    h(
      "span",
      { class: move, "--share": moves[move] },
      spoken(`${say.moves[move]} `),
      `${moves[move]}`,
    ),
  );
  return h(
    "div",
    {},
    h("h3", {}, when),
    h("p", {}, moves.habit ? say.tells[moves.habit] : say.noTell),
    h("p", { class: "split" }, parts),
  );
}
