/** What the list says of one game. */

import { shownLabel } from "../room/computer.js";
import { scoreLine, text } from "../strings.js";
import { lookOf } from "../ui/modes.js";

/**
 * @import {Summary} from "../net/protocol.js"
 * @import {Words} from "../strings.js"
 * @typedef {Pick<import("../tournament/protocol.js").State, "tournament" | "me">} Entry
 * @typedef {Pick<Summary, "code" | "rules" | "labels">} Listed
 * @typedef {Listed & {fate: keyof typeof text.fates, place: number | null, claimed: number | null, may: string[]}} Unseated
 *
 * @typedef {object} Line
 * @property {string} mode
 * @property {Words} title
 * @property {Words} status
 * @property {string | false} [wayBack] The button in the game that leads to a seat again.
 * @property {string | false} [score]
 * @property {boolean} [isDue] Whether other people wait for this device.
 * @property {boolean} [isSolo] Whether nobody on another device can change it.
 * @property {boolean} [isOver]
 */

const say = text.games;

/** Whether it can give way to newer games: no person waits on it. @param {Line | null} [line] */
export const isSpare = (line) => line?.isOver || line?.mode === "computer";

/** @param {Summary | Unseated | Entry} game @returns {Line} */
export const lineFor = (game) =>
  "tournament" in game ? ofTournament(game) : "you" in game ? ofSeat(game) : ofNoSeat(game);

/** @param {Entry} entry @returns {Line} */
function ofTournament({ tournament: { title, phase, champion }, me }) {
  const won = champion && (me.status === "champion" ? say.youWon : say.won(champion.label));
  const out = (me.out || me.status === "removed") && text.caption.youAreOut;
  return {
    mode: "group",
    title: title ? { name: title } : say.tournament,
    status: won || out || (me.due ? say.yourMove : say.phases[phase]),
    isDue: me.due,
    isOver: phase === "over",
  };
}

/** @param {Unseated} game @returns {Line} */
function ofNoSeat(game) {
  const { rules, labels, fate, place, claimed } = game;
  const asked = claimed !== null && text.notes.claimed(labels[claimed] ?? "");
  const waiting = asked || (place !== null && text.notes.place(place + 1));
  return {
    mode: rules.mode,
    title: titleOf(game, labels),
    status: waiting || text.fates[fate],
    wayBack: !waiting && wayBack(game),
    isOver: !waiting && fate !== "handed_back",
  };
}

/** @param {Unseated} game */
function wayBack({ fate, may }) {
  if (fate === "handed_back") return text.actions.takeBack;
  if (fate === "moved") return may.includes("claim") && text.actions.mySeat;
  return may.includes("join") ? text.commands.join : may.includes("queue") && text.commands.queue;
}

/** @param {Summary} game @returns {Line} */
function ofSeat(game) {
  const { rules, you, labels, due } = game;
  const { scored, passed, guests } = lookOf(game);
  const result = finalResult(game);
  const names = result?.seats.map((seat) => seat?.label) ?? labels;
  const scores = result?.seats.map((seat) => seat?.score ?? 0) ?? game.scores;
  const rival = names[1 - you];
  return {
    mode: rules.mode,
    title: titleOf(game, passed ? names : [rival]),
    status: result ? outcome(game) : turn(game),
    score: scored && !!rival && scoreLine(scores[you], scores[1 - you]),
    isDue: guests && !result && due.includes(you),
    isSolo: !guests,
    isOver: !!result,
  };
}

/** @param {Listed} game @param {(string | null | undefined)[]} names @returns {Words} */
function titleOf(game, names) {
  const { code, rules, labels } = game;
  if (!lookOf(game).scored) return say.group(labels.filter(Boolean).length);
  if (rules.level) return say.computer(text.levels[rules.level]);
  const [one, other] = names.filter(Boolean);
  if (!one) return say.invitation(code);
  return other ? say.pair({ one, other }) : { name: one };
}

/** The result, unless something new has begun or been offered since. @param {Summary} game */
function finalResult(game) {
  const { result, phase, due, you, labels } = game;
  const isAlone = lookOf(game).scored && !labels[1 - you];
  const isLeftAlone = isAlone && due.length > 0 && !result?.seats[you]?.left;
  return (phase === "over" ? !due.length : isLeftAlone) ? result : null;
}

/** @param {Summary} game */
function outcome(game) {
  const winner = game.result?.winner ?? null;
  if (winner === null) return say.draw;
  const name = shownLabel(game, winner, game.result?.seats[winner]?.label ?? "");
  return winner === game.you && !lookOf(game).passed ? say.youWon : say.won(name);
}

/** @param {Summary} game */
function turn(game) {
  const { due, you, labels, phase } = game;
  if (due.includes(you) && !lookOf(game).passed) return say.yourMove;
  if (game.out) return text.caption.youAreOut;
  if (phase === "lobby") return say.phases.lobby;
  if (due.length === 1) return say.move(shownLabel(game, due[0], labels[due[0]] ?? ""));
  return due.length && phase === "playing" ? say.othersMove : say.waiting;
}
