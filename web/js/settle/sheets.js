import { availability } from "../device/push.js";
import { change, settings } from "../device/settings.js";
import { nameOf } from "../room/seats.js";
import { notify as offerToNotify, stopNotifying } from "../room/sheets/notify.js";
import { transfer } from "../room/sheets/seats.js";
import { nameField } from "../sheets/fields.js";
import { invite } from "../sheets/invite.js";
import { languages, rename } from "../sheets/personal.js";
import { receipt as showReceipt } from "../sheets/receipt.js";
import { closingThen, confirm, form, item, openSheet, sheetText } from "../sheets/sheet.js";
import { text } from "../strings.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { say } from "./wording.js";

/**
 * @import {SettlePlayback} from "./playback.js"
 * @import {Shown} from "./protocol.js"
 */

export { keepNotifying } from "../room/sheets/notify.js";
export { closeSheet } from "../sheets/sheet.js";

const words = sheetText.menu;

/** @param {Shown} shown @param {boolean} onWatchPage */
export function menu(shown, onWatchPage) {
  const { room, may, playback } = shown;
  const { code, result } = room;
  const leave = () => confirm(words.leave, say.leaving, () => playback.command("leave"));
  const items = [
    item("qr", text.actions.invite, () => invite(code)),
    shown.receipt && item("checked", text.actions.receipt, () => receipt(shown)),
    result && !shown.receipt && item("list", say.lastResult, `r/${code}/s/${result.series}`),
    item("help", text.bar.how, `how?from=r/${code}${onWatchPage ? "/watch" : ""}`),
    item("options", words.settings, () => settingsSheet(shown, onWatchPage)),
    may.includes("leave") && room.phase === "playing" && item("join", words.leave, leave),
  ];
  openSheet(text.bar.menu, h("div", {}, items));
}

/** @param {Shown} shown @param {boolean} onWatchPage */
function settingsSheet(shown, onWatchPage) {
  const { room, you, may, may_free = [], playback } = shown;
  const player = room.seats[you ?? -1];
  const renameSeat = () =>
    player ? rename([player.name], (name) => playback.command("rename", { name })) : rename();
  const { turnOn, turnOff } = sheetText.notify;
  const notifications = settings.notify
    ? item("bell", turnOff, () => stopNotifying(playback))
    : availability() !== "none" && item("bell", turnOn, () => notify(shown));
  const items = [
    (player || (!onWatchPage && may.includes("picks"))) && item("pencil", words.rename, renameSeat),
    may.includes("notify") && notifications,
    item("globe", text.bar.language, languages),
    !onWatchPage && item("screen", words.bigScreen, `r/${room.code}/watch`),
    may.includes("rekey") &&
      item("local", sheetText.seats.transfer, () => transfer(room.code, playback.token)),
    may_free.map((seat) => item("close", words.free(nameOf(room, seat)), () => free(shown, seat))),
  ];
  openSheet(words.settings, h("div", {}, items));
}

/** @param {SettlePlayback} playback */
export function askName(playback) {
  const field = nameField("name", settings.name, true);
  const send = closingThen(() => {
    change({ name: field.read() });
    playback.send();
  });
  openSheet(text.hints.name, form(say.send, send, field.element));
}

/** @param {Shown} shown */
export const notify = (shown) => offerToNotify(shown, say.notify);

/** @param {Shown} shown */
export const start = ({ room: { round }, playback }) =>
  confirm(say.settleNow, say.settling, () => playback.command("start", { round }));

/** The round goes on when a seat changes hands, so it can't say who is meant. @param {Shown} shown @param {number} seat */
function free({ room, playback }, seat) {
  const name = nameOf(room, seat);
  confirm(words.free(name), words.freeing, () =>
    playback.latest?.room.seats[seat]?.label === name
      ? playback.command("free", { seat, round: room.round })
      : toast(text.refusals.round_over),
  );
}

/** @param {Shown} shown */
export function receipt(shown) {
  const { result } = shown.room;
  const found = shown.playback.receiptIn(shown);
  if (!result || !found) return;
  const lines = [
    found.isResealed && say.receipt.resealed,
    found.isLotSound ? result.show.by_lot && say.receipt.lot : say.receipt.wrongLot,
  ];
  showReceipt(result.seats, found, ...lines.map((line) => line && h("p", {}, line)));
}
