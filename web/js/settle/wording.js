import catalogue from "../../words/settle.js";
import { roomLink } from "../net/api.js";
import { players } from "../room/seats.js";
import { lookUp, plain, text, worded } from "../strings.js";

/**
 * @import {Message} from "../device/share.js"
 * @import {Words} from "../strings.js"
 * @import {Lines} from "../ui/shell.js"
 * @import {Question, Result, Scene, View} from "./protocol.js"
 */

export const say = worded(catalogue);

/** @param {Words[]} items @returns {Words} */
const listed = (items) => items.flatMap((item, index) => [index ? say.comma : "", item].flat());

/** @param {Result} result @param {number} seat */
export const labelIn = ({ seats }, seat) => seats[seat]?.label ?? text.seat.free;

/** @param {View} room */
export const thoseIn = (room) => players(room).filter(({ seal }) => seal);

/** "3 of 5 are in". @param {View} room */
export const progress = (room) =>
  say.areIn({ count: thoseIn(room).length, total: room.rules.players });

/** "Ben loses". @param {Question} rules @param {Result} result */
export const verdict = ({ finds }, result) =>
  say.answers[finds](labelIn(result, result.show.answer[0]));

/** What is said under the board during the show. @param {Scene} scene @returns {Lines} */
export function captionOf(scene) {
  const { rules, result, frame, you } = scene;
  const { answer, by_lot } = result.show;
  const contested = contestedIn(scene);
  const drawn = listed(drawnIn(result).map((seat) => [{ name: labelIn(result, seat) }]));
  switch (frame.stage) {
    case "level":
      return { headline: say.allIn, prompt: say.level };
    case "moved":
      return { headline: say.stillLevel[rules.finds], prompt: say.playOn };
    case "lot":
      return { headline: say.lot, prompt: say.whyLot };
    case "over": {
      const headline = answer[0] === you ? say.yours[rules.finds] : verdict(rules, result);
      return { headline, prompt: by_lot ? [drawn, " · ", say.whyLot].flat() : decider(scene) };
    }
    default: {
      const [only, another] = wins(scene, (winner) => contested.includes(winner));
      return { headline: another ? say.net : (only ?? text.why.tie), prompt: say.rule };
    }
  }
}

/** The seats that are level where the question is being decided. @param {Scene} scene */
export function contestedIn({ rules, frame: { levels } }) {
  const asked = { winner: levels.slice(0, 1), loser: levels.slice(-1), order: levels };
  return asked[rules.finds].filter((level) => level.length > 1).flat();
}

/** The seats whose lot was part of the answer. @param {Result} result */
export const drawnIn = ({ settled, show }) =>
  settled.by_lot.filter((level) => level.some((seat) => show.answer.includes(seat))).flat();

/** "Throw 3: Paper covers rock". @param {Scene} scene */
function decider(scene) {
  const { rules, result, frame } = scene;
  if (rules.finds === "order") return undefined;
  const [seat] = result.show.answer;
  const sentences = wins(
    scene,
    (winner, loser) => seat === (rules.finds === "winner" ? winner : loser),
  );
  return say.because({ number: frame.step + 1, rules: sentences.join(text.between) });
}

/**
 * "Paper covers rock", once for each kind of win in this throw.
 * @param {Scene} scene @param {(winner: number, loser: number) => boolean} isWanted
 */
function wins({ result: { show, settled }, frame: { step } }, isWanted) {
  const hand = (/** @type {number} */ seat) => settled.picks[seat]?.[step] ?? "rock";
  const sentences = show.steps[step].beat.flatMap((beaten, winner) =>
    beaten
      .filter((loser) => isWanted(winner, loser))
      .map((loser) => lookUp(text.beats[hand(winner)], hand(loser))),
  );
  return [...new Set(sentences)];
}

/** "Who does the dishes? → Ben". @param {string} code @param {Question} rules @param {Result} result @returns {Message} */
export function resultMessage(code, { stake, finds }, result) {
  const names = result.show.answer.map((seat, index) => {
    const name = labelIn(result, seat);
    return finds === "order" ? say.place({ number: index + 1, name }) : name;
  });
  const answered = say.answered({ stake: stake ?? say.asks[finds], answer: plain(listed(names)) });
  return { text: plain(answered), url: `${roomLink(code)}/s/${result.series}` };
}

/** The invitation, which becomes a reminder once others are in. @param {View} room @returns {Message} */
export function invitation(room) {
  const missing = room.due.map((seat) => room.seats[seat]?.label ?? "");
  const lines = [
    room.rules.stake,
    thoseIn(room).length > 1 && progress(room),
    missing.length > 0 && text.caption.waitingFor(plain(listed(missing))),
    say.invitation,
  ];
  const words = lines.flatMap((line) => (line ? plain(line) : []));
  return { text: words.join(" · "), url: roomLink(room.code) };
}
