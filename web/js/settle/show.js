import { settings } from "../device/settings.js";
import { text } from "../strings.js";
import { beat } from "../ui/dom.js";
import { drawnIn } from "./wording.js";

/** @import {Frame, Result} from "./protocol.js" */

/** Long enough to read. The first throw teaches the rule, so it gets longer. */
const BEATS = { level: 8, firstLanding: 13, landed: 8, moved: 6, lot: 9 };

/** Plays a result out, frame by frame. It waits while nobody is looking. */
export class Show {
  #frames;
  #index = 0;
  #timer = 0;
  #onFrame;

  /** @param {Result} result @param {() => void} onFrame @param {boolean} [wasSeen] */
  constructor(result, onFrame, wasSeen) {
    this.#frames = [...framesOf(result)];
    this.#onFrame = onFrame;
    if (wasSeen) this.#index = this.#frames.length - 1;
    this.resume();
  }

  get frame() {
    return this.#frames[this.#index];
  }

  skip() {
    this.#goTo(this.#frames.length - 1);
  }

  replay() {
    this.#goTo(0);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /** Give the frame on show its whole time, if the page is in view. */
  resume() {
    this.stop();
    if (this.frame.stage === "over" || document.hidden) return;
    this.#timer = setTimeout(() => this.#goTo(this.#index + 1), this.frame.beats * beat());
  }

  /** @param {number} index */
  #goTo(index) {
    this.#index = index;
    this.resume();
    this.#onFrame();
  }
}

/** @param {Result} result @returns {Generator<Frame>} */
function* framesOf(result) {
  const { show, settled } = result;
  const { words } = text.calls[settings.call];
  // In the order of their seats, which gives nothing away.
  let levels = [[...settled.order].sort()];
  let step = 0;
  /** @param {Frame["stage"]} stage @param {number} beats @param {Partial<Frame>} [more] */
  const frame = (stage, beats, more) => ({
    stage,
    step,
    levels,
    beats,
    count: null,
    shout: null,
    ...more,
  });

  yield frame("level", BEATS.level);
  for (const [index, { levels: after }] of show.steps.entries()) {
    step = index;
    for (const word of ["", ...words.slice(0, -1)])
      yield frame("counting", 1, { count: { word, lasts: beat() } });
    const shout = words[words.length - 1];
    yield frame("landed", step ? BEATS.landed : BEATS.firstLanding, { shout });
    const hasSplit = after.length > levels.length;
    levels = after;
    // The last throw's move is the answer itself.
    if (hasSplit && step < show.steps.length - 1) yield frame("moved", BEATS.moved);
  }
  if (show.by_lot) {
    yield frame("lot", BEATS.lot);
    levels = levels.flatMap((level) =>
      drawnIn(result).includes(level[0])
        ? settled.order.filter((seat) => level.includes(seat)).map((seat) => [seat])
        : [level],
    );
  }
  yield frame("over", 0);
}
