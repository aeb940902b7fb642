// One gesture set as a wheel: the hands in a circle, an arrow for each win, and the reasons.

import { lookUp, text } from "../strings.js";

/** @typedef {{winner: keyof typeof text.beats, loser: string}} Win */
/** @typedef {{gestures: string[], ring: string[], wins: Win[]}} GestureSet */
/** @typedef {{x: number, y: number}} Point In hundredths of the wheel's width. */

const SVG = "http://www.w3.org/2000/svg";
const ARROW_GAP = 2.5;

/**
 * @param {GestureSet} set
 * @returns {HTMLElement[]} The wheel, and the list that says the same in words.
 */
export function drawWheel({ gestures, ring, wins }) {
  const arrows = document.createElementNS(SVG, "svg");
  arrows.setAttribute("viewBox", "0 0 100 100");
  arrows.setAttribute("aria-hidden", "true");
  const reasons = document.createElement("ul");
  reasons.className = "reasons";

  /** @type {[string, Element][]} */
  const marks = [];
  for (const { winner, loser } of wins) {
    const arrow = drawArrow(place(ring, winner), place(ring, loser), handRadius(ring));
    arrow.classList.add(lookOf(winner).side);
    const line = document.createElement("li");
    line.append(lookOf(winner).hand, lookUp(text.beats[winner], loser) ?? "");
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

  const wheel = document.createElement("div");
  wheel.className = "wheel";
  wheel.style.setProperty("--size", `${2 * handRadius(ring)}%`);
  wheel.append(arrows, ...buttons);
  return [wheel, reasons];
}

/**
 * A gesture's name, colour and drawing, taken from its card on the page.
 * @param {string} gesture
 */
export function lookOf(gesture) {
  const card = /** @type {Element} */ (document.querySelector(`[data-gesture="${gesture}"]`));
  const side = String([...card.classList].find((name) => name.startsWith("side-")));
  const hand = /** @type {Element} */ (card.querySelector("svg")?.cloneNode(true));
  hand.classList.add(side);
  return { name: String(card.querySelector("h3")?.textContent), side, hand };
}

/**
 * The fewer the hands, the larger each can be.
 * @param {string[]} ring
 */
function handRadius(ring) {
  return 6 + 30 / ring.length;
}

/**
 * The ring runs anticlockwise, so that the arrows run clockwise.
 * @param {string[]} ring
 * @param {string} gesture
 * @returns {Point}
 */
function place(ring, gesture) {
  const radius = 50 - handRadius(ring);
  const angle = (2 * Math.PI * ring.indexOf(gesture)) / ring.length;
  // An odd ring has a hand at the top and none at the bottom, so it would sit high.
  const drop = (radius * (1 - Math.cos(Math.PI / ring.length))) / 2;
  return { x: 50 - radius * Math.sin(angle), y: 50 + drop - radius * Math.cos(angle) };
}

/**
 * @param {string} gesture
 * @param {Point} centre
 */
function drawButton(gesture, { x, y }) {
  const { name, side, hand } = lookOf(gesture);
  const button = document.createElement("button");
  button.type = "button";
  button.value = gesture;
  button.className = side;
  button.setAttribute("aria-label", name);
  button.setAttribute("aria-pressed", "false");
  button.style.left = `${x}%`;
  button.style.top = `${y}%`;
  button.append(hand);
  return button;
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} clearance
 */
function drawArrow(from, to, clearance) {
  const start = clearance + ARROW_GAP;
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - start;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const arrow = document.createElementNS(SVG, "path");
  arrow.setAttribute("d", `M${start} 0H${tip}l-3.2 -2v4l3.2 -2`);
  arrow.setAttribute("transform", `translate(${from.x} ${from.y}) rotate(${degrees})`);
  return arrow;
}
