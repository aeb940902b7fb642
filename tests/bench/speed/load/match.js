// Both players of one room. A pick is done when both have been told of it.

import * as referee from "./referee.js";

export class Match {
  /** Called with when the pick was due, and the round that it revealed, if any. */
  onDone = null;
  #senders = [];
  #dues = [];
  #told = [false, false];
  #seals = [null, null];
  #scores = [0, 0];
  #sealed = false;

  /** With two ports, the players are on different workers. */
  static async open(dialect, ports) {
    const match = new Match();
    match.room = await dialect.create(ports[0]);
    for (const seat of [0, 1]) await match.#sit(dialect, ports[seat % ports.length], seat);
    return match;
  }

  get idle() {
    return !this.#dues.length && !this.#sealed;
  }

  /** Make the next pick, as soon as those before it are done. */
  pick(due) {
    if (this.#dues.push(due) === 1) this.#send();
  }

  async #sit(dialect, port, seat) {
    let arrive;
    const arrival = new Promise((resolve) => {
      arrive = resolve;
    });
    this.#senders[seat] = await dialect.enter(port, this.room, seat, (view) => {
      if (this.#dues.length) this.#see(seat, view);
      else arrive(view.round);
    });
    this.round = await arrival;
  }

  #send() {
    const first = referee.firstToPick(this.round);
    const seat = this.#sealed ? 1 - first : first;
    this.#senders[seat](this.round, referee.gestureOf(this.round, seat));
  }

  #see(seat, view) {
    if (this.#told[seat]) return;
    this.#told[seat] = this.#sealed ? this.#seesReveal(seat, view) : this.#seesSeal(seat, view);
    if (!this.#told[0] || !this.#told[1]) return;

    const due = this.#dues.shift();
    const revealed = this.#sealed ? this.round++ : null;
    this.#told.fill(false);
    this.#sealed = !this.#sealed;
    if (this.#dues.length) this.#send();
    this.onDone(due, revealed);
  }

  #seesSeal(seat, view) {
    this.#seals[seat] = view.seats[referee.firstToPick(this.round)]?.seal;
    return view.round === this.round && Boolean(this.#seals[seat]);
  }

  #seesReveal(seat, view) {
    if (view.round === this.round) return false;
    const winner = referee.winnerOf(this.round);
    if (!this.#told[1 - seat] && winner !== undefined) this.#scores[winner]++;
    referee.checkReveal(view, this.round);
    if (view.isSealed !== false) referee.checkSeal(view, this.#seals[seat]);
    referee.checkScores(view, this.#scores);
    return true;
  }
}
