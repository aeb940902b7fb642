import { addBookmark, dropBookmark, storageFor, throwawayStorage } from "../device/rooms.js";
import { settingsEvents } from "../device/settings.js";
import { keepAwake, onWaking } from "../device/wake.js";
import { root } from "../net/api.js";
import { realTimers } from "../net/clock.js";
import { overPolling, overSocket } from "../net/transports.js";
import { lookUp, text } from "../strings.js";
import { Follower } from "../tournament/follower.js";
import { words } from "../tournament/strings.js";
import { beat } from "../ui/dom.js";
import { toast, wordsFor } from "../ui/toast.js";

/** @import {Shown} from "../tournament/protocol.js" */

const { code = "", watching } = document.documentElement.dataset;
const title = document.title;
/** Someone who has joined for the next game watches only this one. */
const [, onlyGame] = /^#game-(\d+)$/.exec(location.hash) ?? [];

async function main() {
  // Thousands of phones load this page at once, and none of them needs the projector's code.
  const projector = watching && new (await import("../tournament/projector.js")).Projector();
  const screen = projector || new (await import("../tournament/phone.js")).Phone();
  /** @type {Shown | undefined} */
  let latest;
  /** @type {boolean | undefined} */
  let hasAPart;

  /** @param {Shown | undefined} shown */
  function draw(shown) {
    if (!shown) return;
    latest = shown;
    screen.draw(shown, follower);
    keepAwake(!!watching || shown.tournament.phase !== "over");
  }

  /** @type {Follower} */
  const follower = new Follower(
    [overSocket(code), overPolling(code)],
    realTimers,
    watching ? throwawayStorage() : storageFor(code),
    {
      draw,
      beat,
      call: () => text.calls.usual.words,
      isVisible: () => !document.hidden,
      onState(newest) {
        const { host, status, due } = newest.me;
        if (projector && newest.tournament.number > Number(onlyGame))
          return location.replace(`${root}r/${code}`);
        if (projector) return projector.hear(newest);
        document.title = due ? `${text.tab.yourMove} · ${text.game}` : title;
        if (hasAPart === (host || status !== "watching")) return;
        hasAPart = host || status !== "watching";
        (hasAPart ? addBookmark : dropBookmark)(code);
      },
      onReaction: (reaction) => screen.frame.flourishes.float(reaction),
      onStatus(status, refusal) {
        screen.frame.showStatus(status);
        if (refusal) toast(wordsFor(refusal));
        if (status === "gone") location.assign(`${root}r/${code}`);
      },
      onRefusal(refusal, wasPick) {
        const isLate = wasPick && refusal.code === "stale_round";
        toast(
          isLate ? text.pickTooLate : (lookUp(words.refusals, refusal.reason) ?? wordsFor(refusal)),
        );
      },
      onUnsent: (willRetry) => toast(willRetry ? text.notSentYet : text.notSent),
    },
  );

  document.body.replaceChildren(screen.element);
  settingsEvents.addEventListener("change", () => draw(latest));
  onWaking(() => follower.wake());
  follower.wake();
}

main();
