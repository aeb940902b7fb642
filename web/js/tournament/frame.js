import { play } from "../device/sound.js";
import { text } from "../strings.js";
import { pump } from "../ui/arm.js";
import { Countdown } from "../ui/countdown.js";
import { fill, fitted, h } from "../ui/dom.js";
import { Flourishes } from "../ui/flourishes.js";

/**
 * @import {ServerClock} from "../net/clock.js"
 * @import {Status} from "../net/connection.js"
 * @import {Lines} from "./lines.js"
 * @import {Shown} from "./protocol.js"
 */

/** What a phone and the projector share: the caption, the count, the clock and the sounds. */
export class Frame {
  /** @type {Shown | undefined} */
  #before;
  #lines = h("div", { "aria-live": "polite", "aria-atomic": "true" });
  #call = h("div", { "aria-hidden": "true" });
  caption = h("div", { class: "caption" }, this.#lines, this.#call);
  link = h("p", { class: "link", role: "status" });
  countdown = new Countdown();
  flourishes = new Flourishes();

  /** @param {Status} status */
  showStatus(status) {
    const inTrouble = status === "offline" || status === "unavailable";
    fill(this.link, inTrouble && h("span", {}, text.bar[status]));
  }

  /** Call it once the hands are drawn. @param {Shown} shown @param {Lines} lines @param {ServerClock} clock */
  draw(shown, lines, clock) {
    const { count, tournament, me } = shown;
    const { headline, reason, prompt } = count ? /** @type {Lines} */ ({}) : lines;
    fill(
      this.#lines,
      headline && fitted("p", "headline", headline),
      reason && h("p", { class: "reason" }, reason),
      prompt && h("p", { class: "prompt" }, prompt),
    );
    fill(this.#call, count && h("p", { class: "call" }, count.word || text.caption.ready));
    const isIdle = !me.host && me.status !== "playing" && me.player !== null;
    const deadline = count || isIdle ? null : tournament.deadline;
    this.countdown.draw({ deadline, phase: "playing" }, clock);
    if (this.#before) this.#mark(this.#before, shown);
    this.#before = shown;
  }

  /** @param {Shown} before @param {Shown} now */
  #mark(before, { count, shout, reveal, tournament, me }) {
    if (count) {
      if (count !== before.count) pump(document, count.lasts);
      if (count !== before.count && count.word) play("beat");
      return;
    }
    const hasLanded = shout && !before.shout;
    if (hasLanded) this.flourishes.shout(shout);
    if (tournament.champion && !before.tournament.champion) {
      play("triumph");
      this.flourishes.confetti();
    } else if (hasLanded) play(reveal?.point === null ? "tie" : reveal?.point ? "lost" : "won");
    else if (me.seal && !before.me.seal) play("seal");
    else if (tournament.expected && !before.tournament.expected && !me.out) play("nudge");
  }
}
