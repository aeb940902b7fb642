import { availability } from "../device/push.js";
import { change, hasMadeUpName, settings } from "../device/settings.js";
import { share } from "../device/share.js";
import { roomLink } from "../net/api.js";
import { modeOf } from "../play/modes.js";
import {
  commandAction,
  gestureActions,
  idleStart,
  linkAction,
  nameAction,
  onDemand,
  reactions,
  shareOrCopy,
  some,
} from "../sheets/actions.js";
import { text } from "../strings.js";
import { offersAnyone, playAnyone } from "./anyone.js";
import { holdingUp, isDeserted, isWaiting, looksOpen, nameOf, players } from "./seats.js";
import { nudgeMessage, resultMessage } from "./wording.js";

/**
 * @import {Action} from "../ui/row.js"
 * @import {RoomPlayback} from "./playback.js"
 * @import {ScreenState, Turn, View} from "./protocol.js"
 */

const say = text.actions;
const kind = "large primary";

export const roomSheets = onDemand(() => import("./sheets/index.js"));

/**
 * @param {ScreenState} state @param {keyof typeof text.commands} type
 * @param {Partial<Action>} [button] @param {object} [fields]
 */
const command = (state, type, button, fields) =>
  commandAction(state, type, { label: text.commands[type], ...button }, fields);

/** On one phone a pick names its seat, so the seats must be taken first. @param {RoomPlayback} playback */
export function seatBoth(playback) {
  playback.command("join", { name: settings.name });
  playback.command("rename", { seat: 1, name: settings.partner });
}

/** There is no chat in which to reach a stranger. @param {View} room @param {string} kind @returns {Action | false} */
const nudge = (room, kind) =>
  !room.rules.quick && {
    id: "nudge",
    label: say.nudge,
    kind,
    run: () => shareOrCopy(say.nudge, nudgeMessage(room)),
  };

/** @param {View} room @param {string} kind @returns {Action | null} */
export function shareResult(room, kind) {
  const { result } = room;
  const run = () => result && shareOrCopy(say.share, resultMessage(room, result));
  const action = { id: "share-result", label: say.share, icon: "share", kind, run };
  return result && room.code ? action : null;
}

/** @param {ScreenState} state @returns {Action} */
export const details = (state) => ({
  id: "details",
  label: say.details,
  icon: "list",
  kind: "worded",
  run: () => roomSheets.details(state),
});

/** @param {ScreenState} state @param {string} kind @returns {Action} */
const anyone = ({ room, you, playback }, kind) => ({
  id: "anyone",
  label: room.rules.quick && you !== null ? text.anyone.another : say.playAnyone,
  icon: "anyone",
  kind,
  once: true,
  run: () => playAnyone(room.rules.quick ? playback : undefined),
});

/** It sits on the empty half of the board. @param {ScreenState} state */
export function vacancyActions(state) {
  const { room, you } = state;
  const isAlone = you !== null && room.phase === "playing" && looksOpen(room);
  return some(offersAnyone && isAlone && !room.rules.quick && anyone(state, "hint"));
}

/** A stranger's duel with nobody to play. @param {ScreenState} state @returns {Action[] | false} */
function lonelyActions(state) {
  const { room, you, search, count, shout, maySit, onWatchPage, playback } = state;
  if (!room.rules.quick || onWatchPage || count || shout) return false;
  if (search && !search.isLong) return gestureActions(playback, room.rules.gestures, true);
  if (search) {
    const run = () => search.playComputer();
    return [{ id: "meanwhile", label: text.anyone.meanwhile, icon: "computer", kind, run }];
  }
  const rival = room.seats[1 - (you ?? 0)];
  const isOverForGood = isDeserted(state) && (!rival || rival.gone || room.phase === "over");
  if (you === null ? maySit : !isOverForGood) return false;
  return some(anyone(state, kind), room.phase === "over" && shareResult(room, "large"));
}

/**
 * The large buttons under the thumb.
 * @param {ScreenState} state @param {Turn | null} turn @returns {Action[]}
 */
