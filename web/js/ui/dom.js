import { plain } from "../strings.js";

/**
 * @import {Words} from "../strings.js"
 * @typedef {Node | Words | null | undefined | false | Child[]} Child
 */

const SVG = "http://www.w3.org/2000/svg";

/** The address of one of web/'s files. @param {string} path */
export const asset = (path) => new URL(`../../${path}`, import.meta.url).href;

/** Text is only ever text, and a name can't reorder what is around it.
 * @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (!child) return [];
  if (Array.isArray(child)) return child.flatMap(nodes);
  return [
    typeof child === "string" || child instanceof Node
      ? child
      : h("bdi", { translate: "no" }, child.name),
  ];
}

/**
 * Set attributes, listeners (`onclick`) and custom properties (`--size`).
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Record<string, any>} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value === null || value === undefined)
      element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} [attributes] @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...nodes(children));
  return element;
}

/** @param {string} tag @param {Record<string, any>} attributes @param {SVGElement[]} children */
export function svg(tag, attributes, ...children) {
  const element = set(document.createElementNS(SVG, tag), attributes);
  element.append(...children);
  return element;
}

/** @param {string} name */
export const sprite = (name) => asset(`art/sprite.svg#${name}`);
// Asked for at once, the hands come while the socket is still opening.
fetch(asset("art/sprite.svg")).catch(() => {});

/** @param {string} kind @param {string} href */
const picture = (kind, href) =>
  svg("svg", { class: kind, "aria-hidden": "true" }, svg("use", { href }));

/** A hand, a badge or a reaction. @param {string} name */
export const art = (name, kind = "art") => picture(kind, sprite(name));

/** @param {string} name */
export const icon = (name) => picture("icon", asset(`art/icons.svg#${name}`));

/** A picture that is read out as `label`. @param {string} kind @param {Words} label @param {Child[]} children */
export const labelled = (kind, label, ...children) =>
  h("span", { class: kind, role: "img", "aria-label": plain(label) }, children);

/** Words for screen readers alone. @param {Child[]} children */
export const spoken = (...children) => h("span", { class: "spoken" }, children);

/** In Latin letters, of which an East Asian character or an emoji is as wide as two. @param {Words} words */
const widthOf = (words) => plain(words).replace(/[\u2e80-\ud7ff\uff01-\uff60]/g, "mm").length;

/**
 * An element whose type the style sheet can shrink, so that long words stay whole.
 * @param {"p" | "span"} tag @param {string} kind @param {Words} words
 */
export const fitted = (tag, kind, words) =>
  h(tag, { class: kind, "--letters": widthOf(words) }, words);

/** @type {WeakMap<Element, string>} */
const filled = new WeakMap();

/**
 * Replace an element's children if they differ, so that redrawing restarts no animation and
 * repeats no announcement.
 * @param {Element} element @param {Child[]} children
 */
export function fill(element, ...children) {
  const next = h("div", {}, children);
  if (filled.get(element) === next.innerHTML) return;
  filled.set(element, next.innerHTML);
  element.replaceChildren(...next.childNodes);
}

/** The game's tempo in milliseconds, which the style sheet sets. */
export function beat() {
  const time = getComputedStyle(document.documentElement).getPropertyValue("--beat");
  // The bundler writes a time in whichever unit is shorter.
  return Number.parseFloat(time) * (time.endsWith("ms") ? 1 : 1000) || 420;
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
