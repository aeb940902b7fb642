import { text } from "../strings.js";
import { h } from "./dom.js";

/**
 * @import {Refusal} from "../net/protocol.js"
 * @import {Words} from "../strings.js"
 */

const TOAST_MS = 4500;

/** @param {Words} words */
export function toast(words) {
  document.querySelector(".toast")?.remove();
  const note = h("p", { class: "toast", role: "alert" }, words);
  (document.querySelector("dialog[open]") ?? document.querySelector("main"))?.append(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** A reason that the page has no words for keeps the server's. @param {Refusal} refusal */
export const wordsFor = ({ reason, message }) => text.refusals[reason] ?? message;
