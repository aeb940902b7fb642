import { settings } from "../device/settings.js";
import { text } from "../strings.js";
import { art, h } from "../ui/dom.js";
import { GESTURES } from "../ui/row.js";
import { callField, choice, stakeField } from "./fields.js";
import { closeSheet, form, openSheet } from "./sheet.js";
import { sheetText } from "./strings.js";

/** @import {Child} from "../ui/dom.js" */

const say = sheetText.options;

/** @param {"classic" | "five"} set @returns {[typeof set, Child]} */
const gestureSet = (set) => [
  set,
  [
    h(
      "span",
      { class: "hands" },
      GESTURES[set].map((gesture) => art(gesture)),
    ),
    say[set],
  ],
];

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
