import { availability } from "../device/push.js";
import { settings } from "../device/settings.js";
import { play } from "../device/sound.js";
import { Poster } from "../room/caption.js";
import {
  commandAction,
  linkAction,
  reactions,
  shareOrCopy,
  sheets,
  some,
} from "../sheets/actions.js";
import { lookUp, text } from "../strings.js";
import { fill, h, icon, set } from "../ui/dom.js";
import { barButton } from "../ui/shell.js";
import { Chooser, settleSheets } from "./chooser.js";
import { seated } from "./lanes.js";
import { seatIn } from "./playback.js";
import { Stage } from "./stage.js";
import { invitation, progress, say, thoseIn, verdict } from "./wording.js";

/** @import {Shown} from "./protocol.js" */

const MAIN = "large primary";

/** A room's screen: choosing five hands, then waiting for the others, then the show. */
export class SettleScreen extends Stage {
  #chooser = new Chooser();
  #poster = new Poster();
  #notes = h("div", { class: "notes", "aria-live": "polite" });
  #warning = h("div", { role: "alert" });
  trouble = h("div", { role: "alert" });
  /** @type {Shown | undefined} */
  #shown;

  /** @param {boolean} onWatchPage */
  constructor(onWatchPage) {
    super();
    this.onWatchPage = onWatchPage;
    const openMenu = () => this.#shown && settleSheets.menu(this.#shown, onWatchPage);
    this.bar.append(barButton("menu", text.bar.menu, openMenu));
    this.above.append(this.trouble, this.#warning, this.#notes);
    this.arena.append(set(this.#chooser.element, { hidden: true }));
    this.table.append(this.#poster.element);
  }

  /** @param {Shown} shown */
  draw(shown) {
    const { room, you, may, playback } = shown;
    const { onWatchPage } = this;
    const { playing } = playback;
    const isChoosing = !playing && !onWatchPage && may.includes("picks");
    const seat = you ?? Math.max(0, room.seats.indexOf(null));
    set(this.element, { class: `page settle side-${seat} ${onWatchPage ? "watching" : ""}` });
    this.#chooser.element.hidden = !isChoosing;
    this.lanes.element.hidden = isChoosing;
    this.#poster.draw(/** @type {any} */ ({ ...shown, onWatchPage: onWatchPage && !playing }));
    this.#drawNotes(shown);
    if (playing) {
      const { result, show } = playing;
      // The last guest may have come by the QR code, which would now hide the show.
      const hasBegun = room.phase === "over" && this.#shown?.room.phase === "playing";
      if (hasBegun && document.querySelector("dialog")) settleSheets.closeSheet();
      const scene = { rules: room.rules, result, frame: show.frame, you: seatIn(result, you) };
      this.drawScene(room.code, scene, show, onward(shown));
    } else {
      this.drawQuestion(room.rules, isChoosing ? "choosing" : "waiting");
      if (!isChoosing) this.lanes.draw(seated(shown));
      const { lines, side, dock } = isChoosing ? this.#chooser.draw(shown) : this.#waiting(shown);
      this.caption.draw(lines);
      this.side.show(side);
      this.dock.show(dock);
      if (this.#shown && thoseIn(room).length > thoseIn(this.#shown.room).length) play("seal");
    }
    this.#shown = shown;
  }

  /** @param {Shown} shown */
  #waiting(shown) {
    const { room, you, may } = shown;
    const lines = { headline: progress(room), prompt: you === null ? say.playsOut : say.sealed };
    if (you === null) {
      const way = may.includes("picks") ? linkAction("play", `r/${room.code}`) : null;
      return { lines, side: [way ?? linkAction("newGame", "")], dock: reactions(shown) };
    }
    const couldNotify = !settings.notify && ["ready", "install"].includes(availability());
    const side = some(
      {
        id: "invite",
        name: text.actions.qr,
        icon: "qr",
        kind: "whole",
        run: () => sheets.invite(room.code),
      },
      couldNotify && {
        id: "notify",
        label: text.hints.notify,
        icon: "bell",
        run: () => settleSheets.notify(shown),
      },
      commandAction(shown, "start", { label: say.settleNow, run: () => settleSheets.start(shown) }),
    );
    const label = thoseIn(room).length > 1 ? say.remind : say.sendLink;
    const run = () => shareOrCopy(label, invitation(room));
    return { lines, side, dock: [{ id: "share", label, icon: "share", kind: MAIN, run }] };
  }

  /** @param {Shown} shown */
  #drawNotes(shown) {
    const { room, you, fate, no_seat, receipt, playback } = shown;
    const { playing } = playback;
    // Whoever opens a settled question later came for its answer, and not for a seat.
    const cameToPlay = room.phase === "playing" || playback.draft.some(Boolean);
    const own =
      you === null
        ? (lookUp(text.fates, fate ?? null) ??
          (cameToPlay && lookUp(text.refusals, no_seat ?? null)))
        : playing && seatIn(playing.result, you) === null && say.without;
    const earlier = !playing && room.result && verdict(room.rules, room.result);
    fill(
      this.#notes,
      own && !this.onWatchPage && h("p", { class: "note own" }, own),
      earlier && h("p", { class: "note" }, say.lastResult, " · ", earlier),
    );
    // It stays for the rest of the visit: a later honest game must not hide it.
    if (receipt?.finding === "broken") {
      const button = { class: "warning", onclick: () => settleSheets.receipt(shown) };
      fill(this.#warning, h("button", button, icon("warning"), text.notes.tampered));
    }
  }
}

/** @param {Shown} shown */
function onward(shown) {
  const run = () => shown.playback.goOn();
  if (shown.room.phase === "playing") return [{ id: "next", label: say.next, kind: MAIN, run }];
  return some(commandAction(shown, "rematch", { label: say.again, kind: MAIN }));
}
