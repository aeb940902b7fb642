import { settings } from "../device/settings.js";
import { modeOf } from "../play/modes.js";
import { scoreLine, text } from "../strings.js";
import { art, fill, h, labelled, set, spoken } from "../ui/dom.js";
import { Arm, backdrop, Corners, nameTag, pips } from "../ui/hands.js";
import { measured } from "../ui/measure.js";
import { handsArePast, nameOf, nearSeat, ownSeat, players, poseOf, statusOf } from "./seats.js";

/**
 * @import {Hand} from "../ui/hands.js"
 * @import {ScreenState, Seat, Throw, View} from "./protocol.js"
 */

/** @param {View} room */
export const boardFor = (room) => (modeOf(room).scored ? new DuelBoard() : new GroupBoard());

/** @param {ScreenState} state @param {number} seat @returns {Hand} */
function handOf(state, seat) {
  const { room, maySit } = state;
  const player = room.seats[seat];
  const isYou = seat === ownSeat(state) || (maySit && !player && seat === nearSeat(state));
  const status = statusOf(state, seat);
  return {
    pose: poseOf(state, seat),
    gesture: state.reveal?.picks[seat],
    isCrowned: room.winner === seat,
    seat,
    isYou,
    player: player ?? { name: isYou ? settings.name : nameOf(room, seat) },
    score: player ? scoreOf(player, room.series.target) : [],
    status: [status === "picked" && art("seal"), status && text.status[status]],
  };
}

/** @param {Seat} player @param {number | null} target */
const scoreOf = ({ score, wins }, target) => [
  h("b", { "aria-hidden": "true" }, `${score}`),
  pips(score, target ?? 0),
  wins > 0 && tally(wins),
];

/** @param {number} wins */
const tally = (wins) => labelled("tally", text.seat.wins(wins), art("crown"), `${wins}`);

/** A round in miniature. @param {Throw} round @param {number[]} seats */
export const miniature = ({ picks, winners }, seats) =>
  seats.map((seat) => {
    const gesture = picks[seat];
    const outcome = winners.length && !winners.includes(seat) ? "lost" : "";
    const label = gesture ? text.gestures[gesture] : text.status.late;
    return labelled(`mini side-${seat} ${outcome}`, label, gesture && art(gesture));
  });

/** Two players face to face, with this device's on the left. */
class DuelBoard extends Corners {
  #trail = h("ol", { class: "trail", "aria-label": text.notes.trail });
  #banner = h("div", { class: "banner" });

  constructor() {
    super();
    this.element.append(this.#trail, this.#banner);
  }

  /** @param {ScreenState} state */
  draw(state) {
    const seats = nearSeat(state) ? [1, 0] : [0, 1];
    const { phase, series } = state.room;
    const [isPast, isFinal] = [handsArePast(state), phase === "over"];
    const hands = seats.map((seat) => handOf(state, seat));
    this.show(hands, `${isPast ? "past" : ""} ${isFinal && series.ended ? "ended" : ""}`, isFinal);
    const rounds = series.recent.map((round) => {
      const colour = round.winners.map((seat) => `side-${seat}`).join();
      return h("li", { class: colour }, miniature(round, seats));
    });
    fill(this.#trail, rounds);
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

/** Columns for each number of players, on a tall board and on a wide one. */
const TALL = [1, 1, 2, 2, 2, 3, 3, 3, 3];
const WIDE = [1, 1, 2, 3, 4, 3, 3, 4, 4];
const LOBBY_PLACES = 3;

class Tile {
  arm = new Arm();
  name = h("p", { class: "name" });
  status = h("p", { class: "status" });
  element = measured(h("li", {}, this.arm.element, backdrop(), this.name, this.status));

  /** @param {ScreenState} state @param {number} seat */
  draw(state, seat) {
    const { room, you } = state;
    const wins = room.seats[seat]?.wins ?? 0;
    set(this.element, {
      class: `tile side-${seat} ${seat === you ? "yours" : ""} ${seat === room.winner ? "winner" : ""}`,
      "data-seat": seat,
    });
    this.arm.show(poseOf(state, seat), state.reveal?.picks[seat], room.winner === seat);
    const player = room.seats[seat] ?? { name: text.seat.free };
    const status = statusOf(state, seat);
    fill(this.name, nameTag(player), seat === you && spoken(` (${text.seat.you})`));
    const showsWins = room.phase !== "playing" && wins > 0;
    fill(this.status, status && text.status[status], showsWins && tally(wins));
  }
}

/** Up to eight hands. */
class GroupBoard {
  /** @type {Tile[]} */
  #tiles = [];
  element = h("ul");

  /** @param {ScreenState} state */
  draw(state) {
    const seats = new Set(players(state.room).map(({ seat }) => seat));
    // Empty places show that a lobby is waiting for more.
    for (let seat = 0; state.room.phase === "lobby" && seats.size < LOBBY_PLACES; seat++)
      seats.add(seat);
    for (let seat = 0; seat <= Math.max(this.#tiles.length - 1, ...seats); seat++) {
      this.#tiles[seat] ??= new Tile();
      const tile = this.#tiles[seat];
      if (!tile.element.parentNode) this.element.append(tile.element);
      tile.element.hidden = !seats.has(seat);
      tile.draw(state, seat);
    }
    const [tall, wide] = [TALL[seats.size], WIDE[seats.size]];
    const isCrowned = seats.size > 1 && seats.has(state.room.winner ?? -1);
    const kinds = [handsArePast(state) && "past", isCrowned && "crowned", seats.size > 5 && "many"];
    set(this.element, {
      class: ["board group", ...kinds].filter(Boolean).join(" "),
      "--others": seats.size - 1,
      "--tall-columns": tall,
      "--tall-rows": Math.ceil(seats.size / tall),
      "--wide-columns": wide,
      "--wide-rows": Math.ceil(seats.size / wide),
    });
  }
}
