import { change } from "../device/settings.js";
import { get, sleep } from "../net/api.js";
import { lookUp, number } from "../strings.js";
import { fill, h, icon, set } from "../ui/dom.js";
import { measure, shrinkUntil } from "../ui/measure.js";
import { address, bigQr } from "../ui/poster.js";
import { muteButton } from "../ui/shell.js";
import { bracket, earliestStage } from "./bracket.js";
import { poseAfter, TournamentScreen } from "./screen.js";
import { explain, nameOf, outcome, pauseLines, stageName, stillIn, words } from "./wording.js";

/**
 * @import {Lines} from "../ui/shell.js"
 * @import {Board, Person, Shown, State} from "./protocol.js"
 * @import {Contender} from "./screen.js"
 */

const say = words.projector;
const BRACKET = 16;
const RETRY_MS = 1000;

/** The big screen. It moves from the lobby to the champion by itself. */
export class Projector extends TournamentScreen {
  /** @type {Board | undefined} */
  #newest;
  /** @type {Board | undefined} */
  #board;
  #wanted = "";
  #isFetching = false;
  #redraw = () => this.drawn && this.draw(this.drawn);
  #wayIn = h("div", { class: "way-in" });
  #poster = h("div", { class: "scan" });
  #headcount = h("p", { class: "still-in" });
  #arrivals = h("ul", { class: "arrivals" });
  #joined = h("div", {}, this.#headcount, this.#arrivals);
  #bracket = h("div", { class: "board bracket" });
  #progress = h("div", { class: "progress", "aria-hidden": "true" });
  #views = {
    lobby: h("div", { class: "board lobby" }, this.#poster, this.#joined),
    field: this.field.element,
    bracket: this.#bracket,
    final: this.hands.element,
  };

  constructor() {
    super();
    // A browser plays no sound until someone has clicked.
    const sound = h("button", { class: "button" }, icon("muted"), say.soundOn);
    sound.onclick = () => {
      change({ muted: false });
      sound.replaceWith(muteButton());
    };
    this.arena.append(...Object.values(this.#views), this.#progress, this.effects.element);
    this.showBoard(null);
    fill(
      set(this.element, { class: "projector side-0" }),
      h("header", {}, this.heading, this.#wayIn, sound),
      this.arena,
      h("footer", {}, this.caption.element, this.countdown.element),
    );
    addEventListener("resize", () =>
      requestAnimationFrame(() => requestAnimationFrame(this.#redraw)),
    );
  }

  /** The board is fetched during the count, to be ready when the hands land. @param {State} newest */
  async fetchBoard({ tournament: { code, head, phase, left } }) {
    if (phase !== "lobby" && left > 2 * BRACKET) return;
    this.#wanted = head;
    if (this.#isFetching) return;
    this.#isFetching = true;
    for (let fetched = ""; fetched !== this.#wanted; ) {
      const wanted = this.#wanted;
      const board = await get(`tournaments/${code}/board`).catch(() => null);
      if (board?.holders) [this.#newest, fetched] = [board, wanted];
      else await sleep(RETRY_MS);
      this.#redraw();
    }
    this.#isFetching = false;
  }

  /** @param {Shown} shown */
  draw(shown) {
    const { tournament, count, revealing } = shown;
    const { phase, code, left, picked, expected, round } = tournament;
    if (!count && this.#newest?.round === round) this.#board = this.#newest;
    const board = this.#board;
    /** @type {"lobby" | "field" | "bracket" | "final"} */
    let view = phase === "lobby" ? "lobby" : "field";
    if (view === "field" && board?.size && left <= BRACKET) {
      view = phase !== "over" && earliestStage(board, revealing) > 2 ? "bracket" : "final";
    }
    this.showBoard(this.#views[view]);
    set(this.#progress, { "--done": expected && !count ? picked / expected : 0 });

    this.showTitle(nameOf(tournament), stillIn(tournament));
    const invites = view !== "lobby" && shown.may.includes("join");
    fill(this.#wayIn, invites && [say.joinNext, address(code)]);
    if (view === "lobby") this.#drawLobby(shown, board?.arrivals ?? []);
    else if (view === "field") this.field.draw(tournament);
    else if (board && view === "bracket") fill(this.#bracket, bracket(board, shown));
    else if (board) this.drawHands(finalists(board, shown), tournament);
    this.drawAroundBoard(shown, linesFor(shown, view === "final" ? board : undefined));
    for (const fixture of this.#bracket.querySelectorAll("div.fixture")) {
      measure(/** @type {HTMLElement} */ (fixture));
      shrinkToFit(fixture);
    }
    shrinkToFit(this.caption.element);
  }

  /** @param {Shown} shown @param {Person[]} arrivals */
  #drawLobby({ tournament: { code, players } }, arrivals) {
    if (!this.#poster.firstChild) this.#poster.append(bigQr(code), address(code));
    fill(this.#headcount, h("b", {}, number(players)), say.joined);
    const list = this.#arrivals;
    const known = new Map([...list.children].map((chip) => [chip.textContent, chip]));
    const chips = arrivals.map(
      ({ player, label }) =>
        known.get(label) ?? h("li", { class: `side-${player % 8}` }, { name: label }),
    );
    // Those that stay are not moved, so only a newcomer pops.
    for (const chip of known.values()) if (!chips.includes(chip)) chip.remove();
    for (const [index, chip] of chips.entries()) {
      if (list.children[index] !== chip) list.insertBefore(chip, list.children[index] ?? null);
    }
    while (list.scrollHeight > list.clientHeight + 1) list.lastElementChild?.remove();
  }
}

/** @param {Element} holder */
function shrinkToFit(holder) {
  const content = /** @type {HTMLElement} */ (holder.firstElementChild);
  shrinkUntil(content, () => content.scrollHeight + 4 <= holder.clientHeight, 0.3);
}

/** @param {Board} board @param {Shown} shown @returns {Contender[]} */
function finalists({ holders, matches }, { tournament: { champion }, count, revealing }) {
  const match = matches[1];
  const picks = revealing && match?.picks;
  const winner = holders[1];
  if (winner && !picks)
    return [{ ...winner, pose: "won", gesture: "scissors", isCrowned: !!champion }];
  return [holders[2], holders[3]].map((holder, side) => {
    const waiting = count ? "counting" : match?.picked[side] ? "sealed" : "waiting";
    const isCrowned = !!champion && champion.player === holder?.player;
    return {
      label: holder?.label ?? "",
      fans: champion ? (isCrowned ? winner?.fans : 0) : holder?.fans,
      isCrowned,
      pose: picks ? poseAfter(picks, match.point, side) : holder ? waiting : "empty",
      gesture: picks ? picks[side] : null,
      score: match?.scores[side],
    };
  });
}

/** @param {Shown} shown @param {Board} [final] @returns {Lines} */
function linesFor(shown, final) {
  const { phase, paused_by, picked, expected, overtime, locked, players } = shown.tournament;
  const match = shown.revealing ? final?.matches[1] : undefined;
  const reason = match?.picks ? explain(match.picks, match.point) : undefined;
  if (phase === "lobby") {
    const refusal = lookUp(words.refusals, shown.me.no_entry);
    return { headline: refusal ?? say.scan, prompt: players || locked ? undefined : say.nobodyYet };
  }
  if (phase === "over") return { headline: outcome(shown), reason };
  if (paused_by) return pauseLines(shown);
  if (reason) return { headline: reason };
  if (!expected) return { headline: final ? stageName(2) : words.getReady };
  return {
    headline: say.pickNow,
    prompt: overtime ? words.overtime : words.picked({ picked, total: expected }),
  };
}
