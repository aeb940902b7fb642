import { text } from "../strings.js";
import { fill, h, icon, set } from "./dom.js";

/** @import {ServerClock} from "../net/clock.js" */

const URGENT_SECONDS = 3;
const RECHECK_MS = 100;

/** The time left to pick, or until the next series. */
export class Countdown {
  #timer = 0;
  element = h("p", { role: "timer", hidden: true });

  /** @param {{deadline: number | null, phase: string}} time @param {ServerClock} clock */
  draw(time, clock) {
    const { deadline, phase } = time;
    clearTimeout(this.#timer);
    this.element.hidden = deadline === null || !clock.isKnown;
    if (deadline === null) return;
    const left = Math.max(0, deadline - clock.now());
    const seconds = Math.ceil(left / 1000);
    const isUrgent = phase === "playing" && seconds <= URGENT_SECONDS;
    set(this.element, { class: isUrgent ? "countdown urgent" : "countdown" });
    fill(
      this.element,
      icon("clock"),
      (phase === "over" ? text.notes.nextSeriesIn : text.notes.pickWithin)(seconds),
    );
    // It goes on at zero too, since the clock may yet be corrected.
    this.#timer = setTimeout(
      () => this.draw(time, clock),
      (clock.isKnown && left % 1000) || RECHECK_MS,
    );
  }
}
