/** The buttons that games share. Of this folder, only they are in a page's first load. */

import { settings } from "../device/settings.js";
import { share } from "../device/share.js";
import { goTo, root } from "../net/api.js";
import { GESTURES } from "../play/modes.js";
import { language, text } from "../strings.js";
import { toast } from "../ui/toast.js";

/**
 * @import {Message} from "../device/share.js"
 * @import {Reaction, Rules} from "../net/protocol.js"
 * @import {Playback} from "../play/playback.js"
 * @import {Receipt, Tap} from "../play/seal-log.js"
 * @import {Words} from "../strings.js"
 * @import {Action} from "../ui/row.js"
 */

/**
 * A module's functions, which fetch it when one is first called, to keep a first load small.
 * @template {Record<string, any>} Module @param {() => Promise<Module>} load
 */
export function onDemand(load) {
  /** @param {string} name @param {unknown[]} values */
  const call = (name, ...values) => load().then((loaded) => loaded[name](...values), recover);
  return /** @type {Module} */ (new Proxy({}, { get: (_, name) => call.bind(null, String(name)) }));
}

/**
 * A browser never retries a failed import, and an upgrade or a login that has lapsed can make one
 * fail. A reload fixes all three, but only if the site is there to answer it.
 */
async function recover() {
  const reply = await fetch(root, { cache: "no-store", redirect: "manual" }).catch(() => null);
  if (reply && reply.status < 500) location.reload();
  else toast(text.unreachable);
}

export const sheets = onDemand(() => import("./index.js"));

/** @param {(Action | false | null | undefined)[]} actions @returns {Action[]} */
export const some = (...actions) => actions.filter((action) => !!action);

const LETTERS = "rpslk";

/**
 * Where a tap on a hand becomes a pick.
 * @param {Pick<Playback<any>, "pick">} playback @param {Rules["gestures"]} set @param {boolean} idle
 * @param {Partial<Tap>} [more] @returns {Action[]}
 */
export const gestureActions = (playback, set, idle, more) =>
  GESTURES[set].map((gesture, index) => ({
    id: gesture,
    label: text.gestures[gesture],
    name: text.gestures[gesture],
    art: gesture,
    kind: "gesture",
    // The letters are English initials, so other languages lead with the digits.
    keys: language === "en" ? [LETTERS[index], `${index + 1}`] : [`${index + 1}`, LETTERS[index]],
    run: () => playback.pick({ gesture, ...more }),
    idle,
  }));

/** @param {{playback: Pick<Playback<any>, "react">}} shown @returns {Action[]} */
export const reactions = ({ playback }) =>
  Object.entries(text.reactions).map(([id, name]) => ({
    id,
    name,
    art: id,
    kind: "reaction",
    repeats: true,
    run: () => playback.react(/** @type {Reaction} */ (id)),
  }));

/** @returns {Action} */
export const nameAction = () => ({
  id: "rename",
  label: { name: settings.name },
  name: text.actions.rename(settings.name),
  icon: "pencil",
  kind: "own-name",
  run: () => sheets.rename(),
});

/**
 * A command's button, if the server allows it now.
 * @param {{may: string[], playback: Playback<any>}} shown @param {string} type
 * @param {Partial<Action>} button @param {object} [fields] @returns {Action | false}
 */
export const commandAction = ({ may, playback }, type, button, fields) =>
  may.includes(type) && {
    id: type,
    run: () => playback.command(type, fields),
    once: true,
    ...button,
  };

/** The host's Start, while too few have come. @param {Words} label @returns {Action} */
export const idleStart = (label) => ({
  id: "start",
  label,
  kind: "large primary",
  idle: true,
  run() {},
});

/** @param {"justWatch" | "play" | "newGame" | "openRoom"} id @param {string} path @returns {Action} */
export const linkAction = (id, path, kind = "") => ({
  id,
  label: text.actions[id],
  kind,
  run: () => goTo(path),
});

/** @param {Receipt | null} receipt @param {({label: string} | null)[]} seats @returns {Action | null} */
export const receiptAction = (receipt, seats) =>
  receipt && {
    id: "receipt",
    label: text.seals[receipt.finding],
    kind: `worded ${receipt.finding}`,
    run: () => sheets.receipt(seats, receipt),
  };

/** @param {string} title @param {Message} message */
export async function shareOrCopy(title, message) {
  if (!(await share(message))) sheets.copyMessage(title, message);
}
