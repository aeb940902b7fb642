import { Connection } from "../net/connection.js";
import { lookOf } from "../ui/modes.js";
import { beforeReveal, timeCount } from "./count.js";
import { keepingResult } from "./result.js";
import { SealLog } from "./seal-log.js";

/**
 * @import {Command, Reaction, Refusal, Reveal, Standing, State, Timers, Transport, View}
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

/** The pick that comes with a rematch is for the next round. @param {Tap} tap */
const roundOf = ({ type, round }) => (type ? round + 1 : round);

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
  /** @type {Receipt | null} A broken one that has yet to be drawn: its reveal may be skipped. */
  #broken = null;
  /** @type {boolean | undefined} As the first state had it. */
  #isGroup;
  /** @type {View | undefined} The state before the latest. */
  #previous;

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
    const { watched, unsent, commands = [] } = this.#sealLog.notes;
    this.#watched = watched;
    for (const command of commands) this.#give(command);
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
    if (!this.#shown || this.#sending) return;
    const pick = { round: this.#shown.room.round, ...tap };
    this.#sealLog.noteSent({ ...pick, round: roundOf(pick) });
    this.#send(pick);
  }

  /**
   * Give a command about the round on show. The page hears if it is held up or refused.
   * @param {string} type @param {object} [fields]
   * @param {string} [expected] The reason of a refusal that the caller deals with itself.
   */
  command(type, fields, expected) {
    const command = { type, round: this.#shown?.room.round, ...fields };
    this.#sealLog.note({ commands: [...(this.#sealLog.notes.commands ?? []), command] });
    return this.#give(command, expected);
  }

  /** It stays in the notes until it is answered, to outlast a reload.
   * @param {Command} command @param {string} [expected] */
  async #give(command, expected) {
    const cancel = this.#timers.after(PATIENCE_MS, () => this.#shown && this.#page.onUnsent(true));
    const refusal = await this.#connection.send(command);
    cancel();
    const given = JSON.stringify(command);
    const commands = this.#sealLog.notes.commands?.filter((each) => JSON.stringify(each) !== given);
    this.#sealLog.note({ commands });
    if (refusal && refusal.reason !== expected) this.#page.onRefusal(refusal, false);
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
    const before = this.#latest;
    const refusal = await this.#connection.send({ type: "pick", ...tap, name });
    const { you, room } = /** @type {State} */ (this.#latest);
    const seat = tap.seat ?? before?.you ?? you ?? -1;
    // A pick that was sent twice is stale the second time if the first one ended the round.
    const round = roundOf(tap);
    const counted =
      room.last?.round === round
        ? room.last.picks[seat] === tap.gesture
        : tap.type && room.round === round && room.seats[seat]?.seal;
    if (refusal && !counted) this.#page.onRefusal(refusal, true);
    else if (!refusal && seat >= 0) this.#noteOwn(tap, seat, before);
    this.#sealLog.note({ unsent: null });
    this.#sending = null;
    this.#draw();
  }

  /** @param {Tap} tap @param {number} seat @param {State | null} before When it was sent. */
  #noteOwn(tap, seat, before) {
    const round = roundOf(tap);
    const state = /** @type {State} */ (this.#latest);
    const isAnOffer = !!tap.type && state.room.round < round;
    this.#sealLog.noteTap({ ...tap, round }, seat, isAnOffer);
    const offer = this.#previous?.round === tap.round ? this.#previous.offer : null;
    if (tap.type && !isAnOffer && offer?.seal && offer.seat !== seat)
      this.#sealLog.noteOffer(round, offer.seat, offer.seal);
    const { last } = state.room;
    const isOurs = !tap.type && !this.#isGroup && state.you === seat && last?.picks[seat];
    if (isOurs && before && last.round !== before.room.last?.round)
      this.#sealLog.noteAnswer(round, last.round);
    this.#check(state);
  }

  /** @param {State} state */
  #check(state) {
    const receipt = this.#receipt(state);
    if (receipt?.finding === "broken") this.#broken = receipt;
  }

  /** @param {State} state */
  #receipt({ room, you }) {
    const { code, seats, last } = room;
    if (!last) return null;
    const ours = you === null ? [] : lookOf(room).passed ? [0, 1] : [you];
    // Only a group goes on without a player who had picked, and that player takes no part.
    const takingPart = [last.late, last.out, last.winners].flat();
    const putOut = [...seats.keys()].filter(
      (seat) => this.#isGroup && (seats[seat]?.out ?? true) && !takingPart.includes(seat),
    );
    return this.#sealLog.receipt(code, last, { ours, putOut });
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
    this.#previous = this.#latest?.room;
    this.#latest = state;
    this.#isGroup ??= !lookOf(state.room).scored;
    this.#sealLog.noteSeals(newest.room);
    this.#check(newest);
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
    const broken = this.#count ? null : this.#broken;
    if (broken) this.#broken = null;
    this.#page.draw({
      ...this.#shown,
      count: this.#count,
      shout: this.#shout,
      reveal:
        (hasPicked && !this.#shout && room.phase !== "over") || room.series.ended
          ? null
          : room.last,
      receipt: broken ?? this.#receipt(this.#shown),
      sending,
    });
  }
}
