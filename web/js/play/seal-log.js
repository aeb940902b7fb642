import { sha256 } from "./sha256.js";

/**
 * docs/protocol.md gives the rules of the check. The Python client follows them too, and both must
 * pass tests/client/seal_vectors.json.
 *
 * @import {Command, Gesture} from "../net/protocol.js"
 * @typedef {{round: number, gesture: Gesture, seat?: number, type?: "rematch" | "picks", gestures?: Gesture[], accept?: boolean}} Tap
 * @typedef {Record<number, string>} Seals
 * @typedef {object} Seen What is known of one round, by seat.
 * @property {Seals} seals
 * @property {Record<number, Gesture>} taps
 * @property {Seals} [held] Those seen when a pick was sent. Only a new pick releases them.
 * @property {boolean} [mayBeLost] Our pick is only part of an offer, or the server has taken a
 *   pick back, as after a loss.
 * @property {number} [order] Higher for a round that was noted later.
 * @typedef {object} Saved
 * @property {number | null} watched
 * @property {Tap | null} unsent
 * @property {Command[]} [commands] Those that the server has yet to answer.
 * @property {Record<number, Seen>} rounds
 * @property {number} [open] The round of the latest state.
 * @typedef {{token: string, read(): Saved | null, write(saved: Saved): void}} GameStorage
 *
 * @typedef {object} Check
 * @property {number} seat
 * @property {"kept" | "last" | "unseen" | "broken" | "swapped"} verdict
 * @property {Gesture | null} gesture
 * @property {Gesture} [tapped]
 * @property {string} [seal]
 * @property {string} opened What the seal is the hash of.
 * @typedef {{finding: "sound" | "unchecked" | "broken", checks: Check[]}} Receipt
 */

const ROUNDS_KEPT = 10;
/** With a colon in its nonce, one seal could be opened as two different picks. */
const NONCE = /^[0-9a-f]+$/;

/** @param {object} bySeat */
const seatsIn = (bySeat) => Object.keys(bySeat).map(Number);

/** What this device saw and tapped in a game, kept across reloads to check each reveal by. */
export class SealLog {
  #storage;
  /** @type {Seals} */
  #onShow = {};

  /** @param {GameStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** Read afresh each time, since another tab may have written. @returns {Saved} */
  get notes() {
    return this.#storage.read() ?? { watched: null, unsent: null, rounds: {} };
  }

  /** @param {Partial<Saved>} changes */
  note(changes) {
    this.#storage.write({ ...this.notes, ...changes });
  }

  /** @param {{round: number, seats: ({seal: string | null} | null)[]}} room */
  noteSeals({ round, seats }) {
    const { rounds, open = 0 } = this.notes;
    const shown = Object.fromEntries(
      seats.flatMap((player, seat) => (player?.seal ? [[seat, player.seal]] : [])),
    );
    for (const [key, seen] of Object.entries(rounds)) {
      const isLost = seatsIn({ ...seen.seals, ...seen.taps }).some((seat) => !shown[seat]);
      if (round < open ? +key >= round : +key === round && isLost)
        Object.assign(seen, { seals: {}, mayBeLost: true });
    }
    this.note({ rounds, open: round });
    this.#onShow = shown;
    // The first stands, or a server could change a seal and then match it.
    if (seatsIn(shown).length)
      this.#change(round, ({ seals }) => ({ seals: { ...shown, ...seals } }));
  }

