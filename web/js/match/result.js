/** @import {Result, State, View} from "../net/protocol.js" */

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
export function keepingResult(state) {
  const { result, phase, seats } = state.room;
  const isIdle = phase === "playing" && seats.includes(null) && !seats.some((each) => each?.seal);
  const isNewcomer = state.you !== null && result?.seats[state.you]?.left !== false;
  return result && isIdle && !isNewcomer ? { ...state, room: atResult(state.room, result) } : state;
}
