import { change, hasMadeUpName, settings } from "../device/settings.js";
import { text } from "../strings.js";
import { withSheets } from "../ui/lazy.js";
import { lookOf } from "../ui/modes.js";
import { some } from "./actions.js";
import { isWaiting, nameOf, players } from "./seats.js";

/**
 * @import {Match} from "../match/match.js"
 * @import {Action} from "../ui/row.js"
 * @import {ScreenState} from "./seats.js"
 */

const say = text.hints;

/** What the page suggests in a lull. None of it stands between a player and a pick. */
export class Hints {
  /** It is asked on one visit only. */
  #asksName = !settings.askedName;

  /** @param {ScreenState} state @param {Match} match @returns {Action[]} */
  for(state, match) {
    const { room, you, may, may_release, maySit, fate, count, shout } = state;
    const { guests, scored } = lookOf(room);
    if (!guests || count || shout || room.deadline !== null) return [];
    if (you === null) {
      // Whoever opens their own link in another browser would otherwise play themselves.
      const mayBeOwn = maySit && !fate && players(room).length === 1;
      const wayBack = () => withSheets((sheets) => sheets.wayBack(state, match));
      return some(mayBeOwn && hint("your-game", say.yourGame, "local", wayBack));
    }
    const waits = isWaiting(state);
    const hasPlayed = waits || room.last || room.phase !== "playing";
    const asksName = this.#asksName && hasPlayed && hasMadeUpName() && may.includes("rename");
    if (asksName && !settings.askedName) queueMicrotask(() => change({ askedName: true }));

    const hints = some(
      asksName &&
        hint("name", say.name, "pencil", () => {
          this.#asksName = false;
          withSheets((sheets) => sheets.renameInRoom(state, match));
        }),
      waits &&
        may.includes("notify") &&
        !settings.notify &&
        mightNotify() &&
        hint("notify", say.notify, "bell", () =>
          withSheets((sheets) => sheets.notify(state, match)),
        ),
    );
    const [gone] = may_release;
    const isInTheDock = !scored || room.rules.winner_stays;
    if (hints.length || isInTheDock || !waits || gone === undefined) return hints;
    const release = () => withSheets((sheets) => sheets.release(state, match, gone));
    return [hint("release", say.release(nameOf(room, gone)), "join", release)];
  }
}

/** An iPhone has push only on its Home Screen, and is the one browser with `standalone`. */
const mightNotify = () =>
  isSecureContext &&
  ("PushManager" in window ? Notification.permission !== "denied" : "standalone" in navigator);

/** @param {string} id @param {Action["label"]} label @param {string} icon @param {() => unknown} run @returns {Action} */
const hint = (id, label, icon, run) => ({ id, label, name: label, icon, kind: "hint", run });
