import names from "../../words/languages.js";
import { saveLanguage } from "../device/language.js";
import { change, isMadeUp, settings } from "../device/settings.js";
import { language } from "../language.js";
import { text } from "../strings.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { openSheet } from "./sheet.js";
import { sheetText } from "./strings.js";

export function languages() {
  const buttons = Object.entries(names).map(([tag, name]) => {
    const isChosen = tag === language;
    const look = { class: isChosen ? "button primary" : "button", "aria-pressed": `${isChosen}` };
    return h("button", { ...look, lang: tag, translate: "no", onclick: () => choose(tag) }, name);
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
