import { change, isBlank, settings } from "../device/settings.js";
import { GESTURES } from "../play/modes.js";
import { plain, text } from "../strings.js";
import { art, fill, h } from "../ui/dom.js";
import { closeSheet, form, openSheet, sheetText } from "./sheet.js";

/**
 * @import {Settings} from "../device/settings.js"
 * @import {Child} from "../ui/dom.js"
 */

const say = sheetText.options;

/** The server's limits, checked here so that a long name can never cost a pick. */
const NAME = { characters: 24, bytes: 400 };
const TITLE = { characters: 48, bytes: 400 };
const STAKE = { characters: 80, bytes: 800 };

/** Characters as people see them: a flag or a family is one. @param {string} line */
const lengthOf = (line) => [...(Intl.Segmenter ? new Intl.Segmenter().segment(line) : line)].length;

/** Decoding repairs half an emoji, which JSON could not carry. @param {string} typed */
const tidy = (typed) => new TextDecoder().decode(new TextEncoder().encode(typed.trim()));

/** @param {string} line @param {typeof NAME} limit */
function excess(line, { characters, bytes }) {
  const fits = lengthOf(line) <= characters && new Blob([line]).size <= bytes;
  return fits ? "" : plain(sheetText.sheets.tooLong(characters));
}

/**
 * A form won't submit while `check` finds fault with one of its lines.
 * @param {string} label @param {Record<string, unknown>} attributes
 * @param {(line: string) => string} check
 */
function line(label, attributes, check) {
  const usual = { dir: "auto", autocomplete: "off", enterkeyhint: "done" };
  const input = h("input", { ...usual, ...attributes });
  const problem = h("p", { class: "problem", "aria-live": "polite" });
  const read = () => tidy(input.value);
  input.oninput = () => {
    input.setCustomValidity(check(read()));
    fill(problem, input.validationMessage);
  };
  const element = h("div", {}, h("label", { class: "line" }, label, input), problem);
  return { input, read, element };
}

/** @param {"name" | "partner"} key */
export function nameField(key, value = settings[key], autofocus = false) {
  const onfocus = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  return line(say[key], { value, autofocus, onfocus }, (name) =>
    isBlank(name) ? sheetText.sheets.blank : excess(name, NAME),
  );
}

export const titleField = () =>
  line(sheetText.group.name, { placeholder: sheetText.group.nameExample }, (title) =>
    excess(title, TITLE),
  );

/** Settle it's question is its stake, so one that is waiting for a game is offered. */
export const questionField = () =>
  line(sheetText.question.label, { value: settings.stake }, (asked) => excess(asked, STAKE));

/** Like the choices beside it, it is saved as it changes. One that is too long is never cut. */
function stakeField() {
  const { stake: before } = settings;
  const attributes = { value: before, placeholder: say.stakeExample };
  const field = line(say.stake, attributes, (stake) => excess(stake, STAKE));
  field.input.addEventListener("input", () => {
    const stake = isBlank(field.read()) ? null : field.read();
    change({ stake: field.input.validity.valid ? stake : before });
  });
  field.element.append(h("p", { class: "aside" }, say.stakeNote));
  return field.element;
}

/**
 * Makes rows of radio buttons, each for one key of `values`.
 * @template {object} Chosen @param {Chosen} values @param {(changes: object) => unknown} save
 * @returns {<Key extends keyof Chosen>(legend: string, key: Key, choices: [Chosen[Key], Child][]) => Node}
 */
export const radiosFor = (values, save) => (legend, key, choices) => {
  const options = choices.map(([value, label]) => {
    const radio = h("input", { type: "radio", name: key, checked: values[key] === value });
    radio.onchange = () => save({ [key]: value });
    return h("label", {}, radio, h("span", {}, label));
  });
  return h(
    "fieldset",
    { name: key },
    h("legend", {}, legend),
    h("div", { class: "choices" }, options),
  );
};

const choice = radiosFor(settings, change);

/** @template Value @param {Value[]} values @param {(value: Value) => Child} label @returns {[Value, Child][]} */
export const named = (values, label) => values.map((value) => [value, label(value)]);

const CALLS = /** @type {Settings["call"][]} */ (Object.keys(text.calls));
const calls = named(CALLS, (call) => text.calls[call].label);

export const callField = () => choice(say.call, "call", calls);

/** @param {"classic" | "five"} set @returns {[typeof set, Child]} */
function gestureSet(set) {
  const hands = GESTURES[set].map((gesture) => art(gesture));
  return [set, [h("span", { class: "hands" }, hands), say[set]]];
}

/** @param {Node[]} fields */
export const moreOptions = (fields, open = false) =>
  h("details", { open }, h("summary", {}, say.more), h("div", { class: "stack" }, fields));

export function options() {
  const { best_of, ties, clock } = settings;
  const isOpen = best_of === null || ties === "count" || !!clock;
  const more = [
    // It shares its radio group with the lengths above, so choosing one clears the other.
    choice(say.noLength, "best_of", [[null, say.endless]]),
    choice(say.ties, "ties", [
      ["replay", say.replay],
      ["count", say.count],
    ]),
    callField(),
    choice(say.clock, "clock", [[null, say.off], ...named([10, 30], say.seconds)]),
  ];
  const fields = [
    choice(say.gestures, "gestures", [gestureSet("classic"), gestureSet("five")]),
    choice(say.length, "best_of", named([1, 3, 5, 7], String)),
    stakeField(),
    moreOptions(more, isOpen),
  ];
  openSheet(say.title, form(sheetText.sheets.done, closeSheet, fields));
}
