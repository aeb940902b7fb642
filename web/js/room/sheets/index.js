import { availability } from "../../device/push.js";
import { settings } from "../../device/settings.js";
import { modeOf } from "../../play/modes.js";
import { callField } from "../../sheets/fields.js";
import { invite } from "../../sheets/invite.js";
import { languages, rename } from "../../sheets/personal.js";
import { item, openSheet, sheetText } from "../../sheets/sheet.js";
import { text } from "../../strings.js";
import { h } from "../../ui/dom.js";
import { heldSeats } from "../playback.js";
import { nameOf } from "../seats.js";
import { notify, stopNotifying } from "./notify.js";
import { habits, results } from "./results.js";
import { free, leave, release, transfer, wayBack } from "./seats.js";

/** @import {ScreenState} from "../protocol.js" */

export { keepNotifying, notify } from "./notify.js";
export { habits, habitsAt, results } from "./results.js";
export { askToTakeSeat, release, wayBack } from "./seats.js";

const say = sheetText.menu;

/** @param {ScreenState} state */
export function menu(state) {
  const { room, you, may, may_release, may_free = [], onWatchPage } = state;
  const { code } = room;
  const mayRename = ["rename", "join", "queue"].some((command) => may.includes(command));
  // Opening a seat bars nobody, so it is listed in place of freeing it.
  const toFree = may_free.filter((seat) => !may_release.includes(seat));
  const whose = you === null ? text.actions.everyonesHabits : text.actions.habits;
  const items = [
    item("qr", sheetText.invite.title, () => invite(code)),
    !onWatchPage && mayRename && item("pencil", say.rename, () => renameInRoom(state)),
    item("list", say.history, () => results(room)),
    modeOf(room).scored && item("chart", whose, () => habits(state)),
    may.includes("notify") && notifications(state),
    !onWatchPage && item("screen", say.bigScreen, `r/${code}/watch`),
    may.includes("rekey") &&
      item("local", sheetText.seats.transfer, () => transfer(code, state.playback.token)),
    !onWatchPage &&
      may.includes("claim") &&
      item("local", sheetText.seats.wayBack, () => wayBack(state)),
    item("globe", text.bar.language, languages),
    item("help", text.bar.how, `how?from=r/${code}${onWatchPage ? "/watch" : ""}`),
    may_release.map((seat) =>
      item("join", text.hints.release(nameOf(room, seat)), () => release(state, seat)),
    ),
    toFree.map((seat) => item("close", say.free(nameOf(room, seat)), () => free(state, seat))),
    may.includes("leave") && modeOf(room).guests && item("join", say.leave, () => leave(state)),
  ];
  openSheet(text.bar.menu, h("div", {}, items), callField());
}

/** @param {ScreenState} state */
function notifications(state) {
  const { turnOn, turnOff } = sheetText.notify;
  if (settings.notify) return item("bell", turnOff, () => stopNotifying(state.playback));
  return availability() !== "none" && item("bell", turnOn, () => notify(state));
}

/** @param {ScreenState} state */
export function renameInRoom(state) {
  const seats = heldSeats(state);
  const names = seats.map((seat) => state.room.seats[seat]?.name ?? "");
  rename(names, (name, index) => state.playback.command("rename", { seat: seats[index], name }));
}
