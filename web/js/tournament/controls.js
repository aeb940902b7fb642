// Sheets that change who hosts. Each link works once, since its token is replaced on arrival.

import { newToken } from "../device/storage.js";
import { post } from "../net/api.js";
import { secretLink } from "../sheets/invite.js";
import { button, closeSheet, confirm, openSheet, problemLine, sheetText } from "../sheets/sheet.js";
import { text } from "../strings.js";
import { fill, h } from "../ui/dom.js";
import { toast, wordsFor } from "../ui/toast.js";
import { words } from "./wording.js";

/** @import {Shown} from "./protocol.js" */

const say = words.controls;

/** @param {Shown} shown */
export async function share({ tournament, playback }) {
  const token = newToken();
  const refusal = await playback.command("share_host", { token });
  if (!refusal) secretLink(say.share, say.sharing, tournament.code, token);
}

/** @param {Shown} shown */
export const takeBack = ({ playback }) =>
  confirm(say.takeBack, say.takingBack, () => playback.command("share_host", { token: null }));

/** @param {Shown} shown */
export const move = ({ tournament, playback }) =>
  secretLink(sheetText.seats.transfer, say.moving, tournament.code, playback.token);

export function lost() {
  closeSheet();
  toast(say.lost);
}

/**
 * The controls pass to this device's own token, so that it keeps any place that it has as a player.
 * @param {string} code @param {string} linkToken @param {string} token
 */
export function offer(code, linkToken, token) {
  const problem = problemLine();
  async function take() {
    const request = { token: linkToken, command: { type: "rekey", id: 1, token } };
    const reply = await post(`rooms/${code}/commands`, request).catch(() => null);
    // A second try is refused if the first one worked.
    const own = await post("games", { games: [{ code, token }] }).catch(() => null);
    if (reply?.type === "state" || (reply && own?.games?.[0]?.me.host)) closeSheet();
    else fill(problem, reply?.reason === "not_host" ? say.dead : wordsFor(reply));
  }
  const answers = [button(say.take, take, "primary"), button(text.commands.decline, closeSheet)];
  openSheet(say.offer, h("p", {}, say.offered), problem, answers);
}
