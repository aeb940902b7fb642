import { keepApp } from "../device/keep.js";
import { clearNotifications } from "../device/push.js";
import { hasMadeUpName, settings, standApart } from "../device/settings.js";
import { play } from "../device/sound.js";
import { bookmark, throwawayStorage } from "../device/storage.js";
import { keepAwake, onWaking } from "../device/wake.js";
import { modeOf } from "../play/modes.js";
import { plain, text } from "../strings.js";
import { asset } from "../ui/dom.js";
import { connect } from "../ui/shell.js";
import { toast, wordsFor } from "../ui/toast.js";
import { roomSheets } from "./actions.js";
import { Search } from "./anyone.js";
import { showMissing } from "./missing.js";
import { RoomPlayback } from "./playback.js";
import { RoomScreen } from "./screen.js";
import { nameOf, players } from "./seats.js";
import { withComputersName } from "./wording.js";

/**
 * @import {Refusal, Status, Transport} from "../net/protocol.js"
 * @import {GameStorage} from "../play/seal-log.js"
 * @import {Shown, State} from "./protocol.js"
 */

/** @type {RoomScreen | undefined} While a stranger is looked for, the computer's room can be in front. */
let front;
/** @type {Search | undefined} */
let search;

/**
 * Show a room, and keep it live.
 * @param {string} code Empty for a game that is kept on the device.
 * @param {GameStorage} storage @param {boolean} [onWatchPage] @param {Transport[]} [transports]
 */
export function enterRoom(code, storage, onWatchPage = false, transports = undefined) {
  /** @type {number | boolean | undefined} A seat, or else whether there is any other part here. */
  let part;
  let hasExpired = false;

  const screen = new RoomScreen();
  front = screen;
  if (onWatchPage) screen.restWhenIdle();
  // Coming from the home page, that stays up until there is something to show.
  if (!document.querySelector("main")) screen.mount();

  /** @param {Shown} shown */
  function draw(shown) {
    if (hasExpired || screen !== front) return;
    const room = withComputersName(shown.room, shown.room);
    const maySit = !onWatchPage && shown.may.includes("join");
    screen.mount();
    screen.draw({ ...shown, room, onWatchPage, maySit, search: search?.isOn ? search : undefined });
    keepAwake(isLive(shown));
  }

  /** @param {State} newest @param {boolean} [hasUnseenReveal] */
  function onState(newest, hasUnseenReveal) {
    const { room, you, fate, place, may } = newest;
    if (room.rules.quick && !onWatchPage) followSearch(newest);
    if (screen === front) showInTab(newest, hasUnseenReveal);
    if (you !== null) keepApp();
    else if (place === undefined && !onWatchPage)
      standApart([...room.seats, ...room.queue].map((each) => each?.name));
    const now = you ?? (!!fate || place !== undefined || may.includes("unclaim"));
    if (onWatchPage || search || !code || now === part) return;
    part = now;
    bookmark(code, part !== false);
    if (you === null) document.title = `${code} · ${text.game}`;
    // Made-up names are hard to tell apart in a crowd, and a lobby has time for typing.
    if (room.phase === "lobby" && you !== null && hasMadeUpName())
      roomSheets.renameInRoom({ ...newest, playback });
    if (settings.notify && may.includes("notify")) roomSheets.keepNotifying(playback);
  }

  /** @param {State} newest */
  function followSearch(newest) {
    search ??= new Search(playback, (other) => enterRoom(other, throwawayStorage()));
    const wasOn = search.isOn;
    search.follow(newest);
    if (search.isOn) return;
    front = screen;
    if (!wasOn || newest.you === null) return;
    document.querySelector("dialog")?.remove();
    screen.mount();
    play("nudge");
    toast(text.anyone.found(nameOf(newest.room, 1 - newest.you)));
  }

  /** @param {Status} status @param {Refusal} [refusal] */
  function onStatus(status, refusal) {
    if (refusal && screen === front) screen.mount();
    screen.showStatus(status);
    screen.notes.showTrouble(refusal && wordsFor(refusal));
    if (status !== "gone" || screen !== front) return;
    hasExpired = true;
    keepAwake(false);
    showMissing(code, true);
  }

  const onLook = () => settings.notify && !document.hidden && clearNotifications(code);
  const page = { draw, call, onState, onStatus, transports, name: () => settings.name };
  const playback = connect(RoomPlayback, code, storage, screen, page);
  onWaking(onLook);
  onLook();
  return playback;
}

/** @param {boolean} afterTie */
function call(afterTie) {
  const chosen = text.calls[settings.call];
  return afterTie && chosen.afterTie.length ? chosen.afterTie : chosen.words;
}

/** @param {Shown} shown */
const isLive = ({ room }) =>
  room.phase === "playing" && players(room).filter(({ gone }) => !gone).length > 1;

/**
 * The tab's title and icon say whose move it is. They go by the newest state, since a hidden page
 * holds its reveal back.
 * @param {State} state @param {boolean} [hasUnseenReveal]
 */
function showInTab({ room, you }, hasUnseenReveal) {
  if (you === null) return;
  const say = text.tab;
  const { guests } = modeOf(room);
  const isDue = guests && !search?.isOn && room.due.includes(you);
  const hasUnseen = hasUnseenReveal && document.hidden;
  const isAwaited = guests && room.due.length === 1 && room.due[0] !== you;
  const awaited = isAwaited && say.waiting(nameOf(room, room.due[0]));
  const ownCode = search ? "" : room.code;
  const status = isDue ? say.yourMove : hasUnseen ? say.news : awaited || ownCode;
  document.title = [plain(status), text.game].filter(Boolean).join(" · ");
  const link = document.querySelector("link[rel=icon]");
  const href = asset(`art/${isDue || hasUnseen ? "icon-move" : "icon"}.svg`);
  if (link instanceof HTMLLinkElement && link.href !== href) link.href = href;
}
