import { bookmark } from "../device/storage.js";
import { sheets } from "../sheets/actions.js";
import { text } from "../strings.js";
import { h } from "../ui/dom.js";
import { showEmptyPage } from "../ui/shell.js";

/** @param {string} code @param {boolean} hasExpired Whether it is known to have existed. */
export function showMissing(code, hasExpired) {
  const say = text.missing;
  const retype = h("button", { class: "button", onclick: () => sheets.join() }, say.retype);
  bookmark(code, false);
  showEmptyPage(hasExpired ? say.expired : say, retype);
}
