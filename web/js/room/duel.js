import { settings } from "../device/settings.js";
import { scoreLine, text } from "../strings.js";
import { Arm } from "../ui/arm.js";
import { art, fill, fitted, h, plain, set, spoken } from "../ui/dom.js";
import { handsArePast, nameOf, nearSeat, ownSeat, pose, statusOf } from "./seats.js";

/**
 * @import {Seat, Throw} from "../net/protocol.js"
 * @import {ScreenState} from "./seats.js"
 */

/** One player's half of the board. */
class Corner {
  arm = new Arm();
  name = h("p", { class: "name" });
  score = h("p", { class: "score" });
  status = h("p", { class: "status" });
  card = h("div", { class: "card" }, this.name, this.score, this.status);
  element = h("div", {}, this.arm.element, h("div", { class: "field" }), this.card);

  /** @param {ScreenState} state @param {number} seat */
  draw(state, seat) {
    const { room, maySit } = state;
    const player = room.seats[seat];
    const isYours = seat === ownSeat(state) || (maySit && !player && seat === nearSeat(state));
    const status = statusOf(state, seat);
    set(this.element, { class: `corner side-${seat}`, "data-seat": seat });
    pose(this.arm, state, seat);
    const name = player ?? { name: isYours ? settings.name : nameOf(room, seat) };
    fill(this.name, nameTag(name), isYours && h("small", {}, text.seat.you));
    fill(this.score, player && scoreOf(player, room.series.target));
    fill(this.status, status === "picked" && art("seal"), status && text.status[status]);
  }
}

/** @param {Seat} player @param {number | null} target */
const scoreOf = ({ score, wins }, target) => [
  h("b", { "aria-hidden": "true" }, `${score}`),
  spoken(text.seat.points(score)),
  Array.from({ length: target ?? 0 }, (_, pip) =>
    h("i", { class: pip < score ? "pip won" : "pip" }),
  ),
  wins > 0 && tally(wins),
];

/**
 * The number that tells two of a name apart is never the part that is cut.
 * @param {{name: string, label?: string}} player
 */
export const nameTag = ({ name, label = name }) => [
  fitted("span", "fitted", { name }),
  label !== name && h("span", { class: "number" }, label.slice(name.length)),
];

/** @param {number} wins */
export const tally = (wins) =>
  h(
    "span",
    { class: "tally", role: "img", "aria-label": plain(text.seat.wins(wins)) },
    art("crown"),
    `${wins}`,
  );

/** A round in miniature. @param {Throw} round @param {number[]} seats */
export const miniature = ({ picks, winners }, seats) =>
  seats.map((seat) => {
    const gesture = picks[seat];
    const look = winners.length && !winners.includes(seat) ? "lost" : "";
    const label = gesture ? text.gestures[gesture] : text.status.late;
    return h(
      "span",
      { class: `mini side-${seat} ${look}`, role: "img", "aria-label": label },
      gesture && art(gesture),
    );
  });

/** Two players face to face, with this device's on the left. */
export class DuelBoard {
  #corners = [new Corner(), new Corner()];
  #trail = h("ol", { class: "trail", "aria-label": text.notes.trail });
  #banner = h("div", { class: "banner" });
  element = h(
    "div",
    {},
    this.#corners.map((corner) => corner.element),
    this.#trail,
    this.#banner,
  );

  /** @param {ScreenState} state */
  draw(state) {
    const seats = nearSeat(state) ? [1, 0] : [0, 1];
    for (const [side, corner] of this.#corners.entries()) corner.draw(state, seats[side]);
    const rounds = state.room.series.recent.map((round) =>
      h(
        "li",
        { class: round.winners.map((seat) => `side-${seat}`).join() },
        miniature(round, seats),
      ),
    );
    fill(this.#trail, rounds);

    const { phase, winner, series } = state.room;
    const isPast = handsArePast(state);
    const isFinal = phase === "over";
    set(this.element, {
      class: `board duel ${isPast ? "past" : ""} ${isFinal && series.ended ? "ended" : ""}`,
      "data-winner": isFinal && (winner === null ? "none" : winner === seats[0] ? "near" : "far"),
    });
    const pair = seats.map((seat) => state.room.seats[seat]);
    fill(this.#banner, isFinal ? finalScore(pair) : isPast && h("small", {}, text.seat.lastRound));
  }
}

/** @param {(Seat | null)[]} pair */
function finalScore([near, far]) {
  const [ours, theirs] = [near?.wins ?? 0, far?.wins ?? 0];
  return [
    h("b", {}, scoreLine(near?.score ?? 0, far?.score ?? 0)),
    ours + theirs > 1 && h("small", {}, text.seat.rivalry(scoreLine(ours, theirs))),
  ];
}
