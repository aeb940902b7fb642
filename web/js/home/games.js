import { bookmarks, dropBookmark, keptToken } from "../device/rooms.js";
import { post, root } from "../net/api.js";
import { shownLabel } from "../room/computer.js";
import { scoreLine, text } from "../strings.js";
import { beat, fill, h, icon, set } from "../ui/dom.js";
import { lookOf } from "../ui/modes.js";

/**
 * @import {Summary} from "../net/protocol.js"
 * @import {Words} from "../strings.js"
 * @typedef {Pick<import("../tournament/protocol.js").State, "tournament" | "me">} Entry
 */

const say = text.games;
/** As many as one request can hold. */
const MOST = 40;

/** This browser's games, those that wait for it first. */
export class Games {
  #list = h("ul");
  element = h(
    "nav",
    { class: "games", "aria-label": say.title },
    h("h2", {}, say.title),
    this.#list,
  );

  async refresh() {
    const codes = bookmarks().slice(0, MOST);
    if (!codes.length) return;
    const games = codes.map((code) => ({ code, token: keptToken(code) }));
    const reply = await post("games", { games }).catch(() => null);
    /** @type {(Summary | Entry | null)[] | undefined} */
    const found = reply?.games;
    // Without news they can still be opened.
    if (!found) return this.#show(codes.map((code) => row(code, "online", code, text.unreachable)));
    for (const code of codes.filter((_, index) => !found[index])) dropBookmark(code);
    const live = found.filter((game) => !!game).sort((one, other) => rank(one) - rank(other));
    this.#show(live.length ? live.map(describe) : [h("li", { class: "none" }, say.none)]);
  }

  /** A tap that was meant for the old order must not open another game. @param {HTMLElement[]} rows */
  #show(rows) {
    const first = this.#list.firstChild;
    fill(this.#list, rows);
    if (!first || first === this.#list.firstChild) return;
    set(this.#list, { class: "moving" });
    setTimeout(() => set(this.#list, { class: null }), beat());
  }
}

/** People come before the computer, which is always waiting. @param {Summary | Entry} game */
function rank(game) {
  if ("tournament" in game) return game.tournament.phase === "over" ? 3 : game.me.due ? 0 : 2;
  if (finalResult(game)) return 3;
  if (game.due.includes(game.you)) return lookOf(game).guests ? 0 : 1;
  return 2;
}

/** The result, unless something new has begun or been offered since. @param {Summary} game */
function finalResult({ result, phase, due, you, labels }) {
  const isLeftAlone = !labels[1 - you] && due.length > 0 && !result?.seats[you]?.left;
  return (phase === "over" ? !due.length : isLeftAlone) ? result : null;
}

/** @param {Entry} entry */
function describeTournament({ tournament: { code, title, phase, champion }, me }) {
  const won = champion && (me.place === 1 ? say.youWon : say.won(champion.label));
  const status = won || (me.due ? say.yourMove : say.phases[phase]);
  return row(code, "group", title ? { name: title } : say.tournament, status, null, me.due);
}

/** @param {Summary | Entry} game */
function describe(game) {
  if ("tournament" in game) return describeTournament(game);
  const { code, rules, you, labels } = game;
  const { scored, passed } = lookOf(game);
  const result = finalResult(game);
  const names = result?.seats.map((seat) => seat?.label) ?? labels;
  const scores = result?.seats.map((seat) => seat?.score ?? 0) ?? game.scores;
  const rival = names[1 - you];
  /** @type {Words} */
  let title = rival ? { name: rival } : say.invitation(code);
  if (!scored) title = say.group(labels.filter(Boolean).length);
  else if (rules.level) title = say.computer(text.levels[rules.level]);
  else if (passed) title = say.pair({ one: names[0] ?? "", other: names[1] ?? "" });
  const score = scored && !!rival && scoreLine(scores[you], scores[1 - you]);
  return row(code, rules.mode, title, result ? outcome(game) : turn(game), score, !rank(game));
}

/** @param {Summary} game */
function outcome(game) {
  const winner = game.result?.winner ?? null;
  if (winner === null) return say.draw;
  const name = shownLabel(game, winner, game.result?.seats[winner]?.label ?? "");
  return winner === game.you && !lookOf(game).passed ? say.youWon : say.won(name);
}

/** @param {Summary} game */
function turn(game) {
  const { due, you, labels, phase } = game;
  if (due.includes(you) && !lookOf(game).passed) return say.yourMove;
  if (due.length === 1) return say.move(shownLabel(game, due[0], labels[due[0]] ?? ""));
  return due.length && phase === "playing" ? say.othersMove : say.waiting;
}

/**
 * @param {string} code @param {string} picture @param {Words} title
 * @param {Words} status @param {string | false | null} [score] @param {boolean} [isDue]
 */
const row = (code, picture, title, status, score, isDue) =>
  h(
    "li",
    {},
    h(
      "a",
      { class: isDue ? "game due" : "game", href: `${root}r/${code}` },
      icon(picture),
      h("span", {}, h("b", {}, title), h("small", {}, status)),
      score && h("b", { class: "points" }, score),
    ),
  );
