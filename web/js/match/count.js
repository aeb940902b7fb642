/** @import {Reveal, State} from "../net/protocol.js" */

/** Three beats, and one before them in which a slow phone can hear the news. */
const BEATS_TO_REVEAL = 4;
const LEAST_BEATS = 1.5;
/** These say nothing of how a round ended, so a menu opened during the count can offer them. */
const IN_THE_MENU = ["leave", "notify", "rekey", "rename"];

/**
 * Time a count. Its last word falls on the same instant on every device, whatever their calls.
 * A reveal that is heard of too late for that is played in full from now.
 * @param {number} age Milliseconds since the reveal, on the server's clock.
 * @param {number} words
 * @param {number} beat Milliseconds.
 * @returns {number[]} Milliseconds from now to each word.
 */
export function timeCount(age, words, beat) {
  const whole = BEATS_TO_REVEAL * beat;
  const left = whole - age;
  const reveal = left < LEAST_BEATS * beat || left > whole + beat ? whole : left;
  const gap = Math.min(beat * (words < BEATS_TO_REVEAL ? 1.4 : 1), reveal / (words - 1));
  return Array.from({ length: words }, (_, word) => reveal - (words - 1 - word) * gap);
}

/** The state without what its last reveal would give away. @param {State} state @param {Reveal} last */
export function beforeReveal(state, last) {
  const { room, you } = state;
  const seats = room.seats.map(
    (player, seat) =>
      player && {
        ...player,
        score: player.score - Number(last.point === seat),
        wins: player.wins - Number(room.winner === seat),
        out: player.out && !last.out.includes(seat),
      },
  );
  const { played, recent } = room.series;
  const series = { ...room.series, played: played - +last.counts, recent: recent.slice(0, -1) };
  const unknown = { last: null, winner: null, offer: null, deadline: null, streak: null };
  return /** @type {State} */ ({
    ...state,
    may: you === null ? ["react"] : state.may.filter((command) => IN_THE_MENU.includes(command)),
    room: { ...room, ...unknown, result: null, phase: "playing", seats, series },
  });
}
