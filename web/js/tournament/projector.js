import { change } from "../device/settings.js";
import { lookUp, number } from "../strings.js";
import { beat, fill, h, icon, set } from "../ui/dom.js";
import { measure, shrinkUntil } from "../ui/measure.js";
import { address, bigQr } from "../ui/poster.js";
import { muteButton } from "../ui/shell.js";
import { bracket, earliestStage } from "./bracket.js";
import { Ranking } from "./ranking.js";
import { Report, tableKey } from "./report.js";
import { poseAfter, TournamentScreen } from "./screen.js";
import {
  explain,
  nameOf,
  outcome,
  pauseLines,
  progress,
  stageName,
  takesLatecomers,
  whatIsNext,
  words,
} from "./wording.js";

/**
 * @import {Lines} from "../ui/shell.js"
 * @import {Board, Person, Shown, State, TablePage, Tournament} from "./protocol.js"
 * @import {Contender} from "./screen.js"
 */

const say = words.projector;
const BRACKET = 16;
const ROWS = 10;
const BEATS_A_PAGE = 15;

/** The big screen. It moves from the lobby to the champion by itself. */
export class Projector extends TournamentScreen {
  /** @type {Report<Board>} */
  #newest = new Report(this.redraw);
  /** @type {Board | undefined} */
  #board;
  /** @type {Report<TablePage>} */
  #page = new Report(this.redraw);
  #after = 0;
  #turning = 0;
  #table = new Ranking();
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
    leaders: this.leaders.element,
    podium: this.ceremony.element,
  };

  constructor() {
    super();
    // A browser plays no sound until someone has clicked.
    const sound = h("button", { class: "button" }, icon("muted"), say.soundOn);
    sound.onclick = () => {
      change({ muted: false });
      sound.replaceWith(muteButton());
    };
    this.arena.append(...Object.values(this.#views), this.#progress);
    this.ceremony.element.append(this.#table.element);
    this.showBoard(null);
    fill(
      set(this.element, { class: "projector side-0" }),
      h("header", {}, this.heading, this.#wayIn, sound),
      this.arena,
      h("footer", {}, this.caption.element, this.countdown.element),
      this.effects.element,
    );
  }

  /** The board is fetched during the count, to be ready when the hands land. @param {State} newest */
  fetch({ tournament }) {
    const { head, phase, left, has_bracket } = tournament;
    this.leaders.fetch(tournament);
    this.ceremony.fetch(tournament, 0);
    // Who is in the lobby can change while nothing is stored.
    if (phase === "lobby") this.#newest.follow(tournament, "board", tournament);
    else if (has_bracket && left <= 2 * BRACKET) this.#newest.follow(tournament, "board", head);
  }

  /** @param {Shown} shown @returns {"lobby" | "podium" | "leaders" | "field" | "bracket" | "final"} */
  #viewFor({ tournament: { phase, left, has_bracket }, revealing, isForPoints }) {
    const board = this.#board;
    if (phase === "lobby") return "lobby";
    if (phase === "over" && this.ceremony.isOnShow) return "podium";
    if (isForPoints || !has_bracket) return "leaders";
    if (!board?.size || left > BRACKET) return "field";
    return phase !== "over" && earliestStage(board, revealing) > 2 ? "bracket" : "final";
  }

  /** @param {Shown} shown */
  draw(shown) {
    const { tournament, count } = shown;
    const { code, picked, expected, round } = tournament;
    if (!count && this.#newest.reply?.round === round) this.#board = this.#newest.reply;
    this.ceremony.follow(tournament);
    const [board, view] = [this.#board, this.#viewFor(shown)];
    this.showBoard(this.#views[view]);
    set(this.#progress, { "--done": expected && !count ? picked / expected : 0 });

    this.showTitle(nameOf(tournament), progress(shown));
    const invites = view !== "lobby" && shown.may.includes("join");
    const invitation = takesLatecomers(tournament) ? say.joinNow : say.joinNext;
    fill(this.#wayIn, invites && [invitation, address(code)]);
    this.#drawTable(tournament, view === "podium" && this.ceremony.isDone);
    if (view === "lobby") this.#drawLobby(shown, board?.arrivals ?? []);
    else if (view === "podium") this.ceremony.draw(tournament);
    else if (view === "leaders") this.leaders.draw(shown);
    else if (view === "field") this.field.draw(tournament);
    else if (board && view === "bracket") fill(this.#bracket, bracket(board, shown));
    else if (board) this.drawHands(finalists(board, shown), shown);
    const lines = linesFor(shown, view === "final" ? board : undefined);
    this.drawAroundBoard(
      shown,
      this.isInSuspense(tournament) ? { headline: words.suspense } : lines,
      false,
    );
    for (const fixture of this.#bracket.querySelectorAll("div.fixture")) {
      measure(/** @type {HTMLElement} */ (fixture));
      shrinkToFit(fixture);
    }
    shrinkToFit(this.caption.element);
  }

  /** The whole table goes by beside the podium, a page at a time. @param {Tournament} tournament @param {boolean} isWanted */
  #drawTable(tournament, isWanted) {
    if (!isWanted) [this.#page.reply, this.#after] = [undefined, 0];
    else {
      const path = `table?number=${tournament.number}&limit=${ROWS}&after=${this.#after}`;
      this.#page.follow(tournament, path, tableKey(tournament));
      this.#turning ||= setTimeout(() => {
        [this.#after, this.#turning] = [this.#page.reply?.next ?? 0, 0];
        this.redraw();
      }, BEATS_A_PAGE * beat());
    }
    this.#table.element.hidden = !this.#page.reply;
    this.ceremony.element.classList.toggle("with-table", !!this.#page.reply);
    this.#table.draw(this.#page.reply?.rows ?? [], false);
  }

  /** @param {Shown} shown @param {Person[]} arrivals */
  #drawLobby({ tournament: { code, here } }, arrivals) {
    if (!this.#poster.firstChild) this.#poster.append(bigQr(code), address(code));
    fill(this.#headcount, h("b", {}, number(here ?? 0)), say.joined);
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
    const fits = () => list.scrollHeight <= list.clientHeight + 1;
    shrinkUntil(list, fits, 0.3);
    while (!fits()) list.lastElementChild?.remove();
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
  const { phase, paused_by, picked, expected, overtime, locked, here } = shown.tournament;
  const match = shown.revealing ? final?.matches[1] : undefined;
  const reason = match?.picks ? explain(match.picks, match.point) : undefined;
  if (phase === "lobby") {
    const refusal = lookUp(words.refusals, shown.me.no_entry);
    return { headline: refusal ?? say.scan, prompt: here || locked ? undefined : say.nobodyYet };
  }
  if (phase === "over") return { headline: outcome(shown), reason };
  if (paused_by) return pauseLines(shown);
  if (reason) return { headline: reason };
  if (!expected && shown.isForPoints) {
    const headline = shown.tournament.has_bracket ? words.levelAtTheTop : words.getReady;
    return { headline, prompt: whatIsNext(shown) };
  }
  if (!expected) return { headline: final ? stageName(2) : words.getReady };
  return {
    headline: say.pickNow,
    prompt: overtime ? words.overtime : words.picked({ picked, total: expected }),
  };
}
