import { settings } from "../device/settings.js";
import { share } from "../device/share.js";
import { text } from "../strings.js";
import { withSheets } from "../ui/lazy.js";
import { nudgeMessage, resultMessage } from "./sharing.js";

/**
 * The buttons that more than one row uses.
 *
 * @import {Match} from "../match/match.js"
 * @import {Reaction, View} from "../net/protocol.js"
 * @import {Action} from "../ui/row.js"
 * @import {ScreenState} from "./seats.js"
 * @import {Message} from "./sharing.js"
 */

const say = text.actions;

/** @param {(Action | false | null | undefined)[]} actions @returns {Action[]} */
export const some = (...actions) => actions.filter((action) => !!action);

/**
 * A command's button, if the server allows it now.
 * @param {ScreenState} state @param {Match} match @param {keyof typeof text.commands} type
 * @param {Partial<Action>} [look] @param {object} [fields] @returns {Action | false}
 */
export const command = ({ may }, match, type, look, fields) =>
  may.includes(type) && {
    id: type,
    label: text.commands[type],
    run: () => match.command(type, fields),
    once: true,
    ...look,
  };

/** On one phone a pick names its seat, so the seats must be taken first. @param {Match} match */
export function seatBoth(match) {
  match.command("join", { name: settings.name });
  match.command("rename", { seat: 1, name: settings.partner });
}

/** @param {Pick<Match, "react">} match @returns {Action[]} */
export const reactions = (match) =>
  Object.entries(text.reactions).map(([id, name]) => ({
    id,
    name,
    art: id,
    kind: "reaction",
    repeats: true,
    run: () => match.react(/** @type {Reaction} */ (id)),
  }));

/** @param {string} title @param {Message} message */
async function send(title, message) {
  if (!(await share(message))) withSheets((sheets) => sheets.copyMessage(title, message));
}

/** @param {View} room @param {string} kind @returns {Action} */
export const nudge = (room, kind) => ({
  id: "nudge",
  label: say.nudge,
  kind,
  run: () => send(say.nudge, nudgeMessage(room)),
});

/** @param {View} room @param {string} kind @returns {Action | null} */
export function shareResult(room, kind) {
  const { result } = room;
  const run = () => result && send(say.share, resultMessage(room, result));
  return result && { id: "share-result", label: say.share, icon: "share", kind, run };
}

/** @param {View} room @returns {Action} */
export const results = (room) => ({
  id: "results",
  label: say.results,
  name: say.results,
  icon: "list",
  kind: "compact",
  run: () => withSheets((sheets) => sheets.results(room)),
});

/** @returns {Action} */
export const rename = () => ({
  id: "rename",
  label: { name: settings.name },
  name: say.rename(settings.name),
  icon: "pencil",
  kind: "own-name",
  run: () => withSheets((sheets) => sheets.rename()),
});
