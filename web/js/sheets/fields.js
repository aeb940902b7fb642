import { change, isBlank, settings } from "../device/settings.js";
import { GESTURES } from "../play/modes.js";
import { plain, text } from "../strings.js";
import { art, fill, h } from "../ui/dom.js";
import { closeSheet, form, openSheet } from "./sheet.js";
import { sheetText } from "./strings.js";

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

/** Like the choices beside it, it is saved as it changes. One that is too long is never cut. */
function stakeField() {
  const { stake: before } = settings;
  const attributes = { value: before, placeholder: say.stakeExample };
  const field = line(say.stake, attributes, (stake) => excess(stake, STAKE));
  field.input.addEventListener("input", () => {
    const stake = isBlank(field.read()) ? null : field.read();
    change({ stake: field.input.validity.valid ? stake : before });
  });
  return field.element;
}

/**
 * @template {keyof Settings} Key
 * @param {string} legend @param {Key} key @param {[Settings[Key], Child][]} choices
 */
const choice = (legend, key, choices) =>
  radios(legend, key, settings[key], choices, (value) => change({ [key]: value }));

/**
 * @template Value
 * @param {string} legend @param {string} key @param {Value} chosen @param {[Value, Child][]} choices
 * @param {(value: Value) => unknown} choose
 */
export function radios(legend, key, chosen, choices, choose) {
  const options = choices.map(([value, label]) => {
    const radio = {
      type: "radio",
      name: key,
      checked: chosen === value,
      onchange: () => choose(value),
    };
    return h("label", {}, h("input", radio), h("span", {}, label));
  });
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "choices" }, options));
}

export function callField() {
  const calls = /** @type {Settings["call"][]} */ (Object.keys(text.calls));
  return choice(
    say.call,
    "call",
    calls.map((call) => [call, text.calls[call].label]),
  );
}

/** @param {"classic" | "five"} set @returns {[typeof set, Child]} */
function gestureSet(set) {
  const hands = GESTURES[set].map((gesture) => art(gesture));
  return [set, [h("span", { class: "hands" }, hands), say[set]]];
}

export function options() {
  const { best_of, ties, clock, winner_stays } = settings;
  const more = h(
    "details",
    { open: best_of === null || ties === "count" || !!clock || winner_stays },
    h("summary", {}, say.more),
    h(
      "div",
      { class: "stack" },
      // It shares its radio group with the lengths above, so choosing one clears the other.
      choice(say.noLength, "best_of", [[null, say.endless]]),
      choice(say.ties, "ties", [
        ["replay", say.replay],
        ["count", say.count],
      ]),
      callField(),
      choice(say.clock, "clock", [
        [null, say.off],
        [10, say.seconds(10)],
        [30, say.seconds(30)],
      ]),
      choice(say.afterSeries, "winner_stays", [
        [false, text.commands.rematch],
        [true, text.rules.winnerStays],
      ]),
    ),
  );
  const fields = [
    choice(say.gestures, "gestures", [gestureSet("classic"), gestureSet("five")]),
    choice(
      say.length,
      "best_of",
      [1, 3, 5, 7].map((length) => [length, `${length}`]),
    ),
    stakeField(),
    more,
  ];
  openSheet(say.title, form(sheetText.sheets.done, closeSheet, fields));
}
