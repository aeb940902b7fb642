import { settings } from "../device/settings.js";
import { qrCode, roomLink, siteLink } from "../net/api.js";
import { lookUp, text } from "../strings.js";
import { art, fill, h, icon } from "../ui/dom.js";
import { withSheets } from "../ui/lazy.js";
import { lookOf } from "../ui/modes.js";
import { nameOf } from "./seats.js";
import { verdict } from "./wording.js";

/**
 * @import {Child} from "../ui/dom.js"
 * @import {ScreenState} from "./seats.js"
 */

const say = text.notes;

/** @param {Child[]} children */
const note = (...children) => h("p", { class: "note" }, children);

/** What is true of the room besides the hands: the stake, the queue, a notice, a broken seal. */
export class Notes {
  #facts = h("div", { class: "notes", "aria-live": "polite" });
  #warning = h("div", { role: "alert" });
  #trouble = h("div", { role: "alert" });
  element = h("div", { class: "above" }, this.#trouble, this.#warning, this.#facts);

  /** Why the server turned this page away. @param {string | undefined} words */
  showTrouble(words) {
    fill(this.#trouble, words && h("p", { class: "warning" }, words));
  }

  /** @param {ScreenState} state */
  draw(state) {
    const { room, receipt } = state;
    const { rules, phase, notice, streak, result } = room;
    const dropsPicks = notice?.kind === "left" && !lookOf(room).scored && phase === "playing";
    const [standing, queue] = [standingOf(state), queueOf(state)];
    fill(
      this.#facts,
      standing && h("p", { class: "note own" }, standing),
      rules.stake && h("p", { class: "note stake" }, text.rules.stake(rules.stake)),
      result && phase !== "over" && note(verdict(rules, result)),
      notice &&
        notice.kind in say.notices &&
        note(
          notice.name ? say.notices[notice.kind](notice.name) : say.notices[notice.kind],
          notice.voided && [" ", say.voided],
          dropsPicks && [" ", say.dropped],
        ),
      streak &&
        h(
          "p",
          { class: "note pictured" },
          art("fire"),
          h("span", {}, say.streak({ name: nameOf(room, streak.seat), count: streak.wins })),
        ),
      queue && note(queue),
    );
    // It stays for the rest of the visit: a later honest round must not hide it.
    if (receipt?.finding === "broken") {
      const onclick = () => withSheets((sheets) => sheets.receipt(room, receipt));
      fill(
        this.#warning,
        h("button", { class: "warning", onclick }, icon("warning"), say.tampered),
      );
    }
  }
}

/** Why this visitor is not playing. @param {ScreenState} state */
function standingOf({ room, may, place, no_seat, onWatchPage }) {
  if (onWatchPage || !no_seat) return null;
  if (room.claim && may.includes("unclaim")) return say.claimed(nameOf(room, room.claim.seat));
  return place === undefined ? lookUp(text.refusals, no_seat) : say.place(place + 1);
}

/** @param {ScreenState} state */
function queueOf({ room: { queue, next_up }, place }) {
  const next = place === undefined && queue[next_up ?? -1];
  return (
    next && [
      say.next(next.label),
      queue.length > 1 && h("bdi", { class: "more", dir: "ltr" }, `+${queue.length - 1}`),
    ]
  );
}

/** The big screen's invitation: a QR code, and an address to type. */
export class Poster {
  /** @type {Promise<unknown> | null} */
  #loading = null;
  #picture = h("div");
  #words = h("div");
  element = h("div", { class: "poster big-screen-only", hidden: true }, this.#picture, this.#words);

  /** @param {ScreenState} state */
  draw({ room: { code }, may, count, onWatchPage }) {
    this.element.hidden = !(onWatchPage && settings.showQr);
    if (this.element.hidden || count) return;
    const [way] = /** @type {const} */ (["join", "queue"]).filter((each) => may.includes(each));
    fill(
      this.#words,
      h("p", {}, say.scan[way ?? "watch"]),
      h(
        "p",
        { class: "address", dir: "ltr", translate: "no" },
        siteLink.replace(/^\w+:\/\//, ""),
        h("b", {}, code),
      ),
    );
    this.#loading ??= qrCode(roomLink(code)).then(
      (src) => fill(this.#picture, h("img", { src, alt: say.qr })),
      () => (this.#loading = null),
    );
  }
}
