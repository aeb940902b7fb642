import { movingToken, newToken } from "../device/rooms.js";
import { remember } from "../device/storage.js";
import { post, roomLink, root } from "../net/api.js";
import { text } from "../strings.js";
import { fill, h } from "../ui/dom.js";
import { toast, wordsFor } from "../ui/toast.js";
import { copyable, qrPicture } from "./invite.js";
import { button, closeSheet, openSheet } from "./sheet.js";
import { sheetText } from "./strings.js";

/** @import {Summary} from "../net/protocol.js" */

const say = sheetText.seats;
const RETRY_MS = 3000;

/** A fragment is never sent to a server, so the token stays out of logs. @param {string} token */
export const seatFragment = (token) => `#seat=${token}`;

/** @param {string} code @param {string} token */
export function transfer(code, token) {
  const link = roomLink(code) + seatFragment(token);
  const field = copyable(sheetText.invite.link, link);
  openSheet(say.transfer, h("p", {}, say.secret), qrPicture(link), field.element);
}

/**
 * Ask before taking the seat in a link, or finish a move whose answer was lost.
 * @param {string} code @param {string} ownToken @param {string} [offered]
 */
export async function offerSeat(code, ownToken, offered) {
  const [own, moved, linked] = await labelsOf(code, [ownToken, movingToken(code), offered]);
  if (moved) return adopt(code);
  if (!offered) return;
  if (!linked) return turnAway();

  const problem = h("p", { class: "problem", role: "alert" });
  const take = async () => fill(problem, await moveHere(code, offered));
  openSheet(
    say.offer(linked),
    own && h("p", { class: "warning" }, h("span", {}, say.loses(own))),
    h("p", {}, say.moves),
    problem,
    button(say.take, take, own ? "" : "primary"),
    own ? button(say.keep, closeSheet, "primary") : button(text.commands.decline, closeSheet),
  );
}

/**
 * Whose seat each token holds, if any. The link has left the address, so this must not give up.
 * @param {string} code @param {(string | null | undefined)[]} tokens
 * @returns {Promise<(string | null | undefined)[]>}
 */
async function labelsOf(code, tokens) {
  const games = tokens.map((token) => ({ code, token: token ?? newToken() }));
  for (;;) {
    /** @type {{games?: (Summary | null)[]} | null} */
    const reply = await post("games", { games }).catch(() => null);
    if (reply?.games) return reply.games.map((game) => game?.labels[game.you]);
    toast(text.unreachable);
    await new Promise((retry) => setTimeout(retry, RETRY_MS));
  }
}

/**
 * Whoever made the link knows its token, so the seat passes to a new one before it is used.
 * @param {string} code @param {string} offered @returns {Promise<string | undefined>} What went wrong.
 */
async function moveHere(code, offered) {
  const token = movingToken(code) ?? newToken();
  remember(`moving:${code}`, token);
  const order = { token: offered, command: { type: "rekey", id: 1, token } };
  const reply = await post(`rooms/${code}/commands`, order).catch(() => null);
  if (!reply) return text.unreachable;
  // A second try is refused if the first one worked.
  if (reply.type === "state" || (await labelsOf(code, [token]))[0]) return void adopt(code);
  return reply.code === "not_seated" ? say.dead : wordsFor(reply);
}

/** @param {string} code */
function adopt(code) {
  const token = movingToken(code);
  if (!token) return; // A double tap has done it already.
  remember(`token:${code}`, token);
  remember(`notes:${code}`, null);
  remember(`moving:${code}`, null);
  location.reload();
}

function turnAway() {
  // A Home Screen icon opens the link that it was added with, every time.
  if (matchMedia("(display-mode: standalone)").matches) location.replace(root);
  else openSheet(say.dead, h("p", {}, say.deadWhy));
}
