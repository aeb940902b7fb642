import { get, root } from "../net/api.js";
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
import { gamesStarted, table } from "./table.js";
import { words } from "./wording.js";

/** @import {Person, Shown} from "./protocol.js" */

const say = words.host;

/** @param {Shown} shown */
export function menu(shown) {
  const { tournament, may, playback } = shown;
  const { code, locked, made_up_names } = tournament;
  const toggleLock = closingThen(() => playback.command("lock", { locked: !locked }));
  const toggleNames = closingThen(() => playback.command("names", { made_up: !made_up_names }));
  const leave = () => confirm(words.leave, words.leaving, () => playback.command("leave"));
  const items = [
    item("qr", sheetText.invite.title, () => invite(code)),
    item("screen", say.openProjector, `r/${code}/watch`),
    may.includes("rename") && item("pencil", sheetText.menu.rename, () => rename(shown)),
    may.includes("remove") && item("group", say.players, () => players(shown)),
    may.includes("lock") && item("lock", locked ? say.unlock : say.lock, toggleLock),
    may.includes("names") && item("smile", made_up_names ? say.ownNames : say.madeUp, toggleNames),
    gamesStarted(tournament) > 0 && item("list", say.results, () => results(shown)),
    item("globe", text.bar.language, languages),
    may.includes("leave") && item("join", words.leave, leave),
  ];
  openSheet(text.bar.menu, h("div", {}, items));
}

/** @param {Shown} shown */
export function rename({ me, playback }) {
  askName([me.label ?? ""], (name) => playback.command("rename", { name }));
}

/** @param {Shown} shown */
export function results(shown, game = gamesStarted(shown.tournament)) {
  const content = table(shown.tournament, game, shown.me.player, (other) => results(shown, other));
  openSheet(say.results, eventually(content)).then((sheet) => sheet.classList.add("full-height"));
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
  const { code } = shown.tournament;
  const list = h("ul", { class: "roster" });
  const note = h("p", { class: "aside", role: "status" });
  const input = h("input", { type: "search", maxlength: 100, autocomplete: "off" });
  input.oninput = search;
  let asking = false;

  /** One request at a time, and always one for what is typed last. */
  async function search() {
    if (asking) return;
    const typed = input.value;
    asking = true;
    const query = new URLSearchParams({ q: typed });
    const reply = await get(`tournaments/${code}/players?${query}`).catch(() => null);
    asking = false;
    if (typed !== input.value) return search();
    if (!reply?.players) return fill(note, text.unreachable);
    list.replaceChildren(...reply.players.map(row));
    const more = reply.total - reply.players.length;
    fill(note, reply.total ? more > 0 && say.more(more) : say.nobody);
  }

  /** @param {Person & {out: boolean, left: boolean, missing: boolean}} person */
  function row({ player, label, out, left, missing }) {
    const remove = async () => {
      await shown.playback.command("remove", { player });
      players(shown);
    };
    const ask = button(say.remove, () => confirm(say.removeName(label), say.removing, remove));
    set(ask, { "aria-label": plain(say.removeName(label)) });
    const status = (missing && say.missing) || (left && say.left) || (out && text.status.out);
    return h("li", {}, h("span", {}, { name: label }, status && h("small", {}, status)), ask);
  }

  const field = h("label", { class: "line" }, say.search, input);
  openSheet(say.players, field, list, note).then((sheet) => sheet.classList.add("full-height"));
  search();
}
