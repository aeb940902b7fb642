import { text } from "../strings.js";
import { Arm } from "../ui/arm.js";
import { fill, h, set, spoken } from "../ui/dom.js";
import { measured } from "../ui/measure.js";
import { nameTag, tally } from "./duel.js";
import { handsArePast, players, pose, statusOf } from "./seats.js";

/** @import {ScreenState} from "./seats.js" */

/** Columns for each number of players, on a tall board and on a wide one. */
const TALL = [1, 1, 2, 2, 2, 3, 3, 3, 3];
const WIDE = [1, 1, 2, 3, 4, 3, 3, 4, 4];
const LOBBY_PLACES = 3;

class Tile {
  arm = new Arm();
  name = h("p", { class: "name" });
  status = h("p", { class: "status" });
  element = measured(
    h("li", {}, this.arm.element, h("div", { class: "field" }), this.name, this.status),
  );

  /** @param {ScreenState} state @param {number} seat */
  draw(state, seat) {
    const { room, you } = state;
    const wins = room.seats[seat]?.wins ?? 0;
    set(this.element, {
      class: `tile side-${seat} ${seat === you ? "yours" : ""} ${seat === room.winner ? "winner" : ""}`,
      "data-seat": seat,
    });
    pose(this.arm, state, seat);
    const player = room.seats[seat] ?? { name: text.seat.free };
    const status = statusOf(state, seat);
    fill(this.name, nameTag(player), seat === you && spoken(` (${text.seat.you})`));
    fill(
      this.status,
      status && text.status[status],
      room.phase !== "playing" && wins > 0 && tally(wins),
    );
  }
}

/** Up to eight hands. */
export class GroupBoard {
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
    const looks = [handsArePast(state) && "past", isCrowned && "crowned", seats.size > 5 && "many"];
    set(this.element, {
      class: ["board group", ...looks].filter(Boolean).join(" "),
      "--others": seats.size - 1,
      "--tall-columns": tall,
      "--tall-rows": Math.ceil(seats.size / tall),
      "--wide-columns": wide,
      "--wide-rows": Math.ceil(seats.size / wide),
    });
  }
}
