import { seatFragment } from "../device/storage.js";
import { qrCode, roomLink } from "../net/api.js";
import { text } from "../strings.js";
import { fill, h } from "../ui/dom.js";
import { button, eventually, openSheet, sheetText } from "./sheet.js";

/**
 * @import {Message} from "../device/share.js"
 * @import {Words} from "../strings.js"
 * @import {Child} from "../ui/dom.js"
 */

const say = sheetText.invite;

/** @param {string} link */
export const qrPicture = (link) =>
  eventually(
    qrCode(link).then((src) => h("img", { src, alt: text.notes.qr })),
    "qr",
  );

/** Text in a field with a Copy button, which needs no clipboard API. @param {string} label @param {string} value */
export function copyable(label, value) {
  const field = h("input", { value, readonly: true, dir: "auto", "aria-label": label });
  const outcome = h("p", { class: "aside", role: "status" });
  async function copy() {
    field.select();
    const copied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    fill(outcome, copied || document.execCommand("copy") ? say.copied : say.copyByHand);
  }
  const row = h("div", { class: "copy" }, field, button(say.copy, copy, "primary"));
  return { copy, element: h("div", {}, row, outcome) };
}

/** @param {string} code @param {boolean} [copyNow] In place of a share sheet that isn't there.
 * @param {Child} [more] */
export async function invite(code, copyNow, more) {
  const link = copyable(say.link, roomLink(code));
  const typed = [
    h("p", { class: "aside" }, say.code),
    h("p", { class: "room-code", translate: "no" }, code),
  ];
  const content = [qrPicture(roomLink(code)), h("div", {}, typed), link.element, more];
  await openSheet(text.actions.invite, ...content);
  if (copyNow) link.copy();
}

/** A link that gives away a token. @param {Words} title @param {Words} warning @param {string} code @param {string} token */
export function secretLink(title, warning, code, token) {
  const link = roomLink(code) + seatFragment(token);
  return openSheet(title, h("p", {}, warning), qrPicture(link), copyable(say.link, link).element);
}

/** In place of a share sheet that isn't there. @param {string} title @param {Message} message */
export async function copyMessage(title, message) {
  const field = copyable(say.message, `${message.text} ${message.url}`);
  await openSheet(title, h("p", {}, say.paste), field.element);
  field.copy();
}
