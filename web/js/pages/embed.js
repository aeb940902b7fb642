/** The board alone, for another site's page. It has nothing to tap, and makes no sound. */

import { throwawayStorage } from "../device/storage.js";
import { boardFor } from "../room/boards.js";
import { RoomPlayback } from "../room/playback.js";
import { withComputersName } from "../room/wording.js";
import { text } from "../strings.js";
import { fill, h, set } from "../ui/dom.js";
import { pump } from "../ui/hands.js";
import { connect, Shell } from "../ui/shell.js";

/** @import {Shown} from "../room/protocol.js" */

const { code = "" } = document.documentElement.dataset;
const shell = new Shell();
/** @type {ReturnType<typeof boardFor> | undefined} */
let board;
/** @type {Shown["count"]} */
let lastCount = null;

/** @param {Shown} shown */
function draw(shown) {
  const room = withComputersName(shown.room, shown.room);
  if (!board) {
    board = boardFor(room);
    shell.arena.append(board.element, shell.effects.element);
  }
  board.draw({ ...shown, room, onWatchPage: true, maySit: false });
  set(shell.element, { "data-phase": shown.count ? "counting" : room.phase });
  if (shown.count && shown.count !== lastCount) pump(shell.arena, shown.count.lasts);
  lastCount = shown.count;
}

document.title = text.game;
fill(set(shell.element, { class: "embed" }), h("h1", { class: "spoken" }, text.game), shell.arena);
shell.mount();
connect(RoomPlayback, code, throwawayStorage(), shell, {
  draw,
  call: () => text.calls.usual.words,
  onState() {},
  // A score that may be stale is dimmed, and an expired room leaves nothing on the stream.
  onStatus: (status) => set(shell.element, { "data-status": status }),
});
