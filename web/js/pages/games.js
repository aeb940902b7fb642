import {
  bookmarks,
  forget,
  keptToken,
  noteWhetherFound,
  setBookmarks,
  visited,
} from "../device/storage.js";
import { onWaking } from "../device/wake.js";
import { post, root, sleep, timeLimit } from "../net/api.js";
import { modeOf } from "../play/modes.js";
import { shownLabel } from "../room/wording.js";
import { language, scoreLine, text } from "../strings.js";
import { beat, fill, h, icon, set } from "../ui/dom.js";
import { wordsFor } from "../ui/toast.js";

/**
 * @import {Summary} from "../room/protocol.js"
 * @import {Words} from "../strings.js"
 * @typedef {Pick<import("../tournament/protocol.js").State, "tournament" | "me">} Entry
 * @typedef {Pick<Summary, "code" | "rules" | "labels">} Listed
 * @typedef {Listed & {fate: keyof typeof text.fates, place: number | null, claimed: number | null, may: string[]}} Unseated
 *
 * @typedef {object} Line
 * @property {string} mode Its icon.
 * @property {Words} title
 * @property {Words} status
 * @property {Words | false} [hint] Who is awaited, or the button that leads to a seat.
 * @property {string | false} [score]
 * @property {boolean} [isDue] Whether other people wait for this device.
 * @property {boolean} [isSolo] Whether nobody on another device can change it.
 * @property {boolean} [isOver]
 */

const say = text.games;
const PER_REQUEST = 40;
/** Past these, only live games are listed, and kept. */
const [MOST_LISTED, MOST_KEPT] = [40, 200];
/** The pause doubles from one to the other, since a classroom shares its address's 120 a minute. */
const [SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS] = [5000, 20_000];
const PATIENCE_MS = 10_000;

/** This browser's games, those that wait for it first. */
export class Games {
  #list = h("ul");
  element = h(
    "nav",
    { class: "games", "aria-label": say.title },
    h("h2", {}, say.title),
    this.#list,
  );
  #layOut;
  /** @type {Map<string, Line | null>} By code. Null is a room that is missing, or not worth a line. */
  #lines = new Map();
  /** It rises at each waking, which ends the asking that the one before began. */
  #wakings = 0;

  /** @param {(count: number) => void} layOut */
  constructor(layOut) {
    this.#layOut = layOut;
  }

