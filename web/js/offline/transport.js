import { settings } from "../device/settings.js";
import { newToken, recall, remember } from "../device/storage.js";
import { enterRoom } from "../room/enter.js";
import { decide, newGame, stateOf } from "./game.js";

/**
 * @import {Frame, Rules, Transport} from "../net/protocol.js"
 * @import {Saved} from "../play/seal-log.js"
 * @import {Game, Move, World} from "./game.js"
 */

/** @type {World} */
const world = {
  now: () => Date.now(),
  nonce: newToken,
  draw(chances) {
    let left = Math.random();
    return chances.slice(1).filter((_, place) => {
      left -= chances[place];
      return left >= 0;
    }).length;
  },
};

/** The device keeps one game, which this replaces. @param {Rules} rules */
export function start(rules) {
  const names = [settings.name, rules.level ? "computer" : settings.partner];
  const game = newGame(rules, names, world);
  remember("offline", { game, notes: null });
  return game;
}

/** Show the device's game under a room's screens. */
export function enter() {
  /** @type {{game: Game, notes: Saved | null}} */
  const saved = recall("offline");
  const save = (changes = {}) => remember("offline", Object.assign(saved, changes));
  const write = (/** @type {Saved} */ notes) => save({ notes });
  enterRoom("", { token: "", read: () => saved.notes, write }, false, [onDevice(saved.game, save)]);
}

/** It answers as the server would. @param {Game} game @param {() => void} save @returns {Transport} */
const onDevice = (game, save) => (_hello, onFrame) => {
  const answer = (/** @type {Frame} */ frame) => queueMicrotask(() => onFrame(frame));
  answer(stateOf(game, 0));
  return {
    send(command) {
      if (command.type === "ping")
        answer({ type: "pong", head: "", now: world.now(), available: true });
      if (typeof command.id !== "number") return;
      const reason = decide(game, /** @type {Move} */ (command), world);
      save();
      const code = reason === "round_over" ? "stale_round" : "not_allowed";
      const { id } = command;
      answer(reason ? { type: "error", id, code, reason, message: "" } : stateOf(game, id));
    },
    close() {},
  };
};
