import { get, roomLink, root } from "../net/api.js";
import { shareOrCopy } from "../sheets/actions.js";
import { sheetText } from "../sheets/sheet.js";
import { number, plain, text } from "../strings.js";
import { art, h, icon } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { MEDALS, podium } from "./podium.js";
import { progress, words } from "./wording.js";

/** @import {TablePage, TableRow, Tournament} from "./protocol.js" */

const say = words.table;

/** @param {Tournament} tournament */
export const gamesStarted = ({ number, phase }) => number - Number(phase === "lobby");

/**
 * One game's results, for its own page or for a sheet. It rejects if they can't be fetched.
 * @param {Tournament} tournament @param {number} game @param {number | null} you
 * @param {(game: number) => unknown} choose
 */
export async function table(tournament, game, you, choose) {
  const { code, phase, format, throws_left } = tournament;
  const hasPoints = format === "everyone";
  const body = h("tbody");
  const more = h("button", { class: "button" }, sheetText.results.more);

  async function extend() {
    const after = body.children.length;
    /** @type {TablePage} */
    const page = await get(`tournaments/${code}/table?number=${game}&after=${after}`);
    if (after === body.children.length)
      body.append(...page.rows.map((each) => row(each, you, hasPoints)));
    more.hidden = page.next === null;
    return page;
  }

  more.onclick = () => extend().catch(() => toast(text.unreachable));
  const page = await extend();
  const [first, second] = page.rows;
  const isOver = game < tournament.number || phase === "over";
  const hasChampion = first.place === 1 && second?.place !== 1;
  const outcome = hasChampion ? words.champion(first.label) : words.noChampion;
  const soFar = progress({ tournament, isForPoints: throws_left > 0, revealing: false });
  const headline = (!isOver && soFar) || outcome;
  const message = { text: plain(headline), url: `${roomLink(code)}/s/${game}` };
  const send = () => shareOrCopy(text.actions.share, message);
  const save = () => download(`tournaments/${code}/results.xlsx?number=${game}`);
  const games = Array.from({ length: gamesStarted(tournament) }, (_, index) =>
    h("option", { selected: index + 1 === game }, say.game(index + 1)),
  );
  const chooser = h("select", { class: "button", "aria-label": say.games }, games);
  chooser.onchange = () => choose(chooser.selectedIndex + 1);
  const detail = isOver ? words.players(page.total) : text.games.phases[phase];
  const headings = [say.place, say.name, hasPoints ? say.points : say.won].map((each) =>
    h("th", {}, each),
  );
  return h(
    "div",
    { class: "stack results" },
    h(
      "div",
      { class: "verdict side-0" },
      isOver ? podium(page, tournament) : art("rock"),
      h("h2", { class: "headline" }, headline),
      h("p", {}, games.length > 1 && chooser, detail),
    ),
    h(
      "div",
      { class: "pair" },
      h("button", { class: "button", onclick: send }, icon("share"), text.actions.share),
      h("button", { class: "button", onclick: save }, icon("list"), say.spreadsheet),
    ),
    h("table", {}, h("thead", {}, h("tr", {}, headings)), body),
    more,
  );
}

/** A link would leave the page for the browser's own error, if it failed. @param {string} path */
async function download(path) {
  const reply = await fetch(`${root}api/${path}`).catch(() => null);
  const file = reply?.ok && (await reply.blob().catch(() => null));
  if (!file) return toast(text.unreachable);
  const [, name] = reply.headers.get("content-disposition")?.split('"') ?? [];
  h("a", { href: URL.createObjectURL(file), download: name }).click();
}

/** @param {TableRow} row @param {number | null} you @param {boolean} hasPoints */
function row({ player, label, place, points, beaten_by, removed }, you, hasPoints) {
  const isStillIn = !place && !removed && !hasPoints;
  const note = beaten_by ? say.lostTo(beaten_by) : isStillIn && words.host.stillIn;
  const name = [h("b", {}, { name: label }), player === you && h("mark", {}, text.seat.you)];
  return h(
    "tr",
    {},
    h("td", {}, !!place && h("b", { class: `place ${MEDALS[place - 1] ?? ""}` }, number(place))),
    h("td", {}, name, note && h("small", {}, note)),
    h("td", {}, number(points)),
  );
}
