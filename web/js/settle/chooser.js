import { hasMadeUpName } from "../device/settings.js";
import { GESTURES } from "../play/modes.js";
import { gestureActions, nameAction, onDemand, some } from "../sheets/actions.js";
import { number, plain, text } from "../strings.js";
import { art, fill, h, spoken } from "../ui/dom.js";
import { Row } from "../ui/row.js";
import { say, thoseIn } from "./wording.js";

/**
 * @import {Gesture} from "../net/protocol.js"
 * @import {Action} from "../ui/row.js"
 * @import {Lines} from "../ui/shell.js"
 * @import {Shown} from "./protocol.js"
 */

export const settleSheets = onDemand(() => import("./sheets.js"));

/** Where the five hands are chosen and corrected. A tap fills the first empty slot. */
export class Chooser {
  #slots = new Row("slots");
  #others = h("p", { class: "others" });
  element = h("div", { class: "board chooser" }, this.#slots.element, this.#others);

  /** @param {Shown} shown @returns {{lines: Lines, side: Action[], dock: Action[]}} */
  draw(shown) {
    const { room, you, sending, playback } = shown;
    const hands = playback.draft;
    const next = hands.indexOf(null);
    /** @param {number} slot @param {Gesture | null} gesture */
    const put = (slot, gesture) =>
      playback.choose(playback.draft.map((hand, index) => (index === slot ? gesture : hand)));

    const latest = (next < 0 ? hands.length : next) - 1;
    const slots = hands.map((hand, slot) => {
      const name = plain(say.hand(slot + 1));
      return {
        id: `slot-${slot}`,
        label: number(slot + 1),
        name: hand ? text.caption.threw({ name, gesture: text.gestures[hand] }) : name,
        art: hand ?? undefined,
        kind: `slot ${hand ? "filled" : slot === next ? "next" : ""}`,
        keys: slot === latest ? ["backspace"] : undefined,
        run: () => put(slot, null),
      };
    });
    this.#slots.show(slots, sending);
    const others = thoseIn(room).map(({ seat, label }) =>
      h("span", { class: `side-${seat}` }, art("rock"), { name: label }),
    );
    fill(this.#others, others.length > 0 && spoken(say.inSoFar("")), others);

    const choices = GESTURES[room.rules.gestures];
    const anyHand = () => choices[Math.floor(Math.random() * choices.length)];
    const surprise = () => playback.choose(hands.map((hand) => (next >= 0 && hand) || anyHand()));
    const side = some(you === null && nameAction(), {
      id: "surprise",
      label: say.surprise,
      run: surprise,
    });
    if (next >= 0) {
      const isBlank = !hands.some(Boolean);
      const pick = (/** @type {{gesture: Gesture}} */ { gesture }) => put(next, gesture);
      return {
        lines: { headline: isBlank ? say.choose : say.hand(next + 1), prompt: say.chooseHow },
        side,
        dock: gestureActions({ pick }, room.rules.gestures, false),
      };
    }
    // The answer will name this player, and a made-up name would mean nothing to the others.
    const send = () =>
      you === null && hasMadeUpName() ? settleSheets.askName(playback) : playback.send();
    return {
      lines: sending
        ? { headline: text.caption.sending }
        : { headline: say.ready, prompt: say.correct },
      side: sending ? [] : side,
      dock: [{ id: "send", label: say.send, kind: "large primary", idle: sending, run: send }],
    };
  }
}
