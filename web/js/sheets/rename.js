import { change, hasMadeUpName, settings } from "../device/settings.js";
import { lookOf } from "../ui/modes.js";
import { nameField } from "./fields.js";
import { closingThen, form, openSheet } from "./sheet.js";
import { sheetText } from "./strings.js";

/**
 * @import {Match} from "../match/match.js"
 * @import {ScreenState} from "../room/seats.js"
 */

/**
 * Nothing changes until Save. An older game may have an older name, so the device's is offered in
 * its place, unless that one was never chosen.
 * @param {string[]} names As a game has them: this device's player, and on one phone the other.
 * @param {(names: string[]) => void} [onSave]
 */
export function rename([seated, other] = [], onSave) {
  const own = (hasMadeUpName() && seated) || settings.name;
  const fields = [nameField("name", own, true), ...(other ? [nameField("partner", other)] : [])];
  const save = closingThen(() => {
    const typed = fields.map((field) => field.read());
    change({ name: typed[0], partner: typed[1] === other ? settings.partner : typed[1] });
    onSave?.(typed);
  });
  const elements = fields.map((field) => field.element);
  openSheet(sheetText.menu.rename, form(sheetText.sheets.save, save, elements));
}

/** @param {ScreenState} state @param {Match} match */
export function renameInRoom({ room, you }, match) {
  if (you === null) return rename();
  const seats = lookOf(room).passed ? [0, 1] : [you];
  rename(
    seats.map((seat) => room.seats[seat]?.name ?? ""),
    (names) => names.map((name, index) => match.command("rename", { seat: seats[index], name })),
  );
}
