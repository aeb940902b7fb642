import { play } from "../device/sound.js";
import { art, h, prefersStillness } from "./dom.js";

/**
 * @import {Reaction} from "../net/protocol.js"
 * @import {AnyShown} from "../play/playback.js"
 */

const CONFETTI = 48;
const MOST_AT_ONCE = 80;
const LIFE_MS = 3500;

/** The count's sounds, and what flies over the board. The game is complete without them. */
export class Effects {
  /** @type {Pick<AnyShown, "count" | "shout"> | undefined} */
  #before;
  element = h("div", { class: "effects", "aria-hidden": "true" });

  /** Call it once the hands are drawn. @param {AnyShown} shown @returns Whether they just landed. */
  followCount({ count, shout }) {
    const hasLanded = !count && shout && !this.#before?.shout;
    if (count && count !== this.#before?.count) {
      pump(document, count.lasts);
      if (count.word) play("beat");
    }
    if (hasLanded) this.#add(h("p", { class: "shout" }, shout));
    this.#before = { count, shout };
    return !!hasLanded;
  }

  /** @param {Reaction} reaction */
  float(reaction) {
    if (this.element.childElementCount > MOST_AT_ONCE) return;
    this.#add(
      h("i", { class: "floater", "--x": Math.random(), "data-reaction": reaction }, art(reaction)),
    );
  }

  confetti() {
    if (prefersStillness()) return;
    for (let piece = 0; piece < CONFETTI; piece++) {
      const chance = { "--x": Math.random(), "--y": Math.random() };
      this.#add(h("i", { class: `confetti side-${piece % 8}`, ...chance }));
    }
  }

  /** @param {HTMLElement} piece */
  #add(piece) {
    this.element.append(piece);
    setTimeout(() => piece.remove(), LIFE_MS);
  }
}

/**
 * Raise every counting fist, and bring it down on the next word.
 * @param {ParentNode} board @param {number} duration
 */
export function pump(board, duration) {
  if (prefersStillness()) return;
  for (const limb of board.querySelectorAll(".counting .limb")) {
    const raised = getComputedStyle(limb).getPropertyValue("--raised");
    limb.animate(
      [
        { transform: "none", easing: "ease-out" },
        { transform: raised, offset: 0.6, easing: "ease-in" },
        { transform: "none" },
      ],
      duration,
    );
  }
}
