import { sha256 } from "./sha256.js";

/**
 * @import {Gesture, Reveal} from "../net/protocol.js"
 * @import {RoomStorage} from "../device/rooms.js"
 *
 * @typedef {{round: number, gesture: Gesture, seat?: number, type?: "rematch", accept?: boolean}} Tap
 * @typedef {{seals: Record<number, string>, taps: Record<number, Gesture>}} Seen
 * @typedef {{watched: number | null, unsent: Tap | null, rounds: Record<number, Seen>}} Notes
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

/** What this device saw and tapped in a room, kept across reloads to check each reveal by. */
export class SealLog {
  #storage;

  /** @param {RoomStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** Read afresh each time, since another tab may have written. @returns {Notes} */
  get notes() {
    return this.#storage.read() ?? { watched: null, unsent: null, rounds: {} };
  }

  /** @param {Partial<Notes>} changes */
  note(changes) {
    this.#storage.write({ ...this.notes, ...changes });
  }

  /** @param {{round: number, seats: ({seal: string | null} | null)[]}} room */
  noteSeals(room) {
    for (const [seat, player] of room.seats.entries()) {
      if (player?.seal) this.#noteOnce(room.round, "seals", seat, player.seal);
    }
  }

  /** A pick that the server acknowledged. @param {Tap} tap @param {number} seat */
  noteTap({ round, gesture }, seat) {
    this.#noteOnce(round, "taps", seat, gesture);
  }

  /**
   * @param {string} code @param {Pick<Reveal, "round" | "picks" | "nonces" | "late">} reveal
   * @param {number[]} [numbers] A tournament's seals name players, where a room's name seats.
   * @returns {Receipt}
   */
  receipt(code, { round, picks, nonces, late }, numbers) {
    const { seals, taps } = this.notes.rounds[round] ?? { seals: {}, taps: {} };
    // Someone said to have run out of time must not have had a seal.
    const seats = [...picks.keys()].filter((n) => picks[n] || (late.includes(n) && seals[n]));
    const unseen = seats.filter((seat) => !seals[seat]).length;
    const checks = seats.map((seat) => {
      const [gesture, seal, tapped] = [picks[seat], seals[seat], taps[seat]];
      const opened = [code, round, numbers?.[seat] ?? seat, gesture, nonces[seat]].join(":");
      /** @type {Check["verdict"]} */
      let verdict = unseen === 1 && !late.length ? "last" : "unseen";
      if (seal) verdict = sha256(opened) === seal ? "kept" : "broken";
      if (tapped && tapped !== gesture) verdict = "swapped";
      return { seat, verdict, gesture, tapped, seal, opened };
    });
    const found = (/** @type {RegExp} */ kind) => checks.some(({ verdict }) => kind.test(verdict));
    if (found(/broken|swapped/)) return { checks, finding: "broken" };
    return { checks, finding: found(/kept/) ? "sound" : "unchecked" };
  }

  /**
   * The first value stands, or a server could change a seal and then match it.
   * @param {number} round @param {keyof Seen} kind @param {number} seat @param {string} value
   */
  #noteOnce(round, kind, seat, value) {
    const { rounds } = this.notes;
    const seen = rounds[round] ?? { seals: {}, taps: {} };
    if (seen[kind][seat]) return;
    const all = { ...rounds, [round]: { ...seen, [kind]: { ...seen[kind], [seat]: value } } };
    this.note({ rounds: Object.fromEntries(Object.entries(all).slice(-ROUNDS_KEPT)) });
  }
}
