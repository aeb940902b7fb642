import { art, h, prefersStillness } from "./dom.js";

/** @import {Reaction} from "../net/protocol.js" */

const CONFETTI = 48;
const MOST_AT_ONCE = 80;
const LIFE_MS = 3500;

/** What flies over the board for a moment. The game is complete without it. */
export class Flourishes {
  element = h("div", { class: "effects", "aria-hidden": "true" });

  /** @param {string} word */
  shout(word) {
    this.#release(h("p", { class: "shout" }, word));
  }

  /** @param {Reaction} reaction */
  float(reaction) {
    if (this.element.childElementCount > MOST_AT_ONCE) return;
    this.#release(
      h("i", { class: "floater", "--x": Math.random(), "data-reaction": reaction }, art(reaction)),
    );
  }

  confetti() {
    if (prefersStillness()) return;
    for (let piece = 0; piece < CONFETTI; piece++) {
      const chance = { "--x": Math.random(), "--y": Math.random() };
      this.#release(h("i", { class: `confetti side-${piece % 8}`, ...chance }));
    }
  }

  /** @param {HTMLElement} piece */
  #release(piece) {
    this.element.append(piece);
    setTimeout(() => piece.remove(), LIFE_MS);
  }
}
