import { Connection } from "../net/connection.js";
import { lookOf } from "../ui/modes.js";
import { beforeReveal, timeCount } from "./count.js";
import { keepingResult } from "./result.js";
import { SealLog } from "./seal-log.js";

/**
 * @import {Reaction, Refusal, Reveal, Standing, State, Timers, Transport, View}
 *   from "../net/protocol.js"
 * @import {Status} from "../net/connection.js"
 * @import {RoomStorage} from "../device/rooms.js"
 * @import {Receipt, Tap} from "./seal-log.js"
 *
 * @typedef {Standing & Playback} Shown Everything that the screens draw.
 * @typedef {object} Playback
 * @property {View} room It lags behind the server's while a count plays.
 * @property {{word: string, lasts: number} | null} count The wind-up has no word.
 * @property {string | null} shout The count's last word, while the hands land. Input is locked.
 * @property {Reveal | null} reveal The hands on show, until this device's next pick.
 * @property {Receipt | null} receipt
 * @property {boolean} sending
 *
 * @typedef {object} Page What a match needs of the page.
 * @property {(shown: Shown) => void} draw
 * @property {(newest: State, hasUnseenReveal: boolean) => void} onState
 * @property {(status: Status, refusal?: Refusal) => void} onStatus
 * @property {(reaction: Reaction) => void} onReaction
 * @property {(refusal: Refusal, wasPick: boolean) => void} onRefusal
 * @property {(willRetry: boolean) => void} onUnsent
 * @property {(afterTie: boolean) => string[]} call
 * @property {() => number} beat Milliseconds.
 * @property {() => boolean} isVisible
 * @property {() => string} name
 */

/** How long input stays locked after the hands land. An ending is given time to sink in. */
const LANDING_BEATS = { lobby: 0, playing: 1.5, over: 3 };
const PATIENCE_MS = 1500;

/** Turns the server's states into what is shown, with a count before each reveal. It knows no rules. */
export class Match {
  #page;
  #timers;
  #sealLog;
  #connection;
  /** @type {State | null} */
  #latest = null;
  /** @type {State | null} */
  #shown = null;
  /** @type {Shown["count"]} */
  #count = null;
  /** @type {string | null} */
  #shout = null;
  /** @type {Tap | null} */
  #sending = null;
  /** The last round whose reveal was played here. */
  #watched;

  /** @param {Transport[]} transports @param {Timers} timers @param {RoomStorage} storage @param {Page} page */
  constructor(transports, timers, storage, page) {
    this.#page = page;
    this.#timers = timers;
    this.#sealLog = new SealLog(storage);
    this.#connection = new Connection(
      transports,
      timers,
      { type: "hello", token: storage.token, looking: page.isVisible() },
      { ...page, onState: (state) => this.#onState(state) },
    );
    this.token = storage.token;
    this.clock = this.#connection.clock;
    const { watched, unsent } = this.#sealLog.notes;
    this.#watched = watched;
    if (unsent) this.#send(unsent);
  }

