/** Every page loads this, so that a language which is chosen on one holds on the others. */

import { root } from "../net/api.js";
import { language } from "../strings.js";
import { recall, remember } from "./storage.js";

/** Whether the server has saved it. @param {string} tag */
export async function saveLanguage(tag) {
  const request = { method: "POST", keepalive: true };
  const reply = await fetch(`${root}language?lang=${tag}`, request).catch(() => null);
  if (!reply?.ok) return false;
  remember("language", tag);
  // Left in the address, it would undo a later choice, and be passed on with the link.
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address.href);
  return true;
}

const asked = new URLSearchParams(location.search).get("lang");
if (asked?.toLowerCase().split(/[-_]/)[0] === language.split("-")[0]) saveLanguage(language);

// The back-forward cache brings a page back in the words that it had.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && (recall("language") ?? language) !== language) location.reload();
});
