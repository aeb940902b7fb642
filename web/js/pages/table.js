import { keptToken } from "../device/rooms.js";
import { onWaking } from "../device/wake.js";
import { get, post, root } from "../net/api.js";
import { text } from "../strings.js";
import { words } from "../tournament/strings.js";
import { gamesStarted, table } from "../tournament/table.js";
import { h, icon, set } from "../ui/dom.js";
import { showNotice } from "../ui/notice.js";

const RETRY_MS = 3000;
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
    return showNotice({ ...text.missing.result, why: words.table.notYet }, way);
  const choose = (/** @type {number} */ other) => location.assign(`${root}r/${code}/s/${other}`);
  const home = { class: "button bare", href: root, "aria-label": text.bar.home };
  const title = h("h1", {}, tournament.title ? { name: tournament.title } : words.tournament);
  document.body.replaceChildren(
    h(
      "main",
      { class: "table-page" },
      h("header", { class: "bar" }, h("a", home, icon("home")), title),
      await table(tournament, game, own?.me.player, choose),
      h("footer", {}, set(way, { class: "button primary" })),
    ),
  );
  mayChange = game === tournament.number && tournament.phase !== "over";
}

const load = () =>
  show().catch(() => {
    document.body.replaceChildren(h("main", {}, h("p", { class: "toast" }, text.unreachable)));
    setTimeout(load, RETRY_MS);
  });

onWaking(({ persisted }) => (mayChange || persisted) && !document.hidden && load());
load();
