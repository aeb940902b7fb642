import { Connection } from "../net/connection.js";
import { viewIn } from "../net/protocol.js";
import { SealLog } from "./seal-log.js";

/**
 * @import {Listener} from "../net/connection.js"
 * @import {AnyState, Command, Reaction, Refusal, Timers, Transport} from "../net/protocol.js"
 * @import {GameStorage, Receipt, Tap} from "./seal-log.js"
 * @typedef {object} AnyShown What a playback adds to the state on show, in every kind of game.
 * @property {{word: string, lasts: number} | null} count The wind-up has no word.
 * @property {string | null} shout The count's last word, while the hands land.
 * @property {Receipt | null} receipt
 * @property {boolean} sending
 *
 * @typedef {object} Page What a playback needs of the page.
 * @property {(shown: any) => void} draw
 * @property {(newest: any, hasUnseenReveal?: boolean) => void} onState
 * @property {Listener["onStatus"]} onStatus
 * @property {Listener["onReaction"]} onReaction
 * @property {(refusal: Refusal, wasPick: boolean) => void} onRefusal
 * @property {(willRetry: boolean) => void} onUnsent
 * @property {(afterTie: boolean) => string[]} call
 * @property {() => number} beat Milliseconds.
 * @property {() => boolean} isVisible
 * @property {() => string} [name] Where a first pick takes a seat.
 */

/** Three beats, and one before them in which a slow phone can hear of the reveal. */
export const BEATS_TO_REVEAL = 4;
const LEAST_BEATS = 1.5;
const PATIENCE_MS = 1500;

/**
 * Sends what a player does, and turns the server's states into what is shown, with a count before
 * each reveal. It knows no rules. Each kind of game extends it to read its own states.
 * @template {AnyState} State
 */
export class Playback {
  /** @type {State | null} */
  latest = null;
  /** @type {State | null} It lags behind the latest while a count plays. */
  shown = null;
  /** @type {AnyShown["count"]} */
  count = null;
  /** @type {string | null} */
  shout = null;
  isSending = false;
  #timers;
  /** @type {Receipt | null} A broken one that has yet to be drawn: its reveal may be skipped. */
  #broken = null;

  /** @param {Transport[]} transports @param {Timers} timers @param {GameStorage} storage @param {Page} page */
  constructor(transports, timers, storage, page) {
    this.page = page;
    this.#timers = timers;
    this.token = storage.token;
    this.sealLog = new SealLog(storage);
    this.connection = new Connection(
      transports,
      timers,
      { type: "hello", token: this.token, looking: true },
      { ...page, onState: (state) => this.onState(/** @type {State} */ (state)) },
    );
    this.clock = this.connection.clock;
    const { unsent, commands = [] } = this.sealLog.notes;
    for (const command of commands) this.#sendCommand(command);
    if (unsent) this.#sendPick(unsent);
  }

  /** Connect, or catch up. Call it when the page is hidden, too. */
  wake() {
    this.connection.probe();
  }

  /** @param {Omit<Tap, "round">} tap */
  pick(tap) {
    if (!this.shown || this.isSending) return;
    const pick = { round: viewIn(this.shown).round, ...tap };
    this.sealLog.noteSent({ ...pick, round: roundOf(pick) });
    this.#sendPick(pick);
  }

