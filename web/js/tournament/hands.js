import { text } from "../strings.js";
import { Arm } from "../ui/arm.js";
import { art, fill, fitted, h, set, spoken } from "../ui/dom.js";
import { words } from "./strings.js";

/**
 * @import {Gesture} from "../net/protocol.js"
 * @import {Pose} from "../ui/arm.js"
 * @import {Picks} from "./protocol.js"
 *
 * @typedef {object} Hand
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

/** "Paper covers rock". @param {Picks} picks @param {number | null} point */
export function explain(picks, point) {
  const [best, beaten] = point ? [picks[1], picks[0]] : picks;
  if (!best || !beaten) return text.why.late;
  return /** @type {Record<string, string>} */ (text.beats[best])[beaten] ?? text.why.tie;
}

class Corner {
  #arm = new Arm();
  #name = h("p", { class: "name" });
  #score = h("p", { class: "score" });
  #fans = h("p", { class: "status" });
  #crowd = h("div", { class: "crowd", "aria-hidden": "true" });
  element = h(
    "div",
    {},
    this.#arm.element,
    h("div", { class: "field" }),
    h("div", { class: "card" }, this.#name, this.#score, this.#fans),
    this.#crowd,
  );

  /** @param {Hand} hand @param {number} side @param {number} target */
  draw({ label, pose, gesture, isYou, isCrowned, fans = 0, score }, side, target) {
    set(this.element, { class: `corner side-${side}`, "data-seat": side });
    this.#arm.show(pose, gesture, isCrowned);
    const you = isYou && h("small", {}, text.seat.you);
    fill(this.#name, label && fitted("span", "fitted", { name: label }), you);
    const pips = Array.from({ length: target }, (_, pip) =>
      h("i", { class: pip < (score ?? 0) ? "pip won" : "pip" }),
    );
    this.#score.hidden = score === undefined || target < 2;
    fill(this.#score, pips, spoken(text.seat.points(score ?? 0)));
    fill(this.#fans, fans > 0 && [art("clap"), words.fans(fans)]);
    const crowd = Array.from({ length: Math.min(fans, MOST_FANS_DRAWN) }, (_, fan) =>
      h("i", { class: `side-${(fan * 3 + 2) % 8}` }, art("paper")),
    );
    fill(this.#crowd, crowd);
  }
}

/** One player alone, or two face to face, each with their fans. */
export class Hands {
  #corners = [new Corner(), new Corner()];
  element = h(
    "div",
    {},
    this.#corners.map((corner) => corner.element),
  );

  /** @param {Hand[]} hands @param {number} bestOf */
  draw(hands, bestOf) {
    const crowned = hands.findIndex(({ isCrowned }) => isCrowned);
    const isPair = hands.length > 1;
    set(this.element, {
      class: `board hands-board ${isPair ? "duel" : "cover"}`,
      "data-winner": isPair && crowned >= 0 && (crowned ? "far" : "near"),
    });
    for (const [side, corner] of this.#corners.entries()) {
      corner.element.hidden = !hands[side];
      if (hands[side]) corner.draw(hands[side], side, Math.ceil(bestOf / 2));
    }
  }
}
