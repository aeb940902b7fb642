import { addBookmark, dropBookmark } from "../device/rooms.js";
import { settings, settingsEvents } from "../device/settings.js";
import { keepAwake, onWaking } from "../device/wake.js";
import { Match } from "../match/match.js";
import { realTimers } from "../net/clock.js";
import { overPolling, overSocket } from "../net/transports.js";
import { text } from "../strings.js";
import { beat } from "../ui/dom.js";
import { withSheets } from "../ui/lazy.js";
import { toast, wordsFor } from "../ui/toast.js";
import { withComputersName } from "./computer.js";
import { Screen } from "./screen.js";
import { players } from "./seats.js";
import { showInTab } from "./tab.js";

/**
 * @import {RoomStorage} from "../device/rooms.js"
 * @import {Shown} from "../match/match.js"
 * @import {State} from "../net/protocol.js"
 * @import {ScreenState} from "./seats.js"
 */

/**
 * Wire a room's match to its screen and to the device.
 * @param {string} code @param {RoomStorage} storage @param {boolean} [onWatchPage]
 */
export function enterRoom(code, storage, onWatchPage = false) {
  /** @type {ScreenState | undefined} */
  let state;
  /** @type {number | boolean | undefined} A seat, or else whether there is any other part here. */
  let part;
  let hasExpired = false;

  const screen = new Screen(() => withSheets((s) => state && s.menu(state, match)));
  const mount = () => screen.element.isConnected || document.body.replaceChildren(screen.element);
  // Coming from the home page, that stays up until there is something to show.
  if (!document.querySelector("main")) mount();

  /** @param {Shown | undefined} shown */
  function draw(shown) {
    if (!shown || hasExpired) return;
    const room = withComputersName(shown.room, shown.room);
    state = { ...shown, room, onWatchPage, maySit: !onWatchPage && shown.may.includes("join") };
    mount();
    screen.draw(state, match);
    keepAwake(isLive(shown));
  }

  /** @param {State} newest @param {boolean} hasUnseenReveal */
  function onState(newest, hasUnseenReveal) {
    showInTab(newest, hasUnseenReveal);
    const { you, fate, place, may } = newest;
    const now = you ?? (!!fate || place !== undefined || may.includes("unclaim"));
    if (onWatchPage || now === part) return;
    part = now;
    (part === false ? dropBookmark : addBookmark)(code);
    if (you === null) document.title = `${code} · ${text.game}`;
    if (settings.notify && may.includes("notify"))
      withSheets((sheets) => sheets.keepNotifying(match));
  }

  /** @type {Match} */
  const match = new Match([overSocket(code), overPolling(code)], realTimers, storage, {
    draw,
    call,
    beat,
    onState,
    name: () => settings.name,
    isVisible: () => !document.hidden,
    onReaction: (reaction) => screen.effects.float(reaction),
    onStatus(status, refusal) {
      if (refusal) mount();
      screen.showStatus(status, refusal && wordsFor(refusal));
      if (status !== "gone") return;
      hasExpired = true;
      keepAwake(false);
      document.documentElement.dataset.expired = "yes";
      import("../pages/missing.js");
    },
    onRefusal: (refusal, wasPick) =>
      toast(wasPick && refusal.code === "stale_round" ? text.pickTooLate : wordsFor(refusal)),
    onUnsent: (willRetry) => toast(willRetry ? text.notSentYet : text.notSent),
  });

  settingsEvents.addEventListener("change", () => draw(state));
  function wake() {
    match.wake();
    if (settings.notify && !document.hidden) withSheets((s) => s.clearNotifications(code));
  }

  onWaking(wake);
  wake();
  return match;
}

/** @param {boolean} afterTie */
function call(afterTie) {
  const chosen = text.calls[settings.call];
  return afterTie && chosen.afterTie.length ? chosen.afterTie : chosen.words;
}

/** @param {Shown} shown */
const isLive = ({ room }) =>
  room.phase === "playing" && players(room).filter(({ gone }) => !gone).length > 1;
