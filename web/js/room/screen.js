import { play } from "../device/sound.js";
import { modeOf } from "../play/modes.js";
import { text } from "../strings.js";
import { fill, h, icon, labelled, set } from "../ui/dom.js";
import { Arm, backdrop } from "../ui/hands.js";
import { Row } from "../ui/row.js";
import { barButton, describe, muteButton, Shell } from "../ui/shell.js";
import { toast } from "../ui/toast.js";
import { dockActions, Hints, roomSheets, SideActions, vacancyActions } from "./actions.js";
import { boardFor } from "./boards.js";
import { captionFor, Notes, Poster } from "./caption.js";
import { nameOf, nearSeat, ownSeat, players, statusOf } from "./seats.js";

/**
 * @import {Effects} from "../ui/hands.js"
 * @import {ScreenState, Turn} from "./protocol.js"
 */

/** The room's whole screen: it hands each of its parts every state. */
export class RoomScreen extends Shell {
  #audience = h("p", { class: "audience" });
  /** @type {ReturnType<typeof boardFor> | undefined} */
  #board;
  #pass = new PassScreen();
  #poster = new Poster();
  #hints = new Hints();
  #hintRow = new Row("hints");
  #vacancy = new Row("hints vacancy");
  #sideActions = new SideActions();
  /** @type {ScreenState | undefined} */
  #state;
  notes = new Notes();

