import { change, hasMadeUpName, settings } from "../device/settings.js";
import { share } from "../device/share.js";
import { roomLink } from "../net/api.js";
import { modeOf } from "../play/modes.js";
import { linkAction, nameAction, reactions, receiptAction, some } from "../sheets/actions.js";
import { text } from "../strings.js";
import { command, nudge, results, withRoomSheets } from "./dock.js";
import { holdingUp, isWaiting, looksOpen, nameOf, players } from "./seats.js";

/**
 * @import {Action} from "../ui/row.js"
 * @import {Turn} from "./screen.js"
 * @import {ScreenState} from "./seats.js"
 */

const say = text.actions;

/** The small buttons above the dock, which a player can swap for reactions. */
export class SideActions {
  isReacting = false;

  /** @param {ScreenState} state @param {Turn | null} turn @param {Action[]} hints */
  for(state, turn, hints) {
    const { room, you, may, maySit, sending, count } = state;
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
    if (question) return question;
    if (maySit) return [nameAction(), linkAction("justWatch", `r/${room.code}/watch`)];
    if (you === null) return spectatorActions(state);
    if (looksOpen(room)) return [...invitations(room.code), ...hints];
    if (room.phase === "over" && may.includes("pick"))
      return [results(room), ...invitations(room.code)];
    const canReact = modeOf(room).guests && !room.seats[you]?.out;
    return some(...playerActions(state, turn), ...hints, canReact && toggle);
  }
}

/** For someone whose seat another browser has. @param {ScreenState} state */
function claimActions(state) {
  const { room, fate, may_claim: [seat] = [] } = state;
  const withdrawal = command(state, "unclaim");
  if (withdrawal) return [withdrawal, nudge(room, "primary")];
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
    room.phase === "over" && results(room),
  );
}

/** @param {ScreenState} state @param {Turn | null} turn */
function playerActions(state, turn) {
  const { room } = state;
  const isOver = room.phase === "over";
  // With the board hidden, "Undo" would seem to mean the pick that was just made.
  const undo =
    turn && turn.step !== "looking" ? { label: say.undoRound } : compact(text.commands.undo);
  const isAnyAway = room.due.some((seat) => !room.seats[seat]?.online);
  const isMain = isAnyAway && holdingUp(state) === undefined;
  // Its icon alone would tell nobody what it is.
  const habits = { id: "habits", label: say.habits, icon: "chart", kind: "worded" };
  return [
    receiptAction(state.receipt, room.seats),
    command(state, "undo", { icon: "undo", ...undo }),
    command(state, "end", { icon: "flag", ...compact(text.commands.end) }),
    isOver && results(room),
    isOver &&
      modeOf(room).scored && { ...habits, run: () => withRoomSheets((s) => s.habits(state)) },
    isWaiting(state) && nudge(room, isMain ? "primary" : ""),
  ];
}

/** @param {ScreenState} state */
function spectatorActions(state) {
  const { room, may, onWatchPage, fate } = state;
  if (onWatchPage) {
    const label = settings.showQr ? say.hideQr : say.showQr;
    return some(
      receiptAction(state.receipt, room.seats),
      room.phase === "over" && results(room),
      (may.includes("join") || may.includes("queue")) && linkAction("play", `r/${room.code}`),
      { id: "qr", label, kind: "big-screen-only", run: () => change({ showQr: !settings.showQr }) },
    );
  }
  const queueing =
    command(state, "queue", { kind: "primary" }, { name: settings.name }) ||
    command(state, "unqueue");
  const mySeat = {
    id: "my-seat",
    label: say.mySeat,
    run: () => withRoomSheets((s) => s.wayBack(state)),
  };
  return some(
    receiptAction(state.receipt, room.seats),
    room.phase === "over" ? results(room) : may.includes("queue") && nameAction(),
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
      if (!shared) withRoomSheets((sheets) => sheets.invite(code, true));
    },
  },
  {
    id: "invite",
    label: { name: code },
    name: `${say.invite}, ${code}`,
    icon: "qr",
    kind: "code",
    run: () => withRoomSheets((sheets) => sheets.invite(code)),
  },
];

/** Only its icon shows when the row is short of space. @param {string} label */
const compact = (label) => ({ label, name: label, kind: "compact" });

/** What the page suggests in a lull. None of it stands between a player and a pick. */
export class Hints {
  /** It is asked on one visit only. */
  #asksName = !settings.askedName;

  /** @param {ScreenState} state @returns {Action[]} */
  for(state) {
    const { room, you, may, may_release, maySit, fate, count, shout } = state;
    const { guests, scored } = modeOf(room);
    if (!guests || count || shout || room.deadline !== null) return [];
    if (you === null) {
      // Whoever opens their own link in another browser would otherwise play themselves.
      const mayBeOwn = maySit && !fate && players(room).length === 1;
      const wayBack = () => withRoomSheets((sheets) => sheets.wayBack(state));
      return some(mayBeOwn && hint("your-game", text.hints.yourGame, "local", wayBack));
    }
    const waits = isWaiting(state);
    const hasPlayed = waits || room.last || room.phase !== "playing";
    const asksName = this.#asksName && hasPlayed && hasMadeUpName() && may.includes("rename");
    if (asksName && !settings.askedName) queueMicrotask(() => change({ askedName: true }));

    const hints = some(
      asksName &&
        hint("name", text.hints.name, "pencil", () => {
          this.#asksName = false;
          withRoomSheets((sheets) => sheets.renameInRoom(state));
        }),
      waits &&
        may.includes("notify") &&
        !settings.notify &&
        mightNotify() &&
        hint("notify", text.hints.notify, "bell", () =>
          withRoomSheets((sheets) => sheets.notify(state)),
        ),
    );
    const [gone] = may_release;
    const isInTheDock = !scored || room.rules.winner_stays;
    if (hints.length || isInTheDock || !waits || gone === undefined) return hints;
    const release = () => withRoomSheets((sheets) => sheets.release(state, gone));
    return [hint("release", text.hints.release(nameOf(room, gone)), "join", release)];
  }
}

/** An iPhone has push only on its Home Screen, and is the one browser with `standalone`. */
const mightNotify = () =>
  isSecureContext &&
  ("PushManager" in window ? Notification.permission !== "denied" : "standalone" in navigator);

/** @param {string} id @param {Action["label"]} label @param {string} icon @param {() => unknown} run @returns {Action} */
const hint = (id, label, icon, run) => ({ id, label, name: label, icon, kind: "hint", run });
