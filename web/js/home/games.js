import {
  bookmarks,
  forget,
  keptToken,
  noteWhetherFound,
  setBookmarks,
  visited,
} from "../device/rooms.js";
import { onWaking } from "../device/wake.js";
import { post, root, timeLimit } from "../net/api.js";
import { text } from "../strings.js";
import { beat, fill, h, icon, set } from "../ui/dom.js";
import { wordsFor } from "../ui/toast.js";
import { isSpare, lineFor } from "./lines.js";

/**
 * @import {Words} from "../strings.js"
 * @import {Line} from "./lines.js"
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
  /** @type {Map<string, Line | null>} By code. Null is a room that is missing, or not ours. */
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
    // The height is set before the news comes, so that no button moves when it does.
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
      await new Promise((next) => setTimeout(next, pause * requests));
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

  /** Without news the games can still be opened. @param {string[]} codes @param {Words} [trouble] */
  #show(codes, trouble) {
    const rows = codes
      .map((code) => ({ code, mode: "online", title: code, ...this.#lines.get(code) }))
      .sort((one, other) => rank(one) - rank(other))
      .map((line) => row({ ...line, status: trouble ?? line.status }));
    const first = this.#list.firstChild;
    fill(this.#list, rows.length ? rows : h("li", { class: "none" }, say.none));
    // A tap that was meant for the old order must not open another game.
    if (!first || first === this.#list.firstChild) return;
    set(this.#list, { class: "moving" });
    setTimeout(() => set(this.#list, { class: null }), beat());
  }
}

/** People come before the computer, which is always waiting. @param {Partial<Line>} line */
const rank = ({ isDue, isOver, isSolo }) => (isOver ? 3 : isDue ? 0 : isSolo ? 1 : 2);

/** @param {Partial<Line> & {code: string, mode: string}} line */
const row = ({ code, mode, title, status, wayBack, score, isDue }) =>
  h(
    "li",
    {},
    h(
      "a",
      { class: isDue ? "game due" : "game", href: `${root}r/${code}` },
      icon(mode),
      h(
        "span",
        {},
        h("b", {}, title),
        h("small", {}, status),
        wayBack && h("small", { class: "way-back" }, wayBack),
      ),
      score && h("b", { class: "points" }, score),
    ),
  );
