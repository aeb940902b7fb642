import { number } from "../strings.js";
import { art, fill, h, set } from "../ui/dom.js";
import { Corner, pips } from "../ui/hands.js";
import { words } from "./wording.js";

/**
 * @import {Gesture} from "../net/protocol.js"
 * @import {Hand, Pose} from "../ui/hands.js"
 * @import {Picks, Tournament} from "./protocol.js"
 * @typedef {object} Contender
 * @property {string} label
 * @property {Pose} pose
 * @property {Gesture | null} [gesture]
 * @property {boolean} [isYou]
 * @property {boolean} [isCrowned]
 * @property {number} [fans]
 * @property {number} [score]
 */

const MOST_FANS_DRAWN = 15;

/** How one side of a revealed throw looks. @param {Picks} picks @param {number | null} point @param {number} side @returns {Pose} */
export const poseAfter = (picks, point, side) =>
  picks[side] ? (point === null ? "tied" : point === side ? "won" : "lost") : "out";

/** @param {Contender} contender @param {number} seat @param {number} target @returns {Hand} */
const handOf = ({ label, fans = 0, score, ...rest }, seat, target) => ({
  ...rest,
  seat,
  player: label ? { name: label } : null,
  score: score !== undefined && target > 1 && pips(score, target),
  status: fans > 0 && [art("clap"), words.fans(fans)],
  crowd: Array.from({ length: Math.min(fans, MOST_FANS_DRAWN) }, (_, fan) =>
    h("i", { class: `side-${(fan * 3 + 2) % 8}` }, art("paper")),
  ),
});

/** One player alone, or two face to face, each with their fans. */
export class HandsBoard {
  #corners = [new Corner(), new Corner()];
  element = h("div", {}, ...this.#corners.map(({ element }) => element));

  /** @param {Contender[]} hands @param {number} bestOf */
  draw(hands, bestOf) {
    const crowned = hands.findIndex(({ isCrowned }) => isCrowned);
    const isPair = hands.length > 1;
    set(this.element, {
      class: `board hands-board ${isPair ? "duel" : "cover"}`,
      "data-winner": isPair && crowned >= 0 && (crowned ? "far" : "near"),
    });
    for (const [side, corner] of this.#corners.entries()) {
      corner.element.hidden = !hands[side];
      if (hands[side]) corner.draw(handOf(hands[side], side, Math.ceil(bestOf / 2)));
    }
  }
}

/** In a larger field each fist stands for several players. */
const MOST_FISTS = 240;
/** It has no factor in common with any size, so stepping by it visits every fist once. */
const STRIDE = 241 * 7919;

/** The field shrinking: a fist for each player, and the number who are still in. */
export class FieldBoard {
  #fists = h("div", { class: "fists", "aria-hidden": "true" });
  #left = h("p", { class: "still-in" });
  element = h("div", { class: "board whole-field" }, this.#fists, this.#left);

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.#fists);
  }

  /** The largest fists that all fit. */
  #fit() {
    const { clientWidth, clientHeight, childElementCount } = this.#fists;
    const cells = Array.from({ length: childElementCount }, (_, index) =>
      Math.min(
        clientWidth / (index + 1),
        clientHeight / Math.ceil(childElementCount / (index + 1)),
      ),
    );
    set(this.#fists, { "--cell": `${Math.floor(Math.max(0, ...cells))}px` });
  }

  /** @param {Tournament} tournament */
  draw({ players, left }) {
    const size = Math.min(players, MOST_FISTS);
    if (this.#fists.childElementCount !== size) {
      const fists = Array.from({ length: size }, (_, fist) =>
        h("i", { class: `side-${(fist * 5 + (fist >> 3)) % 8}` }, art("rock")),
      );
      this.#fists.replaceChildren(...fists);
      this.#fit();
    }
    const standing = Math.ceil((size * left) / players);
    for (const [fist, element] of [...this.#fists.children].entries()) {
      element.classList.toggle("gone", (fist * STRIDE) % size >= standing);
    }
    fill(this.#left, h("b", {}, number(left)), words.host.stillIn);
  }
}
