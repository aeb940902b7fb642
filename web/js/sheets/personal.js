/** What is this device's own in every game: its name and its language. */

import languageNames from "../../words/languages.js";
import { saveLanguage } from "../device/language.js";
import { change, hasMadeUpName, isMadeUp, settings } from "../device/settings.js";
import { language, text } from "../strings.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { nameField } from "./fields.js";
import { closingThen, form, openSheet, sheetText } from "./sheet.js";

/**
 * Nothing changes until Save. An older game may have an older name, so the device's is suggested in
 * its place, unless that one was never chosen.
 * @param {string[]} names As a game has them: this device's player, and on one phone the other.
 * @param {(name: string, index: number) => void} [onSave]
 */
export function rename(names = [], onSave) {
  const [seated, other] = names;
  const own = (hasMadeUpName() && seated) || settings.name;
  const fields = [nameField("name", own, true), ...(other ? [nameField("partner", other)] : [])];
  const save = closingThen(() => {
    const typed = fields.map((field) => field.read());
    change({ name: typed[0], partner: typed[1] === other ? settings.partner : typed[1] });
    if (onSave) typed.slice(0, names.length).forEach(onSave);
  });
  const elements = fields.map((field) => field.element);
  openSheet(sheetText.menu.rename, form(sheetText.sheets.save, save, elements));
}

export function languages() {
  const buttons = Object.entries(languageNames).map(([tag, name]) => {
    const isChosen = tag === language;
    const state = { class: isChosen ? "button primary" : "button", "aria-pressed": `${isChosen}` };
    return h("button", { ...state, lang: tag, translate: "no", onclick: () => choose(tag) }, name);
  });
  const note = h("p", { class: "aside" }, sheetText.language.byModel);
  openSheet(text.bar.language, h("div", { class: "languages" }, buttons), note);
}

/** @param {string} tag */
async function choose(tag) {
  if (!(await saveLanguage(tag))) return toast(text.unreachable);
  // A blank name is made up again, in the new language.
  if (isMadeUp(settings.name)) change({ name: "" });
  if (isMadeUp(settings.partner)) change({ partner: "" });
  location.reload();
}
