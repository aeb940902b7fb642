import { nameOf } from "../room/seats.js";
import { text } from "../strings.js";
import { h } from "../ui/dom.js";
import { button, closingThen, confirm, openSheet } from "./sheet.js";
import { sheetText } from "./strings.js";

/**
 * Sheets that change who has a seat. Each command names the round that its sheet was opened in, so
 * that it can't fall on someone who has sat down since.
 *
 * @import {Match} from "../match/match.js"
 * @import {ScreenState} from "../room/seats.js"
 */

const say = sheetText.seats;
const { voids, freeing } = sheetText.menu;

/** @param {ScreenState} state @param {Match} match @param {number} seat */
export const release = ({ room }, match, seat) =>
  confirm(text.hints.release(nameOf(room, seat)), [say.releasing, " ", voids], () =>
    match.command("release", { seat, round: room.round }),
  );

/** @param {ScreenState} state @param {Match} match @param {number} seat */
export const free = ({ room }, match, seat) =>
  confirm(sheetText.menu.free(nameOf(room, seat)), [freeing, " ", voids], () =>
    match.command("free", { seat, round: room.round }),
  );

/** @param {Match} match */
export const leave = (match) => confirm(sheetText.menu.leave, voids, () => match.command("leave"));

/** For a player who has come in another browser. @param {ScreenState} state @param {Match} match */
export function wayBack({ room, may_claim = [] }, match) {
  const claims = may_claim.map((seat) => {
    const claim = closingThen(() => match.command("claim", { seat }));
    return button(text.actions.iAm(nameOf(room, seat)), claim, "primary");
  });
  openSheet(
    say.wayBack,
    h("p", {}, say.otherBrowser, " ", claims.length ? say.ask : say.stillOpen),
    claims,
    h("p", { class: "aside" }, say.byLink),
  );
}
