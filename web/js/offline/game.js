/**
 * The rules of One phone and of the computer's games, with both seats taken. They are the only
 * rules outside core/, and tests/browser/test_offline_rules.py holds them to it.
 */

import { sha256 } from "../play/sha256.js";
import { LEVELS, payoff, RINGS } from "./bots.js";

/**
 * @import {Gesture, Rules} from "../net/protocol.js"
 * @import {Reveal, State} from "../room/protocol.js"
 * @typedef {{gesture: Gesture, nonce: string}} Sealed
 * @typedef {{type: string, round: number, gesture: Gesture, seat?: number, name: string}} Move
 *
 * @typedef {object} Game It is plain data, so that it can be saved.
 * @property {Rules} rules
 * @property {{name: string, label: string, wins: number}[]} seats Wins are of earlier series.
 * @property {number} round
 * @property {(Sealed | null)[]} picks
 * @property {{number: number, throws: Reveal[], ended: boolean, undo_used: boolean}} series
 * @property {import("./bots.js").Seen} seen
 *
 * @typedef {object} World
 * @property {() => number} now
 * @property {() => string} nonce
 * @property {(chances: number[]) => number} draw
 */

const RECENT = 8;
const SEATS = [0, 1];

/** @param {number} number */
const newSeries = (number) => ({ number, throws: [], ended: false, undo_used: false });

/** @param {Rules} rules @param {string[]} names @param {World} world */
export function newGame(rules, names, world) {
  const seats = names.map((name) => ({ name, label: name, wins: 0 }));
  /** @type {Game} */
  const game = { rules, seats, round: 0, picks: [], series: newSeries(1), seen: [] };
  relabel(game);
  nextRound(game, world);
  return game;
}

/** Carry out a command, or give the reason for refusing it. @param {Game} game @param {Move} move @param {World} world */
export function decide(game, { type, round, gesture, seat = 0, name }, world) {
  const { series, picks, seats } = game;
  if (type !== "rename" && round !== game.round) return "round_over";
  if (!allowed(game).includes(type)) return "not_allowed";
  if (type === "rename") {
    if (name !== seats[seat].name) Object.assign(seats[seat], { name, label: "" });
    return relabel(game);
  }
  if (type === "pick") {
    if (picks[seat]) return picks[seat].gesture === gesture ? undefined : "already_picked";
    picks[seat] = { gesture, nonce: world.nonce() };
    if (picks.includes(null)) return;
    reveal(game, /** @type {Sealed[]} */ (picks), world.now());
  } else if (type === "undo") {
    if (!series.ended) series.throws.pop();
    Object.assign(series, { ended: false, undo_used: true });
  } else if (type === "rematch") {
    const { winner } = standing(game);
    if (winner !== null) seats[winner].wins++;
    game.series = newSeries(series.number + 1);
  } else series.ended = true;
  nextRound(game, world);
}

/** Of two names that are the same, the newer is numbered. @param {Game} game */
function relabel({ seats }) {
  const [older, newer] = [...seats].sort(
    (one, other) => +(one.label !== one.name) - +(other.label !== other.name),
  );
  older.label = older.name;
  newer.label = newer.name + (newer.name.toUpperCase() === older.name.toUpperCase() ? " (2)" : "");
}

/** The computer seals first. @param {Game} game @param {World} world */
function nextRound(game, world) {
  const { level, gestures } = game.rules;
  game.round++;
  game.picks = [null, null];
  if (!level || standing(game).isOver) return;
  const place = world.draw(LEVELS[level](game.seen, RINGS[gestures].length));
  game.picks[1] = { gesture: RINGS[gestures][place], nonce: world.nonce() };
}

/** @param {Game} game @param {Sealed[]} sealed @param {number} at */
function reveal({ rules, round, series, seen }, sealed, at) {
  const ring = RINGS[rules.gestures];
  const places = sealed.map(({ gesture }) => ring.indexOf(gesture));
  const winners = SEATS.filter((seat) => payoff(places[seat], places[1 - seat], ring.length) > 0);
  const point = winners[0] ?? null;
  seen.push(places);
  series.throws.push({
    ...{ round, winners, point, at, late: [], out: [] },
    picks: sealed.map(({ gesture }) => gesture),
    nonces: sealed.map(({ nonce }) => nonce),
    why: point === null ? "tie" : "beaten",
    counts: point !== null || rules.ties === "count",
  });
}

/** @param {Game} game */
function standing({ rules, series: { throws, ended } }) {
  const scores = SEATS.map((seat) => throws.filter(({ point }) => point === seat).length);
  const played = throws.filter(({ counts }) => counts).length;
  const [lead, left] = [scores[1] - scores[0], (rules.best_of ?? Infinity) - played];
  const isOver = ended || !left || Math.abs(lead) > left;
  return { scores, played, isOver, winner: isOver && lead ? Number(lead > 0) : null };
}

/** @param {Game} game */
function allowed(game) {
  const { isOver } = standing(game);
  const may = {
    pick: !isOver,
    undo: game.series.ended || game.series.throws.length,
    rematch: isOver,
    end: !isOver && !game.rules.best_of,
    rename: true,
  };
  return Object.entries(may).flatMap(([command, isAllowed]) => (isAllowed ? [command] : []));
}

/** The frame that the server would send, for a room with no code. @param {Game} game @param {number} ack @returns {State} */
export function stateOf(game, ack) {
  const { rules, round, picks } = game;
  const { number, throws, ended, undo_used } = game.series;
  const { scores, played, isOver, winner } = standing(game);
  const seats = game.seats.map(({ name, label, wins }, seat) => ({
    ...{ name, label, score: scores[seat], online: true, out: false, gone: false },
    wins: wins + Number(winner === seat),
    seal: picks[seat] && sha256(`:${round}:${seat}:${picks[seat].gesture}:${picks[seat].nonce}`),
  }));
  const recent = throws.slice(-RECENT).map(({ picks, winners }) => ({ picks, winners }));
  const [course, last] = [{ ended, undo_used, recent }, throws[throws.length - 1] ?? null];
  const [first, target] = [(number - 1) % 2, rules.best_of && (rules.best_of + 1) / 2];
  const waiting = SEATS.filter((seat) => !isOver && !picks[seat]);
  const result = {
    ...{ ...course, series: number, winner, last, ended_by: null, handed_back: false },
    seats: seats.map(({ label, score, wins }) => ({ label, score, wins, left: false })),
  };
  /** @type {State["room"]} */
  const room = {
    ...{ code: "", head: "", version: 0, host: 0, spectators: 0, queue: [], deadline: null },
    ...{ offer: null, declined: null, undo_answer: null, claim: null, notice: null },
    ...{ streak: null, next_up: null, rules, round, seats, last, winner },
    phase: isOver ? "over" : "playing",
    series: { ...course, number, played, first, target },
    due: waiting.length === 2 ? [first] : waiting,
    result: isOver ? result : null,
  };
  return { type: "state", ack, you: 0, may: allowed(game), may_release: [], room };
}
