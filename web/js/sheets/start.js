import { change, rulesFor, settings } from "../device/settings.js";
import { newToken, remember } from "../device/storage.js";
import { get, goTo, post } from "../net/api.js";
import { language, text } from "../strings.js";
import { art, fill, h } from "../ui/dom.js";
import { describe } from "../ui/shell.js";
import { wordsFor } from "../ui/toast.js";
import { moreOptions, named, nameField, questionField, radiosFor, titleField } from "./fields.js";
import { closingThen, form, openSheet, problemLine, sheetText } from "./sheet.js";

/**
 * @import {Level, Rules} from "../net/protocol.js"
 * @typedef {(mode: Rules["mode"], more?: Partial<Rules>) => void} Start
 * @typedef {(rules: Pick<Rules, "mode" | "level">) => boolean} IsCutOff
 */

const { start: say, group: sayOfGroups, question: sayOfQuestions } = sheetText;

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

/**
 * One of a sheet's choices.
 * @param {string} picture @param {number} side @param {string} name @param {string} about
 * @param {() => unknown} onclick @param {boolean} [disabled] Whether it needs a server that is out of reach.
 */
function card(picture, side, name, about, onclick, disabled) {
  const why = h("small", {}, disabled ? text.home.needsConnection : about);
  const attributes = { class: `button level side-${side}`, onclick, disabled };
  return h("button", attributes, art(picture), h("b", {}, name), why);
}

/** @param {Start} start @param {IsCutOff} isCutOff */
export function computer(start, isCutOff) {
  const levels = LEVELS.map(([level, hand, side]) => {
    const choose = closingThen(() => start("computer", { level }));
    const disabled = isCutOff({ mode: "computer", level });
    return card(hand, side, text.levels[level], say.levels[level], choose, disabled);
  });
  openSheet(
    say.computer,
    rulesNote("computer"),
    h("div", { class: "levels" }, levels),
    h("p", { class: "aside" }, say.sealsFirst),
  );
}

/** @param {Start} start @param {IsCutOff} isCutOff */
export function friend(start, isCutOff) {
  const invite = closingThen(() => start("online"));
  const cards = [
    card("paper", 0, say.link, say.linkAbout, invite, isCutOff({ mode: "online" })),
    card("scissors", 1, text.modes.local, say.localAbout, () => onePhone(start)),
  ];
  openSheet(say.friend, rulesNote("online"), h("div", { class: "stack ways" }, cards));
}

/** @param {Start} start */
function onePhone(start) {
  const [first, second] = [nameField("name"), nameField("partner")];
  const submit = closingThen(() => {
    change({ name: first.read(), partner: second.read() });
    start("local");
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

/** @param {Start} start */
export function group(start) {
  const oddOneOut = closingThen(() => start("group"));
  const winnerStays = closingThen(() => start("online", { winner_stays: true }));
  const cards = [
    card("paper", 3, text.rules.group, sayOfGroups.oddOneOut, oddOneOut),
    card("rock", 0, text.rules.winnerStays, sayOfGroups.winnerStays, winnerStays),
    card("crown", 3, sayOfGroups.tournament, sayOfGroups.hall, tournament),
  ];
  const rules = rulesNote("group");
  const hasOptions = rules.textContent !== text.rules.group;
  openSheet(sayOfGroups.title, hasOptions && rules, h("div", { class: "stack ways" }, cards));
}

/**
 * A form that makes a game which has a page of its own, and goes there.
 * @param {string} label @param {string} path @param {() => object} request
 * @param {(code: string) => void} onMade @param {Node[]} fields
 */
function gameForm(label, path, request, onMade, fields) {
  const problem = problemLine();
  let isAsking = false;

  async function create() {
    if (isAsking) return;
    isAsking = true;
    const reply = await post(`${path}?lang=${language}`, request()).catch(() => null);
    isAsking = !!reply?.url;
    if (!reply?.url) return fill(problem, wordsFor(reply));
    onMade(reply.code);
    closingThen(() => goTo(`r/${reply.code}`))();
  }

  return form(label, create, fields, problem);
}

export function settle() {
  /** @type {Required<Pick<Rules, "players" | "finds">>} */
  const options = { players: 4, finds: "loser" };
  const question = questionField();
  const suggest = () => (question.input.placeholder = sayOfQuestions.examples[options.finds]);
  const field = radiosFor(options, (changes) => Object.assign(options, changes) && suggest());
  suggest();
  const fields = [
    question.element,
    field(sayOfQuestions.people, "players", named([2, 3, 4, 5, 6, 7, 8], String)),
    field(sayOfQuestions.finds, "finds", [
      ["loser", sayOfQuestions.loser],
      ["winner", sayOfQuestions.winner],
      ["order", sayOfQuestions.order],
    ]),
  ];
  const { gestures } = settings;
  const request = () => ({ mode: "settle", gestures, stake: question.read(), ...options });
  openSheet(
    text.modes.settle,
    h("p", { class: "aside" }, sayOfQuestions.about),
    gameForm(sayOfQuestions.next, "rooms", request, () => change({ stake: null }), fields),
  );
}

function tournament() {
  const options = {
    format: "knockout",
    throws: 7,
    best_of: 1,
    gestures: settings.gestures,
    clock: 10,
    made_up_names: false,
  };
  const field = radiosFor(options, (changes) => Object.assign(options, changes) && showLength());
  const lengths = {
    knockout: field(sayOfGroups.match, "best_of", [
      [1, sayOfGroups.oneThrow],
      [3, text.rules.bestOf(3)],
    ]),
    everyone: field(sayOfGroups.throws, "throws", named([3, 5, 7, 10, 15], String)),
  };
  const length = h("div", {}, lengths.knockout);
  const isKnockout = () => options.format === "knockout";

  function showLength() {
    const wanted = isKnockout() ? lengths.knockout : lengths.everyone;
    if (!wanted.isConnected) length.replaceChildren(wanted);
  }

  /** @param {"knockout" | "everyone"} format @returns {[string, Node[]]} */
  const explained = (format) => [
    format,
    [h("b", {}, text.formats[format]), h("small", {}, sayOfGroups.formats[format])],
  ];
  const { classic, five, seconds } = sheetText.options;
  const title = titleField();
  const more = [
    field(sheetText.options.gestures, "gestures", [
      ["classic", classic],
      ["five", five],
    ]),
    field(sheetText.options.clock, "clock", named([5, 10, 20, 30], seconds)),
    field(sayOfGroups.names, "made_up_names", [
      [false, sayOfGroups.ownNames],
      [true, sayOfGroups.madeUpNames],
    ]),
  ];
  const fields = [
    field(sayOfGroups.format, "format", [explained("knockout"), explained("everyone")]),
    length,
    title.element,
    moreOptions(more),
  ];

  const token = newToken();
  function request() {
    const { best_of, throws, ...rest } = options;
    return { ...rest, ...(isKnockout() ? { best_of } : { throws }), token, title: title.read() };
  }
  const keepToken = (/** @type {string} */ code) => remember(`token:${code}`, token);
  const create = gameForm(sayOfGroups.create, "tournaments", request, keepToken, fields);
  openSheet(sayOfGroups.tournament, create);
}
