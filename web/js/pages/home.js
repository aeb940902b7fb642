import { rulesFor, settings, settingsEvents } from "../device/settings.js";
import { followHistory, pushAddress, storageFor } from "../device/storage.js";
import { post, root, sleep, timeLimit } from "../net/api.js";
import { modeOf } from "../play/modes.js";
import { SealLog } from "../play/seal-log.js";
import { seatBoth } from "../room/actions.js";
import { enterRoom } from "../room/enter.js";
import { gestureActions, nameAction, sheets } from "../sheets/actions.js";
import { language, text } from "../strings.js";
import { beat, fill, h, prefersStillness, set } from "../ui/dom.js";
import { Arm, backdrop, pump } from "../ui/hands.js";
import { Row } from "../ui/row.js";
import { barButton, describe, muteButton, Shell } from "../ui/shell.js";
import { toast, wordsFor } from "../ui/toast.js";
import { Games } from "./games.js";

/** @import {Gesture, Level, Rules} from "../net/protocol.js" */

const RETRY_MS = 1500;
const CREATE_TIMEOUT_MS = 8000;
const FIRST_ROUND = 1;
/** @type {[Gesture, Gesture, number][]} A little show: two gestures, and whose is the better. */
const SHOW = [
  ["scissors", "paper", 0],
  ["rock", "paper", 1],
  ["rock", "scissors", 0],
];
const PUMPS = 3;
const PAUSE_BEATS = 5;

const say = text.home;

const shell = new Shell();
const games = new Games(layOut);
const modes = new Row("modes");
let opening = false;

/** Make a room, trying until the server answers. @param {Rules} rules @returns {Promise<string | null>} */
async function createRoom(rules) {
  for (;;) {
    const signal = timeLimit(CREATE_TIMEOUT_MS);
    const reply = await post(`rooms?lang=${language}`, rules, signal).catch(() => null);
    if (reply?.url) return reply.code;
    toast(wordsFor(reply));
    if (reply && reply.code !== "unavailable") return null;
    await sleep(RETRY_MS * (1 + Math.random()));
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
  const playback = enterRoom(code, storage);
  if (modeOf({ rules: { mode } }).passed) seatBoth(playback);
  else if (!gesture) playback.command("join", { name: settings.name });
}

function draw() {
  const rules = describe(rulesFor("online"));
  const stake = settings.stake && h("p", { class: "note" }, text.rules.stake(settings.stake));
  const firstPick = { pick: (/** @type {{gesture: Gesture}} */ tap) => open("online", tap) };
  fill(shell.above, h("div", { class: "notes" }, stake));
  const headline = opening ? text.caption.sending : say.headline;
  shell.caption.draw({ headline, prompt: say.pitch });
  shell.dock.show(gestureActions(firstPick, settings.gestures, opening));
  shell.side.show([nameAction(), { ...OPTIONS, label: rules, name: say.options(rules) }], opening);
  modes.show(MODES, opening);
}

const OPTIONS = { id: "options", icon: "options", run: () => sheets.options() };

const MODES = [
  { id: "online", label: say.inviteFirst, run: () => open("online") },
  {
    id: "computer",
    label: text.modes.computer,
    run: () => sheets.computer((level) => open("computer", { level })),
  },
  { id: "local", label: text.modes.local, run: () => sheets.onePhone(() => open("local")) },
  { id: "group", label: text.modes.group, run: () => sheets.group(() => open("group")) },
  { id: "join", label: say.join, run: () => sheets.join() },
].map((mode) => ({ ...mode, icon: mode.id, kind: "mode" }));

/** The home page's picture: two hands that play a few throws, and then keep still. */
function hero() {
  const arms = [new Arm(), new Arm()];
  const corners = arms.map((arm, seat) =>
    h("div", { class: `corner side-${seat}` }, arm.element, backdrop()),
  );
  const board = h("div", { class: "board duel hero" }, corners);

  /** @param {(typeof SHOW)[number]} hands */
  function land([near, far, winner]) {
    arms[0].show(winner === 0 ? "won" : "tied", near);
    arms[1].show(winner === 1 ? "won" : "tied", far);
  }

  async function perform() {
    for (const hands of [...SHOW.slice(1), SHOW[0]]) {
      await sleep(PAUSE_BEATS * beat());
      for (const arm of arms) arm.show("counting");
      for (let count = 0; count < PUMPS; count++) {
        pump(board, beat());
        await sleep(beat());
      }
      land(hands);
    }
  }

  land(SHOW[0]);
  if (!prefersStillness()) perform();
  return board;
}

/** @param {number} count The rows to leave room for. */
function layOut(count) {
  set(shell.element, { class: `page home side-0 ${count ? "with-games" : ""}`, "--games": count });
}

fill(
  shell.bar,
  h("h1", { class: "wordmark" }, text.game),
  barButton("globe", text.bar.language, () => sheets.languages()),
  muteButton(),
  barButton("help", text.bar.how, "how"),
);
shell.arena.append(hero());
// The gestures come first here, so the small buttons move below them.
shell.element.append(shell.side.element, modes.element, games.element);
shell.mount();
games.follow();
draw();
settingsEvents.addEventListener("change", draw);
followHistory();
