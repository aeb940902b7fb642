import { settings } from "../device/settings.js";
import { text } from "../strings.js";
import { withSheets } from "../ui/lazy.js";
import { lookOf } from "../ui/modes.js";
import { gestureActions } from "../ui/row.js";
import { command, nudge, reactions, seatBoth, shareResult, some } from "./actions.js";
import { holdingUp, nameOf } from "./seats.js";

/**
 * @import {Match} from "../match/match.js"
 * @import {Action} from "../ui/row.js"
 * @import {Turn} from "./pass.js"
 * @import {ScreenState} from "./seats.js"
 */

const say = text.actions;
const kind = "large primary";

/**
 * The large buttons under the thumb.
 * @param {ScreenState} state @param {Turn | null} turn @param {Match} match @returns {Action[]}
 */
export function dockActions(state, turn, match) {
  const { room, you, may, maySit, count, sending } = state;
  const player = room.seats[you ?? -1];
  const gone = holdingUp(state);
  if (gone !== undefined && !count) return [goOnWithout(state, match, gone)];
  if (!player && !maySit) return reactions(match);
  if (!player && lookOf(room).passed) {
    return [{ id: "join", label: text.commands.start, kind, run: () => seatBoth(match) }];
  }
  if (room.phase === "lobby" || (!player && room.phase === "over")) {
    return lobbyActions(state, match);
  }
  if (room.phase === "over" && !may.includes("pick")) return endActions(state, match);
  if (player?.out) return reactions(match);
  if (turn && turn.step !== "picking" && !count) {
    const label = turn.step === "passing" ? say.iAm(nameOf(room, turn.seat)) : say.nextRound;
    return [{ id: turn.step, label, kind, run: turn.take }];
  }
  const idle = sending || !may.includes("pick");
  return gestureActions(
    room.rules.gestures,
    (gesture) => match.pick({ gesture, seat: turn?.seat }),
    idle,
  );
}

/** @param {ScreenState} state @param {Match} match @param {number} seat @returns {Action} */
function goOnWithout(state, match, seat) {
  const { room, you } = state;
  const { scored } = lookOf(room);
  const label = (scored || you === null ? text.hints.release : say.goOnWithout)(nameOf(room, seat));
  const run = () => withSheets((sheets) => sheets.release(state, match, seat, label));
  return { id: `release-${seat}`, label, kind, run };
}

/** @param {ScreenState} state @param {Match} match @returns {Action[]} */
function lobbyActions(state, match) {
  const action =
    command(state, match, "join", { kind }, { name: settings.name }) ||
    command(state, match, "start", { kind });
  if (action) return [action];
  const notYet = { id: "start", label: text.commands.start, kind, idle: true, run() {} };
  return state.you === state.room.host ? [notYet] : reactions(match);
}

/** @param {ScreenState} state @param {Match} match @returns {Action[]} */
function endActions(state, match) {
  const { room, you, may, sending } = state;
  const { offer } = room;
  const isYours = offer?.seat === you;
  // An offer can be given its first pick, and one that has it is answered by picking.
  if (offer?.kind === "rematch" && may.includes("rematch") && (isYours || offer.seal)) {
    const rematch = { type: /** @type {const} */ ("rematch"), accept: !isYours };
    return gestureActions(
      room.rules.gestures,
      (gesture) => match.pick({ gesture, ...rematch }),
      sending,
    );
  }
  const look = { kind, icon: "again", ...nextSeries(state) };
  return some(
    isYours ? nudge(room, kind) : command(state, match, "rematch", look, { accept: !!offer }),
    shareResult(room, "large"),
  );
}

/** Where the winner stays on, the next series may not be a rematch. @param {ScreenState} state */
function nextSeries({ room, you }) {
  const next = room.queue[room.next_up ?? -1];
  if (!next || !lookOf(room).scored || room.winner === null) return {};
  const label = (room.winner === you ? say.playNext : say.giveWay)(next.label);
  return { id: "next-series", label, icon: undefined };
}
