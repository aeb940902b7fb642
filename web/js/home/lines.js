/** What the list says of one game. */

import { shownLabel } from "../room/computer.js";
import { scoreLine, text } from "../strings.js";
import { lookOf } from "../ui/modes.js";

/**
 * @import {Summary} from "../net/protocol.js"
 * @import {Words} from "../strings.js"
 * @typedef {Pick<import("../tournament/protocol.js").State, "tournament" | "me">} Entry
 *
 * @typedef {object} Line
 * @property {string} picture
 * @property {Words} title
 * @property {Words} status
 * @property {string | false} [score]
 * @property {boolean} [isDue] Whether other people wait for this device.
 * @property {boolean} [isSolo] Whether nobody on another device can change it.
 * @property {boolean} [isOver]
 * @property {boolean} [isSpare] Whether it can give way to newer games: no person waits on it.
 */

const say = text.games;

/** @param {Summary | Entry} game @returns {Line} */
export const lineFor = (game) => ("tournament" in game ? ofTournament(game) : ofRoom(game));

/** @param {Entry} entry @returns {Line} */
function ofTournament({ tournament: { title, phase, champion }, me }) {
  const won = champion && (me.place === 1 ? say.youWon : say.won(champion.label));
  return {
    picture: "group",
    title: title ? { name: title } : say.tournament,
    status: won || (me.due ? say.yourMove : say.phases[phase]),
    isDue: me.due,
    isOver: phase === "over",
    isSpare: phase === "over",
  };
}

/** @param {Summary} game @returns {Line} */
function ofRoom(game) {
  const { code, rules, you, labels, due } = game;
  const { scored, passed, guests } = lookOf(game);
  const result = finalResult(game);
  const names = result?.seats.map((seat) => seat?.label) ?? labels;
  const scores = result?.seats.map((seat) => seat?.score ?? 0) ?? game.scores;
  const rival = names[1 - you];
  /** @type {Words} */
  let title = rival ? { name: rival } : say.invitation(code);
  if (!scored) title = say.group(labels.filter(Boolean).length);
  else if (rules.level) title = say.computer(text.levels[rules.level]);
  else if (passed) title = say.pair({ one: names[0] ?? "", other: names[1] ?? "" });
  return {
    picture: rules.mode,
    title,
    status: result ? outcome(game) : turn(game),
    score: scored && !!rival && scoreLine(scores[you], scores[1 - you]),
    isDue: guests && !result && due.includes(you),
    isSolo: !guests,
    isOver: !!result,
    isSpare: !!result || !!rules.level,
  };
}

/** The result, unless something new has begun or been offered since. @param {Summary} game */
function finalResult({ result, phase, due, you, labels }) {
  const isLeftAlone = !labels[1 - you] && due.length > 0 && !result?.seats[you]?.left;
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
  if (due.length === 1) return say.move(shownLabel(game, due[0], labels[due[0]] ?? ""));
  return due.length && phase === "playing" ? say.othersMove : say.waiting;
}
