import { play } from "../device/sound.js";
import { text } from "../strings.js";
import { pump } from "../ui/arm.js";
import { Flourishes } from "../ui/flourishes.js";
import { toast } from "../ui/toast.js";
import { nameOf, ownSeat, players } from "./seats.js";

/**
 * @import {ScreenState} from "./seats.js"
 */

const say = text.answers;

/** Sound and flourishes for what has just changed. The game is complete without them. */
export class Effects extends Flourishes {
  /** @type {ScreenState | undefined} */
  #before;

  /** @param {ScreenState} state */
  draw(state) {
    const before = this.#before;
    const { room, count, shout } = state;
    this.#before = state;
    if (count && count !== before?.count) {
      pump(document, count.lasts);
      if (count.word) play("beat");
    }
    if (!before) return;
    const answer = answerIn(before, state);
    if (answer) toast(answer);
    if (count) return;
    const hasLanded = shout && !before.shout;
    if (hasLanded) this.shout(shout);
    if (room.phase === "over" && before.room.phase !== "over") this.#finish(state);
    else if (hasLanded) play(outcome(state, room.last?.winners ?? []));
    else if (wasUndone(before, state)) toast(before.room.series.ended ? say.reopened : say.undone);
    else if (sealsIn(state) > sealsIn(before)) play("seal");
    else if (room.offer && !before.room.offer) play("nudge");
  }

  /** @param {ScreenState} state */
  #finish(state) {
    const { winner } = state.room;
    const result = outcome(state, winner === null ? [] : [winner]);
    play(/** @type {const} */ ({ won: "triumph", lost: "defeat", tie: "tie" })[result]);
    if (result === "won") this.confetti();
  }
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
    return wasAsking && !count && !may.includes("unclaim") && say.claimOver;
  }
  if (!offer || room.offer || room.declined) return undefined;
  const isQueuesTurn =
    room.round === round ? room.next_up !== null : room.notice?.kind === "replaced";
  if (offer.kind === "rematch" && isQueuesTurn) return text.refusals.queue_waiting;
  return offer.seat !== you && room.round === round && say.withdrawn(nameOf(room, offer.seat));
}

/** @param {ScreenState} state */
const sealsIn = ({ room }) => players(room).filter(({ seal }) => seal).length;

/** @param {ScreenState} before @param {ScreenState} now */
const wasUndone = ({ room: before }, { room: now }) =>
  now.series.number === before.series.number &&
  now.series.undo_used &&
  ((now.last?.round ?? 0) < (before.last?.round ?? 0) ||
    (before.series.ended && !now.series.ended));
