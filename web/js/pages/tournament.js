import { bookmark, storageFor, throwawayStorage } from "../device/storage.js";
import { keepAwake } from "../device/wake.js";
import { goTo, root } from "../net/api.js";
import { text } from "../strings.js";
import { TournamentPlayback } from "../tournament/playback.js";
import { words } from "../tournament/wording.js";
import { connect } from "../ui/shell.js";
import { toast, wordsFor } from "../ui/toast.js";

/**
 * @import {Refusal, Status} from "../net/protocol.js"
 * @import {Shown, State} from "../tournament/protocol.js"
 */

const { code = "", watching } = document.documentElement.dataset;
const title = document.title;
/** Someone who has joined for the next game watches only this one. */
const [, onlyGame] = /^#game-(\d+)$/.exec(location.hash) ?? [];

async function main() {
  // Thousands of phones load this page at once, and none of them needs the projector's code.
  const projector = watching && new (await import("../tournament/projector.js")).Projector();
  const screen = projector || new (await import("../tournament/phone.js")).Phone();
  /** @type {boolean | undefined} */
  let hasAPart;

  /** @param {Shown} shown */
  function draw(shown) {
    screen.draw(shown);
    keepAwake(!!watching || shown.tournament.phase !== "over");
  }

  /** @param {State} newest */
  function onState(newest) {
    const { host, status, due } = newest.me;
    if (projector && newest.tournament.number > Number(onlyGame))
      return location.replace(`${root}r/${code}`);
    if (projector) return projector.fetchBoard(newest);
    document.title = due ? `${text.tab.yourMove} · ${text.game}` : title;
    if (hasAPart === (host || status !== "watching")) return;
    hasAPart = host || status !== "watching";
    bookmark(code, hasAPart);
  }

  /** @param {Status} status @param {Refusal} [refusal] */
  function onStatus(status, refusal) {
    screen.showStatus(status);
    if (refusal) toast(wordsFor(refusal));
    if (status === "gone") goTo(`r/${code}`);
  }

  const storage = watching ? throwawayStorage() : storageFor(code);
  const page = { draw, onState, onStatus, call: () => text.calls.usual.words };
  screen.mount();
  connect(TournamentPlayback, code, storage, screen, page, words.refusals);
}

main();
