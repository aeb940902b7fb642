import { change, settings } from "../device/settings.js";
import { share } from "../device/share.js";
import { roomLink, root } from "../net/api.js";
import { text } from "../strings.js";
import { withSheets } from "../ui/lazy.js";
import { lookOf } from "../ui/modes.js";
import { Row } from "../ui/row.js";
import { command, nudge, reactions, rename, results, some } from "./actions.js";
import { holdingUp, isWaiting, looksOpen } from "./seats.js";

/**
 * @import {Match} from "../match/match.js"
 * @import {Action} from "../ui/row.js"
 * @import {Turn} from "./pass.js"
 * @import {ScreenState} from "./seats.js"
 */

const say = text.actions;

/** The small buttons above the dock, which a player can swap for reactions. */
export class Side {
  #row = new Row("side");
  #isReacting = false;
  element = this.#row.element;

  /** @param {ScreenState} state @param {Turn | null} turn @param {Match} match @param {Action[]} hints */
  draw(state, turn, match, hints) {
    const { room, you, may, maySit, sending, count, shout } = state;
    /** @type {Action} */
    const toggle = {
      id: "react",
      name: this.#isReacting ? say.stopReacting : say.react,
      icon: this.#isReacting ? "close" : "smile",
      kind: "mark",
      run: () => {
        this.#isReacting = !this.#isReacting;
        this.draw(state, turn, match, hints);
      },
    };
    const question = you === null ? claimActions(state, match) : questionActions(state, match);
    if (question || you === null) this.#isReacting = false;
    if (this.#isReacting) return this.#row.show([...reactions(match), toggle]);

    /** @type {Action[]} */
    let actions;
    if (count || (maySit && sending)) actions = [];
    else if (question) actions = question;
    else if (maySit) actions = [rename(), visit("justWatch", `r/${room.code}/watch`)];
    else if (you === null) actions = spectatorActions(state, match);
    else if (looksOpen(room)) actions = [...invitations(room.code), ...hints];
    else if (room.phase === "over" && may.includes("pick"))
      actions = [results(room), ...invitations(room.code)];
    else {
      const canReact = lookOf(room).guests && !room.seats[you]?.out;
      actions = some(...playerActions(state, turn, match), ...hints, canReact && toggle);
    }
    this.#row.show(actions, !!shout);
  }
}

/** For someone whose seat another browser has. @param {ScreenState} state @param {Match} match */
function claimActions(state, match) {
  const { room, fate, may_claim: [seat] = [] } = state;
  const withdrawal = command(state, match, "unclaim");
  if (withdrawal) return [withdrawal, nudge(room, "primary")];
  if (fate !== "handed_back") return null;
  const run = () => match.command("claim", { seat });
  return [{ id: "take-back", label: say.takeBack, kind: "primary", once: true, run }];
}

/** The answers to whatever is being asked, if anything is. @param {ScreenState} state @param {Match} match */
function questionActions(state, match) {
  const { room, you } = state;
  const handBack = command(state, match, "hand_back", { kind: "primary" });
  if (handBack) return some(handBack, command(state, match, "unclaim", { label: say.no }));
  if (!room.offer) return null;
  const isYours = room.offer.seat === you;
  const allow = { id: "allow", label: say.allowUndo, kind: "primary" };
  return some(
    !isYours && command(state, match, "undo", allow, { accept: true }),
    command(state, match, "decline", isYours ? { id: "withdraw", label: say.withdraw } : {}),
    isYours && room.phase === "playing" && nudge(room, ""),
    isYours && room.phase === "over" && state.may.includes("rematch") && nudge(room, ""),
    room.phase === "over" && results(room),
  );
}

/** @param {ScreenState} state @param {Turn | null} turn @param {Match} match */
function playerActions(state, turn, match) {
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
    receipt(state),
    command(state, match, "undo", { icon: "undo", ...undo }),
    command(state, match, "end", { icon: "flag", ...compact(text.commands.end) }),
    isOver && results(room),
    isOver && lookOf(room).scored && { ...habits, run: () => withSheets((s) => s.habits(state)) },
    isWaiting(state) && nudge(room, isMain ? "primary" : ""),
  ];
}

/** @param {ScreenState} state @param {Match} match */
function spectatorActions(state, match) {
  const { room, may, onWatchPage, fate } = state;
  if (onWatchPage) {
    const label = settings.showQr ? say.hideQr : say.showQr;
    return some(
      receipt(state),
      room.phase === "over" && results(room),
      (may.includes("join") || may.includes("queue")) && visit("play", `r/${room.code}`),
      { id: "qr", label, kind: "big-screen-only", run: () => change({ showQr: !settings.showQr }) },
    );
  }
  const queueing =
    command(state, match, "queue", { kind: "primary" }, { name: settings.name }) ||
    command(state, match, "unqueue");
  const mySeat = {
    id: "my-seat",
    label: say.mySeat,
    run: () => withSheets((s) => s.wayBack(state, match)),
  };
  return some(
    receipt(state),
    room.phase === "over" ? results(room) : may.includes("queue") && rename(),
    queueing || ((!fate || fate === "moved") && mySeat),
    !queueing && visit("newGame", ""),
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
      if (!shared) withSheets((sheets) => sheets.invite(code, true));
    },
  },
  {
    id: "invite",
    label: { name: code },
    name: `${say.invite}, ${code}`,
    icon: "qr",
    kind: "code",
    run: () => withSheets((sheets) => sheets.invite(code)),
  },
];

const MARKS = { sound: "checked", unchecked: "unchecked", broken: "warning" };

/** @param {ScreenState} state @returns {Action | null} */
const receipt = ({ room, receipt }) =>
  receipt && {
    id: "receipt",
    name: say.receipt,
    icon: MARKS[receipt.finding],
    kind: `mark ${receipt.finding}`,
    run: () => withSheets((sheets) => sheets.receipt(room, receipt)),
  };

/** Only its icon shows when the row is short of space. @param {string} label */
const compact = (label) => ({ label, name: label, kind: "compact" });

/** @param {"justWatch" | "play" | "newGame"} id @param {string} path @returns {Action} */
const visit = (id, path) => ({ id, label: say[id], run: () => location.assign(root + path) });
