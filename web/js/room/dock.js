import { settings } from "../device/settings.js";
import { modeOf } from "../play/modes.js";
import {
  commandAction,
  gestureActions,
  idleStart,
  reactions,
  shareOrCopy,
  some,
  whenLoaded,
} from "../sheets/actions.js";
import { text } from "../strings.js";
import { holdingUp, nameOf } from "./seats.js";
import { nudgeMessage, resultMessage } from "./wording.js";

/**
 * @import {Action} from "../ui/row.js"
 * @import {RoomPlayback} from "./playback.js"
 * @import {View} from "./protocol.js"
 * @import {Turn} from "./screen.js"
 * @import {ScreenState} from "./seats.js"
 */

const say = text.actions;
const kind = "large primary";

/** @param {(sheets: typeof import("./sheets/index.js")) => unknown} open */
export const withRoomSheets = (open) => whenLoaded(import("./sheets/index.js"), open);

/**
 * @param {ScreenState} state @param {keyof typeof text.commands} type
 * @param {Partial<Action>} [button] @param {object} [fields]
 */
export const command = (state, type, button, fields) =>
  commandAction(state, type, { label: text.commands[type], ...button }, fields);

/** On one phone a pick names its seat, so the seats must be taken first. @param {RoomPlayback} playback */
export function seatBoth(playback) {
  playback.command("join", { name: settings.name });
  playback.command("rename", { seat: 1, name: settings.partner });
}

/** @param {View} room @param {string} kind @returns {Action} */
export const nudge = (room, kind) => ({
  id: "nudge",
  label: say.nudge,
  kind,
  run: () => shareOrCopy(say.nudge, nudgeMessage(room)),
});

/** @param {View} room @param {string} kind @returns {Action | null} */
export function shareResult(room, kind) {
  const { result } = room;
  const run = () => result && shareOrCopy(say.share, resultMessage(room, result));
  return result && { id: "share-result", label: say.share, icon: "share", kind, run };
}

/** @param {View} room @returns {Action} */
export const results = (room) => ({
  id: "results",
  label: say.results,
  name: say.results,
  icon: "list",
  kind: "compact",
  run: () => withRoomSheets((sheets) => sheets.results(room)),
});

/**
 * The large buttons under the thumb.
 * @param {ScreenState} state @param {Turn | null} turn @returns {Action[]}
 */
export function dockActions(state, turn) {
  const { room, you, may, maySit, count, sending, playback } = state;
  const player = room.seats[you ?? -1];
  const gone = holdingUp(state);
  if (gone !== undefined && !count) return [goOnWithout(state, gone)];
  if (!player && !maySit) return reactions(state);
  if (!player && modeOf(room).passed) {
    return [{ id: "join", label: text.commands.start, kind, run: () => seatBoth(playback) }];
  }
  if (room.phase === "lobby" || (!player && room.phase === "over")) {
    return lobbyActions(state);
  }
  if (room.phase === "over" && !may.includes("pick")) return endActions(state);
  if (player?.out) return reactions(state);
  if (turn && turn.step !== "picking" && !count) {
    const label = turn.step === "passing" ? say.iAm(nameOf(room, turn.seat)) : say.nextRound;
    return [{ id: turn.step, label, kind, run: turn.take }];
  }
  const idle = sending || !may.includes("pick");
  return gestureActions(playback, room.rules.gestures, idle, { seat: turn?.seat });
}

/** @param {ScreenState} state @param {number} seat @returns {Action} */
function goOnWithout(state, seat) {
  const { room, you } = state;
  const { scored } = modeOf(room);
  const label = (scored || you === null ? text.hints.release : say.goOnWithout)(nameOf(room, seat));
  const run = () => withRoomSheets((sheets) => sheets.release(state, seat, label));
  return { id: `release-${seat}`, label, kind, run };
}

/** @param {ScreenState} state @returns {Action[]} */
function lobbyActions(state) {
  const action =
    command(state, "join", { kind }, { name: settings.name }) || command(state, "start", { kind });
  if (action) return [action];
  return state.you === state.room.host ? [idleStart(text.commands.start)] : reactions(state);
}

/** @param {ScreenState} state @returns {Action[]} */
function endActions(state) {
  const { room, you, may, sending, playback } = state;
  const { offer } = room;
  const isYours = offer?.seat === you;
  // An offer can be given its first pick, and one that has it is answered by picking.
  if (offer?.kind === "rematch" && may.includes("rematch") && (isYours || offer.seal)) {
    const rematch = { type: /** @type {const} */ ("rematch"), accept: !isYours };
    return gestureActions(playback, room.rules.gestures, sending, rematch);
  }
  const button = { kind, icon: "again", ...nextSeries(state) };
  return some(
    isYours ? nudge(room, kind) : command(state, "rematch", button, { accept: !!offer }),
    shareResult(room, "large"),
  );
}

/** Where the winner stays on, the next series may not be a rematch. @param {ScreenState} state */
function nextSeries({ room, you }) {
  const next = room.queue[room.next_up ?? -1];
  if (!next || !modeOf(room).scored || room.winner === null) return {};
  const label = (room.winner === you ? say.playNext : say.giveWay)(next.label);
  return { id: "next-series", label, icon: undefined };
}
