import {
  followHistory,
  movingToken,
  storageFor,
  throwawayStorage,
  tokenInLink,
} from "../device/storage.js";
import { root } from "../net/api.js";
import { roomSheets } from "../room/actions.js";
import { enterRoom } from "../room/enter.js";

const { code = "", watching } = document.documentElement.dataset;
const linkToken = tokenInLink();

// The address is the link that people pass on, so it must hold no secret, and nothing that a chat
// added. It keeps its depth, since the page's own links are relative.
const path = `${root}r/${code}${watching ? "/watch" : ""}`;
const isAsDeep = location.pathname.split("/").length === new URL(path).pathname.split("/").length;
history.replaceState(history.state, "", (isAsDeep ? path : location.pathname) + location.search);

if (watching) enterRoom(code, throwawayStorage(), true);
else {
  const storage = storageFor(code);
  followHistory();
  enterRoom(code, storage);
  if (linkToken ? linkToken !== storage.token : movingToken(code)) {
    roomSheets.askToTakeSeat(code, storage.token, linkToken);
  }
}
