// The How to play page. The server words how.html, and the rules come from it too.

import { timeLimit } from "../net/api.js";
import { text } from "../strings.js";
import { drawWheel, lookOf } from "./wheel.js";

const PATIENCE_MS = 10_000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @returns {Promise<Record<string, import("./wheel.js").GestureSet> | null>} */
async function fetchSets() {
  try {
    const source = String(byId("wins").dataset.source);
    const response = await fetch(source, { signal: timeLimit(PATIENCE_MS) });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

async function showWheels() {
  byId("trouble").hidden = true;
  const sets = await fetchSets();
  if (!sets) {
    byId("trouble").hidden = false;
    return;
  }
  for (const [name, set] of Object.entries(sets)) {
    document.querySelector(`[data-set="${name}"]`)?.append(...drawWheel(set));
  }
  byId("wheels").hidden = false;
}

/** A room links here as how?from=r/CODE, so that the way back leads to that room. */
function leadBackToRoom() {
  const from = new URLSearchParams(location.search).get("from") ?? "";
  if (!/^r\/\w+(\/watch)?$/.test(from)) return;
  for (const link of document.querySelectorAll("a.button")) {
    link.setAttribute("href", link.getAttribute("href") + from);
  }
}

function showCall() {
  const { words } = text.calls.usual;
  for (const [beat, word] of words.entries()) {
    const item = document.createElement("li");
    const { hand } = lookOf(beat === words.length - 1 ? "paper" : "rock");
    hand.removeAttribute("class");
    item.append(hand, word);
    byId("beats").append(item);
  }
}

leadBackToRoom();
showCall();
byId("retry").addEventListener("click", showWheels);
// The diagrams push down whatever a link such as how#seals pointed at.
showWheels().then(() => document.getElementById(location.hash.slice(1))?.scrollIntoView());
