/**
 * Easy, Medium and Hard, as core/bots/_simple.py has them and explains them. A gesture is its place
 * on the ring.
 *
 * @import {Gesture, Rules} from "../net/protocol.js"
 * @typedef {number[][]} Seen Each revealed round: the person's gesture, and then the computer's.
 */

/** @type {Record<Rules["gestures"], Gesture[]>} Each beats the half that comes before it. */
export const RINGS = {
  classic: ["rock", "paper", "scissors"],
  five: ["rock", "spock", "paper", "lizard", "scissors"],
};

const FEWEST_THROWS = 5;
const CLEAR_LEAD = 2;
const MEMORY = 0.98;
const OPENING = { throws: 5, wins: 2 };
/** @type {Record<number, number[]>} */
const REPLIES = { 3: [28, 49, 16], 5: [196, 112, 539, 0, 176] };

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
/** @param {number} size @param {(place: number) => number} value */
const byPlace = (size, value) => Array.from({ length: size }, (_, place) => value(place));
/** @param {number[]} weights */
const shares = (weights) => weights.map((weight) => weight / sum(weights));
/** @param {number} size */
const uniform = (size) => byPlace(size, () => 1 / size);
/** @param {number} to @param {number} from @param {number} size */
const steps = (to, from, size) => (to - from + size) % size;

/** 1 if `own` wins, -1 if it loses and 0 for a tie. @param {number} own @param {number} other @param {number} size */
export function payoff(own, other, size) {
  const lead = steps(own, other, size);
  return lead && (lead < size / 2 ? 1 : -1);
}

/** Even chances for the gestures that do best against `counts`, or with a `sign` of -1 worst.
 * @param {number[]} counts */
function bestReplies(counts, sign = 1) {
  const size = counts.length;
  const gains = byPlace(
    size,
    (own) => sign * sum(counts.map((count, other) => count * payoff(own, other, size))),
  );
  return shares(gains.map((gain) => Number(gain >= Math.max(...gains) - 1e-9)));
}

/** @param {Seen} seen @param {number} size */
function medium(seen, size) {
  const counts = byPlace(size, (place) => seen.filter(([theirs]) => theirs === place).length);
  const [throws, most] = [seen.length, Math.max(...counts)];
  const isClear = (size * most - throws) ** 2 > CLEAR_LEAD ** 2 * throws * (size - 1);
  if (throws < FEWEST_THROWS || !isClear) return uniform(size);
  return bestReplies(counts.map((count) => Number(count === most)));
}

/** @param {Seen} seen @param {number} size */
function hard(seen, size) {
  if (!seen.length) return uniform(size);
  const outcomes = seen.map(([theirs, own]) => 1 + payoff(theirs, own, size));
  const shifts = [0, 1, 2].map(() => byPlace(size, () => 0));
  for (const [index, [theirs]] of seen.slice(1).entries()) {
    const [outcome, shift] = [outcomes[index], steps(theirs, seen[index][0], size)];
    shifts[outcome] = shifts[outcome].map((count, each) => count * MEMORY + Number(each === shift));
  }
  const last = seen.length - 1;
  const known = sum(shifts[outcomes[last]]) ? [shifts[outcomes[last]]] : shifts;
  const chances = bestReplies(
    byPlace(size, (place) => sum(known.map((row) => row[steps(place, seen[last][0], size)]))),
  );
  const wins = [0, 2].map((outcome) => outcomes.filter((each) => each === outcome).length);
  const hasOpened = seen.length >= OPENING.throws && Math.max(...wins) >= OPENING.wins;
  return hasOpened ? chances : opening(seen, chances);
}

/** @param {Seen} seen @param {number[]} later The chances that it would have after the opening. */
function opening(seen, later) {
  const [size, [first]] = [later.length, seen[0]];
  const repeats = seen.length > 1 && seen.every(([theirs]) => theirs === first);
  const expected = repeats ? byPlace(size, (place) => +(place === first)) : bestReplies(later, -1);
  const chances = shares(
    byPlace(size, (own) =>
      sum(expected.map((share, other) => share * REPLIES[size][steps(own, other, size)])),
    ),
  );
  return seen.length === 1 ? chances.map((chance) => (chance + 1 / size) / 2) : chances;
}

/** How likely each level is to play each gesture next.
 * @type {Record<string, (seen: Seen, size: number) => number[]>} */
export const LEVELS = { easy: (_, size) => uniform(size), medium, hard };
