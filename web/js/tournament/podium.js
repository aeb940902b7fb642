import { number, text } from "../strings.js";
import { art, beat, fill, fitted, h, set } from "../ui/dom.js";
import { backdrop } from "../ui/hands.js";
import { shrinkUntil } from "../ui/measure.js";
import { Report, tableKey } from "./report.js";
import { othersIn } from "./wording.js";

/** @import {TablePage, Tournament} from "./protocol.js" */

/** The colours of gold, silver and bronze. */
export const MEDALS = ["side-4", "side-1", "side-0"];
const HANDS = ["scissors", "paper", "rock"];
const MOST_NAMED = 4;

/** The end of a game, with the beats for which each part lasts. The whole table comes after it. */
const PARTS = { lastThrow: 7, suspense: 2, third: 4, second: 5, first: 10 };
const [LAST_THROW, FIRST, TABLE] = [0, 4, 5];

/** It may take several lines, so it is fitted to its longest word. @param {string} name */
function nameplate(name) {
  const [longest] = name.split(" ").sort((one, other) => other.length - one.length);
  const plate = fitted("p", "who", longest);
  fill(plate, { name });
  return plate;
}

/** The first three places. Those who share one share its step. @param {TablePage} page @param {Tournament} tournament */
export function podium(page, { format }) {
  const steps = MEDALS.map((medal, index) => {
    const place = index + 1;
    const rows = page.rows.filter((row) => row.place === place);
    if (!rows.length) return null;
    const named = rows.slice(0, MOST_NAMED - Number(rows.length > MOST_NAMED));
    const others = othersIn(page, place, named.length);
    const names = named.map(({ label }) => nameplate(label));
    const hands = rows
      .slice(0, 3)
      .map(({ player }) =>
        h("i", { class: `side-${player % 8}` }, art(HANDS[index]), !index && art("crown", "crown")),
      );
    const points = format === "everyone" && h("small", {}, text.seat.points(rows[0].points));
    return h(
      "li",
      { "data-place": place, "data-shared": rows.length > 1 },
      h(
        "div",
        { class: "winners" },
        names,
        others && h("small", {}, others),
        h("div", { class: "raised" }, hands),
      ),
      h("p", { class: `step ${medal}` }, h("b", {}, number(place)), points),
    );
  });
  return h("ol", { class: "top-three" }, steps);
}

/** A board on which the podium is revealed from third to first, for those who saw the game end. */
export class Ceremony {
  #part = TABLE;
  #timer = 0;
  #redraw;
  /** @type {Report<TablePage>} */
  #table;
  #rays = h("div", { class: "won" });
  #stage = h("div", { class: "stage" });
  element = h("div", { class: "board ceremony side-4" }, this.#rays, backdrop(), this.#stage);

  /** @param {() => unknown} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    this.#table = new Report(redraw);
  }

  get isOnShow() {
    return this.#part > LAST_THROW && !!this.#table.reply?.rows[0].place;
  }

  get hasReachedFirst() {
    return this.#part >= FIRST;
  }

  get isDone() {
    return this.#part === TABLE;
  }

  /** @param {Tournament} newest @param {number} wait */
  fetch(newest, wait) {
    if (newest.phase !== "over") this.#table.reply = undefined;
    else
      this.#table.follow(newest, `table?number=${newest.number}&limit=30`, tableKey(newest), wait);
  }

  /** @param {Tournament} shown */
  follow({ phase }) {
    if (phase !== "over") {
      clearTimeout(this.#timer);
      [this.#part, this.#timer] = [LAST_THROW, 0];
    } else if (!this.#timer && !this.isDone) {
      const goOn = () => {
        [this.#part, this.#timer] = [this.#part + 1, 0];
        this.#redraw();
      };
      this.#timer = setTimeout(goOn, Object.values(PARTS)[this.#part] * beat());
    }
  }

  /** @param {Tournament} tournament */
  draw(tournament) {
    const stage = this.#stage;
    fill(stage, this.#table.reply && podium(this.#table.reply, tournament));
    set(this.#rays, { class: this.hasReachedFirst ? "won" : "empty" });
    const steps = /** @type {HTMLElement} */ (stage.firstElementChild);
    for (const step of steps.querySelectorAll("li")) {
      step.classList.toggle("awaited", Number(step.dataset.place) < TABLE - this.#part);
    }
    shrinkUntil(steps, () => steps.offsetHeight <= stage.clientHeight, 0.4);
  }
}
