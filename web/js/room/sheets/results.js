import { share } from "../../device/share.js";
import { get, root } from "../../net/api.js";
import { modeOf } from "../../play/modes.js";
import { shareOrCopy } from "../../sheets/actions.js";
import { button, eventually, openSheet, sheetText } from "../../sheets/sheet.js";
import { scoreLine, text } from "../../strings.js";
import { h } from "../../ui/dom.js";
import { miniature } from "../boards.js";
import {
  explain,
  remarks,
  resultLines,
  resultMessage,
  shownLabel,
  verdict,
  withComputersName,
} from "../wording.js";
import { habitsAt } from "./habits.js";

/**
 * @import {Child} from "../../ui/dom.js"
 * @import {PastRound, Result, View} from "../protocol.js"
 */

const say = sheetText.results;

/** This series with its rounds, and then every earlier one. @param {View} room */
export function results(room) {
  const { series, phase } = room;
  const result = phase === "over" ? room.result : null;
  openSheet(
    result ? text.actions.results : text.notes.trail,
    result && summary(room, result),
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
    h(
      "div",
      { class: "pair" },
      button(say.share, shareLink, "primary"),
      pictureButton(src),
      modeOf(room).scored && button(text.actions.everyonesHabits, () => habitsAt(room, result)),
    ),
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
