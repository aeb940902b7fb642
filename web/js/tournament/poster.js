import { qrCode, roomLink, siteLink } from "../net/api.js";
import { text } from "../strings.js";
import { fill, h } from "../ui/dom.js";

const RETRY_MS = 2000;

/** The address that can be typed in place of scanning. @param {string} code */
export const address = (code, ending = "") =>
  h(
    "p",
    { class: "typed", dir: "ltr", translate: "no" },
    h("span", {}, `${siteLink.replace(/^\w+:\/\//, "")}`),
    h("b", {}, code + ending),
  );

/** @param {string} code */
export function qrPicture(code) {
  const element = h("div", { class: "big-qr" });
  const load = () =>
    qrCode(roomLink(code)).then(
      (src) => fill(element, h("img", { src, alt: text.notes.qr })),
      () => setTimeout(load, RETRY_MS),
    );
  load();
  return element;
}
