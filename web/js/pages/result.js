import { get, root } from "../net/api.js";
import { details, shareResult } from "../room/actions.js";
import { boardFor } from "../room/boards.js";
import { captionFor, Notes } from "../room/caption.js";
import { atResult } from "../room/playback.js";
import { withComputersName } from "../room/wording.js";
import { linkAction, some } from "../sheets/actions.js";
import { text } from "../strings.js";
import { fill, h, set } from "../ui/dom.js";
import { describe, keepTrying, Shell, showEmptyPage } from "../ui/shell.js";

/**
 * @import {Rules} from "../net/protocol.js"
 * @import {Result, ScreenState, View} from "../room/protocol.js"
 */

const { code = "", series } = document.documentElement.dataset;

/** @param {Rules} rules @param {Result} result */
function show(rules, result) {
  // Nothing here may change later, so it leaves out who has left since.
  const seats = result.seats.map((player) => player && { ...player, left: false });
  const empty = /** @type {View} */ (/** @type {unknown} */ ({ code, rules, queue: [] }));
  const room = atResult(empty, { ...result, seats });
  const reveal = result.ended ? null : result.last;
  // Nobody is seated here, and nothing is under way.
  const still = { room, reveal, you: null, may: [], count: null, shout: null, onWatchPage: true };
  const state = /** @type {ScreenState} */ (/** @type {unknown} */ (still));

  const [shell, board, notes] = [new Shell(), boardFor(room), new Notes()];
  board.draw(state);
  notes.draw(state);
  set(shell.element, { "data-phase": "over" });
  shell.showTitle(text.bar.over, describe(rules));
  fill(shell.above, notes.elements);
  fill(shell.arena, board.element);
  shell.caption.draw(captionFor(state, null));
  shell.side.show([details(state), linkAction("openRoom", `r/${code}`)]);
  shell.dock.show(some(linkAction("newGame", "", "large primary"), shareResult(room, "large")));
  shell.mount();
}

keepTrying(async () => {
  const reply = await get(`rooms/${code}/series?before=${Number(series) + 1}&limit=1`);
  // The room has expired since the page was served, or the store was down and it is the wrong page.
  if (reply.code === "not_found" || reply.rules?.mode === "settle") return location.reload();
  if (!reply.series) throw new Error(reply.message);
  if (reply.series[0]?.series === Number(series))
    return show(reply.rules, withComputersName(reply, reply.series[0]));
  const room = h("a", { class: "button", href: `${root}r/${code}` }, text.actions.openRoom);
  const isReopened = reply.reopened.includes(Number(series));
  showEmptyPage(isReopened ? text.missing.reopened : text.missing.result, room);
});
