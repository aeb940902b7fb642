import { ServerClock } from "./clock.js";
import { viewIn } from "./protocol.js";

/**
 * @import {AnyState, Command, Frame, Hello, Link, Pong, Reaction, Refusal, Status, Timers, Transport}
 *   from "./protocol.js"
 * @typedef {object} Listener
 * @property {(state: AnyState) => void} onState
 * @property {(status: Status, refusal?: Refusal) => void} onStatus
 * @property {(reaction: Reaction) => void} onReaction
 */

const CONNECT_MS = 3500;
const ANSWER_MS = 5000;
const PROBE_MS = 800;
const HEARTBEAT_MS = 10_000;
const RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;
const CLOCK_SAMPLES = 3;

/** One game's connection to the server. It retries for ever, and resends what wasn't answered. */
export class Connection {
  #transports;
  #timers;
  #hello;
  #listener;
  /** @type {Link | null} */
  #link = null;
  #openedAt = 0;
  #failures = 0;
  /** @type {number | null} The best transport that has worked. */
  #best = null;
  /** @type {string | null} Null until this link has brought a state. */
  #head = null;
  /** @type {number | null} */
  #pingedAt = null;
  #pongs = 0;
  #answerBy = Infinity;
  #id = 0;
  /** Whether the store refused the waiting command. A full store still answers pings. */
  #unstored = false;
  /** @type {Refusal | undefined} Why the server last turned this device away. */
  #turnedAway;
  #isGone = false;
  /** What this link last told the server. */
  #saidLooking = true;
  /** @type {{command: Command, id: number, settle(refusal: Refusal | null): void}[]} */
  #outbox = [];
  /** @type {Map<string, () => void>} */
  #alarms = new Map();

  /**
   * @param {Transport[]} transports Best first.
   * @param {Timers} timers
   * @param {Hello} hello
   * @param {Listener} listener
   */
  constructor(transports, timers, hello, listener) {
    this.#transports = transports;
    this.#timers = timers;
    this.#hello = hello;
    this.#listener = listener;
    this.clock = new ServerClock(timers);
  }

