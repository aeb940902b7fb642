import { qrCode, roomLink, siteLink } from "../net/api.js";
import { text } from "../strings.js";
import { fill, h } from "./dom.js";

const RETRY_MS = 2000;

/** The address that can be typed in place of scanning. @param {string} code */
export const address = (code, ending = "") =>
  h(
    "p",
    { class: "address", dir: "ltr", translate: "no" },
    h("span", {}, siteLink.replace(/^\w+:\/\//, "")),
    h("b", {}, code + ending),
  );

/** A screen that is left to itself must get its code in the end. @param {string} code */
export function bigQr(code) {
  const element = h("div", { class: "big-qr" });
  const load = () =>
    qrCode(roomLink(code)).then(
      (src) => fill(element, h("img", { src, alt: text.notes.qr })),
      () => setTimeout(load, RETRY_MS),
    );
  load();
  return element;
}