  constructor() {
    super();
    const openMenu = () => this.#state && roomSheets.menu(this.#state);
    this.bar.append(this.#audience, muteButton(), barButton("menu", text.bar.menu, openMenu));
    this.above.append(...this.notes.elements);
    this.table.append(this.#poster.element);
  }

  /** @param {ScreenState} state */
  draw(state) {
    const { room, count, shout, onWatchPage } = state;
    const turn = this.#pass.turn(state);
    const { scored } = modeOf(room);
    if (!this.#board) {
      this.#board = boardFor(room);
      const layers = [
        this.#board,
        this.#pass,
        this.countdown,
        this.#vacancy,
        this.#hintRow,
        this.effects,
      ];
      this.arena.append(...layers.map((layer) => layer.element));
    }
    set(this.element, {
      class: `page side-${turn?.seat ?? nearSeat(state)} ${onWatchPage ? "watching" : ""}`,
      "data-phase": count ? "counting" : room.phase,
      "data-has-rounds": room.series.recent.length > 0,
    });
    this.#drawBar(state);
    this.#pass.draw(state, turn);
    this.#board.element.hidden = !this.#pass.element.hidden;
    this.#board.draw(state);
    this.notes.draw(state);
    // No series is coming while all who queue are away.
    const deadline = room.phase === "over" && room.next_up === null ? null : room.deadline;
    this.countdown.draw({ deadline, phase: room.phase }, state.playback.clock);
    this.#poster.draw(state);
    this.caption.draw(captionFor(state, turn), count);
    // A group's board has no space to spare.
    const hints = this.#hints.for(state);
    this.#hintRow.show(scored ? hints : []);
    this.#vacancy.show(vacancyActions(state));
    this.arena.classList.toggle("with-hints", scored && hints.length > 0);
    this.arena.classList.toggle("with-clock", deadline !== null);
    const side = this.#sideActions.for(state, turn, scored ? [] : hints);
    this.side.show(side, !!shout && !this.#sideActions.isReacting);
    this.dock.show(dockActions(state, turn), !!(count || shout) && state.you !== null);
    playChanges(this.effects, this.#state, state);
    this.#state = state;
  }

  /** @param {ScreenState} state */
  #drawBar({ room, shout, maySit, search }) {
    const { phase, series, rules } = room;
    // Until the first tap the server counts a guest among those watching.
    const spectators = room.spectators - Number(maySit);
    // The hands belong to the round that they end, which the view has already left.
    if (!shout) {
      const round = modeOf(room).scored ? text.bar.round(series.played + 1) : { name: room.code };
      const title = phase === "playing" ? round : text.bar[phase];
      const detail = room.code ? describe(rules) : `${text.offline.title} · ${describe(rules)}`;
      this.showTitle(search && rules.quick ? text.actions.playAnyone : title, detail);
    }
    const label = text.bar.watching(spectators);
    fill(this.#audience, spectators > 0 && labelled("", label, icon("eye"), `${spectators}`));
  }
}

/** On one phone: whose turn it is, and the screen that hides the board meanwhile. */
class PassScreen {
  #taken = "";
  #arm = new Arm();
  #other = h("p", { class: "note" });
  element = h("div", { hidden: true }, this.#arm.element, backdrop(), this.#other);

  /** @param {ScreenState} state @returns {Turn | null} */
  turn({ room, you, count, shout, playback }) {
    if (!modeOf(room).passed || you === null || room.phase !== "playing") return null;
    const { first } = room.series;
    const [seat = first] = room.due;
    const key = `${room.round}:${seat}`;
    const take = () => {
      this.#taken = key;
      playback.draw();
    };
    if (count || shout) return { seat, take, step: "looking" };
    if (this.#taken === key) return { seat, take, step: "picking" };
    if (seat !== first) return { seat, take, step: "passing" };
    return { seat, take, step: room.last ? "looking" : "picking" };
  }

  /** @param {ScreenState} state @param {Turn | null} turn */
  draw(state, turn) {
    this.element.hidden = !turn || turn.step === "looking";
    if (!turn) return;
    const other = 1 - turn.seat;
    const isPassing = turn.step === "passing";
    set(this.element, { class: `board cover side-${isPassing ? other : turn.seat}` });
    this.#arm.show(isPassing ? "sealed" : "waiting");
    const hasPicked = statusOf(state, other) === "picked";
    fill(this.#other, hasPicked && text.caption.hasPicked(nameOf(state.room, other)));
  }
}

/**
 * Sounds, confetti and toasts for what has just changed.
 * @param {Effects} effects @param {ScreenState | undefined} before @param {ScreenState} state
 */
function playChanges(effects, before, state) {
  const { room, count } = state;
  const hasLanded = effects.followCount(state);
  if (!before) return;
  const answer = answerIn(before, state);
  if (answer) toast(answer);
  if (count) return;
  if (room.phase === "over" && before.room.phase !== "over") {
    const result = outcome(state, room.winner === null ? [] : [room.winner]);
    play(/** @type {const} */ ({ won: "triumph", lost: "defeat", tie: "tie" })[result]);
    if (result === "won") effects.confetti();
  } else if (hasLanded) play(outcome(state, room.last?.winners ?? []));
  else if (wasUndone(before, state))
    toast(before.room.series.ended ? text.answers.reopened : text.answers.undone);
  else if (sealsIn(state) > sealsIn(before)) play("seal");
  else if (room.offer && !before.room.offer) play("nudge");
}

/** Onlookers cheer for whoever wins. @param {ScreenState} state @param {number[]} winners */
function outcome(state, winners) {
  const seat = ownSeat(state);
  if (!winners.length) return "tie";
  return seat === null || winners.includes(seat) ? "won" : "lost";
}

/** What became of a request, where the screen would not say. @param {ScreenState} before @param {ScreenState} now */
function answerIn(before, { room, you, may, count }) {
  const { offer, round } = before.room;
  if (you === null) {
    const wasAsking = before.you === null && before.may.includes("unclaim");
    return wasAsking && !count && !may.includes("unclaim") && text.answers.claimOver;
  }
  if (!offer || room.offer || room.declined) return undefined;
  const isQueuesTurn =
    room.round === round ? room.next_up !== null : room.notice?.kind === "replaced";
  if (offer.kind === "rematch" && isQueuesTurn) return text.refusals.queue_waiting;
  return (
    offer.seat !== you && room.round === round && text.answers.withdrawn(nameOf(room, offer.seat))
  );
}

/** @param {ScreenState} state */
const sealsIn = ({ room }) => players(room).filter(({ seal }) => seal).length;

/** @param {ScreenState} before @param {ScreenState} now */
const wasUndone = ({ room: before }, { room: now }) =>
  now.series.number === before.series.number &&
  now.series.undo_used &&
  ((now.last?.round ?? 0) < (before.last?.round ?? 0) ||
    (before.series.ended && !now.series.ended));
