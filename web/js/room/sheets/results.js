import { share } from "../../device/share.js";
import { get, root } from "../../net/api.js";
import { GESTURES, modeOf } from "../../play/modes.js";
import { shareOrCopy } from "../../sheets/actions.js";
import { receipt as showReceipt } from "../../sheets/receipt.js";
import { button, closingThen, eventually, item, openSheet, sheetText } from "../../sheets/sheet.js";
import { scoreLine, text } from "../../strings.js";
import { art, h, spoken } from "../../ui/dom.js";
import { miniature } from "../boards.js";
import { atResult, heldSeats } from "../playback.js";
import { nameOf } from "../seats.js";
import {
  explain,
  remarks,
  resultLines,
  resultMessage,
  shownLabel,
  verdict,
  withComputersName,
} from "../wording.js";

/**
 * @import {Child} from "../../ui/dom.js"
 * @import {Habits, Move, PastRound, Result, ScreenState, View} from "../protocol.js"
 */

const { results: say, habits: sayOfHabits } = sheetText;
const MOVES = /** @type {Move[]} */ (Object.keys(sayOfHabits.moves));
const OUTCOMES = /** @type {(keyof typeof sayOfHabits.after)[]} */ (Object.keys(sayOfHabits.after));

/** This series with its rounds, and then every earlier one. @param {ScreenState} state */
export function details(state) {
  const { room, may, receipt, playback } = state;
  const { series, phase, code } = room;
  const result = phase === "over" ? room.result : null;
  // It is for the round on show now, not for whichever is there when it is tapped.
  const undo = closingThen(() => playback.command("undo", { round: room.round }));
  const mayUndo = result && may.includes("undo") && !room.offer;
  const undoing = series.ended ? say.reopen : text.actions.undoRound;
  const items = h("div", {}, [
    receipt && item("lock", text.seals[receipt.finding], () => showReceipt(room.seats, receipt)),
    code && modeOf(room).scored && habitsItem(state, result),
    mayUndo && item("undo", undoing, undo),
  ]);
  if (!code) return openSheet(text.actions.details, items, h("p", {}, text.offline.why));
  openSheet(
    text.actions.details,
    result && summary(room, result),
    items,
    eventually(rounds(room, series.number)),
    series.number > 1 && eventually(earlier(room, series.number, true)),
  );
}

/** It comes first, so that sharing is in reach however many rounds follow.
 * @param {View} room @param {Result} result */
function summary(room, result) {
  const src = `${addressOf(room, result)}/picture.png`;
  const shareLink = () => shareOrCopy(say.share, resultMessage(room, result));
  const lines = resultLines(room, result).map((line) => h("p", {}, line));
  return [
    h("img", { class: "picture", src, alt: say.picture, width: 1200, height: 630 }),
    h("div", { class: "summary" }, lines),
    h("div", { class: "pair" }, button(say.share, shareLink, "primary"), pictureButton(src)),
  ];
}

/** A share sheet must open within the tap, so the file is fetched before it. @param {string} href */
function pictureButton(href) {
  const link = h("a", { class: "button", href, download: "roshambo.png" }, say.sharePicture);
  /** @param {Blob} blob */
  function shareInstead(blob) {
    const files = [new File([blob], link.download, { type: blob.type })];
    if (!navigator.canShare({ files })) return;
    link.onclick = (event) => {
      event.preventDefault();
      share({ files });
    };
  }
  // If this fails, the link still saves the picture.
  if ("canShare" in navigator)
    fetch(href).then(
      (reply) => reply.blob().then(shareInstead),
      () => {},
    );
  return link;
}

/**
 * @param {View} room @param {number} before @param {boolean} [isFirstPage]
 * @returns {Promise<Child>}
 */
async function earlier(room, before, isFirstPage) {
  /** @type {{series: Result[], next: number | null}} */
  const { series, next } = await get(`rooms/${room.code}/series?before=${before}`);
  const more = button(say.more, () => next && more.replaceWith(eventually(earlier(room, next))));
  return [
    isFirstPage && series.length > 0 && [h("h3", {}, say.earlier), rivalry(room)],
    series.map((result) => pastSeries(room, withComputersName(room, result))),
    next !== null && more,
  ];
}

