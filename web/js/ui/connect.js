import { settingsEvents } from "../device/settings.js";
import { onWaking } from "../device/wake.js";
import { realTimers } from "../net/clock.js";
import { overPolling, overSocket } from "../net/transports.js";
import { lookUp, text } from "../strings.js";
import { beat } from "./dom.js";
import { toast, wordsFor } from "./toast.js";

/**
 * @import {Timers, Transport} from "../net/protocol.js"
 * @import {Page, Playback} from "../play/playback.js"
 * @import {GameStorage} from "../play/seal-log.js"
 * @import {Shell} from "./shell.js"
 */

/**
 * Wire a playback to the server, the device and a screen, and start it.
 * @template {Playback<any>} Made
 * @param {new (transports: Transport[], timers: Timers, storage: GameStorage, page: Page) => Made} Kind
 * @param {string} code @param {GameStorage} storage @param {Shell} screen
 * @param {Pick<Page, "draw" | "onState" | "onStatus" | "call" | "name">} page
 * @param {object} [refusals] The game's own words for some of them.
 */
export function connect(Kind, code, storage, screen, page, refusals = {}) {
  const playback = new Kind([overSocket(code), overPolling(code)], realTimers, storage, {
    ...page,
    beat,
    isVisible: () => !document.hidden,
    onReaction: (reaction) => screen.effects.float(reaction),
    onRefusal(refusal, wasPick) {
      const isLate = wasPick && refusal.code === "stale_round";
      toast(isLate ? text.pickTooLate : (lookUp(refusals, refusal.reason) ?? wordsFor(refusal)));
    },
    onUnsent: (willRetry) => toast(willRetry ? text.notSentYet : text.notSent),
  });
  settingsEvents.addEventListener("change", () => playback.draw());
  onWaking(() => playback.wake());
  playback.wake();
  return playback;
}
