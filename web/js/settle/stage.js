import { play } from "../device/sound.js";
import { shareOrCopy } from "../sheets/actions.js";
import { text } from "../strings.js";
import { fill, fitted, h, set } from "../ui/dom.js";
import { muteButton, Shell } from "../ui/shell.js";
import { Lanes, standings } from "./lanes.js";
import { captionOf, labelIn, resultMessage, say } from "./wording.js";

/**
 * @import {Words} from "../strings.js"
 * @import {Action} from "../ui/row.js"
 * @import {Frame, Question, Scene} from "./protocol.js"
 * @import {Show} from "./show.js"
 */

/** The question, the lanes and the show: all of a result's page, and half of a room's. */
export class Stage extends Shell {
  #question = h("div", { class: "question" });
  lanes = new Lanes();
  /** @type {Frame | undefined} */
  #frame;

  constructor() {
    super();
    this.element.classList.add("settle");
    this.bar.append(muteButton());
    this.above.append(this.#question);
    this.arena.append(this.lanes.element, this.effects.element);
  }

  /** @param {Question} rules @param {string} stage */
  drawQuestion({ stake, finds }, stage, title = /** @type {Words} */ (text.modes.settle)) {
    const isShowing = stage !== "choosing" && stage !== "waiting";
    set(this.element, { "data-phase": stage, "data-showing": isShowing });
    this.showTitle(title, say.finds[finds]);
    fill(this.#question, fitted("p", "", stake ? [{ name: stake }] : say.asks[finds]));
  }

  /** @param {string} code @param {Scene} scene @param {Show} show @param {Action[]} onward The ways on from the answer. */
  drawScene(code, scene, show, onward) {
    const { rules, result, frame } = scene;
    const { stage, step, count } = frame;
    const isThrow = stage !== "level" && stage !== "over" && stage !== "lot";
    this.drawQuestion(rules, stage, isThrow ? say.throw(step + 1) : undefined);
    this.lanes.draw(standings(scene));
    // The lanes keep the order of the seats, so a screen reader is told the order that the eye sees.
    const aloud = stage === "over" && spokenOrder(scene);
    this.caption.draw({ ...captionOf(scene), aloud }, count);
    this.side.show([]);
    const share = () => shareOrCopy(text.actions.share, resultMessage(code, rules, result));
    const kind = onward.length ? "large" : "large primary";
    this.dock.show(
      stage === "over"
        ? [
            { id: "replay", label: say.replay, kind: "large", run: () => show.replay() },
            { id: "share-result", label: text.actions.share, kind, run: share },
            ...onward,
          ]
        : [{ id: "skip", label: say.skip, run: () => show.skip() }],
    );
    if (frame !== this.#frame) this.#sound(scene);
    this.#frame = frame;
  }

  /** @param {Scene} scene */
  #sound({ rules, result: { show }, frame, you }) {
    const hasLanded = this.effects.followCount({ ...frame, receipt: null, sending: false });
    const score = show.steps[frame.step].scores[you ?? -1] ?? 0;
    if (hasLanded) play(score > 0 ? "won" : score < 0 ? "lost" : "tie");
    if (frame.stage !== "over" || (this.#frame?.stage ?? "over") === "over") return;
    const isNamed = you === show.answer[0];
    const isBeaten =
      you !== null && { loser: isNamed, winner: !isNamed, order: false }[rules.finds];
    play(isBeaten ? "defeat" : "triumph");
    if (!isBeaten) this.effects.confetti();
  }
}

/** @param {Scene} scene */
const spokenOrder = ({ result, frame: { levels } }) =>
  levels.map((level, index) => {
    const number = levels.slice(0, index).flat().length + 1;
    return level.map((seat) => [say.place({ number, name: labelIn(result, seat) }), " "]);
  });
