import { get } from "../../net/api.js";
import { GESTURES, modeOf } from "../../play/modes.js";
import { eventually, openSheet, sheetText } from "../../sheets/sheet.js";
import { text } from "../../strings.js";
import { art, h, spoken } from "../../ui/dom.js";
import { atResult } from "../playback.js";
import { nameOf } from "../seats.js";

/** @import {Habits, Move, Result, ScreenState, View} from "../protocol.js" */

const say = sheetText.habits;
const MOVES = /** @type {Move[]} */ (Object.keys(say.moves));
const OUTCOMES = /** @type {(keyof typeof say.after)[]} */ (Object.keys(say.after));

/**
 * What this device's players give away, or both players for a spectator.
 * @param {Pick<ScreenState, "room" | "you">} state
 */
export function habits({ room, you }) {
  const seats = you === null || modeOf(room).passed ? [0, 1] : [you];
  open(room, seats, you !== null);
}

/** Both players' habits, as a finished series left them. @param {View} room @param {Result} result */
export function habitsAt(room, result) {
  open(atResult(room, result), [0, 1], false, result.series);
}

/** @param {View} room @param {number[]} seats @param {boolean} areYours @param {number} [series] */
function open(room, seats, areYours, series) {
  /** @param {number} seat @param {Habits} found */
  const section = (seat, found) =>
    h(
      "section",
      { class: `stack habits side-${seat}` },
      seats.length > 1 && h("h3", {}, { name: nameOf(room, seat) }),
      picture(room, found, areYours),
      h("p", { class: "aside" }, scope(found, series)),
      found.enough && tendencies(found, areYours),
    );
  const query = series ? `?series=${series}` : "";
  const sections = get(`rooms/${room.code}/habits${query}`).then((reply) => {
    const seated = seats.filter((seat) => reply.seats[seat]);
    if (!seated.length) return h("p", {}, sheetText.results.none);
    return seated.map((seat) => section(seat, reply.seats[seat]));
  });
  openSheet(areYours ? text.actions.habits : text.actions.everyonesHabits, eventually(sections));
}

/** Only a screen reader needs to be told what it counts. @param {string} name @param {number} count */
const counted = (name, count) => [spoken(`${name} `), `${count}`];

/** Which rounds are counted. @param {Habits} habits @param {number} [series] */
const scope = ({ throws, undone, late }, series) => [
  series ? say.countedThrough({ number: throws, series }) : say.counted(throws),
  undone > 0 && [" ", say.undone(undone)],
  late > 0 && [" ", say.late(late)],
];

/** @param {View} room @param {Habits} habits @param {boolean} areYours */
function picture(room, { gestures, throws, enough, needed, favourite }, areYours) {
  const most = Math.max(1, ...Object.values(gestures));
  const columns = GESTURES[room.rules.gestures].map((gesture) =>
    h(
      "li",
      { class: gesture === favourite && "favourite", "--share": gestures[gesture] / most },
      art(gesture),
      h("b", {}, counted(text.gestures[gesture], gestures[gesture])),
    ),
  );
  const found = favourite ? say.favourite(text.gestures[favourite]) : say.noFavourite;
  const tooFew = areYours ? say.tooFewRounds({ number: throws, needed }) : say.wereTooFew;
  return [
    h("ul", { class: "podium" }, columns),
    h("p", { class: "finding" }, enough ? found : tooFew),
  ];
}

/** What follows a win, a loss and a tie. @param {Habits} habits @param {boolean} areYours */
function tendencies({ after }, areYours) {
  const tells = areYours ? say.tells : say.moves;
  const legend = MOVES.map((move) => h("span", {}, h("i", { class: move }), say.moves[move]));
  return [
    OUTCOMES.map((outcome) => tendency(outcome, after[outcome], tells)),
    h("p", { class: "legend" }, legend),
  ];
}

/** @param {keyof typeof say.after} outcome @param {Habits["after"]["win"]} moves @param {typeof say.tells} tells */
function tendency(outcome, moves, tells) {
  const untold = moves.needed ? say.tooFewAfter[outcome](moves.needed) : say.noTell;
  const parts = MOVES.filter((move) => moves[move]).map((move) =>
    h("span", { class: move, "--share": moves[move] }, counted(say.moves[move], moves[move])),
  );
  return h(
    "div",
    {},
    h("h3", {}, say.after[outcome]),
    h("p", {}, moves.habit ? tells[moves.habit] : untold),
    h("p", { class: "split" }, parts),
  );
}