  /** A new pick is leaving, so from now on the server may know it. @param {Tap} tap */
  noteSent({ round, seat: named }) {
    this.#change(round, ({ seals, taps, held, mayBeLost }) => {
      if (!mayBeLost) return { held: { ...seals, ...held } };
      // A pick names its seat on one phone, where the other seat's tap may still stand.
      const onShow = named === undefined ? {} : this.#onShow;
      const kept = Object.entries(taps).filter(([seat]) => onShow[+seat]);
      return { held: { ...seals }, taps: Object.fromEntries(kept), mayBeLost: false };
    });
  }

  /** A pick that the server acknowledged. @param {Tap} tap @param {number} seat */
  noteTap({ round, gesture }, seat, isAnOffer = false) {
    this.#change(round, ({ taps, held = {}, mayBeLost }) => ({
      held,
      taps: { ...taps, [seat]: gesture },
      mayBeLost: mayBeLost || isAnOffer,
    }));
  }

  /**
   * A pick against a seal sets off the reveal, so that is its own, whatever its number.
   * @param {number} round @param {number} revealed
   */
  noteAnswer(round, revealed) {
    const seen = this.notes.rounds[round];
    if (seatsIn(seen?.held ?? {}).length) this.#change(revealed, () => seen);
  }

  /**
   * The seal of a rematch offer that was answered with a pick for `round`.
   * @param {number} round @param {number} seat @param {string} seal
   */
  noteOffer(round, seat, seal) {
    this.#change(round, ({ held }) => ({ held: { ...held, [seat]: seal } }));
  }

  /**
   * @param {string} code
   * @param {{round: number, picks: (Gesture | null)[], nonces: (string | null)[], late: number[]}} reveal
   * @param {{ours: number[], numbers?: number[], putOut?: number[]}} more `ours` are the seats that
   *   this device holds now. A tournament's seals name `numbers`, not seats.
   * @returns {Receipt}
   */
  receipt(code, { round, picks, nonces, late }, { ours, numbers, putOut = [] }) {
    const seen = this.notes.rounds[round] ?? { seals: {}, taps: {} };
    const wasLost = seen.mayBeLost && !ours.some((seat) => picks[seat]);
    const seals = { ...seen.seals, ...(wasLost ? {} : seen.held) };
    const taps = wasLost ? {} : seen.taps;
    const seats = seatsIn({ ...picks, ...seals, ...taps }).filter(
      (seat) => picks[seat] || ((seals[seat] || taps[seat]) && !putOut.includes(seat)),
    );
    const unseen = seats.filter((seat) => !seals[seat]).length;
    const checks = seats.map((seat) => {
      const [gesture = null, seal, tapped] = [picks[seat], seals[seat], taps[seat]];
      const opened = [code, round, numbers?.[seat] ?? seat, gesture, nonces[seat]].join(":");
      const opens = gesture && NONCE.test(`${nonces[seat]}`) && sha256(opened) === seal;
      /** @type {Check["verdict"]} */
      let verdict = unseen === 1 && !late.length ? "last" : "unseen";
      if (seal) verdict = opens ? "kept" : "broken";
      if (tapped && tapped !== gesture) verdict = "swapped";
      return { seat, verdict, gesture, tapped, seal, opened };
    });
    const found = (/** @type {RegExp} */ kind) => checks.some(({ verdict }) => kind.test(verdict));
    if (found(/broken|swapped/)) return { checks, finding: "broken" };
    return { checks, finding: found(/kept/) ? "sound" : "unchecked" };
  }

  /**
   * The rounds with a pick from here are counted apart, so that no flood of others pushes one out.
   * @param {number} round @param {(seen: Seen) => Partial<Seen>} changes
   */
  #change(round, changes) {
    const { rounds } = this.notes;
    const seen = rounds[round] ?? { seals: {}, taps: {} };
    const order = 1 + Math.max(0, ...Object.values(rounds).map((each) => each.order ?? 0));
    const all = Object.entries({ ...rounds, [round]: { ...seen, ...changes(seen), order } });
    all.sort(([, one], [, other]) => (one.order ?? 0) - (other.order ?? 0));
    const kept = [true, false].flatMap((hasPick) =>
      all.filter(([, { held }]) => !!held === hasPick).slice(-ROUNDS_KEPT),
    );
    this.note({ rounds: Object.fromEntries(kept) });
  }
}
