import { plain } from "../strings.js";
import { art, beat, fill, h, icon, set } from "./dom.js";
import { measure, measured, shrinkUntil } from "./measure.js";

/**
 * @import {Words} from "../strings.js"
 * @typedef {object} Action
 * @property {string} id
 * @property {() => unknown} run
 * @property {Words} [label] What it shows.
 * @property {Words} [name] What it is called, where that differs.
 * @property {string} [icon]
 * @property {string} [art]
 * @property {string} [kind] Its classes.
 * @property {string[]} [keys]
 * @property {boolean} [once] A double tap must not do it twice.
 * @property {boolean} [repeats] People tap it again and again.
 * @property {boolean} [idle] Shown, but not to be used now.
 */

/** The longest gap between two taps of one run. */
const RUN_MS = 900;

/** Focus follows a changing row only for someone who is using the keyboard. */
let usesKeys = false;
addEventListener("keydown", () => (usesKeys = true), true);
addEventListener("pointerdown", () => (usesKeys = false), true);

/** On a Latin layout the letter decides. On any other, and for digits, the key's place does.
 * @param {KeyboardEvent} event */
function keyOf({ key = "", code = "" }) {
  const isForeign = key === "Process" || /^[^\p{ASCII}\p{Script=Latin}]+$/u.test(key);
  const [, place] = (isForeign ? /^(?:Key|Digit)(.)$/ : /^Digit(.)$/).exec(code) ?? [];
  return (place ?? key).toLowerCase();
}

/**
 * A row of buttons. When they change it ignores taps, which were meant for the old ones: for a
 * beat, or until a run of taps that was under way has stopped.
 */
export class Row {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {Action[]} */
  #actions = [];
  #locked = false;
  #settling = 0;
  #isNew = true;
  #runUntil = 0;
  #hadKey = false;

  /** @param {string} kind */
  constructor(kind) {
    this.element = h("div", { class: kind });
    addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(() => requestAnimationFrame(() => this.#fitLabels())).observe(this.element);
  }

  /** @param {Action[]} actions */
  show(actions, locked = false) {
    const before = this.#actions.map(({ id }) => id).join();
    this.#actions = actions;
    this.#locked = locked;
    if (before !== actions.map(({ id }) => id).join()) {
      this.#arrange();
      if (!this.#isNew) this.#settle();
    }
    this.#isNew = false;
    this.#paint();
  }

  #arrange() {
    const focused =
      usesKeys && [...this.#buttons.values()].find((each) => each === document.activeElement);
    const make = (/** @type {string} */ id) =>
      this.#buttons.get(id) ??
      measured(h("button", { type: "button", onclick: () => this.#run(id) }));
    this.#buttons = new Map(this.#actions.map(({ id }) => [id, make(id)]));
    const buttons = [...this.#buttons.values()];
    this.element.replaceChildren(...buttons);
    const kinds = this.#actions.map(({ kind }) => kind).join(" ");
    set(this.element, { "data-holds": kinds, "data-count": buttons.length });
    const isTight = buttons.length > 3 || /shrinks|wide|hint|worded.*worded/.test(kinds);
    this.element.classList.toggle("tight", isTight);
    const wantsFocus = focused || (this.#hadKey && document.activeElement === document.body);
    this.#hadKey = false;
    if (wantsFocus) (buttons.find((button) => button === focused) ?? buttons[0])?.focus();
  }

  #settle() {
    clearTimeout(this.#settling);
    const wait = Math.max(beat(), this.#runUntil - performance.now());
    this.#settling = setTimeout(() => {
      this.#settling = 0;
      this.#paint();
    }, wait);
  }

  #paint() {
    for (const action of this.#actions) {
      const button = /** @type {HTMLButtonElement} */ (this.#buttons.get(action.id));
      // Not `disabled`, which would throw a keyboard's focus away in every round.
      set(button, {
        class: `button ${action.kind ?? ""} ${action.idle ? "idle" : ""}`,
        "aria-disabled": !this.#allows(action) && "true",
        "aria-label": action.name && plain(action.name),
        "aria-keyshortcuts": action.keys?.join(" "),
        "data-key": action.keys?.[0],
      });
      const label = action.label && h("span", {}, action.label);
      fill(button, action.art && art(action.art), action.icon && icon(action.icon), label);
    }
    this.#fitLabels();
  }

  #fitLabels() {
    // A label's size may come from its button's, which the observer has yet to report.
    for (const button of this.#buttons.values()) measure(button);
    const labels = [...this.element.querySelectorAll("span")];
    for (const label of labels) label.style.removeProperty("--scale");
    for (const label of labels.filter((each) => !each.querySelector("bdi"))) {
      const { parentElement } = label;
      const fits = () =>
        label.scrollWidth <= label.clientWidth &&
        label.offsetHeight <= (parentElement?.clientHeight ?? 0);
      if (!fits()) shrinkUntil(label, fits);
    }
  }

  /** @param {Action} action */
  #allows(action) {
    return !(action.idle || this.#locked || this.#settling);
  }

  /** @param {string | undefined} id */
  #run(id) {
    const action = this.#actions.find((each) => each.id === id);
    if (!action) return;
    const now = performance.now();
    if (!this.#allows(action)) {
      const isInRun = now < this.#runUntil;
      if (isInRun || !this.#settling) this.#runUntil = now + RUN_MS;
      if (isInRun && this.#settling) this.#settle();
      return;
    }
    this.#runUntil = action.repeats ? now + RUN_MS : 0;
    if (action.once) {
      this.#settle();
      this.#paint();
    }
    action.run();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { repeat, ctrlKey, metaKey, altKey } = event;
    const isForUs = this.element.isConnected && !document.querySelector("dialog[open]");
    if (!isForUs || repeat || ctrlKey || metaKey || altKey) return;
    const action = this.#actions.find(({ keys }) => keys?.includes(keyOf(event)));
    this.#hadKey ||= !!action;
    this.#run(action?.id);
  }
}
