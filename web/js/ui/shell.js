import { change, settings, settingsEvents } from "../device/settings.js";
import { onWaking } from "../device/wake.js";
import { root } from "../net/api.js";
import { realTimers } from "../net/clock.js";
import { overPolling, overSocket } from "../net/transports.js";
import { modeOf } from "../play/modes.js";
import { lookUp, text } from "../strings.js";
import { beat, fill, fitted, h, icon, set, spoken } from "./dom.js";
import { Arm, backdrop, Effects } from "./hands.js";
import { measured } from "./measure.js";
import { Row } from "./row.js";
import { toast, wordsFor } from "./toast.js";

/**
 * @import {ServerClock} from "../net/clock.js"
 * @import {Rules, Status, Timers, Transport} from "../net/protocol.js"
 * @import {AnyShown, Page, Playback} from "../play/playback.js"
 * @import {GameStorage} from "../play/seal-log.js"
 * @import {Words} from "../strings.js"
 * @import {Child} from "./dom.js"
 * @typedef {{headline?: Words, reason?: Words, prompt?: Words}} Lines
 */

const URGENT_SECONDS = 3;
const RECHECK_MS = 100;
const IDLE_MS = 4000;
const RETRY_MS = 3000;

/** What every screen is laid out in: the top bar, the board, the caption and two rows of buttons. */
export class Shell {
  #status = h("p", { class: "link", role: "status" });
  #title = h("h1", {}, text.bar.connecting);
  heading = h("div", { class: "title" }, this.#title, this.#status);
  bar = h("header", { class: "bar" }, homeButton(), this.heading);
  above = h("div", { class: "above" });
  arena = measured(h("div", { class: "arena" }));
  table = h("div", { class: "table" }, this.above, this.arena);
  caption = new Caption();
  side = new Row("side");
  dock = new Row("dock");
  countdown = new Countdown();
  effects = new Effects();
  element = h("main", { class: "page side-0" }, [
    this.bar,
    this.table,
    this.caption.element,
    this.side.element,
    this.dock.element,
  ]);

  mount() {
    if (!this.element.isConnected) document.body.replaceChildren(this.element);
  }

  /** For a screen that is left to itself. The style sheet decides which controls fade. */
  restWhenIdle() {
    let timer = 0;
    const stir = () => {
      clearTimeout(timer);
      set(this.element, { "data-resting": false });
      timer = setTimeout(() => set(this.element, { "data-resting": true }), IDLE_MS);
    };
    for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, stir);
    stir();
  }

