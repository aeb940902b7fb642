/** The way into a game on the device. Of this folder, only this is in a page's first load. */

import { pushAddress, recall } from "../device/storage.js";
import { root, sleep } from "../net/api.js";
import { server } from "../net/reach.js";
import { onDemand } from "../sheets/actions.js";

/** @import {Rules} from "../net/protocol.js" */

const ADDRESS = "#offline";
const RECHECK_MS = 1000;

const device = onDemand(() => import("./transport.js"));

/** @param {Pick<Rules, "mode" | "level">} rules */
export const playsOnDevice = ({ mode, level }) =>
  mode === "local" || (mode === "computer" && level !== "expert");

/** False if its code can't be fetched, which a toast has then said. @param {Rules} rules */
export async function startOnDevice(rules) {
  if (!(await device.start(rules))) return false;
  pushAddress(root + ADDRESS);
  device.enter();
  return true;
}

/** Whether the address is that of the device's game, which is then shown. */
export function openOnDevice() {
  if (location.pathname !== new URL(root).pathname) reloadOnceReachable(location.href);
  const isWanted = location.hash === ADDRESS && !!recall("offline");
  if (isWanted) device.enter();
  return isWanted;
}

/** The service worker shows the home page for any that it can't fetch. @param {string} address */
async function reloadOnceReachable(address) {
  await server.check();
  do await sleep(RECHECK_MS);
  while (!server.isReachable);
  if (location.href === address) location.reload();
}
