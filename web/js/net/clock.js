/** @import {Timers} from "./protocol.js" */

/** @type {Timers} */
export const realTimers = {
  now: () => Date.now(),
  after(delay, action) {
    const timer = setTimeout(action, delay);
    return () => clearTimeout(timer);
  },
};

/** The server's clock, as learnt from the quickest ping so far. */
export class ServerClock {
  #timers;
  #offset = 0;
  #doubt = Infinity;

  /** @param {Timers} timers */
  constructor(timers) {
    this.#timers = timers;
  }

  /** Until a ping has been answered, `now` is only this device's own time. */
  get isKnown() {
    return this.#doubt < Infinity;
  }

  now() {
    return this.#timers.now() + this.#offset;
  }

  /**
   * @param {number} sent When the ping left, on this device's clock.
   * @param {number} serverTime What the pong said.
   */
  learn(sent, serverTime) {
    const doubt = (this.#timers.now() - sent) / 2;
    const offset = serverTime - sent - doubt;
    const wasReset = Math.abs(offset - this.#offset) > doubt + this.#doubt;
    if (doubt > this.#doubt && !wasReset) return;
    this.#doubt = doubt;
    // Most phones keep network time, which beats halving a lopsided round trip. So a clock
    // is corrected only once the ping proves it wrong.
    this.#offset = Math.abs(offset) > doubt ? offset : 0;
  }
}
