import { availability, serverKey, subscribe, unsubscribe } from "../../device/push.js";
import { change } from "../../device/settings.js";
import { seatFragment } from "../../device/storage.js";
import { roomLink, root } from "../../net/api.js";
import { copyable } from "../../sheets/invite.js";
import { button, closeSheet, openSheet, problemLine, sheetText } from "../../sheets/sheet.js";
import { language } from "../../strings.js";
import { fill, h, set } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";

/** @typedef {import("../../play/playback.js").Playback<any>} AnyPlayback */

const say = sheetText.notify;
const ASKING_MS = 5000;
const GONE = "subscription_gone";

/** A browser asks for permission only within a tap, so the sheet has a button of its own.
 * @param {{room: {code: string}, playback: AnyPlayback}} state
 * @param {Pick<typeof say, "title" | "promise" | "on">} [words] */
export function notify({ room, playback }, words = say) {
  if (availability() === "install") return explainHomeScreen(room.code, playback.token);
  const problem = problemLine();
  const start = button(say.turnOn, turnOn, "primary");
  async function turnOn() {
    if (start.hasAttribute("aria-disabled")) return;
    set(start, { "aria-disabled": "true", class: "button idle" });
    fill(problem);
    // A browser may ask with no more than an icon, and wait for ever.
    const hint = setTimeout(() => fill(problem, say.asking), ASKING_MS);
    const isAllowed = (await Notification.requestPermission()) === "granted";
    clearTimeout(hint);
    fill(problem);
    const outcome = isAllowed ? await register(playback).catch(() => "failed") : "denied";
    set(start, { "aria-disabled": null, class: "button primary" });
    if (outcome === "denied" || outcome === "failed") return fill(problem, say[outcome]);
    if (start.isConnected) closeSheet();
    if (outcome === "refused") return;
    change({ notify: true });
    toast(words.on);
  }
  openSheet(words.title, h("p", {}, words.promise), problem, start);
}

/** One yes serves every game that this browser plays. @param {AnyPlayback} playback */
export async function keepNotifying(playback) {
  const isAllowed = availability() === "ready" && Notification.permission === "granted";
  // If the server is out of reach, that says nothing of the subscription.
  if (isAllowed && (await register(playback).catch(() => null)) !== "failed") return;
  change({ notify: false });
  toast(say.off);
}

/**
 * Give the seat this browser's subscription, and a new one if the server knows that to be dead.
 * @param {AnyPlayback} playback @param {string} [dead]
 * @returns {Promise<"on" | "refused" | "failed">} The page shows a refusal itself.
 */
async function register(playback, dead) {
  const subscription = await subscribe(await serverKey(), dead);
  if (!subscription) return "failed";
  const refusal = await playback.command("notify", { subscription, language }, GONE);
  if (refusal?.reason !== GONE) return refusal ? "refused" : "on";
  return dead ? "failed" : register(playback, subscription.endpoint);
}

/** Other rooms forget the subscription when they find it dead. @param {AnyPlayback} playback */
export async function stopNotifying(playback) {
  closeSheet();
  change({ notify: false });
  playback.command("notify", { subscription: null });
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
  function setAddress(fragment, query) {
    history.replaceState(history.state, "", pathname + fragment);
    const manifest = `${root}manifest.webmanifest${query}`;
    document.querySelector("link[rel=manifest]")?.setAttribute("href", manifest);
  }
  setAddress(seatFragment(token), "?here");
  sheet.addEventListener("close", () => setAddress("", ""));
}
