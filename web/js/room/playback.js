import { modeOf } from "../play/modes.js";
import { Playback, roundOf } from "../play/playback.js";

/**
 * @import {Tap} from "../play/seal-log.js"
 * @import {Result, Reveal, State, View} from "./protocol.js"
 */

/** How long input stays locked after the hands land. An ending is given time to sink in. */
const LANDING_BEATS = { lobby: 0, playing: 1.5, over: 3 };
/** These say nothing of how a round ended, so a menu opened during the count can offer them. */
const IN_THE_MENU = ["leave", "notify", "rekey", "rename"];

/** A room waits for its players, so each reveal is kept until it has been watched. @extends {Playback<State>} */
export class RoomPlayback extends Playback {
  /** The last round whose reveal was played here. */
  #watched = this.sealLog.notes.watched;
  /** @type {boolean | undefined} As the first state had it. */
  #isGroup;
  /** @type {View | undefined} The state before the latest. */
  #previous;

  wake() {
    this.connection.look(this.page.isVisible());
    if (this.page.isVisible() || !this.latest) super.wake();
    this.#advance();
  }

  /** It is about the round on show. @type {Playback<State>["command"]} */
  command(type, fields, expected) {
    return super.command(type, { round: this.shown?.room.round, ...fields }, expected);
  }

  /** @param {State} newest */
  onState(newest) {
    // While the store was down, the server couldn't tell which page this code needs.
    if (!newest.room || newest.room.rules.mode === "settle") return location.reload();
    const state = keepingResult(newest);
    const { last, round } = state.room;
    // A newcomer has missed nothing. And a store that lost data may use a round again.
    const watched = Math.min(this.#watched ?? last?.round ?? 0, round - 1);
    if (watched !== this.#watched) this.#markWatched(watched);
    this.#previous = this.latest?.room;
    this.latest = state;
    this.#isGroup ??= !modeOf(state.room).scored;
    this.sealLog.noteSeals(newest.room);
    this.checkSeals(newest);
    this.#advance();
  }

  #advance() {
    const state = this.latest;
    if (!state) return;
    const { last, series, phase } = state.room;
    const isUnseen = last && last.round > (this.#watched ?? 0);
    this.page.onState(state, !!isUnseen);
    if (this.count || this.shout) return;
    this.shown = isUnseen ? beforeReveal(state, last) : state;
    if (isUnseen && this.page.isVisible()) {
      const afterTie = series.recent.slice(-2, -1)[0]?.winners.length === 0;
      this.playCount(last.at, this.page.call(afterTie), (shout) => {
        this.#markWatched(last.round);
        // An ended game has no hands on show, so they land before its result does.
        this.land(series.ended ? beforeEnd(state) : state, shout, LANDING_BEATS[phase], () =>
          this.#advance(),
        );
      });
    }
    this.draw();
  }

  /** @param {number} watched */
  #markWatched(watched) {
    this.#watched = watched;
    this.sealLog.note({ watched });
  }

  /** @param {Tap} tap @param {State | null} before When it was sent. @param {State} now */
  notePick(tap, before, now) {
    const [round, seat] = [roundOf(tap), seatOf(tap, before, now)];
    if (seat < 0) return;
    const isAnOffer = !!tap.type && now.room.round < round;
    this.sealLog.noteTap({ ...tap, round }, seat, isAnOffer);
    const offer = this.#previous?.round === tap.round ? this.#previous.offer : null;
    if (tap.type && !isAnOffer && offer?.seal && offer.seat !== seat)
      this.sealLog.noteOffer(round, offer.seat, offer.seal);
    const { last } = now.room;
    const isOurs = !tap.type && !this.#isGroup && now.you === seat && last?.picks[seat];
    if (isOurs && before && last.round !== before.room.last?.round)
      this.sealLog.noteAnswer(round, last.round);
    this.checkSeals(now);
  }

  /** @param {State} state */
  receiptIn(state) {
    const { code, seats, last } = state.room;
    if (!last) return null;
    // Only a group goes on without a player who had picked, and that player takes no part.
    const takingPart = [last.late, last.out, last.winners].flat();
    const putOut = [...seats.keys()].filter(
      (seat) => this.#isGroup && (seats[seat]?.out ?? true) && !takingPart.includes(seat),
    );
    return this.sealLog.receipt(code, last, { ours: heldSeats(state), putOut });
  }

  /** @param {State} shown */
  handsIn(shown) {
    const { seats, phase, series, last } = shown.room;
    const hasPicked = this.isSending || heldSeats(shown).some((seat) => seats[seat]?.seal);
    return { reveal: (hasPicked && !this.shout && phase !== "over") || series.ended ? null : last };
  }
}

/** The seats that this device picks for. @param {Pick<State, "room" | "you">} state */
export const heldSeats = ({ room, you }) =>
  you === null ? [] : modeOf(room).passed ? [0, 1] : [you];

/** @param {Tap} tap @param {State | null} before @param {State} now */
const seatOf = (tap, before, now) => tap.seat ?? before?.you ?? now.you ?? -1;

/** The state without what its last reveal would give away. @param {State} state @param {Reveal} last */
function beforeReveal(state, last) {
  const { room, you } = beforeEnd(state);
  const seats = room.seats.map(
    (player, seat) =>
      player && {
        ...player,
        score: player.score - Number(last.point === seat),
        out: player.out && !last.out.includes(seat),
      },
  );
  const { played, recent } = room.series;
  const series = { ...room.series, played: played - +last.counts, recent: recent.slice(0, -1) };
  const unknown = { last: null, deadline: null, streak: null };
  return /** @type {State} */ ({
    ...state,
    may: you === null ? ["react"] : state.may.filter((command) => IN_THE_MENU.includes(command)),
    room: { ...room, ...unknown, seats, series },
  });
}

/** The state as if its series had not finished. @param {State} state */
function beforeEnd(state) {
  const { room } = state;
  const seats = room.seats.map(
    (player, seat) => player && { ...player, wins: player.wins - Number(room.winner === seat) },
  );
  const open = { phase: "playing", winner: null, result: null, offer: null, seats };
  const series = { ...room.series, ended: false };
  return /** @type {State} */ ({ ...state, room: { ...room, ...open, series } });
}

/** A room as it looked when a series finished. @param {View} room @param {Result} result @returns {View} */
export function atResult(room, result) {
  const { series: number, winner, last, ended, undo_used, recent } = result;
  const seats = result.seats.map(
    (player) => player && { ...player, name: player.label, seal: null, online: true, out: false },
  );
  const series = { ...room.series, number, ended, undo_used, recent };
  return { ...room, phase: "over", seats, winner, last, series, result, due: [] };
}

/** A result stays on the screen after a player has left, until someone plays on. @param {State} state */
function keepingResult(state) {
  const { result, phase, seats } = state.room;
  const isIdle = phase === "playing" && seats.includes(null) && !seats.some((each) => each?.seal);
  const isNewcomer = state.you !== null && result?.seats[state.you]?.left !== false;
  return result && isIdle && !isNewcomer ? { ...state, room: atResult(state.room, result) } : state;
}
