/** Play anyone: asking for a stranger, and waiting for one. */

import { settings } from "../device/settings.js";
import { newToken, pushAddress, recall, remember } from "../device/storage.js";
import { goTo, post, root, sleep, timeLimit } from "../net/api.js";
import { language } from "../strings.js";
import { toast, wordsFor } from "../ui/toast.js";

/**
 * @import {RoomPlayback} from "./playback.js"
 * @import {State} from "./protocol.js"
 */

const ASK_EVERY_MS = 3000;
const ANSWER_MS = 8000;
const LEAVING_MS = 700;

export const offersAnyone = !!document.documentElement.dataset.quick;

/** All of a browser's tabs ask with one token, so that nobody is paired with themselves. */
function deviceToken() {
  remember("anyone", recall("anyone") ?? newToken());
  return recall("anyone");
}

/** @param {string} path @param {object} body */
const ask = (path, body) =>
  post(`${path}?lang=${language}`, body, timeLimit(ANSWER_MS)).catch(() => null);

/** It tells the other side at once, but is not worth waiting long for. @param {RoomPlayback} playback */
const giveUpSeat = (playback) =>
  playback.latest?.may.includes("leave") &&
  Promise.race([playback.connection.send(leaving(playback.latest)), sleep(LEAVING_MS)]);

/** @param {State} state */
const leaving = ({ room }) => ({ type: "leave", round: room.round });

/** @param {string} code @param {string} token @param {RoomPlayback} [from] */
async function moveTo(code, token, from) {
  if (from) await giveUpSeat(from);
  remember(`token:${code}`, token);
  remember("sentTo", code);
  // A reload keeps the history entry, which has the token where storage is blocked.
  pushAddress(`${root}r/${code}`, !!from);
  location.reload();
}

/** @param {RoomPlayback} [from] A duel with a stranger, which is given up for the next. */
export async function playAnyone(from) {
  const token = deviceToken();
  const reply = await ask("quick", { token });
  if (!reply?.url) toast(wordsFor(reply));
  // The opponent may have come back meanwhile.
  else if (reply.code !== from?.latest?.room.code) await moveTo(reply.code, token, from);
}

/** Takes the seat that this device was sent to, and goes on asking until it has an opponent. */
export class Search {
  /** Whether it has gone on for long enough to say that nobody is around. */
  isLong = false;
  isOn = false;
  #playback;
  #enter;
  #timer = 0;
  #hasJoined = false;
  #hasComputer = false;

  /** @param {RoomPlayback} playback @param {(code: string) => RoomPlayback} enter Shows another room meanwhile. */
  constructor(playback, enter) {
    this.#playback = playback;
    this.#enter = enter;
  }

  /** @param {State} state */
  follow({ room, you, may }) {
    const wasSent = recall("sentTo") === room.code;
    this.isOn = you === null ? wasSent : room.seats.length < 2;
    if (wasSent && you !== null) remember("sentTo", null);
    if (!this.isOn) return;
    if (may.includes("join") && !this.#hasJoined) {
      this.#hasJoined = true;
      this.#playback.command("join", {}, "seats_taken");
    }
    const areSeatsTaken = you === null && !may.includes("join");
    this.#timer ||= setTimeout(() => this.#askAgain(), areSeatsTaken ? 0 : ASK_EVERY_MS);
  }

  /** That is how two who wait in two rooms are brought together. */
  async #askAgain() {
    const { token, latest } = this.#playback;
    const reply = this.isOn && (await ask("quick", { token }));
    if (this.isOn && reply?.url && reply.code !== latest?.room.code)
      return moveTo(reply.code, token, this.#playback);
    if (this.isOn && reply?.code === "rate_limited" && !this.isLong) toast(wordsFor(reply));
    this.#timer = this.isOn ? setTimeout(() => this.#askAgain(), ASK_EVERY_MS) : 0;
    this.isLong = true;
    this.#playback.draw();
  }

  async playComputer() {
    if (this.#hasComputer) return;
    this.#hasComputer = true;
    const reply = await ask("rooms", { mode: "computer", level: "medium" });
    this.#hasComputer = !!reply?.url;
    if (!reply?.url) toast(wordsFor(reply));
    else if (this.isOn) this.#enter(reply.code).command("join", { name: settings.name });
  }

  async stop() {
    remember("sentTo", null);
    await giveUpSeat(this.#playback);
    goTo("");
  }
}