export function dockActions(state, turn) {
  const { room, you, may, maySit, count, sending, playback } = state;
  const player = room.seats[you ?? -1];
  const lonely = lonelyActions(state);
  if (lonely) return lonely;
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
  const run = () => roomSheets.release(state, seat, label);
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

/** The small buttons above the dock, which a player can swap for reactions. */
export class SideActions {
  isReacting = false;

  /** @param {ScreenState} state @param {Turn | null} turn @param {Action[]} hints */
  for(state, turn, hints) {
    const { room, you, may, maySit, sending, count, search } = state;
    /** @type {Action} */
    const toggle = {
      id: "react",
      name: this.isReacting ? say.stopReacting : say.react,
      icon: this.isReacting ? "close" : "smile",
      kind: "mark",
      run: () => {
        this.isReacting = !this.isReacting;
        state.playback.draw();
      },
    };
    const question = you === null ? claimActions(state) : questionActions(state);
    if (question || you === null) this.isReacting = false;
    if (this.isReacting) return [...reactions(state), toggle];
    if (count || (maySit && sending)) return [];
    const { quick } = room.rules;
    if (search && quick) return [{ id: "stop", label: say.withdraw, run: () => search.stop() }];
    if (question) return question;
    if (maySit)
      return some(!quick && nameAction(), linkAction("justWatch", `r/${room.code}/watch`));
    if (you === null) return spectatorActions(state);
    const isLeftOver = room.phase === "over" && may.includes("pick");
    if (quick && (isLeftOver || looksOpen(room))) return some(isLeftOver && details(state));
    // Beside a result, "Share" would seem to mean the result.
    const run = () => roomSheets.invite(room.code);
    const invite = { id: "invite", label: say.invite, kind: "primary", run };
    if (isLeftOver) return [details(state), invite];
    if (looksOpen(room)) return [...invitations(room.code), ...hints];
    // Whoever is out of a game that is under way has the reactions in the dock.
    const canReact = modeOf(room).guests && !(room.seats[you]?.out && room.phase === "playing");
    return some(...playerActions(state, turn), ...hints, canReact && toggle);
  }
}

/** For someone whose seat another browser has. @param {ScreenState} state */
function claimActions(state) {
  const { room, fate, may_claim: [seat] = [] } = state;
  const withdrawal = command(state, "unclaim");
  if (withdrawal) return some(withdrawal, nudge(room, "primary"));
  if (fate !== "handed_back") return null;
  const run = () => state.playback.command("claim", { seat });
  return [{ id: "take-back", label: say.takeBack, kind: "primary", once: true, run }];
}

/** The answers to whatever is being asked, if anything is. @param {ScreenState} state */
function questionActions(state) {
  const { room, you } = state;
  const handBack = command(state, "hand_back", { kind: "primary" });
  if (handBack) return some(handBack, command(state, "unclaim", { label: say.no }));
  if (!room.offer) return null;
  const isYours = room.offer.seat === you;
  const allow = { id: "allow", label: say.allowUndo, kind: "primary" };
  return some(
    !isYours && command(state, "undo", allow, { accept: true }),
    command(state, "decline", isYours ? { id: "withdraw", label: say.withdraw } : {}),
    isYours && room.phase === "playing" && nudge(room, ""),
    isYours && room.phase === "over" && state.may.includes("rematch") && nudge(room, ""),
    room.phase === "over" && details(state),
  );
}

/** @param {ScreenState} state @param {Turn | null} turn */
function playerActions(state, turn) {
  const { room } = state;
  const isLonely = isDeserted(state);
  const isInTheDock = !!lonelyActions(state);
  const offersAnother = room.rules.quick && !isInTheDock && (isLonely || room.phase === "over");
  const another = offersAnother && anyone(state, isLonely ? "worded primary" : "worded");
  if (room.phase === "over") return [details(state), another];
  // With the board hidden, "Undo" would seem to mean the pick that was just made.
  const label = turn && turn.step !== "looking" ? say.undoRound : text.commands.undo;
  const isAnyAway = room.due.some((seat) => !room.seats[seat]?.online);
  const isMain = isAnyAway && holdingUp(state) === undefined;
  return [
    another || command(state, "undo", { icon: "undo", label, kind: "worded" }),
    command(state, "end", { icon: "flag", kind: "worded", run: () => roomSheets.end(state) }),
    isWaiting(state) && nudge(room, isMain ? "worded primary" : "worded"),
  ];
}

/** @param {ScreenState} state */
function spectatorActions(state) {
  const { room, may, onWatchPage, fate } = state;
  const result = room.phase === "over" && details(state);
  if (room.rules.quick) return some(result, onWatchPage && offersAnyone && anyone(state, ""));
  if (onWatchPage) {
    const label = settings.showQr ? say.hideQr : say.showQr;
    return some(
      result,
      (may.includes("join") || may.includes("queue")) && linkAction("play", `r/${room.code}`),
      { id: "qr", label, kind: "big-screen-only", run: () => change({ showQr: !settings.showQr }) },
    );
  }
  const queueing =
    command(state, "queue", { kind: "primary" }, { name: settings.name }) ||
    command(state, "unqueue");
  const mySeat = { id: "my-seat", label: say.mySeat, run: () => roomSheets.wayBack(state) };
  return some(
    result || (queueing && { ...nameAction(), run: () => roomSheets.renameInRoom(state) }),
    queueing || ((!fate || fate === "moved") && mySeat),
    !queueing && linkAction("newGame", ""),
  );
}

/** @param {string} code @returns {Action[]} */
const invitations = (code) => [
  {
    id: "share",
    label: say.share,
    icon: "share",
    kind: "primary wide",
    async run() {
      const shared = await share({ text: text.invitation, url: roomLink(code) });
      if (!shared) roomSheets.invite(code, true);
    },
  },
  {
    id: "invite",
    label: { name: code },
    name: `${say.qr}, ${code}`,
    icon: "qr",
    kind: "code",
    run: () => roomSheets.invite(code),
  },
];

/** What the page suggests in a lull. None of it stands between a player and a pick. */
export class Hints {
  /** It is asked on one visit only. */
  #asksName = !settings.askedName;

  /** @param {ScreenState} state @returns {Action[]} */
  for(state) {
    const { room, you, may, may_release, maySit, fate, count, shout } = state;
    const { guests, scored } = modeOf(room);
    if (!guests || room.rules.quick || count || shout || room.deadline !== null) return [];
    if (you === null) {
      // Whoever opens their own link in another browser would otherwise play themselves.
      const mayBeOwn = maySit && !fate && players(room).length === 1;
      const wayBack = () => roomSheets.wayBack(state);
      return some(mayBeOwn && hint("your-game", text.hints.yourGame, "local", wayBack));
    }
    const waits = isWaiting(state);
    const hasPlayed = waits || room.last || room.phase !== "playing";
    const asksName = this.#asksName && hasPlayed && hasMadeUpName() && may.includes("rename");
    if (asksName && !settings.askedName) queueMicrotask(() => change({ askedName: true }));

    const askName = () => {
      this.#asksName = false;
      roomSheets.renameInRoom(state);
    };
    const couldNotify = may.includes("notify") && ["ready", "install"].includes(availability());
    const asksToNotify = waits && couldNotify && !settings.notify;
    const hints = some(
      asksName && hint("name", text.hints.name, "pencil", askName),
      asksToNotify && hint("notify", text.hints.notify, "bell", () => roomSheets.notify(state)),
    );
    const [gone] = may_release;
    const isInTheDock = !scored || room.rules.winner_stays;
    if (hints.length || isInTheDock || !waits || gone === undefined) return hints;
    const release = () => roomSheets.release(state, gone);
    return [hint("release", text.hints.release(nameOf(room, gone)), "join", release)];
  }
}

/** @param {string} id @param {Action["label"]} label @param {string} icon @param {() => unknown} run @returns {Action} */
const hint = (id, label, icon, run) => ({ id, label, name: label, icon, kind: "hint", run });
