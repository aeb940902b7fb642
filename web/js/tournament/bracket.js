import { art, fitted, h } from "../ui/dom.js";
import { poseAfter } from "./screen.js";
import { stageName } from "./wording.js";

/** @import {Board, Shown} from "./protocol.js" */

/**
 * The number of slots in the earliest stage that is worth showing. Finished stages are left out,
 * so that the names grow as the field shrinks.
 * @param {Board} board @param {boolean} revealing
 */
export function earliestStage({ size, holders, matches }, revealing) {
  for (let position = size - 1; position > 1; position--) {
    const isOpen = !(position in holders) || (revealing && matches[position]?.picks);
    if (isOpen) return 2 << Math.floor(Math.log2(position));
  }
  return 2;
}

/** Both halves of the bracket, with the final between them. @param {Board} board @param {Shown} shown */
export function bracket(board, shown) {
  /** @param {number} first @param {number} count @param {string} half */
  const column = (first, count, half) =>
    h(
      "div",
      {
        class: `column ${half}`,
        "data-matches": count,
        "data-named": hasNames(board, first, count),
      },
      h("h2", {}, stageName(2 << Math.floor(Math.log2(first)))),
      half === "middle" && art("crown", "prize"),
      Array.from({ length: count }, (_, match) => pairing(board, shown, first + match)),
    );
  const columns = [column(1, 1, "middle")];
  for (let count = 1; count * 4 <= earliestStage(board, shown.revealing); count *= 2) {
    columns.unshift(column(2 * count, count, "left"));
    columns.push(column(3 * count, count, "right"));
  }
  return columns;
}

/** @param {Board} board @param {number} first @param {number} count */
const hasNames = ({ holders }, first, count) =>
  Array.from({ length: 2 * count }, (_, slot) => holders[2 * first + slot]).some(Boolean);

/** @param {Board} board @param {Shown} shown @param {number} position */
function pairing({ holders, matches }, { revealing, count, tournament }, position) {
  const match = matches[position];
  const picks = revealing ? match?.picks : null;
  const slots = [0, 1].map((side) => {
    const holder = holders[2 * position + side];
    if (holder === null) return null;
    const victor = holders[position];
    // A winner who has since left holds nothing, but still won.
    const isAhead = match && match.scores[side] > match.scores[1 - side];
    const hasLost = position in holders && (victor ? victor.player !== holder?.player : !isAhead);
    const pose = picks ? poseAfter(picks, match.point, side) : match?.live && count && "counting";
    const isSealed = !picks && !count && match?.picked[side];
    const hand = [art(picks?.[side] ?? "rock"), isSealed && art("seal", "seal")];
    const score = match && tournament.best_of > 1 && h("b", {}, `${match.scores[side]}`);
    const kind = holder ? `side-${holder.player % 8} ${hasLost ? "beaten" : ""}` : "vacant";
    return h(
      "p",
      { class: `slot ${kind}`, "data-pose": pose },
      holder && [h("i", {}, hand), fitted("span", "who", { name: holder.label }), score],
    );
  });
  return h(
    "div",
    { class: "fixture" },
    h("div", { class: match?.live ? "pairing live" : "pairing" }, slots),
  );
}
