import { Playback } from "../play/playback.js";
import { sha256 } from "../play/sha256.js";
import { Show } from "./show.js";

/**
 * @import {Gesture} from "../net/protocol.js"
 * @import {Receipt, Saved, Tap} from "../play/seal-log.js"
 * @import {Result, Settled, State} from "./protocol.js"
 * @typedef {Saved & {draft?: {round: number, hands: (Gesture | null)[]}}} Notes
 */

const HANDS = 5;

/** Five hands are sealed as one gesture. @param {Gesture[]} hands */
const asOne = (hands) => /** @type {Gesture} */ (hands.join());

/** Keeps the hands that are being chosen, and each result until it has been watched. @extends {Playback<State>} */
export class SettlePlayback extends Playback {
  /** @type {{result: Result, show: Show} | null} It can outlast the host's Again. */
  playing = null;

  /** They stay once sent, to be sent again if their seat is lost. @returns {(Gesture | null)[]} */
  get draft() {
    const { draft } = /** @type {Notes} */ (this.sealLog.notes);
    return draft && draft.round === this.shown?.room.round ? draft.hands : Array(HANDS).fill(null);
  }

  /** @param {(Gesture | null)[]} hands */
  choose(hands) {
    const draft = { round: this.shown?.room.round, hands };
    this.sealLog.note(/** @type {Notes} */ ({ draft }));
    this.draw();
  }

  send() {
    const gestures = this.draft.filter((hand) => hand !== null);
    if (gestures.length === HANDS) this.pick({ type: "picks", gestures, gesture: asOne(gestures) });
    else this.draw();
  }

  wake() {
    this.connection.look(this.page.isVisible());
    if (this.page.isVisible() || !this.latest) super.wake();
    this.playing?.show.resume();
    this.draw();
  }

  /** It is about the round on show. @type {Playback<State>["command"]} */
  command(type, fields, expected) {
    return super.command(type, { round: this.shown?.room.round, ...fields }, expected);
  }

  /** @param {State} state */
  onState(state) {
    const { room, you } = state;
    const { result, phase, round } = room;
    const wasOver = this.latest?.room.phase === "over";
    this.latest = this.shown = state;
    if (phase === "playing") {
      this.sealLog.noteSeals(room);
      // A store that lost data may use a round again.
      if ((this.sealLog.notes.watched ?? 0) >= round) this.sealLog.note({ watched: round - 1 });
    }
    this.#follow(result, phase === "over", wasOver, you);
    this.page.onState(state);
    this.draw();
  }

  /**
   * Again takes an answer off the screen, but a player who has yet to see it is shown it first.
   * @param {Result | null} result @param {boolean} isOver @param {boolean} wasOver @param {number | null} you
   */
  #follow(result, isOver, wasOver, you) {
    if (!result) return this.#put(null);
    const { round, nonces } = result.settled;
    const current = `${nonces}` === `${this.playing?.result.settled.nonces}` && this.playing;
    const wasSeen = round <= (this.sealLog.notes.watched ?? 0);
    const isOwed = seatIn(result, you) !== null && (!wasSeen || (current && !wasOver));
    if (!isOver && !isOwed) this.#put(null);
    else if (current) current.result = result;
    else this.#put({ result, show: new Show(result, () => this.#onFrame(), wasSeen) });
  }

  /** Leave a result for the game that has opened since. */
  goOn() {
    this.#put(null);
    this.draw();
  }

  /** @param {SettlePlayback["playing"]} playing */
  #put(playing) {
    this.playing?.show.stop();
    this.playing = playing;
  }

  #onFrame() {
    if (this.playing?.show.frame.stage === "over")
      this.sealLog.note({ watched: this.playing.result.settled.round });
    this.draw();
  }

  /** @param {Tap} tap @param {State | null} _before @param {State} now */
  notePick(tap, _before, { you }) {
    if (you !== null) this.sealLog.noteTap(tap, you);
  }

  /**
   * A seat can be left and filled again within a round, unseen, so a seal that is no longer on show
   * accuses nobody. The receipt says that it was replaced.
   * @param {State} state @returns {(Receipt & {isResealed: boolean, isLotSound: boolean}) | null}
   */
  receiptIn({ room: { code, phase, seats, result }, you }) {
    if (phase !== "over" || !result) return null;
    const { round, nonces } = result.settled;
    const picks = result.settled.picks.map((hands) => hands && asOne(hands));
    const absent = [...picks.keys()].filter((seat) => !picks[seat]);
    const more = { ours: you === null ? [] : [you], putOut: absent.filter((seat) => seat !== you) };
    const strict = this.sealLog.receipt(code, { round, picks, nonces, late: absent }, more);
    const checks = strict.checks.map((check) => {
      const { seat, verdict, seal, gesture, opened } = check;
      const isReplaced = seat !== you && isWrong(verdict) && seal !== seats[seat]?.seal;
      return isReplaced
        ? { seat, gesture, opened, verdict: /** @type {const} */ ("unseen") }
        : check;
    });
    const isLotSound = followsFromNonces(result.settled);
    const isChecked = checks.some(({ verdict }) => verdict === "kept");
    const isBroken = !isLotSound || checks.some(({ verdict }) => isWrong(verdict));
    return {
      checks,
      isLotSound,
      isResealed: checks.some((check) => !strict.checks.includes(check)),
      finding: isBroken ? "broken" : isChecked ? "sound" : "unchecked",
    };
  }
}

/** @param {string} verdict */
const isWrong = (verdict) => verdict === "broken" || verdict === "swapped";

/** The seat that this device played from, which is not one that it has taken since.
 * @param {Result} result @param {number | null} you */
export const seatIn = ({ seats, settled }, you) =>
  you !== null && seats[you]?.left === false && settled.picks[you] ? you : null;

/** Whether the lot fell as docs/protocol.md says that it must. @param {Settled} settled */
function followsFromNonces({ order, nonces, by_lot }) {
  const all = nonces.filter(Boolean).join(":");
  return by_lot.every((level) => {
    const lots = order
      .filter((seat) => level.includes(seat))
      .map((seat) => sha256(`${all}:${seat}`));
    return `${lots}` === `${[...lots].sort()}`;
  });
}