/** @param {View} room */
function rivalry(room) {
  const [one, other] = room.seats;
  if (!modeOf(room).scored || !one || !other) return null;
  const score = scoreLine(one.wins, other.wins);
  return h("p", {}, say.rivalry({ one: one.label, other: other.label, score }));
}

/** Its rounds are fetched when it is opened. @param {View} room @param {Result} result */
function pastSeries(room, result) {
  const about = [say.series(result.series), ...remarks(result)].join(" · ");
  const heading = [h("small", {}, about), verdict(room.rules, result)];
  const element = h("details", { class: "series" }, h("summary", {}, heading));
  const link = h("a", { class: "button", href: addressOf(room, result) }, say.open);
  const load = () =>
    element.append(h("div", { class: "stack" }, eventually(rounds(room, result.series)), link));
  element.addEventListener("toggle", load, { once: true });
  return element;
}

/** @param {View} room @param {Result} result */
const addressOf = ({ code }, { series }) => `${root}r/${code}/s/${series}`;

/** A series' rounds, in order. @param {View} room @param {number} series */
async function rounds(room, series) {
  const entries = [];
  for (let after = 0; after !== null; ) {
    const page = await get(`rooms/${room.code}/history?series=${series}&limit=500&after=${after}`);
    for (const round of page.rounds) entries.push(entry(room, round));
    after = page.next;
  }
  return entries.length ? h("ol", { class: "rounds" }, entries) : h("p", {}, say.none);
}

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

/**
 * What this device's players give away. An onlooker gets both players, as any result left them.
 * @param {ScreenState} state @param {Result | null} result
 */
function habitsItem({ room, you }, result) {
  if (you === null) {
    const shown = result ? atResult(room, result) : room;
    const both = () => open(shown, [0, 1], false, result?.series);
    return item("chart", text.actions.everyonesHabits, both);
  }
  return item("chart", text.actions.habits, () => open(room, heldSeats({ room, you }), true));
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
  series ? sayOfHabits.countedThrough({ number: throws, series }) : sayOfHabits.counted(throws),
  undone > 0 && [" ", sayOfHabits.undone(undone)],
  late > 0 && [" ", sayOfHabits.late(late)],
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
  const found = favourite
    ? sayOfHabits.favourite(text.gestures[favourite])
    : sayOfHabits.noFavourite;
  const tooFew = areYours
    ? sayOfHabits.tooFewRounds({ number: throws, needed })
    : sayOfHabits.wereTooFew;
  return [
    h("ul", { class: "podium" }, columns),
    h("p", { class: "finding" }, enough ? found : tooFew),
  ];
}

/** What follows a win, a loss and a tie. @param {Habits} habits @param {boolean} areYours */
function tendencies({ after }, areYours) {
  const tells = areYours ? sayOfHabits.tells : sayOfHabits.moves;
  const legend = MOVES.map((move) =>
    h("span", {}, h("i", { class: move }), sayOfHabits.moves[move]),
  );
  return [
    OUTCOMES.map((outcome) => tendency(outcome, after[outcome], tells)),
    h("p", { class: "legend" }, legend),
  ];
}

/** @param {keyof typeof sayOfHabits.after} outcome @param {Habits["after"]["win"]} moves @param {typeof sayOfHabits.tells} tells */
function tendency(outcome, moves, tells) {
  const untold = moves.needed ? sayOfHabits.tooFewAfter[outcome](moves.needed) : sayOfHabits.noTell;
  const parts = MOVES.filter((move) => moves[move]).map((move) =>
    h(
      "span",
      { class: move, "--share": moves[move] },
      counted(sayOfHabits.moves[move], moves[move]),
    ),
  );
  return h(
    "div",
    {},
    h("h3", {}, sayOfHabits.after[outcome]),
    h("p", {}, moves.habit ? tells[moves.habit] : untold),
    h("p", { class: "split" }, parts),
  );
}