  /** Connect, or catch up. Call it when the page is hidden, too. */
  wake() {
    this.#connection.look(this.#page.isVisible());
    if (this.#page.isVisible() || !this.#latest) this.#connection.probe();
    this.#advance();
  }

  /** @param {Omit<Tap, "round">} tap */
  pick(tap) {
    if (this.#shown && !this.#sending) this.#send({ round: this.#shown.room.round, ...tap });
  }

  /**
   * Give a command about the round on show. The page hears if it is held up or refused.
   * @param {string} type @param {object} [fields]
   */
  async command(type, fields) {
    const round = this.#shown?.room.round;
    const cancel = this.#timers.after(PATIENCE_MS, () => this.#shown && this.#page.onUnsent(true));
    const refusal = await this.#connection.send({ type, round, ...fields });
    cancel();
    if (refusal) this.#page.onRefusal(refusal, false);
    return refusal;
  }

  /** @param {Reaction} reaction */
  react(reaction) {
    if (!this.#connection.mention({ type: "react", reaction })) this.#page.onUnsent(false);
  }

  /** @param {Tap} tap */
  async #send(tap) {
    this.#sending = tap;
    this.#sealLog.note({ unsent: tap });
    this.#draw();
    const name = tap.seat === undefined ? this.#page.name() : undefined;
    const refusal = await this.#connection.send({ type: "pick", ...tap, name });
    const { you, room } = /** @type {State} */ (this.#latest);
    const seat = tap.seat ?? you ?? -1;
    // A pick that was sent twice is stale the second time if the first one ended the round.
    const round = tap.type ? tap.round + 1 : tap.round;
    const counted =
      room.last?.round === round
        ? room.last.picks[seat] === tap.gesture
        : tap.type && room.round === round && room.seats[seat]?.seal;
    if (refusal && !counted) this.#page.onRefusal(refusal, true);
    // An offer can be withdrawn and made again, so its pick may not be the one that is played.
    else if (!refusal && !tap.type) this.#sealLog.noteTap(tap, seat);
    this.#sealLog.note({ unsent: null });
    this.#sending = null;
    this.#draw();
  }

  /** @param {State} newest */
  #onState(newest) {
    // While the store was down, the server couldn't tell that this code is a tournament's.
    if (!newest.room) return location.reload();
    const state = keepingResult(newest);
    const { last, round } = state.room;
    // A newcomer has missed nothing. And a store that lost data may use a round again.
    const watched = Math.min(this.#watched ?? last?.round ?? 0, round - 1);
    if (watched !== this.#watched) this.#markWatched(watched);
    this.#latest = state;
    this.#sealLog.noteSeals(state.room);
    this.#advance();
  }

  #advance() {
    const state = this.#latest;
    if (!state) return;
    const { last } = state.room;
    const isNews = last && last.round > (this.#watched ?? 0);
    this.#page.onState(state, !!isNews);
    if (this.#count || this.#shout) return;
    this.#shown = isNews ? beforeReveal(state, last) : state;
    if (isNews && this.#page.isVisible()) this.#playCount(state, last);
    this.#draw();
  }

  /** @param {State} state @param {Reveal} reveal */
  #playCount(state, reveal) {
    const beat = this.#page.beat();
    const words = this.#page.call(state.room.series.recent.slice(-2, -1)[0]?.winners.length === 0);
    const times = timeCount(this.clock.now() - reveal.at, words.length, beat);
    this.#count = { word: "", lasts: times[0] };
    for (const [index, word] of words.entries()) {
      this.#timers.after(times[index], () => {
        if (index === words.length - 1) this.#land(state, reveal, word);
        else this.#count = { word, lasts: times[index + 1] - times[index] };
        this.#draw();
      });
    }
  }

  /** @param {State} state @param {Reveal} reveal @param {string} shout */
  #land(state, reveal, shout) {
    this.#shown = state;
    this.#count = null;
    this.#shout = shout;
    this.#markWatched(reveal.round);
    this.#timers.after(LANDING_BEATS[state.room.phase] * this.#page.beat(), () => {
      this.#shout = null;
      this.#advance();
    });
  }

  /** @param {number} watched */
  #markWatched(watched) {
    this.#watched = watched;
    this.#sealLog.note({ watched });
  }

  #draw() {
    if (!this.#shown) return;
    const { room, you } = this.#shown;
    const sending = this.#sending !== null;
    const mine = lookOf(room).passed ? room.seats : [room.seats[you ?? -1]];
    const hasPicked = sending || (you !== null && mine.some((player) => player?.seal));
    this.#page.draw({
      ...this.#shown,
      count: this.#count,
      shout: this.#shout,
      reveal:
        (hasPicked && !this.#shout && room.phase !== "over") || room.series.ended
          ? null
          : room.last,
      receipt: room.last && this.#sealLog.receipt(room.code, room.last),
      sending,
    });
  }
}
