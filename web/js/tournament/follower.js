import { timeCount } from "../match/count.js";
import { SealLog } from "../match/seal-log.js";
import { Connection } from "../net/connection.js";

/**
 * @import {RoomStorage} from "../device/rooms.js"
 * @import {Page} from "../match/match.js"
 * @import {Receipt, Tap} from "../match/seal-log.js"
 * @import {Gesture, Reaction, Timers, Transport} from "../net/protocol.js"
 * @import {Shown, State} from "./protocol.js"
 * @typedef {Omit<Page, "draw" | "onState" | "name"> & {draw(shown: Shown): void, onState(newest: State): void}} Hall
 */

const COUNT_BEATS = 4;
const LANDING_BEATS = 3;
const PATIENCE_MS = 1500;

/** Turns a tournament's states into what is shown, with a count before each reveal. */
export class Follower {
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
  #isSending = false;
  /** @type {Receipt | null} A broken one that has yet to be drawn: its reveal may be skipped. */
  #broken = null;

  /** @param {Transport[]} transports @param {Timers} timers @param {RoomStorage} storage @param {Hall} page */
  constructor(transports, timers, storage, page) {
    this.#page = page;
    this.#timers = timers;
    this.#sealLog = new SealLog(storage);
    const hello = { type: /** @type {const} */ ("hello"), token: storage.token, looking: true };
    const onState = (/** @type {any} */ state) => this.#onState(state);
    this.#connection = new Connection(transports, timers, hello, { ...page, onState });
    this.clock = this.#connection.clock;
    const { unsent } = this.#sealLog.notes;
    if (unsent) this.#send(unsent);
  }

  wake() {
    this.#connection.probe();
  }

  /** @param {Gesture} gesture */
  pick(gesture) {
    if (!this.#shown || this.#isSending) return;
    const tap = { round: this.#shown.tournament.round, gesture };
    this.#sealLog.noteSent(tap);
    this.#send(tap);
  }

  /** @param {string} type @param {object} [fields] */
  async command(type, fields) {
    const cancel = this.#timers.after(PATIENCE_MS, () => this.#page.onUnsent(true));
    const refusal = await this.#connection.send({ type, ...fields });
    cancel();
    if (refusal) this.#page.onRefusal(refusal, false);
    return refusal;
  }

  /** @param {Reaction} reaction */
  react(reaction) {
    if (this.#connection.mention({ type: "react", reaction })) this.#page.onReaction(reaction);
    else this.#page.onUnsent(false);
  }

  /** @param {Tap} tap */
  async #send(tap) {
    this.#isSending = true;
    this.#sealLog.note({ unsent: tap });
    this.#draw();
    const before = this.#latest;
    const refusal = await this.#connection.send({ type: "pick", ...tap });
    const last = this.#latest?.me.last;
    // A pick that was sent twice is stale the second time if the round has ended since.
    const counted = last?.round === tap.round && last.picks[0] === tap.gesture;
    if (!refusal) this.#sealLog.noteTap(tap, 0);
    else if (!counted) this.#page.onRefusal(refusal, true);
    const isOurs = last?.picks[0] && last.players[0].player === before?.me.player;
    if (!refusal && isOurs && last.round !== before.me.last?.round)
      this.#sealLog.noteAnswer(tap.round, last.round);
    this.#sealLog.note({ unsent: null });
    this.#isSending = false;
    this.#draw();
  }

  /** @param {State} state */
  #onState(state) {
    const { round, revealed_at, gap } = state.tournament;
    this.#latest = state;
    this.#sealLog.noteSeals({ round, seats: [state.me, state.me.opponent] });
    const receipt = this.#receipt(state);
    if (receipt?.finding === "broken") this.#broken = receipt;
    this.#page.onState(state);
    if (this.#count) return;
    const isNews = revealed_at && this.#shown && revealed_at !== this.#shown.tournament.revealed_at;
    const words = this.#page.call(false);
    if (!isNews || !this.#page.isVisible()) this.#shown = state;
    // A count must never eat into the next throw's clock.
    else if (gap * 1000 < COUNT_BEATS * this.#page.beat()) this.#land(words[words.length - 1]);
    else this.#playCount(revealed_at, words);
    this.#draw();
  }

  /** @param {number} revealedAt @param {string[]} words */
  #playCount(revealedAt, words) {
    const times = timeCount(this.clock.now() - revealedAt, words.length, this.#page.beat());
    this.#count = { word: "", lasts: times[0] };
    for (const [index, word] of words.entries()) {
      this.#timers.after(times[index], () => {
        if (index === words.length - 1) this.#land(word);
        else this.#count = { word, lasts: times[index + 1] - times[index] };
        this.#draw();
      });
    }
  }

  /** @param {string} shout */
  #land(shout) {
    this.#shown = this.#latest;
    this.#count = null;
    this.#shout = shout;
    this.#timers.after(LANDING_BEATS * this.#page.beat(), () => {
      this.#shout = null;
      this.#draw();
    });
  }

  /** Someone else's throw has none, unless this device had a part in that round. @param {State} state */
  #receipt({ tournament, me: { last, player } }) {
    if (!last) return null;
    const late = [0, 1].filter((side) => !last.picks[side]);
    const numbers = last.players.map((each) => each.player);
    const ours = numbers[0] === player ? [0] : [];
    const receipt = this.#sealLog.receipt(tournament.code, { ...last, late }, { ours, numbers });
    return ours.length || receipt.finding === "broken" ? receipt : null;
  }

  #draw() {
    if (!this.#shown) return;
    const { tournament, me } = this.#shown;
    const { phase, expected, round } = tournament;
    const isBetween = (phase === "playing" && !expected) || phase === "over";
    const hasPicked = this.#isSending || !!me.seal;
    const revealing = !this.#count && !hasPicked && (isBetween || !!this.#shout);
    const broken = this.#count ? null : this.#broken;
    if (broken) this.#broken = null;
    this.#page.draw({
      ...this.#shown,
      count: this.#count,
      shout: this.#shout,
      revealing,
      reveal: revealing && me.last?.round === round - 1 ? me.last : null,
      receipt: broken ?? this.#receipt(this.#shown),
      sending: this.#isSending,
    });
  }
}
