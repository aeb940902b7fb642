import { Arm, pump } from "./arm.js";
import { beat, h, prefersStillness } from "./dom.js";

/** @import {Gesture} from "../net/protocol.js" */

/** @type {[Gesture, Gesture, number][]} A little show: two gestures, and whose is the better. */
const SHOW = [
  ["scissors", "paper", 0],
  ["rock", "paper", 1],
  ["rock", "scissors", 0],
];
const PUMPS = 3;
const PAUSE_BEATS = 5;

/** @param {number} beats */
const rest = (beats) => new Promise((done) => setTimeout(done, beats * beat()));

/** The home page's picture: two hands that play a few throws, and then keep still. */
export function hero() {
  const arms = [new Arm(), new Arm()];
  const corners = arms.map((arm, seat) =>
    h("div", { class: `corner side-${seat}` }, arm.element, h("div", { class: "field" })),
  );
  const board = h("div", { class: "board duel hero" }, corners);

  /** @param {(typeof SHOW)[number]} hands */
  function land([near, far, winner]) {
    arms[0].show(winner === 0 ? "won" : "tied", near);
    arms[1].show(winner === 1 ? "won" : "tied", far);
  }

  async function perform() {
    for (const hands of [...SHOW.slice(1), SHOW[0]]) {
      await rest(PAUSE_BEATS);
      for (const arm of arms) arm.show("counting");
      for (let count = 0; count < PUMPS; count++) {
        pump(board, beat());
        await rest(1);
      }
      land(hands);
    }
  }

  land(SHOW[0]);
  if (!prefersStillness()) perform();
  return board;
}
