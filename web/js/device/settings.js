import { modeOf } from "../play/modes.js";
import { plain, text } from "../strings.js";
import { recall, remember } from "./storage.js";

/**
 * @import {Rules} from "../net/protocol.js"
 * @typedef {typeof personal & Required<Pick<Rules, "gestures" | "best_of" | "ties" | "clock" | "stake">>} Settings
 */

/** @param {string[]} words */
const anyOf = (words) => words[Math.floor(Math.random() * words.length)];
const { moods, animals } = text.madeUp;
/** @param {string} mood @param {string} animal */
const nameFrom = (mood, animal) => plain(text.madeUp.name({ mood, animal }));

/** @param {string[]} names @param {string} word */
const isIn = (names, word) => names.some((name) => name.includes(word));

/** It shares no word with these names, while any is left. @param {string[]} others */
function madeUpName(...others) {
  /** @param {string[]} words */
  const fresh = (words) => anyOf(words.filter((word) => !isIn(others, word))) ?? anyOf(words);
  return nameFrom(fresh(moods), fresh(animals));
}

const personal = {
  name: "",
  /** The second person on one phone. */
  partner: "",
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
  /** For the next game alone. */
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

const name = isBlank(settings.name) ? madeUpName(settings.partner) : settings.name;
change({
  // The first release had other names for two of the calls.
  call: /** @type {any} */ ({ shoot: "usual", scissors: "second" })[settings.call] ?? settings.call,
  name,
  partner: isBlank(settings.partner) ? madeUpName(name) : settings.partner,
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

/**
 * Before sitting down with others, change a made-up name that could be mistaken for one of theirs.
 * @param {(string | undefined)[]} names
 */
export function standApart(names) {
  const others = names.filter((each) => each !== undefined);
  const taken = [...moods, ...animals].filter((word) => isIn(others, word));
  const isApart = (/** @type {string} */ own) => !taken.some((word) => own.includes(word));
  if (!hasMadeUpName() || isApart(settings.name)) return;
  const fresh = madeUpName(...others, settings.partner);
  if (isApart(fresh)) change({ name: fresh });
}

/** The chosen rules, as far as they apply to a mode. @param {Rules["mode"]} mode @returns {Rules} */
export function rulesFor(mode) {
  const { gestures, best_of, ties, stake, clock } = settings;
  const { guests } = modeOf({ rules: { mode } });
  return { mode, gestures, best_of, ties, stake, ...(guests && { clock }) };
}
