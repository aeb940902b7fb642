// The How to play page. The server words how.html, and the rules come from it too.

import { timeLimit } from "../net/api.js";
import { lookUp, text } from "../strings.js";
import { h, set, svg } from "../ui/dom.js";

/**
 * @typedef {{winner: keyof typeof text.beats, loser: string}} Win
 * @typedef {{gestures: string[], ring: string[], wins: Win[]}} GestureSet
 * @typedef {{x: number, y: number}} Point In hundredths of the wheel's width.
 */

const PATIENCE_MS = 10_000;
const ARROW_GAP = 2.5;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

async function showWheels() {
  byId("trouble").hidden = true;
  const source = String(byId("wins").dataset.source);
  /** @type {Record<string, GestureSet> | null} */
  const sets = await fetch(source, { signal: timeLimit(PATIENCE_MS) })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  byId("trouble").hidden = !!sets;
  if (!sets) return;
  for (const [name, gestureSet] of Object.entries(sets)) {
    document.querySelector(`[data-set="${name}"]`)?.append(...drawWheel(gestureSet));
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
    const { hand } = cardOf(beat === words.length - 1 ? "paper" : "rock");
    byId("beats").append(h("li", {}, set(hand, { class: null }), word));
  }
}

/**
 * One gesture set as a wheel: the hands in a circle, and an arrow for each win.
 * @param {GestureSet} set @returns The wheel, and the list that says the same in words.
 */
function drawWheel({ gestures, ring, wins }) {
  const arrows = svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" });
  const reasons = h("ul", { class: "reasons" });

  /** @type {[string, Element][]} */
  const marks = [];
  for (const { winner, loser } of wins) {
    const arrow = drawArrow(place(ring, winner), place(ring, loser), handRadius(ring));
    arrow.classList.add(cardOf(winner).side);
    const line = h("li", {}, cardOf(winner).hand, lookUp(text.beats[winner], loser));
    arrows.append(arrow);
    reasons.append(line);
    marks.push([winner, arrow], [winner, line]);
  }

  const buttons = gestures.map((gesture) => drawButton(gesture, place(ring, gesture)));
  for (const button of buttons) {
    button.addEventListener("click", () => {
      const chosen = button.getAttribute("aria-pressed") === "true" ? null : button.value;
      for (const each of buttons) each.setAttribute("aria-pressed", String(each.value === chosen));
      for (const [winner, mark] of marks) {
        mark.classList.toggle("aside", chosen !== null && winner !== chosen);
      }
    });
  }

  const size = `${2 * handRadius(ring)}%`;
  return [h("div", { class: "wheel", "--size": size }, arrows, buttons), reasons];
}

/** A gesture's name, colour and drawing, taken from its card on the page. @param {string} gesture */
function cardOf(gesture) {
  const card = /** @type {Element} */ (document.querySelector(`[data-gesture="${gesture}"]`));
  const side = String([...card.classList].find((name) => name.startsWith("side-")));
  const hand = /** @type {SVGElement} */ (card.querySelector("svg")?.cloneNode(true));
  hand.classList.add(side);
  return { name: String(card.querySelector("h3")?.textContent), side, hand };
}

/** The fewer the hands, the larger each can be. @param {string[]} ring */
const handRadius = (ring) => 6 + 30 / ring.length;

/**
 * The ring runs anticlockwise, so that the arrows run clockwise.
 * @param {string[]} ring @param {string} gesture @returns {Point}
 */
function place(ring, gesture) {
  const radius = 50 - handRadius(ring);
  const angle = (2 * Math.PI * ring.indexOf(gesture)) / ring.length;
  // An odd ring has a hand at the top and none at the bottom, so it would sit high.
  const drop = (radius * (1 - Math.cos(Math.PI / ring.length))) / 2;
  return { x: 50 - radius * Math.sin(angle), y: 50 + drop - radius * Math.cos(angle) };
}

/** @param {string} gesture @param {Point} centre */
function drawButton(gesture, { x, y }) {
  const { name, side, hand } = cardOf(gesture);
  const toggle = { type: "button", value: gesture, "aria-label": name, "aria-pressed": "false" };
  return h("button", { ...toggle, class: side, "--x": `${x}%`, "--y": `${y}%` }, hand);
}

/** @param {Point} from @param {Point} to @param {number} clearance */
function drawArrow(from, to, clearance) {
  const start = clearance + ARROW_GAP;
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - start;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `translate(${from.x} ${from.y}) rotate(${degrees})`;
  return svg("path", { d: `M${start} 0H${tip}l-3.2 -2v4l3.2 -2`, transform });
}

leadBackToRoom();
showCall();
byId("retry").addEventListener("click", showWheels);
// The diagrams push down whatever a link such as how#seals pointed at.
showWheels().then(() => document.getElementById(location.hash.slice(1))?.scrollIntoView());
