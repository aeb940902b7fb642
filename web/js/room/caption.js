import { settings } from "../device/settings.js";
import { modeOf } from "../play/modes.js";
import { sheets } from "../sheets/actions.js";
import { language, lookUp, scoreLine, text } from "../strings.js";
import { art, fill, h, icon } from "../ui/dom.js";
import { address, bigQr } from "../ui/poster.js";
import { describe } from "../ui/shell.js";
import { handsArePast, looksOpen, nameOf, nearSeat, ownSeat, players } from "./seats.js";
import { explain, remarks, verdict } from "./wording.js";

/**
 * @import {Words} from "../strings.js"
 * @import {Child} from "../ui/dom.js"
 * @import {Lines} from "../ui/shell.js"
 * @import {Reveal, ScreenState, Turn, View} from "./protocol.js"
 */

const say = text.caption;

/** What is said under the board. @param {ScreenState} state @param {Turn | null} turn */
export const captionFor = (state, turn) => ({
  ...linesFor(state, turn),
  question: !state.sending && questionFor(state),
  aloud: state.reveal && turn?.step !== "picking" && picksAndScore(state, state.reveal),
});

/** @param {ScreenState} state @param {Turn | null} turn @returns {Lines} */
function linesFor(state, turn) {
  const { room, reveal, sending } = state;
  if (sending) return { headline: say.sending };
  if (room.rules.quick && state.search) {
    const { nobody, looking, next } = text.anyone;
    return { headline: state.search.isLong ? nobody : looking, prompt: next };
  }
  if (room.rules.quick && room.phase === "playing" && looksOpen(room) && state.you !== null)
    return { headline: text.anyone.walkedOff };
  if (turn && turn.step !== "looking") return passLines(state, turn);
  if (room.phase === "lobby") return lobbyLines(state);
  if (room.phase === "over") return endLines(state);
  if (!reveal) return openLines(state);
  return {
    headline: modeOf(room).scored ? duelResult(state, reveal) : groupResult(state, reveal),
    // A tie's reason would only repeat its headline.
    reason: reveal.why === "tie" ? undefined : explain(reveal, state.you),
    prompt: turn ? undefined : nextLine(state),
  };
}

/** A round with no hands on show. @param {ScreenState} state @returns {Lines} */
function openLines(state) {
  const { room, you, maySit } = state;
  const { scored, passed } = modeOf(room);
  const rival = scored ? room.seats[1 - nearSeat(state)] : null;
  if (maySit && passed) return { headline: text.modes.twoOnOne };
  if (maySit) {
    const greeting = rival?.seal ? say.hasPicked : say.challenges;
    const headline = rival ? greeting(rival.label) : say.yourMove;
    return { headline, reason: describe(room.rules), prompt: say.tapToPlay };
  }
  const player = room.seats[you ?? -1];
  if (!player && looksOpen(room)) return { headline: say.waitingForPlayers };
  if (!player) return { headline: waitingLine(state) ?? say.waitingForPicks };
  if (player.out) return { headline: say.youAreOut, prompt: waitingLine(state) };
  if (player.seal) {
    return { headline: say.sealed, prompt: looksOpen(room) ? say.sendLink : waitingLine(state) };
  }
  if (looksOpen(room)) return { headline: say.yourMove, prompt: say.pickOrInvite };
  return { headline: say.yourMove, prompt: rival?.seal ? say.hasPicked(rival.label) : undefined };
}

/** @param {ScreenState} state @param {Turn} turn @returns {Lines} */
function passLines({ room }, { seat, step }) {
  if (step === "passing") return { headline: say.passTo(nameOf(room, seat)) };
  return { headline: say.turn(nameOf(room, seat)), prompt: say.lookAway(nameOf(room, 1 - seat)) };
}

/** @param {ScreenState} state @returns {Lines} */
function lobbyLines({ room, you, may }) {
  const waits = you !== null && you !== room.host && !may.includes("start");
  return {
    headline: say.whoIsIn,
    prompt: waits ? say.hostStarts(nameOf(room, room.host)) : say.groupSize,
  };
}

