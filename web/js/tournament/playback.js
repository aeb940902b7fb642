import { BEATS_TO_REVEAL, Playback } from "../play/playback.js";

/**
 * @import {Reaction} from "../net/protocol.js"
 * @import {Tap} from "../play/seal-log.js"
 * @import {State} from "./protocol.js"
 */

const LANDING_BEATS = 3;

/** A tournament waits for nobody, so a reveal that was missed is skipped. @extends {Playback<State>} */
export class TournamentPlayback extends Playback {
  /** @type {((newest: State) => unknown) | undefined} The sheet that was opened last. */
  follower;
  #lastRoundForPoints = -1;

  /** Only watchers are sent reactions, so one's own is shown from here. @param {Reaction} reaction */
  react(reaction) {
    const wasSent = super.react(reaction);
    if (wasSent) this.page.onReaction(reaction);
    return wasSent;
  }

  /** @param {State} newest */
  onState(newest) {
    const { round, revealed_at, gap, throws_left } = newest.tournament;
    this.latest = newest;
    if (throws_left) this.#lastRoundForPoints = round;
    this.sealLog.noteSeals({ round, seats: [newest.me, newest.me.opponent] });
    this.checkSeals(newest);
    this.page.onState(newest);
    this.follower?.(newest);
    if (this.count) return;
    const isUnseen = revealed_at && this.shown && revealed_at !== this.shown.tournament.revealed_at;
    const call = this.page.call(false);
    /** @param {string} shout */
    const land = (shout) => this.land(this.latest, shout, LANDING_BEATS, () => this.draw());
    if (!isUnseen || !this.page.isVisible()) this.shown = newest;
    // A count must never eat into the next throw's clock.
    else if (gap * 1000 < BEATS_TO_REVEAL * this.page.beat()) land(call[call.length - 1]);
    else this.playCount(revealed_at, call, land);
    this.draw();
  }

  /** @param {Tap} tap @param {State | null} before When it was sent. @param {State} now */
  notePick(tap, before, { me: { last } }) {
    this.sealLog.noteTap(tap, 0);
    const isOurs = last?.picks[0] && last.players[0].player === before?.me.player;
    if (isOurs && last.round !== before.me.last?.round)
      this.sealLog.noteAnswer(tap.round, last.round);
  }

  /** Someone else's throw has none, unless this device had a part in that round. @param {State} state */
  receiptIn({ tournament, me: { last, player } }) {
    if (!last) return null;
    const late = [0, 1].filter((side) => !last.picks[side]);
    const numbers = last.players.map((each) => each.player);
    const ours = numbers[0] === player ? [0] : [];
    const receipt = this.sealLog.receipt(tournament.code, { ...last, late }, { ours, numbers });
    return ours.length || receipt.finding === "broken" ? receipt : null;
  }

  /** @param {State} shown */
  handsIn({ tournament: { phase, expected, round, throws_left }, me }) {
    const isBetween = (phase === "playing" && !expected) || phase === "over";
    const hasPicked = this.isSending || !!me.seal;
    const revealing = !this.count && !hasPicked && (isBetween || !!this.shout);
    const reveal = revealing && me.last?.round === round - 1 ? me.last : null;
    const isForPoints = throws_left > 0 || (revealing && round - 1 === this.#lastRoundForPoints);
    return { revealing, reveal, isForPoints };
  }
}
