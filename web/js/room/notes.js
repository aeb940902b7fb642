import { settings } from "../device/settings.js";
import { modeOf } from "../play/modes.js";
import { sheets } from "../sheets/actions.js";
import { language, lookUp, text } from "../strings.js";
import { art, fill, h, icon } from "../ui/dom.js";
import { address, bigQr } from "../ui/poster.js";
import { nameOf } from "./seats.js";
import { remarks, verdict } from "./wording.js";

/**
 * @import {Child} from "../ui/dom.js"
 * @import {ScreenState, View} from "./protocol.js"
 */

const say = text.notes;

/** Those of the sentences that apply, if any do. @param {Child[]} sentences @param {string} between */
function note(sentences, between) {
  const parts = sentences.filter(Boolean).map((each, index) => [index > 0 && between, each]);
  return parts.length > 0 && h("p", { class: "note" }, parts);
}

/** What is true of the room besides the hands: the stake, the queue, a notice, a broken seal. */
export class Notes {
  #facts = h("div", { class: "notes", "aria-live": "polite" });
  #warning = h("div", { role: "alert" });
  #trouble = h("div", { role: "alert" });
  elements = [this.#trouble, this.#warning, this.#facts];

  /** Why the server turned this page away. @param {string | undefined} words */
  showTrouble(words) {
    fill(this.#trouble, words && h("p", { class: "warning" }, words));
  }

  /** @param {ScreenState} state */
  draw(state) {
    const { room, receipt } = state;
    const { rules, streak } = room;
    const [own, queue] = [whyNotPlaying(state), queueOf(state)];
    const run = streak && say.streak({ name: nameOf(room, streak.seat), count: streak.wins });
    fill(
      this.#facts,
      own && h("p", { class: "note own" }, own),
      rules.stake && h("p", { class: "note stake" }, text.rules.stake(rules.stake)),
      note(resultOf(room), text.between),
      note(noticeOf(state), " "),
      run && h("p", { class: "note pictured" }, art("fire"), h("span", {}, run)),
      queue && h("p", { class: "note" }, queue),
    );
    // It stays for the rest of the visit: a later honest round must not hide it.
    if (receipt?.finding === "broken") {
      const onclick = () => sheets.receipt(room.seats, receipt);
      const button = h("button", { class: "warning", onclick }, icon("warning"), say.tampered);
      fill(this.#warning, button);
    }
  }
}

/** Why this visitor is not playing. @param {ScreenState} state */
function whyNotPlaying({ room, you, may, place, fate, no_seat, onWatchPage }) {
  if (onWatchPage || you !== null) return null;
  if (room.claim && may.includes("unclaim")) return say.claimed(nameOf(room, room.claim.seat));
  if (place !== undefined) return say.place(place + 1);
  return lookUp(text.fates, fate ?? null) ?? lookUp(text.refusals, no_seat ?? null);
}

/** @param {View} room */
const resultOf = ({ rules, phase, result }) =>
  result ? [phase !== "over" && verdict(rules, result), ...remarks(result)] : [];

/** @param {ScreenState} state */
function noticeOf({ room, fate, place }) {
  if (!room.notice || !(room.notice.kind in say.notices)) return [];
  const { kind, name, others, voided } = room.notice;
  let sentence = name ? say.notices[kind](name) : say.notices[kind];
  if (others) {
    const names = [...others, name].map((each) => `\u2068${each}\u2069`);
    sentence = say.replacedMany(new Intl.ListFormat(language).format(names));
  }
  const isToldAlready = kind === fate && place === undefined;
  const dropsPicks = kind === "left" && !modeOf(room).scored && room.phase === "playing";
  return [!isToldAlready && sentence, voided && say.voided, dropsPicks && say.dropped];
}

/** @param {ScreenState} state */
function queueOf({ room: { queue, next_up }, place }) {
  const next = place === undefined && queue[next_up ?? -1];
  const more = queue.length > 1 && h("bdi", { class: "more", dir: "ltr" }, `+${queue.length - 1}`);
  return next && [say.next(next.label), more];
}

/** The big screen's invitation: a QR code, and an address to type. */
export class Poster {
  #words = h("div");
  element = h("div", { class: "poster big-screen-only", hidden: true });

  /** @param {ScreenState} state */
  draw({ room: { code }, may, count, onWatchPage }) {
    this.element.hidden = !(onWatchPage && settings.showQr);
    if (this.element.hidden || count) return;
    const [way] = /** @type {const} */ (["join", "queue"]).filter((each) => may.includes(each));
    fill(this.#words, h("p", {}, say.scan[way ?? "watch"]), address(code));
    if (!this.element.firstChild) this.element.append(bigQr(code), this.#words);
  }
}
