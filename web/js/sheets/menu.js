import { availability } from "../device/push.js";
import { settings } from "../device/settings.js";
import { root } from "../net/api.js";
import { nameOf } from "../room/seats.js";
import { text } from "../strings.js";
import { h, icon } from "../ui/dom.js";
import { lookOf } from "../ui/modes.js";
import { callField } from "./fields.js";
import { habits } from "./habits.js";
import { invite } from "./invite.js";
import { languages } from "./language.js";
import { notify, stopNotifying } from "./notify.js";
import { renameInRoom } from "./rename.js";
import { results } from "./results.js";
import { transfer } from "./seat-links.js";
import { free, leave, release, wayBack } from "./seats.js";
import { openSheet } from "./sheet.js";
import { sheetText } from "./strings.js";

/**
 * @import {Match} from "../match/match.js"
 * @import {ScreenState} from "../room/seats.js"
 * @import {Words} from "../strings.js"
 */

const say = sheetText.menu;

/** @param {string} picture @param {Words} label @param {string | (() => unknown)} target */
export function item(picture, label, target) {
  const content = [icon(picture), h("span", {}, label)];
  if (typeof target !== "string") return h("button", { class: "item", onclick: target }, content);
  return h("a", { class: "item", href: root + target, target: "_blank" }, content);
}

/** @param {ScreenState} state @param {Match} match */
export function menu(state, match) {
  const { room, you, may, may_release, may_free = [], onWatchPage } = state;
  const { code } = room;
  const mayRename = ["rename", "join", "queue"].some((command) => may.includes(command));
  // Opening a seat bars nobody, so it is offered in place of freeing it.
  const toFree = may_free.filter((seat) => !may_release.includes(seat));
  const items = [
    item("qr", sheetText.invite.title, () => invite(code)),
    !onWatchPage && mayRename && item("pencil", say.rename, () => renameInRoom(state, match)),
    item("list", say.history, () => results(room)),
    lookOf(room).scored &&
      item("chart", you === null ? text.actions.everyonesHabits : text.actions.habits, () =>
        habits(state),
      ),
    may.includes("notify") && notifications(state, match),
    !onWatchPage && item("screen", say.bigScreen, `r/${code}/watch`),
    may.includes("rekey") &&
      item("local", sheetText.seats.transfer, () => transfer(code, match.token)),
    !onWatchPage &&
      may.includes("claim") &&
      item("local", sheetText.seats.wayBack, () => wayBack(state, match)),
    item("globe", text.bar.language, languages),
    item("help", text.bar.how, `how?from=r/${code}${onWatchPage ? "/watch" : ""}`),
    may_release.map((seat) =>
      item("join", text.hints.release(nameOf(room, seat)), () => release(state, match, seat)),
    ),
    toFree.map((seat) =>
      item("close", say.free(nameOf(room, seat)), () => free(state, match, seat)),
    ),
    may.includes("leave") &&
      lookOf(room).guests &&
      item("join", say.leave, () => leave(state, match)),
  ];
  openSheet(text.bar.menu, h("div", {}, items), callField());
}

/** @param {ScreenState} state @param {Match} match */
function notifications(state, match) {
  const { turnOn, turnOff } = sheetText.notify;
  if (settings.notify) return item("bell", turnOff, () => stopNotifying(match));
  return availability() !== "none" && item("bell", turnOn, () => notify(state, match));
}
