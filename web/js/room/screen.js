import { root } from "../net/api.js";
import { text } from "../strings.js";
import { describe, muteButton } from "../ui/bar.js";
import { Countdown } from "../ui/countdown.js";
import { fill, h, icon, plain, set } from "../ui/dom.js";
import { measured } from "../ui/measure.js";
import { lookOf } from "../ui/modes.js";
import { Row } from "../ui/row.js";
import { Caption } from "./caption.js";
import { dockActions } from "./dock.js";
import { DuelBoard } from "./duel.js";
import { Effects } from "./effects.js";
import { GroupBoard } from "./group.js";
import { Hints } from "./hints.js";
import { Notes, Poster } from "./notes.js";
import { PassScreen } from "./pass.js";
import { nearSeat } from "./seats.js";
import { Side } from "./side.js";

/**
 * @import {Match} from "../match/match.js"
 * @import {Status} from "../net/connection.js"
 * @import {ScreenState} from "./seats.js"
 */

/** The room's whole screen: it lays out the parts, and hands each of them every state. */
export class Screen {
  #title = h("h1", {}, text.bar.connecting);
  #link = h("p", { class: "link", role: "status" });
  #audience = h("p", { class: "audience" });
  #arena = measured(h("div", { class: "arena" }));
  /** @type {DuelBoard | GroupBoard | undefined} */
  #board;
  #pass = new PassScreen();
  #notes = new Notes();
  #countdown = new Countdown();
  #poster = new Poster();
  #caption = new Caption();
  #hints = new Hints();
  #hintRow = new Row("hints");
  #side = new Side();
  #dock = new Row("dock");
  effects = new Effects();

  /** @param {() => void} openMenu */
  constructor(openMenu) {
    const bar = h(
      "header",
      { class: "bar" },
      h("a", { class: "button bare", href: root, "aria-label": text.bar.home }, icon("home")),
      h("div", { class: "title" }, this.#title, this.#link),
      this.#audience,
      muteButton(),
      h(
        "button",
        { class: "button bare", "aria-label": text.bar.menu, onclick: openMenu },
        icon("menu"),
      ),
    );
    const table = h(
      "div",
      { class: "table" },
      this.#notes.element,
      this.#arena,
      this.#poster.element,
    );
    const parts = [this.#caption, this.#side, this.#dock].map((part) => part.element);
    this.element = h("main", { class: "page" }, bar, table, parts);
  }

  /** @param {Status} status @param {string} [why] */
  showStatus(status, why) {
    this.#notes.showTrouble(why);
    const inTrouble = status === "offline" || status === "unavailable";
    fill(this.#link, inTrouble && h("span", {}, text.bar[status]));
  }

  /** @param {ScreenState} state @param {Match} match */
  draw(state, match) {
    const { room, count, shout, onWatchPage } = state;
    const turn = this.#pass.turn(state, () => this.draw(state, match));
    const { scored } = lookOf(room);
    const locked = !!(count || shout);
    if (!this.#board) {
      this.#board = scored ? new DuelBoard() : new GroupBoard();
      const layers = [this.#board, this.#pass, this.#countdown, this.#hintRow, this.effects];
      this.#arena.append(...layers.map((layer) => layer.element));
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
    this.#notes.draw(state);
    // No series is coming while all who queue are away.
    const deadline = room.phase === "over" && room.next_up === null ? null : room.deadline;
    this.#countdown.draw({ deadline, phase: room.phase }, match.clock);
    this.#poster.draw(state);
    this.#caption.draw(state, turn);
    // A group's board has no space to spare.
    const hints = this.#hints.for(state, match);
    this.#hintRow.show(scored ? hints : []);
    this.#arena.classList.toggle("with-hints", scored && hints.length > 0);
    this.#arena.classList.toggle("with-clock", deadline !== null);
    this.#side.draw(state, turn, match, scored ? [] : hints);
    this.#dock.show(dockActions(state, turn, match), locked && state.you !== null);
    this.effects.draw(state);
  }

  /** @param {ScreenState} state */
  #drawBar({ room, shout, maySit }) {
    const { phase, series, rules } = room;
    // Until the first tap the server counts a guest among those watching.
    const spectators = room.spectators - Number(maySit);
    // The hands belong to the round that they end, which the view has already left.
    if (!shout) {
      const round = lookOf(room).scored ? text.bar.round(series.played + 1) : { name: room.code };
      fill(
        this.#title,
        phase === "playing" ? round : text.bar[phase],
        h("small", {}, describe(rules)),
      );
    }
    const label = text.bar.watching(spectators);
    fill(
      this.#audience,
      spectators > 0 &&
        h("span", { role: "img", "aria-label": plain(label) }, icon("eye"), `${spectators}`),
    );
  }
}
