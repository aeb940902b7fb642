import catalogue from "../words/page.js";

/**
 * Turns a part of the catalogue into words. A sentence with placeholders becomes a function, which
 * takes them by name, or takes the value alone if there is only one.
 *
 * @typedef {string | {name: string} | (string | {name: string})[]} Words
 * @typedef {string | number | Record<string, string | number>} Values
 * @typedef {string & ((values: Values) => Words)} Sentence
 * @typedef {"zero" | "one" | "two" | "few" | "many" | "other"} Plural
 */

/**
 * @template T
 * @typedef {T extends string ? Sentence : T extends unknown[] ? string[] :
 *   {[K in keyof T as K extends `${infer Stem}_${Plural}` ? Stem : K]: Worded<T[K]>}} Worded
 */

export const language = document.documentElement.lang;

// CLDR's plain "pt" makes zero singular, but "0 participantes" is right on both sides of the Atlantic.
const plurals = new Intl.PluralRules(language === "pt" ? "pt-PT" : language);
// Codes and scores are in Western digits, so the other numbers match them.
const numbers = new Intl.NumberFormat(`${language}-u-nu-latn`);

/** @param {number} value */
export const number = (value) => numbers.format(value);

/**
 * Text that people wrote is marked, so that it can be kept apart from the sentence around it.
 * @param {string} sentence @param {Values} values @returns {Words}
 */
function filled(sentence, values) {
  const parts = sentence.split(/\{\{(\w+)\}\}/).map((part, index) => {
    if (index % 2 === 0) return part;
    const value = typeof values === "object" ? values[part] : values;
    if (typeof value === "number") return number(value);
    return ["score", "gesture", "level", "rules"].includes(part) ? value : { name: value };
  });
  return parts.every((part) => typeof part === "string") ? parts.join("") : parts;
}

/** @template T @param {T} part @returns {Worded<T>} */
export function worded(part) {
  /** @type {any} */
  const words = {};
  const entries = /** @type {Record<string, any>} */ (part);
  for (const [key, entry] of Object.entries(entries)) {
    const [, stem] = /(.+)_(?:zero|one|two|few|many|other)$/.exec(key) ?? [];
    if (stem) {
      words[stem] = (/** @type {any} */ values) =>
        filled(entries[`${stem}_${plurals.select(values.count ?? values)}`], values);
    } else if (typeof entry !== "string") words[key] = Array.isArray(entry) ? entry : worded(entry);
    else if (entry.includes("{{"))
      words[key] = (/** @type {Values} */ values) => filled(entry, values);
    else words[key] = entry;
  }
  return words;
}

/** Every word of the first load. The sheets and tournaments load their own. */
export const text = worded(catalogue);

/** Word joiners keep it on one line. @param {number} one @param {number} other */
export const scoreLine = (one, other) => `${one}\u2060–\u2060${other}`;

/**
 * The sentence for a key that the server sent, which may be from a later release.
 * @param {object} sentences @param {string | null} key @returns {string | undefined}
 */
export const lookUp = (sentences, key) => /** @type {any} */ (sentences)[key ?? ""];

/** For where there is no markup. @param {Words} words @returns {string} */
export const plain = (words) =>
  [words]
    .flat()
    .map((part) => (typeof part === "string" ? part : part.name))
    .join("")
    .replaceAll("\u2060", "");
