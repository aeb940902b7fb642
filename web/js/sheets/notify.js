import { availability, current, subscribe, unsubscribe } from "../device/push.js";
import { change } from "../device/settings.js";
import { language } from "../language.js";
import { roomLink, root } from "../net/api.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { copyable } from "./invite.js";
import { seatFragment } from "./seat-links.js";
import { button, closeSheet, openSheet } from "./sheet.js";
import { sheetText } from "./strings.js";

/**
 * @import {Match} from "../match/match.js"
 * @import {ScreenState} from "../room/seats.js"
 */

const say = sheetText.notify;

/** A browser asks for permission only within a tap, so the sheet has a button of its own.
 * @param {ScreenState} state @param {Match} match */
export function notify({ room }, match) {
  if (availability() === "install") return explainHomeScreen(room.code, match.token);
  const problem = h("p", { class: "problem", role: "alert" });
  async function turnOn() {
    const subscription = await subscribe().catch(() => undefined);
    if (!subscription) return fill(problem, subscription === null ? say.denied : say.failed);
    closeSheet();
    if (await match.command("notify", { subscription, language })) return;
    change({ notify: true });
    toast(say.on);
  }
  openSheet(say.title, h("p", {}, say.promise), problem, button(say.turnOn, turnOn, "primary"));
}

/** One yes serves every game that this browser plays. @param {Match} match */
export async function keepNotifying(match) {
  const subscription = await current();
  if (subscription) match.command("notify", { subscription, language });
  else change({ notify: false });
}

/** Other rooms forget the subscription when they find it dead. @param {Match} match */
export async function stopNotifying(match) {
  closeSheet();
  change({ notify: false });
  match.command("notify", { subscription: null });
  await unsubscribe();
  toast(say.off);
}

/**
 * The Home Screen has storage of its own, so while the sheet is open the page's address carries
 * the seat, and its manifest says to start at that address.
 * @param {string} code @param {string} token
 */
async function explainHomeScreen(code, token) {
  const steps = say.steps.map((step) => h("li", {}, step));
  const sheet = await openSheet(
    say.title,
    h("p", {}, say.needsHomeScreen),
    h("ol", { class: "steps" }, steps),
    h("p", { class: "aside" }, say.orPaste),
    copyable(sheetText.invite.link, roomLink(code) + seatFragment(token)).element,
  );
  const { pathname } = location;
  /** @param {string} fragment @param {string} query */
  function advertise(fragment, query) {
    history.replaceState(history.state, "", pathname + fragment);
    const manifest = `${root}manifest.webmanifest${query}`;
    document.querySelector("link[rel=manifest]")?.setAttribute("href", manifest);
  }
  advertise(seatFragment(token), "?here");
  sheet.addEventListener("close", () => advertise("", ""));
}
