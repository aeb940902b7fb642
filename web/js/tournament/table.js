import { get, roomLink, root } from "../net/api.js";
import { shareOrCopy } from "../sheets/actions.js";
import { sheetText } from "../sheets/sheet.js";
import { number, plain, text } from "../strings.js";
import { art, h, icon } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { words } from "./wording.js";

/** @import {TableRow, Tournament} from "./protocol.js" */

const say = words.table;
const MEDALS = ["medal side-4", "medal side-1", "medal side-0"];

/** @param {Tournament} tournament */
export const gamesStarted = ({ number, phase }) => number - Number(phase === "lobby");

/**
 * One game's results, for its own page or for a sheet. It rejects if they can't be fetched.
 * @param {Tournament} tournament @param {number} game @param {number | null} you
 * @param {(game: number) => unknown} choose
 */
export async function table(tournament, game, you, choose) {
  const { code, phase, left } = tournament;
  const body = h("tbody");
  const more = h("button", { class: "button" }, sheetText.results.more);

  async function extend() {
    const after = body.children.length;
    /** @type {{rows: TableRow[], next: number | null, total: number}} */
    const page = await get(`tournaments/${code}/table?number=${game}&after=${after}`);
    if (after === body.children.length) body.append(...page.rows.map((each) => row(each, you)));
    more.hidden = page.next === null;
    return page;
  }

  more.onclick = () => extend().catch(() => toast(text.unreachable));
  const { rows, total } = await extend();
  const champion = rows[0].place === 1 && words.champion(rows[0].label);
  const isOver = game < tournament.number || phase === "over";
  const headline = champion || (isOver ? words.noChampion : words.left({ left, total }));
  const message = { text: plain(headline), url: `${roomLink(code)}/s/${game}` };
  const send = () => shareOrCopy(text.actions.share, message);
  const file = `${root}api/tournaments/${code}/results.xlsx?number=${game}`;
  const games = Array.from({ length: gamesStarted(tournament) }, (_, index) =>
    h("option", { selected: index + 1 === game }, say.game(index + 1)),
  );
  const chooser = h("select", { class: "button", "aria-label": say.games }, games);
  chooser.onchange = () => choose(chooser.selectedIndex + 1);
  const progress = isOver ? words.players(total) : text.games.phases[phase];
  const headings = [say.place, say.name, say.won].map((each) => h("th", {}, each));
  return h(
    "div",
    { class: "stack results" },
    h(
      "div",
      { class: "verdict side-0" },
      art(champion ? "crown" : "rock"),
      h("h2", { class: "headline" }, headline),
      h("p", {}, games.length > 1 && chooser, progress),
    ),
    h(
      "div",
      { class: "pair" },
      h("button", { class: "button", onclick: send }, icon("share"), text.actions.share),
      h("a", { class: "button", href: file, download: true }, icon("list"), say.spreadsheet),
    ),
    h("table", {}, h("thead", {}, h("tr", {}, headings)), body),
    more,
  );
}

/** @param {TableRow} row @param {number | null} you */
function row({ player, label, place, points, beaten_by, removed }, you) {
  const note = beaten_by ? say.lostTo(beaten_by) : !place && !removed && words.host.stillIn;
  const name = [h("b", {}, { name: label }), player === you && h("mark", {}, text.seat.you)];
  return h(
    "tr",
    {},
    h("td", {}, !!place && h("b", { class: `place ${MEDALS[place - 1] ?? ""}` }, number(place))),
    h("td", {}, name, note && h("small", {}, note)),
    h("td", {}, number(points)),
  );
}
