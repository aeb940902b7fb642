import { atResult } from "../match/result.js";
import { get, root } from "../net/api.js";
import { results, shareResult, some } from "../room/actions.js";
import { Caption } from "../room/caption.js";
import { withComputersName } from "../room/computer.js";
import { DuelBoard } from "../room/duel.js";
import { GroupBoard } from "../room/group.js";
import { Notes } from "../room/notes.js";
import { text } from "../strings.js";
import { describe } from "../ui/bar.js";
import { h, icon } from "../ui/dom.js";
import { withSheets } from "../ui/lazy.js";
import { measured } from "../ui/measure.js";
import { lookOf } from "../ui/modes.js";
import { showNotice } from "../ui/notice.js";
import { Row } from "../ui/row.js";

/**
 * @import {Result, Rules, View} from "../net/protocol.js"
 * @import {ScreenState} from "../room/seats.js"
 */

const RETRY_MS = 3000;
const { code = "", series } = document.documentElement.dataset;

/** @param {Rules} rules @param {Result} result */
function show(rules, result) {
  // Nothing here may change later, so it leaves out who has left since.
  const seats = result.seats.map((player) => player && { ...player, left: false });
  const empty = /** @type {View} */ (/** @type {unknown} */ ({ code, rules, queue: [] }));
  const room = atResult(empty, { ...result, seats });
  const reveal = result.ended ? null : result.last;
  const nobody = { you: null, may: [], may_release: [], maySit: false, onWatchPage: true };
  const still = { count: null, shout: null, receipt: null, sending: false };
  /** @type {ScreenState} */
  const state = { room, reveal, ...nobody, ...still };

  const board = lookOf(room).scored ? new DuelBoard() : new GroupBoard();
  const [notes, caption, side, dock] = [
    new Notes(),
    new Caption(),
    new Row("side"),
    new Row("dock"),
  ];
  const say = text.actions;
  board.draw(state);
  notes.draw(state);
  caption.draw(state, null);
  const habits = lookOf(room).scored && {
    id: "habits",
    label: say.everyonesHabits,
    kind: "whole",
    run: () => withSheets((sheets) => sheets.habitsAt(room, { ...result, seats })),
  };
  const visit = { id: "room", label: say.openRoom, kind: "shrinks", run: () => go(`r/${code}`) };
  side.show(some(results(room), habits, visit));
  const play = { id: "new", label: say.newGame, kind: "large primary", run: () => go("") };
  dock.show(some(play, shareResult(room, "large")));

  const title = h("h1", {}, text.bar.over, h("small", {}, describe(rules)));
  const home = h(
    "a",
    { class: "button bare", href: root, "aria-label": text.bar.home },
    icon("home"),
  );
  document.body.replaceChildren(
    h(
      "main",
      { class: "page side-0", "data-phase": "over" },
      h("header", { class: "bar" }, home, h("div", { class: "title" }, title)),
      h(
        "div",
        { class: "table" },
        notes.element,
        measured(h("div", { class: "arena" }, board.element)),
      ),
      [caption.element, side.element, dock.element],
    ),
  );
}

/** @param {string} path */
const go = (path) => location.assign(root + path);

async function load() {
  const reply = await get(`rooms/${code}/series?before=${Number(series) + 1}&limit=1`).catch(
    () => null,
  );
  if (reply?.series?.[0]?.series === Number(series))
    return show(reply.rules, withComputersName(reply, reply.series[0]));
  if (reply?.series) {
    const room = h("a", { class: "button", href: `${root}r/${code}` }, text.actions.openRoom);
    const isReopened = reply.reopened.includes(Number(series));
    return showNotice(isReopened ? text.missing.reopened : text.missing.result, room);
  }
  // The room has expired since the page was served.
  if (reply?.code === "not_found") return location.reload();
  document.body.replaceChildren(h("main", {}, h("p", { class: "toast" }, text.unreachable)));
  setTimeout(load, RETRY_MS);
}

load();
