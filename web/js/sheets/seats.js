import { nameOf, players } from "../room/seats.js";
import { text } from "../strings.js";
import { h } from "../ui/dom.js";
import { lookOf } from "../ui/modes.js";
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
export function release(state, match, seat, title = text.hints.release(nameOf(state.room, seat))) {
  const { room, you } = state;
  const isUnderWay = !lookOf(room).scored && room.phase === "playing";
  const inAGame = you === null ? say.abandons : say.putsOut;
  confirm(title, isUnderWay ? inAGame : withVoiding(state, say.releasing), () =>
    match.command("release", { seat, round: room.round }),
  );
}

/** @param {ScreenState} state @param {Match} match @param {number} seat */
export const free = (state, match, seat) =>
  confirm(sheetText.menu.free(nameOf(state.room, seat)), withVoiding(state, freeing), () =>
    match.command("free", { seat, round: state.room.round }),
  );

/** @param {ScreenState} state @param {Match} match */
export const leave = ({ room }, match) =>
  confirm(sheetText.menu.leave, lookOf(room).scored ? voids : say.rejoin, () =>
    match.command("leave"),
  );

/** @param {ScreenState} state @param {string} sentence */
const withVoiding = ({ room }, sentence) =>
  lookOf(room).scored ? [sentence, " ", voids] : sentence;

/** For a player who has come in another browser. @param {ScreenState} state @param {Match} match */
export function wayBack({ room, may_claim = [] }, match) {
  const claims = may_claim.map((seat) => {
    const claim = closingThen(() => match.command("claim", { seat }));
    return button(text.actions.iAm(nameOf(room, seat)), claim, "primary");
  });
  const { guests } = lookOf(room);
  const here = !claims.length ? say.stillOpen : players(room).length > 1 ? say.ask : say.alone;
  openSheet(
    say.wayBack,
    h("p", {}, say.otherBrowser, " ", guests ? here : say.nobodyToAsk),
    claims,
    guests && h("p", { class: "aside" }, say.byLink),
  );
}
