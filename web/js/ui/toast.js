import { language, lookUp, text } from "../strings.js";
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

/**
 * Why a request failed. The server's own sentence is the most exact, but it is in English.
 * @param {Refusal | null} refusal Null if no answer came.
 */
export function wordsFor(refusal) {
  if (!refusal) return text.unreachable;
  const general = lookUp(text.refusalCodes, refusal.code) ?? text.refusalCodes.not_allowed;
  return lookUp(text.refusals, refusal.reason) ?? (language === "en" ? refusal.message : general);
}
