import { change, rulesFor } from "../device/settings.js";
import { get, root } from "../net/api.js";
import { text } from "../strings.js";
import { describe } from "../ui/bar.js";
import { art, fill, h } from "../ui/dom.js";
import { wordsFor } from "../ui/toast.js";
import { nameField } from "./fields.js";
import { closingThen, form, openSheet } from "./sheet.js";
import { sheetText } from "./strings.js";

/** @import {Level, Rules} from "../net/protocol.js" */

const say = sheetText.start;

/** @type {[Level, string, number][]} Each level's mascot and its colour. */
const LEVELS = [
  ["easy", "paper", 2],
  ["medium", "scissors", 4],
  ["hard", "rock", 7],
  ["expert", "spock", 5],
];

/** What the home page's options come to in this mode. @param {Rules["mode"]} mode */
export function rulesNote(mode) {
  const rules = rulesFor(mode);
  return h(
    "div",
    { class: "notes" },
    h("p", { class: "note" }, describe(rules)),
    rules.stake && h("p", { class: "note" }, text.rules.stake(rules.stake)),
  );
}

/** @param {(level: Level) => void} start */
export function computer(start) {
  const levels = LEVELS.map(([level, hand, side]) =>
    h(
      "button",
      { class: `button level side-${side}`, onclick: closingThen(() => start(level)) },
      art(hand),
      h("b", {}, text.levels[level]),
      h("small", {}, say.levels[level]),
    ),
  );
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
  const problem = h("p", { class: "problem", role: "alert" });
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

  async function look() {
    const { typed, ending } = readLink(input.value);
    const reply = await get(`rooms/${encodeURIComponent(typed || "-")}`).catch(() => null);
    if (reply?.rules) return location.assign(`${root}r/${reply.code}${ending}`);
    if (reply?.reason === "is_a_tournament") {
      return location.assign(`${root}r/${encodeURIComponent(typed)}${ending}`);
    }
    if (!reply) return fill(problem, text.unreachable);
    fill(problem, reply.code === "not_found" ? say.noRoom : wordsFor(reply));
  }

  openSheet(
    say.join,
    form(text.home.join, look, h("label", { class: "line" }, say.code, input), problem),
  );
}