/** @param {ScreenState} state @returns {Lines} */
function endLines(state) {
  const { room, you, may, reveal } = state;
  const { winner, result } = room;
  const isYours = winner === ownSeat(state);
  const ender = result?.ended_by ?? null;
  /** @type {Words | undefined} */
  let reason, prompt;
  if (reveal) reason = reveal.why === "tie" ? say.tieSettles : explain(reveal, you);
  else if (ender !== null) reason = ender === you ? say.youEnded : say.ended(nameOf(room, ender));
  if (room.rules.quick) prompt = undefined;
  else if (may.includes("pick")) prompt = you === null ? say.waitingForPlayers : say.pickForNew;
  else if (you !== null && !modeOf(room).scored && !may.includes("rematch")) {
    prompt = say.hostRematches(nameOf(room, room.host));
  }
  if (winner === null) return { headline: say.draw, reason, prompt };
  return { headline: isYours ? say.youWin : say.wins(nameOf(room, winner)), reason, prompt };
}

/** @param {ScreenState} state @param {Reveal} reveal */
function duelResult(state, { point }) {
  if (point === null) return text.why.tie;
  return point === ownSeat(state) ? say.youTakeIt : say.takesIt(nameOf(state.room, point));
}

/** By the seats, since a player can be put out after the reveal. @param {ScreenState} state @param {Reveal} reveal */
function groupResult({ room, you }, { why, out, picks }) {
  const player = room.seats[you ?? -1];
  if (you !== null && player?.out && (picks[you] || out.includes(you))) return say.youAreOut;
  if (!out.length) return why === "tie" ? text.why.tie : say.again;
  if (player && !player.out) return say.youStay;
  return say.stillIn(players(room).filter((each) => !each.out).length);
}

/** A question for someone, or its answer. @param {ScreenState} state */
function questionFor({ room, you, may }) {
  const { offer, claim } = room;
  if (claim) {
    const isOwn = you === null && may.includes("unclaim");
    return isOwn ? undefined : say.claims(nameOf(room, claim.seat));
  }
  if (!offer) return you !== null && answerFor(room, you);
  const kind = offer.seal && you !== null ? "opened" : offer.kind;
  if (offer.seat !== you) return say.offers[kind](nameOf(room, offer.seat));
  return kind === "rematch" ? say.openNow : waitingFor(room, 1 - you);
}

/** What came of this player's request. @param {View} room @param {number} you */
function answerFor(room, you) {
  const { declined, undo_answer } = room;
  const name = nameOf(room, 1 - you);
  if (declined?.seat === you) return say.declined[declined.kind](name);
  if (undo_answer?.seat !== you) return undefined;
  if (undo_answer.outcome === "lapsed") return text.answers.unanswered;
  return (undo_answer.outcome === "allowed" ? say.allowedUndo : say.declined.undo)(name);
}

/** @param {ScreenState} state */
function nextLine(state) {
  const { room, you, may } = state;
  if (you === null || !may.includes("pick")) return waitingLine(state);
  const isAnswering = modeOf(room).scored && handsArePast(state);
  return isAnswering ? say.pickedAgain(nameOf(room, 1 - you)) : say.yourMove;
}

/** @param {ScreenState} state */
function waitingLine({ room }) {
  const { due, claim, rules, deadline } = room;
  const { scored } = modeOf(room);
  if (due.length !== 1) return scored || claim ? undefined : say.toPick(due.length);
  const isSpared = scored && rules.clock && deadline === null && !claim;
  return isSpared ? say.clockWaits(nameOf(room, due[0])) : waitingFor(room, due[0]);
}

/** @param {View} room @param {number} seat */
const waitingFor = (room, seat) =>
  (room.seats[seat]?.online ? say.waitingFor : say.waitingForAway)(nameOf(room, seat));

/** What the eye gets from the board. @param {ScreenState} state @param {Reveal} reveal */
function picksAndScore(state, { picks }) {
  const { room } = state;
  const [near, far] = [nearSeat(state), 1 - nearSeat(state)].map((seat) => room.seats[seat]);
  return [
    players(room).map(
      ({ label, seat }) =>
        picks[seat] && [say.threw({ name: label, gesture: text.gestures[picks[seat]] }), " "],
    ),
    modeOf(room).scored && scoreLine(near?.score ?? 0, far?.score ?? 0),
  ];
}

