// Sheets that change who has a seat. Each command names the round that its sheet was opened in, so
// that it can't fall on someone who has sat down since.

import { movingToken, newToken, remember } from "../../device/storage.js";
import { post, root, sleep } from "../../net/api.js";
import { modeOf } from "../../play/modes.js";
import { secretLink } from "../../sheets/invite.js";
import {
  button,
  closeSheet,
  closingThen,
  confirm,
  openSheet,
  problemLine,
  sheetText,
} from "../../sheets/sheet.js";
import { text } from "../../strings.js";
import { fill, h } from "../../ui/dom.js";
import { toast, wordsFor } from "../../ui/toast.js";
import { nameOf, players } from "../seats.js";

/** @import {ScreenState, Summary} from "../protocol.js" */

const say = sheetText.seats;
const { voids, freeing } = sheetText.menu;
const RETRY_MS = 3000;

/** @param {ScreenState} state @param {number} seat */
export function release(state, seat, title = text.hints.release(nameOf(state.room, seat))) {
  const { room, you } = state;
  const isUnderWay = !modeOf(room).scored && room.phase === "playing";
  const inAGame = you === null ? say.abandons : say.putsOut;
  confirm(title, isUnderWay ? inAGame : withVoiding(state, say.releasing), () =>
    state.playback.command("release", { seat, round: room.round }),
  );
}

/** @param {ScreenState} state @param {number} seat */
export const free = (state, seat) =>
  confirm(sheetText.menu.free(nameOf(state.room, seat)), withVoiding(state, freeing), () =>
    state.playback.command("free", { seat, round: state.room.round }),
  );

/** @param {ScreenState} state */
export const leave = ({ room, playback }) =>
  confirm(sheetText.menu.leave, modeOf(room).scored ? voids : say.rejoin, () =>
    playback.command("leave"),
  );

/** @param {ScreenState} state @param {string} sentence */
const withVoiding = ({ room }, sentence) =>
  modeOf(room).scored ? [sentence, " ", voids] : sentence;

/** For a player who has come in another browser. @param {ScreenState} state */
export function wayBack({ room, may_claim = [], playback }) {
  const claims = may_claim.map((seat) => {
    const claim = closingThen(() => playback.command("claim", { seat }));
    return button(text.actions.iAm(nameOf(room, seat)), claim, "primary");
  });
  const { guests } = modeOf(room);
  const here = !claims.length ? say.stillOpen : players(room).length > 1 ? say.ask : say.alone;
  openSheet(
    say.wayBack,
    h("p", {}, say.otherBrowser, " ", guests ? here : say.nobodyToAsk),
    claims,
    guests && h("p", { class: "aside" }, say.byLink),
  );
}

/** @param {string} code @param {string} token */
export const transfer = (code, token) => secretLink(say.transfer, say.secret, code, token);

/**
 * Ask before taking the seat in a link, or finish a move whose answer was lost.
 * @param {string} code @param {string} ownToken @param {string} [linkToken]
 */
export async function askToTakeSeat(code, ownToken, linkToken) {
  const [own, moved, linked] = await labelsOf(code, [ownToken, movingToken(code), linkToken]);
  if (moved) return adopt(code);
  if (!linkToken) return;
  if (!linked) return explainDeadLink();

  const problem = problemLine();
  const take = async () => fill(problem, await moveHere(code, linkToken));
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
    await sleep(RETRY_MS);
  }
}

/**
 * Whoever made the link knows its token, so the seat passes to a new one before it is used.
 * @param {string} code @param {string} linkToken @returns {Promise<string | undefined>} What went wrong.
 */
async function moveHere(code, linkToken) {
  const token = movingToken(code) ?? newToken();
  remember(`moving:${code}`, token);
  const request = { token: linkToken, command: { type: "rekey", id: 1, token } };
  const reply = await post(`rooms/${code}/commands`, request).catch(() => null);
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

function explainDeadLink() {
  // A Home Screen icon opens the link that it was added with, every time.
  if (matchMedia("(display-mode: standalone)").matches) location.replace(root);
  else openSheet(say.dead, h("p", {}, say.deadWhy));
}
