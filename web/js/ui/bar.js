import { change, settings, settingsEvents } from "../device/settings.js";
import { text } from "../strings.js";
import { fill, h, icon, set } from "./dom.js";
import { lookOf } from "./modes.js";

/** @import {Rules} from "../net/protocol.js" */

export function muteButton() {
  const button = h("button", { class: "button bare", "aria-label": text.bar.mute });
  const paint = () => {
    fill(
      set(button, { "aria-pressed": `${settings.muted}` }),
      icon(settings.muted ? "muted" : "sound"),
    );
  };
  button.onclick = () => change({ muted: !settings.muted });
  settingsEvents.addEventListener("change", paint);
  paint();
  return button;
}

/** "Best of 3 · Ties count". @param {Rules} rules */
export function describe({ mode, best_of, gestures, ties, level, clock, winner_stays }) {
  const { rules } = text;
  const series = [
    best_of ? rules.bestOf(best_of) : rules.endless,
    ties === "count" && rules.tiesCount,
  ];
  return [
    level && text.levels[level],
    ...(lookOf({ rules: { mode } }).scored ? series : [rules.group]),
    gestures === "five" && rules.five,
    clock && rules.clock(clock),
    winner_stays && rules.winnerStays,
  ]
    .filter(Boolean)
    .join(" · ");
}
