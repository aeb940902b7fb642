import { keepApp } from "../device/keep.js";
import { change, rulesFor, settings, settingsEvents } from "../device/settings.js";
import { followHistory, pushAddress, storageFor } from "../device/storage.js";
import { get, post, root, sleep, timeLimit } from "../net/api.js";
import { server } from "../net/reach.js";
import { openOnDevice, playsOnDevice, startOnDevice } from "../offline/index.js";
import { modeOf } from "../play/modes.js";
import { SealLog } from "../play/seal-log.js";
import { seatBoth } from "../room/actions.js";
import { offersAnyone, playAnyone } from "../room/anyone.js";
import { enterRoom } from "../room/enter.js";
import { gestureActions, nameAction, sheets, some } from "../sheets/actions.js";
import { language, text } from "../strings.js";
import { beat, fill, h, prefersStillness, set } from "../ui/dom.js";
import { Arm, backdrop, pump } from "../ui/hands.js";
import { Row } from "../ui/row.js";
import { barButton, describe, Shell } from "../ui/shell.js";
import { toast, wordsFor } from "../ui/toast.js";
import { Games } from "./games.js";

/** @import {Gesture, Rules} from "../net/protocol.js" */

const RETRY_MS = 1500;
const CREATE_TIMEOUT_MS = 8000;
const LIVE_PAUSE_MS = 15_000;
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
const join = new Row("by-code");
const live = h("a", { class: "watch-live", hidden: true }, h("span", {}, say.watchLive));
/** @type {Rules | "anyone" | null} The game that has been asked for. */
let opening = null;

/** @param {typeof opening} game */
function setOpening(game) {
  opening = game;
  draw();
}

/** @param {Rules} rules */
const isForDevice = (rules) => !server.isReachable && playsOnDevice(rules);

/**
 * Make a room, trying until the server answers or none is wanted.
 * @param {Rules} rules @returns {Promise<string | null>}
 */
async function createRoom(rules) {
  while (opening === rules && !isForDevice(rules)) {
    const signal = timeLimit(CREATE_TIMEOUT_MS);
    const request = post(`rooms?lang=${language}`, rules, signal).catch(() => null);
    // On a silent network, the check gives up sooner than the request.
    await server.check();
    if (isForDevice(rules)) break;
    const reply = await request;
    if (reply?.url) return reply.code;
    toast(wordsFor(reply));
    if (reply && reply.code !== "unavailable") break;
    await sleep(RETRY_MS * (1 + Math.random()));
  }
  return null;
}

/** @param {Rules["mode"]} mode @param {Partial<Rules>} [more] @param {Gesture} [gesture] The first pick. */
async function open(mode, more, gesture) {
  const rules = { ...rulesFor(mode), ...more };
  setOpening(rules);
  const code = await createRoom(rules);
  if (opening !== rules) return;
  if (code) becomeRoom(code, rules, gesture);
  else if (!(isForDevice(rules) && (await startOnDevice(rules)))) return setOpening(null);
  change({ stake: null });
}

/**
 * No page is loaded, so that the first tap feels instant.
 * @param {string} code @param {Rules} rules @param {Gesture} [gesture]
 */
function becomeRoom(code, rules, gesture) {
  // The icons' addresses are relative to this one.
  for (const link of document.querySelectorAll("link")) {
    if (/icon|manifest/.test(link.rel)) link.setAttribute("href", link.href);
  }
  pushAddress(`${root}r/${code}`);

  const storage = storageFor(code);
  if (gesture) new SealLog(storage).note({ unsent: { round: FIRST_ROUND, gesture } });
  const playback = enterRoom(code, storage);
  if (modeOf({ rules }).passed) seatBoth(playback);
  else if (!gesture) playback.command("join", { name: settings.name });
}

async function openAnyone() {
  setOpening("anyone");
  await playAnyone();
  setOpening(null);
}

/** A tap that is waiting for the network gives way to a game that needs none. @param {"friend" | "computer"} sheet */
function chooseInstead(sheet) {
  setOpening(null);
  sheets[sheet](open, (rules) => !server.isReachable && !playsOnDevice(rules));
}

/** @type {{pick: (tap: {gesture: Gesture}) => unknown}} */
const firstPick = { pick: ({ gesture }) => open("online", {}, gesture) };

function draw() {
  const [idle, isBusy] = [!server.isReachable, !!opening];
  const rules = describe(rulesFor("online"));
  const stake = settings.stake && h("p", { class: "note" }, text.rules.stake(settings.stake));
  fill(shell.above, h("div", { class: "notes" }, stake));
  const headline = isBusy ? text.caption.sending : idle ? say.offline : say.headline;
  shell.caption.draw({ headline, prompt: idle ? say.stillPlays : say.pitch });
  shell.dock.show(gestureActions(firstPick, settings.gestures, isBusy || idle));
  const options = { id: "options", icon: "options", label: rules, name: say.options(rules) };
  shell.side.show([nameAction(), { ...options, run: () => sheets.options() }], isBusy);
  live.hidden ||= idle;
  join.show([{ id: "join", label: say.join, idle, run: () => sheets.join() }], isBusy);
  modes.show(waysToPlay(idle), isBusy && !idle);
}

/** By who is at hand: others, and then nobody. @param {boolean} idle Whether the server is out of reach. */
function waysToPlay(idle) {
  const { modes } = text;
  return some(
    { id: "settle", label: modes.settle, idle, run: () => sheets.settle() },
    { id: "online", label: modes.friend, run: () => chooseInstead("friend") },
    { id: "group", label: modes.group, idle, run: () => sheets.group(open) },
    { id: "computer", label: modes.computer, run: () => chooseInstead("computer") },
    offersAnyone && { id: "anyone", label: modes.anyone, idle, run: openAnyone },
  ).map((way) => ({ ...way, icon: way.id, kind: "mode" }));
}

/** Offer a match between strangers for as long as there is one. */
async function followLive() {
  while (live.isConnected) {
    const reply = !document.hidden && (await get("live").catch(() => null));
    set(live, { hidden: !reply?.code, href: reply?.code && `${root}r/${reply.code}/watch` });
    await sleep(LIVE_PAUSE_MS);
  }
}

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

function showHome() {
  fill(
    shell.bar,
    h("h1", { class: "wordmark" }, text.game),
    join.element,
    barButton("globe", text.bar.language, () => sheets.languages()),
    barButton("help", text.bar.how, "how"),
  );
  shell.arena.append(hero(), live);
  // The gestures come first here, so the small buttons move below them.
  shell.element.append(shell.side.element, modes.element, games.element);
  shell.mount();
  games.follow();
  draw();
  settingsEvents.addEventListener("change", draw);
  server.watch(draw);
  if (offersAnyone) followLive();
}

if (!openOnDevice()) showHome();
followHistory();
keepApp();
