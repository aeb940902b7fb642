import { text } from "../strings.js";
import { asset, plain } from "../ui/dom.js";
import { lookOf } from "../ui/modes.js";
import { nameOf } from "./seats.js";

/** @import {State} from "../net/protocol.js" */

/**
 * The tab's title and icon say whose move it is. They go by the newest state, since a hidden page
 * holds its reveal back.
 * @param {State} state @param {boolean} hasUnseenReveal
 */
export function showInTab({ room, you }, hasUnseenReveal) {
  if (you === null) return;
  const say = text.tab;
  const { guests } = lookOf(room);
  const isDue = guests && room.due.includes(you);
  const hasNews = hasUnseenReveal && document.hidden;
  const awaited = guests && room.due.length === 1 && say.waiting(nameOf(room, room.due[0]));
  const status = isDue ? say.yourMove : hasNews ? say.news : awaited || room.code;
  document.title = `${plain(status)} · ${text.game}`;
  const link = document.querySelector("link[rel=icon]");
  const href = asset(`art/${isDue || hasNews ? "icon-move" : "icon"}.svg`);
  if (link instanceof HTMLLinkElement && link.href !== href) link.href = href;
}
