import { number } from "../strings.js";
import { art, fill, fitted, h, set } from "../ui/dom.js";
import { MEDALS } from "./podium.js";
import { Report, tableKey } from "./report.js";
import { othersIn } from "./wording.js";

/** @import {Shown, TablePage, TableRow, Tournament} from "./protocol.js" */

const LEADERS = 5;

/** Rows of the table in large type. A player keeps their row, so that it slides to its new place. */
export class Ranking {
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  element = h("ol", { class: "ranking" });

  /** @param {TableRow[]} rows @param {boolean} showsMoves */
  draw(rows, showsMoves) {
    const before = this.#rows;
    this.#rows = new Map(rows.map(({ player }) => [player, before.get(player) ?? h("li")]));
    for (const [player, row] of before) if (!this.#rows.has(player)) row.remove();
    for (const [index, row] of [...this.#rows.values()].entries()) {
      const { player, label, place, points, moved } = rows[index];
      const move = showsMoves && moved !== 0 && (moved > 0 ? "up" : "down");
      set(row, { class: `side-${player % 8}`, "--row": index, "aria-posinset": index + 1 });
      fill(
        row,
        h("b", { class: `rank ${MEDALS[(place ?? 0) - 1] ?? "plain"}` }, !!place && number(place)),
        art(place === 1 && rows[1]?.place !== 1 ? "crown" : "rock"),
        fitted("span", "who", { name: label }),
        move && h("small", { "data-move": move }, number(Math.abs(moved))),
        h("b", { class: "total" }, number(points)),
      );
      if (!row.parentNode) this.element.append(row);
    }
  }
}

/** The top five of Everyone plays, and how many more are level with the fifth. */
export class Leaders {
  #ranking = new Ranking();
  #others = h("p", { class: "others" });
  /** @type {Report<TablePage>} */
  #table;
  element = h("div", { class: "board leaders" }, this.#ranking.element, this.#others);

  /** @param {() => unknown} redraw */
  constructor(redraw) {
    this.#table = new Report(redraw);
  }

  /** It is fetched during the count, to be ready when the hands land. @param {Tournament} newest */
  fetch(newest) {
    const { format, phase } = newest;
    if (phase === "lobby") this.#table.reply = undefined;
    // The last table would give the podium away.
    else if (format === "everyone" && phase !== "over")
      this.#table.follow(newest, "table?limit=30", tableKey(newest));
  }

  /** @param {Shown} shown */
  draw({ count }) {
    if (count) return;
    const page = this.#table.reply;
    const rows = page?.rows.slice(0, LEADERS) ?? [];
    const place = rows[LEADERS - 1]?.place ?? null;
    this.#ranking.draw(rows, true);
    const named = rows.filter((row) => row.place === place).length;
    fill(this.#others, page && othersIn(page, place, named));
  }
}
