import { change, rulesFor, settings } from "../device/settings.js";
import { newToken, remember } from "../device/storage.js";
import { get, goTo, post } from "../net/api.js";
import { language, text } from "../strings.js";
import { art, fill, h } from "../ui/dom.js";
import { describe } from "../ui/shell.js";
import { wordsFor } from "../ui/toast.js";
import { named, nameField, radiosFor, titleField } from "./fields.js";
import { closingThen, form, openSheet, problemLine, sheetText } from "./sheet.js";

/** @import {Level, Rules} from "../net/protocol.js" */

const { start: say, group: sayOfGroups } = sheetText;

/** @type {[Level, string, number][]} Each level's mascot and its colour. */
const LEVELS = [
  ["easy", "paper", 2],
  ["medium", "scissors", 4],
  ["hard", "rock", 7],
  ["expert", "spock", 5],
];

/** What the home page's options come to in this mode. @param {Rules["mode"]} mode */
function rulesNote(mode) {
  const rules = rulesFor(mode);
  const lines = [describe(rules), rules.stake && text.rules.stake(rules.stake)];
  const notes = lines.map((line) => line && h("p", { class: "note" }, line));
  return h("div", { class: "notes" }, notes);
}

/** @param {string} picture @param {number} side @param {string} name @param {string} about @param {() => unknown} onclick */
function card(picture, side, name, about, onclick) {
  const content = [art(picture), h("b", {}, name), h("small", {}, about)];
  return h("button", { class: `button level side-${side}`, onclick }, content);
}

/** @param {(level: Level) => void} start */
export function computer(start) {
  const levels = LEVELS.map(([level, hand, side]) => {
    const choose = closingThen(() => start(level));
    return card(hand, side, text.levels[level], say.levels[level], choose);
  });
  openSheet(
    say.computer,
    rulesNote("computer"),
    h("div", { class: "levels" }, levels),
    h("p", { class: "aside" }, say.sealsFirst),
  );
}

/** @param {() => void} start */
export function onePhone(start) {
  const [first, second] = [nameField("name"), nameField("partner")];
  const submit = closingThen(() => {
    change({ name: first.read(), partner: second.read() });
    start();
  });
  const fields = form(text.commands.start, submit, first.element, second.element);
  openSheet(text.modes.twoOnOne, rulesNote("local"), fields);
}

/** A whole link may be pasted, in a whole message. The server tidies the code. @param {string} pasted */
function readLink(pasted) {
  const [, code, ending = ""] =
    /\/r\/([^/?#\s]+)(\/watch|\/s\/\d+)?/i.exec(pasted) ??
    /\w\/(?:\S*\/)?([^/?#\s]+)/.exec(pasted) ??
    [];
  const seat = /#seat=[0-9a-f]+/i.exec(pasted)?.[0] ?? "";
  return { typed: (code ?? pasted).replace(/[/.]/g, "").trim(), ending: ending + seat };
}

export function join() {
  const problem = problemLine();
  const input = h("input", {
    class: "room-code",
    dir: "ltr",
    autofocus: true,
    required: true,
    autocapitalize: "characters",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });

  async function find() {
    const { typed, ending } = readLink(input.value);
    const reply = await get(`rooms/${encodeURIComponent(typed || "-")}`).catch(() => null);
    if (reply?.rules) goTo(`r/${reply.code}${ending}`);
    else if (reply?.reason === "is_a_tournament") goTo(`r/${encodeURIComponent(typed)}${ending}`);
    else fill(problem, reply?.code === "not_found" ? say.noRoom : wordsFor(reply));
  }

  const field = h("label", { class: "line" }, say.code, input);
  openSheet(say.join, form(text.home.join, find, field, problem));
}

/** @param {() => void} oddOneOut */
export function group(oddOneOut) {
  const cards = [
    card("paper", 3, text.rules.group, sayOfGroups.oddOneOut, closingThen(oddOneOut)),
    card("crown", 3, sayOfGroups.tournament, sayOfGroups.knockout, tournament),
  ];
  const rules = rulesNote("group");
  const hasOptions = rules.textContent !== text.rules.group;
  openSheet(sayOfGroups.title, h("div", { class: "levels" }, cards), hasOptions && rules);
}

function tournament() {
  const options = { gestures: settings.gestures, best_of: 1, clock: 10, made_up_names: false };
  const title = titleField();
  const problem = problemLine();
  const field = radiosFor(options, (changes) => Object.assign(options, changes));
  let isAsking = false;

  async function create() {
    if (isAsking) return;
    isAsking = true;
    const token = newToken();
    const request = { ...options, token, title: title.read() };
    const reply = await post(`tournaments?lang=${language}`, request).catch(() => null);
    isAsking = !!reply?.url;
    if (!reply?.url) return fill(problem, wordsFor(reply));
    remember(`token:${reply.code}`, token);
    goTo(`r/${reply.code}`);
  }

  const { classic, five, seconds } = sheetText.options;
  const fields = [
    title.element,
    field(sheetText.options.gestures, "gestures", [
      ["classic", classic],
      ["five", five],
    ]),
    field(sayOfGroups.match, "best_of", [
      [1, sayOfGroups.oneThrow],
      [3, text.rules.bestOf(3)],
    ]),
    field(sheetText.options.clock, "clock", named([5, 10, 20, 30], seconds)),
    field(sayOfGroups.names, "made_up_names", [
      [false, sayOfGroups.ownNames],
      [true, sayOfGroups.madeUpNames],
    ]),
    problem,
  ];
  openSheet(sayOfGroups.tournament, form(sayOfGroups.create, create, fields));
}
