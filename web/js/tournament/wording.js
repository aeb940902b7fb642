import catalogue from "../../words/tournament.js";
import { language, lookUp, text, worded } from "../strings.js";

/**
 * @import {Words} from "../strings.js"
 * @import {Lines} from "../ui/shell.js"
 * @import {LastThrow, Picks, Shown, Tournament} from "./protocol.js"
 */

/** The words of a tournament's three screens. */
export const words = worded(catalogue);

const { final, semiFinal, quarterFinal, earlier } = words.stages;

/** @param {number} size The players for whom the stage has room. */
export const stageName = (size) =>
  ({ 2: final, 4: semiFinal, 8: quarterFinal })[size] ?? earlier(size);

const say = words.phone;

/** What a phone says under its board. @param {Shown} shown @returns {Lines} */
export function playerLines(shown) {
  const { tournament, me, reveal, sending } = shown;
  const { phase, paused_by, players } = tournament;
  if (sending) return { headline: text.caption.sending };
  if (me.player === null) return outsideLines(shown);
  if (me.status === "entered") return { headline: say.entered, prompt: say.waitForStart };
  if (me.status === "next") {
    if (phase === "over") return { headline: outcome(shown), prompt: say.next };
    return { headline: say.next, prompt: say.watchScreen };
  }
  const place = me.place ? say.place({ place: me.place, total: players }) : undefined;
  if (me.status === "champion")
    return { headline: say.youAreChampion, reason: say.beatAll(players) };
  if (phase === "over") return { headline: outcome(shown), reason: place };
  if (paused_by) return pauseLines(shown);
  if (reveal) return revealLines(shown, reveal);
  if (me.out) return { headline: cheer(shown) ?? say.out, prompt: place };
  if (!me.opponent) return { headline: say.waiting, prompt: me.last ? undefined : say.bye };
  if (me.seal) return { headline: text.caption.sealed, prompt: say.waitingForHall };
  const prompt = me.due ? text.caption.yourMove : words.getReady;
  return {
    headline: say.youPlay(me.opponent.label),
    reason: tournament.rewound ? text.notes.notices.rewound : undefined,
    prompt: me.due && tournament.overtime ? words.overtime : prompt,
  };
}

/** @param {Shown} shown @returns {Lines} */
export function hostLines({ tournament, ...rest }) {
  const { phase, paused_by, latecomers, locked, picked, expected, overtime } = tournament;
  const waiting = latecomers ? words.host.latecomers(latecomers) : undefined;
  const reason = locked ? words.host.locked : undefined;
  if (phase === "lobby") {
    const prompt = rest.may.includes("start") ? words.host.ready : words.host.needsTwo;
    return { headline: words.players(tournament.players), reason, prompt };
  }
  if (phase === "over") return { headline: outcome({ tournament }), prompt: waiting };
  if (paused_by) return { prompt: waiting, ...pauseLines({ tournament, ...rest }) };
  return {
    headline: expected ? words.picked({ picked, total: expected }) : words.getReady,
    prompt: overtime ? words.overtime : (waiting ?? words.host.running),
  };
}

/** Who is missing, and what can be done. @param {Shown} shown @returns {Lines} */
export function pauseLines({ tournament, me }) {
  const { paused_by, players_may_resume } = tournament;
  const headline = words.paused;
  const wayOn = (players_may_resume ? words.hostGone : words.pausedBy)[paused_by ?? "host"];
  if (paused_by === "host") return me.host ? { headline } : { headline, prompt: wayOn };
  if (me.due) return { headline, reason: say.stillOpen, prompt: text.caption.yourMove };
  return { headline, reason: waitingFor(tournament), prompt: me.host ? words.host.silence : wayOn };
}

/** @param {Tournament} tournament @returns {Words} */
function waitingFor({ missing, expected, picked }) {
  const more = expected - picked - missing.length;
  const items = [...missing.map(({ label }) => label), ...(more ? [`${words.andMore(more)}`] : [])];
  const list = new Intl.ListFormat(language)
    .formatToParts(items)
    .map(({ value }) => (missing.some(({ label }) => label === value) ? { name: value } : value));
  return [words.waitingFor("")].flat().flatMap((part) => (typeof part === "string" ? part : list));
}

/** @param {Tournament} tournament */
export const nameOf = ({ title }) => (title ? { name: title } : words.tournament);

/** "8 of 30 left", while a game is under way. @param {Tournament} tournament */
export const stillIn = ({ phase, left, players }) =>
  (phase === "playing" || phase === "paused") && words.left({ left, total: players });

/** @param {Pick<Shown, "tournament">} shown */
export const outcome = ({ tournament: { champion } }) =>
  champion ? words.champion(champion.label) : words.noChampion;

/** @param {Shown} shown @returns {Lines} */
function outsideLines(shown) {
  const { tournament, me } = shown;
  const isOver = tournament.phase === "over";
  if (me.no_entry) {
    const headline = lookUp(words.refusals, me.no_entry) ?? words.noEntry;
    return { headline, prompt: isOver ? outcome(shown) : say.watchScreen };
  }
  if (tournament.phase === "lobby") return { headline: nameOf(tournament), prompt: say.welcome };
  return { headline: isOver ? outcome(shown) : say.underWay, prompt: say.joinNext };
}

/** @param {Shown} shown @param {LastThrow} reveal @returns {Lines} */
function revealLines(shown, { players, picks, point, settled }) {
  const prompt = shown.me.out ? cheer(shown) : undefined;
  if (point === null) return { headline: settled ? say.bothLate : text.why.tie, prompt };
  const { player, label } = players[point];
  const reason = explain(picks, point);
  if (player === shown.me.player) {
    return { headline: settled ? say.through : text.caption.youTakeIt, reason };
  }
  return { headline: (settled ? say.isThrough : text.caption.takesIt)(label), reason, prompt };
}

/** @param {Shown} shown */
const cheer = ({ me: { following } }) =>
  following ? say.cheer(following.player.label) : undefined;

/** "Paper covers rock". @param {Picks} picks @param {number | null} point */
export function explain(picks, point) {
  const [best, beaten] = point ? [picks[1], picks[0]] : picks;
  if (!best || !beaten) return text.why.late;
  return /** @type {Record<string, string>} */ (text.beats[best])[beaten] ?? text.why.tie;
}
