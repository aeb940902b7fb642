import { number, text } from "../strings.js";
import { art, fill, h, labelled, set } from "../ui/dom.js";
import { Arm, backdrop, nameTag } from "../ui/hands.js";
import { contestedIn, drawnIn, labelIn, say } from "./wording.js";

/**
 * @import {Gesture} from "../net/protocol.js"
 * @import {Hand} from "../ui/hands.js"
 * @import {Scene, Shown} from "./protocol.js"
 * @typedef {object} Standing
 * @property {string} [place]
 * @property {string | false} [tag] It follows the name.
 * @property {string} [kinds] Its classes.
 * @property {number} [weight] Its share of the board's height.
 * @typedef {Hand & Standing} Runner
 */

const GAP = 0.1;
const ANSWER_WEIGHT = 1.8;

/** One player's row: a place, a name, the hands so far, and an arm that reaches in. */
class Lane {
  #arm = new Arm();
  #place = h("p", { class: "place" });
  #name = h("p", { class: "name" });
  #status = h("p", { class: "status" });
  #score = h("p", { class: "net" });
  #who = h("div", { class: "who" }, this.#name, this.#status);
  element = h("li", {}, this.#arm.element, backdrop(), this.#place, this.#who, this.#score);

  /** @param {Runner} runner */
  draw({ seat, player, pose, gesture, isYou, isCrowned, place, score, status, tag, kinds = "" }) {
    set(this.element, { class: `lane side-${seat} ${kinds}`, "data-seat": seat, hidden: false });
    this.#arm.show(pose, gesture);
    fill(this.#place, isCrowned ? art("crown") : place && h("b", {}, place));
    const tags = [isYou && text.seat.you, tag].map((each) => each && h("small", {}, each));
    fill(this.#name, player && nameTag(player), tags);
    fill(this.#status, status);
    fill(this.#score, score);
  }
}

/** Everyone from first to last. Those who are level share a card. */
export class Lanes {
  /** @type {Map<number, Lane>} */
  #lanes = new Map();
  element = h("ul", { class: "board lanes" });

  /** @param {Runner[][]} levels */
  draw(levels) {
    const runners = levels.flat();
    const total = runners.reduce((sum, { weight = 1 }) => sum + weight, GAP * (levels.length - 1));
    for (const { element } of this.#lanes.values())
      element.hidden = !runners.some(({ seat }) => `${seat}` === element.dataset.seat);
    let top = 0;
    for (const level of levels) {
      for (const [index, runner] of level.entries()) {
        const { seat, weight = 1 } = runner;
        const lane = this.#lanes.get(seat) ?? new Lane();
        this.#lanes.set(seat, lane);
        lane.draw(runner);
        set(lane.element, {
          "--top": (100 * top) / total,
          "--height": (100 * weight) / total,
          "data-opens": index === 0,
          "data-closes": index === level.length - 1,
        });
        // A lane that was put back in the document would jump to its place, and not slide.
        if (!lane.element.parentNode) this.element.append(lane.element);
        top += weight;
      }
      top += GAP;
    }
  }
}

/** Who is in, and the places that are still free. @param {Shown} shown @returns {Runner[][]} */
export const seated = ({ room, you }) => [
  room.seats.map((player, seat) => ({
    seat,
    player: player ?? { name: text.seat.free },
    pose: player?.seal ? "sealed" : player ? "waiting" : "empty",
    isYou: seat === you,
    kinds: player ? "" : "free",
    status: player && (player.seal ? seat === room.host && text.status.host : say.noHands),
  })),
];

/** @param {Scene} scene @returns {Runner[][]} */
export function standings(scene) {
  const { levels } = scene.frame;
  return levels.map((level, index) => {
    const place = levels.length > 1 ? number(levels.slice(0, index).flat().length + 1) : "";
    return level.map((seat) => ({ place, ...runnerIn(scene, seat, level.length > 1) }));
  });
}

/** @param {Scene} scene @param {number} seat @param {boolean} isLevel @returns {Runner} */
function runnerIn(scene, seat, isLevel) {
  const { rules, result, frame, you } = scene;
  const { stage, step } = frame;
  const { steps, answer } = result.show;
  const thrown = steps
    .slice(0, stage === "level" || stage === "counting" ? step : step + 1)
    .flatMap(({ scores }, index) => {
      const [score, gesture] = [scores[seat], result.settled.picks[seat]?.[index]];
      return score !== null && gesture ? { score, gesture } : [];
    });
  const latest = thrown[thrown.length - 1];
  const isContested = contestedIn(scene).includes(seat);
  /** @type {Runner} */
  const runner = {
    seat,
    player: { name: labelIn(result, seat) },
    isYou: seat === you,
    pose: "tied",
    gesture: latest?.gesture,
    status: thrown.map(miniature),
    kinds: isContested ? "contested" : "placed",
  };
  if (stage === "level") return { ...runner, pose: "sealed" };
  if (stage === "over") {
    const isAnswer = seat === answer[0];
    return {
      ...runner,
      pose: isAnswer && rules.finds !== "loser" ? "won" : "tied",
      isCrowned: isAnswer && rules.finds === "winner",
      tag: !isLevel && drawnIn(result).includes(seat) && say.byLot,
      kinds: isAnswer ? `answer ${rules.finds}` : "",
      weight: isAnswer && rules.finds !== "order" ? ANSWER_WEIGHT : 1,
    };
  }
  if (stage === "lot" && isContested) return { ...runner, place: "?" };
  if (!isLevel) return { ...runner, pose: "out" };
  if (stage === "counting") return { ...runner, pose: "counting", gesture: null };
  if (stage !== "landed") return runner;
  const { beat } = steps[step];
  const [won, lost] = [beat[seat].length, beat.filter((beaten) => beaten.includes(seat)).length];
  return {
    ...runner,
    pose: latest.score > 0 ? "won" : latest.score < 0 ? "lost" : "tied",
    score: signed(latest.score),
    status: h("span", {}, say.tally({ won, lost })),
  };
}

/** @param {number} score */
function signed(score) {
  const [kind, sign] = score > 0 ? ["gain", "+"] : score < 0 ? ["loss", "−"] : ["", ""];
  return h("b", { class: kind, dir: "ltr" }, sign + number(Math.abs(score)));
}

/** @param {{gesture: Gesture, score: number}} hand */
const miniature = ({ gesture, score }) =>
  h("span", { class: "thrown" }, labelled("", text.gestures[gesture], art(gesture)), signed(score));
