import { storageFor } from "../device/rooms.js";
import { rulesFor, settings, settingsEvents } from "../device/settings.js";
import { followHistory, pushAddress } from "../device/storage.js";
import { Games } from "../home/games.js";
import { language } from "../language.js";
import { SealLog } from "../match/seal-log.js";
import { post, root, timeLimit } from "../net/api.js";
import { rename, seatBoth } from "../room/actions.js";
import { enterRoom } from "../room/enter.js";
import { text } from "../strings.js";
import { describe, muteButton } from "../ui/bar.js";
import { fill, fitted, h, icon, set } from "../ui/dom.js";
import { hero } from "../ui/hero.js";
import { withSheets } from "../ui/lazy.js";
import { measured } from "../ui/measure.js";
import { lookOf } from "../ui/modes.js";
import { gestureActions, Row } from "../ui/row.js";
import { toast, wordsFor } from "../ui/toast.js";

/** @import {Gesture, Level, Rules} from "../net/protocol.js" */

const RETRY_MS = 1500;
const CREATE_TIMEOUT_MS = 8000;
const FIRST_ROUND = 1;
const say = text.home;

const caption = h("div", { class: "caption", "aria-live": "polite" });
const stake = h("div", { class: "notes" });
const games = new Games(layOut);
const [modes, side, dock] = [new Row("modes"), new Row("side"), new Row("dock")];
let opening = false;

/** Make a room, trying until the server answers. @param {Rules} rules @returns {Promise<string | null>} */
async function createRoom(rules) {
  for (;;) {
    const reply = await post(`rooms?lang=${language}`, rules, timeLimit(CREATE_TIMEOUT_MS)).catch(
      () => null,
    );
    if (reply?.url) return reply.code;
    toast(reply ? wordsFor(reply) : text.unreachable);
    if (reply && reply.code !== "unavailable") return null;
    await new Promise((retry) => setTimeout(retry, RETRY_MS * (1 + Math.random())));
  }
}

/**
 * Become the room without loading a page, so that the first tap feels instant.
 * @param {Rules["mode"]} mode @param {{gesture?: Gesture, level?: Level}} [choice]
 */
async function open(mode, { gesture, level } = {}) {
  opening = true;
  draw();
  const code = await createRoom({ ...rulesFor(mode), level });
  if (!code) {
    opening = false;
    return draw();
  }
  // The icons' addresses are relative to this one.
  for (const link of document.querySelectorAll("link")) {
    if (/icon|manifest/.test(link.rel)) link.setAttribute("href", link.href);
  }
  pushAddress(`${root}r/${code}`);

  const storage = storageFor(code);
  if (gesture) new SealLog(storage).note({ unsent: { round: FIRST_ROUND, gesture } });
  const match = enterRoom(code, storage);
  if (lookOf({ rules: { mode } }).passed) seatBoth(match);
  else if (!gesture) match.command("join", { name: settings.name });
}

function draw() {
  const rules = describe(rulesFor("online"));
  fill(
    caption,
    fitted("p", "headline", opening ? text.caption.sending : say.headline),
    h("p", { class: "prompt" }, say.pitch),
  );
  fill(stake, settings.stake && h("p", { class: "note" }, text.rules.stake(settings.stake)));
  modes.show(MODES, opening);
  side.show([rename(), { ...OPTIONS, label: rules, name: say.options(rules) }], opening);
  dock.show(gestureActions(settings.gestures, (gesture) => open("online", { gesture }), opening));
}

const OPTIONS = { id: "options", icon: "options", run: () => withSheets((s) => s.options()) };

const MODES = [
  { id: "online", label: say.inviteFirst, run: () => open("online") },
  {
    id: "computer",
    label: text.modes.computer,
    run: () => withSheets((sheets) => sheets.computer((level) => open("computer", { level }))),
  },
  {
    id: "local",
    label: text.modes.local,
    run: () => withSheets((sheets) => sheets.onePhone(() => open("local"))),
  },
  {
    id: "group",
    label: text.modes.group,
    run: () => withSheets((sheets) => sheets.group(() => open("group"))),
  },
  { id: "join", label: say.join, run: () => withSheets((sheets) => sheets.join()) },
].map((mode) => ({ ...mode, icon: mode.id, kind: "mode" }));

const how = h(
  "a",
  { class: "button bare", href: `${root}how`, "aria-label": text.bar.how },
  icon("help"),
);
const languages = h(
  "button",
  {
    class: "button bare",
    "aria-label": text.bar.language,
    onclick: () => withSheets((s) => s.languages()),
  },
  icon("globe"),
);
const main = h(
  "main",
  {},
  h(
    "header",
    { class: "bar" },
    h("h1", { class: "wordmark" }, text.game),
    languages,
    muteButton(),
    how,
  ),
  h(
    "div",
    { class: "table" },
    h("div", { class: "above" }, stake),
    measured(h("div", { class: "arena" }, hero())),
  ),
  [caption, dock.element, side.element, modes.element, games.element],
);

/** @param {number} count The rows to leave room for. */
function layOut(count) {
  set(main, { class: `page home side-0 ${count ? "with-games" : ""}`, "--games": count });
}

document.body.replaceChildren(main);
games.follow();
draw();
settingsEvents.addEventListener("change", draw);
followHistory();
