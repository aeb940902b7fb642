import { newToken } from "../device/rooms.js";
import { settings } from "../device/settings.js";
import { remember } from "../device/storage.js";
import { language } from "../language.js";
import { post, root } from "../net/api.js";
import { text } from "../strings.js";
import { art, fill, h } from "../ui/dom.js";
import { wordsFor } from "../ui/toast.js";
import { radios, titleField } from "./fields.js";
import { closingThen, form, openSheet } from "./sheet.js";
import { rulesNote } from "./start.js";
import { sheetText } from "./strings.js";

const say = sheetText.group;

/** @param {() => void} oddOneOut */
export function group(oddOneOut) {
  /** @param {string} picture @param {string} name @param {string} about @param {() => unknown} onclick */
  const card = (picture, name, about, onclick) =>
    h(
      "button",
      { class: "button level side-3", onclick },
      art(picture),
      h("b", {}, name),
      h("small", {}, about),
    );
  const cards = [
    card("paper", text.rules.group, say.oddOneOut, closingThen(oddOneOut)),
    card("crown", say.tournament, say.knockout, tournament),
  ];
  const rules = rulesNote("group");
  const hasOptions = rules.textContent !== text.rules.group;
  openSheet(say.title, h("div", { class: "levels" }, cards), hasOptions && rules);
}

function tournament() {
  const options = { gestures: settings.gestures, best_of: 1, clock: 10, made_up_names: false };
  const title = titleField();
  const problem = h("p", { class: "problem", role: "alert" });
  let isAsking = false;

  /** @param {keyof typeof options} key @param {string} legend @param {[any, import("../strings.js").Words][]} choices */
  const field = (key, legend, choices) =>
    radios(legend, key, options[key], choices, (value) => Object.assign(options, { [key]: value }));

  async function create() {
    if (isAsking) return;
    isAsking = true;
    const token = newToken();
    const reply = await post(`tournaments?lang=${language}`, {
      ...options,
      token,
      title: title.read(),
    }).catch(() => null);
    isAsking = !!reply?.url;
    if (!reply?.url) return fill(problem, reply ? wordsFor(reply) : text.unreachable);
    remember(`token:${reply.code}`, token);
    location.assign(`${root}r/${reply.code}`);
  }

  const { classic, five, seconds } = sheetText.options;
  const fields = [
    title.element,
    field("gestures", sheetText.options.gestures, [
      ["classic", classic],
      ["five", five],
    ]),
    field("best_of", say.match, [
      [1, say.oneThrow],
      [3, text.rules.bestOf(3)],
    ]),
    field(
      "clock",
      sheetText.options.clock,
      [5, 10, 20, 30].map((time) => [time, seconds(time)]),
    ),
    field("made_up_names", say.names, [
      [false, say.ownNames],
      [true, say.madeUpNames],
    ]),
    problem,
  ];
  openSheet(say.tournament, form(say.create, create, fields));
}
