import { keepApp } from "../device/keep.js";
import { clearNotifications } from "../device/push.js";
import { settings, standApart } from "../device/settings.js";
import { bookmark } from "../device/storage.js";
import { keepAwake, onWaking } from "../device/wake.js";
import { get, root } from "../net/api.js";
import { arrive } from "../room/arrive.js";
import { showMissing } from "../room/missing.js";
import { settleSheets } from "../settle/chooser.js";
import { SettlePlayback } from "../settle/playback.js";
import { SettleScreen } from "../settle/screen.js";
import { Show } from "../settle/show.js";
import { Stage } from "../settle/stage.js";
import { progress, say } from "../settle/wording.js";
import { linkAction } from "../sheets/actions.js";
import { plain, text } from "../strings.js";
import { fill, h } from "../ui/dom.js";
import { connect, keepTrying, showEmptyPage } from "../ui/shell.js";
import { wordsFor } from "../ui/toast.js";

/**
 * @import {Refusal, Status} from "../net/protocol.js"
 * @import {GameStorage} from "../play/seal-log.js"
 * @import {Question, Result, Shown, State} from "../settle/protocol.js"
 */

/** @param {string} code @param {GameStorage} storage @param {boolean} onWatchPage */
function enter(code, storage, onWatchPage) {
  const screen = new SettleScreen(onWatchPage);
  /** @type {number | null | undefined} */
  let seat;
  let hasExpired = false;
  screen.mount();
  if (onWatchPage) screen.restWhenIdle();

  /** @param {Shown} shown */
  function draw(shown) {
    if (hasExpired) return;
    screen.draw(shown);
    const stage = shown.playback.playing?.show.frame.stage;
    keepAwake(stage ? stage !== "over" : onWatchPage);
  }

  /** @param {State} state */
  function onState({ room, you, may, fate }) {
    // The title that the server gave the page has the answer in it.
    document.title = `${plain(room.phase === "over" ? say.allIn : progress(room))} · ${text.game}`;
    if (onWatchPage || you === seat) return;
    seat = you;
    bookmark(code, you !== null || !!fate);
    if (you === null) standApart(room.seats.map((player) => player?.name));
    else keepApp();
    if (settings.notify && may.includes("notify")) settleSheets.keepNotifying(playback);
  }

  /** @param {Status} status @param {Refusal} [refusal] */
  function onStatus(status, refusal) {
    screen.showStatus(status);
    fill(screen.trouble, refusal && h("p", { class: "warning" }, wordsFor(refusal)));
    if (status !== "gone") return;
    hasExpired = true;
    keepAwake(false);
    showMissing(code, true);
  }

  const onLook = () => settings.notify && !document.hidden && clearNotifications(code);
  const page = { draw, onState, onStatus, call: () => [], name: () => settings.name };
  const playback = connect(SettlePlayback, code, storage, screen, page);
  onWaking(onLook);
  onLook();
}

/** A result's own link, which never changes. @param {string} code @param {number} series */
async function showResult(code, series) {
  /** @type {{code?: string, message?: string, rules: Question, series?: Result[]}} */
  const reply = await get(`rooms/${code}/series?before=${series + 1}&limit=1`);
  // The room has expired since the page was served.
  if (reply.code === "not_found") return location.reload();
  if (!reply.series) throw new Error(reply.message);
  const [result] = reply.series;
  if (result?.series !== series) {
    const room = h("a", { class: "button", href: `${root}r/${code}` }, text.actions.openRoom);
    return showEmptyPage(text.missing.result, room);
  }
  const stage = new Stage();
  const show = new Show(result, draw);
  function draw() {
    const scene = { rules: reply.rules, result, frame: show.frame, you: null };
    stage.drawScene(code, scene, show, [linkAction("newGame", "", "large primary")]);
  }
  stage.mount();
  draw();
  onWaking(() => show.resume());
}

const { code = "", series } = document.documentElement.dataset;
if (Number(series)) keepTrying(() => showResult(code, Number(series)));
else arrive(enter);
