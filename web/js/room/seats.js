/** How each seat looks from this device. */

import { modeOf } from "../play/modes.js";
import { text } from "../strings.js";

/**
 * @import {Pose} from "../ui/hands.js"
 * @import {ScreenState, Seat, View} from "./protocol.js"
 */

/** @param {View} room @returns {(Seat & {seat: number})[]} */
export const players = (room) =>
  room.seats.flatMap((player, seat) => (player ? { ...player, seat } : []));

/** A group's winner may have left. @param {View} room @param {number | null} seat */
export const nameOf = ({ seats, result, phase }, seat) =>
  (seats[seat ?? -1] ?? (phase === "over" ? result?.seats[seat ?? -1] : null))?.label ??
  text.seat.free;

/** Whether there is a place on the board to invite someone to. @param {View} room */
export const looksOpen = (room) =>
  room.phase === "lobby" || (modeOf(room).scored && players(room).length < 2);

/** Whether a stranger's duel has lost its other player, perhaps only for now. @param {ScreenState} state */
export function isDeserted({ room, you }) {
  const rival = room.seats[1 - (you ?? 0)];
  return !!room.rules.quick && you !== null && (!rival?.online || !!rival.left);
}

/** The seat that this device has, or would get. @param {ScreenState} state */
export const nearSeat = ({ room, you, maySit }) =>
  you ?? (maySit && room.seats[0] && room.phase !== "over" ? 1 : 0);

/** The seat to address as "you": on one phone there is none. @param {ScreenState} state */
export const ownSeat = ({ room, you }) => (modeOf(room).passed ? null : you);

/** Whether this player has moved, and it is up to somebody else. @param {ScreenState} state */
export const isWaiting = ({ room, you }) =>
  modeOf(room).guests &&
  !room.claim &&
  (room.offer ? room.offer.seat === you : !!room.seats[you ?? -1]?.seal);

/** The seat of someone who has gone, and keeps a queue's room waiting. A plain duel can wait.
 * @param {ScreenState} state */
export function holdingUp(state) {
  const { room, you, may_release } = state;
  const hasQueue = !modeOf(room).scored || room.rules.winner_stays;
  const waits = you === null || isWaiting(state) || room.seats[you]?.out;
  if (!hasQueue || !waits || room.deadline !== null) return undefined;
  return may_release.find((seat) => you === null || room.due.includes(seat));
}

/** @param {ScreenState} state @param {number} seat @returns {keyof typeof text.status | null} */
export function statusOf(state, seat) {
  const { room, count, shout, reveal, sending } = state;
  const player = room.seats[seat];
  if (sending && seat === nearSeat(state) && !player?.seal) return "sending";
  if (!player) return null;
  if (player.left) return "left";
  if (player.seal && !count && !shout) return "picked";
  if (reveal?.late.includes(seat) && (shout || player.out || room.phase === "over")) return "late";
  if (player.out) return "out";
  if (count || shout) return null;
  if (!player.online) return player.gone ? "gone" : "offline";
  if (room.phase === "lobby") return seat === room.host ? "host" : null;
  return room.phase === "playing" ? "thinking" : null;
}

/** @param {ScreenState} state @param {number} seat @returns {Pose} */
export function poseOf(state, seat) {
  const { room, count, reveal, maySit } = state;
  const player = room.seats[seat];
  if (!player) {
    return maySit && room.phase === "playing" && seat === nearSeat(state) ? "waiting" : "empty";
  }
  if (reveal?.late.includes(seat)) return "out";
  if (reveal?.picks[seat]) {
    if (!reveal.winners.length) return player.out ? "out" : "tied";
    return reveal.winners.includes(seat) && !player.out ? "won" : "lost";
  }
  if (player.out) return "out";
  if (count) return "counting";
  if (room.winner !== null) return room.winner === seat ? "won" : "lost";
  return player.seal ? "sealed" : "waiting";
}

/** The hands on show are history once a person has picked again. @param {ScreenState} state */
export const handsArePast = ({ room, reveal, shout }) =>
  !!reveal &&
  !shout &&
  room.seats.some((player, seat) => player?.seal && seat !== modeOf(room).computer);
