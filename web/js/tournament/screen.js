import { play } from "../device/sound.js";
import { set } from "../ui/dom.js";
import { Shell } from "../ui/shell.js";
import { FieldBoard, HandsBoard } from "./boards.js";

/**
 * @import {Lines} from "../ui/shell.js"
 * @import {Shown} from "./protocol.js"
 */

/** What a phone and the projector share: one board at a time, the clock and the sounds. */
export class TournamentScreen extends Shell {
  /** @type {Shown | undefined} */
  previous;
  hands = new HandsBoard();
  field = new FieldBoard();

  /** @param {HTMLElement | null} chosen */
  showBoard(chosen) {
    for (const board of this.arena.querySelectorAll(".board"))
      board.toggleAttribute("hidden", board !== chosen);
  }

  /** Call it once the hands are drawn. @param {Shown} shown @param {Lines} lines */
  drawAroundBoard(shown, lines) {
    const { count, tournament, me, playback } = shown;
    set(this.element, { "data-phase": count ? "counting" : tournament.phase });
    this.caption.draw(lines, count);
    const isIdle = !me.host && me.status !== "playing" && me.player !== null;
    const deadline = count || isIdle ? null : tournament.deadline;
    this.countdown.draw({ deadline, phase: "playing" }, playback.clock);
    const hasLanded = this.effects.followCount(shown);
    if (this.previous && !count) this.#playChanges(this.previous, shown, hasLanded);
    this.previous = shown;
  }

  /** @param {Shown} before @param {Shown} now @param {boolean} hasLanded */
  #playChanges(before, { reveal, tournament, me }, hasLanded) {
    if (tournament.champion && !before.tournament.champion) {
      play("triumph");
      this.effects.confetti();
    } else if (hasLanded) play(reveal?.point === null ? "tie" : reveal?.point ? "lost" : "won");
    else if (me.seal && !before.me.seal) play("seal");
    else if (tournament.expected && !before.tournament.expected && !me.out) play("nudge");
  }
}