  /** Connect, or make sure of a link that may have died while the phone slept. */
  probe() {
    if (this.#isGone) return;
    if (this.#head !== null) this.#ping(PROBE_MS);
    else if (!this.#link || this.#timers.now() - this.#openedAt > PROBE_MS) {
      this.#failures = 0;
      this.#open();
    }
  }

  /** The server notifies only those who aren't looking. @param {boolean} looking */
  look(looking) {
    this.#hello = { ...this.#hello, looking };
    if (this.#head === null || looking === this.#saidLooking) return;
    this.#saidLooking = looking;
    this.#link?.send({ type: "look", looking });
  }

  /**
   * Commands go one at a time, in order.
   * @param {Command} command
   * @returns {Promise<Refusal | null>}
   */
  send(command) {
    return new Promise((settle) => {
      if (this.#outbox.push({ command, id: 0, settle }) === 1) this.#transmit();
    });
  }

  /** Send what would be stale if it arrived late: once, or not at all. @param {Command} command */
  sendOnce(command) {
    const canGo = this.#head !== null && !this.#outbox.length;
    if (canGo) this.#link?.send({ ...command, id: ++this.#id });
    return canGo;
  }

  #open() {
    this.#close();
    const count = this.#transports.length;
    const choice = ((this.#best ?? 0) + this.#failures) % count;
    const link = this.#transports[choice](
      this.#hello,
      (frame) => link === this.#link && this.#receive(frame, choice),
      () => link === this.#link && this.#lost(),
      this.#failures > 0,
    );
    this.#link = link;
    this.#saidLooking = this.#hello.looking;
    this.#openedAt = this.#timers.now();
    // The last resort gets longer, so that a very slow network still connects.
    this.#expectAnswer(choice === count - 1 ? 3 * CONNECT_MS : CONNECT_MS);
  }

  #close() {
    for (const cancel of this.#alarms.values()) cancel();
    const link = this.#link;
    this.#link = this.#head = this.#pingedAt = null;
    this.#pongs = 0;
    this.#answerBy = Infinity;
    link?.close();
  }

  #lost() {
    this.#failures = this.#head === null ? this.#failures + 1 : 0;
    this.#close();
    this.#listener.onStatus("offline", this.#turnedAway);
    // Every transport gets a turn between pauses. Jitter spreads out a restarted server's crowd.
    const turns = this.#failures / this.#transports.length;
    const pause = Number.isInteger(turns) ? Math.min(RETRY_MS * 2 ** turns, LONGEST_RETRY_MS) : 0;
    this.#alarm("retry", pause * Math.random(), () => this.#open());
  }

  /** @param {Frame} frame @param {number} transport */
  #receive(frame, transport) {
    if (frame.type === "state") this.#onState(frame, transport);
    else if (frame.type === "pong") this.#onPong(frame);
    else if (frame.type === "error") this.#onRefusal(frame);
    else if (frame.type === "reaction") this.#listener.onReaction(frame.reaction);
  }

  /** @param {AnyState} state @param {number} transport */
  #onState(state, transport) {
    const isFirst = this.#head === null;
    this.#head = viewIn(state).head;
    this.#heard();
    if (isFirst) {
      this.#turnedAway = undefined;
      this.#best = Math.min(this.#best ?? transport, transport);
      this.#listener.onStatus("online");
      this.#heartbeat();
      this.look(this.#hello.looking);
      this.#transmit();
    } else if (this.#outbox[0]?.id && state.ack >= this.#outbox[0].id) this.#settle(null);
    this.#listener.onState(state);
  }

  /** @param {Pong} pong */
  #onPong(pong) {
    if (this.#pingedAt !== null) this.clock.learn(this.#pingedAt, pong.now);
    this.#pingedAt = null;
    this.#heard();
    this.#listener.onStatus(pong.available && !this.#unstored ? "online" : "unavailable");
    if (!pong.available) this.#alarm("heartbeat", 4 * RETRY_MS, () => this.#heartbeat());
    // The newer state may be just behind the pong. If not, a new link will bring it.
    else if (pong.head !== this.#head) this.#expectAnswer(PROBE_MS);
    else if (++this.#pongs < CLOCK_SAMPLES) this.#ping(ANSWER_MS);
  }

  /** @param {Refusal} refusal */
  #onRefusal(refusal) {
    const [waiting] = this.#outbox;
    if (refusal.code === "not_found") {
      this.#isGone = true;
      this.#close();
      this.#listener.onStatus("gone");
    } else if (this.#head === null || (refusal.id === null && refusal.code !== "bad_message")) {
      this.#turnedAway = refusal;
      this.#listener.onStatus("offline", refusal);
    } else if (waiting?.id && (refusal.id ?? waiting.id) === waiting.id) {
      this.#heard();
      if (refusal.code === "unavailable" || refusal.code === "rate_limited") {
        this.#unstored = refusal.code === "unavailable";
        if (this.#unstored) this.#listener.onStatus("unavailable");
        waiting.id = 0; // A later state's ack covers the refused id too.
        this.#alarm("retry", RETRY_MS * (1 + Math.random()), () => this.#transmit());
      } else this.#settle(refusal);
    }
  }

  #transmit() {
    const [next] = this.#outbox;
    if (!next || this.#head === null) return;
    next.id = ++this.#id;
    this.#link?.send({ ...next.command, id: next.id });
    this.#expectAnswer(ANSWER_MS);
  }

  /** @param {Refusal | null} refusal */
  #settle(refusal) {
    this.#unstored = false;
    this.#listener.onStatus("online");
    this.#outbox.shift()?.settle(refusal);
    this.#transmit();
  }

  #heartbeat() {
    this.#ping(ANSWER_MS);
    this.#alarm("heartbeat", HEARTBEAT_MS, () => this.#heartbeat());
  }

  /** @param {number} patience */
  #ping(patience) {
    if (this.#pingedAt === null) {
      this.#pingedAt = this.#timers.now();
      this.#link?.send({ type: "ping" });
    }
    this.#expectAnswer(patience);
  }

  /** The soonest deadline stands, or a heartbeat could prolong a probe. @param {number} patience */
  #expectAnswer(patience) {
    const deadline = this.#timers.now() + patience;
    if (deadline >= this.#answerBy) return;
    this.#answerBy = deadline;
    this.#alarm("answer", patience, () => this.#lost());
  }

  #heard() {
    this.#answerBy = Infinity;
    this.#alarms.get("answer")?.();
  }

  /** @param {string} name @param {number} delay @param {() => void} action */
  #alarm(name, delay, action) {
    this.#alarms.get(name)?.();
    this.#alarms.set(name, this.#timers.after(delay, action));
  }
}
