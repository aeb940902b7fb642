import { hasMadeUpName, settings } from "../device/settings.js";
import { root, sleep } from "../net/api.js";
import { invite } from "../sheets/invite.js";
import { rename as askName, languages } from "../sheets/personal.js";
import {
  button,
  closingThen,
  confirm,
  eventually,
  item,
  openSheet,
  sheetText,
} from "../sheets/sheet.js";
import { plain, text } from "../strings.js";
import { fill, h, set } from "../ui/dom.js";
import { address } from "../ui/poster.js";
import { move, share, takeBack } from "./controls.js";
import { ownTurn, Report, tableKey } from "./report.js";
import { gamesStarted, table } from "./table.js";
import { words } from "./wording.js";

/** @import {Person, Shown} from "./protocol.js" */
/** @typedef {Person & {out: boolean, left: boolean, missing: boolean}} Found */

const say = words.host;
const SEARCH_MS = 250;

/**
 * Keep a sheet up to date for as long as it is open.
 * @param {Shown} shown @param {Promise<Element>} opening @param {(now: Shown) => unknown} update
 */
async function follow(shown, opening, update) {
  const [sheet, { playback }] = [await opening, shown];
  playback.follower = (newest) => sheet.isConnected && update({ ...shown, ...newest });
  if (playback.latest) playback.follower(playback.latest);
}

/** @param {Promise<Element>} opening */
async function fullHeight(opening) {
  (await opening).classList.add("full-height");
  return opening;
}

/** @param {Shown} shown */
export function menu(shown) {
  const list = h("div", {}, menuItems(shown));
  follow(shown, openSheet(text.bar.menu, list), (now) => fill(list, menuItems(now)));
}

/** @param {Shown} shown */
function menuItems(shown) {
  const { tournament, may, playback } = shown;
  const { code, locked, made_up_names, second_host } = tournament;
  const toggleLock = closingThen(() => playback.command("lock", { locked: !locked }));
  const toggleNames = closingThen(() => playback.command("names", { made_up: !made_up_names }));
  const leave = () => confirm(words.leave, words.leaving, () => playback.command("leave"));
  const sharing = second_host
    ? item("undo", words.controls.takeBack, () => takeBack(shown))
    : item(
        "online",
        words.controls.share,
        closingThen(() => share(shown)),
      );
  return [
    item("qr", text.actions.invite, () => invite(code)),
    item("screen", say.openProjector, `r/${code}/watch`),
    may.includes("rename") && item("pencil", sheetText.menu.rename, () => rename(shown)),
    may.includes("remove") && item("group", say.players, () => players(shown)),
    may.includes("lock") && item("lock", locked ? say.unlock : say.lock, toggleLock),
    may.includes("names") && item("smile", made_up_names ? say.ownNames : say.madeUp, toggleNames),
    gamesStarted(tournament) > 0 && item("list", say.results, () => results(shown)),
    may.includes("share_host") && sharing,
    may.includes("rekey") && item("local", sheetText.seats.transfer, () => move(shown)),
    item("globe", text.bar.language, languages),
    may.includes("leave") && item("join", words.leave, leave),
  ];
}

/** @param {Shown} shown */
export function rename({ me, playback }) {
  askName([me.label ?? ""], (name) => playback.command("rename", { name }));
}

/** A host who has never chosen a name is asked for one. @param {Shown} shown */
export function playToo({ tournament, playback }) {
  const join = (/** @type {string} */ name) => playback.command("join", { name });
  if (hasMadeUpName() && !tournament.made_up_names) askName([""], join);
  else join(settings.name);
}

/** @param {Shown} shown */
export function results(shown, game = gamesStarted(shown.tournament)) {
  /** @param {Shown} now */
  const read = (now) => table(now.tournament, game, now.me.player, (other) => results(now, other));
  const place = eventually(read(shown));
  let key = tableKey(shown.tournament);
  follow(shown, fullHeight(openSheet(say.results, place)), async (now) => {
    const wanted = tableKey(now.tournament);
    if (wanted === key) return;
    key = wanted;
    await sleep(ownTurn(now.tournament));
    const content = await read(now).catch(() => null);
    if (content && wanted === key) place.replaceChildren(content);
  });
}

/** @param {Shown} shown */
export const goOn = (shown) =>
  confirm(words.goOn, words.goingOn, () => shown.playback.command("resume"));

/** @param {Shown} shown */
export function projector({ tournament: { code } }) {
  const here = { class: "button primary", href: `${root}r/${code}/watch`, target: "_blank" };
  const elsewhere = [h("p", {}, say.onProjector), address(code, "/watch")];
  openSheet(say.projector, elsewhere, h("a", here, say.openProjector));
}

/** @param {Shown} shown */
export function players(shown) {
  const list = h("ul", { class: "roster" });
  const note = h("p", { class: "aside", role: "status" });
  const input = h("input", { type: "search", maxlength: 100, autocomplete: "off" });
  /** @type {Report<{players: Found[], total: number}>} */
  const found = new Report(draw, () => list.isConnected);
  let now = shown;

  function search(newest = now) {
    now = newest;
    const query = new URLSearchParams({ q: input.value });
    found.follow(now.tournament, `players?${query}`, now.tournament.head, SEARCH_MS);
  }

  function draw() {
    if (found.hasFailed || !found.reply) return fill(note, text.unreachable);
    const { players, total } = found.reply;
    fill(list, players.map(row));
    fill(note, total ? total > players.length && say.more(total - players.length) : say.nobody);
  }

  /** @param {Found} person */
  function row({ player, label, out, left, missing }) {
    const remove = async () => {
      await shown.playback.command("remove", { player });
      players(now);
    };
    const ask = button(say.remove, () => confirm(say.removeName(label), say.removing, remove));
    set(ask, { "aria-label": plain(say.removeName(label)) });
    const status = (missing && say.missing) || (left && say.left) || (out && text.status.out);
    const name = h("span", {}, { name: label }, status && h("small", {}, status));
    return h("li", {}, name, player === now.me.player ? h("mark", {}, text.seat.you) : ask);
  }

  input.oninput = () => search();
  const field = h("label", { class: "line" }, say.search, input);
  follow(shown, fullHeight(openSheet(say.players, field, list, note)), search);
}
