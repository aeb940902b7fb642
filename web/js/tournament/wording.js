import catalogue from "../../words/tournament.js";
import { language, lookUp, plain, text, worded } from "../strings.js";

/**
 * @import {Words} from "../strings.js"
 * @import {Lines} from "../ui/shell.js"
 * @import {LastThrow, Picks, Shown, TablePage, Tournament} from "./protocol.js"
 */

/** The words of a tournament's three screens. */
export const words = worded(catalogue);

const { final, semiFinal, quarterFinal, earlier } = words.stages;

/** @param {number} size The players for whom the stage has room. */
export const stageName = (size) =>
  ({ 2: final, 4: semiFinal, 8: quarterFinal })[size] ?? earlier(size);

const say = words.phone;
const ordinals = new Intl.PluralRules(language, { type: "ordinal" });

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
  if (phase === "over") {
    const prompt = me.host ? undefined : words.next.game;
    if (me.status !== "champion") return { headline: outcome(shown), reason: place, prompt };
    const reason = tournament.format === "knockout" ? say.beatAll(players) : place;
    return { headline: say.youAreChampion, reason, prompt };
  }
  if (me.status === "away") return { headline: say.away, prompt: say.awayWhy };
  if (paused_by) return pauseLines(shown);
  if (reveal) return { ...revealLines(shown, reveal), prompt: whatIsNext(shown) };
  if (me.out) return { headline: cheer(shown) ?? say.out, prompt: place };
  if (me.status === "finished") return { headline: cheer(shown), prompt: words.playoff };
  if (!me.opponent) return unpairedLines(shown);
  if (me.seal) return { headline: text.caption.sealed, prompt: say.waitingForHall };
  const prompt = me.due ? text.caption.yourMove : words.getReady;
  return {
    headline: say.youPlay(me.opponent.label),
    reason: tournament.rewound ? text.notes.notices.rewound : undefined,
    prompt: me.due && tournament.overtime ? words.overtime : prompt,
  };
}

/** @param {Shown} shown @returns {Lines} */
function unpairedLines(shown) {
  const { tournament, me } = shown;
  if (!tournament.throws_left)
    return { headline: say.waiting, prompt: me.last ? undefined : say.bye };
  const prompt = whatIsNext(shown);
  if (me.status === "sitting_out")
    return { headline: say.sittingOut, reason: say.freePoint, prompt };
  if (me.gained !== null && !tournament.expected) return { headline: words.getReady, prompt };
  return {
    headline: say.entered,
    prompt: takesLatecomers(tournament) ? say.fromNextThrow : prompt,
  };
}

/** Whether a throw for points has yet to be paired. @param {Tournament} tournament */
export const takesLatecomers = ({ throws_left, expected }) => throws_left > (expected ? 1 : 0);

/** What follows the open throw, or the one that was just revealed. @param {Shown} shown */
export function whatIsNext(shown) {
  const { throws, throws_left, expected, phase } = shown.tournament;
  const { following, player } = shown.me;
  if (takesLatecomers(shown.tournament))
    return words.next.throw({ number: throws - throws_left + (expected ? 2 : 1), total: throws });
  if (throws_left) return words.next.last;
  if (phase === "over") return undefined;
  if (shown.isForPoints) return plain(words.next.stage(words.playoff));
  if (following?.player.player !== player) return cheer(shown);
  return shown.reveal?.settled
    ? plain(words.next.stage(plain(stageName(following.stage))))
    : text.caption.again;
}

/** "7th, up 3". @param {number} place @param {number} moved */
export function standing(place, moved) {
  const forms = /** @type {Record<string, typeof words.ordinals.other>} */ (words.ordinals);
  const values = { place: plain(forms[ordinals.select(place)](place)), number: Math.abs(moved) };
  return moved ? plain(words.standing[moved > 0 ? "up" : "down"](values)) : values.place;
}

/**
 * "4 more" who share a place with those who are named. Yet more may be on the table's next page.
 * @param {TablePage} page @param {number | null} place @param {number} named
 */
export function othersIn({ rows, next, total }, place, named) {
  const others = (place ? rows.filter((row) => row.place === place).length : total) - named;
  const mayGoOn = place && next && rows[rows.length - 1].place === place;
  return named > 0 && others > 0 && plain(words.andMore(mayGoOn ? `${others}+` : others));
}

/** @param {Shown} shown @returns {Lines} */
export function hostLines(shown) {
  const { tournament, me, may } = shown;
  const { phase, paused_by, latecomers, players, here, picked, expected, overtime } = tournament;
  const isWaiting = latecomers && !takesLatecomers(tournament);
  const waiting = isWaiting ? words.host.latecomers(latecomers) : undefined;
  if (phase === "lobby") {
    const advice = may.includes("start") ? words.host.ready : words.host.needsTwo;
    return {
      headline: words.players(players),
      reason: me.label ? words.host.playingAs(me.label) : undefined,
      prompt: here !== null && here < players ? words.host.here(here) : advice,
    };
  }
  if (phase === "over") return { headline: outcome(shown), prompt: waiting };
  if (paused_by) return pauseLines(shown);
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
  if (paused_by === "host") return { headline, prompt: me.host ? words.host.paused : wayOn };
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

/**
 * "Throw 3 of 7" or "8 of 30 left", while a game is under way.
 * @param {Pick<Shown, "tournament" | "isForPoints" | "revealing">} shown
 */
export function progress({ tournament, isForPoints, revealing }) {
  const { phase, format, throws, throws_left, left, players } = tournament;
  if (phase === "lobby" || phase === "over") return false;
  const number = Math.max(1, throws - throws_left + Number(!revealing));
  if (isForPoints) return words.throwOf({ number, total: throws });
  return format === "everyone" ? words.playoff : words.left({ left, total: players });
}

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
  const prompt = takesLatecomers(tournament) ? say.joinNow : say.joinNext;
  return { headline: isOver ? outcome(shown) : say.underWay, prompt };
}

/** @param {Shown} shown @param {LastThrow} reveal @returns {Lines} */
export function revealLines({ tournament, me }, { players, picks, point, settled }) {
  if (point === null) return { headline: picks[0] ? text.why.tie : say.bothLate };
  const { player, label } = players[point];
  const [reason, isThrough] = [explain(picks, point), settled && tournament.format === "knockout"];
  if (player === me.player)
    return { headline: isThrough ? say.through : text.caption.youTakeIt, reason };
  return { headline: (isThrough ? say.isThrough : text.caption.takesIt)(label), reason };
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
