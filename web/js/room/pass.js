import { text } from "../strings.js";
import { Arm } from "../ui/arm.js";
import { fill, h, set } from "../ui/dom.js";
import { lookOf } from "../ui/modes.js";
import { nameOf, statusOf } from "./seats.js";

/**
 * @import {ScreenState} from "./seats.js"
 * @typedef {object} Turn
 * @property {number} seat Who picks next.
 * @property {"looking" | "passing" | "picking"} step Only "looking" leaves the board in view.
 * @property {() => void} take
 */

/** On one phone: whose turn it is, and the screen that hides the board meanwhile. */
export class PassScreen {
  #taken = "";
  #arm = new Arm();
  #other = h("p", { class: "note" });
  element = h(
    "div",
    { hidden: true },
    this.#arm.element,
    h("div", { class: "field" }),
    this.#other,
  );

  /** @param {ScreenState} state @param {() => void} redraw @returns {Turn | null} */
  turn({ room, you, count, shout }, redraw) {
    if (!lookOf(room).passed || you === null || room.phase !== "playing") return null;
    const { first } = room.series;
    const [seat = first] = room.due;
    const key = `${room.round}:${seat}`;
    const take = () => {
      this.#taken = key;
      redraw();
    };
    if (count || shout) return { seat, take, step: "looking" };
    if (this.#taken === key) return { seat, take, step: "picking" };
    if (seat !== first) return { seat, take, step: "passing" };
    return { seat, take, step: room.last ? "looking" : "picking" };
  }

  /** @param {ScreenState} state @param {Turn | null} turn */
  draw(state, turn) {
    this.element.hidden = !turn || turn.step === "looking";
    if (!turn) return;
    const other = 1 - turn.seat;
    const isPassing = turn.step === "passing";
    set(this.element, { class: `board cover side-${isPassing ? other : turn.seat}` });
    this.#arm.show(isPassing ? "sealed" : "waiting");
    const hasPicked = statusOf(state, other) === "picked";
    fill(this.#other, hasPicked && text.caption.hasPicked(nameOf(state.room, other)));
  }
}
