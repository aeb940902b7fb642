import { bookmark, storageFor, throwawayStorage, tokenInLink } from "../device/storage.js";
import { keepAwake } from "../device/wake.js";
import { goTo, root } from "../net/api.js";
import { onDemand } from "../sheets/actions.js";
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
const controls = onDemand(() => import("../tournament/controls.js"));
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
    screen.fetch(newest);
    if (projector) return;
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
  if (watching) return;

  /** The address is the link that people pass on, so it must not keep the token. */
  function offerControls() {
    const token = tokenInLink();
    if (!token) return;
    history.replaceState(history.state, "", location.pathname + location.search);
    if (token !== storage.token) controls.offer(code, token, storage.token);
  }
  addEventListener("hashchange", offerControls);
  offerControls();
}

main();
