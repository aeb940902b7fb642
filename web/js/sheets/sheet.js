import catalogue from "../../words/sheets.js";
import { catchBack } from "../device/storage.js";
import { root } from "../net/api.js";
import { text, worded } from "../strings.js";
import { asset, beat, fill, h, icon, set } from "../ui/dom.js";
import { barButton } from "../ui/shell.js";

/**
 * @import {Words} from "../strings.js"
 * @import {Child} from "../ui/dom.js"
 */

/** The words that only sheets show. */
export const sheetText = worded(catalogue);

/** @type {Promise<unknown> | undefined} */
let styled;
let settling = 0;

/** The second half of a double tap would land on whatever has just come under the finger. */
function ignoreTapsForABeat() {
  const { classList } = document.documentElement;
  classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => classList.remove("settling"), beat());
}

export function closeSheet() {
  ignoreTapsForABeat();
  const dialog = document.querySelector("dialog");
  if (dialog?.close) dialog.close();
  else dialog?.dispatchEvent(new Event("close"));
  dialog?.remove();
  return !!dialog;
}

/** Slide a sheet over the page, in place of any other. @param {Words} title @param {Child[]} content */
export async function openSheet(title, ...content) {
  styled ??= new Promise((done) => {
    const href = asset("css/sheets.css");
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
  await styled;
  closeSheet();
  catchBack(closeSheet);
  const close = barButton("close", sheetText.sheets.close, closeSheet);
  const dialog = h(
    "dialog",
    { class: "sheet side-0", "aria-labelledby": "sheet-title" },
    h("div", { class: "sheet-top" }, h("h2", { id: "sheet-title" }, title), close),
    h("div", { class: "sheet-body", tabindex: 0 }, content),
  );
  dialog.addEventListener("click", ({ target }) => target === dialog && closeSheet());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  if (dialog.showModal) dialog.showModal();
  // Safari has had dialogs only since 15.4.
  else set(dialog, { open: true, role: "dialog", "aria-modal": "true", "data-plain": true });
  return dialog;
}

/** A place for what is still being fetched. @param {Promise<Child>} content */
export function eventually(content, kind = "stack") {
  const place = h("div", { class: kind }, h("p", { class: "aside" }, sheetText.sheets.loading));
  content.then(
    (child) => fill(place, child),
    () => fill(place, h("p", { class: "problem" }, text.unreachable)),
  );
  return place;
}

/** @param {Words} label @param {() => unknown} onclick */
export const button = (label, onclick, kind = "") =>
  h("button", { type: "button", class: `button ${kind}`, onclick }, h("span", {}, label));

/** A line of a menu. @param {string} picture @param {Words} label @param {string | (() => unknown)} target */
export function item(picture, label, target) {
  const content = [icon(picture), h("span", {}, label)];
  if (typeof target !== "string") return h("button", { class: "item", onclick: target }, content);
  return h("a", { class: "item", href: root + target, target: "_blank" }, content);
}

/** Where a sheet says what went wrong. */
export const problemLine = () => h("p", { class: "problem", role: "alert" });

/** Fields that Enter or the button submits. @param {Words} label @param {() => unknown} submit @param {Child[]} fields */
export function form(label, submit, ...fields) {
  const send = h("button", { class: "button primary" }, label);
  const element = h("form", { class: "stack" }, fields, send);
  // Safari would take the Enter that confirms an input method's text for a submission.
  element.onkeydown = (event) => {
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229))
      event.preventDefault();
  };
  element.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return element;
}

/** @param {Words} title @param {Words} warning @param {() => unknown} proceed */
export function confirm(title, warning, proceed) {
  const yes = button(sheetText.menu.confirm, closingThen(proceed), "primary");
  openSheet(title, h("p", {}, warning), yes);
}

/** @param {() => unknown} action */
export const closingThen = (action) => () => {
  closeSheet();
  action();
};
