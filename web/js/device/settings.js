import { modeOf } from "../play/modes.js";
import { plain, text } from "../strings.js";
import { recall, remember } from "./storage.js";

/**
 * @import {Rules} from "../net/protocol.js"
 * @typedef {typeof personal & Required<Omit<Rules, "mode" | "level">>} Settings
 */

/** @param {string[]} words */
const anyOf = (words) => words[Math.floor(Math.random() * words.length)];
const { moods, animals } = text.madeUp;
/** @param {string} mood @param {string} animal */
const nameFrom = (mood, animal) => plain(text.madeUp.name({ mood, animal }));
const madeUpName = () => nameFrom(anyOf(moods), anyOf(animals));

const personal = {
  name: madeUpName(),
  /** The second person on one phone. */
  partner: madeUpName(),
  call: /** @type {keyof typeof text.calls} */ ("usual"),
  muted: false,
  showQr: true,
  askedName: false,
  notify: false,
};

/** @type {Settings} */
export const settings = {
  ...personal,
  gestures: "classic",
  best_of: 3,
  ties: "replay",
  clock: null,
  winner_stays: false,
  stake: null,
  ...recall("settings"),
};

/** Fires "change". */
export const settingsEvents = new EventTarget();

/** @param {Partial<Settings>} changes */
export function change(changes) {
  remember("settings", Object.assign(settings, recall("settings"), changes));
  settingsEvents.dispatchEvent(new Event("change"));
}

/** Whether nothing of it would be seen. @param {string} line */
export const isBlank = (line) => !/[^\s\p{DI}\p{Cf}\p{Cc}\u2800\ufffc]/u.test(line);

change({
  // The first release had other names for two of the calls.
  call: /** @type {any} */ ({ shoot: "usual", scissors: "second" })[settings.call] ?? settings.call,
  name: isBlank(settings.name) ? madeUpName() : settings.name,
  partner: isBlank(settings.partner) ? madeUpName() : settings.partner,
});

// Another tab may have changed them, or this page may be back from the browser's cache.
function reread() {
  Object.assign(settings, recall("settings"));
  settingsEvents.dispatchEvent(new Event("change"));
}
addEventListener("storage", ({ key }) => key?.endsWith(":settings") && reread());
addEventListener("pageshow", reread);

/** @param {string} name */
export const isMadeUp = (name) =>
  moods.some((mood) => animals.some((animal) => nameFrom(mood, animal) === name));

export const hasMadeUpName = () => isMadeUp(settings.name);

/** The chosen rules, as far as they apply to a mode. @param {Rules["mode"]} mode @returns {Rules} */
export function rulesFor(mode) {
  const { gestures, best_of, ties, stake } = settings;
  const options = modeOf({ rules: { mode } }).options.map((option) => [option, settings[option]]);
  return { mode, gestures, best_of, ties, stake, ...Object.fromEntries(options) };
}
