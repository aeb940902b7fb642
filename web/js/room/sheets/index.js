import { availability } from "../../device/push.js";
import { settings } from "../../device/settings.js";
import { roomLink } from "../../net/api.js";
import { modeOf } from "../../play/modes.js";
import { callField } from "../../sheets/fields.js";
import { copyable, invite as inviteTo } from "../../sheets/invite.js";
import { languages, rename } from "../../sheets/personal.js";
import { confirm, item, openSheet, sheetText } from "../../sheets/sheet.js";
import { text } from "../../strings.js";
import { h } from "../../ui/dom.js";
import { heldSeats } from "../playback.js";
import { nameOf } from "../seats.js";
import { notify, stopNotifying } from "./notify.js";
import { details } from "./results.js";
import { free, leave, release, transfer, wayBack } from "./seats.js";

/** @import {ScreenState} from "../protocol.js" */

export { keepNotifying, notify } from "./notify.js";
export { details } from "./results.js";
export { askToTakeSeat, release, wayBack } from "./seats.js";

const say = sheetText.menu;

/** What a player may need during the game. @param {ScreenState} state */
export function menu(state) {
  const { room, may, may_release, onWatchPage } = state;
  const { code, rules } = room;
  const from = code && `?from=r/${code}${onWatchPage ? "/watch" : ""}`;
  const items = [
    code && !rules.quick && item("qr", text.actions.invite, () => invite(code)),
    item("list", text.actions.details, () => details(state)),
    !onWatchPage &&
      may.includes("claim") &&
      item("local", sheetText.seats.wayBack, () => wayBack(state)),
    may_release.map((seat) =>
      item("join", text.hints.release(nameOf(room, seat)), () => release(state, seat)),
    ),
    item("help", text.bar.how, `how${from}`),
    item("options", say.settings, () => settingsSheet(state)),
    may.includes("leave") && modeOf(room).guests && item("join", say.leave, () => leave(state)),
  ];
  openSheet(text.bar.menu, h("div", {}, items));
}

/** @param {ScreenState} state */
function settingsSheet(state) {
  const { room, may, may_release, may_free = [], onWatchPage, search } = state;
  const { code, rules } = room;
  const mayRename = ["rename", "join", "queue"].some((command) => may.includes(command));
  // Opening a seat bars nobody, so the menu has that in place of freeing it.
  const toFree = may_free.filter((seat) => !may_release.includes(seat));
  const items = [
    !onWatchPage &&
      !rules.quick &&
      mayRename &&
      item("pencil", say.rename, () => renameInRoom(state)),
    may.includes("notify") && !rules.quick && notifications(state),
    code && item("globe", text.bar.language, languages),
    code &&
      !search && [
        !onWatchPage && item("screen", say.bigScreen, `r/${code}/watch`),
        embedItem(code),
        // A stranger's duel has the token with which this browser asks for every other.
        may.includes("rekey") &&
          !rules.quick &&
          item("local", sheetText.seats.transfer, () => transfer(code, state.playback.token)),
      ],
    toFree.map((seat) => item("close", say.free(nameOf(room, seat)), () => free(state, seat))),
  ];
  openSheet(say.settings, h("div", {}, items), callField());
}

/** @param {string} code @param {boolean} [copyNow] */
export const invite = (code, copyNow) => inviteTo(code, copyNow, embedItem(code));

/** @param {string} code */
const embedItem = (code) => item("embed", sheetText.embed.title, () => embed(code));

/** @param {string} code */
function embed(code) {
  const { title, about, address, frame } = sheetText.embed;
  const src = `${roomLink(code)}/embed`;
  // Where the two colour schemes differ, a browser gives the frame a solid background.
  const style = "border:0;color-scheme:light";
  const tag = `<iframe src="${src}" title="${text.game}" width="480" height="300" style="${style}"></iframe>`;
  /** @param {string} label @param {string} value */
  const field = (label, value) =>
    h("div", {}, h("p", { class: "line" }, label), copyable(label, value).element);
  openSheet(title, h("p", {}, about), field(address, src), field(frame, tag));
}

/** @param {ScreenState} state */
export const end = ({ playback }) => confirm(say.end, say.ending, () => playback.command("end"));

/** @param {ScreenState} state */
function notifications(state) {
  const { turnOn, turnOff } = sheetText.notify;
  if (settings.notify) return item("bell", turnOff, () => stopNotifying(state.playback));
  return availability() !== "none" && item("bell", turnOn, () => notify(state));
}

/** @param {Pick<ScreenState, "room" | "you" | "place" | "playback">} state */
export function renameInRoom(state) {
  const seats = heldSeats(state);
  const { room, place = -1 } = state;
  const own = room.queue[place] ? [room.queue[place]] : seats.map((seat) => room.seats[seat]);
  const names = own.map((player) => player?.name ?? "");
  rename(names, (name, index) => state.playback.command("rename", { seat: seats[index], name }));
}
