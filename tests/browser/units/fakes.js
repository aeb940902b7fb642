import { Connection } from "../../../web/js/net/connection.js";

/** Time that passes only when told to. */
export class FakeTimers {
  time = 1_000_000;
  #due = new Set();

  now = () => this.time;

  after = (delay, action) => {
    const timer = { at: this.time + delay, action };
    this.#due.add(timer);
    return () => this.#due.delete(timer);
  };

  pass(milliseconds) {
    const end = this.time + milliseconds;
    for (;;) {
      const [next] = [...this.#due].sort((one, other) => one.at - other.at);
      if (!next || next.at > end) break;
      this.#due.delete(next);
      this.time = Math.max(this.time, next.at);
      next.action();
    }
    this.time = end;
  }
}

/** Two transports whose far ends the test plays. */
export class FakeNetwork {
  links = [];

  constructor(timers) {
    this.transports = ["socket", "polling"].map((kind) => (_hello, receive, drop) => {
      const link = { kind, receive, drop, sent: [], closed: false, openedAt: timers.now() };
      link.send = (frame) => link.sent.push(frame);
      link.close = () => (link.closed = true);
      link.state = (room = {}, more = {}) =>
        receive({ type: "state", you: 0, ack: 0, may: [], room: { head: "a", ...room }, ...more });
      link.pong = (head = "a", now = timers.now()) =>
        receive({ type: "pong", head, now, available: true });
      link.commands = () => link.sent.filter(({ type }) => type !== "ping");
      /** Bring a state, and answer the opening pings. */
      link.establish = (room) => {
        link.state(room);
        for (let ping = 0; ping < 3; ping++) link.pong();
      };
      this.links.push(link);
      return link;
    });
  }

  get link() {
    return this.links.at(-1);
  }
}

export function connected() {
  const timers = new FakeTimers();
  const network = new FakeNetwork(timers);
  const heard = { states: [], statuses: [] };
  const connection = new Connection(
    network.transports,
    timers,
    {},
    {
      onState: (state) => heard.states.push(state),
      onStatus: (status) => heard.statuses.push(status),
    },
  );
  connection.probe();
  return { timers, network, heard, connection };
}