/** Those of the sentences that apply, if any do. @param {Child[]} sentences */
function note(sentences, kind = "") {
  const parts = sentences.filter(Boolean).map((each, index) => [index > 0 && " · ", each]);
  return parts.length > 0 && h("p", { class: `note ${kind}` }, parts);
}

/** What is true of the room besides the hands: the stake, the queue, a notice, a broken seal. */
export class Notes {
  #facts = h("div", { class: "notes", "aria-live": "polite" });
  #warning = h("div", { role: "alert" });
  #trouble = h("div", { role: "alert" });
  elements = [this.#trouble, this.#warning, this.#facts];

  /** Why the server turned this page away. @param {string | undefined} words */
  showTrouble(words) {
    fill(this.#trouble, words && h("p", { class: "warning" }, words));
  }

  /** @param {ScreenState} state */
  draw(state) {
    const { room, receipt } = state;
    const { stake } = room.rules;
    const staked = stake && h("p", { class: "note stake" }, text.rules.stake(stake));
    fill(this.#facts, staked, mainNote(state));
    // It stays for the rest of the visit: a later honest round must not hide it.
    if (receipt?.finding === "broken") {
      const onclick = () => sheets.receipt(room.seats, receipt);
      const button = h(
        "button",
        { class: "warning", onclick },
        icon("warning"),
        text.notes.tampered,
      );
      fill(this.#warning, button);
    }
  }
}

/** There is one at a time, since several would crush the board. @param {ScreenState} state */
function mainNote(state) {
  const { room } = state;
  const { streak, notice } = room;
  const own = whyNotPlaying(state);
  const news = [own || noticeOf(state), notice?.voided && text.notes.voided, ...resultOf(room)];
  const run = streak && text.notes.streak({ name: nameOf(room, streak.seat), count: streak.wins });
  return note(news, own ? "own" : "") || note([run && [art("fire"), run], queueOf(state)]);
}

/** Why this visitor is not playing, or not yet a person. @param {ScreenState} state */
function whyNotPlaying({ room, you, may, place, fate, no_seat, onWatchPage, search }) {
  if (search) return !room.rules.quick && text.anyone.stillLooking;
  if (onWatchPage || you !== null) return null;
  if (room.claim && may.includes("unclaim"))
    return text.notes.claimed(nameOf(room, room.claim.seat));
  if (place !== undefined) return text.notes.place(place + 1);
  return lookUp(text.fates, fate ?? null) ?? lookUp(text.refusals, no_seat ?? null);
}

/** @param {View} room */
const resultOf = ({ rules, phase, result }) =>
  result ? [phase !== "over" && verdict(rules, result), ...remarks(result)] : [];

/** @param {ScreenState} state */
function noticeOf({ room }) {
  if (!room.notice || !(room.notice.kind in text.notes.notices)) return null;
  const { kind, name, others } = room.notice;
  let sentence = name ? text.notes.notices[kind](name) : text.notes.notices[kind];
  if (others) {
    const names = [...others, name].map((each) => `\u2068${each}\u2069`);
    sentence = text.notes.replacedMany(new Intl.ListFormat(language).format(names));
  }
  const dropsPicks = kind === "left" && !modeOf(room).scored && room.phase === "playing";
  return [sentence, dropsPicks && [" ", text.notes.dropped]];
}

/** @param {ScreenState} state */
function queueOf({ room: { queue, next_up }, place }) {
  const next = place === undefined && queue[next_up ?? -1];
  const more = queue.length > 1 && h("bdi", { class: "more", dir: "ltr" }, `+${queue.length - 1}`);
  return next && [text.notes.next(next.label), more];
}

/** The big screen's invitation: a QR code, and an address to type. */
export class Poster {
  #words = h("div");
  element = h("div", { class: "poster big-screen-only", hidden: true });

  /** @param {ScreenState} state */
  draw({ room: { code, rules }, may, count, onWatchPage }) {
    this.element.hidden = !(onWatchPage && settings.showQr) || !!rules.quick;
    if (this.element.hidden || count) return;
    const [way] = /** @type {const} */ (["join", "queue"]).filter((each) => may.includes(each));
    fill(this.#words, h("p", {}, text.notes.scan[way ?? "watch"]), address(code));
    if (!this.element.firstChild) this.element.append(bigQr(code), this.#words);
  }
}