  /** Keep the list current for as long as it is in view. */
  follow() {
    this.#keepAsking();
    onWaking(({ type, persisted }) => (type !== "pageshow" || persisted) && this.#keepAsking());
  }

  async #keepAsking() {
    const waking = ++this.#wakings;
    const isWanted = () => waking === this.#wakings && this.element.isConnected && !document.hidden;
    // The height is set before the answer comes, so that no button moves when it does.
    let rows = bookmarks().length;
    this.#layOut(rows);
    let [codes, pause] = [visited(), SHORTEST_PAUSE_MS];
    while (codes.length && isWanted()) {
      const trouble = await this.#ask(codes, isWanted);
      if (!isWanted()) return;
      if (!trouble) {
        const oldest = visited().slice(MOST_KEPT);
        for (const code of oldest) if (isSpare(this.#lines.get(code))) forget(code);
        codes = visited().filter((code) => !this.#lines.get(code)?.isSolo);
      }
      const listed = this.#listed();
      setBookmarks(listed);
      rows = Math.max(rows, listed.length);
      this.#layOut(rows);
      this.#show(listed, trouble);
      const requests = Math.ceil(codes.length / PER_REQUEST);
      await sleep(pause * requests);
      pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
    }
  }

  /** @param {string[]} codes @param {() => boolean} isWanted @returns {Promise<Words | undefined>} What went wrong. */
  async #ask(codes, isWanted) {
    const asked = codes.filter(keptToken);
    while (asked.length) {
      const games = asked.splice(0, PER_REQUEST).map((code) => ({ code, token: keptToken(code) }));
      const reply = await post("games", { games }, timeLimit(PATIENCE_MS)).catch(() => null);
      if (!reply?.games || !isWanted()) return reply?.code ? wordsFor(reply) : text.unreachable;
      for (const [index, { code }] of games.entries()) {
        const game = reply.games[index] ?? reply.unseated[index];
        this.#lines.set(code, game && lineFor(game));
        noteWhetherFound(code, !!game, reply.retention);
      }
    }
  }

  #listed() {
    const expected = bookmarks();
    return visited()
      .filter((code) => (this.#lines.has(code) ? this.#lines.get(code) : expected.includes(code)))
      .filter((code, index) => index < MOST_LISTED || !isSpare(this.#lines.get(code)));
  }

  /** Without an answer the games can still be opened. @param {string[]} codes @param {Words} [trouble] */
  #show(codes, trouble) {
    const rows = codes
      .map((code) => ({ code, mode: "online", title: say.unknown(code), ...this.#lines.get(code) }))
      .sort((one, other) => rank(one) - rank(other))
      .map(row);
    const remark = trouble ?? (!rows.length && say.none);
    const order = () => Array.from(this.#list.querySelectorAll("a"), ({ href }) => href).join();
    const before = order();
    fill(this.#list, rows, remark && h("li", { class: "none" }, remark));
    // A tap that was meant for the old order must not open another game.
    if (!before || before === order()) return;
    set(this.#list, { class: "moving" });
    setTimeout(() => set(this.#list, { class: null }), beat());
  }
}

/** People come before the computer, which is always waiting. @param {Partial<Line>} line */
const rank = ({ isDue, isOver, isSolo }) => (isOver ? 3 : isDue ? 0 : isSolo ? 1 : 2);

/** @param {Partial<Line> & {code: string, mode: string}} line */
function row({ code, mode, title, status, hint, score, isDue }) {
  const details = [status, hint].map((line) => line && h("small", {}, line));
  const about = h("span", {}, h("b", {}, title), details);
  const link = { class: isDue ? "game due" : "game", href: `${root}r/${code}` };
  return h("li", {}, h("a", link, icon(mode), about, score && h("b", { class: "points" }, score)));
}

/** Whether it can give way to newer games: no friend waits on it. @param {Line | null} [line] */
const isSpare = (line) => line?.isOver || line?.mode === "computer" || line?.mode === "anyone";

/** What the list says of one game. @param {Summary | Unseated | Entry} game @returns {Line | null} */
function lineFor(game) {
  if ("tournament" in game) return ofTournament(game);
  if (!("you" in game)) return game.rules.quick ? null : ofNoSeat(game);
  return game.rules.quick ? ofStranger(game) : game.rules.players ? ofQuestion(game) : ofSeat(game);
}

/** @param {(Words | false | null)[]} facts @returns {Words} */
const together = (...facts) => facts.flatMap((fact) => (fact ? [" · ", fact].flat() : [])).slice(1);

/** @param {Entry} entry @returns {Line} */
function ofTournament({ tournament: { title, format, phase, champion }, me }) {
  const isOver = phase === "over";
  const won = champion && (me.status === "champion" ? say.youWon : say.won(champion.label));
  const out = (me.out || me.status === "removed") && text.caption.youAreOut;
  const due = me.due ? say.yourMove : me.status === "away" && !isOver && say.away;
  const place = phase !== "lobby" && me.status !== "champion" && !!me.place && say.place(me.place);
  return {
    mode: "group",
    title: title ? { name: title } : format === "everyone" ? text.formats.everyone : say.tournament,
    status: together(won || out || due || say.phases[phase], place, me.host && say.hosting),
    isDue: !!due,
    isOver,
  };
}

/** @param {Summary} game @returns {Line} */
function ofQuestion(game) {
  const { rules, labels, due, you, phase } = game;
  const isOver = phase === "over";
  const isDue = due.includes(you);
  const count = labels.filter(Boolean).length - due.length;
  const awaited = new Intl.ListFormat(language).format(due.map((seat) => labels[seat] ?? ""));
  return {
    mode: rules.mode,
    title: titleOf(game, []),
    status: isOver ? answer(game) : say.areIn({ count, total: rules.players ?? 0 }),
    hint: isDue ? say.yourMove : awaited && text.caption.waitingFor(awaited),
    isDue,
    isOver,
  };
}

/** @param {Summary} game @returns {Words} */
function answer({ rules, result, you }) {
  const { show, seats } = /** @type {import("../settle/protocol.js").Result} */ (result);
  const names = show.answer.map((seat) => seats[seat]?.label ?? "");
  if (rules.finds === "order") return names.flatMap((name, at) => [` ${at + 1}.\u00a0`, { name }]);
  const [own, other] = rules.finds === "winner" ? [say.youWon, say.won] : [say.youLost, say.lost];
  return show.answer[0] === you ? own : other(names[0]);
}

/** Nobody comes back to a wait for a stranger, or to a game that one has left. @param {Summary} game */
function ofStranger(game) {
  if (!finalResult(game) && !game.labels[1 - game.you]) return null;
  return { ...ofSeat(game), mode: "anyone", hint: text.actions.playAnyone, isDue: false };
}

/** @param {Unseated} game @returns {Line} */
function ofNoSeat(game) {
  const { rules, labels, fate, place, claimed } = game;
  const asked = claimed !== null && text.notes.claimed(labels[claimed] ?? "");
  const waiting = asked || (place !== null && text.notes.place(place + 1));
  return {
    mode: rules.mode,
    title: titleOf(game, labels),
    status: waiting || text.fates[fate],
    hint: !waiting && wayBack(game),
    isOver: !waiting && fate !== "handed_back",
  };
}

/** @param {Unseated} game */
function wayBack({ fate, may }) {
  if (fate === "handed_back") return text.actions.takeBack;
  if (fate === "moved") return may.includes("claim") && text.actions.mySeat;
  return may.includes("join") ? text.commands.join : may.includes("queue") && text.commands.queue;
}

/** @param {Summary} game @returns {Line} */
function ofSeat(game) {
  const { rules, you, labels, due } = game;
  const { scored, passed, guests } = modeOf(game);
  const result = finalResult(game);
  const names = result?.seats.map((seat) => seat?.label) ?? labels;
  const scores = result?.seats.map((seat) => seat?.score ?? 0) ?? game.scores;
  const rival = names[1 - you];
  return {
    mode: rules.mode,
    title: titleOf(game, passed ? names : [rival]),
    status: result ? outcome(game) : turn(game),
    score: scored && !!rival && scoreLine(scores[you], scores[1 - you]),
    isDue: guests && !result && due.includes(you),
    isSolo: !guests,
    isOver: !!result,
  };
}

/** @param {Listed} game @param {(string | null | undefined)[]} names @returns {Words} */
function titleOf(game, names) {
  const { code, rules, labels } = game;
  if (rules.players) return rules.stake ? { name: rules.stake } : text.modes.settle;
  if (!modeOf(game).scored) return say.group(labels.filter(Boolean).length);
  if (rules.level) return say.computer(text.levels[rules.level]);
  const [one, other] = names.filter(Boolean);
  if (!one) return say.invitation(code);
  return other ? say.pair({ one, other }) : { name: one };
}

/** The result, unless something new has begun or been offered since. @param {Summary} game */
function finalResult(game) {
  const { result, phase, due, you, labels } = game;
  const isAlone = modeOf(game).scored && !labels[1 - you];
  const isLeftAlone = isAlone && due.length > 0 && !result?.seats[you]?.left;
  return (phase === "over" ? !due.length : isLeftAlone) ? result : null;
}

/** @param {Summary} game */
function outcome(game) {
  const winner = game.result?.winner ?? null;
  if (winner === null) return say.draw;
  const name = shownLabel(game, winner, game.result?.seats[winner]?.label ?? "");
  return winner === game.you && !modeOf(game).passed ? say.youWon : say.won(name);
}

/** @param {Summary} game */
function turn(game) {
  const { due, you, labels, phase } = game;
  if (due.includes(you) && !modeOf(game).passed) return say.yourMove;
  if (game.out) return text.caption.youAreOut;
  if (phase === "lobby") return say.phases.lobby;
  if (due.length === 1) return say.move(shownLabel(game, due[0], labels[due[0]] ?? ""));
  return due.length && phase === "playing" ? say.othersMove : say.waiting;
}