  /** @param {Tap} tap */
  async #sendPick(tap) {
    this.isSending = true;
    this.sealLog.note({ unsent: tap });
    this.draw();
    const name = tap.seat === undefined ? this.page.name?.() : undefined;
    const before = this.latest;
    const refusal = await this.connection.send({ type: "pick", ...tap, name });
    if (!refusal) this.notePick(tap, before, /** @type {State} */ (this.latest));
    else if (!refusal.counted) this.page.onRefusal(refusal, true);
    this.sealLog.note({ unsent: null });
    this.isSending = false;
    this.draw();
  }

  /**
   * Give a command. The page hears if it is held up or refused.
   * @param {string} type @param {object} [fields]
   * @param {string} [expected] The reason of a refusal that the caller deals with itself.
   */
  command(type, fields, expected) {
    const command = { type, ...fields };
    const { commands = [] } = this.sealLog.notes;
    // One that is tied to a round can do no harm later, so it is saved to outlast a reload.
    if ("round" in command) this.sealLog.note({ commands: [...commands, command] });
    return this.#sendCommand(command, expected);
  }

  /** @param {Command} command @param {string} [expected] */
  async #sendCommand(command, expected) {
    const cancel = this.#timers.after(PATIENCE_MS, () => this.shown && this.page.onUnsent(true));
    const refusal = await this.connection.send(command);
    cancel();
    const given = JSON.stringify(command);
    const commands = this.sealLog.notes.commands?.filter((each) => JSON.stringify(each) !== given);
    this.sealLog.note({ commands });
    if (refusal && refusal.reason !== expected) this.page.onRefusal(refusal, false);
    return refusal;
  }

  /** @param {Reaction} reaction */
  react(reaction) {
    const wasSent = this.connection.sendOnce({ type: "react", reaction });
    if (!wasSent) this.page.onUnsent(false);
    return wasSent;
  }

  /** @param {State} state */
  checkSeals(state) {
    const receipt = this.receiptIn(state);
    if (receipt?.finding === "broken") this.#broken = receipt;
  }

  /**
   * @param {number} revealedAt On the server's clock.
   * @param {string[]} words @param {(shout: string) => void} onLastWord
   */
  playCount(revealedAt, words, onLastWord) {
    const times = timeCount(this.clock.now() - revealedAt, words.length, this.page.beat());
    this.count = { word: "", lasts: times[0] };
    for (const [index, word] of words.entries()) {
      this.#timers.after(times[index], () => {
        if (index === words.length - 1) onLastWord(word);
        else this.count = { word, lasts: times[index + 1] - times[index] };
        this.draw();
      });
    }
  }

  /**
   * Show the hands.
   * @param {State | null} state @param {string} shout @param {number} beats @param {() => void} goOn
   */
  land(state, shout, beats, goOn) {
    this.shown = state;
    this.count = null;
    this.shout = shout;
    this.#timers.after(beats * this.page.beat(), () => {
      this.shout = null;
      goOn();
    });
  }

  draw() {
    const { shown, count, shout, isSending: sending } = this;
    if (!shown) return;
    const broken = count ? null : this.#broken;
    if (broken) this.#broken = null;
    const receipt = broken ?? this.receiptIn(shown);
    const hands = this.handsIn(shown);
    this.page.draw({ ...shown, ...hands, count, shout, receipt, sending, playback: this });
  }

  /** @abstract Note its seals, and show it or start a count. @param {State} _newest */
  onState(_newest) {}

  /** @abstract Note a pick that was taken. @param {Tap} _tap @param {State | null} _before @param {State} _now */
  notePick(_tap, _before, _now) {}

  /** @abstract @param {State} _state @returns {Receipt | null} */
  receiptIn(_state) {
    return null;
  }

  /** @abstract Which revealed hands are on show. @param {State} _shown */
  handsIn(_shown) {
    return {};
  }
}

/** The pick that comes with a rematch is for the next round. @param {Tap} tap */
export const roundOf = ({ type, round }) => (type === "rematch" ? round + 1 : round);

/**
 * Time a count. Its last word falls on the same instant on every device, whatever their calls.
 * A reveal that is heard of too late for that is played in full from now.
 * @param {number} age Milliseconds since the reveal, on the server's clock.
 * @param {number} words
 * @param {number} beat Milliseconds.
 * @returns {number[]} Milliseconds from now to each word.
 */
function timeCount(age, words, beat) {
  const whole = BEATS_TO_REVEAL * beat;
  const left = whole - age;
  const reveal = left < LEAST_BEATS * beat || left > whole + beat ? whole : left;
  const gap = Math.min(beat * (words < BEATS_TO_REVEAL ? 1.4 : 1), reveal / (words - 1));
  return Array.from({ length: words }, (_, word) => reveal - (words - 1 - word) * gap);
}
