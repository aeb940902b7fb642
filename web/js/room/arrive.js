import {
  followHistory,
  movingToken,
  storageFor,
  throwawayStorage,
  tokenInLink,
} from "../device/storage.js";
import { root } from "../net/api.js";
import { roomSheets } from "./actions.js";

/** @import {GameStorage} from "../play/seal-log.js" */

/**
 * Enter the room that the page's address names, and offer any seat that its link carries.
 * @param {(code: string, storage: GameStorage, onWatchPage: boolean) => unknown} enter
 */
export function arrive(enter) {
  const { code = "", watching } = document.documentElement.dataset;
  const linkToken = tokenInLink();

  // The address is the link that people pass on, so it must hold no secret, and nothing that a chat
  // added. It keeps its depth, since the page's own links are relative.
  const path = `${root}r/${code}${watching ? "/watch" : ""}`;
  const isAsDeep = location.pathname.split("/").length === new URL(path).pathname.split("/").length;
  history.replaceState(history.state, "", (isAsDeep ? path : location.pathname) + location.search);

  if (watching) return void enter(code, throwawayStorage(), true);
  const storage = storageFor(code);
  followHistory();
  enter(code, storage, false);
  if (linkToken ? linkToken !== storage.token : movingToken(code)) {
    roomSheets.askToTakeSeat(code, storage.token, linkToken);
  }
}