  /** @param {Words} title @param {Words | false} detail */
  showTitle(title, detail) {
    fill(this.#title, title, detail && h("small", {}, detail));
  }

  /** @param {Status} status */
  showStatus(status) {
    const inTrouble = status === "offline" || status === "unavailable";
    fill(this.#status, inTrouble && h("span", {}, text.bar[status]));
  }
}

/**
 * The words under the board, which are also what a screen reader announces. They are cleared for
 * each count, so a second "Tie" is read again.
 */
class Caption {
  #result = h("div", { "aria-live": "polite", "aria-atomic": "true" });
  #prompt = h("p", { class: "prompt", "aria-live": "polite" });
  #call = h("div", { "aria-hidden": "true" });
  element = h("div", { class: "caption" }, h("div", {}, this.#result, this.#prompt), this.#call);

  /** @param {Lines & {question?: Words | false, aloud?: Child}} lines @param {AnyShown["count"]} [count] */
  draw(lines, count) {
    const { headline, reason, prompt, question, aloud } = count
      ? /** @type {typeof lines} */ ({})
      : lines;
    fill(
      this.#result,
      headline && fitted("p", "headline", headline),
      reason && h("p", { class: "reason" }, reason),
      aloud && spoken(aloud),
    );
    // With large text the page scrolls, and the result is about to be at its top.
    if (count) scrollTo(0, 0);
    fill(this.#prompt, question ? h("b", {}, question) : prompt);
    fill(this.#call, count && h("p", { class: "call" }, count.word || text.caption.ready));
  }
}

/** The time left to pick, or until the next series. */
class Countdown {
  #timer = 0;
  element = h("p", { role: "timer", hidden: true });

  /** @param {{deadline: number | null, phase: string}} time @param {ServerClock} clock */
  draw(time, clock) {
    const { deadline, phase } = time;
    clearTimeout(this.#timer);
    this.element.hidden = deadline === null || !clock.isKnown;
    if (deadline === null) return;
    const left = Math.max(0, deadline - clock.now());
    const seconds = Math.ceil(left / 1000);
    const isUrgent = phase === "playing" && seconds <= URGENT_SECONDS;
    set(this.element, { class: isUrgent ? "countdown urgent" : "countdown" });
    fill(
      this.element,
      icon("clock"),
      (phase === "over" ? text.notes.nextSeriesIn : text.notes.pickWithin)(seconds),
    );
    // It goes on at zero too, since the clock may yet be corrected.
    this.#timer = setTimeout(
      () => this.draw(time, clock),
      (clock.isKnown && left % 1000) || RECHECK_MS,
    );
  }
}

/** An icon in the top bar. @param {string} picture @param {string} name @param {string | (() => unknown)} target */
export function barButton(picture, name, target) {
  const attributes = { class: "button bare", "aria-label": name };
  return typeof target === "string"
    ? h("a", { ...attributes, href: root + target }, icon(picture))
    : h("button", { ...attributes, onclick: target }, icon(picture));
}

export const homeButton = () => barButton("home", text.bar.home, "");

export function muteButton() {
  const button = barButton("sound", text.bar.mute, () => change({ muted: !settings.muted }));
  function paint() {
    set(button, { "aria-pressed": `${settings.muted}` });
    fill(button, icon(settings.muted ? "muted" : "sound"));
  }
  settingsEvents.addEventListener("change", paint);
  paint();
  return button;
}

/** "Best of 3 · Ties count". @param {Rules} rules */
export function describe({ mode, best_of, gestures, ties, level, clock, winner_stays }) {
  const { rules } = text;
  const series = [
    best_of ? rules.bestOf(best_of) : rules.endless,
    ties === "count" && rules.tiesCount,
  ];
  return [
    level && text.levels[level],
    ...(modeOf({ rules: { mode } }).scored ? series : [rules.group]),
    gestures === "five" && rules.five,
    clock && rules.clock(clock),
    winner_stays && rules.winnerStays,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * A whole page that says why there is nothing to show, and offers two ways on.
 * @param {{headline: string, why: string}} words @param {HTMLElement} button
 */
export function showEmptyPage({ headline, why }, button) {
  const shell = new Shell();
  const hand = new Arm().show("waiting", "paper").element;
  const newGame = h("a", { class: "button large primary", href: root }, text.missing.newGame);
  const lines = [h("h1", { class: "headline" }, headline), h("p", { class: "prompt" }, why)];
  set(shell.element, { class: "page side-1" });
  fill(shell.bar, h("p", { class: "wordmark" }, text.game));
  fill(shell.arena, h("div", { class: "board cover side-1" }, hand, backdrop()));
  fill(shell.caption.element, lines);
  fill(shell.side.element, button);
  fill(shell.dock.element, newGame);
  shell.mount();
}

/** For a page with no socket: say that the server is out of reach until `show` works. @param {() => Promise<unknown>} show */
export function keepTrying(show) {
  show().catch(() => {
    document.body.replaceChildren(h("main", {}, h("p", { class: "toast" }, text.unreachable)));
    setTimeout(keepTrying, RETRY_MS, show);
  });
}

/**
 * Wire a playback to the server, the device and a screen, and start it.
 * @template {Playback<any>} Made
 * @param {new (transports: Transport[], timers: Timers, storage: GameStorage, page: Page) => Made} Kind
 * @param {string} code @param {GameStorage} storage @param {Shell} screen
 * @param {Pick<Page, "draw" | "onState" | "onStatus" | "call" | "name"> & {transports?: Transport[]}} page
 * @param {object} [refusals] The game's own words for some of them.
 */
export function connect(Kind, code, storage, screen, page, refusals = {}) {
  const { transports = [overSocket(code), overPolling(code)] } = page;
  const playback = new Kind(transports, realTimers, storage, {
    ...page,
    beat,
    isVisible: () => !document.hidden,
    onReaction: (reaction) => screen.effects.float(reaction),
    onRefusal(refusal, wasPick) {
      const isLate = wasPick && refusal.code === "stale_round";
      toast(isLate ? text.pickTooLate : (lookUp(refusals, refusal.reason) ?? wordsFor(refusal)));
    },
    onUnsent: (willRetry) => toast(willRetry ? text.notSentYet : text.notSent),
  });
  settingsEvents.addEventListener("change", () => playback.draw());
  onWaking(() => playback.wake());
  playback.wake();
  return playback;
}
