import { play } from "../device/sound.js";
import { number } from "../strings.js";
import { art, fill, h, set } from "../ui/dom.js";
import { Corners, pips } from "../ui/hands.js";
import { Shell } from "../ui/shell.js";
import { Ceremony } from "./podium.js";
import { Leaders } from "./ranking.js";
import { words } from "./wording.js";

/**
 * @import {Hand, Pose} from "../ui/hands.js"
 * @import {Lines} from "../ui/shell.js"
 * @import {Picks, Shown, Tournament} from "./protocol.js"
 * @typedef {Pick<Hand, "pose" | "gesture" | "isYou" | "isCrowned">} Posed
 * @typedef {Posed & {label: string, fans?: number, score?: number}} Contender
 */

const MOST_FANS_DRAWN = 15;
/** In a larger field each fist stands for several players. */
const MOST_FISTS = 240;
/** It has no factor in common with any size, so stepping by it visits every fist once. */
const STRIDE = 241 * 7919;

/** What a phone and the projector share: one board at a time, the clock and the sounds. */
export class TournamentScreen extends Shell {
  /** @type {Shown | undefined} What was drawn last. */
  drawn;
  redraw = () => this.drawn?.playback.draw();
  hands = new Corners();
  field = new FieldBoard();
  leaders = new Leaders(this.redraw);
  ceremony = new Ceremony(this.redraw);
  #hadReachedFirst = true;

  constructor() {
    super();
    // What is fitted to the board must wait until that has been measured.
    addEventListener("resize", () =>
      requestAnimationFrame(() => requestAnimationFrame(this.redraw)),
    );
  }

  /** With no final to show who won, the podium is the first to say. @param {Tournament} tournament */
  isInSuspense({ phase, has_bracket }) {
    return phase === "over" && !has_bracket && !this.ceremony.hasReachedFirst;
  }

  /** @param {HTMLElement | null} chosen */
  showBoard(chosen) {
    for (const board of this.arena.querySelectorAll(".board"))
      board.toggleAttribute("hidden", board !== chosen);
  }

  /** @param {Contender[]} contenders @param {Shown} shown */
  drawHands(contenders, { tournament, isForPoints }) {
    const target = isForPoints ? 1 : Math.ceil(tournament.best_of / 2);
    // A playoff's count of fans leaves out most of the hall.
    const fans = tournament.format === "knockout" ? {} : { fans: 0 };
    const hands = contenders.map((each, side) => handOf({ ...each, ...fans }, side, target));
    this.hands.show(hands, "hands-board");
  }

  /**
   * Call it once the hands are drawn. Unless they are there to be shouted over, the count's last
   * word follows the others in the caption.
   * @param {Shown} shown @param {Lines} lines @param {boolean} shoutsOnBoard
   */
  drawAroundBoard(shown, lines, shoutsOnBoard) {
    const { count, shout, tournament, me, playback } = shown;
    set(this.element, { "data-phase": count ? "counting" : tournament.phase });
    const isCalled = shout && !shoutsOnBoard && !tournament.expected;
    this.caption.draw(lines, isCalled ? { word: shout, lasts: 0 } : count);
    const isIdle = !me.host && me.status !== "playing" && me.player !== null;
    const deadline = count || isIdle ? null : tournament.deadline;
    this.countdown.draw({ deadline, phase: "playing" }, playback.clock);
    this.effects.followCount({ ...shown, shout: shoutsOnBoard ? shout : null });
    if (this.drawn && !count) this.#playChanges(this.drawn, shown);
    this.#hadReachedFirst = this.ceremony.hasReachedFirst;
    this.drawn = shown;
  }

  /** @param {Shown} before @param {Shown} now */
  #playChanges(before, { reveal, shout, tournament, me }) {
    const winsTheFinal = tournament.has_bracket && !before.tournament.champion;
    const topsThePodium = this.ceremony.hasReachedFirst && !this.#hadReachedFirst;
    if (tournament.champion && (winsTheFinal || topsThePodium)) {
      play("triumph");
      this.effects.confetti();
    } else if (shout && !before.shout)
      play(reveal?.point === null ? "tie" : reveal?.point ? "lost" : "won");
    else if (me.seal && !before.me.seal) play("seal");
    else if (tournament.expected && !before.tournament.expected && !me.out) play("nudge");
  }
}

/** How one side of a revealed throw looks. @param {Picks} picks @param {number | null} point @param {number} side @returns {Pose} */
export const poseAfter = (picks, point, side) =>
  picks[side] ? (point === null ? "tied" : point === side ? "won" : "lost") : "out";

/** @param {Contender} contender @param {number} seat @param {number} target @returns {Hand} */
const handOf = ({ label, fans = 0, score, ...rest }, seat, target) => ({
  ...rest,
  seat,
  player: label ? { name: label } : null,
  score: score !== undefined && target > 1 && pips(score, target),
  status: fans > 0 && [art("clap"), words.fans(fans)],
  crowd: Array.from({ length: Math.min(fans, MOST_FANS_DRAWN) }, (_, fan) =>
    h("i", { class: `side-${(fan * 3 + 2) % 8}` }, art("paper")),
  ),
});

/** The field shrinking: a fist for each player, and the number who are still in. */
class FieldBoard {
  #fists = h("div", { class: "fists", "aria-hidden": "true" });
  #left = h("p", { class: "still-in" });
  element = h("div", { class: "board whole-field" }, this.#fists, this.#left);

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.#fists);
  }

  /** The largest fists that all fit. */
  #fit() {
    const { clientWidth, clientHeight, childElementCount } = this.#fists;
    const cells = Array.from({ length: childElementCount }, (_, index) =>
      Math.min(
        clientWidth / (index + 1),
        clientHeight / Math.ceil(childElementCount / (index + 1)),
      ),
    );
    set(this.#fists, { "--cell": `${Math.floor(Math.max(0, ...cells))}px` });
  }

  /** @param {Tournament} tournament */
  draw({ players, left }) {
    const size = Math.min(players, MOST_FISTS);
    if (this.#fists.childElementCount !== size) {
      const fists = Array.from({ length: size }, (_, fist) =>
        h("i", { class: `side-${(fist * 5 + (fist >> 3)) % 8}` }, art("rock")),
      );
      this.#fists.replaceChildren(...fists);
      this.#fit();
    }
    const remaining = Math.ceil((size * left) / players);
    for (const [fist, element] of [...this.#fists.children].entries()) {
      element.classList.toggle("gone", (fist * STRIDE) % size >= remaining);
    }
    fill(this.#left, h("b", {}, number(left)), words.host.stillIn);
  }
}
