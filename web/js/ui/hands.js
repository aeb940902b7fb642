import { play } from "../device/sound.js";
import { text } from "../strings.js";
import { art, fill, fitted, h, prefersStillness, set, spoken, sprite, svg } from "./dom.js";

/**
 * @import {Gesture, Reaction} from "../net/protocol.js"
 * @import {AnyShown} from "../play/playback.js"
 * @import {Child} from "./dom.js"
 * @typedef {"empty" | "waiting" | "sealed" | "counting" | "won" | "lost" | "tied" | "out"} Pose
 *
 * @typedef {object} Hand
 * @property {number} seat It gives the colour.
 * @property {{name: string, label?: string} | null} player
 * @property {Pose} pose
 * @property {Gesture | null} [gesture]
 * @property {boolean} [isYou]
 * @property {boolean} [isCrowned]
 * @property {Child} [score] Without one, no line is kept for it.
 * @property {Child} [status]
 * @property {Child} [crowd]
 */

const CONFETTI = 48;
const MOST_AT_ONCE = 80;
const LIFE_MS = 3500;

/** A hand in its sleeve, which can wear a seal or a crown. */
export class Arm {
  #hand = svg("use", { width: 200, height: 200 });
  #limb = svg(
    "svg",
    { class: "limb", viewBox: "0 0 200 200" },
    svg("path", { class: "sleeve", d: "M68 190 44 900h112L132 190z" }),
    svg("path", { class: "stripes", d: "M100 216v660" }),
    this.#hand,
  );
  #badge = h("div", { class: "badge" });
  element = h(
    "div",
    { "aria-hidden": "true" },
    h("div", { class: "tilt" }, this.#limb),
    this.#badge,
  );

  /** @param {Pose} pose @param {Gesture | null} [gesture] @param {boolean} [crowned] */
  show(pose, gesture, crowned) {
    const href = sprite(gesture ?? "rock");
    if (this.#hand.getAttribute("href") !== href) set(this.#hand, { href });
    set(this.element, { class: `arm ${pose}`, "data-gesture": gesture });
    // A bare fist would pass for a rock that was played.
    const cover = !gesture && (pose === "sealed" ? "seal" : pose === "waiting" && "undecided");
    const badge = crowned ? "crown" : cover;
    fill(this.#badge, badge && art(badge, badge));
    return this;
  }
}

/** Two players face to face, or one alone. */
export class Corners {
  #corners = [new Corner(), new Corner()];
  element = h("div", { class: "board" }, ...this.#corners.map(({ element }) => element));

  /** @param {Hand[]} hands Near, then far. @param {string} kind @param {boolean} [isDecided] */
  show(hands, kind, isDecided = hands.some(({ isCrowned }) => isCrowned)) {
    const isPair = hands.length > 1;
    const winner = ["near", "far"][hands.findIndex(({ isCrowned }) => isCrowned)] ?? "none";
    set(this.element, {
      class: `board ${isPair ? "duel" : "cover"} ${kind}`,
      "data-winner": isPair && isDecided && winner,
    });
    for (const [side, corner] of this.#corners.entries()) {
      corner.element.hidden = !hands[side];
      if (hands[side]) corner.draw(hands[side]);
    }
  }
}

/** One player's half of the board. */
class Corner {
  #arm = new Arm();
  #name = h("p", { class: "name" });
  #score = h("p", { class: "score" });
  #status = h("p", { class: "status" });
  #card = h("div", { class: "card" }, this.#name, this.#score, this.#status);
  #crowd = h("div", { class: "crowd", "aria-hidden": "true" });
  element = h("div", {}, this.#arm.element, backdrop(), this.#card, this.#crowd);

  /** @param {Hand} hand */
  draw({ seat, player, pose, gesture, isYou, isCrowned, score, status, crowd }) {
    set(this.element, { class: `corner side-${seat}`, "data-seat": seat });
    this.#arm.show(pose, gesture, isCrowned);
    fill(this.#name, player && nameTag(player), isYou && h("small", {}, text.seat.you));
    fill(set(this.#score, { hidden: !score }), score);
    fill(this.#status, status);
    fill(this.#crowd, crowd);
  }
}

/** The colour behind a hand. It must follow its arm, whose pose it takes. */
export const backdrop = () => h("div", { class: "backdrop" });

/**
 * The number that tells two of a name apart is never the part that is cut.
 * @param {{name: string, label?: string}} player
 */
export const nameTag = ({ name, label = name }) => [
  fitted("span", "fitted", { name }),
  label !== name && h("span", { class: "number" }, label.slice(name.length)),
];

/** A dot for each point that a win needs. @param {number} score @param {number} target */
export const pips = (score, target) => [
  spoken(text.seat.points(score)),
  Array.from({ length: target }, (_, pip) => h("i", { class: pip < score ? "pip won" : "pip" })),
];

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
