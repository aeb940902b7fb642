import { keptToken } from "../device/storage.js";
import { onWaking } from "../device/wake.js";
import { get, goTo, post, root } from "../net/api.js";
import { text } from "../strings.js";
import { gamesStarted, table } from "../tournament/table.js";
import { nameOf, words } from "../tournament/wording.js";
import { h, set } from "../ui/dom.js";
import { homeButton, keepTrying, showEmptyPage } from "../ui/shell.js";

const { code = "", series } = document.documentElement.dataset;
const [game, token] = [Number(series), keptToken(code)];
let mayChange = false;

async function show() {
  const own = token && (await post("games", { games: [{ code, token }] })).games?.[0];
  const tournament = own?.tournament ?? (await get(`tournaments/${code}`));
  // It has expired since the page was served.
  if (tournament.code === "not_found") return location.reload();
  if (!tournament.phase) throw new Error(tournament.message);
  const way = h("a", { class: "button", href: `${root}r/${code}` }, words.table.open);
  if (game < 1 || game > gamesStarted(tournament))
    return showEmptyPage({ ...text.missing.result, why: words.table.notYet }, way);
  const choose = (/** @type {number} */ other) => goTo(`r/${code}/s/${other}`);
  document.body.replaceChildren(
    h(
      "main",
      { class: "stack table-page" },
      h("header", { class: "bar" }, homeButton(), h("h1", {}, nameOf(tournament))),
      await table(tournament, game, own?.me.player, choose),
      h("footer", {}, set(way, { class: "button primary" })),
    ),
  );
  mayChange = game === tournament.number && tournament.phase !== "over";
}

onWaking(({ persisted }) => (mayChange || persisted) && !document.hidden && keepTrying(show));
keepTrying(show);
